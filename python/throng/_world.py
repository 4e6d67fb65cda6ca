"""A world in this process."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._arrays import Floats, Ids, id_array, pointer, vectors
from ._errors import InputError
from ._handle import Handle
from ._library import check, ffi, lib, python_value
from ._scenario import Source, open_scenario


class World:
    """Agents and obstacles that Python steps, reads and edits.

    Arrays have a row for each of `ids`, or without those for each agent in the order of `ids()`.
    """

    _handle: Handle | None = None

    def __init__(
        self,
        scenario: Source | None = None,
        /,
        *,
        backend: str = "auto",
        device: int | None = None,
        threads: int | None = None,
        lanes: int | None = None,
        set: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        """From a built-in scenario, a file or a dict, or else empty. Settings are its keys."""
        settings = {key: value for key, value in settings.items() if value is not None}
        settings.update(set or {})
        is_empty = scenario is None and "agents" not in settings
        if is_empty and any(
            key.partition(".")[0] in ("agent_defaults", "groups") for key in settings
        ):
            raise InputError("agents that are added take their parameters from add_agents")
        opened = open_scenario({"agents": []} if scenario is None else scenario, settings)
        handle = Handle(opened, backend, device=device, threads=threads, lanes=lanes)
        if is_empty and "duration" not in settings:
            handle.duration = None
        self._handle = handle

    @classmethod
    def from_arrays(
        cls,
        positions: ArrayLike,
        *,
        goals: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        pref_velocities: ArrayLike | None = None,
        obstacles: Iterable[ArrayLike | Mapping[str, Any]] = (),
        **keywords: Any,
    ) -> "World":
        """Obstacles are polygons, or dicts as in a scenario. Other keywords are agent parameters,
        as for `add_agents`, or settings, as for `World`."""
        known = _arrays.agent_parameters()
        # One algorithm for all is the world's, so that agents added later run it too.
        if isinstance(keywords.get("algorithm"), str):
            known.remove("algorithm")
        parameters = {name: keywords.pop(name) for name in known if name in keywords}
        keywords.setdefault("dimensions", 3 if np.shape(positions)[-1:] == (3,) else 2)
        listed = list(obstacles)
        world = cls(obstacles=[one for one in listed if isinstance(one, Mapping)], **keywords)
        if polygons := [one for one in listed if not isinstance(one, Mapping)]:
            world.add_obstacles(polygons)
        world.add_agents(
            positions,
            goals=goals,
            velocities=velocities,
            pref_velocities=pref_velocities,
            **parameters,
        )
        return world

    def close(self) -> None:
        """Frees the world. Steps under way in another thread end with an InputError."""
        self._handle = None

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be copied or pickled; build another, and use set_state")

    def _open(self) -> Handle:
        if (handle := self._handle) is None:
            raise InputError("the world is closed")
        return handle

    def __len__(self) -> int:
        with (handle := self._open()).lock:
            return handle.select(None)[1]

    def step(self, steps: int = 1) -> None:
        """Takes exactly so many steps. After Ctrl-C, the world is whole and can go on."""

        def take(world: Any, size: int) -> bool:
            self._open()
            check(lib.throng_world_step_many(world, size))
            return False

        self._open().advance(operator.index(steps), take)

    def run(self, most_steps: int | None = None) -> dict[str, Any]:
        """Steps until all have arrived or are stuck, by default at most to the end of the
        scenario's duration. Returns the metrics."""
        progress = ffi.new("throng_progress *")

        def take(world: Any, size: int) -> bool:
            self._open()
            check(lib.throng_world_run(world, size, progress))
            return bool(progress.settled)

        with (handle := self._open()).lock:
            if most_steps is None and handle.duration is not None:
                most_steps = max(handle.duration - self.info()["steps"], 0)
            elif most_steps is None:
                take(handle.world, 0)
                if not progress.with_goal:
                    raise InputError("no agent has a goal, so say how many steps to take at most")
                most_steps = np.iinfo(np.int64).max
            self._open().advance(operator.index(most_steps), take)
            return self.metrics()

    def info(self) -> dict[str, Any]:
        """What really runs, the steps so far and their time."""
        with (handle := self._open()).lock:
            info: dict[str, Any] = python_value(lib.throng_world_get_info(handle.world))
        stages = info.pop("stages")[: info.pop("stage_count")]
        return {**info, "stage_seconds": {stage["name"]: stage["seconds"] for stage in stages}}

    def metrics(self) -> dict[str, Any]:
        """The outcome so far, under the keys of `throng.run`."""
        metrics = ffi.new("throng_metrics *")
        with (handle := self._open()).lock:
            check(lib.throng_world_get_metrics(handle.world, metrics))
        values: dict[str, Any] = python_value(metrics[0])
        names = list(values)
        if not values.pop("measured"):
            values.update(dict.fromkeys(names[names.index("measured") + 1 :]))
        return {**values, "state_hash": f"{metrics.state_hash:016x}"}

    def ids(self) -> Ids:
        """Agents count from 0 until one is removed. An id never comes to mean another agent."""
        with (handle := self._open()).lock:
            ids = np.empty(handle.select(None)[1], np.int64)
            check(lib.throng_world_get_ids(handle.world, pointer("throng_agent_id", ids), len(ids)))
        return ids

    def positions(self, ids: ArrayLike | None = None) -> Floats:
        return self._open().get_state(ids, 0)

    def velocities(self, ids: ArrayLike | None = None) -> Floats:
        return self._open().get_state(ids, 1)

    def statuses(self, ids: ArrayLike | None = None) -> dict[str, NDArray[np.bool_]]:
        """Whether each has arrived, is stuck, is gone, has collided and is idle."""
        return self._open().get_records(lib.throng_world_get_statuses, "throng_agent_status", ids)

    def agents(self, ids: ArrayLike | None = None) -> dict[str, NDArray[Any]]:
        """An array for every field of an agent, such as "goal". An "algorithm" of None is the
        world's."""
        return self._open().get_records(lib.throng_world_get_agents, "throng_agent_def", ids)

    def neighbors(self, width: int, ids: ArrayLike | None = None) -> Ids:
        """The ids of up to `width` that each agent avoids, the nearest first, and then -1."""
        with (handle := self._open()).lock:
            chosen, count = handle.select(ids)
            found = np.empty((count, width), np.int64)
            rows = pointer("throng_agent_id", found)
            check(lib.throng_world_get_neighbors(handle.world, chosen, count, found.shape[1], rows))
        return found

    def set_state(
        self,
        positions: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        ids: ArrayLike | None = None,
    ) -> None:
        self._open().put(
            lib.throng_world_set_state, ids, positions=positions, velocities=velocities
        )

    def set_goals(self, goals: ArrayLike, ids: ArrayLike | None = None) -> None:
        """A goal other than the present one starts a new trip."""
        self._open().put(lib.throng_world_set_goals, ids, goals=goals)

    def set_pref_velocities(self, velocities: ArrayLike, ids: ArrayLike | None = None) -> None:
        """Takes away the agents' goals."""
        self._open().put(lib.throng_world_set_pref_velocities, ids, velocities=velocities)

    def add_agents(
        self,
        positions: ArrayLike,
        *,
        goals: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        pref_velocities: ArrayLike | None = None,
        **parameters: Any,
    ) -> Ids:
        """A parameter, such as `radius` or `sensor`, is one value or one for each. Returns ids."""
        if goals is not None and pref_velocities is not None:
            raise InputError("agents have goals or pref_velocities, not both")
        with (handle := self._open()).lock:
            places = {"position": vectors("positions", positions, handle.dimensions)}
            ids = np.empty(len(places["position"]), np.int64)
            given = {"goal": goals, "velocity": velocities, "pref_velocity": pref_velocities}
            for name, values in given.items():
                if values is not None:
                    places[name] = vectors(name, values, handle.dimensions, len(ids))
            strings: dict[str, Any] = {}
            defs = pointer("throng_agent_def", _arrays.agent_defs(places, parameters, strings))
            new_ids = pointer("throng_agent_id", ids)
            check(lib.throng_world_add_agents(handle.world, defs, len(ids), new_ids))
            handle.may_warn = True
        return ids

    def remove_agents(self, ids: ArrayLike) -> None:
        self._open().put(lib.throng_world_remove_agents, id_array(ids))

    def add_obstacles(self, polygons: Iterable[ArrayLike]) -> Ids:
        """In 2D. Each has a row for a vertex, and two vertices make a wall. Returns their ids."""
        arrays = [vectors("a polygon", polygon, 2) for polygon in polygons]
        defs = [{"vertices": pointer("double", one), "vertex_count": len(one)} for one in arrays]
        return self._open().add_bodies(
            lib.throng_world_add_obstacles, ffi.new("throng_obstacle_def[]", defs)
        )

    def add_solids(self, low: ArrayLike, high: ArrayLike, radius: float = 0) -> Ids:
        """In 3D: all within `radius` of boxes between these corners. Equal corners make spheres."""
        lows = vectors("low", low, 3)
        corners = zip(lows.tolist(), vectors("high", high, 3, len(lows)).tolist(), strict=True)
        defs = [{"min": least, "max": most, "radius": radius} for least, most in corners]
        return self._open().add_bodies(
            lib.throng_world_add_solids, ffi.new("throng_solid_def[]", defs)
        )

    def remove_obstacles(self, ids: ArrayLike) -> None:
        self._open().put(lib.throng_world_remove_obstacles, id_array(ids))
