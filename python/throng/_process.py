"""Starting the command, and reading what it says."""

import errno
import json
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

from ._declarations import OPTIONS
from ._errors import BreakdownError, Error, InputError, warn
from ._library import ADVICE, NATIVE
from ._scenario import dotted, json_text

DONE, FAILED, BAD_INPUT, NOT_LOADED, INTERRUPTED = 0, 1, 2, 127, 130


def _execute(arguments: list[str]) -> tuple[int, str, str]:
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [NATIVE / "throng", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            # Under mpirun, each Python has its own work, and the command is no rank.
            env={**os.environ, "THRONG_MPI": "0"},
        ) as process,
    ):
        assert process.stdout
        try:
            output = process.stdout.read()
            process.wait()
        except KeyboardInterrupt:
            # At once, so that with the terminal's own signal it counts as one. The command then
            # closes its files.
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
        finally:
            process.kill()
            process.wait()
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    if process.returncode == NOT_LOADED:
        raise Error(f"{said}{ADVICE}")
    if process.returncode in (INTERRUPTED, -signal.SIGINT):
        raise KeyboardInterrupt
    return process.returncode, output.decode(errors="replace"), said


def _word(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable):
        return ",".join(map(_word, value))
    return str(value)


def _axis(values: Any) -> str:
    if isinstance(values, str):
        return values
    if isinstance(values, Mapping) or not isinstance(values, Iterable):
        raise InputError(f"an axis of grid takes a list, not {values!r}; a study can have cases")
    return ",".join(map(json_text, values))


def sort_keywords(command: str, keywords: Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """Those that are options, as arguments; and the others, which are settings."""
    known = OPTIONS[command]
    options: list[str] = []
    settings: dict[str, Any] = {}
    for key, value in keywords.items():
        name = key.replace("_", "-")
        if value is None:
            continue
        if name == "set":
            settings.update(value)
        elif name == "grid" and name in known and isinstance(value, Mapping):
            options += [f"--grid={axis}={_axis(values)}" for axis, values in value.items()]
        elif known.get(name) is False:
            options += [f"--{name}"] if value else []
        # The keys "agents" and "events" can be more than their options can.
        elif name in known and name != "agents" and not isinstance(value, bool | Mapping):
            options.append(f"--{name}={_word(value)}")
        else:
            settings[key] = value
    if settings and "set" not in known:
        raise InputError(f"{command} has no option {next(iter(settings))!r} of that kind")
    return options, settings


def set_options(settings: Mapping[str, Any]) -> list[str]:
    pairs = list(dotted(settings))
    for key, _ in pairs:
        if "=" in key:
            raise InputError(f'the key {key!r} has a "="; give it in the scenario')
    return [f"--set={key}={value}" for key, value in pairs]


def call(command: str, options: list[str], source: str | None, scratch: str = "") -> dict[str, Any]:
    """The command's JSON. `scratch` is a folder of ours, which no message should name."""
    arguments = [command, "--json", *options, "--", *([] if source is None else [source])]
    try:
        status, output, said = _execute(arguments)
    except OSError as error:
        if error.errno != errno.E2BIG:
            raise
        raise InputError("a setting is too long; give it in the scenario, as a dict") from None
    if scratch:
        output, said = (text.replace(scratch + os.sep, "") for text in (output, said))

    complaints = []
    for line in said.splitlines():
        if line.startswith("throng: warning: "):
            warn(line.removeprefix("throng: warning: "))
        elif re.match(r"throng( [a-z]+)?: ", line):
            complaints.append(line.partition(": ")[2])
    message = "\n".join(complaints) or said
    if status == BAD_INPUT:
        raise InputError(message)
    result: dict[str, Any] = json.loads(output) if output and status in (DONE, FAILED) else {}
    if status == FAILED and command == "sweep" and result.get("failed"):
        warn(message)
    # Without a complaint, no plan was found, and that is a result.
    elif not result or (status == FAILED and (complaints or command != "plan")):
        failure = BreakdownError(message or f"throng {command} ended with status {status}")
        failure.result = result or None
        raise failure
    return result
