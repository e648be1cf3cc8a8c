"""Which mistakes the class made most, as the checks named them. No student is named."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..exercises import verdicts
from .folder import Assignment
from .pages import write_page
from .results import Mark, Result

MOST = 5  # they fit one slide


@dataclass
class Mistake:
    name: str
    students: set[str] = field(default_factory=set)
    places: dict[str, set[str]] = field(default_factory=dict)  # by exercise, the quantities


def write_report(assignment: Assignment, results: list[Result], path: Path) -> list[Mistake]:
    mistakes: dict[str, Mistake] = {}
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for mark in result.marks:
            if mark.ran and mark.automatic is not None and not mark.in_words:
                outcome, quantity, names = diagnose(mark)
                outcomes[mark.title][outcome] += 1
                for name in names:
                    mistake = mistakes.setdefault(name, Mistake(name))
                    mistake.students.add(result.student)
                    mistake.places.setdefault(mark.title, set()).update(filter(None, [quantity]))
    most = sorted(mistakes.values(), key=lambda mistake: -len(mistake.students))[:MOST]
    count = sum(any(mark.ran for mark in result.marks) for result in results)
    write_page(path, path.name, assignment=assignment, most=most, outcomes=outcomes, count=count)
    return most


def diagnose(mark: Mark) -> tuple[str, str, list[str]]:
    """Right, named, wrong or blank; the first wrong quantity; and the mistakes behind it."""
    if mark.score is not None and mark.score >= mark.out_of:
        return "right", "", []
    verdict = re.fullmatch(r"✗ Exercise \S+ (.*)", mark.verdict, re.DOTALL)
    if not verdict:  # their cell stopped, or the test is the instructor's own
        return "wrong", "", []
    if verdicts.is_unfinished(verdict[1]):
        return "blank", "", []
    quantity, names = verdicts.causes(verdict[1])
    return "named" if names else "wrong", quantity, names
