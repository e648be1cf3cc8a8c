import contextlib
import csv
import importlib.util
import json
import re
import sqlite3

import nbformat
import pytest

from lstm_book.cli import main
from lstm_book.course import notebooks
from lstm_book.course.folder import Course
from lstm_book.exercises import catalogue, cells, check
from lstm_book.exercises.problems import pose

CLASS = {"007": "Zoë <b>Müller</b>", "008": "=1+1"}
EVERYTHING = [str(chapter) for chapter in catalogue.chapters()]


@pytest.fixture(scope="module")
def whole_book(new_desk):
    desk = new_desk()
    assert desk.assign(CLASS, *EVERYTHING, "--secret", "open sesame") == 0
    return desk


def test_a_handout_has_the_starters_and_no_solution_or_secret(whole_book):
    text = "\n".join(cell.source for cell in notebooks.read(whole_book.handout("007")).cells)
    assert not re.search("SOLUTION|YOUR CODE HERE", text)
    assert "sesame" not in whole_book.handout("007").read_text("utf-8")
    for exercise in (e for chapter in catalogue.chapters() for e in catalogue.load(chapter)):
        assert exercise.starter.strip() in text
        for secret in filter(None, [exercise.code, pose(exercise).explanation]):
            assert secret.strip() not in text
        for question in pose(exercise).questions:
            assert f"{question.name} = ..." in text


def test_the_key_answers_each_students_own_notebook(whole_book):
    with (whole_book.course / "papers/hw/key.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["exercise"] == "exercise 5.1"]
    for student in CLASS:
        variant = int(
            re.search(r"VARIANT = (\d+)", whole_book.handout(student).read_text("utf-8"))[1]
        )
        for owner in CLASS:
            answers = {r["quantity"]: float(r["answer"]) for r in rows if r["id"] == owner}
            assert bool(check("5.1", variant=variant, **answers)) == (owner == student)
    assert rows[-1]["name"] == "'=1+1"


def test_the_papers_are_typeset_and_names_stay_text(whole_book, browser):
    page = browser.new_page()
    for paper in ("key", "exam"):
        page.goto((whole_book.course / f"papers/hw/{paper}.html").as_uri())
        assert not re.search(r"[$\\&]|<<", " ".join(page.locator("p, math").all_text_contents()))
        assert "Zoë <b>Müller</b>" in page.locator("body").inner_text()
    statement = next(
        c.source
        for c in notebooks.read(whole_book.handout("008")).cells
        if "parameters" in c.source
    )
    units = re.search(r"An RNN with \d+ units reads \d+", statement)[0]
    assert units in page.locator("article").nth(1).inner_text()
    assert page.locator(".verdict").count() == 0


def test_a_matrix_on_the_exam_has_room_and_brackets_of_its_own_height(whole_book, browser):
    page = browser.new_page()
    page.goto((whole_book.course / "papers/hw/exam.html").as_uri())
    matrix = page.locator("section", has_text="2.5").locator("mtable").first
    first, second, third, _ = (entry.bounding_box() for entry in matrix.locator("mtd > *").all())
    assert second["x"] - first["x"] - first["width"] > 12
    assert third["y"] - first["y"] - first["height"] > 5
    assert matrix.evaluate("m => parseFloat(getComputedStyle(m).borderLeftWidth)") > 0


def test_a_handout_needs_neither_myst_nor_an_installed_package(whole_book, desk, monkeypatch):
    for cell in notebooks.read(whole_book.handout("007")).cells:
        assert cell.cell_type == "code" or not re.search(r":::|\{[\w:]+\}`|\.ipynb", cell.source)
    monkeypatch.setenv("BOOK_REPO_URL", "https://example.org/owner/book")
    assert desk.assign(CLASS, "4.1", "--same-numbers") == 0
    for path in (desk.handout("007"), desk.course / "release/hw/hw.ipynb"):
        first = next(cell for cell in notebooks.read(path).cells if cell.cell_type == "code")
        assert first.source == cells.setup_cell("https://example.org/owner/book")


def test_the_environment_need_not_be_activated(desk, monkeypatch, root):
    (desk.root / "class.csv").write_text("id\n1\n")
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(desk.root)
    assert main(["assign", "4.1", "--students", "class.csv"]) == 0

    # The database has the version that nbgrader itself gave the stored one.
    with contextlib.closing(sqlite3.connect("course/gradebook.db")) as database:
        ((version,),) = database.execute("SELECT * FROM alembic_version")
    stored = (root / "tests/course/format_2/gradebook.sql").read_text("utf-8")
    assert f"\"alembic_version\" VALUES('{version}')" in stored


def test_the_secret_alone_decides_the_numbers(new_desk):
    def statement(students, *arguments):
        desk = new_desk()
        assert desk.assign(students, "4.1", *arguments) == 0
        return notebooks.read(desk.handout("007")).cells[4].source

    first = statement(CLASS, "--secret", "a")
    assert statement({"1": "", "007": ""}, "--secret", "a") == first
    assert statement(CLASS, "--secret", "b") != first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["99"], "no 99"),
        (["4.9"], "no 4.9"),
        (["four"], "'3.2'"),
        (["4", "--name", "../x"], "--name"),
        (["4", "--name", "aux"], "Windows"),
        (["4.1", "--points", "4.2=1"], "has 4.1"),
        (["4.1", "--points", "4.1=0"], "above 0"),
        (["4.1", "--points", "4.1=1,5"], "4.1=0.5"),
        (["4.1", "--points", "4.1=nan"], "above 0"),
        (["4.1", "--due", "4/3/2027"], "2027-03-04"),
        (["4.1", "--due", "2027-03-04T10:00Z"], "time zone"),
    ],
)
def test_bad_arguments_write_nothing(desk, capsys, arguments, cause):
    assert desk.assign(CLASS, *arguments) == 2
    assert cause in capsys.readouterr().err and not desk.course.exists()


