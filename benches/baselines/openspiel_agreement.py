"""Replays random games of OpenSpiel in gridlaw, and compares the legal moves of every step, and the result.

Usage: openspiel_agreement.py GRIDLAW COUNT GAME... It needs `pip install open_spiel`.
It prints a line for each game, and stops with an error at the first difference that no ruling explains.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

State = Any
Position = tuple[str, int]

# Our players are in the order of OpenSpiel's player numbers. Its cap on Go's moves is lifted.
GAMES: dict[str, tuple[str, list[str]]] = {
    "checkers": ("checkers", ["black", "white"]),
    "chess": ("chess", ["black", "white"]),
    "go": ("go(board_size=9,komi=7.5,max_game_length=10000)", ["black", "white"]),
    "hex": ("hex", ["black", "white"]),
    "kalah": ("mancala", ["south", "north"]),
}
PROMOTIONS: dict[str, str] = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen"}


@dataclass
class Turn:
    player: str
    legal: list[str]
    played: str


@dataclass
class Record:
    """What gridlaw must offer and conclude. `result` is a player, `draw` or `unfinished`."""

    turns: list[Turn] = field(default_factory=list)
    result: str = "unfinished"
    rulings: set[str] = field(default_factory=set)


def chess_text(state: State, action: int) -> str:
    move = pyspiel.chess.action_to_move(action, state.board())
    squares = move.to_lan()
    start, end, choice = squares[:2], squares[2:4], squares[4:]
    if choice:
        return f"Promote({start}, {end}, {PROMOTIONS[choice]})"
    if move.is_castling():
        return f"Castle({start}, {end})"
    lands_on_nothing = state.board().at(move.to_square).type == pyspiel.chess.EMPTY
    if move.piece.type == pyspiel.chess.PAWN and start[0] != end[0] and lands_on_nothing:
        return f"EnPassant({start}, {end})"
    return f"Move({start}, {end})"


def our_text(game: str, state: State, action: int) -> str:
    if game == "chess":
        return chess_text(state, action)
    if game == "go":
        row, column = divmod(action, 9)
        return "Pass" if row == 9 else f"Place({'abcdefghi'[column]}{row + 1})"
    if game == "kalah":
        return f"Sow({action % 7})"
    text = state.action_to_string(action)
    if game == "hex":
        return f"Place({text})"
    name = "Jump" if abs(int(text[1]) - int(text[3])) == 2 else "Move"
    return f"{name}({text[:2]}, {text[2:]})"


def position(state: State) -> Position:
    """The board and who is to move, in Go or checkers. Go's text begins with a count of moves."""
    text = str(state)
    if text.startswith("GoState"):
        return text.partition("\n")[2], state.move_number() % 2
    return text, state.current_player()


def breaks_superko(state: State, action: int, seen: Counter[Position]) -> bool:
    # OpenSpiel ends the game on any repeated board, which spares us looking at the other moves.
    child = state.child(action)
    return action != 81 and child.is_terminal() and position(child) in seen


def play(game: str, seed: int) -> Record:
    their_name, players = GAMES[game]
    state, rng, record = pyspiel.load_game(their_name).new_initial_state(), random.Random(seed), Record()
    seen: Counter[Position] = Counter()
    while not state.is_terminal():
        seen[position(state)] += 1
        if game == "checkers" and seen[position(state)] == 3:
            record.result = "draw"
            record.rulings.add("a third repetition draws")
            return record
        actions = state.legal_actions()
        if game == "go":
            allowed = [action for action in actions if not breaks_superko(state, action, seen)]
            if allowed != actions:
                record.rulings.add("superko forbids a move")
            actions = allowed
        action = rng.choice(actions)
        legal = sorted(our_text(game, state, action) for action in actions)
        record.turns.append(Turn(players[state.current_player()], legal, our_text(game, state, action)))
        state.apply_action(action)
    returns = state.returns()
    if returns[0] != returns[1]:
        record.result = players[returns.index(max(returns))]
    elif game == "checkers":
        record.rulings.add("40 steps without a jump do not draw")
    elif game == "go":
        record.rulings.add("a board may come back with the other player to move")
    else:
        record.result = "draw"
    return record


def compare(gridlaw: str, game: str, record: Record, script: Path) -> None:
    def run(*flags: str) -> list[Any]:
        done = subprocess.run([gridlaw, "run", script, *flags], capture_output=True, text=True, check=False)
        if done.returncode != 0 or done.stderr:
            sys.exit(f"{script}:\n{done.stderr}")
        return [json.loads(line) for line in done.stdout.splitlines()]

    script.write_text(f"play {game}\n" + "".join(f"{turn.player}: {turn.played}\n" for turn in record.turns))
    [summary] = run("--json")
    result = summary["winner"] or summary["result"]
    if (result, summary["steps"]) != (record.result, len(record.turns)):
        sys.exit(f"{script}: {result} at step {summary['steps']}, not {record.result} at {len(record.turns)}")
    for player in GAMES[game][1]:
        theirs = {step: turn.legal for step, turn in enumerate(record.turns, 1) if turn.player == player}
        if not theirs:
            continue
        sent = run(f"--input-at={max(theirs)}", f"--player={player}", "--from-start", "--protocol=json-short")
        ours = {turn["state"]["step"]: sorted(turn["legal"]) for turn in sent if turn["type"] == "turn"}
        for step in sorted(ours | theirs):
            if ours.get(step) != theirs.get(step):
                sys.exit(f"{script}: step {step} offers {ours.get(step)}, not {theirs.get(step)}")


def main(gridlaw: str, count: int, games: list[str]) -> None:
    # The folder outlives a failure, since the error names the script that shows the difference.
    folder = Path(tempfile.mkdtemp())
    for game in games:
        records = [play(game, seed) for seed in range(count)]
        for seed, record in enumerate(records):
            script = folder / f"{game}-{seed}.match"
            compare(gridlaw, game, record, script)
            script.unlink()
        steps = sum(len(record.turns) for record in records)
        results = Counter(record.result for record in records)
        rulings = Counter(ruling for record in records for ruling in record.rulings)
        print(f"{game}: {count} games and {steps} steps agree; {dict(results)}; {dict(rulings)}", flush=True)
    folder.rmdir()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:])
