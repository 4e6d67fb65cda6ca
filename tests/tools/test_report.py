"""The page of throng report in Chromium, its figures, and its animations."""

import itertools
import json
import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest

FORMATS = Path(__file__).parents[1] / "formats"
HOSTILE = '</p><script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">&amp; #u#(9)'

# Each table as a list of rows, by heading without its unit. A number's tooltip has all its digits.
TABLES = """
return [...document.querySelectorAll('.table table')].map(table => {
    const [head, ...rows] = [...table.rows].map(row => [...row.cells]);
    return rows.map(cells => Object.fromEntries(cells.map((cell, i) => [
        head[i].textContent.replace(/ \\(.*/, ''),
        {text: cell.textContent, value: cell.title ? Number(cell.title) : null}])));
});"""

FACTS = """
return Object.fromEntries([...document.querySelectorAll('.facts div')].map(({children: [dt, dd]}) =>
    [dt.textContent.replace(/ \\(.*/, ''), dd.title ? Number(dd.title) : dd.textContent]));"""

# The share of each image that is ink, and how much of that is on its border.
INK = """
return [...document.querySelectorAll('figure img')].map(image => {
    const side = 600, pen = new OffscreenCanvas(side, side).getContext('2d');
    pen.drawImage(image, 0, 0, side, side);
    const pixels = pen.getImageData(0, 0, side, side).data;
    let all = 0, border = 0;
    for (let i = 0; i < side * side; ++i) {
        if (pixels[4 * i + 3] < 255 || pixels[4 * i] > 200) continue;
        ++all;
        border += [i % side, Math.floor(i / side)].some(at => at === 0 || at === side - 1);
    }
    return [image.parentElement.id, all / side / side, border];
});"""


def show(throng, browser, *options, folder="out"):
    """Makes the report and opens a copy that stands alone. Returns the names of its figures."""
    done = throng("report", "--json", *options, "--", folder)
    assert done.stderr == ""
    alone = shutil.copy(throng.folder / folder / "report.html", throng.folder / "alone.html")
    browser.get(alone.as_uri())
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    figures = json.loads(done.stdout)["figures"]
    ink = browser.execute_script(INK)
    assert [name for name, _, _ in ink] == figures
    assert [name for name, share, border in ink if share < 0.005 or border] == []
    for link in browser.find_elements("css selector", "figcaption a"):
        assert (throng.folder / folder / link.get_dom_attribute("href")).is_file()
    return figures


def table_with(browser, column):
    return next(table for table in browser.execute_script(TABLES) if column in table[0])


def summary_of(throng):
    return json.loads((throng.folder / "out/summary.json").read_text())


def ends_of(cell):
    return [float(end) for end in cell["text"].split("[")[1].rstrip("]").split(",")]


@pytest.mark.parametrize("stored", sorted(path.name for path in FORMATS.iterdir()))
def test_every_stored_folder_is_reported(throng, browser, stored):
    shutil.copytree(FORMATS / stored, throng.folder / "out")
    assert show(throng, browser)
    assert "Where it ran" in browser.find_element("tag name", "nav").text


def test_a_run_shows_its_summary_and_its_player(throng, browser):
    throng("run", "blocks", "--agents", 12, "--out", "out")
    show(throng, browser)
    facts, summary = browser.execute_script(FACTS), summary_of(throng)
    for key in ("makespan", "energy", "min_separation", "step_seconds"):
        assert facts[key] == pytest.approx(summary[key], rel=1e-14)
    for key in ("state_hash", "collisions", "steps", "device", "backend", "version"):
        assert facts[key] == str(summary[key])
    assert browser.find_elements("tag name", "canvas")


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_closest_pairs_equal_brute_force(throng, browser, dimensions):
    random = np.random.default_rng(dimensions)
    agents = [
        {
            "name": f"a{i}",
            "position": random.uniform(0, 60, dimensions).tolist(),
            "pref_velocity": random.uniform(-1, 1, dimensions).tolist(),
            "radius": 4 if i % 50 == 0 else random.uniform(0.1, 0.8),
        }
        for i in range(200)
    ]
    scenario = {"dimensions": dimensions, "algorithm": "none", "agents": agents}
    (throng.folder / "scene.json").write_text(json.dumps(scenario))
    throng("run", "scene.json", "--steps", 15, "--out", "out")
    show(throng, browser, "--ids", "none")

    with h5py.File(throng.folder / "out/trajectories.h5") as file:
        places, radii = file["agents/position"][:], file["agents/radius"][:].astype(float)
    apart = np.linalg.norm(places[:, :, None] - places[:, None], axis=-1).min(axis=0)
    pairs = itertools.combinations(range(len(radii)), 2)
    closest = sorted((apart[a, b] - radii[a] - radii[b], a, b) for a, b in pairs)[:10]
    table = table_with(browser, "pair")
    assert [row["pair"]["text"] for row in table] == [f"a{a} and a{b}" for _, a, b in closest]
    assert [row["min_separation"]["value"] for row in table] == pytest.approx([gap for gap, _, _ in closest])


