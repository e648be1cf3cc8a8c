"""Grading's notes, and who is told what."""

import string
import typing

from lstm_book.course.results import Result, Status
from lstm_book.wording import COURSE


def test_every_status_has_its_words():
    assert set(COURSE.tables["status"]) == set(typing.get_args(Status))


def test_what_a_student_is_told_names_no_file_and_no_classmate():
    for readers in COURSE.tables["note"].values():
        assert set(readers) <= {"instructor", "student", "both"}
        told = " ".join(text for reader, text in readers.items() if reader != "instructor")
        fields = {name for _, name, _, _ in string.Formatter().parse(told) if name}
        assert fields <= {"cell", "cells", "problem", "seconds", "time", "due"}


def test_a_note_reaches_its_own_readers():
    result = Result("007", "Zoë", [])
    result.note("crashed", log="hw.log")
    result.note("no_file")
    assert result.notes == ["It crashed the kernel; see hw.log.", "No file was found."]
    assert result.told == ["It crashed the kernel.", "No file was found."]
