"""Fixtures for the tests that use throng's files with other tools. THRONG is the command's path."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).parents[2]


class Throng:
    """Runs the command in a folder of the test's own."""

    def __init__(self, folder):
        self.path = Path(os.environ.get("THRONG", ROOT / "build/throng")).resolve()
        self.folder = folder

    def __call__(self, *arguments, status=0):
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done


@pytest.fixture
def throng(tmp_path):
    return Throng(tmp_path)


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.add_argument("--headless=new")
    options.add_argument("--window-size=1280,1000")
    # Containers give Chromium neither the rights for its sandbox nor much shared memory.
    options.add_argument("--no-sandbox")
    options.add_argument("--disable-dev-shm-usage")
    # The pages must work offline.
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    yield driver
    driver.quit()


@pytest.fixture
def browser(chromium):
    """Headless Chromium. A warning or an error on its console fails the test."""
    yield chromium
    messages = chromium.get_log("browser")
    chromium.get("about:blank")
    assert [entry["message"] for entry in messages if entry["level"] in ("WARNING", "SEVERE")] == []
