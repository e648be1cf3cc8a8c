"""Read a table as a spreadsheet program saved it, and write one that it will open safely."""

import csv
import hashlib
import io
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from ..data.files import write_atomically
from ..readers.cells import Grid, read_grids
from ..wording import COURSE as words

MAX_BYTES, MAX_ROWS = 5_000_000, 5000


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: dict[int, list[str]]  # by the row's number in the file, and as long as the header
    grid: Grid

    def where(self, row: int) -> str:
        return words("phrase.row", row=row, path=self.path)


def plain(title: str) -> str:
    """A column's title without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", title).casefold()


def columns(header: list[str], titles: str) -> list[int]:
    """The places of those whose plain title matches a pattern."""
    return [k for k, title in enumerate(header) if re.fullmatch(titles, plain(title))]


def read_table(path: Path, titles: str, described: str, encoding: str | None = None) -> Table:
    """The rows below the first one that has a column of these ``titles``. Every cell is text."""
    grids = [(grid, _cells(grid)) for grid in read_grids(path, shown, MAX_BYTES, encoding)]
    found = []
    for grid, cells in grids:
        top = next((k for k, row in enumerate(cells) if columns(row, titles)), None)
        if top is not None:
            found.append((grid, cells, top))
    if not found:
        first = max((next(filter(any, cells), []) for _, cells in grids), key=len, default=[])
        raise words.refusal("no_table", path=path, column=described, first=repr(first))
    if len(found) > 1 and found[0][0].sheet:
        raise words.refusal("several_sheets", path=path, count=len(found))
    grid, cells, top = max(found, key=lambda each: len(each[1][each[2]]))  # the widest header
    if len(cells) > MAX_ROWS:
        raise words.refusal("too_many_rows", path=path, limit=MAX_ROWS)

    header, rows = cells[top], {}
    for number, row in enumerate(cells[top + 1 :], start=top + 2):
        if any(row[len(header) :]) and not grid.sheet:  # on a sheet, it is a note beside the table
            raise words.refusal("long_row", row=number, path=path)
        row = (row + [""] * len(header))[: len(header)]
        if any(row) and row != header:
            rows[number] = row
    return Table(path, header, rows, grid)


class Spreadsheet:
    """A file that we rewrite while the instructor may be typing in it. No version is lost."""

    def __init__(self, path: Path, say: Callable[[str], None]) -> None:
        self.path, self.say = path, say
        self.seen = self._content()

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def replace(self, content: bytes) -> bool:
        path = self.path
        if self._content() != self.seen:
            self.say(words("grade.saved_meanwhile", file=path.name))
            return False
        if self.seen not in (b"", content):
            saved = datetime.fromtimestamp(path.stat().st_mtime)
            name = f"{path.stem}_{saved:%Y-%m-%d-%H%M%S}_{hashlib.sha256(self.seen).hexdigest():.4}"
            (path.parent / "earlier").mkdir(exist_ok=True)
            write_atomically(path.parent / "earlier" / f"{name}{path.suffix}", self.seen)
        try:
            write_atomically(path, content)
        except PermissionError:  # Excel on Windows holds the files that it shows
            self.say(words("grade.is_open", file=path.name))
            return False
        return True


def as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def inert(cell: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return "'" + cell if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell) else cell


def could_become(id_: str, text: str) -> bool:
    """Whether a spreadsheet can make this of an id, by dropping its zeros or rounding it."""
    if id_.casefold() == text.casefold():
        return True
    number = re.fullmatch(r"\d+(?:[.,](\d*))?(?:E\+?(\d+))?", text, re.IGNORECASE)
    if not number or not re.fullmatch(r"\d+(\.\d+)?(E\d\d?)?", id_, re.IGNORECASE):
        return False
    # Half of the last digit that is shown.
    rounding = float(f"0.5E{int(number[2]) - len(number[1] or '')}") if number[2] else 0
    value = float(text.replace(",", "."))
    lost_digits = 1e-14 if len(id_) > 15 else 0  # a spreadsheet keeps only 15
    return math.isclose(float(id_), value, rel_tol=lost_digits, abs_tol=rounding)


def _cells(grid: Grid) -> list[list[str]]:
    rows = islice(grid.rows(), MAX_ROWS + 1)
    return [[" ".join(re.sub("[\0\u200b\ufeff]", "", c).split()) for c in row] for row in rows]


def shown(cell: Any) -> str:
    """Excel stores the id 007 as the number 7 with the format 000."""
    if isinstance(cell.value, int | float) and float(cell.value).is_integer():
        zeros = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(zeros)
    return "" if cell.value is None else str(cell.value)
