"""The types and the defaults that several modules share."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Observation: TypeAlias = NDArray[np.int8 | np.float32]
Mask: TypeAlias = NDArray[np.bool_]

Action: TypeAlias = str | SupportsIndex
Player: TypeAlias = str | SupportsIndex
Policy: TypeAlias = Callable[[Observation, Mask], Action]
Agent: TypeAlias = str | Policy

Settings: TypeAlias = Mapping[str, object]
Map: TypeAlias = str | os.PathLike[str] | Sequence[str]
Reward: TypeAlias = Literal["result", "score"]
RenderMode: TypeAlias = Literal["ansi", "human"]

DEFAULT_MAX_STEPS = 10_000
