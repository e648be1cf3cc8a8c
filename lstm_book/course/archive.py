"""The feedback pages as one zip, under the names by which a platform hands each to its student."""

import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..data.files import write_atomically
from ..wording import COURSE as words
from .folder import Assignment, Ledger
from .platforms import Label

PAGE = "feedback.html"


def beside(out: Path) -> Path:
    return out.with_name(f"{out.stem}-feedback.zip")


def write(
    assignment: Assignment,
    ledger: Ledger,
    students: list[str],
    path: Path,
    say: Callable[[str], None],
) -> None:
    folder = assignment.folder("grades") / "feedback"
    pages = {id_: page for id_ in students if (page := folder / f"{id_}.html").exists()}
    labels = {id_: label for id_ in ledger.handed_in if (label := ledger.label(id_))}
    # Whoever uploaded a classmate's file must not get their feedback.
    users = Counter(label.account for label in labels.values())
    uploads = {
        id_: found
        for id_, page in pages.items()
        if id_ in labels and users[labels[id_].account] == 1
        if (found := _upload(ledger.handed_in[id_].name, labels[id_], page))
    }
    if not uploads:
        write_atomically(path, _zipped({page.name: page.read_bytes() for page in pages.values()}))
        say(words("upload.by_id", path=path, count=len(pages)))
        return
    write_atomically(path, _zipped(dict(uploads.values())))
    platform = labels[next(iter(uploads))].platform
    say(words(f"upload.{platform}", path=path, count=len(uploads)))
    if left := [id_ for id_ in pages if id_ not in uploads]:
        say(words("upload.by_hand", students=left))


def _upload(handed_in: str, label: Label, page: Path) -> tuple[str, bytes] | None:
    """A name and a content, from the platform's name for the student's file or folder."""
    if label.platform == "blackboard":
        return None
    if label.platform != "canvas":
        name = handed_in.removesuffix(label.file) + PAGE if label.file else f"{handed_in}/{PAGE}"
        return name, page.read_bytes()
    # Canvas gives the file the name of the student's own, so it must be of the same kind.
    if label.file.lower().endswith(".zip"):
        return handed_in, _zipped({PAGE: page.read_bytes()})
    if label.file.lower().endswith(".ipynb"):
        return handed_in, page.with_suffix(".ipynb").read_bytes()
    return None


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
