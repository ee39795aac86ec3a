//! A playout's actions: each legal one is as likely as the next, however it is drawn.

use std::collections::BTreeMap;

use gridlaw::{Backend, Code, Game, Match, Options, Source, Value};

use super::OPTIMISED;

/// A row for each way of drawing. Each action writes its own number to `played`.
const EVERY_KIND_OF_ROW: &str = "
    game \"Rows\"
    board 9 by 9
    player solo
    stat gold = 0
    var played = 0
    var few = [(0, 0), (4, 4), (8, 8)]
    def index(c: cell) = 9 * c.row + c.col
    action Pass { played = 1 }
    action Barred {
      when gold > 0
      played = 2
    }
    action Prime(n in 2 to 30) {
      when all(d in 2 to n - 1: n % d != 0)
      played = 1000 + n
    }
    action Pair(x in few, y in few - x) { played = 10000 + 100 * index(x) + index(y) }
    action Step(from in few, onto in from + sides, n in 1 to 2) { played = 100000 * n + 100 * index(from) + index(onto) }
    action Turn(at in few, way in [up, left]) {
      when at + way != nowhere
      played = 300000 + 100 * index(at) + index(at + way)
    }
    action Buy(at in board) {
      cost gold: 1
      played = 3
    }";

fn load(rules: &str, backend: Backend) -> Game {
    Game::from_source(&Source::new("game.rules", rules), &Options::new().backend(backend)).unwrap()
}

fn first_plays(game: &Game, seeds: u64) -> BTreeMap<i64, u64> {
    let (start, mut counts) = (game.start(0).unwrap(), BTreeMap::new());
    let mut state = start.clone();
    for seed in 0..seeds {
        state.clone_from(&start);
        state.play_randomly(seed, 1).unwrap();
        let Some(Value::Int(played)) = state.var("played") else { panic!("it is a number") };
        *counts.entry(played).or_default() += 1;
    }
    counts
}

/// `limit` is the value that chance passes once in a thousand times, for one degree of freedom fewer than `legal` has.
#[track_caller]
fn assert_uniform(rules: &str, legal: &[i64], limit: f64) {
    let seeds = 1000 * legal.len() as u64;
    let counts = first_plays(&load(rules, Backend::Reference), seeds);
    assert_eq!(Vec::from_iter(counts.keys().copied()), legal);
    let chi_squared: f64 = counts.values().map(|&count| (count as f64 - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < limit, "{chi_squared}: {counts:?}");
    for backend in OPTIMISED {
        assert_eq!(first_plays(&load(rules, backend), seeds), counts, "{backend:?}");
    }
}

#[test]
fn every_legal_action_is_drawn_as_often() {
    let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29].map(|prime| 1000 + prime);
    let pairs = [40, 80, 4000, 4080, 8000, 8040].map(|cells| 10_000 + cells);
    let steps = [1, 9, 4031, 4039, 4041, 4049, 8071, 8079];
    let turns = [4031, 4039, 8071, 8079].map(|cells| 300_000 + cells);
    let legal = [
        &[1][..],
        &primes,
        &pairs,
        &steps.map(|cells| 100_000 + cells),
        &steps.map(|cells| 200_000 + cells),
        &turns,
    ]
    .concat();
    assert_eq!(legal.len(), 37);
    assert_uniform(EVERY_KIND_OF_ROW, &legal, 68.0);
}

/// About half of these draws find no legal action in their tries, and turn to a list.
#[test]
fn rare_legal_actions_are_drawn_as_often_too() {
    let rules = "game \"Rare\"\nplayer solo\nvar played = 0\naction Pick(n in 1 to 400) {\n when n * n % 401 == 1 or n == 7 or n == 8\n played = n }";
    assert_uniform(rules, &[1, 7, 8, 400], 16.3);
}

#[test]
fn a_clause_that_can_fail_is_not_asked_of_a_row_with_no_action() {
    let rules = "game \"Empty\"\nboard 9 by 9\nplayer solo\nvar played = 0\nvar mine: cells = none\naction Pass { played = 1 }
        action Share(at in mine, n in 1 to 30) {\n when 10 / count(mine) > 1\n played = 2\n mine -= at }";
    for backend in OPTIMISED.into_iter().chain([Backend::Reference]) {
        let game = load(rules, backend);
        assert_eq!(game.start(0).unwrap().legal_numbers(0).unwrap(), [0]);
        assert_eq!(first_plays(&game, 10), BTreeMap::from([(1, 10)]));
    }
}

/// The fused playout of a game that counts its work gives up at a long loop, and the driver plays instead.
#[test]
fn a_loop_that_grows_plays_alike_until_it_passes_the_work_limit() {
    let rules = "game \"Growth\"\nplayer solo\nvar length = 1\nvar played = 0\n\
        action Go(n in 1 to 3) {\n for k in 1 to length { played += k % n }\n length *= 10 }";
    let play = |backend, steps| {
        let mut state: Match = load(rules, backend).start(0).unwrap();
        state
            .play_randomly(5, steps)
            .map(|()| state.var("played"))
            .map_err(|error| (error.diagnostics()[0].code(), error.to_string()))
    };
    for steps in [3, 6, 9] {
        let expected = play(Backend::Reference, steps);
        assert_eq!(expected.as_ref().err().map(|error| error.0), (steps == 9).then_some(Code::LimitWork));
        for backend in OPTIMISED {
            assert_eq!(play(backend, steps), expected, "{backend:?} {steps}");
        }
    }
}
