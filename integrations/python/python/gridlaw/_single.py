"""What the environments of a single match share."""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces

from gridlaw._native import EnvConfig, Episode, Match
from gridlaw._types import RenderMode

RENDER_MODES = ["ansi", "human"]


class SingleMatchEnv:
    """Holds the game and the episode, and shows them."""

    def __init__(self, config: EnvConfig, render_mode: RenderMode | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"`render_mode` is one of {RENDER_MODES}, not {render_mode!r}")
        self.game = config.game
        self.render_mode: str | None = render_mode
        self.metadata: dict[str, Any] = {
            "name": config.game.title,
            "render_modes": list(RENDER_MODES),
            "render_fps": 4,
        }
        self._config = config
        self._started: Episode | None = None

    @property
    def match(self) -> Match:
        """A copy of the match as it stands. It is played again from its start for each use."""
        return self._episode.to_match()

    def render(self) -> Any:
        """The board and the stats as text, which is returned in the mode "ansi" and printed in "human"."""
        if self.render_mode == "human":
            print(self._episode)
            return None
        return str(self._episode)

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> Any:
        """A shallow copy would share its match with the original."""
        return copy.deepcopy(self)

    @property
    def _episode(self) -> Episode:
        if self._started is None:
            raise RuntimeError("call `reset` first")
        return self._started

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _observation_box(self) -> "spaces.Box[Any]":
        layout = self.game.layout
        return spaces.Box(layout.low, layout.high, dtype=layout.dtype.type)


def draw_seed(generator: np.random.Generator) -> int:
    """A match's seed. It has 53 bits, which any reader of JSON keeps exactly."""
    return int(generator.integers(2**53))
