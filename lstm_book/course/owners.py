"""Whose work a file is. In doubt it is nobody's, and the instructor is asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from itertools import permutations
from pathlib import Path

from ..wording import COURSE as words
from .class_notebook import typed_id
from .download import File, walk
from .folder import Assignment, Student
from .handout import as_typed
from .notebooks import PREPARED
from .platforms import ACCOUNTS, Label

SHORT = 2  # an id such as 4 turns up in names by accident, so it counts only at the start
SAME_TIME = 120  # seconds. Files that were unpacked together differ by less


class Evidence(Enum):
    NONE = 0
    INSIDE = 1  # the id in the notebook, which travels with a copy
    NAME = 2  # or an id, somewhere in the path
    ACCOUNT = 3
    FOLDER = 4  # it is named with the id, which is how the instructor decides


Claim = tuple[str, Evidence]  # a student, and why the file is theirs
NOBODY = "", Evidence.NONE


def collect(assignment: Assignment, download: Path) -> dict[str, list[File]]:
    """Each student's files, latest first. Those of nobody in the class are under ``""``."""
    owners = Owners(assignment.name, assignment.roster)
    files = list(_belonging(assignment, download))
    receipts = {file.label.account: file.receipt for file in files if file.label and file.receipt}
    files = [file for file in files if file.notebook or file.problem]
    indexes = {(*file.above_label, "index.html") for file in files if file.label}  # Brightspace's
    claims: dict[str, dict[File, Evidence]] = defaultdict(dict)
    for file in (file for file in files if file.parts not in indexes):
        if file.label and file.label.platform == "blackboard":
            name, username = receipts.get(file.label.account, ("", ""))
            username = username or owners.username(file.label.account)
            file.label = replace(file.label, account=username, name=name)
        student, evidence = owners.claim(file)
        claims[student][file] = evidence
        file.check_owner = bool(file.label) and evidence is Evidence.INSIDE

    found = {"": list(claims.pop("", {}))}
    for student, claimed in claims.items():
        doubtful = _doubtful(student, claimed)
        found[student] = _latest_first(student, [file for file in claimed if file not in doubtful])
        found[""] += doubtful
    return {student: files for student, files in found.items() if files}


def _belonging(assignment: Assignment, download: Path) -> Iterator[File]:
    """In nbgrader's layout, all but our own copies and the work for other assignments."""
    name, others = assignment.name, assignment.course.assignments.keys() - {assignment.name}
    variants = {str(assignment.variant(student)): student for student in assignment.students}
    ids = {as_typed(student): student for student in assignment.students}
    for file in walk(download):
        about, cells = (file.notebook.about, file.notebook.cells) if file.notebook else ({}, [])
        numbers = re.search(r"^VARIANT = (\d+)", "\n".join(cell.source for cell in cells), re.M)
        file.issued_to = str(about.get("student", variants.get(numbers[1], "") if numbers else ""))
        if assignment.one_notebook and file.notebook:
            file.typed_id = typed_id(file.notebook)
            file.issued_to = ids.get(as_typed(file.typed_id or ""), file.issued_to)
        if about.get("assignment", name) != name:
            file.notebook = None
            file.problem = words("file.other_assignment", name=str(about["assignment"]))
        elif about.get(PREPARED) and file.parts[1:2] == (name,):
            continue
        if about.get("assignment") == name or others.isdisjoint(file.above_label):
            yield file


