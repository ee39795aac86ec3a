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
import pettingzoo

import gridlaw

MATCHES = 1024
ROUNDS = 7
SECONDS = 1.0

Contestant = Callable[[], int]
"""Plays a little, and gives the number of steps."""


def gridlaw_batch(game: str, threads: int = 1) -> Contestant:
    batch = gridlaw.VectorEnv(game, MATCHES, threads=threads)
    batch.reset()

    def step() -> int:
        batch.step(batch.random_actions())
        return MATCHES

    return step


def gridlaw_batch_drawing_in_numpy() -> Contestant:
    batch, generator = gridlaw.VectorEnv("connect_four", MATCHES), np.random.default_rng(0)
    _, masks = batch.reset()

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

    def step_all(states: Any, key: Any) -> Any:
        keys = jax.random.split(key, MATCHES + 1)
        return jax.vmap(step_one)(states, keys[1:]), keys[0]

    compiled_step, key = jax.jit(step_all), jax.random.PRNGKey(0)
    states = jax.vmap(env.init)(jax.random.split(key, MATCHES))

    def step() -> int:
        nonlocal states, key
        states, key = compiled_step(states, key)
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
    """Each is compared with the first."""
    for contestant in contestants.values():
        warm_up(contestant)
    rounds = [[steps_per_second(contestant) for contestant in contestants.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(contestants):
        line = f"{name:42}{statistics.median(rates[index] for rates in rounds):12,.0f} steps/s"
        if index > 0:
            ratios = [rates[index] / rates[0] for rates in rounds]
            line += f"{statistics.median(ratios):6.1f} times the first; {min(ratios):.1f} in the worst round"
        print(line)
    print()


def warm_up(contestant: Contestant) -> None:
    """JAX compiles at the first call, and gridlaw during the first few thousand steps."""
    contestant()
    steps_per_second(contestant)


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
        for game in ("connect_four", "chess"):
            compare({f"{game}, threads={threads}": gridlaw_batch(game, threads) for threads in (1, 2)})

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    compare(
        {
            "Pgx": pgx_batch(),
            "VectorEnv": gridlaw_batch("connect_four"),
            "VectorEnv, with actions drawn in NumPy": gridlaw_batch_drawing_in_numpy(),
        }
    )

    from pettingzoo.classic.connect_four import connect_four

    ours = {"gridlaw.env": agent_by_agent(gridlaw.env("connect_four"))}
    compare({"PettingZoo's own": agent_by_agent(pettingzoo.make("aec", "classic/connect_four-v3"))} | ours)
    compare({"PettingZoo's own, without its wrappers": agent_by_agent(connect_four.raw_env())} | ours)

    for game in gridlaw.shipped_games():
        contestant = gridlaw_batch(game)
        warm_up(contestant)
        print(f"{game:42}{steps_per_second(contestant):12,.0f} steps/s")


if __name__ == "__main__":
    main()
