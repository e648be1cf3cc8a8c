"""One notebook for the whole class."""

import json
import re

import nbformat
import pytest

from lstm_book.cli import main
from lstm_book.course import handout, notebooks
from lstm_book.course.class_notebook import typed_id
from lstm_book.course.download import read_notebook
from lstm_book.course.folder import Course
from students import solved

CLASS = {"20270007": "Müller, Zoë", "0020270008": "王小明", "S.Lee@x.org": ""}


@pytest.fixture(scope="module")
def posted(new_desk):
    desk = new_desk()
    assert desk.assign(CLASS, "4.1", "4.3", "--one-notebook", "--secret", "open sesame") == 0
    (desk.notebook,) = desk.course.glob("handouts/hw/*")
    return desk


def table(path):
    return re.search(r"CLASS = '(.*)'", path.read_text("utf-8"))[1]


def test_it_holds_no_secret_no_id_and_nobodys_numbers(posted):
    text, assignment = (
        posted.notebook.read_text("utf-8"),
        Course.open(posted.course).assignment("hw"),
    )
    for hidden in ["sesame", "Müller", "王", *CLASS, *(str(assignment.variant(k)) for k in CLASS)]:
        assert hidden not in text
    assert "Weight on" not in text and "SOLUTION" not in text
    nbformat.validate(notebooks.read(posted.notebook))


@pytest.mark.parametrize(
    ("typed", "student", "said"),
    [
        ("20270007", "20270007", "initials are Z.M."),
        (20270007, "20270007", "initials are Z.M."),
        (" ２０２７０００７ ", "20270007", "initials are Z.M."),
        ("0020270008", "0020270008", "initials are 王."),
        ("s.lee@X.org", "S.Lee@x.org", "If that is you"),
        ("20270008", None, "not in the class list"),
        ("", None, "Type your student id"),
    ],
)
def test_an_id_gives_the_numbers_that_the_grader_has(posted, capsys, typed, student, said):
    variant = Course.open(posted.course).assignment("hw").variant(student) if student else -1
    assert handout.sign_in(typed, table(posted.notebook)) == variant
    assert said in capsys.readouterr().out


def test_without_an_id_no_numbers_are_shown_or_called_right(capsys):
    handout.show_problem("4.1", handout.NO_ID)
    assert not handout.check("4.1", variant=handout.NO_ID, f_1=0.5)
    assert capsys.readouterr().out.count("First type your student id") == 2


@pytest.mark.parametrize(
    ("source", "typed"),
    [
        ('STUDENT_ID = "007"  # type your id', "007"),
        ("STUDENT_ID='o'neil'", "o'neil"),
        ("STUDENT_ID = 20270007 # mine", "20270007"),
        ("STUDENT_ID = “007”", "007"),
        ('STUDENT_ID = ""\nSTUDENT_ID = "#8"', "#8"),
        ("student = 7", None),
    ],
)
def test_the_typed_id_is_found(source, typed):
    content = json.dumps({"cells": [{"cell_type": "code", "source": source}]})
    assert typed_id(read_notebook(content.encode())) == typed


def test_a_late_joiner_changes_nobodys_entry(desk):
    assert desk.assign(CLASS, "4.1", "--one-notebook") == 0
    before = table(notebook := desk.course / "handouts/hw/hw.ipynb").split()
    assert desk.assign({"late": ""}, "4.1") == 0
    assert set(before) < set(table(notebook).split())
    assert list(notebook.parent.iterdir()) == [notebook]


def test_moodles_own_number_is_not_the_id_to_type(desk, capsys):
    sheet = "Identifier,Full name,Email address\nParticipant 91,Zoë,zoe@example.org\n"
    (listed := desk.root / "class.csv").write_text(sheet, "utf-8")
    where = ["--students", str(listed), "--course", str(desk.course)]
    assert main(["assign", "4.1", "--one-notebook", *where]) == 0
    assert "ids such as zoe@example.org" in capsys.readouterr().out


@pytest.mark.slow
def test_files_of_one_name_are_told_apart_by_the_typed_id(posted):
    first, second, third = (solved(posted.notebook, id_) for id_ in CLASS)
    for cell in second.cells:  # as Colab saves it
        cell.metadata = {"id": cell.pop("id")}
    second.metadata, second.nbformat_minor = {}, 0
    cells = {cell.id: cell for cell in first.cells}  # their own code, among the lines that sign in
    cells["class"].source += "\nsquash = np.tanh"
    cells["student"].source += "\nVARIANT=sign_in(STUDENT_ID,CLASS)\ntanh = squash"
    answer = cells["exercise-4-3-answer"]
    answer.source = "print(STUDENT_ID)\n" + answer.source.replace("np.tanh", "tanh")
    work = [first, second, third, solved(posted.notebook, "2027007")]
    for copy, notebook in enumerate(work):
        nbformat.write(notebook, posted.inbox / f"hw ({copy}).ipynb")
    assert posted.grade() == 0
    rows = posted.rows()
    assert [(rows[id_]["total"], rows[id_]["notes"]) for id_ in CLASS] == [("3", "")] * 3
    assert "'2027007', is not in the class" in rows[""]["notes"]
