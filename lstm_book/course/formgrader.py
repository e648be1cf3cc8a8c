"""Keep a course fit for nbgrader's own tools: Formgrader, and ``nbgrader export``."""

import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from . import notebooks
from .folder import CONFIG, Assignment
from .pages import render
from .tables import inert

SETTINGS = 'c = get_config()  # noqa\nc.CourseDirectory.course_id = "lstm"\n'
# Formgrader may run where the book is not installed.
HOOK = """
try:
    from lstm_book.course.formgrader import configure
except ImportError:
    pass
else:
    configure(c, __file__)
"""


def set_up(assignment: Assignment) -> None:
    """Add our lines to the instructor's settings, and the students to the database, once."""
    path = assignment.course.root / CONFIG
    settings = path.read_bytes() if path.exists() else SETTINGS.encode()
    if __name__.encode() not in settings:
        path.write_bytes(settings + HOOK.encode())
    with assignment.course.database() as database:
        named = {student.id for student in database.students if student.last_name is not None}
        for id_, student in assignment.roster.items():
            if id_ not in named:  # a name that was corrected in Formgrader is left as it is
                given, family = map(_harmless, student.given_and_family)
                database.update_or_create_student(id_, first_name=given, last_name=family or id_)


def configure(config: Any, file: str) -> None:
    """Each course's nbgrader_config.py calls this, so it must keep its name and place."""
    if "root" not in config.Exchange:  # without an exchange, Formgrader opens with a warning
        exchange = Path(file).resolve().parent / "exchange"
        exchange.mkdir(exist_ok=True)
        config.Exchange.root = str(exchange)
    config.HTMLExporter.filters = {"markdown2html": render}
    config.HTMLExporter.template_file = str(Path(__file__).parent / "templates/formgrader.html")


def show_submission(assignment: Assignment, student: str, prepared: NotebookNode) -> None:
    """Formgrader counts what is in ``submitted``. An original that lies there is left alone."""
    path = assignment.notebook("submitted", student)
    if not path.parent.exists() or _is_our_copy(path):
        notebooks.write(path, prepared)


def forget_submission(assignment: Assignment, student: str) -> None:
    if _is_our_copy(path := assignment.notebook("submitted", student)):
        path.unlink()
        if not any(path.parent.iterdir()):
            path.parent.rmdir()


def _is_our_copy(path: Path) -> bool:
    try:
        return bool(notebooks.read(path).metadata.lstm_book[notebooks.PREPARED])
    except Exception:  # a student's file can be anything
        return False


def _harmless(text: str) -> str:
    """nbgrader neither quotes a name in its export, nor escapes it in its pages."""
    return str(inert(" ".join(re.sub(r'[,;"<>]', " ", text).split())))