class Owners:
    def __init__(self, name: str, students: dict[str, Student]) -> None:
        self.name, self.students = name.casefold(), students
        self.ids = {id_.casefold(): id_ for id_ in students}
        self.by_alias: dict[str, set[str]] = defaultdict(set)
        self.by_name: dict[str, set[str]] = defaultdict(set)
        self.by_part_of_name: dict[str, set[str]] = defaultdict(set)
        for id_, student in students.items():
            for alias in (id_, *student.accounts.values()):
                self.by_alias[alias.casefold()].add(id_)
                self.by_alias[alias.casefold().partition("@")[0]].add(id_)
            # Platforms put either end of a name first, and may leave out its middle.
            pieces = name_words(student.name)
            for k in range(len(pieces)):
                self.by_name["".join(pieces[k:] + pieces[:k])].add(id_)
            for pair in permutations(pieces, 2):
                self.by_part_of_name["".join(pair)].add(id_)

    def username(self, titled: str) -> str:
        """The end of Blackboard's "title_username", either of which may hold underscores."""
        endings = [titled[found.end() :] for found in re.finditer("_", titled)]
        return next((end for end in endings if self.by_alias[end.casefold()]), endings[-1])

    def claim(self, file: File) -> Claim:
        label, issued_to = file.label, file.issued_to
        parts = file.parts[: len(file.above_label) + 1]  # what follows is the student's to choose
        for depth, folder in enumerate(parts[:-1]):
            if folder.casefold() in self.ids and (not depth or (label and len(folder) > SHORT)):
                return self.ids[folder.casefold()], Evidence.FOLDER
        return self._by_label(label, issued_to) if label else self._by_path(parts, issued_to)

    def _by_label(self, label: Label, issued_to: str) -> Claim:
        account, kind = label.account.casefold(), ACCOUNTS.get(label.platform, label.platform)
        listed = {id_: s.accounts.get(kind, "").casefold() for id_, s in self.students.items()}
        if len(holders := [id_ for id_ in listed if listed[id_] == account]) == 1:
            return holders[0], Evidence.ACCOUNT

        aliased = self.by_alias[account]
        others = {id_ for id_ in listed if listed[id_] and label.platform in ACCOUNTS} - aliased
        # Some schools have the platform put an id beside the name.
        pieces = re.split(r"[\s_]+", label.name.casefold())
        named = self._named([label.name], issued_to) or set().union(
            *(self.by_alias[piece] for piece in pieces if len(pieces) == 1 or not piece.isalpha())
        )
        named -= others
        # An account of another kind can be equal by chance, so a name outranks it.
        believed = {i for i in aliased if i == issued_to or not self._contradicts(label, i)}
        if suspects := named & aliased or named or believed:
            return _one_of(suspects, issued_to)
        if issued_to not in others and self._most_like(label.name or account) == [issued_to]:
            return issued_to, Evidence.INSIDE
        return NOBODY

    def _by_path(self, parts: tuple[str, ...], issued_to: str) -> Claim:
        path, handout = "/".join(parts).casefold(), ""
        for id_ in sorted((id_ for id_ in self.ids if id_ in path), key=len, reverse=True):
            path, count = re.subn(re.escape(f"{self.name}_{id_}") + r"(?![^\W_])", "", path)
            handout = handout or (self.ids[id_] if count else "")
        if path.split("/")[1:-1] == [self.name] and re.search(r"\d", parts[0]):
            return NOBODY  # nbgrader's layout, and an id that is not in the class

        by_id = {
            student
            for alias, students in self.by_alias.items()
            if _stands_alone(alias, path)
            for student in students
            if alias == student.casefold() or not alias.isdecimal()
        }
        by_name = self._named(re.split(r"[/_]| - |\.\w+(?=/|$)", path), issued_to)
        if suspects := by_name & by_id or by_name or by_id:
            return _one_of(suspects, issued_to)
        if handout and issued_to in self.students and issued_to != handout:
            return handout, Evidence.INSIDE  # a classmate's notebook, renamed
        other_words = set(name_words(path.rpartition("/")[2].partition(".")[0])) - {"copy", "of"}
        if handout:
            return handout, Evidence.INSIDE if other_words else Evidence.NAME
        return (issued_to, Evidence.INSIDE) if issued_to in self.students else NOBODY

    def _named(self, texts: list[str], issued_to: str) -> set[str]:
        """Part of a name could be another person's whole name, so nothing may speak against it."""
        spellings = ["".join(name_words(text)) for text in texts]
        whole = set().union(*(self.by_name[spelling] for spelling in spellings))
        partly = set().union(*(self.by_part_of_name[spelling] for spelling in spellings))
        return whole or {id_ for id_ in partly if issued_to in ("", id_)}

    def _contradicts(self, label: Label, id_: str) -> bool:
        """Whether the platform's name rules out a number that happens to be this student's."""
        if label.platform == "brightspace":
            return True  # its number is in no class list
        return label.account.isdecimal() and bool(label.name and self.students[id_].name)

    def _most_like(self, text: str) -> list[str]:
        """Those whose names have the most in common with a nickname or a username."""
        letters, scores = "".join(name_words(text)), {}
        for id_, student in self.students.items():
            pieces = name_words(student.name)
            if shared := [word for word in pieces if word in letters and len(word) > 1]:
                rest = re.sub("|".join(shared), "", letters)
                fits = [word[0] == rest[:1] for word in pieces if word not in shared]
                if not rest or not fits or any(fits):  # Rob Smith and rsmith, but not Ann Smith
                    scores[id_] = len(shared)
        return [id_ for id_, score in scores.items() if score == max(scores.values())]


