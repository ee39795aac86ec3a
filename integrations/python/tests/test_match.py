"""Playing a `Match` by hand, and with agents."""

import html
import re

import numpy as np
import pytest

import gridlaw
from support import first_legal, load, rules, run

FAILS_AT_THE_SECOND_SPLIT = """
    player solo
    stat tries = 0
    stat share = 0
    action Split {
      tries += 1
      share = 6 / (2 - tries)
    }
    action Wait { }
"""


def test_steps_go_by_name_by_number_or_by_player():
    match = load("battle").start()
    match.step("MoveRight", load("battle").action_number("DoubleLeft"))
    match.step({"second": np.int32(0), 0: "BladeStrike"})
    assert match.history == [
        {"first": "MoveRight", "second": "DoubleLeft"},
        {"first": "BladeStrike", "second": "Guard"},
    ]
    assert match["pos"] == {"first": (1, 1), "second": (1, 1)}
    assert (match["hp"]["second"], match["mp"]["first"], match.steps) == (85, 75, 2)


def test_a_match_tells_how_it_stands():
    small = 'game "Small" extends connect_four\noverride board 2 by 4'
    match = gridlaw.loads(small, set={"length": 3}).start()
    for column in (0, 0, 1, 1):
        match.step(column)
    assert (match.legal_actions(), match.legal_numbers()) == (["Drop(2)", "Drop(3)"], [2, 3])
    assert (match.acting, match.result, match.is_over, match.scores) == (["x"], "unfinished", False, None)
    match.step("Drop(2)")
    assert (match.acting, match.result, match.winners, match.ranks) == ([], "win", ["x"], {"x": 1, "o": 2})
    assert match.legal_actions() == [] and not match.observe("x")[1].any()
    assert "x wins" in repr(match)


def test_values_of_every_shape_are_plain_python():
    state = (
        rules("""
        kind gem { ruby, opal }
        board 1 by 2
        player ann
        player bob
        stat worth[g in gem] = 3
        var shelf[i in 1 to 2]: gem = nothing
        var at: cell = nowhere
        var span = 2 to 5
        var crew = [bob]
        layer height = 7
        action Wait { }
    """)
        .start()
        .state
    )
    assert state == {
        "worth": {"ann": {"ruby": 3, "opal": 3}, "bob": {"ruby": 3, "opal": 3}},
        "shelf": {1: None, 2: None},
        "at": None,
        "span": (2, 5),
        "crew": ["bob"],
        "height": [[7, 7]],
    }


def test_an_unknown_variable_lists_the_known_ones():
    match = load("battle").start()
    assert "hp" in match and "health" not in match
    with pytest.raises(KeyError, match="pos, hp, mp, shield"):
        match["health"]


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        (["Drop(0)"], gridlaw.ActionError, "when (0, col) in empty"),
        ([0], gridlaw.ActionError, "Drop(0)"),
        (["Drip(1)"], gridlaw.ActionError, "`Drop`"),
        (["Drop(9)"], gridlaw.ActionError, "Drop(9)"),
        ([""], gridlaw.ActionError, "action"),
        ([7], gridlaw.ActionError, "no action number 7"),
        ([-1], gridlaw.ActionError, "no action number -1"),
        ([2**80], gridlaw.ActionError, "no action number"),
        ([None], gridlaw.ActionError, "x"),
        ([], gridlaw.ActionError, "one action for each of: x"),
        ([1, 1], gridlaw.ActionError, "one action for each of: x"),
        ([{"o": 1}], gridlaw.ActionError, "one action for each of: x"),
        ([{"z": 1}], ValueError, "the players are x, o"),
        ([1.0], TypeError, "a name or a whole number"),
        ([True], TypeError, "a name or a whole number"),
        ([[1]], TypeError, "a name or a whole number"),
    ],
)
def test_a_bad_action_says_why_and_changes_nothing(actions, error, words):
    match = load("connect_four").start()
    for _ in range(6):
        match.step(0)
    before = (match.state, match.history)
    with pytest.raises(error, match=re.escape(words)):
        match.step(*actions)
    assert (match.state, match.history) == before


def test_no_step_follows_the_end():
    with pytest.raises(gridlaw.ActionError, match="the match is over"):
        load("connect_four").play("random", "random").step(0)


def test_a_rule_that_fails_leaves_no_step_half_done():
    match = rules(FAILS_AT_THE_SECOND_SPLIT).start()
    match.step("Split")
    with pytest.raises(gridlaw.RulesError, match=re.escape("6 / (2 - tries)")):
        match.step("Split")
    assert (match.steps, match["tries"]) == (1, {"solo": 1})


def test_a_rule_that_fails_leaves_an_environment_as_it_was():
    env = gridlaw.gym_env(rules(FAILS_AT_THE_SECOND_SPLIT))
    env.reset()
    before, *_ = env.step("Split")
    with pytest.raises(gridlaw.RulesError, match="zero"):
        env.step("Split")
    assert np.array_equal(env.step("Wait")[0], before)


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "1", None])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises((TypeError, ValueError), match="a seed"):
        load("tron").start(seed)


def test_an_agent_chooses_without_playing():
    match = load("connect_four").start()
    for column in (0, 6, 1, 6, 2, 5):
        match.step(column)
    assert (match.choose("search"), match.choose(first_legal), match.choose("search", "o")) == (
        "Drop(3)",
        "Drop(0)",
        None,
    )
    assert match.steps == 6


@pytest.mark.parametrize(
    ("agents", "error", "words"),
    [
        (["random"], gridlaw.GridlawError, "2"),
        (["random", "serch"], gridlaw.GridlawError, "search"),
        (["random", "json:true"], gridlaw.GridlawError, "json"),
        (["random", 3], TypeError, "an agent is"),
        (["random", lambda observation, mask: 1 / 0], ZeroDivisionError, "division"),
        (["random", lambda observation, mask: None], TypeError, "an action is"),
    ],
)
def test_a_bad_agent_raises(agents, error, words):
    with pytest.raises(error, match=words):
        load("connect_four").play(*agents)


def test_a_saved_match_runs_on_the_command_line(tmp_path):
    match = gridlaw.load("tron", map=["r---", "---g"]).play("random", "search", seed=1)
    match.save(tmp_path / "lane.match")
    [printed] = run("run", tmp_path / "lane.match", "--json")
    assert (printed["steps"], printed["winners"]) == (match.steps, match.winners)
    with pytest.raises(ValueError, match="neither"):
        match.save(tmp_path / "lane.rules")


def test_a_notebook_shows_the_replay_and_a_title_stays_text(tmp_path):
    match = gridlaw.loads('game "</iframe><b>&" extends tron').play("random", "random")
    frame = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', match._repr_html_())
    match.save(tmp_path / "replay.html")
    assert html.unescape(frame[1]) == match.to_html() == (tmp_path / "replay.html").read_text("utf-8")
    assert "&lt;/iframe&gt;&lt;b&gt;&amp;" in match.to_html() and "<b>&" not in match.to_html()
