import copy
import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import throng
from throng import InputError, World

STARTS = np.array([[-5.0, 0.0], [5.0, 0.5], [0.0, 9.0]])
SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]]


def state_hash(world):
    return world.metrics()["state_hash"]


@pytest.mark.parametrize("scenario", ["circle", "sphere", "pillars"])
def test_a_world_runs_as_the_command_does(scenario):
    summary = throng.run(scenario, agents=20, seed=2)
    world = World(scenario, agents=20, seed=2)
    metrics = world.run()
    assert metrics == pytest.approx({key: summary[key] for key in metrics})
    assert world.info()["steps"] == summary["steps"]


def test_steps_give_one_state_however_they_are_cut():
    at_once, singly = World("crowd", agents=200), World("crowd", agents=200, backend="scalar")
    at_once.step(77)
    for _ in range(77):
        singly.step()
    assert singly.info()["backend"] == "scalar"
    wanted = throng.run("crowd", agents=200, steps=77)["state_hash"]
    assert state_hash(at_once) == state_hash(singly) == wanted


@pytest.mark.parametrize("obstacle", [SQUARE, {"polygon": SQUARE}])
def test_arrays_give_what_a_scenario_does(obstacle):
    own = {
        "radius": [0.3, 0.5, 0.4],
        "max_neighbors": [3, 4, 5],
        "algorithm": ["orca", "hrvo", "vo"],
    }
    agents = [
        {"position": start, "goal": -start, **{key: own[key][i] for key in own}}
        for i, start in enumerate(STARTS)
    ]
    scenario = {"agents": agents, "agent_defaults": {"sensor": "noisy"}, "dt": 0.05}
    summary = throng.run(scenario, obstacles=[{"polygon": SQUARE}])
    world = World.from_arrays(
        STARTS, goals=-STARTS, obstacles=[obstacle], dt=0.05, sensor="noisy", **own
    )
    assert world.run()["state_hash"] == summary["state_hash"]
    read = world.agents([2, 1])
    assert_allclose(read["radius"], [0.4, 0.5])
    assert_array_equal(read["goal"], -STARTS[[2, 1]])
    assert list(read["algorithm"]) == ["vo", "hrvo"]
    assert list(read["max_neighbors"]) == [5, 4]


def test_edits_go_by_id():
    world = World.from_arrays(STARTS + 5e6)
    world.remove_agents([1])
    [new] = world.add_agents([5e6, 5e6 - 30])
    assert (len(world), list(world.ids())) == (3, [0, new, 2])
    world.set_pref_velocities([[1, 0], [0, -1]], ids=[2, new])
    world.set_goals([5e6 - 6, 5e6], ids=0)
    world.step(20)
    assert_allclose(world.positions([new, 2]) - 5e6, [[0, -32], [2, 9]], atol=1e-3)
    assert list(world.statuses()["arrived"]) == [True, False, False]
    world.set_state([[5e6, 5e6], [5e6 + 2, 5e6]], [0.5, 0], ids=[0, 2])
    assert_array_equal(world.velocities([2]), [[0.5, 0]])
    assert world.neighbors(2).tolist() == [[2, -1], [-1, -1], [0, -1]]
    with pytest.raises(InputError, match="there is no agent 1 "):
        world.positions([1])


def test_a_goal_after_velocities_is_a_new_trip():
    world = World.from_arrays([[0, 0]], pref_velocities=[1, 0])
    world.step(30)
    world.set_goals([13, 0])
    assert world.run()["extra_time"] == pytest.approx(0, abs=1e-3)


