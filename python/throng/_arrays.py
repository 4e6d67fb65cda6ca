"""NumPy arrays for the library. Each is a copy, which no other thread can change during a call."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._library import c_text, ffi, lib, python_value

Floats: TypeAlias = NDArray[np.float64]
# Signed, since NumPy turns sums of unsigned and signed numbers into floats.
Ids: TypeAlias = NDArray[np.int64]

_TEXT = np.dtype(np.uintp)


def pointer(kind: str, array: NDArray[Any] | None) -> Any:
    return ffi.NULL if array is None else ffi.from_buffer(f"{kind}[]", array)


def _checked(name: str, values: ArrayLike, kinds: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked values")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if array.size and array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "whole numbers"
        raise InputError(f"{name} must be {wanted}, not {array.dtype}")
    return array


def id_array(ids: ArrayLike) -> Ids:
    array = np.array(_checked("ids", ids, "iu"), np.int64, ndmin=1)
    if array.ndim > 1:
        raise InputError(f"ids must have one dimension, not the shape {array.shape}")
    if array.size and array.min() < 0:
        raise InputError(f"there is no id {array.min()}")
    return array


def vectors(name: str, values: ArrayLike, dimensions: int, count: int | None = None) -> Floats:
    """A row for each. One vector alone serves for all."""
    array = np.array(_checked(name, values, "iuf"), np.float64, order="C")
    if array.shape == (dimensions,):
        return np.tile(array, (1 if count is None else count, 1))
    if array.shape == (0,) and not count:
        return array.reshape(0, dimensions)
    if array.ndim != 2 or array.shape[1] != dimensions or count not in (None, len(array)):
        rows = "N" if count is None else count
        raise InputError(f"{name} must have the shape ({rows}, {dimensions}), not {array.shape}")
    return array


def _scalar_type(kind: Any) -> np.dtype[Any]:
    if kind.kind == "pointer":
        return _TEXT
    letter = {"double": "f", "float": "f", "_Bool": "b"}.get(kind.cname, "i")
    return np.dtype(f"{letter}{ffi.sizeof(kind)}")


def _members(kind: Any, offset: int = 0) -> Iterator[tuple[str, tuple[Any, int]]]:
    for name, field in kind.fields:
        member, place = field.type, offset + field.offset
        if member.kind == "struct":
            yield from _members(member, place)
        elif member.kind == "array":
            yield name, ((_scalar_type(member.item), member.length), place)
        else:
            yield name, (_scalar_type(member), place)


@functools.cache
def record_type(struct: str) -> np.dtype[np.void]:
    """A struct as the header lays it out, with the members of inner structs beside its own."""
    members = dict(_members(ffi.typeof(struct)))
    layout: Any = {
        "names": list(members),
        "formats": [kind for kind, _ in members.values()],
        "offsets": [offset for _, offset in members.values()],
        "itemsize": ffi.sizeof(struct),
    }
    dtype: np.dtype[np.void] = np.dtype(layout)
    return dtype


def columns(records: NDArray[np.void], dimensions: int) -> dict[str, NDArray[Any]]:
    """While the strings that the records point to are alive."""
    result = {}
    for name in records.dtype.names or ():
        column = records[name]
        if column.dtype == _TEXT:
            places, which = np.unique(column, return_inverse=True)
            texts = [python_value(ffi.cast("char *", place)) for place in places.tolist()]
            column = np.array(texts, object)[which]
        result[name] = (column[:, :dimensions] if column.shape[1:] == (3,) else column).copy()
    return result


def agent_parameters() -> list[str]:
    """The fields of an agent that have no argument of their own."""
    own = ("position", "velocity", "has_goal", "goal", "pref_velocity")
    return [name for name in record_type("throng_agent_def").names or () if name not in own]


def _fill(column: NDArray[Any], name: str, values: Any, strings: dict[str, Any]) -> None:
    if column.dtype == _TEXT:
        array = np.array(values, object)
        for text in array.flat:
            if not isinstance(text, str):
                raise InputError(f"{name} must be text, not {text!r}")
            if text not in strings:
                strings[text] = c_text(text)
        places = [int(ffi.cast("uintptr_t", strings[text])) for text in array.flat]
        array = np.array(places, _TEXT).reshape(array.shape)
    else:
        array = _checked(name, values, "iuf" if column.dtype.kind == "f" else "iu")
    if array.shape not in (column.shape, column.shape[1:]):
        raise InputError(f"{name} must be one value, or one for each agent, not {array.shape}")
    column[...] = array
    if column.dtype.kind == "i" and (column != array).any():
        raise InputError(f"{name} is too large")


def agent_defs(
    places: Mapping[str, Floats], parameters: Mapping[str, Any], strings: dict[str, Any]
) -> NDArray[np.void]:
    """`strings` receives those that the records point to."""
    default = ffi.new("throng_agent_def *", lib.throng_default_agent_def())
    count = len(places["position"])
    defs = np.frombuffer(bytearray(ffi.buffer(default)) * count, record_type("throng_agent_def"))
    defs["has_goal"] = "goal" in places
    for name, array in places.items():
        defs[name][:, : array.shape[1]] = array
    known = agent_parameters()
    for name, values in parameters.items():
        if name not in known:
            raise InputError(f'unknown agent parameter "{name}", of: {", ".join(known)}')
        if values is not None:
            _fill(defs[name], name, values, strings)
    return defs
