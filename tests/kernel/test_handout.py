"""A handout worked in a real JupyterLab, then graded, and then opened in Formgrader."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time

import openpyxl
import pytest
from playwright.sync_api import expect

from lstm_book.cli import main

PATIENCE = 90_000  # milliseconds
EXPERIMENT = """\
from lstm_book.scratch import LSTM
lstm = LSTM(2, 3)
lstm.params.update(worked.example().params)
run = lstm.forward(np.tile([0.6, 0.9], (1, 200, 1)))"""


def type_into(page, starts_with, text):
    page.locator(".jp-CodeCell .cm-content", has_text=starts_with).fill(text)


@pytest.fixture(scope="module")
def worked(lab, tmp_path_factory):
    """The course, and the outputs that the student saw. The first answer is wrong."""
    desk = tmp_path_factory.mktemp("desk")
    course = ["--course", str(desk / "course")]
    (desk / "class.csv").write_text('id,name\n007,"Müller, Zoë"\n', "utf-8")
    students = ["--students", str(desk / "class.csv")]
    assert main(["assign", "4.2", "4.6", "--name", "hw", *students, *course]) == 0
    shutil.copy(desk / "course/handouts/hw/hw_007.ipynb", lab.home)

    page = lab.open("hw_007.ipynb")
    page.set_viewport_size({"width": 1300, "height": 2400})
    written = page.locator(".jp-MarkdownCell", has_text="YOUR ANSWER HERE")
    written.dblclick()
    written.locator(".cm-content").fill("**No**, since $h = o \\tanh c$.")
    page.keyboard.press("Shift+Enter")
    page.locator(".jp-MarkdownCell strong", has_text="No").wait_for()
    type_into(page, "net_f = ...", "c = 9\nf = 9\nnet_f = 9")
    type_into(page, "# Run your experiment", EXPERIMENT)
    type_into(page, "shown = ...", 'cell, shown = (run.trace(name)[0, -1, 0] for name in "ch")')
    lab.run_all(page)
    lab.save(page)
    seen = page.locator(".jp-OutputArea-output").all_inner_texts()
    page.screenshot(path=desk / "handout.png")
    lab.shut_down(page)

    (desk / "in").mkdir()
    shutil.copy(lab.home / "hw_007.ipynb", desk / "in")
    assert main(["grade", str(desk / "in"), *course]) == 0
    return desk / "course", seen


@pytest.fixture
def formgrader(worked, browser, tmp_path):
    """A page of a server that was started in the course's folder, and its address."""
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"],
        cwd=worked[0],
        env=os.environ | {f"JUPYTER_{k}_DIR": str(tmp_path) for k in ("RUNTIME", "CONFIG")},
    )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not list(tmp_path.glob("jpserver-*.html")):
            assert server.poll() is None and time.monotonic() < deadline, "It did not start"
            time.sleep(0.2)
        about = json.loads(next(tmp_path.glob("jpserver-*.json")).read_bytes())
        page = browser.new_page(viewport={"width": 1200, "height": 700})
        page.set_default_timeout(PATIENCE)
        page.goto(f"{about['url']}formgrader?token={about['token']}")
        yield page, about["url"]
    finally:
        server.kill()
        server.wait()


def row(course):
    with (course / "grades/hw/gradebook.csv").open(encoding="utf-8-sig") as file:
        return next(csv.DictReader(file))


def test_every_check_reports_in_brief_and_grading_agrees(worked):
    course, (wrong, right) = worked
    assert wrong.strip() == "✗ Exercise 4.2: c is not right."
    assert right.startswith("✓ Exercise 4.6: Correct.\nRecorded for grading: cell=2.73")
    marks = [row(course)[key] for key in ("exercise-4-2", "exercise-4-6", "notes")]
    assert marks == ["0", "2", ""]


