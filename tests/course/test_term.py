"""One whole term: three assignments, with late, missing, doubled and broken work."""

import csv
import io
import os
import re
import shlex
import signal
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import nbformat
import openpyxl
import psutil
import pytest

from lstm_book.cli import main
from students import solved

pytestmark = pytest.mark.slow
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (812),HW 10 (813),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,6.00,10.00,(read only)\r\n"
    '"Müller, Zoë",51,00012345678901234567,zm,A,,,\r\n'
    '"Lee, Sam",52,008,sl,A,,7.50,\r\n'
    '"Stone, Ann",53,009,as,A,,,\r\n'
    '"Okafor, Chi",54,010,co,A,,,\r\n'
    '"Novak, Jan",55,011,jn,A,,,\r\n'
    '"Rossi, Ugo",56,012,ur,A,,,\r\n'
    '"Sato, Yui",57,013,ys,A,,,\r\n'
    '"Student, Test",99,,8f3a,A,,,\r\n'
)
ZOE = "00012345678901234567"


def edited(notebook, key, old, new):
    cell = next(cell for cell in notebook.cells if cell.id == f"exercise-{key}")
    assert old in cell.source
    cell.source = cell.source.replace(old, new)
    return notebook


def without_tanh(notebook):
    return edited(notebook, "4-3-answer", "o * np.tanh(c)", "o * c")


