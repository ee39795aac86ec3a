"""Rewards and the flags that end an agent's match."""

import collections

import numpy as np

import gridlaw
from support import ROOT, every_game, load, play_aec, play_gym, rules

AUCTION = str(ROOT / "tests/user_games/auction.rules")


def steps_of(env, *steps):
    """Each step's rewards and terminated agents. A step has an action for each agent that is left."""
    env.reset(seed=0)
    results = [env.step(dict(zip(env.agents, step.split(), strict=True))) for step in steps]
    return [(rewards, [agent for agent in ended if ended[agent]]) for _, rewards, ended, *_ in results]


def test_the_loser_is_told_though_it_did_not_move():
    env = gridlaw.env("connect_four")
    env.reset()
    for column in (0, 1, 0, 1, 0, 1, 0):
        env.step(column)
    ends = {agent: last[1:4] for agent, last in play_aec(env, None)}
    assert ends == {"x": (1, True, False), "o": (-1, True, False)}


def test_a_bike_is_terminated_in_the_step_of_its_crash():
    assert steps_of(gridlaw.parallel_env("tron_four"), "UP UP DOWN UP", "DOWN DOWN UP", "UP UP") == [
        ({"r": -1, "g": 0, "b": 0, "y": 0}, ["r"]),
        ({"g": -1, "b": 0, "y": 0}, ["g"]),
        ({"b": -1, "y": 1}, ["b", "y"]),
    ]


def test_a_draw_is_0_for_those_who_share_it():
    assert steps_of(gridlaw.parallel_env("tron_four"), "UP DOWN DOWN UP", "UP DOWN") == [
        ({"r": -1, "g": -1, "b": 0, "y": 0}, ["r", "g"]),
        ({"b": 0, "y": 0}, ["b", "y"]),
    ]


def test_a_fallen_player_waits_for_its_teams_result():
    game = rules("""
        player a
        player b
        player c
        team pair = a, b
        team lone = c
        action Stay { }
        action Fall { lose }
    """)
    assert steps_of(gridlaw.parallel_env(game), "Fall Stay Stay", "Stay Stay Fall") == [
        ({"a": 0, "b": 0, "c": 0}, []),
        ({"a": 1, "b": 1, "c": -1}, ["a", "b", "c"]),
    ]
    gym = gridlaw.gym_env(game, opponent=lambda observation, mask: "Fall" if observation[-3] else "Stay")
    assert game.layout.features[-3] == "seat is c"
    gym.reset()
    assert gym.step("Fall")[1:3] == (1, True)


@every_game
def test_every_agent_is_told_its_result_exactly_once(name):
    env = gridlaw.env(load(name), reward="result", max_steps=300)
    for seed in range(3):
        env.reset(seed=seed)
        totals, ends = collections.Counter(), []
        for agent, (_, reward, terminated, truncated, _) in play_aec(env, np.random.default_rng(seed)):
            totals[agent] += reward
            ends += [(agent, terminated)] * (terminated or truncated)
        match = env.match
        assert sorted(agent for agent, _ in ends) == sorted(env.possible_agents)
        for agent, terminated in ends:
            is_level = not terminated or (match.result == "draw" and match.ranks[agent] == 1)
            assert totals[agent] == (1 if agent in match.winners else 0 if is_level else -1)
            assert terminated or not match.is_over


def test_a_solitaires_rewards_add_up_to_its_score():
    env = gridlaw.gym_env("twenty48")
    env.reset(seed=0)
    rewards = [step[1] for step in play_gym(env, np.random.default_rng(0))]
    assert sum(rewards) == env.match["points"]["solo"] > 100


def test_scores_are_rewarded_on_request():
    env = gridlaw.env(AUCTION, reward="score")
    env.reset(seed=0)
    totals = collections.Counter()
    for agent, last in play_aec(env, np.random.default_rng(0)):
        totals[agent] += last[1]
    assert dict(totals) == env.match["prizes"] and totals.total() > 0


def test_a_team_shares_its_scores():
    game = rules("""
        player a
        player b
        player c
        team pair = a, b
        team lone = c
        stat coins = 10
        action Take(n in -2 to 5) { coins += n }
        score coins
    """)
    [(rewards, _)] = steps_of(gridlaw.parallel_env(game, reward="score"), "Take(1) Take(4) Take(-2)")
    assert rewards == {"a": 5, "b": 5, "c": -2}


def test_the_step_limit_truncates_with_no_reward():
    env = gridlaw.gym_env("sokoban", max_steps=3)
    env.reset()
    assert [step[1:4] for step in play_gym(env, np.random.default_rng(0))] == [(0, False, False)] * 2 + [
        (0, False, True)
    ]


def test_a_match_that_ends_before_the_players_turn_is_reported_by_the_first_step():
    game = rules("player a\nplayer b\nturns alternate\naction Win { win }")
    env = gridlaw.gym_env(game, player="b")
    assert env.reset()[1]["action_mask"].all()
    assert env.step(0)[1:3] == (-1, True)


def test_a_match_that_is_over_at_its_start_ends_in_every_environment():
    game = rules("player solo\naction Wait { }\non start { for p in players { win p } }")
    aec, parallel, batch = gridlaw.env(game), gridlaw.parallel_env(game), gridlaw.VectorEnv(game, 1)
    for env in (aec, parallel, batch):
        env.reset()
    assert aec.last()[1:3] == (1, True)
    assert parallel.step({"solo": 0})[1:3] == ({"solo": 1}, {"solo": True})
    assert [array.item() for array in batch.step([[0]])[2:]] == [1, True, False]
