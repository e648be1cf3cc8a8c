"""Read the students' ids and names, and what their learning platform calls them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..wording import COURSE as words
from .folder import Student
from .tables import Table, columns, plain, read_table

# Titles of the columns that identify a student, by kind. The earlier kind makes the better id.
IDENTIFIERS = {
    "number": r"(student|sisuser)id(number)?|idnumber|student(number|no)|学号|學號",
    "username": r"(user|sislogin|login|net)id(number)?|username|benutzername|用户名",
    "id": "id",
    "registry": r"orgdefinedid|matrikel(nummer|nr)|idnummer|numérod(identification|étudiant)"
    r"|númerodeid|studentnummer|学籍番号|학번",
    "moodle": r"identifier|identifiant|identificador",
    "email": r"e?mail(address|adresse)?|adressedecourriel|direccióndecorreo|电子邮件(地址)?|邮箱",
}
GIVEN = r"(student)?(first|given)names?|forenames?|vorname|prénom|voornaam|nombres?|nome|名字?"
FAMILY = (
    r"(student)?((last|family)name|surname)|nachname|familienname|nom(defamille)?|achternaam"
    r"|apellidos?|cognome|sobrenome|姓氏?"
)
FULL_NAME = (
    r"(full|student|display|vollständiger)?name.*|student|nomcomplet|nombrecompleto|nomecompleto"
    r"|naam|.*姓名|全名|氏名|이름|성명"
)
# What platforms list beside the students.
NOT_STUDENTS = r"Points Possible|Manual Posting|Student, Test|Test Student|\S+_previewuser"


@dataclass(frozen=True)
class ClassList:
    students: dict[str, Student]  # by id
    remarks: list[str]  # how the file was read


def name_problem(text: str) -> str:
    """Why this cannot name a file, and nothing but that file, on every system."""
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", text, re.IGNORECASE):
        return words("phrase.device_name")
    if not re.fullmatch(r"[^\W_]([\w.@+'-]{0,62}\w)?", text):
        return words("phrase.name_rule")
    return ""


def read_class_list(
    path: Path,
    id_column: str | None = None,
    encoding: str | None = None,
    known: Mapping[str, str] = {},
    emails: Mapping[str, str] = {},
    to_type: bool = False,
) -> ClassList:
    """Those already in the course keep their ids: ``known`` has names by id, and ``emails`` ids."""
    wanted, described = "|".join(IDENTIFIERS.values()), words("phrase.any_id_column")
    if id_column:
        wanted, described = (
            re.escape(plain(id_column)),
            words("phrase.named_column", title=id_column),
        )
    table = read_table(path, wanted, described, encoding)
    header, remarks = table.header, []
    for number, row in list(table.rows.items()):
        if label := next((cell for cell in row if re.fullmatch(NOT_STUDENTS, cell)), None):
            remarks.append(words("assign.no_student", row=number, label=label))
            del table.rows[number]
    if not table.rows:
        raise words.refusal("no_students", path=path)

    kinds = identifier_kinds(header)
    choices = columns(header, wanted)
    if to_type and not known:  # a student never sees the number in Moodle's worksheet
        choices = [k for k in choices if kinds.get(k) != "moodle"] or choices
    at = _id_column(table, choices, kinds, known)
    named, family = name_columns(header)

    students: dict[str, Student] = {}
    first_rows: dict[str, int] = {}
    for number, row in table.rows.items():
        name = unicodedata.normalize("NFC", " ".join(row[k] for k in named if row[k]))
        id_ = _as_known(bare_id(row[at], kinds.get(at)), name, known)
        if id_ not in known and kinds.get(at) == "moodle":  # it is new in each assignment
            id_ = next((emails[cell] for cell in row if cell in emails), id_)
        if id_ not in known:
            _check_id(id_, table.where(number) + (f" ({name})" if name else ""))
        # Two ids that differ only in case would be one folder on Windows and macOS.
        if (first := first_rows.setdefault(id_.casefold(), number)) != number:
            raise words.refusal("id_twice", id=id_, path=path, first=first, second=number)
        accounts: dict[str, str] = {}
        for k, kind in kinds.items():
            if account := bare_id(row[k], kind):
                accounts.setdefault(kind, account)
        students[id_] = Student(name, "" if family is None else row[family], accounts)

    names = [repr(header[k]) for k in named]
    said = "assign.columns" if names else "assign.no_name_column"
    remarks.insert(0, words(said, ids=header[at], names=words("phrase.and").join(names)))
    if (used := table.grid.encoding) and not used.startswith(("ascii", "utf")):
        remarks.append(words("assign.encoding", encoding=used))
    return ClassList(students, remarks)


def identifier_kinds(header: list[str]) -> dict[int, str]:
    """The kind of account in each column that identifies a student."""
    is_canvas = columns(header, "sis.*") or (
        columns(header, "student") and columns(header, "section")
    )
    return {
        k: "canvas" if is_canvas and kind == "id" else kind
        for kind, titles in IDENTIFIERS.items()
        for k in columns(header, titles)
    }


def name_columns(header: list[str]) -> tuple[list[int], int | None]:
    """Those that make up a name, in order, and the one with the family name."""
    given, family, whole = (columns(header, titles)[:1] for titles in (GIVEN, FAMILY, FULL_NAME))
    if given and whole and not family and plain(header[whole[0]]) == "name":
        family = whole  # "Name, Vorname"
    named = given + family if given and family else whole or given + family
    return named, family[0] if family else None


def bare_id(cell: str, kind: str | None) -> str:
    """Without Brightspace's #, or the word that Moodle puts first, as in "Participant 9101"."""
    text = unicodedata.normalize("NFKC", cell).removeprefix("#")  # full-width digits are digits
    worded = re.fullmatch(r"[^\W\d]{8,}[ /]\D*(\d+)", text) if kind in ("moodle", "id") else None
    return worded[1] if worded else text


def _id_column(
    table: Table, choices: list[int], kinds: dict[int, str], known: Mapping[str, str]
) -> int:
    """The one that the course uses already, or else the best kind that everybody has."""
    ids = {k: [bare_id(row[k], kinds.get(k)) for row in table.rows.values()] for k in choices}
    order = [*IDENTIFIERS, None]
    order.insert(order.index("id"), "canvas")

    def rank(k: int) -> tuple[int, bool, int]:
        overlap = sum(id_ in known for id_ in ids[k])
        mostly_known = 2 * overlap >= min(len(known), len(ids[k]))
        return -overlap if mostly_known else 0, not all(ids[k]), order.index(kinds.get(k))

    at, *others = sorted(ids, key=rank)
    if equal := [k for k in others if rank(k) == rank(at) and ids[k] != ids[at]]:
        titles = [repr(table.header[k]) for k in [at, *equal]]
        raise words.refusal("several_id_columns", path=table.path, titles=titles)
    return at


def _as_known(id_: str, name: str, known: Mapping[str, str]) -> str:
    """A spreadsheet drops leading zeros, which must not make a second student of anyone."""
    if id_ in known:
        return id_
    for other, their_name in known.items():
        if other.casefold() == id_.casefold() or (other.lstrip("0"), their_name) == (id_, name):
            return other
    return id_


def _check_id(id_: str, where: str) -> None:
    if not id_:
        raise words.refusal("no_id", where=where)
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id_, re.IGNORECASE):
        raise words.refusal("rounded_id", where=where, id=id_)
    if problem := name_problem(id_):
        raise words.refusal("bad_id", where=where, id=id_, problem=problem)
