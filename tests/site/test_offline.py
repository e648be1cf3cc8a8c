"""The book builds and reads when npm cannot be reached."""

import os
import shutil
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser import served

NAME = "04-one-step-by-hand"


@pytest.mark.slow
def test_without_a_network_the_exercise_says_how_to_run_it(root, tmp_path, browser):
    (tmp_path / "chapters").mkdir()
    for file in ("_config.yml", "package.json", "package-lock.json", f"chapters/{NAME}.ipynb"):
        shutil.copy(root / file, tmp_path / file)
    (tmp_path / "_toc.yml").write_text(f"format: jb-book\nroot: chapters/{NAME}\n")
    build = "from jupyter_book.cli.main import main; main()"
    with socket.socket() as deaf:  # it has a port, and refuses every connection
        deaf.bind(("127.0.0.1", 0))
        offline = {
            "npm_config_registry": f"http://127.0.0.1:{deaf.getsockname()[1]}",
            "npm_config_cache": str(tmp_path / ".npm"),
        }
        command = [sys.executable, "-c", build, "build", tmp_path, "-q"]
        done = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert done.returncode == 0 and "Could not fetch Python" in done.stderr

    with served(tmp_path / "_build" / "html") as site, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}/chapters/{NAME}.html")
        cell = page.locator(".lstm-python").first
        cell.get_by_role("button", name="Run").click()
        expect(cell.get_by_role("status")).to_contain_text("built without its Python")
        assert "def lstm_step" in cell.get_by_role("textbox").input_value()
        page.goto(f"{site}/search.html?q=candidate")
        expect(page.locator("#search-results li")).not_to_have_count(0)

        page.goto(f"{site}/slides/{NAME}.html")
        expect(page.locator(".cover")).to_contain_text("built without reveal.js")
        expect(page.locator("body.ready .notes").last).to_be_visible()
        stepper = page.locator(".lstm-widget").first
        stepper.get_by_role("button", name="Next").click()
        expect(stepper.locator(".lw-progress")).to_contain_text("2 of")
