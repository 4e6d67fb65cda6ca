"""A C world, and the forms that the library's calls on it take."""

import operator
import re
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Floats, Ids, columns, id_array, pointer, record_type, vectors
from ._errors import warn
from ._library import c_text, check, ffi, lib, python_value

# The library runs for up to about twice this before Ctrl-C gets its turn.
_SLICE_SECONDS = 0.05


class Handle:
    """The world is freed only when no call holds this. Calls take turns by its lock."""

    def __init__(self, scenario: Any, backend: str, **choices: int | None) -> None:
        name = c_text(backend)
        where = ffi.new("throng_backend_def *", lib.throng_default_backend_def())
        where.name = name
        for key, value in choices.items():
            if value is not None:
                setattr(where, key, operator.index(value))
        world, steps = ffi.new("throng_world **"), ffi.new("int64_t *")
        check(lib.throng_scenario_build(scenario, where, world, steps))
        self.world = ffi.gc(world[0], lib.throng_world_destroy)
        self.lock = threading.RLock()
        self.dimensions: int = lib.throng_world_get_info(self.world).dimensions
        self.duration: int | None = steps[0]
        self._warned: set[str] = set()
        self._give_warnings()

    def _give_warnings(self) -> None:
        self.may_warn = False
        index = 0
        while text := python_value(lib.throng_world_get_warning(self.world, index)):
            index += 1
            # Its counts change as agents are added.
            if (kind := re.sub(r"\d+", "", text)) not in self._warned:
                self._warned.add(kind)
                warn(text)

    def advance(self, steps: int, take: Callable[[Any, int], bool]) -> None:
        """In slices, which change no result, until `take` says that it is done."""
        with self.lock:
            if self.may_warn:
                self._give_warnings()
            size = 1
            while True:
                size, start = min(size, steps), time.monotonic()
                steps -= size
                if take(self.world, size) or not steps:
                    return
                slow = time.monotonic() - start > _SLICE_SECONDS
                size = (size + 1) // 2 if slow else size * 2

    def select(self, ids: ArrayLike | None) -> tuple[Any, int]:
        """Under the lock: the ids and the count of a bulk call."""
        if ids is None:
            return ffi.NULL, lib.throng_world_agent_count(self.world)
        array = id_array(ids)
        return pointer("throng_agent_id", array), len(array)

    def get_state(self, ids: ArrayLike | None, which: int) -> Floats:
        with self.lock:
            chosen, count = self.select(ids)
            result = np.empty((count, self.dimensions))
            both = [ffi.NULL, ffi.NULL]
            both[which] = pointer("double", result)
            check(lib.throng_world_get_state(self.world, chosen, count, *both))
        return result

    def get_records(self, get: Any, struct: str, ids: ArrayLike | None) -> dict[str, NDArray[Any]]:
        with self.lock:
            chosen, count = self.select(ids)
            records = np.zeros(count, record_type(struct))
            check(get(self.world, chosen, count, pointer(struct, records)))
            return columns(records, self.dimensions)

    def put(self, put: Any, ids: ArrayLike | None, **arrays: ArrayLike | None) -> None:
        with self.lock:
            chosen, count = self.select(ids)
            packed = [
                None if values is None else vectors(name, values, self.dimensions, count)
                for name, values in arrays.items()
            ]
            check(put(self.world, chosen, count, *[pointer("double", one) for one in packed]))

    def add_bodies(self, add: Any, defs: Any) -> Ids:
        ids = np.empty(len(defs), np.int64)
        with self.lock:
            check(add(self.world, defs, len(ids), pointer("throng_obstacle_id", ids)))
        return ids
