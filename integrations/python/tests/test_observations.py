"""What an observation holds, beside answers that were worked out here."""

import numpy as np
import pytest

import gridlaw
from support import every_game, load, pick, plain, play_aec, play_batch, play_gym, play_parallel, rules


def named(match, player):
    return {name: part.tolist() for name, part in match.game.layout.by_name(match.observe(player)[0]).items()}


def ones(match, player, prefix):
    return [name for name, value in named(match, player).items() if name.startswith(prefix) and value == 1]


def test_connect_four_is_seen_as_a_model_of_it_has_it():
    game, generator = load("connect_four"), np.random.default_rng(0)
    assert game.layout.planes == ["me.discs", "other1.discs"]
    for _ in range(20):
        match, discs = game.start(), np.zeros((2, 6, 7), np.float32)
        while not match.is_over:
            mover, heights = match.steps % 2, discs.sum(axis=(0, 1)).astype(int)
            for seat in (0, 1):
                observation, mask = match.observe(seat)
                features = [1, 1, seat == mover, seat != mover, seat == 0, seat == 1]
                assert observation.tolist() == [*discs[seat].flat, *discs[1 - seat].flat, *features]
                assert mask.tolist() == [seat == mover and height < 6 for height in heights]
            column = pick(heights < 6, generator)
            discs[mover, 5 - heights[column], column] = 1
            match.step(column)


def test_terrain_comes_first():
    match = gridlaw.load("tron", map=["r#", "-g"]).start()
    assert match.game.layout.planes == ["wall", "floor", "me.pos", "other1.pos", "me.trail", "other1.trail"]
    seen = named(match, "g")
    assert (seen["wall"], seen["me.pos"], seen["other1.pos"]) == (
        [[0, 1], [0, 0]],
        [[0, 0], [0, 1]],
        [[1, 0], [0, 0]],
    )


def test_a_seat_sees_itself_then_its_team_then_the_rest():
    match = rules("""
        player a { coins = 1 }
        player b { coins = 2 }
        player c { coins = 3 }
        player d { coins = 4 }
        team odd = a, c
        team even = b, d
        stat coins: int
        var leader = d
        var crew = [a, d]
        var debt[p in players] = 0
        on start { debt[c] = 9 }
        action Wait { }
    """).start()
    seen = named(match, "b")
    assert [seen[f"{who}.coins"] for who in ("me", "other1", "other2", "other3")] == [2, 4, 3, 1]
    assert [seen[f"debt[{who}]"] for who in ("me", "other1", "other2", "other3")] == [0, 0, 9, 0]
    assert ones(match, "b", ("leader", "crew")) == ["leader=other1", "crew=other1", "crew=other3"]
    assert [name for name in ones(match, "b", "") if "teammate" in name or "seat" in name] == [
        "seat is b",
        "other1 is teammate",
    ]


def test_each_type_has_its_documented_form():
    match = rules("""
        kind gem { ruby, opal }
        board 1 by 3
        player solo
        var depth = -4, min -5, max 9
        var lit = true
        var at = (0, 2)
        var lost: cell = nowhere
        var marks = [(0, 0), (0, 1)]
        var way = 2 * left + up
        var span = 2 to 5
        var shape = ["#..", "...", ".#."]
        var held = opal
        var dropped: gem = nothing
        var bag = gem
        var worth[g in gem] = 0
        layer height = 0
        layer lying: gem
        on start {
          worth[opal] = 8
          height[(0, 1)] = 6
          lying[(0, 2)] = ruby
        }
        action Wait { }
    """).start()
    layout = match.game.layout
    assert {name: value for name, value in named(match, 0).items() if np.any(value)} == {
        "at": [[0, 0, 1]],
        "marks": [[1, 1, 0]],
        "height": [[0, 6, 0]],
        "lying=ruby": [[0, 0, 1]],
        "depth": -4,
        "lit": 1,
        "way.row": -1,
        "way.col": -2,
        "span.first": 2,
        "span.last": 5,
        "shape=(-1, -1)": 1,
        "shape=(1, 0)": 1,
        "held=opal": 1,
        "bag=ruby": 1,
        "bag=opal": 1,
        "worth[opal]": 8,
        "me is alive": 1,
        "me is acting": 1,
        "seat is solo": 1,
    }
    assert (layout.by_name(layout.low)["depth"], layout.by_name(layout.high)["depth"]) == (-5, 9)


