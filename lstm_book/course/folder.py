"""All that a course stores: an nbgrader folder, with three kinds of JSON file of our own."""

import hmac
import json
import secrets
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
import nbgrader.api
from alembic.script import ScriptDirectory
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from traitlets import validate
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from ..data.files import write_atomically
from ..wording import COURSE as words
from .platforms import Label, read_label

MANIFEST, ROSTER, STATE = "lstm-book.json", "roster.json", "state.json"
FORMATS = {MANIFEST: 2, ROSTER: 1, STATE: 3}
CONFIG = "nbgrader_config.py"
Sheet = dict[str, dict[str, str]]  # a gradebook's entries, by student and then by column


@dataclass(frozen=True)
class Student:
    name: str
    family_name: str = ""  # if the class list gives it apart
    accounts: dict[str, str] = field(default_factory=dict)  # by kind, such as "username"

    @property
    def given_and_family(self) -> tuple[str, str]:
        """From "Given Family" or "Family, Given"."""
        name, family = self.name, self.family_name
        if not family or not name.endswith(family):
            family = name.partition(",")[0] if "," in name else name.rpartition(" ")[2]
        if name.startswith(f"{family},"):
            return name.removeprefix(family), family
        return name.removesuffix(family), family

    @property
    def initials(self) -> str:
        return "".join("".join(filter(str.isalpha, part))[:1] for part in self.given_and_family)


@dataclass(frozen=True)
class Course:
    root: Path
    secret: str
    assignments: dict[str, "Assignment"] = field(default_factory=dict)  # by name
    roster: dict[str, Student] = field(default_factory=dict)  # by id

    @classmethod
    def open(cls, root: Path) -> "Course":
        if not (root / MANIFEST).exists():
            raise words.refusal("no_course", path=root)
        stored = _read(root / MANIFEST)
        course = cls(root.resolve(), stored["secret"])
        for name, fields in stored["assignments"].items():
            course.assignments[name] = Assignment(course, name, **fields)
        for id_, fields in _read(root / ROSTER).get("students", {}).items():
            course.roster[id_] = Student(**fields)
        return course

    @classmethod
    def open_or_start(cls, root: Path, secret: str | None) -> "Course":
        """A new course is not written until something is assigned in it."""
        if secret is not None and not secret.strip():
            raise words.refusal("empty_secret")
        if not (root / MANIFEST).exists():
            return cls(root.resolve(), secret or secrets.token_urlsafe(18))
        course = cls.open(root)
        if secret not in (None, course.secret):
            raise words.refusal("other_secret", path=root)
        return course

    def save(self) -> None:
        stored = ("exercises", "students", "personal", "one_notebook", "due")
        assignments = {
            name: {key: getattr(a, key) for key in stored} for name, a in self.assignments.items()
        }
        _write(self.root / MANIFEST, {"secret": self.secret, "assignments": assignments})
        students = {id_: asdict(student) for id_, student in self.roster.items()}
        _write(self.root / ROSTER, {"students": students})

    def assignment(self, name: str | None) -> "Assignment":
        """The only one needs no name."""
        if name is None and len(self.assignments) == 1:
            (name,) = self.assignments
        if name not in self.assignments:
            raise words.refusal("which_assignment", names=list(self.assignments))
        return self.assignments[name]

    def config(self) -> Config:
        """The instructor's nbgrader settings."""
        config: Config = PyFileConfigLoader(CONFIG, path=str(self.root)).load_config()
        config.CourseDirectory.root = str(self.root)
        return config

    def database(self) -> nbgrader.api.Gradebook:
        # nbgrader would run alembic by name, which takes seconds and an activated environment.
        nbgrader.api.get_alembic_version = ScriptDirectory(ALEMBIC_DIR).get_current_head
        directory = CourseDirectory(config=self.config())
        return nbgrader.api.Gradebook(directory.db_url, directory.course_id)


