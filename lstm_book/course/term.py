"""Lateness, and each student's totals over the assignments that have been graded."""

import math
from collections.abc import Callable
from datetime import datetime, time

from ..wording import COURSE as words
from .folder import Assignment, Course, HandedIn, Ledger
from .results import WAITING, Result
from .tables import Spreadsheet, as_csv

NAME = "term.csv"


def read_due(text: str) -> str:
    """As it is stored. A day without a time lasts until its end."""
    if not text.strip():
        return ""
    try:
        due = datetime.fromisoformat(text.strip())
    except ValueError:
        raise words.refusal("bad_due", text=text) from None
    if due.tzinfo:
        raise words.refusal("bad_due", text=text)
    if len(text.strip()) <= len("2027-03-04"):
        due = datetime.combine(due, time(23, 59))
    return f"{due:%Y-%m-%d %H:%M}"


def hours_late(assignment: Assignment, ledger: Ledger, student: str) -> str:
    """Nothing for work that was on time, or has no time. Canvas says only whether it was late."""
    clock = ledger.handed_in.get(student, HandedIn()).time
    if assignment.due and clock:
        late = datetime.fromisoformat(clock) - datetime.fromisoformat(assignment.due)
        tenths = math.ceil(late.total_seconds() / 360)
        return f"{tenths / 10:g}" if tenths > 0 else ""
    return words("mark.late") if (label := ledger.label(student)) and label.late else ""


def has_times(ledger: Ledger) -> bool:
    """Whether lateness would have shown."""
    labels = map(ledger.label, ledger.handed_in)
    timed = any(handed_in.time for handed_in in ledger.handed_in.values())
    return timed or any(label.platform == "canvas" for label in labels if label)


def note_lateness(assignment: Assignment, ledger: Ledger, result: Result) -> None:
    result.late = hours_late(assignment, ledger, result.student)
    if result.late == words("mark.late"):
        result.note("called_late")
    elif result.late:
        result.note("late", time=ledger.handed_in[result.student].time, due=assignment.due)


def total(entries: dict[str, str]) -> str:
    """Of one row of a gradebook: a number when every mark is in, and blank when none is."""
    if not any(entries.values()):
        return ""
    if not all(entries.values()) or WAITING in entries.values():
        return WAITING
    return f"{sum(map(float, entries.values())):g}"


def write_totals(course: Course, say: Callable[[str], None]) -> None:
    """A student's sum is out of the assignments that were set for them."""
    ledgers = {a: Ledger.open(a.folder("grades")) for a in course.assignments.values()}
    graded = {a: ledger for a, ledger in ledgers.items() if ledger.sheets}
    worth = {a: sum(a.points.values()) for a in graded}
    titles = list(words.tables["term_column"].values())
    assignments = [words("phrase.worth", name=a.name, points=worth[a]) for a in graded]
    rows = [[*titles[:2], *assignments, *titles[2:]]]
    for id_, name in {k: name for a in graded for k, name in a.students.items()}.items():
        own = {a: _standing(graded[a], id_) for a in graded if id_ in a.students}
        numbers = [float(entry) for entry in own.values() if entry[:1].isdigit()]
        row = [id_, name, *(own.get(a, words("mark.not_set")) for a in graded)]
        row += [f"{sum(numbers):g}" if numbers else "", f"{sum(worth[a] for a in own):g}"]
        row += [str(list(own.values()).count(entry)) for entry in (words("mark.waiting"), "")]
        rows.append([*row, str(sum(bool(hours_late(a, graded[a], id_)) for a in own))])
    Spreadsheet(course.root / NAME, say).replace(as_csv(rows))


def _standing(ledger: Ledger, student: str) -> str:
    entry = total(ledger.latest.get(student, {}))
    if not entry and student in ledger.handed_in:
        return words("mark.not_graded")
    return words("mark.waiting") if entry == WAITING else entry