def download(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(
                name, content if isinstance(content, str) else nbformat.writes(content)
            )
    return str(path)


def table(path):
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return {row["id"]: row for row in rows}


@pytest.fixture(scope="module")
def term(new_desk):
    desk = new_desk()
    root, course = desk.root, desk.course
    (export := root / "export.csv").write_bytes(CANVAS.encode())

    def run(*arguments):
        command = [sys.executable, "-m", "lstm_book.cli", *map(str, arguments), "--course", course]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def assign(name, *more):
        where = ["--students", str(export), "--course", str(course)]
        assert main(["assign", *more, "--name", name, *where]) == 0
        return course / "handouts" / name / f"{name}.ipynb"

    # The first is handed in on Canvas.
    hw = assign("hw", "4.2", "4.3", "--one-notebook", "--points", "4.3=3")
    first = download(
        root / "first.zip",
        {
            "mullerzoe_51_900_hw.ipynb": edited(solved(hw, ZOE), "4-2-written", "My", "=1+$x^2$"),
            "leesam_LATE_52_901_hw.ipynb": without_tanh(solved(hw, "008")),
            "stoneann_53_902_hw.ipynb": solved(hw, "009"),
            "stoneann_53_903_hw-1.ipynb": without_tanh(solved(hw, "009")),
            "okaforchi_54_904_hw.ipynb": solved(hw, "008"),
            "novakjan_55_905_hw.ipynb": nbformat.writes(solved(hw, "011"))[:500],
            "satoyui_57_906_hw.ipynb": solved(hw, "13"),
        },
    )
    said = SimpleNamespace(course=course, root=root, grade=run("grade", first))
    book = openpyxl.load_workbook(marking := course / "grades/hw/marking.xlsx")
    for row in book.active.iter_rows(min_row=4):
        if row[0].value != "013":
            row[3].value, row[4].value = 0.5, f"- Say why, {row[1].value}.\nTry $o = 0$."
    book.save(marking)
    run("grade", first)
    filled = ["--column", "HW 1 (812)", "--out", root / "filled.csv"]
    said.marks = run("marks", export, "--name", "hw", *filled)

    # The second on Brightspace, which gives the time; and the third is on paper.
    hw = assign("hw2", "4.1", "--one-notebook", "--due", "2027-03-04")
    second = {
        "41-7 - Zoë Müller - Mar 4, 2027 1159 PM/hw2.ipynb": solved(hw, ZOE),
        "42-7 - Sam Lee - Mar 6, 2027 129 AM/hw2.ipynb": solved(hw, "008"),
    }
    run("grade", download(root / "second.zip", second), "--name", "hw2")
    run("marks", export, "--name", "hw2", "--column", "HW 10", "--out", root / "second.csv")
    assign("exam", "4.1", "--points", "4.1=10")
    run("grade", desk.inbox, "--name", "exam")
    exam = course / "grades/exam/gradebook.csv"
    exam.write_bytes(exam.read_bytes().replace(b'Ugo",missing,,', b'Ugo",missing,8.5,'))
    run("grade", desk.inbox, "--name", "exam")
    return said


@pytest.mark.parametrize(
    ("student", "total", "late", "note"),
    [
        (ZOE, "5.5", "", "^$"),
        ("008", "2.5", "yes", "^Late, according to Canvas.$"),
        ("009", "2.5", "", "902_hw.ipynb is older.*Graded from stoneann_53_903"),
        ("010", "3.5", "", "^The id typed in it is a classmate's: 008 Lee, Sam.$"),
        ("011", "", "", "is damaged"),
        ("012", "", "", "No file"),
        ("013", "3", "", "^The id typed in it, '13', is not in the class.$"),
    ],
)
def test_each_student_is_graded_on_their_own_numbers(term, student, total, late, note):
    row = table(term.course / "grades/hw/gradebook.csv")[student]
    assert (row["total"], row["out of"], row["hours late"]) == (total, "6", late)
    assert re.search(note, row["notes"])


def test_a_borrowed_id_is_told_without_the_lenders_name(term):
    page = (term.course / "grades/hw/feedback/010.html").read_text("utf-8").partition("</style>")[2]
    assert "is not yours" in page and not re.search("008|Sam", page)


def test_only_the_marks_change_in_the_export(term):
    wanted = CANVAS
    for login, mark in [("zm", "5.5"), ("sl", "2.5"), ("as", "2.5"), ("co", "3.5")]:
        wanted = wanted.replace(f",{login},A,,", f",{login},A,{mark},")
    assert (term.root / "filled.csv").read_bytes() == wanted.encode()
    assert re.search(r"Waiting.*\(1\): 013 Sato, Yui\.", term.marks)
    assert re.search(r"No work.*\(2\): 011 Novak, Jan; 012 Rossi, Ugo\.", term.marks)
    assert re.search(r"Late.*\(1\): 008", term.marks) and "Careful" not in term.marks


def test_canvas_gets_the_comments_under_the_names_of_its_own_download(term):
    with zipfile.ZipFile(term.root / "filled-feedback.zip") as archive:
        accounts = [re.findall(r"_(\d+)_(\d+)_", name)[0] for name in archive.namelist()]
        notebook = nbformat.read(io.TextIOWrapper(archive.open(archive.namelist()[1]), "utf-8"), 4)
    assert accounts == [("51", "900"), ("52", "901"), ("53", "903"), ("54", "904"), ("55", "905")]
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "2.5 of 6 points" in text and "- Say why, Lee, Sam.\nTry $o = 0$." in text


def test_brightspace_gives_the_hours_and_takes_a_folder_for_each(term):
    rows = table(term.course / "grades/hw2/gradebook.csv")
    assert [rows[id_]["hours late"] for id_ in (ZOE, "008", "009")] == ["", "25.5", ""]
    assert zipfile.ZipFile(term.root / "second-feedback.zip").namelist() == [
        "41-7 - Zoë Müller - Mar 4, 2027 1159 PM/feedback.html",
        "42-7 - Sam Lee - Mar 6, 2027 129 AM/feedback.html",
    ]


def test_the_terms_totals(term):
    rows = table(term.course / "term.csv")
    assert list(rows[ZOE])[2:6] == ["hw (of 6)", "hw2 (of 1)", "exam (of 10)", "total"]
    assert {
        id_: ",".join(list(rows[id_].values())[2:]) for id_ in (ZOE, "008", "011", "012", "013")
    } == {
        ZOE: "5.5,1,,6.5,17,0,1,0",
        "008": "2.5,1,,3.5,17,0,1,2",
        "011": "could not be graded,,,,17,0,2,0",
        "012": ",,8.5,8.5,17,0,2,0",
        "013": "waiting,,,,17,1,2,0",
    }


def test_the_report_names_the_mistake_and_no_student(term, browser):
    mistake = "The tanh between c and h seems to be missing."
    assert f"made by 2: {mistake}" in term.grade
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((term.course / "grades/hw/mistakes.html").as_uri())
    assert page.locator("tr").first.inner_text().split("\n")[0] == f"2 of 5\t{mistake}"
    assert page.locator("tr").last.inner_text() == "Exercise 4.3: Your own step\t3\t2\t0\t0"
    assert not re.search("Sam|Ann|008", page.locator("body").inner_text())


@pytest.mark.skipif(os.name == "nt", reason="It sends Ctrl-C as a terminal on Unix does.")
def test_after_ctrl_c_grading_goes_on_where_it_stopped(desk):
    assert desk.assign(dict.fromkeys("abc", ""), "4.1") == 0
    for id_ in "abc":
        notebook = solved(desk.handout(id_))
        note = f"import os, time\nopen('../../../runs', 'a').write(f'{id_} {{os.getpid()}}\\n')"
        hold = "\nwhile not os.path.exists('../../../go'): time.sleep(0.1)" * (id_ != "a")
        notebook.cells.append(nbformat.v4.new_code_cell(note + hold))
        nbformat.write(notebook, desk.inbox / f"hw_{id_}.ipynb")
    runs, options = desk.course / "runs", ["--jobs", "2", "--timeout", "120"]
    command = [sys.executable, "-m", "lstm_book.cli", "grade", desk.inbox, "--course", desk.course]
    with subprocess.Popen(
        [*command, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert process.stdout.readline() == "[1/3] a: 1 point, graded\n"
        while len(started := runs.read_text().split()) < 6:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.read() == "Stopped. The same command goes on from here.\n"
    assert process.returncode == 130
    kernels = [p for p in psutil.process_iter() if str(p.pid) in started]
    psutil.wait_procs(kernels, timeout=5)
    assert all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in kernels)

    (desk.course / "go").touch()
    assert desk.grade(*options) == 0
    assert [row["total"] for row in desk.rows().values()] == ["1", "1", "1"]
    assert sorted(runs.read_text().split()[::2]) == list("abbcc")


@pytest.mark.parametrize(
    "names",
    [
        ("ann_51_902_hw.ipynb", "ann_LATE_51_950_hw.ipynb"),
        ("Ann_7_assignsubmission_file_hw.ipynb",) * 2,
    ],
)
def test_a_download_of_late_work_and_then_the_first_again(desk, names):
    assert desk.assign({"ann": "Ann", "bob": "Bob"}, "4.1", "--one-notebook") == 0
    posted = desk.course / "handouts/hw/hw.ipynb"
    borrowed = {names[0]: solved(posted, "bob"), "bob/hw.ipynb": solved(posted, "ann")}
    first = download(desk.root / "first.zip", borrowed)
    late = download(desk.root / "late.zip", {names[1]: solved(posted, "ann")})
    whole = download(desk.root / "whole.zip", borrowed | {names[1]: solved(posted, "ann")})
    for folder, total in [(first, "0"), (late, "1"), (whole, "1"), (first, "1")]:
        assert desk.grade(folder=folder) == 0 and desk.rows()["ann"]["total"] == total
        assert "a classmate's: ann" in desk.rows()["bob"]["notes"]
    assert ["A later file" in row["notes"] for row in desk.rows().values()] == [True, False]
    desk.type_in("ann", exercise_4_1="")
    assert desk.grade(folder=first) == 0 and desk.rows()["ann"]["total"] == "0"


def test_the_instructors_page_as_it_is_written(root, tmp_path, monkeypatch, capsys):
    page, detail = (
        (root / f"chapters/{k}.md").read_text("utf-8") for k in ("instructors", "grading")
    )
    commands = re.findall("```sh\nlstm-book (.*)", page.replace("\\\n", ""))
    assign, grade, again, marks = map(shlex.split, commands)
    monkeypatch.chdir(tmp_path)
    for name in ("class.csv", "export.csv"):
        (tmp_path / name).write_text(re.search("(?s)```text\n(.*?)```", page)[1], "utf-8")
    assert main(assign) == 0

    posted = tmp_path / "course/handouts/week-2/week-2.ipynb"
    work = {"zoe_5101_1_hw.ipynb": solved(posted, "007"), "_5102.ipynb": solved(posted, "008")}
    download(tmp_path / "submissions.zip", work)
    assert main(grade) == 0
    book = openpyxl.load_workbook(marking := "course/grades/week-2/marking.xlsx")
    for sheet in book:
        sheet["D4"] = sheet["D5"] = 1
    book.save(marking)
    assert main(again) == 0 and main(marks) == 0
    said = capsys.readouterr().out
    assert "Points: 15." in said and "total, which is 15" in page and "Careful" not in said
    assert (tmp_path / "upload.csv").read_text("utf-8").count(",A,15\n") == 2

    named = re.findall(r"`(course/[\w./-]+|upload[\w.-]+)`", page)
    listed = re.findall(r"^\| `(\w[\w./-]+)` \|", detail, re.MULTILINE)
    assert named and listed
    assert [p for p in named + [f"course/{p}" for p in listed] if not (tmp_path / p).exists()] == []
