"""Prints random playouts per second of one of OpenSpiel's C++ games, as JSON.

Usage: openspiel.py GAME SECONDS PLAYOUTS_PER_CALL. It needs `pip install open_spiel`.
"""

import json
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


if __name__ == "__main__":
    rate = playouts_per_second(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]))
    print(json.dumps({"playouts_per_second": round(rate)}))
