"""A platform's export of its gradebook: whose each row is, and a copy with one column filled."""

import contextlib
import difflib
import io
import re
from collections import Counter
from pathlib import Path

import dateutil.parser
import openpyxl

from ..wording import COURSE as words
from .class_list import IDENTIFIERS, NOT_STUDENTS, bare_id, identifier_kinds, name_columns
from .folder import Student
from .owners import name_words
from .tables import columns, plain, read_table
from .typed import read_score

# What Moodle puts before an assignment's name, and what each platform puts after it.
DECORATED = r"(\w+: )?{}( \(\w+\)| \[Total Pts.*| Points Grade.*)"
STATED_POINTS = r"(?:\[Total Pts: |MaxPoints:)(\d+(?:[.,]\d\d?)?)[ \]>]"
NOT_POINTS = r".*( \((Percentage|Letter)\)| (Percentage|Letter)\] \|\d+| (Scheme|Grade) Symbol.*)"
COMPUTED = r"\(read only\)|Total Pts: up to|^(Course|Category) total"
KEPT_BY_PLATFORM = "section|status|maximumgrade|lastmodified.*|lastaccess|endoflineindicator"


class Export:
    def __init__(self, path: Path, title: str, id_column: str | None, encoding: str | None) -> None:
        # The header is found by its ids, so that a misspelled title gets a better message.
        titles = [*IDENTIFIERS.values(), *(re.escape(plain(t)) for t in (title, id_column) if t)]
        self.table = read_table(path, "|".join(titles), words("phrase.any_id_column"), encoding)
        self.header, self.id_column = self.table.header, id_column
        self.at = self._column(" ".join(title.split()))
        self.named = name_columns(self.header)[0]
        theirs = [*self.named, *identifier_kinds(self.header)]
        self.rows = {
            number: row
            for number, row in self.table.rows.items()
            if not any(re.fullmatch(NOT_STUDENTS, cell) for cell in row)
            if not theirs or any(row[k] for k in theirs)
        }
        above = [row[self.at] for k, row in self.table.rows.items() if k not in self.rows]
        self.title = self.header[self.at]
        computed = re.search(COMPUTED, " ".join([self.title, *above]))
        if computed or self.at in theirs + columns(self.header, KEPT_BY_PLATFORM):
            raise words.refusal("not_for_marks", title=self.title)
        if re.fullmatch(NOT_POINTS, self.title):
            raise words.refusal("not_points", title=self.title)

    def _column(self, title: str) -> int:
        for pattern in ("{}", "(?i){}", f"(?i){DECORATED}"):
            wanted = pattern.replace("{}", re.escape(title))
            found = [
                k for k, each in enumerate(self.header) if title and re.fullmatch(wanted, each)
            ]
            if len(found) == 1:
                return found[0]
        close = [self.header[k] for k in found]
        close = close or difflib.get_close_matches(title, filter(None, self.header), 4, 0)
        path = self.table.path
        raise words.refusal("which_column", path=path, title=title, close=list(map(repr, close)))

    @property
    def out_of(self) -> float | None:
        """What the platform says that the column is worth. Moodle's gradebook does not say."""
        rows = self.table.rows.values()
        stated = re.findall(STATED_POINTS, self.title)
        stated += [row[self.at] for row in rows if "Points Possible" in row]
        stated += [row[k] for k in columns(self.header, "maximumgrade") for row in rows]
        return next((score for score in map(read_score, stated) if score and score > 0), None)

    def name(self, number: int) -> str:
        return " ".join(filter(None, (self.rows[number][k] for k in self.named)))

    def participant(self, number: int) -> str:
        """The number in Moodle's worksheet."""
        found = columns(self.header, IDENTIFIERS["moodle"])
        return bare_id(self.rows[number][found[0]], "moodle") if found else ""

    def handed_in(self, number: int) -> str:
        """The time in Moodle's worksheet. A date of digits alone could be in either order."""
        for k in columns(self.header, "lastmodifiedsubmission"):
            with contextlib.suppress(ValueError, OverflowError):
                if re.search("[A-Za-z]{3}", text := self.rows[number][k]):
                    return f"{dateutil.parser.parse(text):%Y-%m-%d %H:%M}"
        return ""

    def same_name(self, number: int, student: Student) -> bool | None:
        """``None`` if either has no name."""
        ours, theirs = set(name_words(student.name)), set(name_words(self.name(number)))
        # A Chinese name is one word in one list, and two in another.
        same_letters = Counter("".join(ours)) == Counter("".join(theirs))
        return bool(ours & theirs) or same_letters if ours and theirs else None

    def match(self, roster: dict[str, Student]) -> tuple[int, dict[int, str]]:
        """The column that holds the most of the course's ids, and the student of each row."""
        kinds = identifier_kinds(self.header)
        choices = [k for k in range(len(self.header)) if k != self.at]
        if self.id_column:
            choices = columns(self.header, re.escape(plain(self.id_column)))
        found = []
        for k in choices:
            kind = kinds.get(k)
            # Two columns can have equal numbers by chance. The names show which one is meant.
            for ids in (
                {id_: id_ for id_ in roster},
                {s.accounts[kind]: id_ for id_, s in roster.items() if kind in s.accounts},
            ):
                owners = self._owners(k, kind, ids, roster)
                agree = [self.same_name(number, roster[id_]) for number, id_ in owners.items()]
                most = 2 * len(set(owners.values())) > min(len(roster), len(self.rows))
                if owners and (kind or self.id_column or (most and False not in agree)):
                    found.append(((agree.count(True), len(owners), bool(kind)), k, owners))
        if not found:
            some = list(roster)[:3]
            raise words.refusal("no_known_ids", path=self.table.path, ids=some)
        rank, at, owners = max(found, key=lambda each: each[0])
        if rivals := {k for other, k, theirs in found if other == rank and theirs != owners}:
            titles = [repr(self.header[k]) for k in sorted({at, *rivals})]
            raise words.refusal("several_id_columns", path=self.table.path, titles=titles)
        return at, owners

    def _owners(
        self, k: int, kind: str | None, ids: dict[str, str], roster: dict[str, Student]
    ) -> dict[int, str]:
        exact = {key.casefold(): id_ for key, id_ in ids.items()}
        # A spreadsheet may have dropped the zeros, from either list. Then the name must agree.
        unpadded = {key.lstrip("0"): id_ for key, id_ in exact.items()}
        owners = {}
        for number, row in self.rows.items():
            key = bare_id(row[k], kind).casefold()
            if key in exact:
                owners[number] = exact[key]
            elif (id_ := unpadded.get(key.lstrip("0"))) and self.same_name(number, roster[id_]):
                owners[number] = id_
        return owners

    def filled(self, marks: dict[int, float]) -> bytes:
        """The file with these rows' marks in it. In a text file, no other byte changes."""
        grid, content = self.table.grid, self.table.path.read_bytes()
        if grid.sheet:
            book = openpyxl.load_workbook(io.BytesIO(content))
            for number, mark in marks.items():
                book[grid.sheet].cell(number, self.at + 1).value = mark
            book.save(saved := io.BytesIO())
            return saved.getvalue()

        separator, point = str(grid.separator), self._decimal_point()
        field = rf'(?: *"(?:[^"]|"")*")?[^{re.escape(separator)}\r\n]*'
        row = rf"({field}(?:{re.escape(separator)}{field})*)(\r\n?|\n|\Z)"
        lines = [list(line) for line in re.findall(row, grid.text)]
        for number, mark in marks.items():
            line = lines[number - 1]
            cells = re.findall(f"({field}){re.escape(separator)}", line[0] + separator)
            cells += [""] * (self.at + 1 - len(cells))
            text = f"{mark:g}".replace(".", point)
            quoted = separator in text or cells[self.at].startswith('"')
            cells[self.at] = f'"{text}"' if quoted else text
            line[0] = separator.join(cells)
        # These codecs leave a byte-order mark in the text, so it is written back as it was.
        codec = str(grid.encoding).lower().replace("_", "-").removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):
            codec += "-le" if content.startswith(b"\xff\xfe") else "-be"
        whole = content.decode(codec).replace(grid.text, "".join(map("".join, lines)), 1)
        return whole.encode(codec)

    def _decimal_point(self) -> str:
        """That of the file's other marks. A file with semicolons most likely has commas."""
        cells = [cell for row in self.table.rows.values() for cell in row]
        seen = Counter(m[1] for cell in cells if (m := re.fullmatch(r"\d+([.,])\d{1,5}", cell)))
        usual = "," if self.table.grid.separator == ";" else "."
        return max([usual, ".", ","], key=lambda point: seen[point])
