"""The workbook of written answers, and all that may happen to it between two runs."""

import shutil
import subprocess

import nbformat
import openpyxl
import pytest

from lstm_book.course import run, tables
from lstm_book.course.folder import Course
from students import solved

pytestmark = pytest.mark.slow
CLASS = {"007": "=1+1", "20240000000000001": "Li"}
ANSWERS = ['=HYPERLINK("x")\n\n- 1/2 \x07', "![](data:image/png;base64,AAAA)" + "long " * 7000]
KEY = "exercise-4-2-written"


def hand_in(desk, student, text):
    notebook = solved(desk.handout(student))
    next(cell for cell in notebook.cells if cell.id == KEY).source = text
    nbformat.write(notebook, desk.inbox / f"hw_{student}.ipynb")


@pytest.fixture(scope="module")
def graded(new_desk):
    desk = new_desk()
    assert desk.assign(CLASS, "4.2") == 0
    for student, text in zip(CLASS, ANSWERS, strict=True):
        hand_in(desk, student, text)
    assert desk.grade() == 0
    return desk


@pytest.fixture
def desk(graded, new_desk):
    desk = new_desk()
    shutil.copytree(graded.root, desk.root, dirs_exist_ok=True)
    desk.marking = desk.gradebook.with_name("marking.xlsx")
    return desk


def type_in(path, to=None, **cells):
    book = openpyxl.load_workbook(path)
    for place, value in cells.items():
        book.active[place] = value
    book.save(to or path)


def shown(desk, *places):
    sheet = openpyxl.load_workbook(desk.marking).active
    return [sheet[place].value for place in places]


def marks(desk):
    return [row[KEY] for row in desk.rows().values()]


def test_it_shows_each_answer_as_text_under_the_model_answer(desk):
    sheet = openpyxl.load_workbook(desk.marking).active
    assert "If the output gate had been" in sheet["B1"].value and "0.0001" in sheet["B2"].value
    assert [cell.value for cell in sheet[4][:2]] == ["007", "=1+1"]
    assert sheet["C4"].value.startswith('=HYPERLINK("x")\n\n- 1/2')
    assert sheet["C5"].value.startswith("[An image") and sheet["C5"].value.endswith("page]")
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


def test_marks_and_comments_are_read_kept_and_withdrawn(desk, capsys):
    type_in(desk.marking, D4="0,5", E4="<b>Why?</b>\n\n- one", E5="Later", H3="seen", H5="by Kim")
    assert desk.grade() == 0 and marks(desk) == ["0.5", "waiting"]
    assert "&lt;b&gt;Why?&lt;/b&gt;" in desk.feedback("007")
    assert "<li>one</li>" in desk.feedback("007")
    assert shown(desk, "D4", "E5", "H3", "H5") == [0.5, "Later", "seen", "by Kim"]

    before = desk.marking.read_bytes()
    capsys.readouterr()
    assert desk.assign(CLASS, "4.2") == 0 and desk.grade() == 0
    assert desk.marking.read_bytes() == before and "New marks" not in capsys.readouterr().out

    type_in(desk.marking, D4=None, E4=None)
    assert desk.grade() == 0 and marks(desk)[0] == "waiting" and "Why" not in desk.feedback("007")
    type_in(desk.marking, D4=0.5)
    assert desk.grade() == 0 and marks(desk)[0] == "0.5"


def test_an_older_copy_or_another_markers_takes_nothing_away(desk):
    shutil.copy(desk.marking, blank := desk.root / "blank.xlsx")
    type_in(desk.marking, D4=1, E4="Good")
    shutil.copy(desk.marking, open_window := desk.root / "open.xlsx")
    assert desk.grade() == 0
    desk.type_in("007", **{KEY: "0.25"})
    assert desk.grade() == 0 and shown(desk, "D4", "E4") == [0.25, "Good"]

    shutil.copy(open_window, desk.marking)
    assert desk.grade() == 0 and marks(desk) == ["0.25", "waiting"]
    type_in(blank, to=desk.marking, D5=0)
    assert desk.grade() == 0 and marks(desk) == ["0.25", "0"] and "Good" in desk.feedback("007")


