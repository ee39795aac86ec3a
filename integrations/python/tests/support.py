"""Games to test on, random play, and the `gridlaw` program."""

import functools
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import gridlaw

ROOT = Path(__file__).parents[3]
PROGRAM = Path(os.environ.get("GRIDLAW", ROOT / "target/debug/gridlaw")).resolve()

# Beside the shipped games: some that were written as users would, and two that have a value of every type.
OTHER_FILES = [
    *(ROOT / f"tests/user_games/{name}.rules" for name in ("auction", "brigade", "rovers", "tricks")),
    *(ROOT / f"tests/protocols/{name}.rules" for name in ("every_type", "every_table")),
]
NAMES = [*gridlaw.shipped_games(), *map(str, OTHER_FILES)]
every_game = pytest.mark.parametrize("name", NAMES, ids=lambda name: Path(name).stem)

load = functools.cache(gridlaw.load)


def rules(text, **options):
    return gridlaw.loads(f'game "Test"\n{text}', **options)


def pick(mask, generator):
    return int(generator.choice(np.flatnonzero(mask)))


def pick_all(masks, generator):
    return ((generator.random(masks.shape) + 1) * masks).argmax(axis=-1)


def first_legal(observation, mask):
    return int(mask.argmax())


def by_observation(observation, mask):
    """A policy whose choice changes with any number of its observation."""
    weights = np.arange(1, observation.size + 1) ** 2 % 1009
    legal = np.flatnonzero(mask)
    return int(legal[int(observation.astype(np.float64) @ weights) % len(legal)])


def run(*arguments, cwd=None):
    """Runs the `gridlaw` program, and gives each line that it prints, read as JSON."""
    ran = subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False, cwd=cwd
    )
    assert ran.returncode == 0, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


def plain(value):
    """Nested arrays as lists, so that `==` compares them."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.tobytes() if isinstance(value, np.ndarray) else value


def play_aec(env, generator, limit=10**6):
    """Plays on at random. Gives all that the environment showed."""
    shown = []
    for agent in env.agent_iter(limit):
        seen, _, terminated, truncated, _ = last = env.last()
        shown.append((agent, last))
        env.step(None if terminated or truncated else pick(seen["action_mask"], generator))
    return shown


def play_parallel(env, observations, generator, limit=10**6):
    shown = []
    while env.agents and len(shown) < limit:
        shown.append(
            env.step({agent: pick(observations[agent]["action_mask"], generator) for agent in env.agents})
        )
        observations = shown[-1][0]
    return shown


def play_gym(env, generator, limit=10**6):
    shown = []
    while len(shown) < limit and not (shown and (shown[-1][2] or shown[-1][3])):
        shown.append(env.step(pick(env.action_masks(), generator)))
    return shown


def play_batch(batch, masks, generator, steps):
    shown = []
    for _ in range(steps):
        shown.append(batch.step(pick_all(masks, generator)))
        masks = shown[-1][1]
    return shown
