"""Binder and Colab, as far as they can be imitated."""

import os
import subprocess

import nbformat
from nbclient import NotebookClient
from packaging.requirements import Requirement

from lstm_book.cli import main
from lstm_book.site.colab import for_colab
from notebooks import CHAPTERS
from students import solved

URL = "https://github.com/some-school/lstm"
VIEW = "application/vnd.jupyter.widget-view+json"
PRETEND_TO_BE_COLAB = """\
import sys
from unittest.mock import MagicMock

colab = MagicMock()
colab._widgets._installed_url = "manager.js"
sys.modules |= {"google.colab": colab, "google.colab.output": colab}
sys.modules |= dict.fromkeys(["nbgrader", "latex2mathml"])"""


def pins(path):
    lines = path.read_text("utf-8").splitlines()
    return {r.name: r.specifier for r in (Requirement(k) for k in lines if k[:1].isalpha())}


def test_binder_asks_for_the_cpu_build_of_the_tested_torch(root):
    (wanted,) = pins(root / ".binder" / "requirements.txt")["torch"]
    assert wanted.version.endswith("+cpu")
    assert wanted.version in pins(root / "requirements.txt")["torch"]


def test_binder_starts_its_command_on_one_thread(root):
    command = [root / ".binder" / "start", "printenv", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"]
    many = os.environ | {"OMP_NUM_THREADS": "64", "OPENBLAS_NUM_THREADS": "64"}
    assert subprocess.check_output(command, env=many, text=True).split() == ["1", "1"]


def run_on_colab(notebook, root, tmp_path):
    """Returns the outputs. Colab has none of the packages that grading needs."""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(PRETEND_TO_BE_COLAB))
    notebook.cells.append(nbformat.v4.new_code_cell("import lstm_book\nprint(lstm_book.__file__)"))
    # Git takes the last commit here for the repository, and pip fills a folder that comes first.
    setup = next(cell for cell in notebook.cells if "%pip" in cell.source)
    setup.source += f" --no-deps --target {tmp_path}"
    settings = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{root.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": URL,
        "PYTHONPATH": str(tmp_path),
    }
    NotebookClient(notebook, timeout=600).execute(cwd=tmp_path, env=os.environ | settings)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs[-1].text.startswith(str(tmp_path))
    return outputs


def test_on_colab_the_classs_notebook_shows_and_checks_a_students_numbers(
    root, tmp_path, monkeypatch
):
    monkeypatch.setenv("BOOK_REPO_URL", URL)
    (tmp_path / "class.csv").write_text("id\n007\n")
    where = ["--students", str(tmp_path / "class.csv"), "--course", str(tmp_path / "course")]
    assert main(["assign", "4.1", "--name", "hw", "--one-notebook", *where]) == 0
    notebook = solved(tmp_path / "course/handouts/hw/hw.ipynb", "007")
    *_, problem, verdict, _ = run_on_colab(notebook, root, tmp_path)
    assert "Weight on" in problem.data["text/markdown"] and verdict.text.startswith("✓")


def test_on_colab_a_chapter_installs_the_package_and_its_figures_name_their_manager(root, tmp_path):
    notebook = for_colab(nbformat.read(CHAPTERS / "03-the-gates.ipynb", 4), URL)
    outputs = run_on_colab(notebook, root, tmp_path)
    managers = [o.metadata[VIEW]["colab"] for o in outputs if VIEW in o.get("data", {})]
    assert managers and all(m == {"custom_widget_manager": {"url": "manager.js"}} for m in managers)
