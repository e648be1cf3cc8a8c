"""What a student's notebook calls. Handouts import it from here, so it must stay here."""

import ast
import base64
import hashlib
import os
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import exercises
from ..exercises import catalogue, cells, diagnosis
from ..exercises.problems import pose
from ..wording import COURSE as words

RECORDED = "Recorded for grading: "
NO_ID = -1  # the variant of the class's notebook, until a student has signed in
# Notebooks that were handed out depend on these. The rounds make it slow to try every id.
ROUNDS, PROOF, SEALED_BYTES = 20_000, bytes(6), 27


class _Printed(exercises.Verdict):
    def _ipython_display_(self) -> None:
        """It has been printed already."""


def check(
    exercise: str,
    function: Callable[..., Any] | None = None,
    /,
    *,
    variant: int | None = None,
    **answers: Any,
) -> exercises.Verdict:
    """Print the verdict. A wrong answer is an error only for nbgrader, so the next cell runs."""
    if variant == NO_ID and catalogue.find(exercise).personal:
        verdict = exercises.Verdict(exercise, False, words("sign_in.first"))
    else:
        verdict = exercises.check(exercise, function, variant=variant, **answers)
    if not verdict and "NBGRADER_EXECUTION" in os.environ:
        verdict.require()
    print(verdict)
    if verdict and answers:
        # The saved notebook then holds them, however long they took to compute.
        print(RECORDED + ", ".join(f"{name}={_plain(value)!r}" for name, value in answers.items()))
    return _Printed(verdict.exercise, verdict.correct, verdict.message)


def sign_in(student: object, table: str) -> int | None:
    """The variant of the student with this id. ``table`` has a salt, and each one's ``seal``."""
    salt, *entries = table.split()
    if typed := str(student).strip():
        key = _key(typed, salt)
        for opened in (_masked(base64.b64decode(entry), key) for entry in entries):
            if opened.startswith(PROOF):
                variant, _, initials = opened.removeprefix(PROOF).decode().partition(" ")
                whose = "".join(f"{letter}." for letter in initials.strip())
                print(words("sign_in.named" if whose else "sign_in.found", id=typed, whose=whose))
                return None if variant == "None" else int(variant)
    print(words("sign_in.unknown" if typed else "sign_in.blank", id=typed))
    return NO_ID


def show_problem(exercise: str, variant: int | None) -> None:
    from IPython.display import display_markdown

    if variant == NO_ID:
        print(words("sign_in.first"))
    else:
        display_markdown(cells.statement(pose(catalogue.find(exercise), variant)), raw=True)


def seal(student: str, salt: str, variant: int | None, initials: str) -> str:
    """An entry of the class's table, which only the student's id opens."""
    content = (PROOF + f"{variant} {initials}".encode()).ljust(SEALED_BYTES)
    return base64.b64encode(_masked(content, _key(student, salt))).decode()


def as_typed(student: str) -> str:
    """An id without the differences that a keyboard makes."""
    return unicodedata.normalize("NFKC", student).strip().removeprefix("#").casefold()


def _key(student: str, salt: str) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", as_typed(student).encode(), salt.encode(), ROUNDS)


def _masked(content: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(content, key, strict=False))


def called_correct(printed: str) -> dict[str, dict[str, Any]]:
    """The exercises that a notebook's outputs call correct, each with any values on record."""
    found: dict[str, dict[str, Any]] = {}
    pattern = rf"✓ Exercise (\w+\.\d+): .*(?:\n{RECORDED}(.{{1,1000}}))?"
    for number, values in re.findall(pattern, printed):
        try:
            call: Any = ast.parse(f"check({values})", mode="eval").body
            recorded = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
        except (SyntaxError, ValueError, TypeError, AttributeError):
            recorded = {}
        found[number] = recorded or found.get(number, {})
    return found


def _plain(value: Any) -> Any:
    value = np.asarray(diagnosis.plain(value)).item()
    return value if isinstance(value, str | int) else float(value)
