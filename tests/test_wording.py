"""The code and lstm_book/wording/ must agree, and most sentences are seldom shown."""

import ast
import re
import string
from pathlib import Path

import pytest

from lstm_book import wording
from lstm_book.exercises import faults

PACKAGE = Path(wording.__file__).parents[1]
# The wording of the widgets and the site is for their scripts, which the browser tests run.
PARTS = ["APPS", "COURSE", "EXERCISES", "INTEROP", "NN", "READERS", "WORKED"]
PREFIXES = {"words": "", "APPS": "", "refusal": "refusal.", "note": "note."}
# Tables that are read whole, or by a key that is computed.
WHOLE = {"key_column", "term_column", "score_column", "title", "released_title", "level"}


def nodes_of(part):
    sources = [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]
    users = [text for text in sources if f"wording import {part}" in text]
    return [node for text in users for node in ast.walk(ast.parse(text))]


def fields(entry):
    """Those of a sentence, or of a note's sentences for each reader."""
    if isinstance(entry, dict):
        return set().union(*map(fields, entry.values()))
    return {re.split(r"[.[]", name)[0] for _, name, _, _ in string.Formatter().parse(entry) if name}


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


@pytest.mark.parametrize("part", PARTS)
def test_every_call_names_an_entry_and_fills_it(part):
    tables, checked = getattr(wording, part).tables, 0
    for call in (node for node in nodes_of(part) if isinstance(node, ast.Call) and node.args):
        function = ast.unparse(call.func).rpartition(".")[2]
        for key in constants(call.args[0]) if function in PREFIXES else []:
            table, entry = (PREFIXES[function] + key).split(".")
            wanted, given = fields(tables[table][entry]), {each.arg for each in call.keywords}
            assert wanted <= given or None in given, key  # None stands for **values
            checked += 1
    assert checked >= 5


@pytest.mark.parametrize("part", PARTS)
def test_every_entry_is_used(part):
    sources = [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]
    texts = set(re.findall(r'"([\w.]+)"', "".join(sources)))
    tables = getattr(wording, part).tables
    for table in tables.keys() - WHOLE:
        assert [key for key in tables[table] if not {key, f"{table}.{key}"} & texts] == []


def test_every_fault_has_its_own_feedback():
    feedback = [fault.feedback for fault in faults.FORWARD + faults.BACKWARD]
    assert len(set(feedback)) == len(feedback) and "None" not in "".join(feedback)


def test_braces_in_a_value_stay_text():
    assert wording.COURSE("note.whose.instructor", file="{file}{0}") == "Whose is {file}{0}?"


def test_a_list_of_any_values_is_filled_in_with_commas():
    assert wording.COURSE("note.whose.instructor", file=[1, "b"]) == "Whose is 1, b?"
