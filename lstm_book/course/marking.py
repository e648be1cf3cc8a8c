"""The workbook of written answers: a sheet for each question, read back for marks and comments.

A row's version stands for what we wrote in it. Only a cell that differs from that was typed, so an
older copy, or a second marker's, takes nothing away.
"""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import xlsxwriter
from openpyxl.utils.escape import unescape

from ..readers.cells import read_grids
from ..wording import COURSE as words
from . import notebooks
from .folder import Assignment, Ledger
from .results import WAITING, Mark, Result, digest
from .tables import Spreadsheet, could_become, shown
from .typed import Typed, read_score

NAME, MAX_BYTES = "marking.xlsx", 20_000_000
WIDTHS = {"id": 14, "name": 20, "answer": 70, "mark": 8, "comment": 45, "notes": 16, "version": 10}
MAX_TEXT = 32_000  # a cell holds 32,767 characters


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
        for path in sorted(filter(is_workbook, self.file.path.parent.iterdir())):
            last_read, taken = self.ledger.marking_read.setdefault(path.name, {}), 0
            for row, cells, where in self._rows(path):
                mark, comment = cells["mark"], cells["comment"]
                old_mark, old_comment = last_read.get(row.version, (row.mark, row.comment))
                last_read[row.version] = [mark, comment]
                if read_score(mark) not in (read_score(row.mark), read_score(old_mark)):
                    typed.take_mark(row.student, row.key, mark, where)
                    taken += 1
                    if seen := self.ledger.answers.get(row.student, {}).get(row.key):
                        seen[2] = row.answer  # a newer one may have come since this copy was made
                if comment not in (row.comment, old_comment):
                    typed.take_comment(row.student, row.key, comment)
                    taken += 1
                if path == self.file.path:
                    self.held |= {row, row._replace(mark=mark, comment=comment)}
                    for title in (title for title in cells if title not in WIDTHS):
                        column = self.added.setdefault(row.key, {}).setdefault(title, {})
                        column[row.student] = cells[title]
            if taken:
                self.say(words("grade.read_marking", count=taken, file=path.name))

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
        questions, rows = _questions(self.assignment), {}
        for result in results:
            for mark in (mark for mark in result.marks if mark.key in questions and mark.ran):
                entry = "" if mark.entry == WAITING else mark.entry
                comment = _fitted(mark.own_comment)
                row = Row(result.student, mark.key, entry, comment, digest(mark.answer))
                rows[row] = result, mark
        if rows and rows.keys() != self.held:
            self.ledger.marking_rows |= {row.version: list(row) for row in rows}
            self.ledger.save()  # first, since a workbook is unreadable without its versions
            if self.file.replace(self._workbook(questions, rows)):
                for row in rows:
                    self.ledger.marking_read.get(NAME, {}).pop(row.version, None)
                self.ledger.save()

    def _workbook(
        self, questions: dict[str, tuple[str, str]], rows: dict[Row, tuple[Result, Mark]]
    ) -> bytes:
        book = xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True})
        # The text format keeps 007 an id, and a comment that starts with - a comment.
        text = {"text_wrap": True, "valign": "top", "num_format": "@", "bottom": 4}
        styles = {key: book.add_format(text) for key in WIDTHS} | {
            "mark": book.add_format(text | {"bg_color": "#FFF8DC", "num_format": "General"}),
            "comment": book.add_format(text | {"bg_color": "#FFF8DC"}),
            "version": book.add_format(text | {"font_color": "#777777", "font_size": 7}),
            "top": book.add_format(text | {"bg_color": "#E8F1F8"}),
            "title": book.add_format(text | {"bg_color": "#E8F1F8", "bold": True}),
        }
        for place, (key, about) in enumerate(questions.items(), start=1):
            sheet = book.add_worksheet(f"{place}. {key.removesuffix('-written')}"[:31])
            added = self.added.get(key, {})
            titles = [*(words(f"marking_column.{key}") for key in WIDTHS), *added]
            for k, label in enumerate([words("marking.question"), words("marking.model")]):
                sheet.write_string(k, 0, label, styles["title"])
                sheet.merge_range(k, 1, k, 4, "", styles["top"])
                sheet.write_string(k, 1, _fitted(about[k]), styles["top"])
                lines = sum(1 + len(line) // 140 for line in about[k].splitlines())
                sheet.set_row(k, 5 + 15 * min(lines, 8))  # merged cells do not grow by themselves
            for k, title in enumerate(titles):
                sheet.write_string(2, k, title, styles["title"])
                sheet.set_column(k, k, WIDTHS.get([*WIDTHS, *added][k], 20))
            theirs = [row for row in rows if row.key == key]
            for at, row in enumerate(theirs, start=3):
                result, mark = rows[row]
                note = words("marking.changed") if mark.outdated else ""
                cells = [row.student, result.name, _fitted(mark.answer), row.mark, row.comment]
                cells += [note, row.version, *(own.get(row.student, "") for own in added.values())]
                for k, (column, cell) in enumerate(zip([*WIDTHS, *added], cells, strict=True)):
                    style = styles[column if column in WIDTHS else "notes"]
                    if not cell:
                        sheet.write_blank(at, k, None, style)
                    elif column == "mark":
                        sheet.write_number(at, k, float(cell), style)
                    else:
                        sheet.write_string(at, k, cell, style)
                limits = {"criteria": "between", "minimum": 0, "maximum": mark.out_of}
                advice = {"error_message": words("marking.range", out_of=mark.out_of)}
                sheet.data_validation(at, 3, at, 3, {"validate": "decimal", **limits, **advice})
            sheet.freeze_panes(3, 0)
            sheet.autofilter(2, 0, 2 + len(theirs), len(titles) - 1)
        book.close()
        return content.getvalue()


def _questions(assignment: Assignment) -> dict[str, tuple[str, str]]:
    """The question and the model answer of each cell that is marked by hand."""
    source, found, above = assignment.notebook("source"), {}, ""
    cells = notebooks.read(source).cells if source.exists() else []
    solved = {notebooks.flags(cell).get("grade_id"): cell.source for cell in cells}
    for cell in assignment.release.cells:
        flags = notebooks.flags(cell)
        if flags.get("task"):
            found[flags["grade_id"]] = cell.source, ""
        elif flags.get("grade") and flags.get("solution"):
            found[flags["grade_id"]] = above.replace("**", ""), solved.get(flags["grade_id"], "")
        above = cell.source if cell.cell_type == "markdown" else above
    return found


def _fitted(text: str) -> str:
    text = re.sub(r"!\[[^\]\n]*\]\(data:[^)]*\)", words("marking.image"), text).strip()
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + words("marking.cut")


def _typed_text(cell: Any) -> str:
    return str(unescape(shown(cell))).strip()
