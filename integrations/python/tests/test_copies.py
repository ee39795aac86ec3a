"""A copy or a pickle goes on as its original does, and shares nothing with it."""

import copy
import multiprocessing
import operator
import pickle

import numpy as np
import pytest

import gridlaw
from support import every_game, load, plain, play_aec, play_batch, play_gym, play_parallel

STEPS = 60


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def assert_copies_go_on_alike(original, go_on):
    """The copies are played first, which would move an original that shared its match with one."""
    copies = [copy.copy(original), copy.deepcopy(original), pickled(original)]
    *of_copies, of_original = [plain(go_on(one, np.random.default_rng(9))) for one in [*copies, original]]
    assert of_original and of_copies == [of_original] * 3


@every_game
def test_match(name):
    def go_on(match, generator):
        states = [(match.steps, match.state, match.history)]
        while not match.is_over and match.steps < STEPS:
            match.step(*(generator.choice(match.legal_actions(one) or [None]) for one in match.acting))
            states.append(match.state)
        return states

    game = load(name)
    assert_copies_go_on_alike(game.play(*["random"] * len(game.players), seed=2, max_steps=4), go_on)


@every_game
def test_aec_in_the_middle_of_a_round_and_into_the_next_match(name):
    def go_on(env, generator):
        rest = play_aec(env, generator)
        env.reset()
        return rest + play_aec(env, generator)

    env = gridlaw.env(load(name), max_steps=STEPS)
    env.reset(seed=2)
    play_aec(env, np.random.default_rng(0), limit=3)
    assert_copies_go_on_alike(env, go_on)


@every_game
def test_parallel(name):
    env = gridlaw.parallel_env(load(name), max_steps=STEPS)
    [(observations, *_)] = play_parallel(env, env.reset(seed=2)[0], np.random.default_rng(0), limit=1)
    assert_copies_go_on_alike(env, lambda env, generator: play_parallel(env, observations, generator))


@every_game
def test_gym_with_its_opponents_draws(name):
    def go_on(env, generator):
        return [*play_gym(env, generator), env.reset(), *play_gym(env, generator)]

    env = gridlaw.gym_env(load(name), player=None, max_steps=STEPS)
    env.reset(seed=2)
    play_gym(env, np.random.default_rng(0), limit=1)
    assert_copies_go_on_alike(env, go_on)


@every_game
def test_batch(name):
    batch = gridlaw.VectorEnv(load(name), 3, seed=2, max_steps=STEPS)
    masks = play_batch(batch, batch.reset()[1], np.random.default_rng(0), 20)[-1][1]
    assert_copies_go_on_alike(batch, lambda batch, generator: play_batch(batch, masks, generator, STEPS))


def test_an_environment_that_was_never_reset_can_be_pickled():
    assert pickled(gridlaw.gym_env("tron")).reset(seed=1)[1]["seat"] == 0
    assert pickled(gridlaw.VectorEnv("tron", 2, seed=5)).reset()[1].shape == (2, 2, 4)


def test_a_pickle_holds_its_rules_settings_and_map(tmp_path):
    (tmp_path / "parent.rules").write_text("game \"Parent\" extends connect_four\nterrain air '.'\n")
    (tmp_path / "child.rules").write_text('game "Child" extends "parent.rules"\n')
    (tmp_path / "small.map").write_text("....\n....\n")
    match = gridlaw.load(tmp_path / "child.rules", set={"length": 2}, map=tmp_path / "small.map").start()
    match.step(0)
    stored = pickle.dumps(match)
    for file in tmp_path.iterdir():
        file.unlink()

    restored = pickle.loads(stored)
    assert (restored.game.board_size, restored.game.params) == ((2, 4), {"length": 2})
    restored.step(3)
    restored.step(1)
    assert restored.winners == ["x"]


def test_a_match_reaches_another_process():
    match = load("twenty48").play("random", seed=1, max_steps=10)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(operator.getitem, (match, "tile")) == match["tile"]


def test_a_pickle_holds_a_forfeit():
    env = gridlaw.gym_env("tic_tac_toe")
    env.reset(seed=0)
    env.step(0)
    env.step(0)
    assert pickled(env.match).winners == ["o"]


@pytest.mark.parametrize("make", [gridlaw.env, gridlaw.parallel_env, gridlaw.gym_env])
def test_a_copy_keeps_its_options(make):
    env = make("connect_four", max_steps=1, render_mode="ansi")
    env.reset(seed=0)
    again = pickled(env)
    again.step({"x": 3} if make is gridlaw.parallel_env else 3)
    assert (again.render_mode, again.match.steps, env.match.steps) == ("ansi", 1, 0)
