"""PettingZoo's interface for simultaneous actions. `gridlaw.parallel_env` makes one."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import pettingzoo

from gridlaw._native import ActionError
from gridlaw._pettingzoo import MaskedObservation, PettingZooEnv
from gridlaw._types import Action

__all__ = ["ParallelEnv"]

_Observations: TypeAlias = dict[str, MaskedObservation]
_Infos: TypeAlias = dict[str, dict[str, Any]]


class ParallelEnv(PettingZooEnv, pettingzoo.ParallelEnv[str, MaskedObservation, Action]):
    """`infos[agent]["acting"]` tells who has a turn. The action of any other agent is ignored."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observations, _Infos]:
        self._start(seed)
        self._show()
        return self._observe_all(self.agents)

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        self._check_is_running()
        episode, stepped = self._episode, self.agents
        for agent in actions.keys() - self._seats.keys():
            raise ActionError(f"there is no agent {agent!r}; the agents are {self.possible_agents}")
        acting = [self.possible_agents[seat] for seat in episode.choosing]
        if missing := [agent for agent in acting if agent not in actions]:
            raise ActionError(f"this step needs an action for each of {acting}, but has none for {missing}")
        paid = episode.step([(self._seats[agent], actions[agent]) for agent in acting])

        terminated, is_truncated = episode.terminated, episode.is_truncated
        rewards = {agent: paid[self._seats[agent]] for agent in stepped}
        terminations = {agent: terminated[self._seats[agent]] for agent in stepped}
        truncations = {agent: is_truncated and not terminations[agent] for agent in stepped}
        self.agents = [agent for agent in stepped if not (terminations[agent] or truncations[agent])]
        observations, infos = self._observe_all(stepped)
        self._show()
        return observations, rewards, terminations, truncations, infos

    def _observe_all(self, agents: list[str]) -> tuple[_Observations, _Infos]:
        choosing = self._episode.choosing
        observations = {agent: self._observe(agent) for agent in agents}
        infos = {agent: {"acting": self._seats[agent] in choosing} for agent in agents}
        for agent in self.agents:
            # Callers sample an action for every agent that is left, which an empty mask would break.
            if not infos[agent]["acting"]:
                observations[agent]["action_mask"][:] = 1
        return observations, infos