def _doubtful(student: str, claimed: dict[File, Evidence]) -> list[File]:
    """Files that may be somebody else's, and so must not displace one that is surely theirs."""
    placed = [file for file in claimed if claimed[file] is Evidence.FOLDER]
    if len({file.label.account for file in placed if file.label}) > 1:
        return placed  # a folder of several people's work, which has an id's name by chance

    # Of several accounts, one at most is this student's: the best, if it has no equal.
    accounts = {f: f.label.account.casefold() for f in claimed if f.label and f not in placed}
    strength = {f: (claimed[f] is Evidence.ACCOUNT, f.issued_to == student) for f in accounts}
    best = {accounts[file] for file in accounts if strength[file] == max(strength.values())}
    doubtful = [file for file in accounts if best != {accounts[file]}]

    notebooks = [file for file in claimed if file.notebook and file not in doubtful]
    unsure = [
        file
        for file in notebooks
        if not file.label and file not in placed
        if claimed[file] is Evidence.INSIDE or file.issued_to not in ("", student)
    ]
    return doubtful + (unsure if len(unsure) < len(notebooks) else [])


def _latest_first(student: str, files: list[File]) -> list[File]:
    """By the platform's time, then the file's date, then the number that a second copy gets."""
    newest = max((file.modified for file in files), default=0)

    def recency(file: File) -> tuple[float, float, int, float]:
        stem = file.own_name.rpartition(".")[0].removesuffix(student)
        copy = re.search(r"(?:\((\d+)\)|(?i:copy) ?(\d*)|-(\d\d?))$", stem)
        number = int("".join(copy.groups("")) or 1) if copy else 0
        # A file without a platform's time was put there by hand, and so after the download.
        time = file.label.time if file.label else float("inf")
        return time, min(file.modified, newest - SAME_TIME), number, file.modified

    return sorted(files, key=recency, reverse=True)


def _stands_alone(alias: str, path: str) -> bool:
    start = "(^|[/_ ])" if len(alias) > SHORT else "^"
    return alias in path and bool(re.search(rf"{start}{re.escape(alias)}([/_ ]|\.\w+(/|$))", path))


def _one_of(suspects: set[str], issued_to: str) -> Claim:
    if len(suspects) == 1:
        return min(suspects), Evidence.NAME
    return (issued_to, Evidence.INSIDE) if issued_to in suspects else NOBODY


def name_words(name: str) -> list[str]:
    """Without case, accents or punctuation, which platforms drop."""
    pieces = re.split(r"[\s,_]+", unicodedata.normalize("NFKD", name.casefold()))
    return list(filter(None, ("".join(filter(str.isalpha, word)) for word in pieces)))
