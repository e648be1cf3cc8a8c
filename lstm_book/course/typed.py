"""The marks and comments that the instructor has typed, on their way into nbgrader's database."""

import math
import unicodedata
import warnings
from functools import cached_property

from ..wording import COURSE as words
from .folder import Assignment
from .tables import plain


class Typed:
    """Every spreadsheet is read before anything is stored, so a refusal changes nothing."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.out_of = assignment.points
        # Both by student and column. An emptied mark is None.
        self.marks: dict[tuple[str, str], float | None] = {}
        self.comments: dict[tuple[str, str], str] = {}

    def take_mark(self, student: str, key: str, text: str, where: str) -> None:
        score, out_of = read_score(text), self.out_of[key]
        if score is not None and not 0 <= score <= out_of:
            raise words.refusal("bad_mark", where=where, text=text, column=key, out_of=out_of)
        if self.marks.setdefault((student, key), score) != score:
            raise words.refusal("different_marks", where=where, student=student, column=key)

    def take_comment(self, student: str, key: str, text: str) -> None:
        """Two markers' comments are both kept."""
        other = self.comments.get((student, key), "")
        self.comments[student, key] = "\n\n".join(filter(None, dict.fromkeys([other, text])))

    def stored(self, student: str, key: str) -> tuple[float | None, str]:
        """The instructor's mark and comment that the database has now."""
        return self._stored.get((student, key), (None, ""))

    @cached_property
    def _stored(self) -> dict[tuple[str, str], tuple[float | None, str]]:
        found, name = {}, self.assignment.name
        with self.assignment.course.database() as database:
            for notebook in database.notebook_submissions(name, name):
                comments = {comment.name: comment.manual_comment for comment in notebook.comments}
                for grade in notebook.grades:
                    score = None if grade.manual_score is None else float(f"{grade.score:g}")
                    found[notebook.student.id, grade.name] = score, comments.get(grade.name) or ""
        return found

    def store(self) -> None:
        name = self.assignment.name
        with self.assignment.course.database() as database:
            for student in {student for student, _ in [*self.marks, *self.comments]}:
                # Work may have come on paper. nbgrader's way of adding it draws a harmless warning.
                with warnings.catch_warnings(action="ignore"):
                    database.update_or_create_submission(name, student)
            for (student, key), score in self.marks.items():
                grade = database.find_grade(key, name, name, student)
                grade.manual_score, grade.extra_credit = score, None  # the cell showed their sum
                grade.needs_manual_grade = score is None and grade.auto_score is None
            for (student, key), text in self.comments.items():
                database.find_comment(key, name, name, student).manual_comment = text or None
            database.db.commit()


def means(text: str, key: str) -> bool:
    """A gradebook from before a change of wording still opens, since it spells out the key."""
    return plain(text) in (plain(words(key)), plain(key.partition(".")[2]))


def read_score(text: str) -> float | None:
    """``None`` for no mark, and NaN for what is no number."""
    if not text or means(text, "mark.waiting"):
        return None
    try:
        return float(unicodedata.normalize("NFKC", text).replace(",", "."))
    except ValueError:
        return math.nan
