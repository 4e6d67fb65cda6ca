"""Reads what --out writes with h5py, pandas and PedPy."""

import json
import shutil
import signal
import subprocess

import h5py
import numpy as np
import pandas as pd
import pedpy
import pytest

from conftest import ROOT

FORMATS = ROOT / "tests/formats"


def write_scenario(folder, scenario):
    (folder / "it's a \"scenario\".json").write_text(json.dumps(scenario))
    return "it's a \"scenario\".json"


@pytest.mark.parametrize(("dimensions", "agents"), [(2, 7), (3, 300), (2, 20001)])
def test_the_last_frame_has_the_bits_of_the_state(throng, tmp_path, dimensions, agents):
    steps = 601 if agents < 1000 else 5
    done = throng(
        *("run", "crowd", "--agents", agents, "--set", f"dimensions={dimensions}", "--steps", steps),
        *("--every", 2, "--formats", "hdf5,csv", "--out", "d", "--state", "state.csv", "--json"),
    )
    summary, state = json.loads(done.stdout), pd.read_csv(tmp_path / "state.csv")
    rows = pd.read_csv(tmp_path / "d/trajectories.csv")
    axes = list("xyz"[:dimensions])
    speeds = ["v" + axis for axis in axes]
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        position, velocity = f["agents/position"], f["agents/velocity"]
        assert list(f["frames/step"]) == [*range(0, steps, 2), steps]
        assert f["frames/time"][-1] == pytest.approx(steps * 0.1)
        assert (position.attrs["units"], velocity.attrs["units"]) == ("m", "m/s")
        assert position.chunks and f.attrs["format_version"] == 1
        assert np.array_equal(f["agents/id"], state["id"])
        assert np.array_equal(position[-1], state[axes])
        assert np.array_equal(velocity[-1], state[speeds].astype("float32"))
        assert np.array_equal(position[:].reshape(-1, dimensions), rows[axes])
        assert np.array_equal(f["agents/status"][:].ravel(), rows["status"])
        for key in ("arrived", "stuck", "collisions", "obstacle_collisions"):
            assert f["frames"][key][-1] == summary[key]
        assert f["frames/step_seconds"][-1] == pytest.approx(summary["step_seconds"])
        assert np.array_equal((f["agents/status"][:] & 1).sum(axis=1), f["frames/arrived"])
        assert np.count_nonzero(f["agents/status"][-1] & 8) == summary["collided_agents"]


def test_a_frame_is_the_state_of_a_run_that_ends_there(throng, tmp_path):
    throng("run", "pillars", "--steps", 40, "--every", 9, "--ids", "3,500-502", "--out", "d")
    throng("run", "pillars", "--steps", 27, "--state", "state.csv")
    state = pd.read_csv(tmp_path / "state.csv").loc[[3, 500, 501, 502]]
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        assert np.array_equal(f["agents/position"][3], state[["x", "y"]])
        assert f.attrs["agents_in_run"] == 1000


