"""Time a class of 120 through ``lstm-book assign``, ``grade`` and ``marks``, on one chapter."""

import argparse
import contextlib
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from students import solved

STUDENTS, BUDGET_SECONDS = 120, 300


def run(*arguments: str, stop_at: int = 0) -> float:
    """The seconds that a command takes. Ctrl-C is pressed when ``stop_at`` students are done."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "lstm_book.cli", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for line in process.stdout or []:
            if line.startswith(f"[{stop_at}/"):
                process.send_signal(signal.SIGINT)
            elif line[0].isdigit():  # the count of each status
                print(" ", line, end="")
    if process.returncode != (130 if stop_at else 0):
        sys.exit(f"{arguments[0]} ended with status {process.returncode}.")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapter", nargs="?", default="6")
    chapter = parser.parse_args().chapter
    ids = [f"s{k:03}" for k in range(STUDENTS)]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("class.csv").write_text("id,mark\n" + "".join(f"{id_},\n" for id_ in ids))
        taken = run("assign", chapter, "--students", "class.csv", "--one-notebook")
        print(f"assign           {taken:6.1f} s")
        Path("in").mkdir()
        (handout,) = Path("course/handouts").glob("*/*.ipynb")
        for id_ in ids:
            nbformat.write(solved(handout, id_), Path("in", f"{id_}.ipynb"))

        first, rest = run("grade", "in", stop_at=STUDENTS // 2), run("grade", "in")
        print(f"grade, to Ctrl-C {first:6.1f} s\ngrade, the rest  {rest:6.1f} s")
        taken = first + rest
        print(f"in all           {taken:6.1f} s, {taken / BUDGET_SECONDS:.2f} of the budget")
        print(f"grade again      {run('grade', 'in'):6.1f} s")
        taken = run("marks", "class.csv", "--column", "mark", "--out", "filled.csv")
        print(f"marks            {taken:6.1f} s")


if __name__ == "__main__":
    main()