def test_the_separation_from_a_box_is_from_its_face(throng, browser):
    box = {"name": "box", "position": [0, 0], "half_extents": [4, 1], "heading": 0.5}
    # 2 m along the box and 3 m across it, in its own frame.
    place = [2 * np.cos(0.5) - 3 * np.sin(0.5), 2 * np.sin(0.5) + 3 * np.cos(0.5)]
    agent = {"position": place, "pref_velocity": [0, 0], "radius": 0.5}
    scenario = {"algorithm": "none", "agents": [agent], "objects": [box]}
    (throng.folder / "scene.json").write_text(json.dumps(scenario))
    throng("run", "scene.json", "--steps", 2, "--out", "out")
    show(throng, browser, "--ids", "none")
    (row,) = table_with(browser, "pair")
    assert row["min_separation"]["value"] == pytest.approx(1.5, abs=1e-5)


def test_a_comparison_shows_its_means_and_intervals(throng, browser):
    throng("compare", "circle", "--agents", 8, "--seeds", 4, "--out", "out")
    show(throng, browser)
    rows, intervals = summary_of(throng)["algorithms"], 0
    for cells, row in zip(table_with(browser, "finished"), rows, strict=True):
        assert cells["algorithm"]["text"] == row["algorithm"]
        for key, estimate in row["statistics"].items():
            if estimate["mean"] is None:
                continue
            assert cells[key]["value"] == pytest.approx(estimate["mean"], rel=1e-14)
            assert ("†" in cells[key]["text"]) == estimate["partial"]
            if estimate["low"] is not None:
                intervals += 1
                expected = [estimate["low"], estimate["high"]]
                assert ends_of(cells[key]) == pytest.approx(expected, rel=1e-4)
    assert intervals > 20


def test_a_sweep_shows_its_summary_and_its_failures(throng, browser):
    grid = ["--grid", "agents=4,8", "--grid", "algorithm=orca,hrvo-library"]
    throng("sweep", "sphere", *grid, "--seeds", 3, "--out", "out", status=1)
    show(throng, browser)
    table = table_with(browser, "failed")
    summary = pd.read_csv(throng.folder / "out/summary.csv").dropna(subset="mean")
    assert len(summary) > 20
    for row in summary.itertuples():
        assert table[row.point][row.metric]["value"] == pytest.approx(row.mean, rel=1e-6)
    (failure,) = table_with(browser, "error")
    assert failure["runs"]["text"] == "6"
    assert "hrvo" in failure["error"]["text"]


def test_a_part_of_a_sweep_says_so(throng, browser):
    throng("sweep", "circle", "--agents", 4, "--seeds", 6, "--shard", "0/2", "--out", "out")
    show(throng, browser)
    assert "3 of its 6 runs" in browser.find_element("class name", "warning").text


