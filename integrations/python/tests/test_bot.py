"""`serve`, under the real referee."""

import shlex
import sys
from pathlib import Path

import pytest

import gridlaw
from support import ROOT, by_observation, load, run

TESTS = Path(__file__).parent


def bot(tmp_path, game, policy="by_observation"):
    path = tmp_path / "bot.py"
    path.write_text(f"""
import sys
sys.path.insert(0, {str(TESTS)!r})
import gridlaw
from support import by_observation
gridlaw.serve({game}, {policy})
""")
    return f"json:{shlex.join([sys.executable, '-B', str(path)])}"


def play(tmp_path, *arguments):
    """Gives the referee's verdict, each step's actions, and the bots' logs."""
    record = tmp_path / "bots.match"
    [verdict] = run(
        "play", *arguments, "--json", "--record", record, "--first-time-ms", 60_000, "--max-steps", 40
    )
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    return verdict, [line["actions"] for line in run("run", record, "--trace")], logs


@pytest.mark.parametrize(
    "name",
    [
        "connect_four",
        "battle",
        "tron_four",
        "twenty48",
        "chess",
        "squads",
        str(ROOT / "tests/user_games/tricks.rules"),
    ],
)
def test_a_served_policy_sees_what_it_saw_in_training(name, tmp_path):
    others = ["random"] * (len(load(name).players) - 1)
    _, actions, _ = play(tmp_path, name, *others, bot(tmp_path, repr(name)), "--seed", 4)
    assert actions == load(name).play(*others, by_observation, seed=4, max_steps=40).history


def test_the_settings_and_the_map_come_from_the_referee(tmp_path):
    _, actions, _ = play(
        tmp_path, "battle", bot(tmp_path, "'battle'"), "random", "--set", "heal_cost=5", "--seed", 1
    )
    game = gridlaw.load("battle", set={"heal_cost": 5})
    assert actions == game.play(by_observation, "random", seed=1, max_steps=40).history


def test_a_board_that_the_policy_would_misread_is_refused(tmp_path):
    (tmp_path / "small.map").write_text("r--\n--g\n")
    verdict, _, logs = play(
        tmp_path, "tron", bot(tmp_path, "'tron'"), "random", "--map", tmp_path / "small.map"
    )
    assert verdict["players"]["r"]["fault"] == "crash"
    assert "other observations than the policy expects" in logs


def test_other_rules_are_refused(tmp_path):
    verdict, _, logs = play(tmp_path, "tron_torus", bot(tmp_path, "'tron'"), "random")
    assert verdict["players"]["r"]["fault"] == "crash"
    assert "give the bot the same game as the referee" in logs


def test_what_a_policy_prints_goes_to_its_log(tmp_path):
    talker = bot(tmp_path, "'connect_four'", "lambda *seen: print('thinking') or by_observation(*seen)")
    verdict, _, logs = play(tmp_path, "connect_four", talker, "random")
    assert verdict["players"]["x"]["forfeit"] is None and "thinking" in logs


def test_a_policys_exception_reaches_its_log(tmp_path):
    verdict, _, logs = play(
        tmp_path, "connect_four", bot(tmp_path, "'connect_four'", "lambda *seen: 1 / 0"), "random"
    )
    assert verdict["players"]["x"]["fault"] == "crash" and "ZeroDivisionError" in logs
