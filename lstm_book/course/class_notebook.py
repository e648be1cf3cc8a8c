"""One notebook for the whole class, in which a student's id brings up their own numbers."""

import copy
import hmac
import re
from dataclasses import replace

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..exercises import catalogue
from ..wording import COURSE as words
from . import handout, notebooks
from .download import Cell, Notebook
from .folder import Assignment
from .notebooks import ours, role

FORMAT = 3
CLASS_CELL = """\
# @title {title}
from lstm_book.course.handout import NO_ID, show_problem, sign_in

VARIANT = NO_ID
CLASS = {table!r}"""
ID_CELL = 'STUDENT_ID = ""  # {hint}\nVARIANT = sign_in(STUDENT_ID, CLASS)'
TYPED_ID = re.compile(r"^STUDENT_ID *= *((?:\"[^\"\n]*\"|'[^'\n]*'|[^#\n])*).*", re.MULTILINE)
OUR_LINES = re.compile(
    r"^(# @title .*|from .* import NO_ID.*|VARIANT = NO_ID|CLASS = '.*'"
    r"|VARIANT = sign_in\(STUDENT_ID, CLASS\)|show_problem\(\S+, VARIANT\)) *$",
    re.MULTILINE,
)
STAND_INS = """
STUDENT_ID, CLASS = {student!r}, ""
sign_in = show_problem = lambda *arguments, own=VARIANT: own"""


def for_everyone(assignment: Assignment) -> NotebookNode:
    notebook = copy.deepcopy(assignment.release)
    notebook.metadata.setdefault("lstm_book", {})["format"] = FORMAT
    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        cells += _sign_in_cells(assignment) if role(cell) == "variant" else [cell]
        number = cell.metadata.get("lstm_book", {}).get("exercise")
        if role(cell) == "title":
            cell.source = words("notebook.class_title", name=assignment.name)
        elif role(cell) == "statement" and assignment.personal and catalogue.find(number).personal:
            cell.source = f"{cell.source.splitlines()[0]}\n\n{words('notebook.run_to_see')}"
            shows = new_code_cell(f'show_problem("{number}", VARIANT)')
            cells.append(ours("problem", shows, f"{catalogue.label(number)}-problem"))
    notebook.cells = cells
    return notebook


def _sign_in_cells(assignment: Assignment) -> list[NotebookNode]:
    # No id has a space, so this message is not one from which a variant is drawn.
    message = f"{assignment.name}/ salt".encode()
    salt = hmac.digest(assignment.course.secret.encode(), message, "sha256")[:8].hex()
    entries = sorted(
        handout.seal(id_, salt, assignment.variant(id_), student.initials)
        for id_, student in assignment.roster.items()
    )
    source = CLASS_CELL.format(title=words("notebook.class"), table=" ".join([salt, *entries]))
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # the second is Colab's
    asks = new_code_cell(ID_CELL.format(hint=words("notebook.type_id")))
    return [ours("class", new_code_cell(source, metadata=folded)), ours("student", asks)]


def typed_id(notebook: Notebook) -> str | None:
    """What the student typed, or ``None`` if this is not the class's notebook."""
    found = TYPED_ID.findall("\n".join(cell.source for cell in notebook.cells if cell.is_code))
    if "student" in notebook.about:  # a personal handout, whatever they call their variables
        return None
    if not found and notebook.about.get("format") != FORMAT:
        return None
    return found[-1].strip().strip("\"'“”‘’").strip() if found else ""


def as_handout(notebook: Notebook, release: NotebookNode) -> Notebook:
    """Without the lines that sign in, so that it is graded as a personal handout is."""
    cells = [
        Cell(notebooks.keys(cell), True, cell.source)
        for cell in release.cells
        if role(cell) == "variant"
    ]
    for cell in notebook.cells:
        if cell.is_code:
            source = OUR_LINES.sub("", TYPED_ID.sub("", cell.source))
        else:
            source = cell.source.replace(words("notebook.run_to_see"), "")
        cells.append(replace(cell, source=source))
    return replace(notebook, cells=cells)


def add_stand_ins(handout: NotebookNode, student: str) -> None:
    """For the names that those lines defined, which the student's own code may use."""
    for cell in handout.cells:
        if role(cell) == "variant":
            cell.source += STAND_INS.format(student=student)
