"""A synthetic student's answers, for the tests and the benchmark of grading."""

import contextlib
import io
from pathlib import Path

from nbformat import NotebookNode

from lstm_book.course import notebooks
from lstm_book.exercises import catalogue
from lstm_book.exercises.problems import pose


def solved(handout: Path, student: str = "") -> NotebookNode:
    """The handout with every answer right, and a few words for each written one.

    ``student`` is the id to type, if it is the whole class's notebook.
    """
    notebook = notebooks.read(handout)
    names: dict[str, int | None] = {}
    for cell in notebook.cells:
        if notebooks.role(cell) == "student":
            cell.source = cell.source.replace('""', f'"{student}"')
        if notebooks.role(cell) in ("variant", "class", "student"):
            with contextlib.redirect_stdout(io.StringIO()):
                exec(cell.source, names)
        elif notebooks.role(cell) == "answer":
            exercise = catalogue.find(cell.metadata.lstm_book.exercise)
            values = [
                f"{q.name} = {q.answer!r}" for q in pose(exercise, names["VARIANT"]).questions
            ]
            cell.source = "\n".join(values) or exercise.code
        elif cell.id.endswith("-written"):
            cell.source = "My explanation."
    return notebook
