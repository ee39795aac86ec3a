"""A seed and the actions decide a match, whichever way it is played."""

import json

import numpy as np
import pytest

import gridlaw
from support import (
    by_observation,
    every_game,
    load,
    pick_all,
    plain,
    play_aec,
    play_batch,
    play_gym,
    play_parallel,
    run,
)

STEPS = 120


def unkeyed(value):
    """A value as JSON with no keys. The command line lists some tables that Python gives as dicts."""
    if isinstance(value, dict):
        return [unkeyed(item) for item in value.values()]
    return [unkeyed(item) for item in value] if isinstance(value, list | tuple) else value


def as_python_has_it(state):
    """The variables of a state that the command line printed."""
    players = state["players"].values()
    stats = {name: [player["stats"][name] for player in players] for name in next(iter(players))["stats"]}
    return {name: unkeyed(value) for name, value in (stats | state["vars"] | state["layers"]).items()}


def variables(match):
    return {name: unkeyed(value) for name, value in match.state.items()}


@every_game
def test_python_a_batch_and_the_command_line_pass_through_the_same_states(name, tmp_path):
    game, generator = load(name), np.random.default_rng(1)
    batch = gridlaw.VectorEnv(game, 3, seed=40, max_steps=STEPS)
    parallel = gridlaw.parallel_env(game, max_steps=STEPS)
    observations, masks = batch.reset()
    seen, _ = parallel.reset(seed=42)
    in_batch = {}
    while parallel.agents:
        for agent in parallel.agents:
            assert np.array_equal(seen[agent]["observation"], observations[2, game.seat(agent)])
        in_batch[batch.match(2).steps] = variables(batch.match(2))
        actions = pick_all(masks, generator)
        observations, masks, rewards, terminated, truncated = batch.step(actions)
        seen, paid, *_ = parallel.step(dict(zip(game.players, actions[2], strict=True)))
        assert all(rewards[2, game.seat(agent)] == reward for agent, reward in paid.items())
        assert (terminated[2] or truncated[2]) == (not parallel.agents)

    parallel.match.save(tmp_path / "played.match")
    trace = run("run", tmp_path / "played.match", "--trace")
    printed = [as_python_has_it(state) for state in [trace[0]["start"], *(line["state"] for line in trace)]]
    assert all(printed[step] == state for step, state in in_batch.items())

    match = game.start(42)
    for line, before in zip(trace, printed, strict=False):
        assert variables(match) == before
        # A plan can turn out illegal once the others have acted.
        if "!illegal" in json.dumps(line["actions"]):
            return
        match.step(line["actions"])
    assert variables(match) == printed[-1] == variables(parallel.match)


@every_game
def test_built_in_agents_play_as_on_the_command_line(name):
    game = load(name)
    agents = ["mcts:iterations=5", *["random"] * (len(game.players) - 1)]
    match = game.play(*agents, seed=7, max_steps=30)
    [printed] = run("play", name, *agents, "--seed", 7, "--max-steps", 30, "--json")
    assert variables(match) == as_python_has_it(printed)
    assert (match.result, match.winners, match.steps) == (
        printed["result"],
        printed["winners"],
        printed["steps"],
    )
    assert match.ranks == {player: entry["rank"] for player, entry in printed["players"].items()}


def whole_matches(game, seed):
    """All that each kind of environment shows in three matches, of which only the first is given a seed."""
    generator, shown = np.random.default_rng(0), []
    aec = gridlaw.env(game, max_steps=STEPS)
    parallel = gridlaw.parallel_env(game, max_steps=STEPS)
    gym = gridlaw.gym_env(game, player=None, max_steps=STEPS)
    for given in (seed, None, None):
        aec.reset(seed=given)
        gym.reset(seed=given)
        shown += play_aec(aec, generator) + play_gym(gym, generator)
        shown += play_parallel(parallel, parallel.reset(seed=given)[0], generator)
    batch = gridlaw.VectorEnv(game, 2, seed, max_steps=STEPS)
    return plain(shown + play_batch(batch, batch.reset()[1], generator, 2 * STEPS))


@every_game
def test_a_seed_decides_whole_matches_and_those_that_follow(name):
    assert whole_matches(load(name), 5) == whole_matches(gridlaw.load(name), 5)


def test_another_seed_gives_other_draws():
    assert len({str(load("twenty48").start(seed)["tile"]) for seed in range(20)}) > 10
    assert whole_matches(load("twenty48"), 5) != whole_matches(load("twenty48"), 6)


@pytest.mark.parametrize("name", ["connect_four", "battle", "twenty48", "squads"])
def test_a_policy_sees_the_same_in_play_and_in_every_environment(name):
    game = load(name)
    expected = game.play(*[by_observation] * len(game.players), seed=3, max_steps=STEPS).history

    aec = gridlaw.env(game, max_steps=STEPS)
    aec.reset(seed=3)
    for _ in aec.agent_iter():
        seen, _, terminated, truncated, _ = aec.last()
        aec.step(
            None if terminated or truncated else by_observation(seen["observation"], seen["action_mask"])
        )
    assert aec.match.history == expected

    gym = gridlaw.gym_env(game, opponent=by_observation, player=len(game.players) - 1, max_steps=STEPS)
    observation, info = gym.reset(seed=3)
    terminated = truncated = False
    while not (terminated or truncated):
        observation, _, terminated, truncated, info = gym.step(
            by_observation(observation, info["action_mask"])
        )
    assert gym.match.history == expected