def test_two_markers_never_overwrite_each_other_unseen(desk, capsys):
    second, third = (desk.marking.with_name(f"marking-{k}.xlsx") for k in "bc")
    shutil.copy(desk.marking, blank := desk.root / "blank.xlsx")
    type_in(desk.marking, D4=0.5, E4="Thin")
    shutil.copy(desk.marking, half_done := desk.root / "half.xlsx")
    assert desk.grade() == 0
    type_in(desk.marking, D4=1, E4="On appeal")
    assert desk.grade() == 0
    type_in(half_done, to=second, D5=0, E5="Copied")
    assert desk.grade() == 0 and shown(desk, "D4", "E4", "D5") == [1, "On appeal", 0]

    type_in(blank, to=third, D5=1, E5="Fine")
    assert desk.grade() == 2 and "has been given 0 since" in capsys.readouterr().err
    type_in(third, D5=0)
    assert desk.grade() == 0 and shown(desk, "E5") == ["Copied\n\nFine"]
    type_in(desk.marking, D5=0.5, E5="Agreed")
    assert desk.grade() == 0 and desk.grade() == 0 and shown(desk, "D5", "E5") == [0.5, "Agreed"]


def test_formgraders_comments_and_a_hidden_sheet(desk):
    with Course.open(desk.course).database() as database:
        database.find_comment(KEY, "hw", "hw", "007").manual_comment = "From\r\nFormgrader"
        database.db.commit()
    book = openpyxl.load_workbook(desk.marking)
    book.active["D4"], book.active.sheet_state = 1, "hidden"
    book.create_sheet("mine")["A1"] = "a rubric"
    book.active = 1
    book.save(desk.marking)
    assert desk.grade() == 0 and shown(desk, "D4")[0] == 1 and "Formgrader" in shown(desk, "E4")[0]
    (kept,) = desk.marking.parent.glob("earlier/marking_*.xlsx")
    assert openpyxl.load_workbook(kept)["mine"]["A1"].value == "a rubric"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"D4": 2}, "from 0 to 1"),
        ({"D4": "good"}, "'good'"),
        ({"D4": 1, "G4": None}, "lost its version"),
        ({"D4": 1, "A4": "20240000000000001"}, "only some columns were sorted"),
        ({"D3": "points"}, "lost the titles mark"),
        ({"D5": 0.5}, "different marks"),
    ],
)
def test_a_refusal_names_the_place_and_loses_nothing(desk, capsys, cells, cause):
    desk.type_in("20240000000000001", **{KEY: "1"})
    type_in(desk.marking, E5="Kept", **cells)
    before = desk.marking.read_bytes(), desk.gradebook.read_bytes()
    assert desk.grade() == 2
    message = capsys.readouterr().err
    assert cause in message and "of the sheet '1. exercise-4-2'" in message
    assert (desk.marking.read_bytes(), desk.gradebook.read_bytes()) == before


def test_what_is_saved_while_grading_runs_is_not_overwritten(desk, capsys, monkeypatch):
    def meanwhile(*arguments, autograde=run.autograde):
        type_in(desk.marking, D5=1)
        desk.type_in("007", exercise_4_2="1.5")
        return autograde(*arguments)

    type_in(desk.marking, D4=0.5)
    with monkeypatch.context() as patch:
        patch.setattr(run, "autograde", meanwhile)
        assert desk.grade() == 0 and capsys.readouterr().out.count("saved during this run") == 2
    assert desk.grade() == 0 and [row["total"] for row in desk.rows().values()] == ["2", "3"]


def test_a_file_that_windows_holds_open_is_read_and_left(desk, capsys, monkeypatch):
    def locked(path, content, write=tables.write_atomically):
        if path == desk.marking:
            raise PermissionError
        write(path, content)

    monkeypatch.setattr(tables, "write_atomically", locked)
    for mark in (1, 0.5):
        type_in(desk.marking, D4=mark)
        assert desk.grade() == 0 and marks(desk)[0] == str(mark)
        assert "marking.xlsx is open in another program" in capsys.readouterr().out


def test_a_mark_for_an_answer_that_has_since_changed_says_so(desk):
    shutil.copy(desk.marking, old := desk.root / "old.xlsx")
    hand_in(desk, "007", "Second thoughts.")
    assert desk.grade() == 0
    type_in(old, to=desk.marking, D4=1)
    assert desk.grade() == 0
    assert shown(desk, "C4", "D4", "F4") == ["Second thoughts.", 1, "Changed since you marked it."]


def test_libreoffice_saves_it_with_nothing_changed_but_the_mark(desk, capsys, missing_program):
    if not (office := shutil.which("soffice")):
        missing_program("LibreOffice is not installed.")
    type_in(desk.marking, E4="- 1/2\n=good")
    assert desk.grade() == 0
    type_in(desk.marking, to=desk.root / "marking.xlsx", D5=0.75)
    profile = f"-env:UserInstallation={(desk.root.parent / 'office').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", desk.marking.parent]
    subprocess.run([office, profile, *convert, desk.root / "marking.xlsx"], check=True)
    capsys.readouterr()
    assert desk.grade() == 0 and marks(desk) == ["waiting", "0.75"]
    assert "in marking.xlsx: 1." in capsys.readouterr().out
