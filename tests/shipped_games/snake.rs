//! Holds Snake's rule file to the model. New food is read from the engine, and checked to be lawful.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use gridlaw::{Game, Match, Outcome, Value};

use super::snake_model::{MOVES, Pit, Point, is_on_board};
use crate::support::game;

fn points(value: Option<Value>) -> BTreeSet<Point> {
    let cells = match value {
        Some(Value::Cells(cells)) => cells,
        Some(Value::Cell(cell)) => Vec::from_iter(cell),
        other => panic!("{other:?} holds no cells"),
    };
    cells.iter().map(|cell| (cell.row as i64, cell.col as i64)).collect()
}

/// Mostly a safe move, often towards food; now and then any move, or none.
fn pick(pit: &Pit, seat: usize, random: &mut Rng) -> Option<(&'static str, Point)> {
    let snake = &pit.snakes[seat];
    let is_safe = |point| is_on_board(point) && !pit.has_snake_at(point);
    let to_food = |(row, col): Point| pit.food.iter().map(|at| (at.0 - row).abs() + (at.1 - col).abs()).min();
    let safe: Vec<_> = MOVES.into_iter().filter(|&(_, way)| is_safe(snake.ahead(way))).collect();
    match random.u8(..100) {
        0 => None,
        roll if roll == 1 || safe.is_empty() => random.choice(MOVES),
        2..40 => safe.into_iter().min_by_key(|&(_, way)| to_food(snake.ahead(way))),
        _ => random.choice(safe),
    }
}

/// How often food appeared, in the steps where that was left to chance.
#[derive(Default)]
struct Luck {
    chances: usize,
    pieces: usize,
}

fn take_new_food(pit: &mut Pit, state: &Match, minimum: usize, luck: &mut Luck) {
    let food = points(state.var("food"));
    assert!(food.is_superset(&pit.food), "uneaten food has gone");
    let new: Vec<Point> = food.difference(&pit.food).copied().collect();
    assert!(new.iter().all(|&point| !pit.has_snake_at(point)), "food lies under a snake");
    if pit.food.len() < minimum {
        assert_eq!(food.len(), minimum);
    } else {
        assert!(new.len() <= 1, "{new:?} appeared at once");
        luck.chances += 1;
        luck.pieces += new.len();
    }
    pit.food = food;
}

fn assert_same_state(state: &Match, pit: &Pit, seed: u64) {
    let living = pit.living();
    assert_eq!(state.alive().collect::<Vec<_>>(), living, "seed {seed}");
    let outcome = match living[..] {
        [] => Outcome::Draw,
        [winner] => Outcome::Win(winner),
        _ => Outcome::Unfinished,
    };
    assert_eq!(state.outcome(), outcome, "seed {seed}");
    for seat in living {
        let snake = &pit.snakes[seat];
        assert_eq!(points(state.stat(seat, "head")), [snake.head()].into(), "seed {seed}");
        assert_eq!(points(state.stat(seat, "body")), snake.body().collect(), "seed {seed}");
        assert_eq!(state.stat(seat, "length"), Some(Value::Int(snake.parts.len() as i64)), "seed {seed}");
        assert_eq!(state.stat(seat, "health"), Some(Value::Int(snake.health)), "seed {seed}");
    }
}

/// Plays both side by side, and gives the number of different ways in which snakes died.
fn compare_with_the_model(game: &Game, full_health: i64, minimum_food: usize) -> usize {
    let (mut deaths, mut luck) = (HashSet::new(), Luck::default());
    for seed in 0..500 {
        let (mut state, mut pit) = (game.start(seed).unwrap(), Pit::new(full_health));
        // A stream apart from the engine's, so that moves and food are independent.
        let mut random = Rng::with_seed(!seed);
        assert_eq!(points(state.var("food")), pit.food);
        while !state.is_over() {
            let (mut actions, mut ways) = (Vec::new(), [None; 4]);
            for seat in pit.living() {
                let picked = pick(&pit, seat, &mut random);
                actions.push(picked.map(|(name, _)| game.action(seat, name).unwrap()));
                ways[seat] = picked.map(|(_, way)| way);
            }
            state.step(&actions).unwrap();
            pit.move_and_feed(ways);
            take_new_food(&mut pit, &state, minimum_food, &mut luck);
            pit.eliminate();
            assert_same_state(&state, &pit, seed);
        }
        deaths.extend(pit.snakes.iter().filter_map(|snake| snake.death));
    }
    let rate = luck.pieces as f64 / luck.chances as f64;
    assert!((0.135..0.165).contains(&rate), "food appeared at a rate of {rate}");
    deaths.len()
}

#[test]
fn standard_snake_agrees_with_the_model() {
    // With 100 health, these players may never starve.
    assert!(compare_with_the_model(&Game::load("snake").unwrap(), 100, 1) >= 4);
}

#[test]
fn hungry_snakes_agree_with_the_model_and_die_in_all_five_ways() {
    let rules =
        "game \"Hungry\" extends snake\noverride param full_health = 14\noverride param minimum_food = 4\n";
    assert_eq!(compare_with_the_model(&game(rules), 14, 4), 5);
}
