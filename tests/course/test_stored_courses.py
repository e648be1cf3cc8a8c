"""What instructors have stored must keep working. Never regenerate the files in format_*/."""

import contextlib
import csv
import json
import shutil
import sqlite3
from pathlib import Path

import nbformat
import openpyxl
import pytest

from lstm_book.cli import main
from lstm_book.course import notebooks
from lstm_book.course.folder import Course
from lstm_book.course.grade import fingerprint
from lstm_book.course.owners import collect
from lstm_book.exercises import check
from lstm_book.wording import COURSE
from students import solved

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "format_1/answers.json").read_bytes())


def unpack(stored, desk):
    shutil.copytree(stored, desk.root, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(desk.course / "gradebook.db")) as database:
        database.executescript((stored / "gradebook.sql").read_text("utf-8"))


@pytest.mark.parametrize("number", ANSWERS)
def test_a_variant_keeps_its_answers(number):
    assert check(number, variant=1234567890, **ANSWERS[number])


@pytest.mark.slow
def test_a_course_of_format_1_is_graded_again_with_its_marks(desk):
    unpack(HERE / "format_1", desk)
    assert desk.grade() == 0
    row = desk.rows()["007"]
    assert (row["name"], row["exercise-4-2-written"], row["total"]) == ("Zoë", "0.5", "2.5")
    assert row["notes"] == ""
    assert json.loads(desk.gradebook.with_name("state.json").read_bytes())["format"] == 3
    with Course.open(desk.course).database() as gradebook:
        assert gradebook.find_student("007").last_name == "Zoë"

    # Somebody joins late, and the first student's wrong answer still scores nothing.
    assert desk.assign({"008": "Li"}, "4.2") == 0
    assert "google.colab" in desk.handout("008").read_text("utf-8")
    handed_in = desk.inbox / "hw_007.ipynb"
    handed_in.write_bytes(handed_in.read_bytes().replace(b'"c = ', b'"c = 1 + '))
    assert desk.grade() == 0
    assert (desk.rows()["007"]["total"], desk.rows()["007"]["notes"]) == ("0.5", "")


@pytest.mark.slow
def test_a_course_of_format_2_is_graded_again_with_its_marks(desk, capsys):
    """007 is known by a Canvas account. The workbook has an older mark for 008, already read."""
    unpack(HERE / "format_2", desk)
    state = desk.gradebook.with_name("state.json")
    rows, before = desk.rows(), json.loads(state.read_bytes())
    assert [row["total"] for row in rows.values()] == ["4.5", "1", "", ""]
    assert desk.grade() == 0 and desk.rows() == rows
    assert "Your mark" not in capsys.readouterr().out
    assert "Say why." in desk.feedback("007")
    after = json.loads(state.read_bytes())
    assert all(after[key] == before[key] for key in ("sheets", "answers", "workbook"))

    # The values that the check recorded still count, and a changed answer is still noticed.
    (handed_in,) = desk.inbox.glob("*.ipynb")
    handed_in.write_bytes(handed_in.read_bytes().replace(b"My explanation.", b"Another."))
    assert desk.grade() == 0 and desk.rows()["007"]["total"] == "4.5"
    assert "marked it: exercise-4-2-written." in desk.rows()["007"]["notes"]


def test_a_file_keeps_the_fingerprint_that_format_2_gave_it():
    assignment = Course.open(HERE / "format_2/course").assignment("hw")
    (file,) = collect(assignment, HERE / "format_2/in")["007"]
    assert fingerprint(Path("/in"), file) == "e80a725ecdbe09f5"


def test_gradebooks_are_read_before_and_after_their_wording_changes(desk, monkeypatch):
    unpack(HERE / "format_2", desk)
    next(desk.inbox.glob("*.ipynb")).unlink()  # its marks stay, and nothing has to run
    desk.type_in("007", exercise_4_2_written="")
    desk.type_in("009", exercise_4_6="1")
    for table in ("column", "status"):
        for key, label in COURSE.tables[table].items():
            monkeypatch.setitem(COURSE.tables[table], key, label[::-1])
    monkeypatch.setitem(COURSE.tables["mark"], "waiting", "offen")
    assert desk.grade() == 0

    desk.gradebook.write_bytes(desk.gradebook.read_bytes().replace(b",offen,", b",1,"))
    assert desk.grade() == 0
    header, *rows = csv.reader(desk.gradebook.read_text("utf-8-sig").splitlines())
    assert [row[header.index("latot")] for row in rows] == ["5", "1", "1", ""]
    assert [row[2] for row in rows] == ["dedarg", "gnissim", "gnissim", "elif dehctamnu"]


@pytest.mark.slow
def test_a_whole_chapter_is_set_again_after_it_has_gained_exercises(desk, capsys):
    released = [f"12.{k}" for k in range(1, 7)]  # what "12" meant in release 0.1
    assert desk.assign({"007": "Zoë"}, *released) == 0
    assert desk.assign({"008": "Li"}, "12") == 0
    assert "To set 12.7, 12.8" in capsys.readouterr().out
    assert Course.open(desk.course).assignments["hw"].exercises == released
    late = desk.handout("008").read_text("utf-8")
    assert "exercise-12-6" in late and "exercise-12-7" not in late

    for others in (["12", "4"], ["4"], [*released, "12.7"]):
        assert desk.assign({"008": "Li"}, *others) == 2


@pytest.mark.slow
def test_a_course_of_format_3_is_graded_again_with_its_marks(desk, monkeypatch):
    """It has the class's notebook, and a comment in the workbook that has not been read yet."""
    unpack(HERE / "format_3", desk)
    monkeypatch.chdir(desk.root)
    rows, assignment = desk.rows(), Course.open(desk.course).assignment("hw")
    assert (assignment.one_notebook, assignment.due) == (True, "2027-03-04 23:59")
    assert (rows["007"]["total"], rows["007"]["hours late"]) == ("3.5", "yes")
    assert desk.grade() == 0 and desk.rows() == rows and "Say why." in desk.feedback("007")
    assert main(["marks", "export.csv", "--column", "HW", "--out", "out.csv"]) == 0
    assert ",007,A,3.5\n" in Path("out.csv").read_text("utf-8")

    names = {}
    for cell in notebooks.read(next(desk.inbox.iterdir())).cells:
        if cell.id in ("class", "student"):
            exec(cell.source, names)
    assert names["VARIANT"] == assignment.variant("007")


@pytest.mark.slow
@pytest.mark.parametrize(("stored", "total"), [("format_1", "2.5"), ("format_2", "4.5")])
def test_an_older_course_gets_the_workbook_the_marks_and_the_classs_notebook(
    desk, monkeypatch, stored, total
):
    unpack(HERE / stored, desk)
    monkeypatch.chdir(desk.root)
    before = Course.open(desk.course).assignment("hw")
    assert desk.assign(before.students, *before.exercises, "--one-notebook") == 0
    assert desk.grade() == 0
    assert (
        openpyxl.load_workbook(desk.gradebook.with_name("marking.xlsx")).active["D4"].value == 0.5
    )
    Path("export.csv").write_text("id,HW\n007,\n")
    assert main(["marks", "export.csv", "--column", "HW", "--out", "out.csv"]) == 0
    assert Path("out.csv").read_text() == f"id,HW\n007,{total}\n"
    posted = solved(desk.course / "handouts/hw/hw.ipynb", "007")
    nbformat.write(posted, next(desk.inbox.glob("*.ipynb")))
    assert desk.grade() == 0 and desk.rows()["007"]["total"] == total
