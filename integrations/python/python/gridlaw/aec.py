"""PettingZoo's agent-by-agent interface. `gridlaw.env` makes one."""

from typing import Any

import pettingzoo
from pettingzoo.utils.env import AECIterable

from gridlaw._native import EnvConfig
from gridlaw._pettingzoo import MaskedObservation, PettingZooEnv
from gridlaw._types import Action, RenderMode

__all__ = ["AECEnv"]


class AECEnv(PettingZooEnv, pettingzoo.AECEnv[str, MaskedObservation, Action | None]):
    """Players who act in the same step choose one after another, and see nothing of each other's choices."""

    def __init__(self, config: EnvConfig, render_mode: RenderMode | None) -> None:
        super().__init__(config, render_mode)
        self.metadata["is_parallelizable"] = False
        self._waiting: list[int] = []
        self._chosen: list[tuple[int, Action | None]] = []

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._start(seed)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._waiting, self._chosen = [], []
        vars(self).pop("_skip_agent_selection", None)
        # The rules may put a player out before the first step.
        self._take_in(self._episode.step([]))

    def agent_iter(self, max_iter: int = 2**63) -> AECIterable[str, MaskedObservation, Action | None]:
        """Without the check, a loop before the first `reset` would end at once, in silence."""
        self._check_is_running()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> MaskedObservation:
        return self._observe(agent)

    def step(self, action: Action | None) -> None:
        self._check_is_running()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self._seats[agent]
        if len(self._waiting) > 1:
            self._chosen.append((seat, self._episode.check(seat, action)))
            rewards = [0.0] * len(self.possible_agents)
        else:
            rewards = self._episode.step([*self._chosen, (seat, action)])
            self._chosen = []
        self._waiting.pop(0)
        self._cumulative_rewards[agent] = 0.0
        self._take_in(rewards)

    def _take_in(self, rewards: list[float]) -> None:
        """Notes what the last choice led to, and selects the next agent."""
        episode = self._episode
        terminated, is_truncated = episode.terminated, episode.is_truncated
        seats = [(agent, self._seats[agent]) for agent in self.agents]
        self.rewards = {agent: rewards[seat] for agent, seat in seats}
        self.terminations = {agent: terminated[seat] for agent, seat in seats}
        self.truncations = {agent: is_truncated and not terminated[seat] for agent, seat in seats}
        self._accumulate_rewards()

        self._waiting = self._waiting or episode.choosing
        self.agent_selection: str = (
            self.possible_agents[self._waiting[0]] if self._waiting else self.agents[0]
        )
        self._deads_step_first()
        self._show()
