"""Read a wrong answer's verdict back, since a graded notebook keeps only its text."""

import re

from ..wording import EXERCISES as words
from . import faults

USUAL = [fault.feedback for phase in faults.USUAL.values() for fault in phase]


def is_unfinished(message: str) -> bool:
    keys = ("verdict.unanswered", "value.blank", "value.later_blank")
    return any(_filled_in(key, message) is not None for key in keys)


def causes(message: str) -> tuple[str, list[str]]:
    """The first wrong quantity, and the mistakes that the check named, if any."""
    if raised := _filled_in("function.raised", message):
        return "", [words("headline.raised", kind=raised["kind"])]
    quantity, _, rest = message.partition(" ")
    unreadable = ("value.not_a_number", "value.not_a_letter", "value.ambiguous")
    if any(_filled_in(key, rest) for key in unreadable):
        return quantity, [words("headline.unreadable")]
    if _filled_in("function.not_numbers", message):
        return "", [words("headline.unreadable")]
    quantity, cause = "", message
    if found := _filled_in("function.first_wrong", message):
        quantity, cause = found["name"], found["cause"]
    elif (wrong := f" {words('value.wrong')}") in message:
        quantity, _, cause = (part.strip() for part in message.partition(wrong))
    if not cause or _filled_in("function.check", cause):  # that only says where to look
        return quantity, []
    hints = {words(f"hint.{key}"): words(f"headline.{key}") for key in ("nearly", "sign", "whole")}
    return quantity, [name for name in USUAL if name in cause] or [hints.get(cause, cause)]


def _filled_in(key: str, message: str) -> dict[str, str] | None:
    """The values with which this sentence became the message, if it did."""
    table, entry = key.split(".")
    sentence = re.escape(words.tables[table][entry]).replace(r"\{kind\}", r"(?P<kind>\w+)")
    pattern = re.sub(r"\\\{(\w+).*?\\\}", r"(?P<\1>.*?)", sentence)
    found = re.fullmatch(pattern, message, re.DOTALL)
    return found.groupdict() if found else None
