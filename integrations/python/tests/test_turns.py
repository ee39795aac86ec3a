"""Who has a turn, what an illegal action does, and how a round stays blind."""

import numpy as np
import pytest

import gridlaw
from support import every_game, first_legal, load, plain, play_aec, play_gym, rules

TRAPPED = ["r#g--"]


def seen_by_second(first_plan):
    env, shown = gridlaw.env("battle"), []
    env.reset(seed=0)
    for action in first_plan:
        env.step(action)
        assert env.agent_selection == "second"
        shown.append(env.last())
        env.step("MoveLeft")
    return plain(shown), plain(env.observe("second"))


def test_a_plan_is_hidden_until_its_round_is_played():
    guarding, charging = seen_by_second(["Guard"] * 3), seen_by_second(["DoubleRight", "WindScar", "Heal"])
    assert guarding[0] == charging[0]
    assert guarding[1] != charging[1]


def test_a_simultaneous_choice_is_hidden_until_its_step_is_played():
    def seen_after(action):
        env = gridlaw.env("tron")
        env.reset(seed=0)
        env.step(action)
        return plain(env.last())

    assert seen_after("DOWN") == seen_after("RIGHT") == seen_after("UP")


def test_a_seat_sees_its_own_plan_and_where_that_leads():
    env = gridlaw.parallel_env("battle")
    env.reset()
    observations, *_ = env.step({"first": "Heal", "second": "MoveUp"})
    seen = env.game.layout.by_name(observations["first"]["observation"])
    assert (seen["me.mp"], seen["known me.mp"], seen["step in round"]) == (40, 100, 1)
    assert [name for name in seen if name.startswith("plan") and seen[name]] == ["plan 1 is Heal"]
    assert seen["other1.pos"][1, 3] == 1 and env.match.steps == 0
    assert observations["first"]["action_mask"][env.game.action_number("WindScar")] == 0


def test_a_plan_does_not_foretell_the_draws():
    game = rules("""
        player solo
        turns alternate, 2 steps
        stat rolled = 0
        action Roll { rolled += random(1 to 1000) }
        action Wait { }
    """)
    foretold = 0
    for seed in range(20):
        env = gridlaw.gym_env(game)
        env.reset(seed=seed)
        forecast, played = (
            game.layout.by_name(env.step(action)[0])["me.rolled"] for action in ("Roll", "Wait")
        )
        foretold += forecast == played
    assert foretold <= 1


def test_a_trapped_bike_can_still_sample_an_action():
    aec = gridlaw.env("tron", map=TRAPPED)
    aec.reset()
    action = aec.action_space("r").sample(aec.observe("r")["action_mask"])
    assert aec.observe("r")["action_mask"].all()
    aec.step(action)
    aec.step("RIGHT")
    assert aec.rewards == {"r": -1, "g": 1} and aec.match.history == [{"r": None, "g": "RIGHT"}]

    assert gridlaw.parallel_env("tron", map=TRAPPED).reset()[0]["r"]["action_mask"].all()
    assert gridlaw.VectorEnv("tron", 1, map=TRAPPED).reset()[1].tolist() == [
        [[True] * 4, [False, True, False, False]]
    ]
    gym = gridlaw.gym_env("tron", map=TRAPPED)
    assert gym.reset()[1]["action_mask"].all()
    assert gym.step(0)[1:3] == (-1, True)


@every_game
def test_no_agent_that_must_choose_has_an_empty_mask(name):
    env = gridlaw.env(load(name), max_steps=300)
    for seed in range(3):
        env.reset(seed=seed)
        for _, (seen, _, terminated, truncated, _) in play_aec(env, np.random.default_rng(seed)):
            assert seen["action_mask"].any() != (terminated or truncated)


def test_a_parallel_env_ignores_those_who_wait():
    env = gridlaw.parallel_env("connect_four")
    observations, infos = env.reset()
    assert infos == {"x": {"acting": True}, "o": {"acting": False}} and observations["o"]["action_mask"].all()
    env.step({"x": 1, "o": "anything"})
    env.step({"o": 2})
    assert env.match.history == [{"x": "Drop(1)"}, {"o": "Drop(2)"}]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ({"first": "Guard"}, "none for .'second'"),
        ({"first": "Guard", "second": 99}, "no action number 99"),
        ({"first": "Guard", "second": "WindScar"}, "WindScar"),
        ({"first": "Guard", "second": "Guard", "third": 0}, "no agent 'third'"),
    ],
)
def test_one_bad_action_in_a_parallel_step_changes_nothing(actions, words):
    env, untouched = gridlaw.parallel_env("battle"), gridlaw.parallel_env("battle")
    env.reset(seed=0)
    untouched.reset(seed=0)
    with pytest.raises(gridlaw.ActionError, match=words):
        env.step(actions)
    good = {"first": "Heal", "second": "Heal"}
    assert plain(env.step(good)) == plain(untouched.step(good))


def test_an_illegal_action_raises_or_forfeits_as_strict_says():
    strict, lenient = gridlaw.env("tic_tac_toe"), gridlaw.env("tic_tac_toe", strict=False)
    for env in (strict, lenient):
        env.reset()
        env.step(4)
    before = plain(strict.last())
    with pytest.raises(gridlaw.ActionError, match=r"Mark\(\(1, 1\)\)"):
        strict.step(4)
    assert plain(strict.last()) == before
    lenient.step(4)
    assert lenient.rewards == {"x": 1, "o": -1}


def test_a_game_with_on_illegal_rules_on_it_itself():
    env = gridlaw.parallel_env("tron")
    env.reset()
    assert env.step({"r": "UP", "g": "UP"})[1] == {"r": -1, "g": 1}


def test_the_opponent_is_any_built_in_agent_or_policy():
    env = gridlaw.gym_env("tic_tac_toe", opponent="search", player="o")
    for seed in range(3):
        _, info = env.reset(seed=seed)
        assert info["seat"] == 1 and info["action_mask"].sum() == 8
        assert play_gym(env, np.random.default_rng(seed))[-1][1] <= 0
    env.opponent = first_legal
    env.reset()
    assert env.match.history == [{"x": "Mark((0, 0))"}]


def test_a_drawn_seat_is_each_of_them_in_time():
    env = gridlaw.gym_env("tron_four", player=None)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(40)} == {0, 1, 2, 3}


def test_an_opponent_that_raises_changes_nothing():
    env = gridlaw.gym_env("connect_four", opponent=lambda observation, mask: 1 / 0)
    env.reset()
    with pytest.raises(ZeroDivisionError):
        env.step(3)
    env.opponent = first_legal
    env.step(4)
    assert env.match.history == [{"x": "Drop(4)"}, {"o": "Drop(0)"}]


@pytest.mark.parametrize("make", [gridlaw.env, gridlaw.parallel_env, gridlaw.gym_env])
def test_a_step_before_a_reset_says_so(make):
    with pytest.raises(RuntimeError, match="call `reset`"):
        make("tron").step(0)


def test_a_loop_before_a_reset_says_so():
    with pytest.raises(RuntimeError, match="call `reset`"):
        gridlaw.env("tron").agent_iter()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opponent": "serch"}, "`search`"),
        ({"player": 2}, "the players are r, g"),
        ({"max_steps": 0}, "at least 1"),
        ({"reward": "points"}, '"result" or "score"'),
        ({"reward": "score"}, "has no `score`"),
        ({"render_mode": "rgb_array"}, "ansi"),
        ({"set": {"size": 1}}, "loaded already"),
    ],
)
def test_a_bad_option_says_why(options, words):
    with pytest.raises(ValueError, match=words):
        gridlaw.gym_env(load("tron"), **options)
