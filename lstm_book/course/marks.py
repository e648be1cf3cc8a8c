"""Put an assignment's totals into a platform's export, and say whose are not there."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from ..data.files import write_atomically
from ..wording import COURSE as words
from . import archive, term
from .export import Export
from .folder import Assignment, Ledger
from .gradebook import Gradebook
from .marking import Marking
from .results import WAITING, Result, blank_marks, fill_marks
from .typed import Typed, read_score

EXCUSED = {"ex", "exempt", "n/a"}


def hand_back(
    assignment: Assignment,
    export: Export,
    out: Path,
    out_of: float | None,
    say: Callable[[str], None],
) -> None:
    ledger, roster = _current_ledger(assignment), assignment.roster
    at, owners = export.match(roster)
    _refuse_other_worksheet(export, owners, ledger)
    totals = {id_: term.total(ledger.latest.get(id_, {})) for id_ in roster}
    worth = sum(assignment.points.values())
    marks: dict[int, float] = {}
    listed: dict[str, list[str]] = defaultdict(list)  # by the key of what is said about them

    def who(id_: str) -> str:
        return f"{id_} {roster[id_].name}".strip()

    for number, row in export.rows.items():
        id_, held = owners.get(number, ""), row[export.at]
        name = f"{row[at]} {export.name(number)}".strip()
        if not id_:
            listed["unknown"].append(words("phrase.in_row", who=name, row=number))
            continue
        if export.same_name(number, roster[id_]) is False:
            listed["other_name"].append(words("phrase.called", who=who(id_), name=name))
        if handed_in := ledger.handed_in.get(id_):
            handed_in.time = export.handed_in(number) or handed_in.time
            listed["in_doubt"] += [who(id_)] if handed_in.in_doubt else []
        if held.casefold() in EXCUSED:
            listed["excused"].append(who(id_))
        elif totals[id_] in ("", WAITING):
            listed["waiting" if totals[id_] else "no_marks"].append(who(id_))
        else:
            marks[number] = round(float(totals[id_]) * (out_of or worth) / worth, 2)
            if (old := read_score(held)) is not None and old >= 0 and old != marks[number]:
                listed["replaced"].append(words("phrase.had", who=who(id_), old=held))
    listed["not_in_export"] = [who(id_) for id_ in roster if id_ not in owners.values()]
    listed["late"] = [who(id_) for id_ in roster if term.hours_late(assignment, ledger, id_)]

    write_atomically(out, export.filled(marks))
    ledger.save()
    term.write_totals(assignment.course, say)
    say(words("marks.wrote", path=out, count=len(marks), title=export.title, ids=export.header[at]))
    for key in words.tables["listed"]:
        if listed[key]:
            say(words(f"listed.{key}", count=len(listed[key]), who="; ".join(listed[key])))
    if export.out_of not in (None, out_of or worth):
        say(words("marks.other_scale", ours=out_of or worth, theirs=export.out_of))
    # Somebody whose file could not be graded has no total, and still needs to be told why.
    done = [k for k in roster if totals[k] != WAITING and (totals[k] or k in ledger.handed_in)]
    archive.write(assignment, ledger, done, archive.beside(out), say)


def _current_ledger(assignment: Assignment) -> Ledger:
    """The totals and the feedback pages are those of the last grading, so it must be up to date."""
    ledger, typed = Ledger.open(assignment.folder("grades")), Typed(assignment)
    if not ledger.sheets:
        raise words.refusal("not_graded", name=assignment.name)
    for kind in (Gradebook, Marking):
        kind(assignment, ledger, lambda line: None).read(typed)
    results = [Result(id_, "", blank_marks(assignment)) for id_ in ledger.latest]
    for result in results:
        fill_marks(assignment, result)
    stored = {r.student: {mark.key: mark.entry for mark in r.marks} for r in results}
    if typed.marks or typed.comments or stored != ledger.latest or not ledger.finished:
        raise words.refusal("grade_first", name=assignment.name)
    return ledger


def _refuse_other_worksheet(export: Export, owners: dict[int, str], ledger: Ledger) -> None:
    """Moodle numbers the students anew for each assignment, in its files and in its worksheet."""
    same = [
        label.account == number
        for row, id_ in owners.items()
        if (label := ledger.label(id_)) and label.platform == "moodle"
        if (number := export.participant(row))
    ]
    if same and not any(same):
        raise words.refusal("other_worksheet", path=export.table.path)
