"""PettingZoo's and Gymnasium's own checks."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import gridlaw
from support import every_game, load, pick_all

# The checks warn of matters of taste, such as agents that are not named like "player_0".
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@every_game
def test_api(name):
    api_test(gridlaw.env(load(name), max_steps=200), num_cycles=300)


@every_game
def test_parallel_api(name):
    parallel_api_test(gridlaw.parallel_env(load(name), max_steps=200), num_cycles=300)


@every_game
def test_seed(name):
    seed_test(lambda: gridlaw.env(load(name)))


@every_game
def test_parallel_seed(name):
    # This check ignores masks, so its illegal actions must forfeit.
    parallel_seed_test(lambda: gridlaw.parallel_env(load(name), strict=False))


@every_game
def test_check_env(name):
    check_env(gridlaw.gym_env(load(name), render_mode="ansi"))


@pytest.mark.parametrize("vector", [gymnasium.vector.SyncVectorEnv, gymnasium.vector.AsyncVectorEnv])
def test_gymnasiums_vector_wrappers_play_whole_matches(vector):
    envs = vector([lambda: gridlaw.gym_env("connect_four", player=None, strict=True)] * 2)
    generator, rewards = np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(200):
        _, reward, terminated, _, info = envs.step(pick_all(info["action_mask"], generator))
        rewards.extend(reward[terminated])
    envs.close()
    assert {-1, 1} <= set(rewards) <= {-1, 0, 1}
