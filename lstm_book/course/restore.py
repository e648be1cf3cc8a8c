"""Put a student's work into a fresh copy of their handout, so that no edit to a check counts."""

import copy
from collections import defaultdict
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..exercises import check
from ..wording import COURSE as words
from . import notebooks
from .dependencies import skip_unneeded, typed_values
from .download import Cell, Notebook
from .handout import called_correct
from .notebooks import flags, is_added, is_answer, role

Cells = list[NotebookNode]


def restore(
    handout: NotebookNode, submitted: Notebook, variant: int | None, issued: Cells
) -> tuple[NotebookNode, dict[str, str]]:
    """The notebook to grade, and by cell, the key of a note on what had been done to it.

    ``issued`` are other handouts that the student may have started from.
    """
    theirs, added = _match(handout, submitted)
    if not any(cell.id in theirs for cell in handout.cells if is_answer(cell)):
        raise ValueError(words("file.no_answer_cells"))
    given = [cell.source.strip() for each in (handout, *issued) for cell in each.cells]
    given_lines = {_without_points(line) for source in given for line in source.splitlines()}
    recorded = called_correct(submitted.printed)

    restored = copy.deepcopy(handout)
    restored.metadata.lstm_book[notebooks.PREPARED] = True
    cells: Cells = []
    notes, optional = {}, set()

    def add(source: str | None, is_code: bool) -> None:
        make: Any = new_code_cell if is_code else new_markdown_cell
        if source and (own := source.rstrip() if is_code else _own_words(source, given_lines)):
            cells.append(make(own, id=f"{notebooks.ADDED}{len(cells)}"))

    for cell in restored.cells:
        for own in added[cell.id]:
            add(own.source, own.is_code)
        source, is_code = theirs.get(cell.id), cell.cell_type == "code"
        label = flags(cell).get("grade_id", cell.id)
        if is_answer(cell) or (is_code and not flags(cell) and role(cell) != "variant"):
            if source is not None:  # the cell is theirs to write in
                cell.source = source
            elif is_answer(cell):
                notes[label] = "answer_deleted"
                if is_code:  # a starter would overwrite what they put in its place
                    cell.source = ""
        elif is_code and (source or "").strip() not in given:
            add(source, is_code)  # what they added to it still counts
            if label != "imports":
                notes[label] = "cell_deleted" if source is None else "cell_edited"

        if role(cell) == "workbench" and is_code and not flags(cell):
            optional.add(cell.id)
        elif role(cell) == "check":
            number, answer_id = cell.metadata.lstm_book.exercise, f"{label}-answer"
            answer = next((c.source for c in cells if c.id == answer_id), "")
            if values := _still_right(number, variant, recorded.get(number, {}), answer):
                optional.add(answer_id)
            cells.append(new_code_cell(_guard(variant, values), id=f"{cell.id}-guard"))
        cells.append(cell)
        if not is_code and not is_answer(cell) and role(cell) != "title":
            add(source, is_code)
    for own in added[""]:
        add(own.source, own.is_code)

    _gather_written_answers(cells, given)
    skip_unneeded(cells, optional)
    restored.cells = cells
    return restored, notes


def _match(
    handout: NotebookNode, submitted: Notebook
) -> tuple[dict[str, str], dict[str, list[Cell]]]:
    """Their text of each of our cells, and their own cells by the one of ours that follows."""
    ids = {key: cell.id for cell in handout.cells for key in notebooks.keys(cell)}
    theirs: dict[str, str] = {}
    added: dict[str, list[Cell]] = defaultdict(list)
    for cell in submitted.cells:
        known = next((ids[key] for key in cell.keys if key in ids), None)
        if known is None or known in theirs:
            added[""].append(cell)
        else:
            theirs[known], added[known] = cell.source, added.pop("", [])
    return theirs, added


def _own_words(source: str, given_lines: set[str]) -> str:
    """A Markdown cell without the handout's own text."""
    lines = []
    for line in source.splitlines():
        bare = _without_points(line)
        starts = [given for given in given_lines if len(given) > 20 or given == bare]
        start = max(filter(bare.startswith, starts), key=len, default="")
        lines.append(bare.removeprefix(start).lstrip() if start else line)
    return "\n".join(lines).strip()


def _without_points(line: str) -> str:
    """They may have been changed since the handout went out."""
    return notebooks.WORTH.sub("", line.strip(), count=1)


def _still_right(
    number: str, variant: int | None, recorded: dict[str, Any], answer: str
) -> dict[str, Any]:
    """Values that the check recorded, if they are right and no other has been typed since."""
    typed = typed_values(answer)
    if not recorded or any(typed.get(name, value) != value for name, value in recorded.items()):
        return {}
    try:
        return recorded if check(number, variant=variant, **recorded) else {}
    except TypeError:  # they are not this exercise's names
        return {}


def _guard(variant: int | None, values: dict[str, Any]) -> str:
    """An earlier cell may have given these names other values."""
    why = words("notebook.recorded")
    recorded = [f"{name} = {value!r}  # {why}" for name, value in values.items()]
    return "\n".join([notebooks.CHECK_IMPORT, notebooks.variant_source(variant), *recorded])


def _gather_written_answers(cells: Cells, given: list[str]) -> None:
    """Students often write beside the cell that was meant for it, or elsewhere in the exercise."""
    for cell in [c for c in cells if c.cell_type == "markdown" and is_answer(c)]:
        near, far = _added_around(cells, cells.index(cell))
        beside = [other for other in near if other.cell_type == "markdown"]
        if cell.source.strip() in ("", *given):
            pieces = beside or near + far
        else:
            pieces = [cell, *beside] if beside else []
        if pieces:
            fenced = {"code": "```python\n{}\n```", "markdown": "{}"}
            pieces.sort(key=cells.index)
            cell.source = "\n\n".join(fenced[p.cell_type].format(p.source) for p in pieces)
        for piece in pieces:
            if piece is not cell and piece.cell_type == "markdown":
                cells.remove(piece)


def _added_around(cells: Cells, at: int) -> tuple[Cells, Cells]:
    """Within one exercise: the added cells as far as our next code, and the words beyond it."""
    near, far = [], []
    for outward in (cells[:at][::-1], cells[at + 1 :]):
        passed_code = False
        for other in outward:
            if role(other) == "statement" or (is_answer(other) and not role(other)):
                break
            if not is_added(other):
                passed_code |= other.cell_type == "code"
            elif not passed_code:
                near.append(other)
            elif other.cell_type == "markdown":
                far.append(other)
    return near, far