@dataclass(frozen=True, eq=False)
class Assignment:
    course: Course
    name: str
    exercises: list[str]
    students: dict[str, str]  # names by id, as on the handouts
    personal: bool  # whether each student has their own numbers
    one_notebook: bool = False  # whether the whole class gets the same file
    due: str = ""  # such as "2027-03-04 23:59", by the platform's clock

    @property
    def roster(self) -> dict[str, Student]:
        """All that the class lists have told of its students. An older course has only names."""
        known = self.course.roster
        return {id_: known.get(id_, Student(name)) for id_, name in self.students.items()}

    @cached_property
    def release(self) -> nbformat.NotebookNode:
        """The notebook without its solutions, from which every handout is made."""
        notebook: nbformat.NotebookNode = nbformat.read(self.notebook("release"), as_version=4)
        return notebook

    @property
    def points(self) -> dict[str, float]:
        """Of each graded cell, by its id."""
        cells = [cell.metadata.get("nbgrader", {}) for cell in self.release.cells]
        return {c["grade_id"]: float(c["points"]) for c in cells if c.get("grade") or c.get("task")}

    def variant(self, student: str) -> int | None:
        """The number from which a student's problems are drawn. It does not reveal the secret."""
        if not self.personal:
            return None
        secret, message = self.course.secret.encode(), f"{self.name}/{student}".encode()
        return int.from_bytes(hmac.digest(secret, message, "sha256")[:4])

    def folder(self, stage: str, student: str = "") -> Path:
        """Its files at a stage such as ``"source"`` or ``"grades"``, in nbgrader's layout."""
        return self.course.root / stage / student / self.name

    def notebook(self, stage: str, student: str = "") -> Path:
        return self.folder(stage, student) / f"{self.name}.ipynb"

    def handout(self, student: str = "") -> Path:
        """One student's, or the whole class's."""
        return self.folder("handouts") / f"{self.name}{student and '_'}{student}.ipynb"

    def converter(self, kind: type, **directory: str) -> Any:
        """One of nbgrader's converters, for this assignment. Start it in the course's folder."""
        config = self.course.config()
        config.CourseDirectory.update(assignment_id=self.name, **directory)
        return kind(_WorkingDirectory(config=config), config=config, force=True)


@dataclass
class HandedIn:
    """What is known of a student's graded file, which the next download may not hold."""

    name: str = ""  # the platform's, for the file or its folder
    time: str = ""
    download: str = ""  # a digest of its path
    replaces: list[str] = field(default_factory=list)  # fingerprints, from other downloads
    notes: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    in_doubt: bool = False  # whether it may be another student's


@dataclass
class Ledger:
    """What one run of grading remembers for the next."""

    path: Path
    ran: dict[str, str] = field(default_factory=dict)  # by student, the notebook that was run
    # Every gradebook written, so that an old copy's edits can be told from its old marks.
    sheets: dict[str, Sheet] = field(default_factory=dict)
    # By student and column: the instructor's mark, the answer that it was for, and the last answer.
    answers: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # by student, the file that it came from
    # By version, the marks in gradebook.xlsx when it was last read, since we never rewrite it.
    workbook: dict[str, Sheet] = field(default_factory=dict)
    handed_in: dict[str, HandedIn] = field(default_factory=dict)  # by student
    finished: bool = True  # whether the last run wrote all of its feedback
    # By version, each row that marking.xlsx has had; and by file, the mark and comment last read.
    marking_rows: dict[str, list[str]] = field(default_factory=dict)
    marking_read: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    @classmethod
    def open(cls, folder: Path) -> "Ledger":
        stored = _read(folder / STATE)
        handed_in = {id_: HandedIn(**each) for id_, each in stored.pop("handed_in", {}).items()}
        return cls(folder / STATE, handed_in=handed_in, **stored)

    def save(self) -> None:
        stored = dict(vars(self), handed_in={id_: vars(h) for id_, h in self.handed_in.items()})
        del stored["path"]
        _write(self.path, stored)

    @property
    def version(self) -> str:
        """The latest sheet's name."""
        return f"v{len(self.sheets)}"

    def label(self, student: str) -> Label | None:
        return read_label(self.handed_in.get(student, HandedIn()).name)

    @property
    def latest(self) -> Sheet:
        return self.sheets.get(self.version, {})


class _WorkingDirectory(CourseDirectory):  # type: ignore[misc]
    """The course as ".", because nbgrader takes [brackets] in a longer path for a pattern."""

    @validate("root")
    def _validate_root(self, proposal: Any) -> str:
        return "."


def _read(path: Path) -> dict[str, Any]:
    """An older course lacks some files and fields, which then take their defaults."""
    if not path.exists():
        return {}
    try:
        stored: dict[str, Any] = json.loads(path.read_bytes())
        version = stored.pop("format")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise words.refusal("damaged", path=path) from error
    if version not in range(1, FORMATS[path.name] + 1):
        raise words.refusal("newer_format", path=path, version=version)
    return stored


def _write(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMATS[path.name]} | content, indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode())
