"""What each number of an observation means."""

from typing import Any, TypeAlias

import numpy as np

from gridlaw._types import Observation

_Part: TypeAlias = tuple[str, tuple[int, int]]


class Layout:
    """An observation is a flat array: its planes, each row by row, and then its features.

    `planes` and `features` are their names. `low` and `high` are the bounds of each number.
    `dtype` is int8 if every number is 0 or 1, and float32 otherwise.
    """

    def __init__(
        self, board_size: tuple[int, int], planes: list[_Part], features: list[_Part], dtype: np.dtype[Any]
    ) -> None:
        self.board_size = board_size
        self.dtype = dtype
        self.planes = [name for name, _ in planes]
        self.features = [name for name, _ in features]
        lengths = [board_size[0] * board_size[1]] * len(planes) + [1] * len(features)
        bounds = np.array([bounds for _, bounds in planes + features], dtype)
        self.low: Observation = np.repeat(bounds[:, 0], lengths)
        self.high: Observation = np.repeat(bounds[:, 1], lengths)
        self.size = len(self.low)

    def split(self, observations: Observation) -> tuple[Observation, Observation]:
        """Gives views of the planes, as [..., plane, row, col], and of the features, as [..., feature]."""
        if observations.shape[-1] != self.size:
            raise ValueError(f"an observation has {self.size} numbers, but the shape is {observations.shape}")
        first_feature = self.size - len(self.features)
        shape = (*observations.shape[:-1], len(self.planes), *self.board_size)
        return observations[..., :first_feature].reshape(shape), observations[..., first_feature:]

    def by_name(self, observations: Observation) -> dict[str, Observation]:
        """Gives a view of each plane and each feature."""
        planes, features = self.split(observations)
        named = {name: planes[..., index, :, :] for index, name in enumerate(self.planes)}
        return named | {name: features[..., index] for index, name in enumerate(self.features)}

    def __repr__(self) -> str:
        return f"Layout(board_size={self.board_size}, planes={self.planes}, features={self.features})"
