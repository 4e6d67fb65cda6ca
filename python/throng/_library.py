"""The C library. cffi releases the GIL for each call."""

import os
from pathlib import Path
from typing import Any

from . import _declarations
from ._declarations import PACKAGES, ffi
from ._errors import BreakdownError, InputError, OutOfMemoryError

__all__ = ["ADVICE", "NATIVE", "c_text", "check", "ffi", "lib", "python_value"]

# Beside the module that is built, since an editable install leaves this one in the checkout.
NATIVE = Path(_declarations.__file__).absolute().with_name("_native")
ADVICE = (
    "This build of throng uses libraries of the system. "
    f"On Debian or Ubuntu, these packages bring them: {PACKAGES}"
)

try:
    # Never unloaded: as Python ends, worlds and their threads can outlive this module.
    lib: Any = ffi.dlopen(str(NATIVE / "libthrong.so"), os.RTLD_NOW | os.RTLD_NODELETE)
except OSError as error:
    raise ImportError(f"{error}\n{ADVICE}") from None


def check(status: int) -> None:
    if status != lib.THRONG_OK:
        kinds = {
            lib.THRONG_ERROR_BREAKDOWN: BreakdownError,
            lib.THRONG_ERROR_OUT_OF_MEMORY: OutOfMemoryError,
        }
        raise kinds.get(status, InputError)(python_value(lib.throng_last_error()))


def c_text(text: str | os.PathLike[str]) -> Any:
    """A C string, which lives as long as what is returned."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{text!r} has a null character")
    return ffi.new("char[]", encoded)


def python_value(value: Any) -> Any:
    """A copy: a struct as a dict, an array as a list, and None for NULL and NaN."""
    if not isinstance(value, ffi.CData):
        return value if value == value else None
    kind = ffi.typeof(value)
    if kind.kind == "struct":
        return {name: python_value(getattr(value, name)) for name, _ in kind.fields}
    if kind.kind == "array":
        return [python_value(item) for item in value]
    return ffi.string(value).decode(errors="replace") if value else None
