"""Collision avoidance and motion planning for large swarms. docs/python.md is the manual."""

from ._commands import Result, compare, plan, report, run, sweep
from ._errors import BreakdownError, Error, InputError, OutOfMemoryError, ThrongWarning
from ._library import ffi as _ffi
from ._library import lib as _lib
from ._world import World

__version__: str = _ffi.string(_lib.throng_version()).decode()

__all__ = [
    "BreakdownError",
    "Error",
    "InputError",
    "OutOfMemoryError",
    "Result",
    "ThrongWarning",
    "World",
    "compare",
    "plan",
    "report",
    "run",
    "sweep",
]
