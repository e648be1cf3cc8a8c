"""Marks go into each platform's export. The files follow the platforms' documented formats."""

import csv
import io
import shutil
import zipfile
from unittest.mock import Mock

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstm_book.cli import main
from lstm_book.course import archive, run
from lstm_book.course.export import Export
from lstm_book.course.folder import Course, HandedIn, Ledger

CLASS = """\
Student ID,Name,Email
007,Zoë Müller,zoe@example.org
00123456789012345678,王小明,wang@example.org
51,Sam Lee,sam@example.org
"""
# <a> and <b> stand for the first two students' cells. The third has no marks.
EXPORTS = {
    "canvas": (
        "HW 1 (812)",
        "utf-8-sig",
        "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (812),Final Score\n"
        "    Points Possible,,,,,3.00,(read only)\n"
        '"Müller, Zoë",51,007,zm,"A, B",<a>,10.50\n'
        "王小明,52,00123456789012345678,wx,A,<b>,\n"
        '"Lee, Sam",7,51,sl,=A,,\n'
        '"Student, Test",99,,8f3a,A,,\n',
    ),
    "canvas with semicolons": (
        "hw 1",
        "cp1252",
        "Student;ID;SIS User ID;Section;HW 1 (812);HW 10 (813)\r\n"
        "    Points Possible;;;;3,00;5,00\r\n"
        "Müller, Zoë;61;007;Première;<a,>;1,25\r\n\r\n"
        ";62;00123456789012345678;Première;<b>;\r\n"
        "Lee, Sam;63;51;Première;;",
    ),
    "moodle": (
        "Assignment: HW 1 (Real)",
        "utf-8",
        '"First name","Last name","ID number","Email address","Assignment: HW 1 (Real)"\n'
        "Zoë,Müller,007,z@x,<a>\n小明,王,00123456789012345678,w@x,<b>\nSam,Lee,51,s@x,-\n",
    ),
    "moodle's worksheet": (
        "Grade",
        "utf-8-sig",
        'Identifier,"Full name","Email address",Grade,"Maximum Grade","Feedback comments"\n'
        '"Participant 51","Zoë Müller",zoe@example.org,<a>,3.00,"Say ""why"",\r\nplease"\n'
        '"Participant 52",王小明,WANG@example.org,<b>,3.00,\n'
        '"Participant 53","Sam Lee",sam@example.org,,3.00,\n',
    ),
    "blackboard": (
        "HW 1",
        "utf-16",
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"HW 1 [Total Pts: 3 Score] |32"\r\n'
        '"Müller"\t"Zoë"\t"zm"\t"007"\t"<a>"\r\n'
        '"王"\t"小明"\t"wx"\t"00123456789012345678"\t"<b>"\r\n'
        '"Lee"\t"Sam"\t"sl"\t"51"\t""\r\n',
    ),
    "brightspace": (
        "HW 1 Points Grade <Numeric MaxPoints:3>",
        "utf-8-sig",
        "OrgDefinedId,Username,HW 1 Points Grade <Numeric MaxPoints:3>,End-of-Line Indicator\r\n"
        "#007,#zm,<a>,#\r\n#00123456789012345678,#wx,<b>,#\r\n#51,#sl,,#\r\n",
    ),
}


@pytest.fixture(scope="module")
def graded(new_desk):
    desk = new_desk()
    (listed := desk.root / "class.csv").write_text(CLASS, "utf-8")
    where = ["--students", str(listed), "--course", str(desk.course), "--name", "hw"]
    assert main(["assign", "4.1", "--points", "4.1=3", "--due", "2027-03-04 17:00", *where]) == 0
    assert desk.grade() == 0
    desk.type_in("007", exercise_4_1="2.5")
    desk.type_in("00123456789012345678", exercise_4_1="0")
    assert desk.grade() == 0
    return desk


@pytest.fixture
def desk(graded, new_desk, monkeypatch):
    desk = new_desk()
    shutil.copytree(graded.course, desk.course)
    monkeypatch.chdir(desk.root)
    return desk


