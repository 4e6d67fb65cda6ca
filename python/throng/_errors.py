"""Exceptions and warnings. Their messages are the library's."""

import sys
import warnings
from types import FrameType
from typing import Any


class Error(Exception):
    """The base of the package's exceptions."""


class InputError(Error, ValueError):
    """Bad input, a file that cannot be read, or a back end that is missing."""


class OutOfMemoryError(InputError, MemoryError):
    """A world does not fit in the memory."""


class BreakdownError(Error, RuntimeError):
    """A run broke down, or its output could not be written. `result` has what there is of it."""

    result: dict[str, Any] | None = None


class ThrongWarning(UserWarning):
    """A setting that is allowed but will likely spoil the result, or failed runs of a sweep."""


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ThrongWarning, stacklevel=level)
