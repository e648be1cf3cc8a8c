import pytest

from lstm_book.exercises import catalogue, check
from lstm_book.exercises.problems import pose

ASKING = [e for chapter in catalogue.chapters() for e in catalogue.load(chapter) if e.ask]


def submit(page, **answers):
    for name, answer in answers.items():
        field = page.locator(f"[name={name}]")
        if isinstance(answer, str) and answer.isalpha() and len(answer) == 1:
            field.select_option(label=f"({answer})")
        else:
            field.fill(str(answer))
    page.get_by_role("button", name="Check").press("Enter")
    return page.locator(".lw-reading").inner_text()


@pytest.mark.parametrize("exercise", ASKING, ids=lambda exercise: exercise.number)
def test_the_form_judges_as_python_does(show, exercise):
    page, questions = show(check(exercise.number)), pose(exercise).questions
    right = {question.name: question.answer for question in questions}
    assert "not answered" in submit(page)
    assert submit(page, **right) == "✓ Correct."
    for question in (question for question in questions if question.mistakes):
        value = question.mistakes[0][0]
        wrong = right | {question.name: "abcd"[int(value)] if question.options else value}
        cause = check(exercise.number, **wrong).message.partition(" is not right.")[2]
        assert cause and submit(page, **wrong).endswith(cause)


@pytest.mark.parametrize(
    ("number", "typed", "words"),
    [
        ("3.1", {"c": " −1 ", "h": "-0,381"}, "Correct"),
        ("1.2", {"count": "22,912", "longer": "22 912", "wider": 78592}, "Correct"),
        ("3.1", {"c": "<b>1</b>"}, "must be one number"),
        ("3.1", {"c": 1}, "wrong sign"),
    ],
)
def test_numbers_as_people_type_them(show, number, typed, words):
    assert words in submit(show(check(number)), **typed)
