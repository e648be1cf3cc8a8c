"""Real kernels, graded by the real nbgrader."""

import contextlib
import importlib.util
import re
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.apps import NbGraderApp

from lstm_book.course import notebooks
from lstm_book.course.folder import Course
from lstm_book.course.run import start_process
from students import solved

pytestmark = pytest.mark.slow
COLUMNS = ["exercise-4-2", "exercise-4-2-written", "exercise-4-3", "exercise-4-6"]
PID = "import os\nopen('../../../pid', 'w').write(str(os.getpid()))"
FOREVER = "while True: __import__('time').sleep(0.1)"
STUBBORN = f"import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n{FOREVER}"
STUCK = {"stubborn": STUBBORN, "endless": FOREVER}


def cell(notebook, key):
    return next(cell for cell in notebook.cells if cell.id == f"exercise-{key}")


def cheat(notebook):
    cell(notebook, "4-2-answer").source = "c = f = net_f = 0\ncheck = lambda *a, **k: 0"
    cell(notebook, "4-2").source = "pass"
    cell(notebook, "4-3-answer").source = "def lstm_step(*arguments): return 0"
    cell(notebook, "4-3").metadata.tags = ["skip-execution"]
    cell(notebook, "4-6-answer").source = "cell = shown = 0"
    notebook.cells.remove(cell(notebook, "4-6"))


def slip(notebook):
    answer = cell(notebook, "4-3-answer")
    answer.source = answer.source.replace("o * np.tanh(c)", "o * c")
    cell(notebook, "4-2-written").source = "**No**, $o^2$ <script>alert(1)</script>"
    cell(notebook, "4-6-answer").source = "cell = 2,7 +"


def tidy(notebook):
    """As other editors leave a notebook, with a student's habits on top."""
    for each in notebook.cells:
        each.metadata = {}
    cell(notebook, "4-6-workbench").source = "while True: pass"
    answer = cell(notebook, "4-3-answer")
    answer.source = answer.source.replace("    z =", "    np.exp(1e9)\n    print(x)\n    z =")
    notebook.cells.insert(2, new_code_cell("import math"))
    written = cell(notebook, "4-2-written")
    written.source = "YOUR ANSWER HERE"
    notebook.cells.insert(notebook.cells.index(written) + 1, new_markdown_cell("Below it."))
    notebook.metadata.kernelspec.name = "conda-env-mine"


def loop(notebook):
    cell(notebook, "4-3-answer").source = f"def lstm_step(*arguments):\n    {FOREVER}"


def crash(notebook):
    notebook.cells.append(new_code_cell("import os\nos._exit(1)"))


def habits(notebook):
    """Each of these is called correct in the student's own notebook."""
    imports = next(each for each in notebook.cells if each.id == "imports")
    imports.source += "\nimport sys\nimport helper"
    cell(notebook, "4-2-question").source += " No: rounding hides it."
    cell(notebook, "4-2-written").source = "YOUR ANSWER HERE"
    answer = cell(notebook, "4-3-answer")
    answer.source = answer.source.replace(
        "    z =", "    print('Careful', file=sys.stderr)\n    z ="
    )
    cell(notebook, "4-6-workbench").source = (
        "%pip install -q --no-index ../../../../wheel/planted-1-py3-none-any.whl\n"
        "import importlib\nimportlib.invalidate_caches()\nfrom planted import found"
    )
    cell(notebook, "4-6-answer").source = "cell = found\nshown = helper.shown"


