"""An assignment's notebook: the instructor's source, its release, and each student's copy."""

import copy
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..exercises import catalogue, cells
from ..exercises.problems import Problem, pose
from ..wording import COURSE as words
from .folder import Assignment

FORMAT = 2
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
PREPARED = "prepared"  # in a notebook's metadata, it marks the copy that grading made
ADDED = "added-"  # in that copy, it starts the id of a student's own cell
WRITTEN_POINTS = 1
STUB = re.compile(r"\s*# YOUR CODE HERE\nraise NotImplementedError\(\)\s*$")
WORTH = re.compile(r"\([\d.]+ points?\)")  # in a heading, or before a written question
CHECK_IMPORT = "from lstm_book.course.handout import check"
IMPORTS = f"""\
import numpy as np

from lstm_book import worked
{CHECK_IMPORT}
from lstm_book.scratch import sigmoid"""
TORCH = "\n\nimport torch\nfrom torch import nn"


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def write(path: Path, notebook: NotebookNode) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def role(cell: NotebookNode) -> str:
    """Which part of an exercise a cell is. The instructor's own cells have no role."""
    return str(cell.metadata.get("lstm_book", {}).get("role", ""))


def flags(cell: NotebookNode) -> dict[str, Any]:
    return dict(cell.metadata.get("nbgrader", {}))


def is_answer(cell: NotebookNode) -> bool:
    return bool(flags(cell).get("solution"))


def is_added(cell: NotebookNode) -> bool:
    return str(cell.get("id", "")).startswith(ADDED)


def keys(cell: dict[str, Any]) -> list[str]:
    """Editors keep a cell's metadata, or its id, or both. Colab moves the id into the metadata."""
    metadata = cell.get("metadata", {})
    places = [
        (metadata.get("nbgrader"), "grade_id"),
        (metadata.get("lstm_book"), "key"),
        (cell, "id"),
        (metadata, "id"),
    ]
    found = [place.get(key) for place, key in places if isinstance(place, dict)]
    return [key for key in found if isinstance(key, str)]


def source_notebook(assignment: Assignment) -> NotebookNode:
    """With the book's own numbers and solutions, so that it runs and passes as it stands."""
    exercises = [catalogue.find(number) for number in assignment.exercises]
    # Importing torch takes seconds, for every student who is graded.
    uses_torch = any(exercise.function and "torch" in exercise.code for exercise in exercises)
    written = [
        ours("title", new_markdown_cell(words("notebook.title", name=assignment.name))),
        _graded("imports", new_code_cell(IMPORTS + TORCH if uses_torch else IMPORTS), locked=True),
        ours("variant", new_code_cell(variant_source(None))),
    ]
    for exercise in exercises:
        written += _exercise(pose(exercise))
    about = {"kernelspec": KERNEL, "lstm_book": {"format": FORMAT, "assignment": assignment.name}}
    notebook: NotebookNode = new_notebook(cells=written, metadata=about)
    return notebook


def for_students(release: NotebookNode, repository: str) -> NotebookNode:
    """What nbgrader released, with Colab's set-up, and with no error that stops "Run All"."""
    for cell in release.cells:
        if role(cell) == "answer":  # it has a starter, and does not need nbgrader's
            cell.source = STUB.sub("", cell.source)
        may_fail = flags(cell).get("grade") or role(cell) in ("workbench", "answer")
        if cell.cell_type == "code" and may_fail:
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "raises-exception"]
    release.cells.insert(1, ours("setup", new_code_cell(cells.setup_cell(repository))))
    return _with_points_stated(release)


