"""The cells of a CSV file or an XLSX workbook, as rows of text that are read one at a time."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import openpyxl

from ..wording import READERS as words
from .text import TABLE_ENCODINGS, check_size, decode

MAX_UNPACKED = 50_000_000


@dataclass(frozen=True)
class Grid:
    """A sheet of a workbook, or a text as one separator splits it."""

    path: Path
    show: Callable[[Any], str]  # from one of openpyxl's cells to text
    page: Any = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    text: str = ""

    def rows(self) -> Iterator[list[str]]:
        try:
            if self.separator:
                lines = (line[0] for line in re.finditer(r"[^\r\n]*(\r\n?|\n)|.+", self.text))
                yield from csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
            else:
                self.page.reset_dimensions()  # some programs understate a sheet's size
                yield from (list(map(self.show, row)) for row in self.page.rows)
        except Exception as error:  # openpyxl raises whatever its parsers do
            raise words.refusal("not_a_table", path=self.path) from error


def read_grids(
    path: Path,
    show: Callable[[Any], str],
    max_bytes: int,
    encoding: str | None = None,
    hidden: bool = False,
) -> list[Grid]:
    """Each sheet, with the ``hidden`` ones or without, or the text under each separator."""
    check_size(path, max_bytes)
    if (data := path.read_bytes()).startswith(b"\xd0\xcf\x11\xe0"):
        raise words.refusal("old_workbook", path=path)
    if not data.startswith(b"PK\3\4"):
        text, encoding = decode(path, encoding, TABLE_ENCODINGS)
        stated = re.match(r'"?sep=([^"\r\n])[^\r\n]*', text, re.I)  # Excel's own first line
        separators, text = (stated[1], text[stated.end() :]) if stated else ("\t;|,", text)
        text = text.rstrip("\0\x1a")  # some programs pad a file's end
        return [Grid(path, show, separator=s, encoding=encoding, text=text) for s in separators]
    try:
        if sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(data)).filelist) <= MAX_UNPACKED:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            pages = [page for page in book if hidden or page.sheet_state == "visible"]
            return [Grid(path, show, page, page.title) for page in pages]
    except Exception as error:
        raise words.refusal("not_a_workbook", path=path) from error
    raise words.refusal("unpacks_too_large", path=path, megabytes=MAX_UNPACKED // 10**6)
