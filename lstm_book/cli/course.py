"""``lstm-book assign``, ``grade`` and ``marks``: the instructor's commands."""

import collections
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..wording import COURSE as words
from .options import Encoding, check_output, require_extra

CourseFolder = Annotated[Path, Option(metavar="DIR", file_okay=False, help="The course's folder.")]
Name = Annotated[str | None, Option(help="The assignment, if there are several.")]


def assign(
    exercises: Annotated[
        list[str], Argument(metavar="EXERCISES...", help="Chapters, exercises, projects: 4 5.1 A")
    ],
    students: Annotated[
        Path, Option(metavar="FILE", exists=True, dir_okay=False, help="Class list, CSV or XLSX.")
    ],
    course: CourseFolder = Path("course"),
    name: Annotated[
        str | None, Option(help="The assignment's name. [default: as chapter-4]")
    ] = None,
    secret: Annotated[
        str | None, Option(help="What a new course draws its numbers from. [default: random]")
    ] = None,
    one_notebook: Annotated[
        bool, Option("--one-notebook", help="One file for the class, in which each types their id.")
    ] = False,
    points: Annotated[
        list[str] | None,
        Option(metavar="LIST", help='As "4.1=3 4.2-written=2". [default: a point for each star]'),
    ] = None,
    due: Annotated[
        str | None, Option(metavar="TIME", help='As "2027-03-04 23:59", by the platform\'s clock.')
    ] = None,
    id_column: Annotated[str | None, Option(help="The class list's column of ids.")] = None,
    encoding: Encoding = None,
    same_numbers: Annotated[
        bool, Option("--same-numbers", help="Give everyone the book's own numbers.")
    ] = False,
    only_listed: Annotated[
        bool, Option("--only-listed", help="Drop those who were only in an earlier list.")
    ] = False,
) -> None:
    """Write the students' notebooks, a printable exam and the key."""
    require_extra("course")
    from ..course import assign as setting
    from ..course.class_list import read_class_list
    from ..course.folder import Assignment, Course
    from ..course.term import read_due
    from ..exercises.cells import repository_url

    numbers, default_name = setting.select(exercises)
    name = default_name if name is None else name
    opened = Course.open_or_start(course, secret)
    earlier = opened.assignments.get(name, Assignment(opened, name, [], {}, personal=True))
    added = setting.added_since(earlier.exercises, exercises)
    numbers = [number for number in numbers if number not in added]
    known = {id_: full for a in opened.assignments.values() for id_, full in a.students.items()}
    emails = {s.accounts["email"]: k for k, s in opened.roster.items() if "email" in s.accounts}
    listed = read_class_list(students, id_column, encoding, known, emails, one_notebook)
    due = earlier.due if due is None else read_due(due)
    one_notebook |= earlier.one_notebook
    assignment = Assignment(opened, name, numbers, {}, not same_numbers, one_notebook, due)
    written = setting.assign(assignment, listed.students, only_listed, points or [])
    print(words("assign.summary", name=name, exercises=numbers, count=len(listed.students)))
    worth = sum(assignment.points.values())
    print(words("assign.worth_and_due" if due else "assign.worth", points=worth, due=due))
    if added:
        print(words("assign.as_first_set", exercises=added))
    print(*listed.remarks, sep="\n")
    if kept := [id_ for id_ in assignment.students if id_ not in listed.students]:
        print(words("assign.kept", students=kept))
    for path in written:
        print(" ", _shown(path, course))
    print(words("assign.post" if one_notebook else "assign.hand_out", id=min(listed.students)))
    if not repository_url():
        print(words("assign.no_colab"))


def grade(
    submissions: Annotated[
        Path, Argument(exists=True, help="The students' notebooks: a folder, or a zip.")
    ],
    course: CourseFolder = Path("course"),
    name: Name = None,
    timeout: Annotated[int, Option(min=1, metavar="S", help="Seconds for each cell.")] = 15,
    jobs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Notebooks at a time. [default: the cores, up to 4]"),
    ] = None,
) -> None:
    """Grade submissions. This runs the students' code, as you: isolate it."""
    require_extra("course")
    from ..course import marking, mistakes, run, term
    from ..course.folder import Course
    from ..course.grade import Grading

    assignment = Course.open(course).assignment(name)
    if course.resolve().is_relative_to(submissions.resolve()):
        raise words.refusal("holds_course", path=submissions)
    grading = Grading(assignment, submissions, timeout)
    try:
        results = grading.grade(_say, jobs or run.usable_cores())
    except KeyboardInterrupt:
        print(words("grade.interrupted"))
        raise
    term.write_totals(assignment.course, _say)
    report = grading.folder / "mistakes.html"
    for mistake in mistakes.write_report(assignment, results, report)[:1]:
        print(words("grade.most_common", count=len(mistake.students), name=mistake.name))
    if late := sum(bool(result.late) for result in results):
        print(words("grade.late", count=late))
    elif assignment.due and not term.has_times(grading.ledger):
        print(words("grade.no_times"))
    statuses = collections.Counter(words(f"status.{result.status}") for result in results)
    print(", ".join(f"{count} {status}" for status, count in statuses.items()) + ".")
    if noted := sum(bool(result.notes) for result in results):
        print(words("grade.noted", count=noted))
    written = [grading.folder / name for name in ("gradebook.csv", marking.NAME, "feedback")]
    for path in filter(Path.exists, [*written, report, assignment.course.root / term.NAME]):
        print(" ", _shown(path, course))


def marks(
    export: Annotated[
        Path, Argument(exists=True, dir_okay=False, help="The platform's export of its gradebook.")
    ],
    column: Annotated[str, Option(metavar="TITLE", help="The export's column for these marks.")],
    out: Annotated[Path, Option(metavar="FILE", dir_okay=False, help="The copy to upload.")],
    course: CourseFolder = Path("course"),
    name: Name = None,
    out_of: Annotated[
        float | None, Option(min=0.01, max=10_000, metavar="N", help="Scale the marks to this.")
    ] = None,
    id_column: Annotated[str | None, Option(help="The export's column of ids.")] = None,
    encoding: Encoding = None,
    force: Annotated[bool, Option("--force", help="Replace the files of an earlier run.")] = False,
) -> None:
    """Fill a column of a platform's gradebook, and pack the feedback."""
    require_extra("course")
    from ..course import archive
    from ..course.export import Export
    from ..course.folder import Course
    from ..course.marks import hand_back

    assignment = Course.open(course).assignment(name)
    if out.exists() and out.samefile(export):
        raise words.refusal("same_file")
    opened = Export(export, column, id_column, encoding)
    if bool(opened.table.grid.sheet) != (out.suffix.lower() == ".xlsx"):
        raise words.refusal("other_kind", suffix=export.suffix)
    for path in (out, archive.beside(out)):
        check_output(path, None, force)
    hand_back(assignment, opened, out, out_of, _say)


def _say(line: str) -> None:
    print(line, flush=True)


def _shown(path: Path, course: Path) -> Path:
    return course / path.relative_to(course.resolve())
