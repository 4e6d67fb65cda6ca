"""The subcommands of throng, as functions.

A keyword is the option of that name. Any other is a key of the scenario or config, as for --set.
"""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _tables
from ._errors import InputError
from ._process import call, set_options, sort_keywords
from ._scenario import Source, json_text, scenario_file

Result: TypeAlias = dict[str, Any]


def _perform(command: str, source: Source | None, keywords: Mapping[str, Any]) -> Result:
    options, settings = sort_keywords(command, keywords)
    if not isinstance(source, Mapping):
        name = None if source is None else os.fspath(source)
        return call(command, options + set_options(settings), name)
    with tempfile.TemporaryDirectory() as scratch:
        if command in ("run", "compare"):
            path = Path(scratch, "scenario.json")
            path.write_bytes(scenario_file(source, settings))
        else:
            path = Path(scratch, "config.json" if command == "plan" else "study.json")
            path.write_text(json_text(source), "utf-8")
            options += set_options(settings)
        return call(command, options, str(path), scratch)


def run(scenario: Source, /, **options: Any) -> Result:
    """Simulates a built-in scenario, a file or a dict, and returns the summary."""
    return _perform("run", scenario, options)


def compare(scenario: Source, /, **options: Any) -> Result:
    """Runs the same seeds under each algorithm. Its "tables" are summary, pairs and runs."""
    result = _perform("compare", scenario, options)
    return {**result, "tables": _tables.of_comparison(result)}


def plan(config: Source | None = None, /, **options: Any) -> Result:
    """Plans a trajectory; see its "outcome". Its "tables" are trajectory, and for a batch plans."""
    result = _perform("plan", config, options)
    return {**result, "tables": _tables.of_plan(result)}


@contextlib.contextmanager
def _with_files(study: Source | None, folder: Path) -> Iterator[Source | None]:
    """Saves a study's scenario among the results, under a name that a resumed sweep gets too."""
    key = "scenario" if isinstance(study, Mapping) and "scenario" in study else "plan"
    if not isinstance(study, Mapping) or not isinstance(source := study.get(key), Mapping):
        yield study
        return
    text = scenario_file(source, {}) if key == "scenario" else json_text(source).encode()
    path = folder.absolute() / f"{key}-{hashlib.sha256(text).hexdigest()[:12]}.json"
    is_new = not path.exists()
    if is_new:
        folder.mkdir(parents=True, exist_ok=True)
        # Another shard may read it at any time.
        part = path.with_suffix(f".{os.urandom(16).hex()}")
        part.write_bytes(text)
        part.replace(path)
    try:
        yield {**study, key: path}
    except InputError:
        if is_new:
            path.unlink()
        raise


def sweep(
    study: Source | None = None, /, *, out: str | os.PathLike[str] | None = None, **options: Any
) -> Result:
    """Runs a grid of parameters and seeds. Its "tables" are summary and runs.

    With `out`, the results stay in that folder, and the same call resumes there.
    """
    if out is None:
        with tempfile.TemporaryDirectory() as scratch:
            return {**sweep(study, out=Path(scratch, "out"), **options), "out": None}
    with _with_files(study, Path(out)) as saved:
        result = _perform("sweep", saved, {**options, "out": out})
    # Of several shards, only the last writes tables.
    written = result["whole"] or options.get("shard") is None
    return {**result, "tables": _tables.of_sweep(Path(out), result["whole"]) if written else {}}


def report(folder: str | os.PathLike[str], /, **options: Any) -> Result:
    """Writes figures and a page for a folder that `out` named, and returns their names."""
    return _perform("report", os.fspath(folder), options)