def test_scaling_counts_from_the_fewest_threads_and_has_the_peers(throng, browser):
    rates = {(1000, 2): 10e6, (1000, 4): 15e6, (2000, 2): 8e6, (2000, 4): 16e6}
    rows = [
        {
            "run_name": f"crowd/agents:{agents}/density:1/simd/lanes:8/threads:{threads}",
            "agent_steps_per_second": rate,
            "rvo2_ns": 1000 / threads,
            "sort%": 10,
            "avoid%": 90,
        }
        for (agents, threads), rate in rates.items()
    ]
    shutil.copytree(FORMATS / "bench-1", throng.folder / "out")
    (throng.folder / "out/summary.json").write_text(json.dumps({"benchmarks": rows}))
    figures = show(throng, browser)
    assert {"seconds-per-step-by-agents", "efficiency-by-threads", "stage-shares"} <= set(figures)

    def gains(metric, size):
        return {
            (row["backend"]["text"], row[size]["text"]): row[metric]["value"]
            for row in table_with(browser, metric)
            if row["threads"]["text"] == "4" and row[metric]["value"]
        }

    strong = {("simd", "1000"): 3, ("simd", "2000"): 4, ("RVO2", "1000"): 4, ("RVO2", "2000"): 4}
    assert gains("speed_up", "agents") == pytest.approx(strong)
    weak = {("simd", "500"): 0.8, ("RVO2", "500"): 1}
    assert gains("efficiency", "agents per thread") == pytest.approx(weak)


@pytest.mark.parametrize("command", ["run", "compare", "sweep"])
def test_names_stay_text(throng, browser, command):
    scenario = {
        "agents": [
            {"name": HOSTILE, "position": [-2, 0], "goal": [2, 0]},
            {"name": "\u202e\x01 é" + "#" * 300, "position": [2, 0], "goal": [-2, 0]},
        ],
        "compare": {"seeds": 2, "rows": {"<script>hacked=1</script>": {}, "#d&": {"dt": 0.2}}},
    }
    source = "<img src=x onerror=hacked=1>.json"
    (throng.folder / source).write_text(json.dumps(scenario))
    if command == "sweep":
        study = {"scenario": source, "seeds": 2, "grid": {HOSTILE.replace(",", ""): {HOSTILE: {}, "b": {}}}}
        source = "study.json"
        (throng.folder / source).write_text(json.dumps(study))
    throng(command, source, "--out", "out")
    show(throng, browser)
    assert browser.execute_script("return window.hacked") is None
    text = browser.execute_script("return document.body.innerText")
    assert ("<script>hacked=1</script>" if command == "compare" else HOSTILE) in text


def test_names_that_are_not_utf8(throng, browser):
    throng("run", "circle", "--agents", 2, "--out", "out")
    with h5py.File(throng.folder / "out/trajectories.h5", "r+") as file:
        file["agents"].pop("name", None)
        file["agents/name"] = np.array([b"caf\xe9", b"\xff\xfe"], dtype="S8")
    show(throng, browser)
    assert table_with(browser, "pair")[0]["pair"]["text"].startswith("caf\ufffd and ")


def test_a_run_without_its_summary_is_reported_with_a_warning(throng, browser):
    throng("run", "circle", "--agents", 3, "--out", "out")
    (throng.folder / "out/summary.json").unlink()
    assert "paths" in show(throng, browser)
    assert "no summary" in browser.find_element("class name", "warning").text


@pytest.mark.parametrize(
    ("scenario", "name"),
    [
        (["circle", "--agents", 5], "-a 'b' \"c\" $(d).gif"),
        (["sphere", "--agents", 5], "pipe:1 %03d.mp4"),
        (["soccer", "--set", "matches=1", "--set", "cycles=40"], "concat:x|y.gif"),
    ],
)
def test_animations_play_and_their_names_stay_names(throng, scenario, name):
    throng("run", *scenario, "--out=-o ut")
    throng("report", f"--animate={name}", "--width", 240, "--seconds", 1, "--", "-o ut")
    assert {path.name for path in throng.folder.iterdir()} == {name, "-o ut"}
    decode = ["ffmpeg", "-i", f"file:{name}", "-vf", "scale=240:240", "-pix_fmt", "gray"]
    pixels = subprocess.run([*decode, "-f", "rawvideo", "-"], cwd=throng.folder, capture_output=True, check=True).stdout
    frames = np.frombuffer(pixels, np.uint8).reshape(-1, 240, 240).astype(int)
    assert 10 <= len(frames) <= 51
    # Below the title, whose clock changes in any case.
    assert (abs(frames[len(frames) // 2] - frames[0])[30:] > 50).sum() > 30