def test_solids_stop_an_agent_until_they_are_removed():
    world = World.from_arrays([[-3, 0, 0]], pref_velocities=[1, 0, 0])
    ids = world.add_solids([0, -9, -9], [1, 9, 9])
    world.step(100)
    assert -0.6 < world.positions()[0, 0] < -0.49
    world.remove_obstacles(ids)
    world.step(50)
    assert world.positions()[0, 0] > 4


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda array: array.astype(">f4"),
        lambda array: np.repeat(array, 2, axis=1)[:, ::2],
        lambda array: array[::-1].copy()[::-1],
    ],
)
def test_any_layout_of_an_array_serves(form):
    assert_array_equal(World.from_arrays(form(STARTS)).positions(), STARTS)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.set_goals(STARTS[:2]), r"shape \(3, 2\), not \(2, 2\)"),
        (lambda w: w.set_goals(STARTS.T), "shape"),
        (lambda w: w.set_goals(STARTS.ravel()), "shape"),
        (lambda w: w.set_goals(STARTS, ids=[0]), "shape"),
        (lambda w: w.set_goals([]), "shape"),
        (lambda w: w.set_goals(None), "goals"),
        (lambda w: w.set_goals([[0, 0], [1], [2, 2]]), "goals"),
        (lambda w: w.set_goals(STARTS * 1j), "numbers"),
        (lambda w: w.set_goals(STARTS.astype(str)), "numbers"),
        (lambda w: w.set_goals(np.ma.masked_less(STARTS, 0)), "masked"),
        (lambda w: w.set_state(velocities=[[0, 0], [0, 0], [0, np.nan]]), "agent 2: velocity"),
        (lambda w: w.set_pref_velocities([[0, 0], [1e9, 0]], [2, 1]), "agent 1: pref_velocity"),
        (lambda w: w.positions([0.5]), "whole"),
        (lambda w: w.positions([True, False, True]), "whole"),
        (lambda w: w.positions([[0]]), "one dimension"),
        (lambda w: w.positions([-1]), "no id -1"),
        (lambda w: w.positions([2**40]), "no agent"),
        (lambda w: w.remove_agents(None), "whole"),
        (lambda w: w.add_agents([0, 0, 0]), "shape"),
        (lambda w: w.add_agents([0, 0], radius=-1), "radius"),
        (lambda w: w.add_agents([0, 0], radius=[1, 2]), "one for each"),
        (lambda w: w.add_agents([0, 0], raduis=1), "unknown"),
        (lambda w: w.add_agents([0, 0], sensor=4096), "text"),
        (lambda w: w.add_agents([0, 0], algorithm="orca\0"), "null"),
        (lambda w: w.add_agents([0, 0], max_neighbors=2**32 + 1), "too large"),
        (lambda w: w.add_agents([0, 0], goals=[1, 1], pref_velocities=[1, 1]), "not both"),
        (lambda w: w.add_obstacles([[[0, 0, 0], [1, 1, 1]]]), "shape"),
        (lambda w: w.add_obstacles([[]]), "vert"),
        (lambda w: w.add_solids([0, 0, 0], [1, 1, 1]), "3"),
        (lambda w: w.step(-1), "cannot take -1 steps"),
        (lambda w: w.run(), "no agent has a goal"),
        (lambda _: World("circle", backend="cuda"), "cuda"),
        (lambda _: World(agent_defaults={"radius": 1}), "add_agents"),
    ],
)
def test_bad_input_changes_nothing(call, message):
    world = World.from_arrays(STARTS)
    before = state_hash(world)
    with pytest.raises(InputError, match=message):
        call(world)
    assert state_hash(world) == before


def test_an_empty_world():
    world = World(metrics=False)
    world.step(3)
    assert world.add_agents([]).shape == world.agents()["radius"].shape == (0,)
    assert world.positions().shape == world.positions([]).shape == (0, 2)
    assert (world.metrics()["arrived"], world.metrics()["collisions"]) == (0, None)


def test_a_warning_comes_once():
    world = World.from_arrays(STARTS, max_neighbors=0)
    with pytest.warns(throng.ThrongWarning, match="max_neighbors") as caught:
        world.step()
        world.add_agents([20, 20], max_neighbors=0)
        world.step()
    assert len(caught) == 1


def test_results_outlive_the_world():
    with World.from_arrays(STARTS, name=["a", "b", "é"]) as world:
        agents = world.agents()
    gc.collect()
    assert list(agents["name"]) == ["a", "b", "é"]
    world.close()
    for call in world.step, world.run, world.positions, world.info, world.metrics, world.ids:
        with pytest.raises(InputError, match="closed"):
            call()


def test_a_copy_is_refused_since_it_would_be_the_same_world():
    with pytest.raises(TypeError, match="copied"):
        copy.copy(World())


def test_an_argument_may_close_the_world():
    world = World.from_arrays(STARTS)

    class Closing:
        def __array__(self, dtype=None, copy=None):
            world.close()
            gc.collect()
            return STARTS

    world.set_goals(Closing())
    with pytest.raises(InputError, match="closed"):
        world.step()


def test_threads_take_turns_on_one_world():
    world = World("crowd", agents=300)

    def work(thread):
        for _ in range(20):
            world.step(2)
            ids = world.add_agents([100 + 10 * thread, 0])
            assert world.positions(ids).shape == (1, 2)
            world.remove_agents(ids)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert (world.info()["steps"], len(world)) == (160, 300)


def test_another_thread_can_end_a_long_step():
    world = World("crowd", agents=300)
    threading.Timer(0.3, world.close).start()
    with pytest.raises(InputError, match="closed"):
        world.step(10**9)


def test_ctrl_c_leaves_a_world_that_can_go_on(interrupt):
    code = """world = throng.World("crowd", agents=300)
try: print(); world.step(10**9)
except KeyboardInterrupt: world.step()
print(world.info()["steps"], world.metrics()["state_hash"])"""
    steps, found = interrupt(code, lambda process: process.stdout.readline()).split()
    assert found == throng.run("crowd", agents=300, steps=steps)["state_hash"]
