"""A bot for any gridlaw game. Edit `choose`, then play it:

    gridlaw play tron json:'python3 starter.py' random

Standard output is for the referee. Print your own notes with `file=sys.stderr`.
"""

import json
import random
import sys
from typing import Any

Message = dict[str, Any]


def choose(start: Message, turn: Message) -> str:
    """Return the action to play.

    start["you"]     your player's name
    start["board"]   its rows, cols and terrain
    turn["state"]    your stats are in turn["state"]["players"][start["you"]]["stats"]
    turn["legal"]    what you may do, such as {"action": "Drop(3)", "name": "Drop", ...}
    """
    actions: list[str] = [entry["action"] for entry in turn["legal"]]
    return random.choice(actions)


def main() -> None:
    start: Message = {}
    for line in sys.stdin.buffer:
        message: Message = json.loads(line)
        if message["type"] == "start":
            start = message
            if start["version"] != 1:
                sys.exit("this bot knows only version 1 of the protocol")
        elif message["type"] == "turn":
            # Without the flush, the answer would wait in a buffer until time ran out.
            print(json.dumps(choose(start, message)), flush=True)


if __name__ == "__main__":
    main()
