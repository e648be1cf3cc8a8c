"""Which of a student's files is graded, and what the instructor is told about them."""

from nbformat import NotebookNode

from ..wording import COURSE as words
from . import class_notebook, notebooks
from .download import File
from .folder import Assignment
from .notebooks import personalized
from .restore import restore
from .results import Result, blank_marks

MAX_NAMED = 5  # of a student's files that were not graded


def choose(
    assignment: Assignment, files: list[File], result: Result
) -> tuple[File, NotebookNode] | None:
    """The latest of a student's files that has answers in it, ready to run."""
    usable, unused = [], dict.fromkeys(files, "")
    for file in unused:
        try:
            usable.append((file, *restored(assignment, result.student, file)))
        except ValueError as error:
            unused[file] = str(error)
    blank = answers_in(assignment.release)
    usable.sort(key=lambda each: answers_in(each[1]) == blank)
    for file, notebook, _ in usable[1:]:
        unused[file] = words("file.blank" if answers_in(notebook) == blank else "file.older")
    # A module is not left out, if there is a notebook to import it.
    left = [file for file in unused if unused[file] and not (usable and file.content)]
    for file in sorted(left, key=lambda file: not file.notebook)[:MAX_NAMED]:
        result.note("not_graded", file=file.shown, problem=unused[file])
    if len(left) > MAX_NAMED:
        result.note("more_not_graded", count=len(left) - MAX_NAMED)
    if not usable:
        for problem in dict.fromkeys(unused.values()):
            result.note("unusable", problem=problem)
        return None

    file, notebook, changes = usable[0]
    if len(usable) > 1 or assignment.name not in file.own_name:
        result.note("graded_from", file=file.shown)
    if file.check_owner:
        result.note("check_owner", file=file.shown)
    if file.issued_to not in ("", result.student):
        name = assignment.students.get(file.issued_to, "")
        classmate = f"{file.issued_to:.64} {name}".strip()
        result.note("borrowed_id" if file.typed_id else "borrowed", classmate=classmate)
    elif file.typed_id is not None and not file.issued_to:
        result.note("mistyped_id" if file.typed_id else "no_typed_id", id=file.typed_id)
    for cell, change in changes.items():
        result.note(change, cell=cell)
    return file, notebook


def restored(
    assignment: Assignment, student: str, file: File
) -> tuple[NotebookNode, dict[str, str]]:
    """A file as this student's work. The ``ValueError`` says why it cannot be."""
    if file.notebook is None:
        raise ValueError(file.problem)
    issued = [assignment.release]
    for id_ in {student, file.issued_to} & assignment.students.keys():
        path = assignment.handout(id_)
        issued += [notebooks.read(path) if path.exists() else personalized(assignment, id_)]
    handout, submitted = personalized(assignment, student), file.notebook
    if file.typed_id is not None:
        submitted = class_notebook.as_handout(submitted, assignment.release)
        class_notebook.add_stand_ins(handout, student)
    return restore(handout, submitted, assignment.variant(student), issued)


def unmatched(assignment: Assignment, file: File) -> Result:
    result = Result("", "", blank_marks(assignment), "unmatched_file")
    result.note("whose", file=file.shown)
    if file.label:
        result.note("handed_in_by", who=file.label.name or file.label.account)
    if file.issued_to:
        result.note("issued_to", student=file.issued_to)
    elif file.typed_id:
        result.note("typed_id", id=file.typed_id)
    result.note("use_folder_or_list" if file.label else "use_folder")
    return result


def answers_in(notebook: NotebookNode) -> list[str]:
    """All that a student can have written in a restored notebook."""
    theirs = [c for c in notebook.cells if notebooks.is_answer(c) or notebooks.is_added(c)]
    return [cell.source.strip() for cell in theirs]
