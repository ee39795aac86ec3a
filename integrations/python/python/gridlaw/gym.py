"""Gymnasium's interface, for one player among built-in agents or policies. `gridlaw.gym_env` makes one."""

from typing import Any

import gymnasium
import numpy as np

from gridlaw._native import EnvConfig, Episode
from gridlaw._single import SingleMatchEnv, draw_seed
from gridlaw._types import Action, Agent, Mask, Observation, Player, RenderMode

__all__ = ["GymEnv"]


class GymEnv(SingleMatchEnv, gymnasium.Env[Observation, Action]):
    """`info["action_mask"]` and `action_masks()` give the legal actions. `opponent` may be replaced."""

    def __init__(
        self, config: EnvConfig, opponent: Agent, player: Player | None, render_mode: RenderMode | None
    ) -> None:
        super().__init__(config, render_mode)
        self.observation_space = self._observation_box()
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)
        config.check_agent(opponent)
        self.opponent = opponent
        self._fixed_seat = None if player is None else self.game.seat(player)
        self._seat = 0
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seat = self._fixed_seat
        if seat is None:
            seat = int(self.np_random.integers(len(self.game.players)))
        match_seed = draw_seed(self.np_random) if seed is None else seed
        self._started = Episode(self._config, match_seed, (self.opponent, seat))
        self._seat, self._is_running = seat, True
        self._show()
        return self._observe()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise RuntimeError("no match is in progress, so call `reset`")
        episode, seat = self._episode, self._seat
        # A match can end before the player's first turn. Only a step can report that.
        choices = [(seat, action)] if seat in episode.choosing else []
        reward = episode.step(choices, (self.opponent, seat))[seat]
        terminated = episode.terminated[seat]
        truncated = episode.is_truncated and not terminated
        self._is_running = not (terminated or truncated)
        observation, info = self._observe()
        self._show()
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """The legal actions, under the name that sb3-contrib looks for."""
        return np.asarray(self._observe()[1]["action_mask"], np.bool_)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation, mask = self._episode.observe(self._seat)
        if self._is_running and self._seat not in self._episode.choosing:
            mask[:] = True
        return observation, {"action_mask": mask.view(np.int8), "seat": self._seat}
