"""Many matches that are stepped together."""

import copy
import operator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlaw._loading import GameLike, as_game
from gridlaw._native import ActionError, Batch, EnvConfig, Match, RulesError
from gridlaw._types import DEFAULT_MAX_STEPS, Map, Mask, Observation, Reward, Settings

_SEED_COUNT = 2**64
_MAX_MATCHES = 2**20
_MAX_THREADS = 1024


class VectorEnv:
    """A batch of matches, stepped in Rust with the GIL released. A match that ends restarts at once.

    Match `i` begins with the seed `seed + i`, and each restart adds `num_envs`. Threads change no result.

    After a step, `seats_terminated[match, seat]` tells whose result is certain in the match that was stepped.
    `truncated_observations[match]` has the last observations of each match that reached the step limit.
    """

    def __init__(
        self,
        game: GameLike,
        num_envs: int,
        seed: int = 0,
        *,
        threads: int = 1,
        set: Settings | None = None,
        map: Map | None = None,
        reward: Reward | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
        strict: bool = True,
    ) -> None:
        self.num_envs = _within("num_envs", num_envs, 1, _MAX_MATCHES)
        self.game = as_game(game, set, map)
        self._threads = _within("threads", threads, 1, _MAX_THREADS)
        self._config = EnvConfig(self.game, reward, max_steps, strict)
        self._seats = (self.num_envs, len(self.game.players))
        self._layout = self.game.layout
        self._first_seed = _within("seed", seed, 0, _SEED_COUNT - 1)
        self._generator = np.random.default_rng(self._first_seed)
        self._batch: Batch | None = None
        self._is_running = False
        self.seats_terminated: Mask = np.zeros(self._seats, np.bool_)
        self.truncated_observations: dict[int, Observation] = {}

    @property
    def seeds(self) -> list[int]:
        """The seed of each match that is in progress."""
        return self._started_batch().seeds

    def reset(self, seed: int | None = None) -> tuple[Observation, Mask]:
        """Starts every match. Gives observations as [match, seat, number] and masks as [match, seat, action].

        A seat's mask is all false exactly if the seat has no turn.
        Without a seed, a later reset goes on to each match's next seed.
        """
        if seed is None and self._batch is not None:
            seeds = [earlier + self.num_envs for earlier in self._batch.seeds]
        else:
            first = self._first_seed if seed is None else _within("seed", seed, 0, _SEED_COUNT - 1)
            seeds = list(range(first, first + self.num_envs))
            self._generator = np.random.default_rng(first)
        observations, masks = self._blank_arrays()
        self._batch = Batch(self._config, [seed % _SEED_COUNT for seed in seeds], self._threads)
        self._batch.observe(observations.view(np.uint8), masks.view(np.uint8))
        self._is_running = True
        self.seats_terminated = np.zeros(self._seats, np.bool_)
        self.truncated_observations = {}
        return observations, masks

    def step(self, actions: ArrayLike) -> tuple[Observation, Mask, NDArray[np.float32], Mask, Mask]:
        """Plays `actions[match, seat]` for each seat that has a turn. The other entries are ignored.

        Gives observations, masks, rewards as [match, seat], and `terminated` and `truncated` as [match].
        Where a match has ended, the observations and the masks are those of the next.
        A bad action raises ActionError, and no match moves. After a RulesError, the batch must be reset.
        """
        batch = self._started_batch()
        if not self._is_running:
            raise RuntimeError("a rule has failed in this batch, so call `reset`")
        numbers = self._checked(actions)
        observations, masks = self._blank_arrays()
        rewards, seats_terminated = np.zeros(self._seats, np.float32), np.zeros(self._seats, np.bool_)
        terminated, truncated = np.zeros(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
        as_bytes = (observations.view(np.uint8), masks.view(np.uint8))
        arrays = (*as_bytes, rewards, terminated, truncated, seats_terminated)
        try:
            last_observations = batch.step(numbers, arrays)
        except RulesError:
            self._is_running = False
            raise
        self.seats_terminated = seats_terminated
        self.truncated_observations = {
            index: last.reshape(observations.shape[1:]) for index, last in last_observations
        }
        return observations, masks, rewards, terminated, truncated

    def random_actions(self) -> NDArray[np.int64]:
        """Actions for the next step: for each seat that has a turn, any of its legal ones, at random."""
        actions = np.zeros(self._seats, np.int64)
        self._started_batch().draw_actions(self._generator.bit_generator.random_raw(), actions)
        return actions

    def match(self, index: int) -> Match:
        """A copy of one match as it stands. It is played again from its start for each call."""
        return self._started_batch().to_match(range(self.num_envs)[index])

    def __copy__(self) -> "VectorEnv":
        """A shallow copy would share its matches with the original."""
        return copy.deepcopy(self)

    def _started_batch(self) -> Batch:
        if self._batch is None:
            raise RuntimeError("call `reset` first")
        return self._batch

    def _blank_arrays(self) -> tuple[Observation, Mask]:
        """Every call gives new arrays, since callers keep them."""
        observations = np.empty((*self._seats, self._layout.size), self._layout.dtype)
        return observations, np.zeros((*self._seats, self.game.action_count), np.bool_)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        """A copy of the actions, which no other thread can change while they are played."""
        array = np.asarray(actions)
        if array.shape != self._seats:
            raise ActionError(
                f"actions are [match, seat], of shape {self._seats}, but these are {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise ActionError(f"actions are whole numbers, but these are of type {array.dtype}")
        return np.array(array, dtype=np.int64, order="C")


def _within(name: str, number: int, low: int, high: int) -> int:
    if not low <= operator.index(number) <= high:
        raise ValueError(f"`{name}` goes from {low} to {high}, but is {number}")
    return operator.index(number)