def test_only_a_game_with_nothing_but_truths_has_int8():
    for name, dtype in [("connect_four", np.int8), ("tron", np.int8), ("battle", np.float32)]:
        assert load(name).layout.dtype == load(name).start().observe(0)[0].dtype == dtype


@pytest.mark.parametrize("cols", [1, 7, 8, 9, 63, 64, 65, 71, 130])
@pytest.mark.parametrize("more", ["", "var count_up = 0"])
def test_sets_and_terrain_of_any_size_are_written_whole(cols, more):
    drawn = np.random.default_rng(cols).random(cols) < 0.5
    row = "".join("#" if is_wall else "." for is_wall in drawn)
    match = rules(f"""
        terrain wall '#'
        terrain floor '.'
        board ["{row}"]
        player solo
        var free = floor
        {more}
        action Wait {{ }}
    """).start()
    seen = named(match, 0)
    assert seen["wall"] == [drawn.tolist()] and seen["floor"] == seen["free"] == [(~drawn).tolist()]


def test_the_step_is_shown_only_if_the_rules_read_it():
    assert "step number" not in load("connect_four").layout.features
    match = rules("player solo\naction Wait { }\nwin when round > 5").start()
    match.step("Wait")
    assert named(match, 0)["step number"] == 2


@every_game
def test_names_are_distinct_and_a_batch_stays_within_the_bounds(name):
    layout, batch = load(name).layout, gridlaw.VectorEnv(load(name), 4)
    assert len({*layout.planes, *layout.features}) == len(layout.planes) + len(layout.features)
    for observations, *_ in play_batch(batch, batch.reset()[1], np.random.default_rng(0), 100):
        assert ((layout.low <= observations) & (observations <= layout.high)).all()
    planes, features = layout.split(observations)
    assert planes.shape == (*observations.shape[:2], len(layout.planes), *layout.board_size)
    assert features.shape == (*observations.shape[:2], len(layout.features))


@every_game
def test_a_mask_holds_the_legal_actions(name):
    match, generator = load(name).start(), np.random.default_rng(0)
    while not match.is_over and match.steps < 20:
        legal = {player: match.legal_numbers(player) for player in match.acting}
        for player, numbers in legal.items():
            assert np.flatnonzero(match.observe(player)[1]).tolist() == (
                numbers or list(range(match.game.action_count))
            )
        match.step({player: generator.choice(numbers or [None]) for player, numbers in legal.items()})


def test_an_array_that_was_handed_out_never_changes():
    generator = np.random.default_rng(0)
    aec, parallel, gym = gridlaw.env("go"), gridlaw.parallel_env("go"), gridlaw.gym_env("go")
    batch = gridlaw.VectorEnv("go", 2)
    aec.reset(seed=0)
    kept = [aec.last(), parallel.reset(seed=0), gym.reset(seed=0), batch.reset(), batch.seats_terminated]
    kept += play_batch(batch, kept[3][1], generator, 1)
    as_they_were = plain(kept)

    play_aec(aec, generator, 9)
    play_parallel(parallel, kept[1][0], generator, 9)
    play_gym(gym, generator, 9)
    play_batch(batch, kept[-1][1], generator, 9)
    assert plain(kept) == as_they_were


def test_writing_into_an_array_changes_no_later_one():
    env = gridlaw.env("tron")
    env.reset()
    before = plain(env.observe("r"))
    for array in env.observe("r").values():
        array[:] = 5
    assert plain(env.observe("r")) == before


def test_splitting_the_wrong_array_is_an_error():
    with pytest.raises(ValueError, match=r"90 numbers, but the shape is \(7,\)"):
        load("connect_four").layout.split(np.zeros(7, np.float32))
