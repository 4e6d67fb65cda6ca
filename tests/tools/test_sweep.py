"""The tables of a sweep, as pandas reads them."""

import json
from pathlib import Path

import pandas as pd
import pytest

STORED = Path(__file__).parents[1] / "formats/sweep-1"

# Student's t for a two-sided 95% interval, with 7 degrees of freedom.
T_7 = 2.364624


def sweep(throng, study, status=0):
    (throng.folder / "study.json").write_text(json.dumps(study))
    throng("sweep", "study.json", "--out", "results", status=status)
    return read_tables(throng.folder / "results")


def read_tables(folder):
    runs = pd.read_csv(folder / "runs.csv", dtype={"state_hash": str})
    return runs, pd.read_csv(folder / "summary.csv")


def test_the_summary_follows_from_the_runs(throng):
    grid = {"agents": [8, 20], "algorithm": ["orca", "rvo"]}
    runs, summary = sweep(throng, {"scenario": "crossing", "grid": grid, "seeds": 8})
    assert list(runs.run) == list(range(32))
    assert runs.finished.dtype == bool
    assert runs.collisions.dtype == "int64"
    assert runs.obstacle_collisions.isna().all()

    groups = runs.groupby(["agents", "algorithm"]).min_separation
    found = summary[summary.metric == "min_separation"].set_index(["agents", "algorithm"])
    margin = T_7 * groups.sem()
    for column, wanted in {
        "mean": groups.mean(),
        "median": groups.median(),
        "deviation": groups.std(),
        "low": groups.mean() - margin,
        "high": groups.mean() + margin,
    }.items():
        assert list(found[column]) == pytest.approx(list(wanted), rel=1e-5, abs=1e-7)
    assert set(found.unit) == {"m"}


def test_names_stay_text(throng):
    names = ["=1+1", " @SUM(A1)", "-2+3", 'a,"b"', "<script>é", "two\nlines"]
    study = {
        "scenario": "circle",
        "grid": {"=name": {name: {} for name in names}, "agent_defaults.radius": [-1, 0.5]},
        "set": {"agents": 3},
        "seeds": 1,
    }
    runs, summary = sweep(throng, study, status=1)
    wanted = ["'=1+1", "' @SUM(A1)", "'-2+3", 'a,"b"', "<script>é", "two?lines"]
    assert list(runs["'=name"].unique()) == wanted
    assert list(summary["'=name"].unique()) == wanted
    assert list(runs["agent_defaults.radius"].unique()) == [-1, 0.5]
    assert list(runs.error.notna()) == list(runs.status == "failed") == [True, False] * 6


def test_the_stored_tables_open():
    runs, summary = read_tables(STORED)
    assert runs.groupby("status").size().to_dict() == {"failed": 3, "ok": 9}
    assert list(summary[summary.metric == "makespan"]["count"]) == [3, 3, 3, 0]
