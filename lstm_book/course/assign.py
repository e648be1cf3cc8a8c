"""Turn exercises and a class list into an nbgrader assignment, handouts, an exam and a key."""

import contextlib
import logging
import re
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException

from ..data.files import write_atomically
from ..exercises import catalogue, cells
from ..exercises.problems import pose
from ..wording import COURSE as words
from . import class_notebook, formgrader, notebooks
from .class_list import name_problem
from .folder import Assignment, Ledger, Student
from .pages import write_page
from .tables import as_csv
from .typed import read_score

MAX_POINTS = 1000


def select(wanted: list[str]) -> tuple[list[str], str]:
    """The exercises that "4", "4.1" or a project's "A" stand for, and a name for the set."""
    items = _items(wanted)
    chosen = [
        exercise.number
        for item in items
        for exercise in ([catalogue.find(item)] if "." in item else catalogue.load(item))
    ]
    if not chosen:
        raise words.refusal("no_exercises")
    chapters = dict.fromkeys(number.partition(".")[0] for number in chosen)
    kind = "project" if chapters.keys() <= catalogue.PROJECTS.keys() else "chapter"
    kind = "exercises" if "." in "".join(items) else kind
    return list(dict.fromkeys(chosen)), "-".join([kind, *chapters]).lower()


def added_since(earlier: list[str], wanted: list[str]) -> list[str]:
    """What the whole chapters among those wanted have gained, after ``earlier`` was set."""
    added: list[str] = []
    for chapter in (item for item in _items(wanted) if "." not in item):
        numbers = [exercise.number for exercise in catalogue.load(chapter)]
        had = len(set(numbers) & set(earlier))
        if had:  # a new exercise always goes last
            added += numbers[had:]
    return added


def _items(wanted: list[str]) -> list[str]:
    return re.findall(r"[^,\s]+", " ".join(wanted))


def assign(
    assignment: Assignment, listed: dict[str, Student], only_listed: bool, points: list[str]
) -> list[Path]:
    """Set it for those listed, and return what was written. The instructor's edits are kept."""
    repository, path = cells.repository_url(), assignment.notebook("source")
    _refuse_clashes(assignment)
    source = notebooks.read(path) if path.exists() else notebooks.source_notebook(assignment)
    changed = _set_points(source, points)
    if changed and _has_marks(assignment):
        raise words.refusal("points_fixed", name=assignment.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    _enroll(assignment, listed, only_listed)
    if changed or not path.exists():
        notebooks.write(path, source)
    formgrader.set_up(assignment)
    _release(assignment, repository)
    if assignment.one_notebook:
        notebooks.write(assignment.handout(), class_notebook.for_everyone(assignment))
        return [path, assignment.handout(), *_write_papers(assignment)]
    for student in assignment.students:
        notebooks.write(assignment.handout(student), notebooks.personalized(assignment, student))
    return [path, assignment.folder("handouts"), *_write_papers(assignment)]


def _set_points(source: NotebookNode, points: list[str]) -> bool:
    """Each is as "4.1=3", "4.2-written=2" or "CELL=5". Returns whether any has changed."""
    cells = [cell for cell in source.cells if "points" in notebooks.flags(cell)]
    graded, changed = {cell.metadata.nbgrader.grade_id: cell for cell in cells}, False
    for item in _items(points):
        name, _, text = item.partition("=")
        worth, key = read_score(text), catalogue.label(name) if "." in name else name
        if worth is None or not 0 < worth <= MAX_POINTS:
            raise words.refusal("bad_points", item=item, most=MAX_POINTS)
        if key not in graded:
            names = [re.sub(r"^exercise-(\w+)-", r"\1.", each) for each in graded]
            raise words.refusal("no_such_part", name=name, names=names)
        changed |= graded[key].metadata.nbgrader.points != worth
        graded[key].metadata.nbgrader.points = worth
    return changed


def _has_marks(assignment: Assignment) -> bool:
    entries = Ledger.open(assignment.folder("grades")).latest.values()
    ran = assignment.course.root.glob(f"autograded/*/{assignment.name}")
    return any(any(row.values()) for row in entries) or any(ran)


def _refuse_clashes(assignment: Assignment) -> None:
    name, folder = assignment.name, assignment.folder("source")
    earlier = assignment.course.assignments.get(name)
    if earlier is None:
        if problem := name_problem(name):
            raise words.refusal("bad_name", name=name, problem=problem)
        if folder.exists():
            raise words.refusal("foreign_folder", path=folder)
    elif (earlier.exercises, earlier.personal) != (assignment.exercises, assignment.personal):
        raise words.refusal("already_set", name=name)
    if len(list(folder.glob("*.ipynb"))) > 1:
        raise words.refusal("several_notebooks", path=assignment.notebook("source"))


def _enroll(assignment: Assignment, listed: dict[str, Student], only_listed: bool) -> None:
    course = assignment.course
    earlier = course.assignments.get(assignment.name, assignment).students
    if only_listed:  # their marks stay in the database, and return if they are listed again
        for id_ in earlier.keys() - listed.keys():
            assignment.handout(id_).unlink(missing_ok=True)
    else:
        assignment.students.update(earlier)
    for id_, student in listed.items():
        assignment.students[id_] = student.name
        # Each list may tell of other accounts.
        accounts = course.roster.get(id_, student).accounts | student.accounts
        course.roster[id_] = replace(student, accounts=accounts)
    course.assignments[assignment.name] = assignment
    course.save()


def _release(assignment: Assignment, repository: str) -> None:
    """Have nbgrader remove the solutions and register the cells."""
    root, path = assignment.course.root, assignment.notebook("release")
    converter, log = assignment.converter(GenerateAssignment), root / "assign.log"
    converter.log = logging.Logger("assign", logging.ERROR)
    converter.log.addHandler(handler := logging.FileHandler(log, "w", "utf-8", delay=True))
    earlier = path.read_bytes() if path.exists() else b""
    try:
        with contextlib.chdir(root), contextlib.closing(handler):
            converter.start()
    except NbGraderException:
        if earlier:  # nbgrader has deleted it, and grading needs it
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(earlier)
        raise words.refusal("cannot_release", path=assignment.notebook("source"), log=log) from None
    notebooks.write(path, notebooks.for_students(notebooks.read(path), repository))
    for key in assignment.points.keys() & words.tables["column"].values():
        raise words.refusal("column_taken", column=key)


def _write_papers(assignment: Assignment) -> list[Path]:
    """The key to the notebooks, and an exam if any problem is for pencil and paper."""
    folder = assignment.folder("papers")
    exercises = [catalogue.find(number) for number in assignment.exercises]
    book = [pose(exercise) for exercise in exercises]
    common = [problem for problem in book if not problem.exercise.personal]
    personal = {
        student: [pose(e, assignment.variant(student)) for e in exercises if e.personal]
        for student in assignment.students
    }
    rows = [list(words.tables["key_column"].values())]
    for student, name in assignment.students.items():
        for problem in personal[student] + common:
            whose = [student, name, words("mark.exercise", number=problem.exercise.number)]
            rows += [[*whose, q.name, q.answer, q.tolerance] for q in problem.questions]

    pages = ["key.html", "exam.html"] if len(common) < len(exercises) else ["key.html"]
    problems = {"book": book, "common": common, "personal": personal}
    for page in pages:
        write_page(folder / page, page, assignment=assignment, worth=assignment.points, **problems)
    write_atomically(folder / "key.csv", as_csv(rows))
    return [folder / name for name in [*pages, "key.csv"]]
