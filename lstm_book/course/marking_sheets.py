"""How the workbook of written answers is laid out."""

import io
import re
from dataclasses import dataclass, field
from typing import Any

import xlsxwriter

from ..wording import COURSE as words

WIDTHS = {"id": 14, "name": 20, "answer": 70, "mark": 8, "comment": 45, "notes": 16, "version": 13}
NUMBER = r"-?(0|[1-9][0-9]{0,8})(\.[0-9]+)?"  # in an added column
MAX_TEXT = 32_000  # a cell holds 32,767 characters
# The text format keeps 007 an id, and a comment that starts with - a comment.
TEXT = {"num_format": "@", "text_wrap": 1, "valign": "top", "border": 1, "border_color": "#C8C8C8"}
STYLES: dict[str, dict[str, Any]] = {
    "text": {},
    "top": {"bg_color": "#E8F1F8"},
    "title": {"bg_color": "#E8F1F8", "bold": True},
    "mark": {"bg_color": "#FFF8DC", "num_format": "General", "align": "center"},
    "comment": {"bg_color": "#FFF8DC"},
    "version": {"font_color": "#777777", "font_size": 7},
}


@dataclass(frozen=True)
class Question:
    text: str
    model_answer: str
    out_of: float
    rows: list[dict[str, str]] = field(default_factory=list)  # by our keys, then by added titles


def workbook(questions: dict[str, Question]) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        styles = {name: book.add_format(TEXT | style) for name, style in STYLES.items()}
        for place, (key, question) in enumerate(questions.items(), start=1):
            sheet = book.add_worksheet(f"{place}. {key.removesuffix('-written')}"[:31])
            _write_top(sheet, question, styles)
            _write_rows(sheet, question, styles)
    return content.getvalue()


def fitted(text: str) -> str:
    """As much of it as a cell can show."""
    text = re.sub(r"!\[[^\]\n]*\]\(data:[^)]*\)", words("marking.image"), text).strip()
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + words("marking.cut")


def _write_top(sheet: Any, question: Question, styles: dict[str, Any]) -> None:
    """It stays in view above the answers."""
    top = {words("marking.question"): question.text, words("marking.model"): question.model_answer}
    for at, (label, text) in enumerate(top.items()):
        sheet.write_string(at, 0, label, styles["title"])
        sheet.merge_range(at, 1, at, 4, "", styles["top"])
        sheet.write_string(at, 1, fitted(text), styles["top"])
        sheet.set_row(at, min(_height(text, 140), 125))
    for k, column in enumerate(question.rows[0]):
        sheet.write_string(
            2, k, words.tables["marking_column"].get(column, column), styles["title"]
        )
        sheet.set_column(k, k, WIDTHS.get(column, 20))
    sheet.freeze_panes(3, 0)
    sheet.autofilter(2, 0, 2 + len(question.rows), len(question.rows[0]) - 1)


def _write_rows(sheet: Any, question: Question, styles: dict[str, Any]) -> None:
    for at, row in enumerate(question.rows, start=3):
        for k, (column, text) in enumerate(row.items()):
            style = styles.get(column, styles["text"])
            if not text:
                sheet.write_blank(at, k, None, style)
            elif column == "mark" or (column not in WIDTHS and re.fullmatch(NUMBER, text)):
                sheet.write_number(at, k, float(text), style)
            else:
                sheet.write_string(at, k, fitted(text), style)
        sheet.set_row(at, max(_height(fitted(row[key]), width) for key, width in WIDTHS.items()))
    allowed = {
        "validate": "decimal",
        "criteria": "between",
        "minimum": 0,
        "maximum": question.out_of,
    }
    advice = {"error_message": words("marking.range", out_of=question.out_of)}
    k = list(WIDTHS).index("mark")
    sheet.data_validation(3, k, 2 + len(question.rows), k, allowed | advice)


def _height(text: str, width: int) -> int:
    """Of a row, in points. Not every program fits a row to its text, and Excel allows 409."""
    lines = sum(1 + len(line) // width for line in text.splitlines())
    return min(5 + 15 * max(lines, 2), 409)
