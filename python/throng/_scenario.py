"""Scenarios and settings, from Python's values."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from ._errors import InputError
from ._library import c_text, check, ffi, lib

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers, and pandas' series
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be part of a scenario or a setting")


def json_text(value: Any) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":"))
    except ValueError as error:
        raise InputError(str(error)) from None


def dotted(settings: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Keys and their JSON. A dict changes only the keys that it has, as dots would."""
    for key, value in settings.items():
        if isinstance(value, Mapping) and value and not set(".=") & set("".join(map(str, value))):
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", json_text(value)


def open_scenario(source: Source, settings: Mapping[str, Any]) -> Any:
    opened = ffi.new("throng_scenario **")
    if isinstance(source, Mapping):
        check(lib.throng_scenario_parse(c_text(json_text(source)), opened))
    else:
        check(lib.throng_scenario_open(c_text(source), opened))
    scenario = ffi.gc(opened[0], lib.throng_scenario_destroy)
    for key, value in dotted(settings):
        check(lib.throng_scenario_set(scenario, c_text(key), c_text(value)))
    return scenario


def scenario_file(source: Mapping[str, Any], settings: Mapping[str, Any]) -> bytes:
    """The contents of a file that means the same in any folder."""
    text = ffi.new("char **")
    check(lib.throng_scenario_dump(open_scenario(source, settings), text))
    return bytes(ffi.string(ffi.gc(text[0], lib.free)))
