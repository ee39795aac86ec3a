"""Prints random playouts per second of one of OpenSpiel's C++ games, as JSON.

Usage: openspiel.py GAME SECONDS PLAYOUTS_PER_CALL [SAMPLE]. With SAMPLE, it also plays so many matches
from Python, for their mean length and the first seat's share of wins. It needs `pip install open_spiel`.
"""

import json
import random
import sys
import time

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

THEIR_NAMES: dict[str, str] = {"reversi": "othello"}


def playouts_per_second(name: str, seconds: float, batch: int) -> float:
    game = pyspiel.load_game(THEIR_NAMES.get(name, name))
    # A search of one simulation evaluates the root once, so all rollouts run inside C++.
    evaluator = pyspiel.RandomRolloutEvaluator(batch, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 1.0, 1, 100, False, 1, False)
    playouts, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        bot.mcts_search(game.new_initial_state())
        playouts += batch
    return playouts / (time.perf_counter() - start)


def sample(name: str, matches: int) -> dict[str, object]:
    game, chooser = pyspiel.load_game(THEIR_NAMES.get(name, name)), random.Random(0)
    steps, wins = 0, 0
    for _ in range(matches):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
            steps += 1
        wins += state.returns()[0] > 0
    return {"mean_steps": steps / matches, "win_share": [wins / matches]}


if __name__ == "__main__":
    rate = playouts_per_second(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]))
    figures = sample(sys.argv[1], int(sys.argv[4])) if len(sys.argv) > 4 else {}
    print(json.dumps({"playouts_per_second": round(rate), **figures}))