def test_a_scene_at_map_coordinates(throng, tmp_path):
    x, y = 5e5, 5e6
    triangle = [[x + 1, y + 3], [x + 2.125, y + 3], [x + 1, y + 4]]
    names = ["=1+1", "</script><script>alert(1)</script>", "é" * 200]
    scenario = {
        "events": {"warning_distance": 1},
        "on_arrival": "leave",
        "agents": [
            {"name": names[0], "position": [x + 0.001, y], "goal": [x + 3, y], "motion": "kinematic"},
            {"name": names[1], "position": [x + 9, y + 1], "pref_velocity": [-1, 0], "radius": 0.25},
            {"name": names[2], "position": [x, y - 6], "waypoints": [[x + 2, y - 6]], "color": "red"},
            {"position": [x, y + 20], "pref_velocity": [0, 0]},
        ],
        "objects": [{"position": [x, y + 9], "velocity": [0.5, 0], "half_extents": [1, 2]}],
        "obstacles": [{"polygon": triangle}],
    }
    throng("run", write_scenario(tmp_path, scenario), "--steps", 80, "--formats", "hdf5,pedpy", "--out", "d")
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        agents = f["agents"]
        assert list(agents["name"].asstr()) == [*names[:2], "é" * 127, "delta001"]
        assert list(agents["color"].asstr()) == ["", "", "red", ""]
        assert list(agents["radius"]) == [0.5, 0.25, 0.5, 0.5]
        assert agents["position"][0, 0] == pytest.approx([x + 0.001, y], abs=2e-5, rel=0)
        assert list(agents["goal"][0]) == [x + 3, y] and np.isnan(agents["goal"][1]).all()
        assert list(agents["attitude"][0, 0]) == [1, 0, 0, 0]
        assert list(agents["status"][-1] & 5) == [5, 0, 5, 0]
        assert list(f["objects/half_extents"][0]) == [1, 2]
        assert f["objects/radius"][0] == pytest.approx(5**0.5)
        assert f["objects/position"][-1, 0] == pytest.approx([x + 4, y + 9], abs=1e-6, rel=0)
        assert f["waypoints/position"][:].tolist() == [[x + 2, y - 6]]
        assert sorted(f["obstacles/vertices"][:].tolist()) == sorted(triangle)
        assert list(f["obstacles/polygon_sizes"]) == [3]
        present = agents["position"][:][agents["status"][:] & 4 == 0]
        counts = {name: totals[-1] for name, totals in f["frames/events"].items() if totals[-1]}

    events = pd.read_csv(tmp_path / "d/events.csv")
    assert events["type"].value_counts().to_dict() == counts
    assert {"'=1+1", *names[1:]} <= set(events["agent_name"])
    walkers = pedpy.load_trajectory(trajectory_file=tmp_path / "d/trajectories.txt").data
    assert np.allclose(walkers.sort_values(["frame", "id"])[["x", "y"]], present, atol=1e-8, rtol=0)


def test_pedpy_measures_the_speed_of_a_walker(throng, tmp_path):
    scenario = {"dt": 0.05, "agents": [{"position": [0, 0], "pref_velocity": [0.9, 1.2]}]}
    source = write_scenario(tmp_path, scenario)
    throng("run", source, "--steps", 50, "--every", 4, "--formats", "pedpy", "--out", "d")
    walk = pedpy.load_trajectory(trajectory_file=tmp_path / "d/trajectories.txt")
    assert walk.frame_rate == 5 and list(walk.data["frame"]) == list(range(13))
    speeds = pedpy.compute_individual_speed(traj_data=walk, frame_step=1)["speed"]
    assert len(speeds) == 11 and np.allclose(speeds, 1.5, atol=1e-4)


def test_channels_are_those_of_the_log(throng, tmp_path):
    throng("run", "form-up", "--agents", 9, "--steps", 20, "--channels", "c.csv", "--out", "d")
    logged = pd.read_csv(tmp_path / "c.csv")["lyapunov"].astype("float32")
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        assert logged.max() > 0
        assert np.array_equal(f["agents/channels/lyapunov"][1:].ravel(), logged)


def test_a_match_is_the_one_of_the_summary(throng, tmp_path):
    def goals(matches):
        done = throng("run", "soccer", "--set", f"matches={matches}", "--json")
        summary = json.loads(done.stdout)
        return np.array([summary[key] * matches for key in ("goals", "goals_against")])

    throng("run", "soccer", "--set", "matches=2", "--match", 1, "--out", "d")
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        score = [f["frames/home_goals"][-1], f["frames/away_goals"][-1]]
        assert sum(score) > 0 and score == pytest.approx(goals(2) - goals(1))
        assert list(f["agents/team"]) == [0] * 11 + [1] * 11
        assert f["agents/position"].shape == (6001, 22, 2)
        assert f["agents/position"][0, 0, 0] < -45 and f["agents/channels/role"][-1, 0] == 1
        # A rolling ball keeps 94% of its speed in each cycle.
        ball, velocity = f["objects/position"][:, 0], f["objects/velocity"][1:, 0]
        moved, speed = np.hypot(*np.diff(ball, axis=0).T), np.hypot(*velocity.T)
        assert np.median(speed[moved > 0.1] / moved[moved > 0.1]) == pytest.approx(9.4, rel=1e-3)


