"""Measures Connect Four's environments beside Pgx and PettingZoo, on one core and in one run.

    pip install pgx pettingzoo pygame-ce
    python benches/compare.py

Every step plays a random legal action, and gives observations and masks as NumPy arrays. Drawing the action
and restarting a match are counted. The contestants take turns, so that a slow spell of the machine hits all.
"""

import os
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import gridlaw

MATCHES = 1024
ROUNDS = 7
SECONDS = 1.0

Contestant = Callable[[], int]
"""Plays a little, and gives the number of steps."""


def gridlaw_batch(game: str, threads: int = 1) -> Contestant:
    batch = gridlaw.VectorEnv(game, MATCHES, threads=threads)
    _, masks = batch.reset()
    generator = np.random.default_rng(0)

    def step() -> int:
        nonlocal masks
        # Each legal action gets a random weight above 0, and the heaviest is played.
        weights = (generator.random(masks.shape, np.float32) + 1) * masks
        _, masks, *_ = batch.step(weights.argmax(axis=-1))
        return MATCHES

    return step


def pgx_batch() -> Contestant:
    import jax
    import pgx

    env = pgx.make("connect_four")

    def step_one(state: Any, key: Any) -> Any:
        legal_so_far = state.legal_action_mask.cumsum()
        action = (legal_so_far > jax.random.uniform(key) * legal_so_far[-1]).argmax()
        state = env.step(state, action)
        return jax.lax.cond(state.terminated, lambda: env.init(key), lambda: state)

    @jax.jit
    def step_all(states: Any, key: Any) -> Any:
        keys = jax.random.split(key, MATCHES + 1)
        return jax.vmap(step_one)(states, keys[1:]), keys[0]

    key = jax.random.PRNGKey(0)
    states = jax.vmap(env.init)(jax.random.split(key, MATCHES))

    def step() -> int:
        nonlocal states, key
        states, key = step_all(states, key)
        jax.device_get((states.observation, states.legal_action_mask))
        return MATCHES

    return step


def agent_by_agent(env: Any) -> Contestant:
    def play_match() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(random.choice(np.flatnonzero(seen["action_mask"]).tolist()))
            steps += 1
        return steps

    return play_match


def steps_per_second(contestant: Contestant) -> float:
    start, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < SECONDS:
        steps += contestant()
    return steps / elapsed


def compare(contestants: dict[str, Contestant]) -> None:
    """The first is compared with each of the others."""
    for contestant in contestants.values():
        contestant()
        steps_per_second(contestant)
    rounds = [[steps_per_second(contestant) for contestant in contestants.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(contestants):
        line = f"{name:42}{statistics.median(rates[index] for rates in rounds):12,.0f} steps/s"
        if index > 0:
            ratios = [rates[0] / rates[index] for rates in rounds]
            line += f"   the first is {statistics.median(ratios):.1f}x; worst round {min(ratios):.1f}x"
        print(line)
    print()


def resident_mib() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure_memory(game: str) -> None:
    contestant, steps, sizes = gridlaw_batch(game), 0, []
    for millions in (1, 5, 10, 20):
        while steps < millions * 1_000_000:
            steps += contestant()
        sizes.append(f"{resident_mib():.1f} MiB at {millions} million")
    print(f"{game}, resident memory by steps: {', '.join(sizes)}")


def main() -> None:
    measure_memory("connect_four")
    # Random play seldom ends a level, so each match lasts until the step limit.
    measure_memory("sokoban")
    print()
    if len(os.sched_getaffinity(0)) > 1:
        compare({f"2048, threads={threads}": gridlaw_batch("twenty48", threads) for threads in (2, 1)})

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    compare({"gridlaw.VectorEnv": gridlaw_batch("connect_four"), "Pgx": pgx_batch()})

    from pettingzoo.classic import connect_four_v3

    compare(
        {
            "gridlaw.env": agent_by_agent(gridlaw.env("connect_four")),
            "PettingZoo's own": agent_by_agent(connect_four_v3.env()),
            "PettingZoo's own, without its wrappers": agent_by_agent(connect_four_v3.raw_env()),
        }
    )


if __name__ == "__main__":
    main()
