import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import throng

HEAD_ON = {"agents": [{"position": [-5, 0], "goal": [5, 0]}, {"position": [5, 0], "goal": [-5, 0]}]}


def command_hash(*arguments):
    program = Path(sys.executable).with_name("throng")
    return json.loads(subprocess.check_output([program, "run", "--json", *arguments]))["state_hash"]


def test_run_is_the_command():
    summary = throng.run("circle", agents=np.int64(50), seed=3, dt=0.05, steps=40, threads=None)
    assert (summary["agents"], summary["steps"], summary["makespan"]) == (50, 40, None)
    assert summary["version"] == throng.__version__
    assert summary["state_hash"] == command_hash(
        "circle", "--agents=50", "--seed=3", "--set=dt=0.05", "--steps=40"
    )


def test_a_dict_of_settings_changes_only_its_keys():
    scenario = {**HEAD_ON, "agent_defaults": {"pref_speed": 2}}
    Path("s.json").write_text(json.dumps(scenario))
    wanted = command_hash("s.json", "--set=agent_defaults.radius=0.3", "--set=agents.0.goal=[4,2]")
    for source in scenario, "s.json", Path("s.json"):
        moved = {"agents.0.goal": np.array([4, 2])}
        assert throng.run(source, agent_defaults={"radius": 0.3}, set=moved)["state_hash"] == wanted


def test_paths_in_a_dict_are_relative_to_the_working_directory():
    Path("a.csv").write_text("x,y,goal_x,goal_y\n-5,0,5,0\n5,0,-5,0\n")
    wanted = throng.run(HEAD_ON)["state_hash"]
    assert throng.run({"agents": "a.csv"})["state_hash"] == wanted
    assert throng.run({}, agents=Path("a.csv"))["state_hash"] == wanted
    assert throng.World({"agents": "a.csv"}).run()["state_hash"] == wanted


@pytest.mark.parametrize("name", ["--help", "-x.json", "a b; $(touch no) 'é'.json", "12"])
def test_text_stays_text(name):
    Path(name).write_text(json.dumps(HEAD_ON))
    assert throng.run(name, state=name + ".csv")["scenario"] == name
    assert sorted(os.listdir()) == [name, name + ".csv"]
    assert throng.run(HEAD_ON, agents={0: {"name": name}})["arrived"] == 2


def test_events_is_a_key_or_a_file():
    assert throng.run(HEAD_ON, events=True)["event_stats"]
    assert os.listdir() == []
    assert throng.run(HEAD_ON, events="e.csv")["event_stats"]
    assert os.listdir() == ["e.csv"]


@pytest.mark.parametrize(
    ("source", "keywords", "message"),
    [
        ("circel", {}, 'did you mean "circle"'),
        ("circle", {"sede": 1}, 'did you mean "seed"'),
        ("circle", {"threads": 0}, "^--threads takes a whole number"),
        ("circle", {"dt": float("nan")}, "Out of range"),
        ("circle", {"set": {"dt=1": 2}}, 'has a "="'),
        ("circle", {"obstacles": [[0.5] * 2_000_000]}, "as a dict"),
        ({**HEAD_ON, "dt": -1}, {}, "^scenario.json: dt"),
    ],
)
def test_bad_input(source, keywords, message):
    with pytest.raises(throng.InputError, match=message):
        throng.run(source, **keywords)


def test_output_that_cannot_be_written_is_an_error_with_the_result():
    with pytest.raises(throng.BreakdownError, match="/dev/full") as caught:
        throng.run(HEAD_ON, state="/dev/full")
    assert caught.value.result["arrived"] == 2


def test_warnings_blame_the_caller():
    with pytest.warns(throng.ThrongWarning, match="max_neighbors") as caught:
        throng.run(HEAD_ON, agent_defaults={"max_neighbors": 0})
    assert [warning.filename for warning in caught] == [__file__]


