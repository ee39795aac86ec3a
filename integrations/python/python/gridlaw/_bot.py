"""A policy as a bot for the `json` protocol."""

import contextlib
import sys

from gridlaw import _native
from gridlaw._loading import GameLike, as_game
from gridlaw._types import Policy


def serve(game: GameLike, policy: Policy) -> None:
    """Plays for a referee on standard input and output, until that input ends.

    `policy` gets the observation and the mask that an environment would give it, and returns an action.
    What it prints goes to standard error, since a referee would take it for an answer.
    """
    if not callable(policy):
        raise TypeError(f"a policy is a function of an observation and a mask, but this is {policy!r}")
    bot = _native.Bot(as_game(game, None, None), policy)
    answers = sys.stdout.buffer
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            answer = bot.answer(line.decode())
            if answer is not None:
                answers.write(f"{answer}\n".encode())
                answers.flush()
