"""`VectorEnv`."""

import threading

import numpy as np
import pytest

import gridlaw
from support import every_game, load, plain, play_batch, rules


def test_shapes_and_types():
    batch = gridlaw.VectorEnv("connect_four", 5)
    batch.reset()
    assert [(array.shape, array.dtype.name) for array in batch.step(np.zeros((5, 2), np.uint8))] == [
        ((5, 2, 90), "int8"),
        ((5, 2, 7), "bool"),
        ((5, 2), "float32"),
        ((5,), "bool"),
        ((5,), "bool"),
    ]


def test_random_actions_are_legal_and_equally_likely():
    batch = gridlaw.VectorEnv("tic_tac_toe", 7000)
    batch.reset()
    for cells in ([4, 0], [0, 8]):
        batch.step(np.tile(cells, (7000, 1)))
    counts = np.bincount(batch.random_actions()[:, 0], minlength=9)
    assert counts[[4, 8]].tolist() == [0, 0] and (abs(np.delete(counts, [4, 8]) - 1000) < 120).all()


@every_game
def test_random_actions_follow_the_seed_and_not_the_threads(name):
    def played(seed, threads):
        batch = gridlaw.VectorEnv(load(name), 5, seed, threads=threads)
        batch.reset()
        return plain([batch.step(batch.random_actions()) for _ in range(30)])

    assert played(1, 1) == played(1, 2) != played(2, 1)


def test_a_finished_match_restarts_with_its_next_seed():
    batch = gridlaw.VectorEnv("connect_four", 2, seed=10)
    start, start_masks = batch.reset()
    for step in range(7):
        observations, masks, rewards, terminated, truncated = batch.step([[0, 1], [step, step]])
    assert (rewards.tolist(), terminated.tolist(), truncated.any()) == (
        [[1, -1], [0, 0]],
        [True, False],
        False,
    )
    assert batch.seats_terminated.tolist() == [[True, True], [False, False]]
    assert np.array_equal(observations[0], start[0]) and np.array_equal(masks[0], start_masks[0])
    assert (batch.seeds, batch.match(0).steps, batch.match(-1).steps) == ([12, 11], 0, 7)


def test_a_restarted_match_is_the_one_that_its_seed_gives():
    batch = gridlaw.VectorEnv("twenty48", 4, max_steps=5)
    observations = play_batch(batch, batch.reset()[1], np.random.default_rng(0), 10)[-1][0]
    assert batch.seeds == [8, 9, 10, 11]
    for seen, seed in zip(observations, batch.seeds, strict=True):
        assert np.array_equal(seen[0], load("twenty48").start(seed).observe()[0])


def test_a_reset_goes_on_to_new_seeds_unless_given_one():
    batch = gridlaw.VectorEnv("twenty48", 2, seed=2**64 - 1)
    seeds = []
    for seed in (None, None, 7):
        batch.reset(seed)
        seeds.append(batch.seeds)
    assert seeds == [[2**64 - 1, 0], [1, 2], [7, 8]]


def test_a_seat_that_is_out_is_flagged_while_its_match_goes_on():
    batch = gridlaw.VectorEnv("tron_four", 1)
    batch.reset()
    up, down = 2, 3
    _, masks, rewards, terminated, _ = batch.step([[up, up, down, up]])
    assert (rewards.tolist(), batch.seats_terminated.tolist()) == (
        [[-1, 0, 0, 0]],
        [[True, False, False, False]],
    )
    assert not terminated[0] and not masks[0, 0].any()
    assert batch.step([[-5, up, down, up]])[2].tolist() == [[0, 0, 0, 0]]


def test_a_truncated_match_leaves_its_last_observations():
    batch, match = gridlaw.VectorEnv("connect_four", 1, max_steps=1), load("connect_four").start()
    batch.reset()
    match.step(3)
    _, masks, _, terminated, truncated = batch.step([[3, 0]])
    assert truncated[0] and not terminated[0] and masks[0].any(axis=-1).tolist() == [True, False]
    assert np.array_equal(batch.truncated_observations[0], [match.observe(seat)[0] for seat in (0, 1)])


@pytest.mark.parametrize("name", ["connect_four", "twenty48", "battle_teams"])
def test_threads_change_no_result(name):
    def played(threads):
        batch = gridlaw.VectorEnv(load(name), 11, threads=threads, max_steps=30)
        return plain(
            [play_batch(batch, batch.reset()[1], np.random.default_rng(0), 90), batch.truncated_observations]
        )

    assert played(1) == played(2) == played(4) == played(50)


def test_other_python_threads_run_during_a_step():
    game = rules("""
        player solo
        stat total = 1
        action Count { for i in 1 to 1000000 { total = (total * 31 + i) % 1009 } }
    """)
    batch = gridlaw.VectorEnv(game, 50)
    batch.reset()
    stepper = threading.Thread(target=batch.step, args=[np.zeros((50, 1), int)])
    stepper.start()
    # Only a thread that runs in the middle of a step can find the batch in use.
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepper.is_alive():
            assert len(batch.seeds) == 50
    stepper.join()


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([[1, 0], [1, 0], [0, 0]], r"(?s)in actions\[2, 0\].*when \(0, col\) in empty"),
        ([[1, 0], [7, 0], [1, 0]], r"(?s)in actions\[1, 0\].*no action number 7"),
        ([[1, 0], [-1, 0], [1, 0]], "no action number -1"),
        (np.full((3, 2), 2**64 - 1, np.uint64), "no action number"),
        ([1, 1, 1], r"of shape \(3, 2\), but these are \(3,\)"),
        (np.ones((2, 3), int), r"of shape \(3, 2\)"),
        (np.ones((3, 2)), "float64"),
        (np.ones((3, 2), bool), "bool"),
        (None, "shape"),
    ],
)
def test_a_bad_array_says_where_and_moves_no_match(actions, words):
    batch = gridlaw.VectorEnv("connect_four", 3)
    batch.reset()
    for _ in range(6):
        batch.step(np.zeros((3, 2), int))
    with pytest.raises(gridlaw.ActionError, match=words):
        batch.step(actions)
    assert [batch.match(index).steps for index in range(3)] == [6, 6, 6]


def test_any_array_of_whole_numbers_will_do():
    batch = gridlaw.VectorEnv("connect_four", 3)
    batch.reset()
    batch.step(np.array([[1, 2, 3], [99, 99, 99]], ">i2").T)
    assert [batch.match(index).history for index in range(3)] == [[{"x": f"Drop({n})"}] for n in (1, 2, 3)]


def test_a_rule_that_fails_names_its_match_and_needs_a_reset():
    game = rules("player solo\nstat share = 0\naction Split(n in 0 to 1) { share = 6 / n }")
    batch = gridlaw.VectorEnv(game, 3, seed=20, threads=2)
    batch.reset()
    with pytest.raises(gridlaw.RulesError, match=r"(?s)in match 1, whose seed is 21.*6 / n"):
        batch.step([[1], [0], [1]])
    with pytest.raises(RuntimeError, match="call `reset`"):
        batch.step([[1]] * 3)
    batch.reset()
    assert batch.step([[1]] * 3)[0][:, 0, 0].tolist() == [6, 6, 6]


@pytest.mark.parametrize("options", [{"num_envs": 0}, {"num_envs": 10**12}, {"threads": 0}, {"seed": -1}])
def test_a_bad_size_is_refused(options):
    with pytest.raises(ValueError, match=f"`{next(iter(options))}` goes from"):
        gridlaw.VectorEnv("tron", **{"num_envs": 1} | options)