@pytest.fixture
def fill(desk, capsys):
    """Returns the status, what was said, and the filled file."""

    def fill(content, column, *options, suffix=".csv"):
        export, out = desk.root / f"export{suffix}", desk.root / f"out{suffix}"
        export.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["marks", export.name, "--column", column, "--out", out.name, *options])
        return status, "".join(capsys.readouterr()), out.read_bytes() if out.exists() else None

    return fill


def with_marks(text, a="", b=""):
    return text.replace("<a>", a).replace("<a,>", a.replace(".", ",")).replace("<b>", b)


@pytest.mark.parametrize("platform", EXPORTS)
def test_no_byte_changes_but_the_marks(fill, platform):
    column, encoding, text = EXPORTS[platform]
    status, said, filled = fill(with_marks(text).encode(encoding), column)
    assert status == 0 and filled == with_marks(text, "2.5", "0").encode(encoding)
    assert [line.partition(" ")[0] for line in said.splitlines()] == ["Wrote", "No", "Wrote"]
    assert "(1): 51 Sam Lee." in said


@given(
    st.lists(st.text('a7 ,;\t"\n\r=é', max_size=5), min_size=4, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_other_cells_stay(tmp_path_factory, cells, separator, encoding, quoting):
    def saved(mark):
        rows = [
            ["a", "id", "hw", "b"],
            [cells[0], "1", "", cells[1]],
            [cells[2], "2", mark, cells[3]],
        ]
        csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
        return ("\ufeff" * encoding.endswith("be") + text.getvalue()).encode(encoding)

    (path := tmp_path_factory.mktemp("export") / "export.csv").write_bytes(saved(""))
    assert Export(path, "hw", None, None).filled({3: 4}) == saved("4")


def test_a_workbook_stays_a_workbook(fill):
    book = openpyxl.Workbook()
    for row in [["ID number", "HW"], [7, "-"], ["00123456789012345678", "-"], ["51", "-"]]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(saved := io.BytesIO())
    status, said, _ = fill(saved.getvalue(), "HW")
    assert status == 2 and "same kind of file" in said
    sheet = openpyxl.load_workbook(
        io.BytesIO(fill(saved.getvalue(), "HW", suffix=".xlsx")[2])
    ).active
    assert list(sheet.values)[1:] == [(7, 2.5), ("00123456789012345678", 0), ("51", "-")]
    assert sheet["A2"].number_format == "000"


def test_it_says_whom_it_could_not_match_and_what_it_replaced(fill):
    export = "Student,ID,SIS User ID,HW (1)\nPoints Possible,,,10\n"
    export += "Zoë Müller,1,7,4\nNew Person,2,99,5\nSomebody Else,3,51,EX\n"
    status, said, filled = fill(export, "HW")
    assert status == 0 and filled.decode() == export.replace(",7,4", ",7,2.5")
    for part in [
        "not in this assignment (1): 99 New Person (row 4).",
        "not in the export (1): 00123456789012345678 王小明.",
        "Excused in the export, and left so (1): 51 Sam Lee.",
        "same people (1): 51 Sam Lee and 51 Somebody Else.",
        "replaced (1): 007 Zoë Müller had 4.",
        "add --out-of 10 --force",
    ]:
        assert part in said
    assert fill(export, "HW", "--out-of", "10")[0] == 2
    _, said, filled = fill(export, "HW", "--out-of", "10", "--force")
    assert b",7,8.33\n" in filled and "Careful" not in said


def test_a_dropped_zero_needs_the_name(fill):
    _, said, filled = fill("id,name,HW\n7,Other Person,\n51,Sam Lee,\n", "HW")
    assert b"2.5" not in filled and "7 Other Person (row 2)" in said


@pytest.mark.parametrize(
    ("export", "column", "cause"),
    [
        ("id,HW 1 (812),HW 2 (813)\n007,,\n", "HW 1 (821)", "closest are 'HW 1 (812)'"),
        ("id,HW (1),HW (2)\n007,,\n", "HW", "closest are 'HW (1)', 'HW (2)'"),
        ("id,name,HW\n007,Zoë,\n", "name", "takes no marks"),
        ("Student,ID,Total\nPoints Possible,,(read only)\nZ,007,\n", "Total", "takes no marks"),
        ("id,Assignment: HW (Letter)\n007,\n", "Assignment: HW (Letter)", "shown as points"),
        ("id,HW,Quiz\nx,,51\ny,,1\n", "HW", "such as 007"),
        ("id,Username,HW\n007,51,\n51,007,\n", "HW", "Choose with --id-column"),
        ("id,Course total (Real)\n007,\n", "Course total", "takes no marks"),
        ("", "HW", "export.csv"),
    ],
)
def test_a_doubt_writes_nothing(fill, export, column, cause):
    status, said, filled = fill(export, column)
    assert (status, filled) == (2, None) and cause in said


def test_the_export_itself_is_never_replaced(fill, desk):
    status, said, _ = fill("id,HW\n007,\n", "HW", "--out", "export.csv", "--force")
    assert status == 2 and "export itself" in said


def test_marks_that_grade_has_not_seen_stop_it(fill, desk):
    desk.type_in("51", exercise_4_1="1")
    assert "Run grade again" in fill("id,HW\n51,\n", "HW")[1]
    assert desk.grade() == 0 and fill("id,HW\n51,\n", "HW")[2] == b"id,HW\n51,1\n"
    with Course.open(desk.course).database() as database:  # as Formgrader does
        database.find_grade("exercise-4-1", "hw", "hw", "51").manual_score = 2
        database.db.commit()
    assert "Run grade again" in fill("id,HW\n51,\n", "HW", "--force")[1]


def test_an_interrupted_grading_stops_it(fill, desk, monkeypatch):
    monkeypatch.setattr(run, "autograde", Mock(side_effect=KeyboardInterrupt))
    assert desk.grade() == 130 and "Run grade again" in fill("id,HW\n51,\n", "HW")[1]


def hand_in(desk, names):
    ledger = Ledger.open(desk.gradebook.parent)
    ledger.handed_in = {id_: HandedIn(name) for id_, name in names.items()}
    ledger.save()


def test_moodles_worksheet_gives_the_time(fill, desk):
    hand_in(desk, {"007": "Zoë Müller_51_assignsubmission_file", "51": ""})
    export = 'Identifier,"Email address",Grade,"Last modified (submission)"\n'
    export += '"Participant 51",zoe@example.org,,"Thursday, 4 March 2027, 5:30 PM"\n'
    export += '"Participant 2",sam@example.org,,"Thursday, 4 March 2027, 5:00 PM"\n'
    assert "another assignment" in fill(export.replace("t 51", "t 91"), "Grade")[1]
    assert "taken off (1): 007 Zoë Müller." in fill(export, "Grade")[1]
    assert desk.grade() == 0
    assert [row["hours late"] for row in desk.rows().values()] == ["0.5", "", ""]


@pytest.mark.parametrize(
    ("name", "uploaded"),
    [
        ("Zoë M_51_assignsubmission_file", "Zoë M_51_assignsubmission_file/feedback.html"),
        ("Zoë_51_assignsubmission_file_w.ipynb", "Zoë_51_assignsubmission_file_feedback.html"),
        (
            "4-7 - Zoë - Mar 4, 2027 929 PM - w.ipynb",
            "4-7 - Zoë - Mar 4, 2027 929 PM - feedback.html",
        ),
        ("zoe_LATE_51_98_work.zip", "zoe_LATE_51_98_work.zip"),
    ],
)
def test_feedback_is_named_as_the_platform_named_the_work(fill, desk, name, uploaded):
    hand_in(desk, {"007": name})
    said = fill("id,HW\n007,\n", "HW")[1]
    assert zipfile.ZipFile("out-feedback.zip").namelist() == [uploaded]
    assert "yourself: 00123456789012345678." in said


@pytest.mark.parametrize(
    "names",
    [
        {"007": "HW_zm_attempt_2027-03-04-10-00-07_w.ipynb"},
        {"007": "sam_51_98_for_zoe.ipynb", "00123456789012345678": "sam_51_99_mine.ipynb"},
    ],
)
def test_otherwise_feedback_is_named_by_id(fill, desk, names):
    hand_in(desk, names)
    fill("id,HW\n007,\n", "HW")
    with zipfile.ZipFile(archive.beside(desk.root / "out.csv")) as packed:
        assert packed.namelist() == ["007.html", "00123456789012345678.html"]
        assert packed.read("007.html").decode() == desk.feedback("007")
