"""Run nbgrader on each student's notebook, in a process that can be stopped whatever it does."""

import contextlib
import logging
import multiprocessing
import os
import shutil
import signal
import site
import sys
import sysconfig
import tempfile
import time
import venv
from collections.abc import Callable, Generator, Iterable, Iterator
from multiprocessing import forkserver, resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute

from . import formgrader
from .dependencies import SKIP
from .folder import Assignment
from .notebooks import role
from .results import Result

STAGE = "prepared"  # not "submitted", where the instructor may keep the originals
Work = tuple[Result, NotebookNode | None]  # with no notebook, there is nothing to run


def usable_cores() -> int:
    """Each notebook may take a gigabyte, so a large machine is not used to the full."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, 4)


def autograde(
    assignment: Assignment, work: Iterable[Work], timeout: int, jobs: int
) -> Generator[Work, None, None]:
    """Run the notebooks, which lie in ``STAGE``, ``jobs`` at a time. Each is yielded as it ends."""
    running: list[_Run] = []

    def ended(room: int) -> Iterator[Work]:
        while len(running) > room:
            soonest = min(run.deadline for run in running) - time.monotonic()
            wait([run.worker.sentinel for run in running], max(soonest, 0))
            for run in list(running):
                if not run.worker.is_alive() or time.monotonic() >= run.deadline:
                    run.finish()
                    running.remove(run)
                    yield run.result, run.notebook

    try:
        for result, notebook in work:
            if notebook is None:
                yield result, None
            else:
                yield from ended(jobs - 1)
                running.append(_Run(assignment, result, notebook, timeout))
        yield from ended(0)
    finally:  # after Ctrl-C, a notebook's result may be that of the interruption
        for run in running:
            run.discard()


class _Run:
    def __init__(
        self, assignment: Assignment, result: Result, notebook: NotebookNode, timeout: int
    ) -> None:
        self.assignment, self.result, self.notebook = assignment, result, notebook
        # Each experiment that an answer needs may take a cell's whole time.
        experiments = [cell for cell in notebook.cells if role(cell) == "workbench"]
        self.limit = 20 + timeout * (4 + sum(SKIP not in c.metadata.tags for c in experiments))
        self.log = assignment.folder(STAGE, result.student).with_name(f"{assignment.name}.log")
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        arguments = assignment, result.student, timeout, self.log, self.scratch.name
        self.worker = start_process(_work, *arguments)
        self.deadline = time.monotonic() + self.limit

    def finish(self) -> None:
        result, status = self.result, self.worker.exitcode
        if status == 0:
            self.scratch.cleanup()
            return
        self.discard()
        result.status = "unfinished"
        if status is None:
            result.note("stopped", seconds=self.limit)
        else:
            cause = "crashed" if b"DeadKernelError" in self.log.read_bytes() else "failed"
            result.note(cause, log=self.log.relative_to(self.assignment.course.root).as_posix())

    def discard(self) -> None:
        if self.worker.is_alive():
            _kill(self.worker)
        shutil.rmtree(self.assignment.folder("autograded", self.result.student), ignore_errors=True)
        self.scratch.cleanup()


def start_process(function: Callable[..., None], *arguments: Any) -> BaseProcess:
    """A fork server does the imports once, which saves seconds for each student."""
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
    context.set_forkserver_preload([__name__, formgrader.__name__])
    if forks:  # Ctrl-C during those imports would print their traceback
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        forkserver.ensure_running()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    process: BaseProcess = context.Process(target=function, args=arguments)
    process.start()
    return process


class _Kernel(AsyncKernelManager):
    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        launch = ["-m", "ipykernel_launcher", "-f", os.path.realpath(self.connection_file)]
        return [os.environ["PIP_PYTHON"], *launch, *(extra_arguments or [])]


class _Execute(Execute):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_manager_class=_Kernel, **options)

    def on_cell_executed(self, **event: Any) -> None:
        """nbgrader fails a cell that writes to stderr, but our checks fail only by raising."""
        super().on_cell_executed(**event)
        cell: NotebookNode = event["cell"]
        for output in cell.outputs:
            if role(cell) == "check" and output.output_type == "stream":
                output.name = "stdout"


def _work(assignment: Assignment, student: str, timeout: int, log: Path, scratch: str) -> None:
    with log.open("wb") as file:
        for stream in (1, 2):  # the kernel inherits them
            os.dup2(file.fileno(), stream)
    if os.name != "nt":  # the fork server has it blocked, and it is how a slow cell is stopped
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    logging.basicConfig(stream=sys.stderr)
    _enter_environment(scratch)
    os.environ["PYTHONWARNINGS"] = "ignore"  # one would fail an instructor's own test
    for library in ("OMP", "OPENBLAS", "MKL"):  # the other cores have notebooks of their own
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    os.chdir(assignment.course.root)
    converter = assignment.converter(Autograde, student_id=student, submitted_directory=STAGE)
    converter.config.Execute.timeout = timeout
    if os.name != "nt" and len(scratch) < 90:  # two kernels that start together can pick one port
        converter.config.KernelManager.update(transport="ipc", ip=os.path.join(scratch, "kernel"))
    if converter.coursedir.db_url.endswith(".db"):  # SQLite has one writer at a time
        converter.coursedir.db_url += "?timeout=60"
    steps = converter.autograde_preprocessors
    converter.autograde_preprocessors = [_Execute if step is Execute else step for step in steps]
    converter.start()


def _enter_environment(folder: str) -> None:
    """A virtual environment that sees our packages. What the notebook installs goes with it."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    ours = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        ours.insert(0, site.getusersitepackages())
    lines = [f"import site; site.addsitedir({path!a})\n" for path in ours]
    Path(paths["purelib"], "grader.pth").write_text("".join(lines), "ascii")
    os.environ.update(
        VIRTUAL_ENV=folder,
        PATH=paths["scripts"] + os.pathsep + os.environ.get("PATH", ""),
        PIP_PYTHON=str(shutil.which("python", path=paths["scripts"])),  # for any other pip
        PIP_RETRIES="0",
        CONDA_DRY_RUN="1",
    )


def _kill(worker: BaseProcess) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in [*psutil.Process(worker.pid).children(recursive=True), worker]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
    worker.join()
