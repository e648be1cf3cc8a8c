"""The instructor's spreadsheet: written from the results, and read for marks that were typed in."""

import re
from collections.abc import Callable
from pathlib import Path

from ..wording import COURSE as words
from .folder import Assignment, Ledger, Sheet
from .marking import is_workbook
from .results import WAITING, Result
from .tables import Spreadsheet, as_csv, could_become, plain, read_table
from .typed import Typed, means, read_score

BEFORE, AFTER = ["id", "name", "status"], ["total", "out_of", "hours_late", "notes", "version"]


class Gradebook:
    def __init__(self, assignment: Assignment, ledger: Ledger, say: Callable[[str], None]) -> None:
        self.assignment, self.ledger, self.say = assignment, ledger, say
        self.out_of = assignment.points
        self.csv = assignment.folder("grades") / "gradebook.csv"
        self.file = Spreadsheet(self.csv, say)
        self.typed: dict[tuple[str, str], float | None] = {}

    def write(self, results: list[Result]) -> None:
        """A row's version ends in its place, which no spreadsheet mangles as it does an id."""
        ledger, titles = self.ledger, words.tables["column"]
        sheet = {r.student: {m.key: m.entry for m in r.marks} for r in results if r.student}
        if list(sheet.items()) != list(ledger.latest.items()):
            ledger.sheets[f"v{len(ledger.sheets) + 1}"] = sheet
        ledger.save()
        rows = [[*map(titles.get, BEFORE), *self.out_of, *map(titles.get, AFTER)]]
        for place, result in enumerate(results, start=1):
            who = [result.student, result.name, words(f"status.{result.status}")]
            marks = [words("mark.waiting") if m.entry == WAITING else m.entry for m in result.marks]
            total = "" if result.total is None else f"{result.total:g}"
            notes, version = " ".join(result.notes), f"{ledger.version}-{place}"
            rows.append([*who, *marks, total, f"{result.out_of:g}", result.late, notes, version])
        if not self.assignment.due and not any(result.late for result in results):
            rows = [row[:-3] + row[-2:] for row in rows]  # no column for lateness
        if self.file.seen:
            self.csv.with_suffix(".previous.csv").write_bytes(self.file.seen)
        self.file.replace(as_csv(rows))

    def read(self, typed: Typed) -> None:
        """What the instructor typed, in the CSV or in a workbook of it."""
        ledger, workbook = self.ledger, self.csv.with_suffix(".xlsx")
        if self.csv.exists():
            self._read(self.csv, ledger.sheets, typed)
        if workbook.exists():
            as_read = {v: sheet | ledger.workbook.get(v, {}) for v, sheet in ledger.sheets.items()}
            ledger.workbook = self._read(workbook, as_read, typed)
        ours = (self.csv, workbook, self.csv.with_suffix(".previous.csv"), ledger.path)
        for path in sorted(self.csv.parent.iterdir()):
            passed_over = path.name[0] in ".~" or path.suffix == ".html" or not path.is_file()
            if not (passed_over or path in ours or is_workbook(path)):
                self.say(words("grade.file_not_read", file=path.name))
        self.typed = dict(typed.marks)

    def say_typed(self) -> None:
        for (student, key), score in self.typed.items():
            said = "grade.emptied" if score is None else "grade.typed"
            self.say(words(said, student=student, column=key, score=score))

    def was_emptied(self, student: str) -> bool:
        """Whether the instructor has just emptied every score that the student had."""
        entries = self.ledger.latest.get(student, {})
        scored = [key for key, entry in entries.items() if entry[:1].isdigit()]
        return bool(scored) and all(self.typed.get((student, key), 0) is None for key in scored)

    def _read(self, path: Path, sheets: dict[str, Sheet], typed: Typed) -> dict[str, Sheet]:
        """Take the cells that differ from what their version held. Returns all, by version."""
        keys = {plain(key): key for key in [*self.out_of, *BEFORE, *AFTER]}
        keys |= {plain(title): key for key, title in words.tables["column"].items()}
        id_titles = f"id|{re.escape(plain(words('column.id')))}"
        table = read_table(path, id_titles, words("phrase.id_column"))
        # A title as we wrote it comes first: q1-1 and q11 are two columns.
        header = [t if t in self.out_of else keys.get(plain(t), t) for t in table.header]
        if absent := [key for key in self.out_of if key not in header]:
            self.say(words("grade.no_column", file=path.name, columns=absent))
        found: dict[str, Sheet] = {}
        for number, row in table.rows.items():
            cells, where = dict(zip(header, row, strict=True)), table.where(number)
            entries = {key: cells[key] for key in self.out_of if key not in absent}
            if student := self._student(cells, any(entries.values()), where):
                version = cells["version"].partition("-")[0]
                written = sheets[version][student]
                found.setdefault(version, {})[student] = written | entries
                for key, text in entries.items():
                    if read_score(text) != read_score(written.get(key, "")):
                        typed.take_mark(student, key, text, where)
                total = read_score(cells.get("total", ""))
                sums = _sum(written), _sum(written | entries)
                if path == self.csv and total and not any(abs(total - s) < 0.01 for s in sums):
                    self.say(words("grade.total_not_read", student=student))
        return found

    def _student(self, cells: dict[str, str], has_marks: bool, where: str) -> str:
        """Whose row it is, if anyone's, after a spreadsheet has had its way with the id."""
        id_, name, names = cells["id"], cells.get("name"), self.assignment.students
        version, _, place = cells.get("version", "").partition("-")
        if means(cells.get("status", ""), "status.unmatched_file"):
            if id_ or has_marks:
                raise words.refusal("marks_without_owner", where=where)
            return ""
        if not cells.get("version") and not any(could_become(each, id_) for each in names):
            self.say(words("grade.no_student", where=where))  # such as a row of averages
            return ""
        if version not in self.ledger.sheets:
            raise words.refusal("lost_version", where=where)
        if not id_ and not has_marks:
            return ""

        listed = list(self.ledger.sheets[version])
        alike = [student for student in listed if could_become(student, id_)]
        if place.isdecimal() and 1 <= int(place) <= len(listed):
            student = listed[int(place) - 1]
            if student in alike or (not alike and name and name == names.get(student)):
                return student
            if alike:
                raise words.refusal("other_row", where=where, id=id_, student=student)
        if id_ in alike:
            return id_
        if len(alike) > 1:
            alike = [student for student in alike if names.get(student, "") == name]
        if len(alike) != 1:
            raise words.refusal("unknown_id", where=where, id=id_)
        return alike[0]


def _sum(entries: dict[str, str]) -> float:
    return sum(read_score(entry) or 0 for entry in entries.values())
