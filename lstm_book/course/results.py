"""Read a student's marks from nbgrader's database, and the reasons from the graded notebook."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from nbformat import NotebookNode
from nbgrader.api import MissingEntry

from ..exercises import catalogue
from ..exercises.checking import UNANSWERED
from ..wording import COURSE as words
from . import notebooks
from .folder import Assignment, Ledger

Status = Literal["graded", "waiting", "missing", "unreadable", "unfinished", "unmatched_file"]
WAITING = "waiting"  # in place of a score
NO_WORK = ""  # in place of an answer's digest
OUT_OF_TIME = {"CellTimeoutError", "KeyboardInterrupt"}


@dataclass
class Mark:
    key: str  # of its cell, and of its column in the gradebook
    title: str
    out_of: float
    score: float | None = None
    automatic: float | None = None
    ran: bool = False
    by_hand: bool = False
    answer: str = ""
    in_words: bool = False  # whether the answer is Markdown, and not code
    verdict: str = ""
    comments: list[str] = field(default_factory=list)
    own_comment: str = ""  # the one of those that is on its own cell
    outdated: bool = False  # whether the answer has changed since the instructor marked it

    @property
    def entry(self) -> str:
        """What the gradebook holds. A blank means that there is no mark, and never zero."""
        if self.score is None:
            return WAITING if self.ran else ""
        return f"{self.score:g}"


@dataclass
class Result:
    student: str
    name: str
    marks: list[Mark]
    status: Status = "graded"
    late: str = ""  # in hours, if that is known
    notes: list[str] = field(default_factory=list)  # for the instructor
    told: list[str] = field(default_factory=list)  # for the student

    def note(self, key: str, /, **values: Any) -> None:
        """The note's wording says who is told, and how much."""
        for reader in words.tables["note"][key]:
            sentence = words(f"note.{key}.{reader}", **values)
            if reader != "student":
                self.notes.append(sentence)
            if reader != "instructor":
                self.told.append(sentence)

    def note_cells(self, cells_by_note: dict[str, list[str]]) -> None:
        for key, cells in cells_by_note.items():
            if cells:
                self.note(key, cells=cells)

    @property
    def total(self) -> float | None:
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return sum(scores) if scores else None

    @property
    def out_of(self) -> float:
        return sum(mark.out_of for mark in self.marks)

    @property
    def waiting(self) -> bool:
        return any(mark.entry == WAITING for mark in self.marks)


def blank_marks(assignment: Assignment) -> list[Mark]:
    """One for each cell that carries points, the instructor's own included."""
    marks, number, points = [], "", assignment.points
    for cell in assignment.release.cells:
        key = title = notebooks.flags(cell).get("grade_id", "")
        number = cell.metadata.get("lstm_book", {}).get("exercise", number)
        if key in points:
            if key == catalogue.label(number):
                title = words("mark.title", number=number, title=catalogue.find(number).title)
            elif key == f"{catalogue.label(number)}-written":
                title = words("mark.written_title", number=number)
            marks.append(Mark(key, title, points[key]))
    return marks


def fill_marks(assignment: Assignment, result: Result) -> None:
    name, graded = assignment.name, assignment.notebook("autograded", result.student)
    with assignment.course.database() as database:
        try:
            stored = database.find_submission_notebook(name, name, result.student)
        except MissingEntry:
            return
        grades = {grade.name: grade for grade in stored.grades}
        comments = {comment.name: comment.manual_comment for comment in stored.comments}
        for mark in result.marks:
            grade = grades[mark.key]
            mark.ran, mark.by_hand = graded.exists(), grade.manual_score is not None
            if mark.by_hand or (mark.ran and grade.auto_score is not None):
                mark.score, mark.automatic = grade.score, grade.auto_score
    if graded.exists():
        _explain(result, notebooks.read(graded).cells, comments)


def note_outdated_marks(result: Result, ledger: Ledger) -> None:
    """The instructor's marks whose answers have since come in, or changed."""
    came, changed = [], []
    seen = ledger.answers.setdefault(result.student, {})
    for mark in (mark for mark in result.marks if mark.ran):
        now = digest(mark.answer)
        score, marked, last = seen.get(mark.key, ["", NO_WORK, NO_WORK])
        if not mark.by_hand:
            score, marked = "", now
        elif mark.entry != score:  # a new mark, for the answer that the instructor last saw
            score, marked = mark.entry, last
        seen[mark.key] = [score, marked, now]
        if marked == NO_WORK and mark.automatic != mark.score:
            came.append(mark.key)
        elif marked not in (NO_WORK, now):
            changed.append(mark.key)
            mark.outdated = True
    result.note_cells({"came_after_mark": came, "changed_after_mark": changed})


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _explain(result: Result, cells: list[NotebookNode], comments: dict[str, str]) -> None:
    """Give each mark the answer that came before it, with its verdict and comments."""
    marks = {mark.key: mark for mark in result.marks}
    answer, in_words, stopped, commented = "", False, "", []
    slow, broken, noisy, blank = [], [], [], []
    for cell in cells:
        key, outputs = notebooks.flags(cell).get("grade_id", ""), cell.get("outputs", [])
        error = next((output.ename for output in outputs if output.output_type == "error"), "")
        verdict, is_added = _verdict(outputs), notebooks.is_added(cell)
        if error in OUT_OF_TIME:
            slow.append(words("mark.added_cell") if is_added else key or cell.get("id", ""))
        if is_added and cell.cell_type == "code":
            answer += f"\n\n{cell.source}"
        if notebooks.is_answer(cell) or notebooks.flags(cell).get("task"):
            answer, in_words = cell.source, cell.cell_type == "markdown"
            stopped = words("mark.stopped", error=verdict) if error else ""
            commented.append(comments[key])
        if key not in marks:
            continue
        mark = marks[key]
        mark.answer, mark.in_words = answer, in_words
        mark.own_comment = comments.get(key) or ""
        mark.comments, commented = list(filter(None, commented)), []
        mark.verdict = f"{stopped} {verdict}".strip() if error else verdict
        if mark.by_hand or error in OUT_OF_TIME:
            continue
        if error and (stopped or error != "AssertionError"):
            broken.append(key)
        elif verdict.endswith(UNANSWERED) or (notebooks.is_answer(cell) and mark.score == 0):
            blank.append(key)
        elif mark.score == 0 and any(output.get("name") == "stderr" for output in outputs):
            noisy.append(key)
    result.note_cells({"out_of_time": slow, "broken": broken, "stderr": noisy, "blank": blank})
    if blank and any(map(notebooks.is_added, cells)):
        result.note("look_in_added")


def _verdict(outputs: list[NotebookNode]) -> str:
    """What a cell ended with: its error, or else the check's line, or else its last line."""
    error = next((output for output in outputs if output.output_type == "error"), None)
    if error is None:
        printed = "".join(output.get("text", "") for output in outputs).strip()
        return (re.findall("✓ Exercise .*", printed) or printed.splitlines() or [""])[-1]
    if error.ename in OUT_OF_TIME:
        return words("mark.out_of_time")
    ours = error.ename == "AssertionError" and error.evalue.startswith("✗")
    return str(error.evalue if ours else f"{error.ename}: {error.evalue}")[:600]
