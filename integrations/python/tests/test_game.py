"""Loading a game, and what it says of itself."""

import subprocess
import sys

import numpy as np
import pytest

import gridlaw
from support import ROOT, every_game, load, rules


def test_a_game_describes_itself():
    game = gridlaw.load("battle_teams", set={"block": 20})
    assert (game.title, game.board_size, game.params["block"]) == ("Two against two", (3, 4), 20)
    assert game.players == ["first", "second", "third", "fourth"]
    assert game.teams == {"west": ["first", "third"], "east": ["second", "fourth"]}
    assert (game.seat("third"), load("tron").digest) == (2, "db4fec0c835a961e")


def test_action_numbers_follow_the_rule_file():
    assert [load("tron").action_name(number) for number in range(4)] == ["LEFT", "RIGHT", "UP", "DOWN"]
    assert load("connect_four").action_number("Drop(5)") == 5
    assert load("tic_tac_toe").action_number("Mark((2, 1))") == 7


@every_game
def test_action_numbers_are_dense_and_lead_back_to_their_names(name):
    game = load(name)
    for number in range(0, game.action_count, 1 + game.action_count // 200):
        text = game.action_name(number)
        assert game.action_name(game.action_number(text)) == text
    with pytest.raises(gridlaw.ActionError, match=f"this game has {game.action_count}"):
        game.action_name(game.action_count)


def test_settings_are_python_values_or_text():
    text = """
        param size = 1
        param fast = false
        param start = (0, 0)
        param way = up
        param holes = [(0, 0)]
        param shape = ["#"]
        board 3 by 3
        player solo
        action Wait { }
    """
    given = {"size": np.int64(-2), "fast": True, "start": (1, 2), "way": "left", "holes": [(0, 1), (2, 2)]}
    params = rules(text, set=given | {"shape": '["###"]'}).params
    assert params == given | {"way": (0, -1), "shape": [(0, -1), (0, 0), (0, 1)]}


def test_a_map_is_a_path_or_rows(tmp_path):
    (tmp_path / "lane.map").write_text("r--g\n")
    for map in (tmp_path / "lane.map", str(tmp_path / "lane.map"), ["r--g"], ["r--g\r\n"]):
        assert gridlaw.load("tron", map=map).start()["pos"] == {"r": (0, 0), "g": (0, 3)}


def test_a_bad_file_raises_its_diagnostic(tmp_path):
    path = tmp_path / "typo.rules"
    path.write_text('game "Typo" extends battle\n\nlose when hq <= 0\n')
    with pytest.raises(gridlaw.RulesError) as raised:
        gridlaw.load(path)
    for part in ("error[unknown-name]", "typo.rules:3:11", "lose when hq <= 0", "`hp`"):
        assert part in str(raised.value)
    assert "\x1b" not in str(raised.value)


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        ("conect_four", {}, gridlaw.RulesError, "connect_four"),
        ("missing.rules", {}, gridlaw.RulesError, "missing.rules"),
        ("battle", {"set": {"blok": 1}}, gridlaw.RulesError, "`block`"),
        ("battle", {"set": {"block": True}}, gridlaw.RulesError, "block"),
        ("battle", {"set": {"block": 2**70}}, gridlaw.RulesError, "1180591620717411303424"),
        ("battle", {"set": {"block": 1.5}}, TypeError, "1.5"),
        ("battle", {"set": ["block=1"]}, TypeError, "`set` is a dict"),
        ("tron", {"map": "missing.map"}, gridlaw.RulesError, "missing.map"),
        ("tron", {"map": ["r?g"]}, gridlaw.RulesError, "r?g"),
    ],
)
def test_what_cannot_be_loaded_says_why(game, options, error, words):
    with pytest.raises(error) as raised:
        gridlaw.load(game, **options)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "make", [gridlaw.env, gridlaw.parallel_env, gridlaw.gym_env, lambda game: gridlaw.VectorEnv(game, 1)]
)
def test_a_game_with_too_many_actions_is_refused_with_the_reason(make):
    amazons = load(str(ROOT / "tests/user_games/amazons.rules"))
    with pytest.raises(
        gridlaw.GridlawError, match=f"{amazons.action_count} actions.*at most 65536.*separate steps"
    ):
        make(amazons)
    assert len(amazons.start().legal_actions()) == 2176


def test_a_game_with_too_large_an_observation_is_refused_with_the_reason():
    game = rules("board 256 by 256\nplayer solo\nvar marks[i in 1 to 20] = none\naction Wait { }")
    with pytest.raises(gridlaw.GridlawError, match=r"limit of 1048576 numbers at `marks\[17\]`"):
        gridlaw.gym_env(game)


def test_numpy_is_the_only_package_that_is_needed():
    program = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, typing_extensions=None)
import gridlaw
print(gridlaw.VectorEnv("connect_four", 2).reset()[1].shape)
gridlaw.env("connect_four")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert ran.stdout == "(2, 2, 7)\n"
    assert "pip install pettingzoo" in ran.stderr
