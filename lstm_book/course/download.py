"""The files that were handed in, with every zip opened, and what each says about itself."""

import contextlib
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from ..wording import COURSE as words
from .notebooks import keys
from .platforms import Label, read_label, read_receipt

MAX_BYTES = 20_000_000
MAX_ZIP_BYTES, MAX_ZIP_FILES, MAX_ZIP_DEPTH = 2_000_000_000, 20_000, 3  # with the zips inside it
CLUTTER = {"__MACOSX", "__pycache__", "timestamp.txt", "Thumbs.db", "desktop.ini"}


# state.json holds digests of the reprs of these two, so their names and fields must stay.
@dataclass(frozen=True)
class Cell:
    keys: list[str]  # what may identify it as one of the handout's
    is_code: bool
    source: str


@dataclass(frozen=True)
class Notebook:
    """What grading uses of a student's notebook. nbformat would demand more of it."""

    cells: list[Cell]
    printed: str  # the verdicts among its saved outputs
    about: dict[str, Any]  # our metadata


@dataclass(eq=False)
class File:
    parts: tuple[str, ...]  # its path within the download
    modified: float
    content: bytes = b""  # kept only for a .py file, which a notebook beside it may import
    notebook: Notebook | None = None
    problem: str = ""  # why there is no notebook
    receipt: tuple[str, str] | None = None  # the name and username, if it is Blackboard's receipt
    issued_to: str = ""  # the id inside it
    typed_id: str | None = None  # as the student typed it, if this is the class's notebook
    check_owner: bool = False  # whether that id alone settled whose a platform's file is

    def __post_init__(self) -> None:
        self.shown = "/".join(self.parts)
        self.labeled = next(filter(read_label, self.parts), "")  # the name that has the label
        self.label: Label | None = read_label(self.labeled)
        self.above_label = tuple(takewhile(lambda part: not read_label(part), self.parts))
        own = read_label(self.parts[-1])
        self.own_name = own.file if own else self.parts[-1]  # before a platform added to it


def walk(source: Path) -> Iterator[File]:
    """Every file in a folder or a zip. Nothing is unpacked onto the disk."""
    root = source if source.is_dir() else source.parent
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        parts = tuple(map(_text, path.relative_to(root).parts))
        if _is_clutter(parts):
            continue
        if path.is_symlink() and path != source:
            yield File(parts, 0, problem=words("file.link"))
        elif path.is_file():
            status, budget = path.stat(), {"bytes": MAX_ZIP_BYTES, "files": MAX_ZIP_FILES}
            file = File(parts, status.st_mtime)
            for found in _open(file, status.st_size, partial(io.FileIO, path), budget):
                if path == source:  # the download's own name says nothing of a student
                    found = replace(found, parts=found.parts[1:] or parts)
                yield found if found.problem else _read(found)


def _open(
    file: File, size: int, opener: Callable[[], IO[bytes]], budget: dict[str, int], depth: int = 0
) -> Iterator[File]:
    is_zip = file.parts[-1].lower().endswith(".zip")
    try:
        if size > MAX_BYTES and (depth or not is_zip):
            raise ValueError(words("file.too_large", megabytes=MAX_BYTES // 10**6))
        with opener() as stream:
            if not is_zip:
                yield replace(file, content=stream.read(MAX_BYTES))
                return
            with ZipFile(io.BytesIO(stream.read(MAX_BYTES)) if depth else stream) as zipped:
                yield from _unzip(file, zipped, budget, depth + 1)
    except ValueError as error:
        yield replace(file, problem=str(error))
    except Exception:  # each of zipfile's decompressors raises errors of its own
        yield replace(file, problem=words("file.locked"))


def _unzip(file: File, zipped: ZipFile, budget: dict[str, int], depth: int) -> Iterator[File]:
    members = [member for member in zipped.infolist() if not member.is_dir()]
    budget["bytes"] -= sum(member.file_size for member in members)
    budget["files"] -= len(members)
    if min(budget.values()) < 0 or depth > MAX_ZIP_DEPTH:
        raise ValueError(words("file.too_full"))
    wanted = [member for member in members if not _is_clutter(_path(member))]
    if not wanted:
        raise ValueError(words("file.empty"))
    for member in wanted:
        year, month, day, hour, minute, _ = member.date_time
        modified = datetime(year, month or 1, day or 1, hour, minute).timestamp()
        found = File(file.parts + _path(member), modified)
        yield from _open(found, member.file_size, partial(zipped.open, member), budget, depth)


def _read(file: File) -> File:
    content, file.content = file.content, b""
    if file.label and file.label.platform == "blackboard" and not file.own_name:
        name, username, typed = read_receipt(content.decode("utf-8-sig", "replace"))
        problem = words("file.typed_online") if typed else ""
        return replace(file, receipt=(name, username), problem=problem)
    try:
        file.notebook = read_notebook(content)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        damaged = file.parts[-1].lower().endswith(".ipynb")
        file.problem = words("file.damaged" if damaged else "file.no_notebook")
        file.content = content if file.parts[-1].endswith(".py") else b""
    return file


def read_notebook(content: bytes) -> Notebook:
    stored = json.loads(content)
    about = stored.get("metadata", {}).get("lstm_book")
    cells = [Cell(keys(c), c.get("cell_type") == "code", _source(c)) for c in stored["cells"]]
    outputs = [output for cell in stored["cells"] for output in cell.get("outputs") or []]
    texts = ["".join(o.get("text") or o.get("data", {}).get("text/plain", "")) for o in outputs]
    verdicts = re.findall("✓ .*\n?.*", "".join(texts))  # a stream may be saved in pieces
    return Notebook(cells, "\n".join(verdicts), about if isinstance(about, dict) else {})


def _source(cell: dict[str, Any]) -> str:
    """With any pasted images written into it."""
    source = "".join(cell["source"]).encode(errors="replace").decode()
    for name, image in (cell.get("attachments") or {}).items():
        for kind, data in image.items():
            address = f"data:{kind};base64,{''.join(''.join(data).split())}"
            source = source.replace(f"(attachment:{name})", f"({address})")
    return source


def _path(member: ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & 0x800:  # many programs write UTF-8, and do not say so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return tuple(_text(part) for part in re.split(r"[/\\]", name) if part.strip("."))


def _is_clutter(parts: tuple[str, ...]) -> bool:
    return any(part.startswith(".") or part in CLUTTER for part in parts)


def _text(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())
