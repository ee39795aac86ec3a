"""Makes games from names, paths, texts and pickles."""

import functools
import numbers
import os
from collections.abc import Mapping
from typing import TypeAlias

from gridlaw import _native
from gridlaw._native import Game
from gridlaw._types import Map, Settings

GameLike: TypeAlias = Game | str | os.PathLike[str]


def load(game: str | os.PathLike[str], *, set: Settings | None = None, map: Map | None = None) -> Game:
    """Loads a shipped game by its name, or a rule file by its path.

    `set` changes params, as `--set` does. `map` replaces the board: it is a path, or a list of rows.
    A file that is wrong raises RulesError, whose text is the diagnostic.
    """
    return _compile(os.fspath(game), False, set, map)


def loads(text: str, *, set: Settings | None = None, map: Map | None = None) -> Game:
    """Like `load`, for the text of a rule file."""
    return _compile(text, True, set, map)


def as_game(game: GameLike, settings: Settings | None, map: Map | None) -> Game:
    if not isinstance(game, Game):
        return load(game, set=settings, map=map)
    if settings is not None or map is not None:
        raise ValueError("this game is loaded already, so give `set` and `map` to `gridlaw.load` instead")
    return game


@functools.lru_cache(maxsize=16)
def unpack(packed: str) -> Game:
    """Pickles name this function. The cache lets many pickled matches share one compiled game."""
    return _native.unpack(packed)


def _compile(game: str, is_text: bool, settings: Settings | None, map: Map | None) -> Game:
    if not isinstance(settings, Mapping | None):
        raise TypeError(f'`set` is a dict such as {{"block": 20}}, but this is {settings!r}')
    written = [f"{name}={_written(value)}" for name, value in (settings or {}).items()]
    if map is None or isinstance(map, str | os.PathLike):
        return _native.compile(game, is_text, written, map, None)
    # The rows may come from `readlines`.
    return _native.compile(game, is_text, written, None, "\n".join(row.rstrip("\r\n") for row in map))


def _written(value: object) -> str:
    """A value as a rule file writes it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | numbers.Integral):
        return str(value)
    if isinstance(value, tuple):
        return f"({', '.join(_written(part) for part in value)})"
    if isinstance(value, list):
        return f"[{', '.join(_written(item) for item in value)}]"
    raise TypeError(
        f"a setting is a whole number, a bool, a cell as a tuple, a list, or a text in the rules "
        f"language, but this is {value!r}"
    )
