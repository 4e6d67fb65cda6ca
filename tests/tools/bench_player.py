"""Prints the player's frame times. It is no test, and runs only by name: pytest -s bench_player.py"""

import numpy as np
import pytest
from selenium.webdriver.support.ui import Select

from player import Player

FRAMES = 240


@pytest.mark.parametrize("dimensions", [2, 3])
def test_frame_times(throng, browser, dimensions):
    def cpu_seconds():
        metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

    player = Player(throng, browser, "crowd", "--agents", 10000, "--set", f"dimensions={dimensions}", "--steps", 300)
    Select(player.part("speed")).select_by_value("1")
    browser.execute_cdp_cmd("Performance.enable", {})
    player.press("n", " ")
    before = cpu_seconds()
    times = browser.execute_async_script(
        """
        const [frames, done] = arguments, times = [];
        const note = (now) => times.push(now) > frames ? done(times) : requestAnimationFrame(note);
        requestAnimationFrame(note);
        """,
        FRAMES,
    )
    cpu = 1000 * (cpu_seconds() - before) / FRAMES
    assert player.text("play") == "Pause"
    median, slow = np.percentile(np.diff(times), [50, 95])
    print(f"\n{dimensions}D: a frame every {median:.1f} ms, 95% within {slow:.1f} ms; {cpu:.1f} ms of CPU each")
