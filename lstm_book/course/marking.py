"""The workbook of written answers: a sheet for each question, read back for marks and comments.

A row's version stands for what we wrote in it. Only a cell that differs from that was typed, so an
older copy, or a second marker's, takes nothing away.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl.utils.escape import unescape

from ..readers.cells import read_grids
from ..wording import COURSE as words
from . import notebooks
from .folder import Assignment, Ledger
from .marking_sheets import WIDTHS, Question, fitted, workbook
from .results import WAITING, Result, digest
from .tables import Spreadsheet, could_become, shown
from .typed import Typed, read_score

NAME, MAX_BYTES = "marking.xlsx", 20_000_000


class Row(NamedTuple):
    """As we wrote it. state.json has these, so the fields must stay."""

    student: str
    key: str
    mark: str
    comment: str
    answer: str  # its digest

    @property
    def version(self) -> str:
        return "r" + digest(ascii(tuple(self)))[:11]


def is_workbook(path: Path) -> bool:
    """Ours, or a marker's copy of it."""
    return path.name.lower().startswith("marking") and path.suffix.lower() == ".xlsx"


class Marking:
    def __init__(self, assignment: Assignment, ledger: Ledger, say: Callable[[str], None]) -> None:
        self.assignment, self.ledger, self.say = assignment, ledger, say
        self.file = Spreadsheet(assignment.folder("grades") / NAME, say)
        self.held: set[Row] = set()  # the file's rows, as written and as they are now
        # By question, title and student: the columns that the instructor added.
        self.added: dict[str, dict[str, dict[str, str]]] = {}

    def read(self, typed: Typed) -> None:
        paths = filter(is_workbook, self.file.path.parent.iterdir())
        for path in sorted(paths, key=lambda path: (path != self.file.path, path)):
            taken = 0
            for row, cells, where in self._rows(path):
                taken += self._take(typed, path.name, row, cells, where)
                if path == self.file.path:
                    self.held |= {row, row._replace(mark=cells["mark"], comment=cells["comment"])}
                    for title in (title for title in cells if title not in WIDTHS):
                        column = self.added.setdefault(row.key, {}).setdefault(title, {})
                        column[row.student] = cells[title]
            if taken:
                self.say(words("grade.read_marking", count=taken, file=path.name))

    def _take(self, typed: Typed, file: str, row: Row, cells: dict[str, str], where: str) -> int:
        """Take what is new in a row, and count it."""
        mark, comment, read = cells["mark"], cells["comment"], self.ledger.marking_read
        own = [[row.mark, row.comment], *filter(None, [read.get(file, {}).get(row.version)])]
        # A new copy may repeat what was read from the file that it was made of.
        others = [each[row.version] for each in read.values() if row.version in each]
        old_marks, old_comments = zip(*own, *(others if len(own) == 1 else []), strict=True)
        read.setdefault(file, {})[row.version] = [mark, comment]
        new_mark = read_score(mark) not in map(read_score, old_marks)
        new_comment = comment not in old_comments
        if not new_mark and not new_comment:
            return 0

        # What was given elsewhere since this copy was made must not be overwritten unseen.
        place, (score, said) = (row.student, row.key), typed.stored(row.student, row.key)
        if new_mark:
            known = [None, read_score(mark), *(read_score(each) for each, _ in own)]
            if score not in known and place not in typed.marks:
                raise words.refusal("marked_since", where=where, student=row.student, score=score)
            typed.take_mark(*place, mark, where)
            if seen := self.ledger.answers.get(row.student, {}).get(row.key):
                seen[2] = row.answer  # a newer one may have come since this copy was made
        if new_comment:
            unseen = fitted(said) not in (each for _, each in own) and said not in comment
            if unseen and place not in typed.comments:
                typed.take_comment(*place, said)
            typed.take_comment(*place, comment)
        return new_mark + new_comment

    def _rows(self, path: Path) -> Iterator[tuple[Row, dict[str, str], str]]:
        keys = {title: key for key, title in words.tables["marking_column"].items()}
        for grid in read_grids(path, _typed_text, MAX_BYTES, hidden=True):
            header: list[str] = []
            for number, values in enumerate(grid.rows(), start=1):
                where = words("phrase.sheet_row", row=number, sheet=grid.sheet, path=path)
                if not header:
                    titles = [keys.get(value, value) for value in values]
                    header = titles if len(WIDTHS.keys() & titles) > 3 else []
                    if header and (absent := {"id", "mark", "comment", "version"} - {*header}):
                        raise words.refusal("lost_title", where=where, titles=sorted(absent))
                    continue
                cells = dict(zip(header, values + [""] * len(header), strict=False))
                cells.pop("", None)
                if stored := self.ledger.marking_rows.get(cells["version"]):
                    yield self._checked(Row(*stored), cells, where), cells, where
                elif cells["version"] or cells["id"] in self.assignment.students:
                    raise words.refusal("lost_version", where=where)
                elif cells["mark"] or cells["comment"]:
                    self.say(words("grade.no_student", where=where))

    def _checked(self, row: Row, cells: dict[str, str], where: str) -> Row:
        if not could_become(row.student, cells["id"]):
            raise words.refusal("other_row", where=where, id=cells["id"], student=row.student)
        return row

    def write(self, results: list[Result]) -> None:
        """The file is left as it is, unless it has been typed in or is out of date."""
        questions, rows = _questions(self.assignment), []
        for result in results:
            for mark in (mark for mark in result.marks if mark.key in questions and mark.ran):
                entry = "" if mark.entry == WAITING else mark.entry
                comment = fitted(mark.own_comment)
                row = Row(result.student, mark.key, entry, comment, digest(mark.answer))
                rows.append(row)
                note = words("marking.changed") if mark.outdated else ""
                ours = [row.student, result.name, mark.answer, entry, comment, note, row.version]
                added = self.added.get(mark.key, {}).items()
                cells = {title: column.get(row.student, "") for title, column in added}
                questions[mark.key].rows.append(dict(zip(WIDTHS, ours, strict=True)) | cells)
        if rows and set(rows) != self.held:
            self.ledger.marking_rows |= {row.version: list(row) for row in rows}
            self.ledger.save()  # first, since a workbook is unreadable without its versions
            if self.file.replace(workbook(questions)):
                for row in rows:
                    self.ledger.marking_read.setdefault(NAME, {})[row.version] = [
                        row.mark,
                        row.comment,
                    ]
                self.ledger.save()


def _questions(assignment: Assignment) -> dict[str, Question]:
    """Each cell that is marked by hand, by its id."""
    source, found, above = assignment.notebook("source"), {}, ""
    cells = notebooks.read(source).cells if source.exists() else []
    solved = {notebooks.flags(cell).get("grade_id"): cell.source for cell in cells}
    for cell in assignment.release.cells:
        flags = notebooks.flags(cell)
        key = flags.get("grade_id", "")
        if flags.get("task"):
            found[key] = Question(cell.source, "", flags["points"])
        elif flags.get("grade") and flags.get("solution"):
            found[key] = Question(above.replace("**", ""), solved.get(key, ""), flags["points"])
        above = cell.source if cell.cell_type == "markdown" else above
    return found


def _typed_text(cell: Any) -> str:
    return str(unescape(shown(cell))).strip()