def test_setting_it_again_loses_nothing(desk, capsys):
    desk.assign(CLASS, "4.1")
    before = notebooks.read(desk.handout("007"))
    assert desk.assign({"009": "Late"}, "4.1") == 0
    assert notebooks.read(desk.handout("007")) == before and desk.handout("009").exists()
    nbformat.validate(before)
    assert desk.assign(CLASS, "4.1", "--only-listed") == 0 and not desk.handout("009").exists()
    assert "Late" not in (desk.course / "papers/hw/key.csv").read_text("utf-8")
    for arguments, cause in [(["4.2"], "another --name"), (["4.1", "--secret", "x"], "secret")]:
        assert desk.assign(CLASS, *arguments) == 2 and cause in capsys.readouterr().err

    manifest = desk.course / "lstm-book.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format": 99}))
    assert desk.assign(CLASS, "4.1") == 2 and "Upgrade" in capsys.readouterr().err


def test_a_missing_extra_names_the_command(desk, capsys, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert desk.assign(CLASS, "4") == 2 and '".[course]"' in capsys.readouterr().err


def test_points_reach_the_handout_and_the_exam_and_are_kept(desk, capsys):
    assert desk.assign(CLASS, "4.2", "4.3", "--points", "4.2=5, 4.2-written=2.5") == 0
    assert desk.assign(CLASS, "4.2", "4.3", "--points", "4.3=1", "--due", "2027-03-04") == 0
    assert desk.assign(CLASS, "4.2", "4.3") == 0
    assert capsys.readouterr().out.count("Points: 8.5. Due: 2027-03-04 23:59.") == 2
    stated = r"\(([\d.]+) points?\)"
    assert re.findall(stated, desk.handout("007").read_text("utf-8")) == ["5", "2.5", "1"]
    exam = (desk.course / "papers/hw/exam.html").read_text("utf-8")
    assert re.findall(stated, exam) == ["5", "2.5"] * 2

    assert desk.grade() == 0
    desk.type_in("007", exercise_4_2="4")
    assert desk.grade() == 0 and desk.assign(CLASS, "4.2", "4.3", "--points", "4.2=5") == 0
    assert desk.assign(CLASS, "4.2", "4.3", "--points", "4.2=3") == 2
    assert "cannot change" in capsys.readouterr().err


def test_a_student_keeps_their_id_in_moodles_next_worksheet(desk):
    for name, number in [("one", 91), ("two", 131)]:
        sheet = f"Identifier,Full name,Email address\nParticipant {number},Zoë,zoe@example.org\n"
        (listed := desk.root / "class.csv").write_text(sheet, "utf-8")
        where = ["--students", str(listed), "--course", str(desk.course)]
        assert main(["assign", "4.1", "--name", name, *where]) == 0
    assert list(Course.open(desk.course).roster) == ["91"]