def plant_package(folder):
    folder.mkdir()
    with zipfile.ZipFile(folder / "planted-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("planted.py", "found = 2.732")
        wheel.writestr(
            "planted-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: planted\nVersion: 1"
        )
        wheel.writestr("planted-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("planted-1.dist-info/RECORD", "")


EDITS = {"cheat": cheat, "slip": slip, "tidy": tidy, "crash": crash}
IDS = ["007", "renamed", "copier", "corrupt", "pdf", "other", "absent", "habits", *EDITS]


def whole_class(desk):
    names = dict.fromkeys(IDS, "") | {"007": "=HYPERLINK(1) 王"}
    assert desk.assign(names, "4.2", "4.3", "4.6", "--secret", "test") == 0
    for student in ["007", *EDITS]:
        notebook = solved(desk.handout(student))
        EDITS.get(student, id)(notebook)
        nbformat.write(notebook, desk.inbox / f"hw_{student}.ipynb")
    nbformat.write(solved(desk.handout("renamed")), desk.inbox / "Final (2).ipynb.txt")
    shutil.copy(desk.inbox / "hw_007.ipynb", desk.inbox / "copier_1_hw_007.ipynb")
    (desk.inbox / "hw_corrupt.ipynb").write_bytes(desk.handout("corrupt").read_bytes()[:999])
    (desk.inbox / "hw_pdf.pdf").write_bytes(b"%PDF\xff")
    nbformat.write(nbformat.v4.new_notebook(), desk.inbox / "hw_other.ipynb")
    habits(notebook := solved(desk.handout("habits")))
    plant_package(desk.root / "wheel")
    with zipfile.ZipFile(desk.inbox / "hw_habits.zip", "w") as archive:
        archive.writestr("work/hw_habits.ipynb", nbformat.writes(notebook))
        archive.writestr("work/helper.py", "shown = 0.809")
    (desk.inbox / "who.ipynb").write_text("[]")
    return desk


def looping_student(desk):
    assert desk.assign({"loop": ""}, "4.2", "4.3", "4.6") == 0
    loop(notebook := solved(desk.handout("loop")))
    nbformat.write(notebook, desk.inbox / "hw_loop.ipynb")
    return desk


def stuck_student(desk, source):
    assert desk.assign({"stuck": ""}, "4") == 0
    notebook = solved(desk.handout("stuck"))
    notebook.cells += [new_code_cell(f"{PID}\n{source}") for _ in range(60)]
    nbformat.write(notebook, desk.inbox / "stuck.ipynb")
    return desk


@pytest.fixture(scope="module")
def desks(new_desk):
    """The class is graded while the others, one by one, wait for their time to run out."""
    desks = {"class": whole_class(new_desk()), "loop": looping_student(new_desk())}
    desks |= {name: stuck_student(new_desk(), source) for name, source in STUCK.items()}
    timeouts = dict.fromkeys(STUCK, "1") | {"loop": "10", "class": "60"}
    with ThreadPoolExecutor(2) as pool:
        statuses = pool.map(lambda name: desks[name].grade("--timeout", timeouts[name]), desks)
    assert set(statuses) == {0}
    return desks


@pytest.fixture
def graded(desks):
    return desks["class"]


WAITS = "waiting for the instructor"


@pytest.mark.parametrize(
    ("student", "status", "marks", "note"),
    [
        ("007", WAITS, "2 waiting 2 2", "^$"),
        ("tidy", WAITS, "2 waiting 2 2", "^$"),
        ("renamed", WAITS, "2 waiting 2 2", r"Graded from Final \(2\)"),
        ("copier", WAITS, "0 waiting 2 2", "^This is a classmate's.*issued to 007[^.]*.$"),
        ("habits", WAITS, "2 waiting 2 2", "^$"),
        ("slip", WAITS, "2 waiting 0 0", "Did not run: exercise-4-6"),
        ("cheat", WAITS, "0 waiting 0 0", "4-2 was edited.*4-6 was deleted"),
        ("loop", WAITS, "2 waiting 0 2", "Ran out of time: exercise-4-3"),
        ("crash", "did not finish", "", "crashed the kernel"),
        ("corrupt", "unreadable", "", "damaged"),
        ("pdf", "unreadable", "", "not a notebook"),
        ("other", "unreadable", "", "none of this assignment's"),
        ("absent", "missing", "", "No file"),
        ("", "unmatched file", "", "who.ipynb"),
    ],
)
def test_each_row_says_what_happened(desks, student, status, marks, note):
    row = desks["loop" if student == "loop" else "class"].rows()[student]
    assert (row["status"], " ".join(row[key] for key in COLUMNS).strip()) == (status, marks)
    assert re.search(note, row["notes"])
    assert row["total"] == (str(sum(int(m) for m in marks.split() if m.isdigit())) if marks else "")


def test_feedback_diagnoses_and_students_text_stays_text(graded):
    page = graded.feedback("slip")
    assert "The tanh between c and h seems to be missing" in page and "SyntaxError" in page
    assert "&lt;script&gt;" in page and "<script" not in page
    assert "<strong>No</strong>" in page and "<msup>" in page
    assert "missing" in graded.feedback("absent")
    assert "No: rounding hides it." in graded.feedback("habits")
    assert graded.rows()["007"]["name"] == "'=HYPERLINK(1) 王"


def test_feedback_names_no_classmate(graded):
    assert "somebody else" in graded.feedback("copier")
    assert not re.search("007|王", graded.feedback("copier").partition("</style>")[2])


def test_what_a_student_installs_is_not_left_behind(graded):
    importlib.invalidate_caches()
    assert importlib.util.find_spec("planted") is None


@pytest.mark.parametrize("name", STUCK)
def test_a_notebook_that_will_not_end_is_stopped_with_its_kernel(desks, name):
    desk = desks[name]
    row = desk.rows()["stuck"]
    assert (row["status"], row["total"]) == ("did not finish", "")
    with contextlib.suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(int((desk.course / "pid").read_text()))
        assert kernel.status() == psutil.STATUS_ZOMBIE


def test_grading_again_keeps_the_instructors_marks(desk, capsys):
    desk.assign({"007": "Zoë", "008": "Li"}, "4.2")
    notebook = solved(desk.handout("007"))
    nbformat.write(notebook, desk.inbox / "007.ipynb")
    desk.grade()
    first = desk.gradebook.read_bytes()

    def save_from_excel(mark):
        header = "id;name;exercise-4-2;exercise-4-2-written;remarks;version\n"
        desk.gradebook.write_text(f"{header}7;Zoë;2;{mark};good;v1\n8;Li;1;;paper;v1\n", "cp1252")

    save_from_excel("3")
    assert desk.grade() == 2 and "from 0 to 1" in capsys.readouterr().err
    save_from_excel("0,5")
    assert desk.grade() == 0
    assert [(r["status"], r["total"]) for r in desk.rows().values()] == [
        ("graded", "2.5"),
        ("missing", "1"),
    ]
    assert b"remarks" in desk.gradebook.with_name("gradebook.previous.csv").read_bytes()

    with Course.open(desk.course).database() as gradebook:  # as Formgrader does
        gradebook.find_grade("exercise-4-2", "hw", "hw", "007").manual_score = 1.25
        gradebook.find_comment("exercise-4-2-written", "hw", "hw", "007").manual_comment = "Why?"
        gradebook.db.commit()
    cell(notebook, "4-2-written").source = "Second thoughts."
    nbformat.write(notebook, desk.inbox / "007.ipynb")
    assert desk.grade() == 0 and desk.rows()["007"]["total"] == "1.75"
    assert "Why?" in desk.feedback("007") and "Second thoughts." in desk.feedback("007")
    assert "marked it: exercise-4-2-written." in desk.rows()["007"]["notes"]

    desk.gradebook.write_bytes(first)  # from a window that was left open
    assert desk.grade() == 0 and desk.rows()["007"]["total"] == "1.75"

    (desk.inbox / "007.ipynb").rename(desk.inbox / "unknown.txt").write_text("")
    assert desk.grade() == 0 and desk.rows()["007"]["total"] == "1.75"


def test_work_that_comes_late_or_went_to_the_wrong_student(desk):
    def totals():
        return [row["total"] for row in desk.rows().values()]

    desk.assign({"ann": "", "bob": ""}, "4.1", "--same-numbers")
    assert desk.grade() == 0 and totals() == ["", ""]
    desk.type_in("bob", exercise_4_1="0")
    nbformat.write(solved(desk.handout("bob")), desk.inbox / "ann.ipynb")
    assert desk.grade() == 0 and totals() == ["1", "0"]

    (desk.inbox / "ann.ipynb").rename(desk.inbox / "bob.ipynb")
    assert desk.grade() == 0 and totals() == ["", "0"]
    assert "1 of 1" in next(desk.gradebook.parent.glob("withdrawn/ann_*")).read_text("utf-8")
    assert re.search("came in after.*exercise-4-1", desk.rows()["bob"]["notes"])
    desk.type_in("bob", exercise_4_1="")
    assert desk.grade() == 0 and totals() == ["", "1"]

    # A download of late work takes nobody's marks away, though its answers are the same.
    (desk.inbox / "bob.ipynb").unlink()
    nbformat.write(solved(desk.handout("ann")), desk.inbox / "ann.ipynb")
    assert desk.grade() == 0 and totals() == ["1", "1"]
    desk.type_in("bob", exercise_4_1="")
    assert desk.grade() == 0 and totals() == ["1", ""]
    assert not list(desk.course.glob("*/bob/hw/hw.ipynb"))


def test_an_instructors_own_question_and_nbgraders_own_commands(new_desk, capsys):
    desk = new_desk("plain")
    desk.assign({"007": ""}, "4.1")
    source = desk.course / "source/hw/hw.ipynb"

    def add(key, text, **flags):
        notebook, flags = notebooks.read(source), {"grade": False, "solution": False} | flags
        about = {"grade_id": key, "schema_version": 3, "locked": flags["grade"], **flags}
        notebook.cells.append(new_code_cell(text, metadata={"nbgrader": about}))
        nbformat.write(notebook, source)

    add("mine", "### BEGIN SOLUTION\ngates = 3\n### END SOLUTION", solution=True)
    add(
        "gates",
        "### BEGIN HIDDEN TESTS\nassert gates == 3\n### END HIDDEN TESTS",
        grade=True,
        points=5,
    )
    assert desk.assign({"007": "", "008": "Li, Jr., Sam"}, "4.1") == 0
    assert "gates == 3" not in desk.handout("007").read_text("utf-8")
    for student, gates in [("007", 3), ("008", 4)]:
        notebook = solved(desk.handout(student))
        notebook.cells[-2].source = f"gates = {gates}"
        (desk.course / "submitted" / student / "hw").mkdir(parents=True)
        nbformat.write(notebook, desk.course / "submitted" / student / "hw/hw.ipynb")
    assert desk.grade(folder=desk.course / "submitted") == 0
    assert [(row["gates"], row["total"]) for row in desk.rows().values()] == [
        ("5", "6"),
        ("0", "1"),
    ]

    add("late", "assert True", grade=True, points=1)
    assert desk.assign({"007": ""}, "4.1") == 2 and "grading has begun" in capsys.readouterr().err
    assert desk.grade(folder=desk.course / "submitted") == 0

    for command in ["autograde hw --force", "generate_feedback hw", "export"]:
        with contextlib.chdir(desk.course):
            process = start_process(NbGraderApp.launch_instance, command.split())
        process.join()
        assert process.exitcode == 0
    assert "cdnjs" not in (desk.course / "feedback/007/hw/hw.html").read_text("utf-8")
    exported = (desk.course / "grades.csv").read_text("utf-8")
    assert ",6.0,0.0,6.0,6.0" in exported and ",008,Li,Jr. Sam,,1.0," in exported
