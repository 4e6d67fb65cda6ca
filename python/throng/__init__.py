"""Collision avoidance and motion planning for large swarms. docs/python.md is the manual."""

import typing as _typing

from ._commands import Result, compare, plan, report, run, sweep
from ._errors import BreakdownError, Error, InputError, OutOfMemoryError, ThrongWarning
from ._library import ffi as _ffi
from ._library import lib as _lib

if _typing.TYPE_CHECKING:
    from ._world import World
else:
    # Only worlds need NumPy, whose import takes longer than a small run.
    def __getattr__(name):
        if name != "World":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._world import World

        globals()[name] = World
        return World

    def __dir__():
        return sorted({*globals(), *__all__})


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