def personalized(assignment: Assignment, student: str) -> NotebookNode:
    notebook, variant = copy.deepcopy(assignment.release), assignment.variant(student)
    about = notebook.metadata.setdefault("lstm_book", {"format": FORMAT})
    about["student"] = student
    for cell in notebook.cells:
        if role(cell) == "title":
            # In a code span, Markdown, HTML and math all stay text.
            owner = f"{assignment.students[student]} ({student})".strip().replace("`", "'")
            cell.source += "\n\n" + words("notebook.owner", student=f"`{owner}`")
        elif role(cell) == "variant":
            cell.source = variant_source(variant)
        elif role(cell) == "statement":
            exercise = catalogue.find(cell.metadata.lstm_book.exercise)
            if exercise.personal:
                cell.source = _statement(pose(exercise, variant))
    return _with_points_stated(notebook)


def _with_points_stated(notebook: NotebookNode) -> NotebookNode:
    """The instructor may have changed what a cell is worth, and the text must say the same."""
    worth = {flags(cell).get("grade_id"): flags(cell).get("points") for cell in notebook.cells}
    for cell in notebook.cells:
        if role(cell) in ("statement", "question"):
            key = catalogue.label(cell.metadata.lstm_book.exercise)
            if count := worth.get(key if role(cell) == "statement" else f"{key}-written"):
                cell.source = WORTH.sub(f"({points(count)})", cell.source, count=1)
    return notebook


def points(count: float) -> str:
    return words("mark.point" if count == 1 else "mark.points", count=count)


def variant_source(variant: int | None) -> str:
    return f"VARIANT = {variant}  # {words('notebook.variant')}"


def written_question(problem: Problem, worth: float = WRITTEN_POINTS) -> str:
    return words("notebook.question", points=points(worth), question=problem.explain)


def _statement(problem: Problem) -> str:
    exercise, worth = problem.exercise, points(problem.exercise.level)
    heading = words("notebook.heading", number=exercise.number, title=exercise.title, points=worth)
    return f"{heading}\n\n{cells.statement(problem)}"


def _exercise(problem: Problem) -> list[NotebookNode]:
    exercise, questions = problem.exercise, problem.questions
    key = catalogue.label(exercise.number)
    if exercise.function:
        starter, solved, arguments = exercise.starter, exercise.code, exercise.function
    else:
        hints = {q.name: words("notebook.letter") if q.options else q.label for q in questions}
        starter = "\n".join(f"{name} = ...  # {hint}" for name, hint in hints.items())
        solved = "\n".join(f"{q.name} = {q.answer!r}" for q in questions)
        arguments = ", ".join([*(f"{q.name}={q.name}" for q in questions), "variant=VARIANT"])
    answer = f"{starter.strip()}\n\n### BEGIN SOLUTION\n{solved.strip()}\n### END SOLUTION"
    test = f'check("{exercise.number}", {arguments})'

    def part(name: str, cell: NotebookNode) -> NotebookNode:
        return ours(name, cell, f"{key}-{name}", exercise=exercise.number)

    written = [part("statement", new_markdown_cell(_statement(problem)))]
    if exercise.kind == "experiment":
        written.append(part("workbench", new_code_cell(words("notebook.workbench"))))
    written += [
        _graded(f"{key}-answer", part("answer", new_code_cell(answer)), solution=True),
        _graded(key, part("check", new_code_cell(test)), locked=True, points=exercise.level),
    ]
    if problem.explain:
        model = new_markdown_cell(problem.explanation)
        written += [
            part("question", new_markdown_cell(written_question(problem))),
            _graded(f"{key}-written", model, solution=True, points=WRITTEN_POINTS),
        ]
    return written


def ours(part: str, cell: NotebookNode, key: str = "", **more: str) -> NotebookNode:
    cell.id = key or part
    cell.metadata["lstm_book"] = {"role": part, "key": cell.id, **more}
    return cell


def _graded(
    key: str, cell: NotebookNode, *, solution: bool = False, locked: bool = False, points: int = 0
) -> NotebookNode:
    cell.id = key
    kind = {"solution": solution, "locked": locked, "grade": bool(points), "task": False}
    scored = {"points": points} if points else {}
    cell.metadata["nbgrader"] = {"grade_id": key, "schema_version": 3, **kind, **scored}
    return cell
