"""The class's mistakes are counted by the names that the real checks give them."""

import numpy as np
import pytest

from lstm_book.course.mistakes import diagnose
from lstm_book.course.results import Mark
from lstm_book.exercises import catalogue, check
from lstm_book.exercises.problems import pose
from lstm_book.exercises.verdicts import USUAL

PENCIL = [e for k in catalogue.chapters() for e in catalogue.load(k) if e.personal]


def diagnosed(verdict):
    return diagnose(Mark("key", "title", 1, score=float(bool(verdict)), verdict=repr(verdict)))


@pytest.mark.parametrize("exercise", PENCIL, ids=lambda exercise: exercise.number)
def test_a_known_mistake_has_its_name_and_its_quantity(exercise):
    questions = pose(exercise, 5).questions
    right = {question.name: question.answer for question in questions}
    assert diagnosed(check(exercise.number, variant=5, **right)) == ("right", "", [])
    for question in questions:
        for value, _ in question.mistakes:
            given = "abcdefgh"[int(value)] if question.options else value
            verdict = check(exercise.number, variant=5, **right | {question.name: given})
            if " is not right. " in verdict.message:
                name = verdict.message.partition(" is not right. ")[2]
                assert diagnosed(verdict) == ("named", question.name, [name])


def step(old, new):
    names = {"np": np, "sigmoid": lambda a: 1 / (1 + np.exp(-a))}
    exec(catalogue.find("4.3").code.replace(old, new), names)
    return diagnosed(check("4.3", names["lstm_step"]))


def test_a_functions_faults():
    outcome, quantity, (name,) = step("o * np.tanh(c)", "o * c")
    assert (outcome, quantity) == ("named", "h") and name in USUAL
    assert step("o * np.tanh(c)", "o * 7") == ("wrong", "h", [])
    assert step("np.tanh(c)", "c[99]") == ("named", "", ["The function stops with IndexError."])


def test_a_headline_stands_alone_and_quotes_nobody():
    c = pose(catalogue.find("4.2")).questions[0].answer
    assert diagnosed(check("4.2", c=-c))[2] == ["The answer has the wrong sign."]
    outcome, quantity, (name,) = diagnosed(check("4.2", c=(0, 6814)))
    assert (outcome, quantity) == ("named", "c") and "6814" not in name


def test_what_is_blank_or_merely_wrong_has_no_name():
    assert diagnosed(check("4.2", c=...)) == ("blank", "", [])
    assert diagnosed(check("4.2", c=pose(catalogue.find("4.2")).questions[0].answer))[0] == "blank"
    assert diagnosed(check("4.2", c=99)) == ("wrong", "c", [])
