"""A student's feedback: a page, and for Canvas the same as a notebook."""

import textwrap

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from ..wording import COURSE as words
from . import notebooks
from .folder import Assignment, Ledger
from .pages import write_page
from .results import Mark, Result


def write_feedback(assignment: Assignment, ledger: Ledger, result: Result) -> None:
    page = assignment.folder("grades") / "feedback" / f"{result.student}.html"
    values = {"result": result, "summary": _summary(result), "score": _score}
    write_page(page, "feedback.html", assignment=assignment, **values)
    label = ledger.label(result.student)
    if label and label.platform == "canvas":
        notebooks.write(page.with_suffix(".ipynb"), _as_notebook(assignment, result))


def _summary(result: Result) -> str:
    if result.total is None:
        return words("feedback.no_score", status=words(f"status.{result.status}"))
    said = "feedback.so_far" if result.waiting else "feedback.total"
    return words(said, total=result.total, points=notebooks.points(result.out_of))


def _score(mark: Mark) -> str:
    if mark.score is None:
        return words("status.waiting")
    return words("feedback.score", score=mark.score, out_of=mark.out_of)


def _as_notebook(assignment: Assignment, result: Result) -> NotebookNode:
    """Each part has a cell of its own, so that no mistake in its Markdown reaches the next."""

    def as_text(text: str) -> str:
        return textwrap.indent(text, "    ")

    title = words("feedback.title", name=assignment.name, student=result.student)
    parts = [f"# {title}", f"**{_summary(result)}**", *result.told]
    for mark in (mark for mark in result.marks if mark.entry):
        parts += [f"## {mark.title} ({_score(mark)})"]
        parts += [mark.answer if mark.in_words else as_text(mark.answer), as_text(mark.verdict)]
        parts += [words("feedback.comment", comment=comment) for comment in mark.comments]
    cells = [new_markdown_cell(part, id=f"part-{k}") for k, part in enumerate(parts) if part]
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": notebooks.KERNEL})
    return notebook