def test_compare():
    result = throng.compare("circle", agents=6, algorithms=["orca", "none"], seeds=3, events=True)
    summary, runs, pairs = (pd.DataFrame(result["tables"][k]) for k in ("summary", "runs", "pairs"))
    means = summary.pivot(index="algorithm", columns="metric", values="mean")
    assert list(runs.seed) == [1, 2, 3] * 2
    assert dict(means.makespan) == pytest.approx(dict(runs.groupby("algorithm").makespan.mean()))
    difference = pairs[pairs.metric == "collisions"].difference.item()
    assert difference == means.collisions["orca"] - means.collisions["none"] < 0


def test_compare_soccer():
    summary = pd.DataFrame(throng.compare("soccer", matches=2, cycles=200)["tables"]["summary"])
    assert summary[summary.metric == "passes"].coordination.nunique() == 2


def test_plan():
    config = {"model": {"type": "car"}, "start": [0, 0, 0], "goal": [20, 0, 0]}
    result = throng.plan(config, model={"turn_radius": 4})
    assert result["cost"] == pytest.approx(20, abs=0.3)
    assert pd.DataFrame(result["tables"]["trajectory"]).x.iloc[-1] == pytest.approx(20, abs=0.3)
    tables = throng.plan("car", queries=2)["tables"]
    assert list(pd.DataFrame(tables["plans"]).outcome) == ["found"] * 2
    assert {row["query"] for row in tables["trajectory"]} == {0, 1}


def test_no_plan_is_a_result():
    assert throng.plan(max_iterations=3)["outcome"] == "limit"


def test_sweep():
    grid = {"agents": range(4, 9, 4), "algorithm": ["orca", "rvo"]}
    result = throng.sweep("circle", grid=grid, seeds=2)
    assert (result["out"], os.listdir()) == (None, [])
    runs, summary = (pd.DataFrame(result["tables"][name]) for name in ("runs", "summary"))
    assert list(runs.agents) == [4] * 4 + [8] * 4
    assert runs.finished.dtype == bool
    assert runs.state_hash[7] == command_hash("circle", "--agents=8", "--algorithm=rvo", "--seed=2")
    means = list(runs.groupby("point").makespan.mean())
    assert list(summary[summary.metric == "makespan"]["mean"]) == pytest.approx(means)


def test_a_sweep_of_dicts_resumes_and_reports():
    study = {"scenario": HEAD_ON, "grid": {"case": {"=slow": {"dt": 0.2}, "a,b": {}}}, "seeds": 2}
    first, again = (throng.sweep(study, out="out") for _ in range(2))
    assert (first["made"], again["made"]) == (4, 0)
    assert [row["case"] for row in again["tables"]["runs"]] == ["=slow", "=slow", "a,b", "a,b"]
    assert Path(throng.report("out")["report"]).is_file()
    with pytest.raises(throng.InputError):
        throng.sweep({**study, "scenario": {**HEAD_ON, "seed": 5}}, out="out")
    assert len(list(Path("out").glob("scenario-*"))) == 1
    with pytest.raises(throng.InputError, match="no option 'widht'"):
        throng.report("out", widht=3)


def test_the_last_shard_has_the_tables():
    parts = [throng.sweep("circle", agents=4, seeds=4, shard=f"{i}/2", out="o") for i in range(2)]
    assert parts[0]["tables"] == {}
    assert len(parts[1]["tables"]["runs"]) == 4


def test_failed_runs_of_a_sweep_are_rows():
    with pytest.warns(throng.ThrongWarning, match="1 of 2 runs failed"):
        result = throng.sweep(
            "sphere", agents=4, grid={"algorithm": ["orca", "hrvo-library"]}, seeds=1
        )
    assert [row["status"] for row in result["tables"]["runs"]] == ["ok", "failed"]


@pytest.mark.parametrize(
    "send",
    [subprocess.Popen.send_signal, lambda process, number: os.killpg(process.pid, number)],
    ids=["python alone", "as a terminal does"],
)
def test_ctrl_c_lets_a_run_write_its_files(interrupt, send):
    code = """try: throng.run("crowd", agents=500, steps=10**9, state="s.csv", out="o", every=10**8)
except KeyboardInterrupt: print(len(open("s.csv").readlines()))"""
    assert interrupt(code, lambda _: Path("o").exists(), send) == "501\n"
