"""Every gridlaw rule file as a Python environment.

`load` gives a `Game`, which starts matches. `env`, `parallel_env`, `gym_env` and `VectorEnv` make
environments of it, and `serve` enters a policy in a contest.
"""

from gridlaw._bot import serve
from gridlaw._factories import env, gym_env, parallel_env
from gridlaw._layout import Layout
from gridlaw._loading import load, loads
from gridlaw._native import ActionError, Game, GridlawError, Match, RulesError, shipped_games
from gridlaw._types import Agent, Mask, Observation, Policy
from gridlaw._vector import VectorEnv

__all__ = [
    "ActionError",
    "Agent",
    "Game",
    "GridlawError",
    "Layout",
    "Mask",
    "Match",
    "Observation",
    "Policy",
    "RulesError",
    "VectorEnv",
    "env",
    "gym_env",
    "load",
    "loads",
    "parallel_env",
    "serve",
    "shipped_games",
]
