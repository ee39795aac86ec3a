"""Trains a Connect Four player against `random`, with Stable-Baselines3.

pip install sb3-contrib
python train.py
gridlaw play connect_four json:'python train.py serve' search --first-time-ms 20000
"""

import sys
from pathlib import Path

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gridlaw

# A referee runs a bot in an empty folder, so the model is kept beside this file.
MODEL = Path(__file__).with_name("connect_four.zip")

game = gridlaw.load("connect_four")


def train() -> MaskablePPO:
    envs = make_vec_env(lambda: gridlaw.gym_env(game, opponent="random", player=None), n_envs=32, seed=0)
    model = MaskablePPO("MlpPolicy", envs, n_steps=64, batch_size=256, learning_rate=1e-3, gamma=0.9, seed=0)
    return model.learn(200_000)


def policy_of(model: MaskablePPO) -> gridlaw.Policy:
    return lambda observation, mask: int(model.predict(observation, action_masks=mask, deterministic=True)[0])


def wins(policy: gridlaw.Policy, seed: int) -> bool:
    """The policy moves first in every other match."""
    if seed % 2 == 0:
        return game.play(policy, "random", seed=seed).winners == ["x"]
    return game.play("random", policy, seed=seed).winners == ["o"]


if sys.argv[1:] == ["serve"]:
    gridlaw.serve(game, policy_of(MaskablePPO.load(MODEL)))
else:
    model = train()
    model.save(MODEL)
    won = sum(wins(policy_of(model), seed) for seed in range(1000))
    print(f"It won {won} of 1000 matches against `random`.")
