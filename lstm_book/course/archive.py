"""The feedback pages as one zip, under the names by which a platform hands each to its student."""

import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..data.files import write_atomically
from ..wording import COURSE as words
from .folder import Assignment, Ledger
from .platforms import read_label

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
    paths = {id_: folder / f"{id_}.html" for id_ in students}
    pages = {id_: page.read_bytes() for id_, page in paths.items() if page.exists()}
    names = {id_: handed_in.name for id_, handed_in in ledger.handed_in.items()}
    accounts = {id_: label.account for id_ in names if (label := read_label(names[id_]))}
    # Whoever uploaded a classmate's file must not get their feedback.
    users = Counter(accounts.values())
    own = [id_ for id_ in pages if id_ in accounts and users[accounts[id_]] == 1]
    uploads = {id_: found for id_ in own if (found := _upload(names[id_], paths[id_]))}
    if not uploads:
        write_atomically(path, _zipped({f"{id_}.html": page for id_, page in pages.items()}))
        say(words("upload.by_id", path=path, count=len(pages)))
        return
    write_atomically(path, _zipped({name: content for _, name, content in uploads.values()}))
    platform = next(iter(uploads.values()))[0]
    say(words(f"upload.{platform}", path=path, count=len(uploads)))
    if left := [id_ for id_ in pages if id_ not in uploads]:
        say(words("upload.by_hand", students=left))


def _upload(handed_in: str, page: Path) -> tuple[str, str, bytes] | None:
    """The platform, a name and a content, from its name for the student's file or folder."""
    label = read_label(handed_in)
    if not label or label.platform == "blackboard":
        return None
    if label.platform != "canvas":
        name = handed_in.removesuffix(label.file) + PAGE if label.file else f"{handed_in}/{PAGE}"
        return label.platform, name, page.read_bytes()
    # Canvas gives the file the name of the student's own, so it must be of the same kind.
    if label.file.lower().endswith(".zip"):
        return label.platform, handed_in, _zipped({PAGE: page.read_bytes()})
    if label.file.lower().endswith(".ipynb"):
        return label.platform, handed_in, page.with_suffix(".ipynb").read_bytes()
    return None


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
