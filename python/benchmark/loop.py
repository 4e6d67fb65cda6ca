"""Times a loop that sets preferred velocities, steps and reads positions: in Python on throng, in
C, and on pyrvo if that is installed. All get the same agents and velocities, and one thread."""

import argparse
import gc
import importlib.util
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import throng

# With the library's defaults, these are the agents of the scenario "crowd".
RADIUS, NEIGHBOR_DIST = 0.25, 5
WARM_UP, STEPS = 20, 50


def make_work(agents):
    """The crowd's starts, and for each step the velocities that head for its goals."""
    with throng.World("crowd", agents=agents, metrics=False, symmetry_breaking=False) as world:
        crowd = world.agents()
        velocities = []
        for _ in range(WARM_UP + STEPS):
            way = crowd["goal"] - world.positions()
            length = np.maximum(np.linalg.norm(way, axis=1), 1)
            velocities.append(way * (crowd["pref_speed"] / length)[:, None])
            world.step()
    return crowd, np.array(velocities)


def timed(loop, velocities):
    """By this thread's CPU time, as in loop.c, and without the garbage collector, as in timeit."""
    loop(velocities[:WARM_UP])
    gc.disable()
    start = time.thread_time()
    positions = loop(velocities[WARM_UP:])
    seconds = time.thread_time() - start
    gc.enable()
    return seconds, np.array(positions)


def on_throng(crowd, velocities):
    world = throng.World.from_arrays(
        crowd["position"],
        radius=RADIUS,
        neighbor_dist=NEIGHBOR_DIST,
        metrics=False,
        symmetry_breaking=False,
        threads=1,
    )

    def loop(steps):
        for wanted in steps:
            world.set_pref_velocities(wanted)
            world.step()
            positions = world.positions()
        return positions

    return *timed(loop, velocities), world


def on_pyrvo(crowd, velocities, time_step):
    import pyrvo

    keys = "neighbor_dist max_neighbors time_horizon time_horizon_obstacles radius max_speed"
    simulator = pyrvo.RVOSimulator(time_step, *(crowd[key][0].item() for key in keys.split()))
    ids = [simulator.add_agent(tuple(position)) for position in crowd["position"].tolist()]
    put, get = simulator.set_agent_pref_velocity, simulator.get_agent_position

    def loop(steps):
        for wanted in steps:
            for i, velocity in enumerate(wanted):
                put(i, velocity)
            simulator.do_step()
            positions = [get(i).to_tuple() for i in ids]
        return positions

    # Made beforehand, so that pyrvo pays for no conversion from NumPy.
    return timed(loop, [list(map(tuple, step.tolist())) for step in velocities])


def in_c(program, crowd, velocities):
    arguments = [program, *map(str, (len(crowd["position"]), WARM_UP, STEPS, RADIUS))]
    data = crowd["position"].tobytes() + velocities.tobytes()
    seconds, state_hash = subprocess.check_output(arguments, input=data).split()
    return float(seconds), state_hash.decode()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=10000)
    parser.add_argument("--rounds", type=int, default=9, help="to take the medians of")
    built = Path(__file__).parents[2] / "build/throng-loop"
    parser.add_argument("--c-loop", default=built, help="the program built from loop.c")
    options = parser.parse_args()
    has_pyrvo = importlib.util.find_spec("pyrvo") is not None

    crowd, velocities = make_work(options.agents)
    times = {"throng in Python": [], "throng in C": [], **({"pyrvo": []} if has_pyrvo else {})}
    for _ in range(options.rounds):
        seconds, positions, world = on_throng(crowd, velocities)
        times["throng in Python"].append(seconds)
        seconds, state_hash = in_c(options.c_loop, crowd, velocities)
        times["throng in C"].append(seconds)
        if state_hash != world.metrics()["state_hash"]:
            sys.exit("The loops in C and in Python ended in different states.")
        if has_pyrvo:
            seconds, peer_positions = on_pyrvo(crowd, velocities, world.info()["time_step"])
            times["pyrvo"].append(seconds)

    print("{agents} agents on {device}, {lanes} lanes".format(**vars(options), **world.info()))
    print(f"{'':18}{'ns/agent-step':>14}{'/ Python':>10}")
    for name, rounds in times.items():
        each = statistics.median(rounds) * 1e9 / (options.agents * STEPS)
        ratio = statistics.median(np.divide(rounds, times["throng in Python"]))
        print(f"{name:18}{each:14.1f}{ratio:10.2f}")
    if has_pyrvo:
        ways = np.linalg.norm([positions, peer_positions] - crowd["position"], axis=2).mean(axis=1)
        print(f"Our agents got {ways[0] / ways[1]:.3f} times as far as pyrvo's.")
    else:
        print("pyrvo is not installed.")


if __name__ == "__main__":
    main()
