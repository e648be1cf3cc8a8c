"""A student on a real JupyterHub, which listens on this machine only."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time

import psutil
import pytest
from playwright.sync_api import expect

from lstm_book.cli import main

PATIENCE = 90_000  # milliseconds
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allowed_users = {{"zoe"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {home!r}
c.Spawner.start_timeout = c.Spawner.http_timeout = {seconds}
c.Spawner.env_keep = ["PATH", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"]
c.Spawner.args = [
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@pytest.fixture
def hub(tmp_path):
    """Its address, the student's home, and a function that waits for words in its log."""
    ports, home, log = free_ports(3), tmp_path / "zoe", tmp_path / "hub.log"
    home.mkdir()
    settings = CONFIG.format(*ports, home=str(home), seconds=PATIENCE // 1000)
    (tmp_path / "jupyterhub_config.py").write_text(settings, "utf-8")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    with log.open("wb") as output:
        server = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    def wait_for(words):
        deadline = time.monotonic() + PATIENCE / 1000
        while words.encode() not in log.read_bytes():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.2)

    try:
        wait_for("JupyterHub is now running")
        yield f"http://127.0.0.1:{ports[0]}", home, wait_for
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in [*server.children(recursive=True), server]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


@pytest.mark.skipif(os.name == "nt", reason="JupyterHub does not run on Windows")
def test_a_student_runs_a_check_and_moves_a_slider(hub, browser, tmp_path):
    url, home, wait_for = hub
    (tmp_path / "class.csv").write_text("id\nzoe\n")
    where = ["--students", str(tmp_path / "class.csv"), "--course", str(tmp_path / "course")]
    assert main(["assign", "4.6", "--name", "hw", "--one-notebook", *where]) == 0
    shutil.copy(tmp_path / "course/handouts/hw/hw.ipynb", home)

    page = browser.new_page(viewport={"width": 1300, "height": 2000})
    page.set_default_timeout(PATIENCE)
    page.goto(f"{url}/hub/login?next=/hub/spawn")
    page.get_by_label("Username").fill("zoe")
    page.get_by_role("button", name="Sign in").click()
    wait_for("Server zoe is ready")  # this proxy cuts off the page that shows the progress
    page.goto(f"{url}/hub/user-redirect/lab/tree/hw.ipynb")
    page.get_by_text("| Idle").wait_for()

    editors = page.locator(".jp-CodeCell .cm-content")
    figure = "from lstm_book import widgets\nfigure = widgets.cell_diagram()\nfigure"
    signs_in = 'STUDENT_ID = "zoe"\nVARIANT = sign_in(STUDENT_ID, CLASS)'
    editors.filter(has_text="STUDENT_ID").fill(signs_in)
    editors.filter(has_text="# Run your experiment").fill(figure)
    editors.filter(has_text="shown = ...").fill("cell = 2.732\nshown = 0.809")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    expect(page.get_by_text("✓ Exercise 4.6: Correct.")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("These are the numbers for zoe.")).to_be_visible()

    page.locator(".widget-slider", has_text="forget gate f").locator(".noUi-handle").press("Home")
    expect(page.locator("[data-wire=f]")).to_have_text("0.00", timeout=PATIENCE)
    page.screenshot(path=tmp_path / "hub.png")