def test_a_recording_that_ctrl_c_stopped_opens(throng, tmp_path):
    command = [throng.path, "run", "crowd", "--steps", "1e9", "--out", "d", "--state", "state.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        assert b"recording 1000 of 1000 agents every" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    summary = json.loads((tmp_path / "d/summary.json").read_text())
    with h5py.File(tmp_path / "d/trajectories.h5") as f:
        assert summary["ended"] == "interrupted" and f["frames/step"][-1] == summary["steps"]
        assert np.array_equal(f["agents/position"][-1], pd.read_csv(tmp_path / "state.csv")[["x", "y"]])


def test_a_plan_has_its_search(throng, tmp_path):
    throng("plan", ROOT / "scenarios/planning/yard.json", "--out", "d")
    result, search = (json.loads((tmp_path / f"d/{name}.json").read_text()) for name in ("results", "search"))
    tree = pd.read_csv(tmp_path / "d/tree.csv")
    assert len(tree) == search["tree edges"] and len(search["obstacles"]) == result["obstacles"]
    assert search["body"] == pytest.approx({"length": 0.7, "width": 0.5, "offset": 0, "radius": 0})
    assert search["rounds"][-1]["expansions"] == result["expansions"]
    x, y = result["trajectory"][-1]["state"][:2]
    last = tree[np.hypot(tree["to_0"] - x, tree["to_1"] - y) < 1e-9]
    assert last["cost"].min() == pytest.approx(result["cost"], rel=1e-5)


def test_the_stored_formats_agree_with_each_other():
    rows = pd.read_csv(FORMATS / "run-1/trajectories.csv")
    walkers = pedpy.load_trajectory(trajectory_file=FORMATS / "run-1/trajectories.txt")
    with h5py.File(FORMATS / "run-1/trajectories.h5") as f:
        assert np.array_equal(f["agents/position"][:].reshape(-1, 2), rows[["x", "y"]])
    assert np.allclose(walkers.data[["x", "y"]], rows[["x", "y"]])


def test_todays_recording_has_all_that_the_stored_one_has(throng, tmp_path):
    def layout(folder):
        found = set()
        with h5py.File(folder / "trajectories.h5") as f:
            f.visit(lambda name: found.add((name, str(getattr(f[name], "dtype", "")), *f[name].attrs.values())))
            return found | set(f.attrs)

    throng("run", FORMATS / "run-1/scenario.json", "--steps", 1, "--out", "d")
    assert layout(FORMATS / "run-1") <= layout(tmp_path / "d")


def damage_version(f):
    f.attrs["format_version"] = 2


def damage_frames(f):
    f["agents/position"].resize(1, axis=0)


def damage_radii(f):
    del f["agents/radius"]


def damage_polygons(f):
    f["obstacles/polygon_sizes"][0] = 1000


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (damage_version, "format version 2"),
        (damage_frames, "agents/position"),
        (damage_radii, "agents/radius"),
        (damage_polygons, "obstacles/polygon_sizes"),
    ],
)
def test_a_newer_or_damaged_recording_is_refused(throng, tmp_path, damage, message):
    shutil.copytree(FORMATS / "run-1", tmp_path / "d")
    with h5py.File(tmp_path / "d/trajectories.h5", "r+") as f:
        damage(f)
    assert message in throng("report", "d", status=2).stderr
    assert not (tmp_path / "d/report.html").exists()
