"""Grade a download of submissions, and write the gradebook and each student's feedback."""

import contextlib
import re
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.api import MissingEntry

from ..exercises import catalogue
from ..wording import COURSE as words
from . import formgrader, notebooks, run
from .choosing import answers_in, choose, restored, unmatched
from .download import File
from .feedback import write_feedback
from .folder import Assignment, HandedIn, Ledger
from .gradebook import Gradebook
from .handout import called_correct
from .marking import Marking
from .notebooks import points
from .owners import collect
from .results import Result, blank_marks, digest, fill_marks, note_outdated_marks
from .term import note_lateness
from .typed import Typed

MODULE = re.compile(r"\w+\.py")  # a name that can be imported


class Grading:
    """One assignment's grading. A notebook that has not changed is not run again."""

    def __init__(self, assignment: Assignment, download: Path, timeout: int) -> None:
        self.assignment, self.download, self.timeout = assignment, download, timeout
        formgrader.set_up(assignment)
        with assignment.course.database() as database:  # only it has the hidden tests
            cells = database.find_notebook(assignment.name, assignment.name).source_cells
            self.tests = sorted(cell.source for cell in cells)
        self.folder, self.place = assignment.folder("grades"), digest(f"{download.resolve()!a}")
        self.ledger = Ledger.open(self.folder)
        self.earlier_sources = dict(self.ledger.sources)
        self.files = collect(assignment, download)
        self.chosen: dict[str, File] = {}  # by student, the one that is graded
        self.runs: dict[str, str] = {}  # by student, a digest of all that their run depends on

    def grade(self, say: Callable[[str], None], jobs: int) -> list[Result]:
        """Write each student's feedback, the gradebook and the workbook of written answers."""
        assignment, ledger = self.assignment, self.ledger
        if not self.files:
            say(words("grade.no_files", path=self.download, name=assignment.name))
        self.folder.mkdir(parents=True, exist_ok=True)
        gradebook, marking = Gradebook(assignment, ledger, say), Marking(assignment, ledger, say)
        typed = Typed(assignment)
        gradebook.read(typed)
        marking.read(typed)
        typed.store()
        ledger.finished = False
        ledger.save()
        gradebook.say_typed()

        students = assignment.students.items()
        results = [Result(id_, name, blank_marks(assignment)) for id_, name in students]
        work = (self._prepare(r, gradebook.was_emptied(r.student)) for r in results)
        with contextlib.closing(run.autograde(assignment, work, self.timeout, jobs)) as ended:
            for place, (result, ran) in enumerate(ended, start=1):
                if ran:
                    ledger.ran[result.student] = self.runs[result.student]
                    ledger.save()
                self._finish(result)
                total = "" if result.total is None else f"{points(result.total)}, "
                status = words(f"status.{result.status}")
                say(f"[{place}/{len(results)}] {result.student}: {total}{status}")
        results += [unmatched(assignment, file) for file in self.files.get("", [])]
        gradebook.write(results)
        marking.write(results)
        ledger.finished = True
        ledger.save()
        return results

    def _prepare(self, result: Result, emptied: bool) -> run.Work:
        student, ledger = result.student, self.ledger
        chosen = choose(self.assignment, self.files.get(student, []), result)
        before = ledger.handed_in.get(student, HandedIn())
        if not chosen:
            self._without_work(result, emptied)
            if student in self.files and student not in ledger.sources:
                ledger.handed_in[student] = self._record(self.files[student][0], result)
            return result, None
        file, notebook = chosen
        if not emptied and self._is_replaced(student, file, notebook):
            result.notes, result.told = list(before.notes), list(before.told)
            result.note("later_work", file=file.shown)
            return result, None

        now, source = self._record(file, result), fingerprint(self.download, file)
        now.replaces = [each for each in before.replaces if each != source]
        if ledger.sources.get(student) == source:
            now.time = now.time or before.time  # Moodle's came with its worksheet
        elif student in ledger.sources and before.download != now.download:
            now.replaces.append(ledger.sources[student])
        self.chosen[student], ledger.sources[student], ledger.handed_in[student] = file, source, now
        return result, notebook if self._stage(student, file, notebook) else None

    def _record(self, file: File, result: Result) -> HandedIn:
        said = list(result.notes), list(result.told)
        time = file.label.clock if file.label else ""
        return HandedIn(file.labeled, time, self.place, [], *said, file.check_owner)

    def _is_replaced(self, student: str, file: File, notebook: NotebookNode) -> bool:
        """Whether a later file of theirs has been graded, from another download."""
        before, label = self.ledger.handed_in.get(student), self.ledger.label(student)
        graded = self.assignment.notebook("autograded", student)
        if not before or before.download == self.place or not graded.exists():
            return False
        if answers_in(notebook) == answers_in(notebooks.read(graded)):
            return False  # the same work, which both downloads hold
        if label and file.label and 0 < file.label.time < label.time:
            return label.platform == file.label.platform
        return fingerprint(self.download, file) in before.replaces

    def _finish(self, result: Result) -> None:
        student, chosen = result.student, self.chosen.get(result.student)
        passed = called_correct(chosen.notebook.printed) if chosen and chosen.notebook else {}
        # A classmate's copy of their handout matters only if they have no work of their own.
        others = [""] if chosen else [owner for owner in self.files if owner != student]
        for file in (file for owner in others for file in self.files.get(owner, [])):
            if file.issued_to == student:
                result.note("handout_elsewhere", file=file.shown)

        fill_marks(self.assignment, result)
        note_outdated_marks(result, self.ledger)
        note_lateness(self.assignment, self.ledger, result)
        failed = {mark.key for mark in result.marks if mark.score == 0 and not mark.by_hand}
        result.note_cells({"disputed": sorted(failed.intersection(map(catalogue.label, passed)))})
        if result.status == "missing" and all(mark.by_hand for mark in result.marks):
            result.status = "graded"  # on paper
        elif result.status == "missing":
            result.note("no_file")
        elif result.status == "graded" and result.waiting:
            result.status = "waiting"
        write_feedback(self.assignment, self.ledger, result)

    def _stage(self, student: str, file: File, notebook: NotebookNode) -> bool:
        """Put the notebook where nbgrader will run it, unless that has been done before."""
        assignment = self.assignment
        near = [f for f in reversed(self.files[student]) if f.parts[:-1] == file.parts[:-1]]
        beside = {f.own_name: f.content for f in near if f.content and MODULE.fullmatch(f.own_name)}
        stamp = assignment.folder("submitted", student) / "timestamp.txt"
        if stamp.exists():  # without it, Formgrader would take the marks for outdated
            beside[stamp.name] = stamp.read_bytes()
        formgrader.show_submission(assignment, student, notebook)

        this_run = digest(f"{self.timeout}{self.tests}{nbformat.writes(notebook)}{beside}")
        self.runs[student] = this_run
        graded = assignment.notebook("autograded", student)
        if graded.exists() and self.ledger.ran.get(student) == this_run:
            return False
        prepared = assignment.notebook(run.STAGE, student)
        shutil.rmtree(prepared.parent, ignore_errors=True)
        notebooks.write(prepared, notebook)
        for name, content in beside.items():
            prepared.with_name(name).write_bytes(content)
        return True

    def _without_work(self, result: Result, emptied: bool) -> None:
        """Earlier marks stay unless they were wrong: a download may hold only the late work."""
        student = result.student
        graded = self.assignment.notebook("autograded", student)
        if graded.exists():
            if emptied:
                result.note("emptied", page=self._withdraw(student))
            elif file := self._moved(student, answers_in(notebooks.read(graded))):
                result.note("not_theirs", file=file.shown, page=self._withdraw(student))
            else:
                before = self.ledger.handed_in.get(student, HandedIn())
                result.notes[:0], result.told[:0] = before.notes, before.told
                result.note("earlier_work")
        if student in self.files or not graded.exists():
            result.status = "unreadable" if student in self.files else "missing"

    def _moved(self, student: str, answers: list[str]) -> File | None:
        """The file that was graded as theirs, if the same download has it under somebody else."""
        for owner in self.files.keys() - {student, ""}:
            for file in self.files[owner]:
                source = fingerprint(self.download, file)
                if source == self.earlier_sources.get(owner):
                    continue  # it was that student's all along, and one is a copy of the other
                # Format 1 kept no fingerprints, and has only the answers to go by.
                same = self.earlier_sources.get(student, source) == source
                with contextlib.suppress(ValueError):
                    if same and answers_in(restored(self.assignment, student, file)[0]) == answers:
                        return file
        return None

    def _withdraw(self, student: str) -> str:
        """Take away a student's marks. Returns where their last feedback is kept."""
        page = self.folder / "feedback" / f"{student}.html"
        kept = f"withdrawn/{student}_{datetime.now():%Y-%m-%d-%H%M%S}.html"
        if page.exists():
            (self.folder / kept).parent.mkdir(exist_ok=True)
            page.replace(self.folder / kept)
        with self.assignment.course.database() as database, contextlib.suppress(MissingEntry):
            database.remove_submission(self.assignment.name, student)
        for stage in (run.STAGE, "autograded"):
            shutil.rmtree(self.assignment.folder(stage, student), ignore_errors=True)
        formgrader.forget_submission(self.assignment, student)
        ledger = self.ledger
        for by_student in (ledger.ran, ledger.answers, ledger.sources, ledger.handed_in):
            by_student.pop(student, None)
        return kept


def fingerprint(download: Path, file: File) -> str:
    """Renaming a file keeps it. Two students' equal answers differ by their id, or their date."""
    return digest(f"{download.resolve()!a}{file.notebook!a}{file.issued_to or file.modified!a}")
