"""Results as lists of flat rows, which pandas.DataFrame takes."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

Table: TypeAlias = list[dict[str, Any]]

# These can look like numbers.
_TEXT_COLUMNS = {"state_hash", "host", "version"}


def _flat(record: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    row: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, Mapping):
            row.update(_flat(value, f"{prefix}{key}."))
        elif not isinstance(value, list):
            row[prefix + key] = value
    return row


def _by_metric(own: Mapping[str, Any], of_events: Mapping[str, Any] | None) -> dict[str, Any]:
    """With the names that a sweep has."""
    return {**own, **{f"event_{metric}": value for metric, value in (of_events or {}).items()}}


def _estimates(label: str, name: str, row: Mapping[str, Any]) -> Table:
    estimates = _by_metric(row["statistics"], row.get("event_stats"))
    return [{label: name, "metric": metric, **estimates[metric]} for metric in estimates]


def of_comparison(result: Mapping[str, Any]) -> dict[str, Table]:
    summary: Table = []
    if "algorithms" not in result:  # soccer
        for name, side in result.items():
            if isinstance(side, Mapping) and "statistics" in side:
                summary += _estimates("coordination", name, side)
        return {"summary": summary}
    for row in result["algorithms"]:
        summary += _estimates("algorithm", row["algorithm"], row)
    tests = _by_metric(result["pairs"], result["event_pairs"])
    return {
        "summary": summary,
        "pairs": [{"metric": metric, **pair} for metric in tests for pair in tests[metric]],
        "runs": [_flat(run) for run in result["runs"]],
    }


def _trajectory(plan: Mapping[str, Any], result: Mapping[str, Any]) -> Iterable[dict[str, Any]]:
    states = result["state names"]
    controls = [f"control.{name}" if name in states else name for name in result["control names"]]
    for node in plan.get("trajectory") or []:
        yield dict(zip(states + controls, node["state"] + node["control"], strict=True))


def of_plan(result: Mapping[str, Any]) -> dict[str, Table]:
    if "plans" not in result:
        return {"trajectory": list(_trajectory(result, result))}
    plans = list(enumerate(result["plans"]))
    return {
        "plans": [{"query": i, **_flat(plan)} for i, plan in plans],
        "trajectory": [
            {"query": i, **node} for i, plan in plans for node in _trajectory(plan, result)
        ],
    }


def _text(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?= *[-=+@\t\r\n])", "", cell)


def _value(column: str, cell: str) -> Any:
    if not cell:
        return None
    if column not in _TEXT_COLUMNS and re.fullmatch(r"true|false|-?[0-9][0-9.e+-]*", cell):
        try:
            return json.loads(cell)
        except ValueError:
            pass
    return _text(cell)


def of_sweep(folder: Path, whole: bool) -> dict[str, Table]:
    tables = {}
    for name in ("summary", "runs"):
        path = folder / (f"{name}.csv" if whole else f"{name}.partial.csv")
        with path.open(encoding="utf-8", errors="replace", newline="") as file:
            tables[name] = [
                {_text(column): _value(column, cell) for column, cell in row.items()}
                for row in csv.DictReader(file)
            ]
    return tables