def test_formgrader_shows_the_work_offline_and_its_marks_are_kept(worked, formgrader, tmp_path):
    (course, _), (page, url) = worked, formgrader
    elsewhere = []
    page.route(lambda to: not to.startswith(url), lambda r: (elsewhere.append(r), r.abort()))
    expect(page.locator("td.num-submissions")).to_have_text("1", timeout=PATIENCE)
    assert page.locator(".alert-warning").count() == 0
    page.screenshot(path=tmp_path / "assignments.png")
    page.goto(f"{url}formgrader/manage_submissions/hw")
    expect(page.locator("td.student-name")).to_have_text("Müller, Zoë", timeout=PATIENCE)
    page.screenshot(path=tmp_path / "submissions.png")

    page.goto(f"{url}formgrader/gradebook/hw/hw")
    page.goto(url + page.locator("td.name a").first.get_attribute("href").lstrip("/"))
    answer = page.locator(".nbgrader_cell", has_text="since")
    expect(answer.locator("math")).to_be_visible(timeout=PATIENCE)
    page.wait_for_load_state("networkidle")
    for field, text in [(".score", "0.5"), (".comment", "What if $o = 0$?")]:
        with page.expect_response(lambda response: response.request.method == "PUT"):
            answer.locator(field).fill(text)
            answer.locator(field).blur()
    page.screenshot(path=tmp_path / "notebook.png", full_page=True)
    assert elsewhere == []

    assert main(["grade", str(course.parent / "in"), "--course", str(course)]) == 0
    assert row(course)["total"] == "2.5"
    page.set_content((course / "grades/hw/feedback/007.html").read_text("utf-8"))
    expect(page.locator(".verdict", has_text="What if").locator("math")).to_be_visible()


def test_the_classs_notebook_from_a_typed_id_to_canvass_feedback(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export = 'Student,ID,SIS User ID,Section,HW (8)\n"Müller, Zoë",51,007,A,\n'
    (tmp_path / "export.csv").write_text(export, "utf-8")
    assert (
        main(["assign", "4.2", "--name", "all", "--students", "export.csv", "--one-notebook"]) == 0
    )
    shutil.copy("course/handouts/all/all.ipynb", lab.home)
    with open("course/papers/all/key.csv", encoding="utf-8-sig") as key:
        answers = [f"{row['quantity']} = {row['answer']}" for row in csv.DictReader(key)]

    page = lab.open("all.ipynb")
    outputs = page.locator(".jp-OutputArea-output")
    type_into(page, "net_f = ...", "\n".join(answers))
    for typed, said in [("7", "not in the class list"), ("007", "initials are Z.M.")]:
        type_into(
            page, "STUDENT_ID", f'STUDENT_ID = "{typed}"\nVARIANT = sign_in(STUDENT_ID, CLASS)'
        )
        lab.run_all(page)
        expect(outputs.first).to_contain_text(said)
    expect(outputs.nth(1).locator(".katex").first).to_be_visible(timeout=PATIENCE)
    expect(outputs.last).to_contain_text("✓ Exercise 4.2")
    written = page.locator(".jp-MarkdownCell", has_text="YOUR ANSWER HERE")
    written.dblclick()
    written.locator(".cm-content").fill("No, since $h = o \\tanh c$ and $o < 1$.")
    page.keyboard.press("Shift+Enter")
    lab.save(page)
    page.screenshot(path=tmp_path / "class.png")
    lab.shut_down(page)

    (tmp_path / "in").mkdir()
    shutil.copy(lab.home / "all.ipynb", "in/mullerzoe_51_900_all.ipynb")
    assert main(["grade", "in"]) == 0
    book = openpyxl.load_workbook("course/grades/all/marking.xlsx")
    book.active["D4"], book.active["E4"] = 0.5, "What if $o = 0$?"
    book.save("course/grades/all/marking.xlsx")
    assert main(["grade", "in"]) == 0
    assert main(["marks", "export.csv", "--column", "HW", "--out", "filled.csv"]) == 0
    assert (tmp_path / "filled.csv").read_text("utf-8").endswith(",007,A,2.5\n")

    shutil.unpack_archive("filled-feedback.zip", lab.home)
    page = lab.open("mullerzoe_51_900_all.ipynb")
    feedback = page.locator(".jp-Notebook")
    expect(feedback).to_contain_text("2.5 of 3 points", timeout=PATIENCE)
    expect(feedback.locator(".katex")).to_have_count(3, timeout=PATIENCE)
    page.screenshot(path=tmp_path / "feedback.png")
    lab.shut_down(page)
