"""These tests use the package as it is installed."""

import signal
import subprocess
import sys
import time

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def interrupt():
    """Runs code, signals it once `is_ready` of its process is true, and returns what it printed."""

    def run(code, is_ready, send=subprocess.Popen.send_signal):
        start = "import signal, throng; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        with subprocess.Popen(
            [sys.executable, "-uc", start + code],
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                while not is_ready(process) and process.poll() is None:
                    time.sleep(0.05)
                time.sleep(0.5)
                send(process, signal.SIGINT)
                return process.communicate(timeout=60)[0]
            finally:
                process.kill()

    return run
