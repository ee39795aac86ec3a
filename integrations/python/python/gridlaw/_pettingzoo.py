"""What the two PettingZoo environments share."""

from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridlaw._native import EnvConfig, Episode
from gridlaw._single import SingleMatchEnv, draw_seed
from gridlaw._types import Observation, RenderMode


class MaskedObservation(TypedDict):
    observation: Observation
    action_mask: NDArray[np.int8]


class PettingZooEnv(SingleMatchEnv):
    """The agents are the game's players, by name."""

    def __init__(self, config: EnvConfig, render_mode: RenderMode | None) -> None:
        super().__init__(config, render_mode)
        self.possible_agents = self.game.players
        self.agents: list[str] = []
        count = self.game.action_count
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=self._observation_box(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self.possible_agents
        }
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def _start(self, seed: int | None) -> None:
        """A seed is that of the match, and also decides those of the matches that follow without one."""
        self._started = Episode(self._config, draw_seed(self._seeds) if seed is None else seed)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)

    def _observe(self, agent: str) -> MaskedObservation:
        observation, mask = self._episode.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def _check_is_running(self) -> None:
        if not self.agents:
            raise RuntimeError("no match is in progress, so call `reset`")
