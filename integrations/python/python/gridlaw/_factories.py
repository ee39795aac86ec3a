"""Makes the PettingZoo and Gymnasium environments. Each library is imported only when it is needed."""

import importlib.util
from typing import TYPE_CHECKING

from gridlaw._loading import GameLike, as_game
from gridlaw._native import EnvConfig
from gridlaw._types import DEFAULT_MAX_STEPS, Agent, Map, Player, RenderMode, Reward, Settings

if TYPE_CHECKING:
    from gridlaw.aec import AECEnv
    from gridlaw.gym import GymEnv
    from gridlaw.parallel import ParallelEnv


def env(
    game: GameLike,
    *,
    set: Settings | None = None,
    map: Map | None = None,
    reward: Reward | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
    strict: bool = True,
    render_mode: RenderMode | None = None,
) -> "AECEnv":
    """A PettingZoo environment in which the players choose one after another."""
    _require("pettingzoo")
    from gridlaw.aec import AECEnv

    return AECEnv(EnvConfig(as_game(game, set, map), reward, max_steps, strict), render_mode)


def parallel_env(
    game: GameLike,
    *,
    set: Settings | None = None,
    map: Map | None = None,
    reward: Reward | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
    strict: bool = True,
    render_mode: RenderMode | None = None,
) -> "ParallelEnv":
    """A PettingZoo environment that takes all players' actions at once."""
    _require("pettingzoo")
    from gridlaw.parallel import ParallelEnv

    return ParallelEnv(EnvConfig(as_game(game, set, map), reward, max_steps, strict), render_mode)


def gym_env(
    game: GameLike,
    *,
    opponent: Agent = "random",
    player: Player | None = 0,
    set: Settings | None = None,
    map: Map | None = None,
    reward: Reward | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
    strict: bool = False,
    render_mode: RenderMode | None = None,
) -> "GymEnv":
    """A Gymnasium environment for one player, with `opponent` in every other seat.

    With `player=None`, the seat is drawn anew for each match. An illegal action forfeits unless `strict`,
    since Gymnasium's own tools know nothing of masks.
    """
    _require("gymnasium")
    from gridlaw.gym import GymEnv

    config = EnvConfig(as_game(game, set, map), reward, max_steps, strict)
    return GymEnv(config, opponent, player, render_mode)


def _require(package: str) -> None:
    if importlib.util.find_spec(package) is None:
        raise ModuleNotFoundError(f"this environment needs {package}: `pip install {package}`", name=package)
