//! Every back end plays the same matches and gives the same errors.
//!
//! `Backend::Reference` has no optimiser, no set-wise listing and no fused step, so the other
//! back ends are compared with it.

mod generator;
mod sampling;
mod shortcuts;

use fastrand::Rng;
use gridlaw::{Action, Backend, Error, Game, Match, MatchBatch, Options, Source, Value, shipped_games};
use proptest::prop_assert_eq;
use proptest::test_runner::TestCaseError;

use crate::support::{Workspace, property};

const OPTIMISED: [Backend; 2] = [Backend::Interpreter, Backend::Native];

/// Each of these must stand in a generated game that loads.
#[rustfmt::skip]
const CONSTRUCTS: &[&str] = &[
    "\"one.rules\", \"two.rules\"", "override effect", "remove action", "extend effect", "tax(p0", "sow(",
    "extend kind", ".power", ".home", "random(unit)", "!= nothing", "where(man", "where(heat", ".hp[", "pit[",
    "extend every action", "this", ".action ==", "in actions - hand", "team t1", ".allies", "optional", "AKx",
    "after early", "order by", "order late together", ", together", "show ",
    "afterwards ", "afterwards repeats", ".can(", "not can(", "on stuck", "{ draw }", "remember ", "when repeats",
    "grid hex", "coordinates a1\n", "from top", "b1", "u.ways, u.power)", "route(", "nearer(",
];

/// Everything that the library shows of a match, as text to compare.
fn snapshot(state: &mut Match) -> String {
    let mut text =
        format!("{state:?} {:?} {:?} {}", state.ranks(), state.acting().collect::<Vec<_>>(), state.rounds());
    let seen = state.observe(0).unwrap();
    for variable in &state.game().schema().variables {
        let values: Vec<String> = seen.values(&variable.name).unwrap().iter().map(Value::to_string).collect();
        text.push_str(&format!("\n{}: {}", variable.name, values.join(" ")));
    }
    text
}

/// A playout in several stretches, so that the fused loop is entered in every kind of state.
fn playout(game: &Game, seed: u64, log: &mut Vec<String>) -> Result<(), Error> {
    let mut state = game.start(seed)?;
    for limit in [1, 4, 9, 300] {
        state.play_randomly(seed + limit, limit)?;
        log.push(snapshot(&mut state));
    }
    Ok(())
}

/// Plays step by step. Now and then it repeats an earlier action, which may have become illegal.
fn stepwise(game: &Game, seed: u64, log: &mut Vec<String>) -> Result<(), Error> {
    let (mut state, mut random) = (game.start(seed)?, Rng::with_seed(seed));
    let mut earlier: Vec<Option<Action>> = vec![None; game.players().len()];
    while !state.is_over() && state.steps() < 30 {
        let mut actions = Vec::new();
        for seat in state.acting() {
            let legal = state.legal_actions(seat)?;
            log.push(format!("{legal:?}"));
            let fresh = random.choice(legal);
            let old = std::mem::replace(&mut earlier[seat], fresh);
            actions.push(if random.u8(..8) == 0 { old.or(fresh) } else { fresh });
        }
        state.step(&actions)?;
        log.push(snapshot(&mut state));
    }
    Ok(())
}

/// Plays two matches of a batch in turn. Now and then it chooses a number that may be illegal.
fn batched(game: &Game, seed: u64, log: &mut Vec<String>) -> Result<(), Error> {
    let (mut batch, mut random) =
        (MatchBatch::new(game, &Options::new().max_steps(20)), Rng::with_seed(seed));
    batch.push(seed)?;
    batch.push(seed + 1)?;
    for index in (0..2).cycle().take(40) {
        let mut numbers = vec![0; game.players().len()];
        for seat in batch.choosing(index).iter() {
            let legal = batch.legal_numbers(index, seat).unwrap();
            log.push(format!("{:?}", Vec::from_iter(legal.iter())));
            numbers[seat] = legal.draw(random.u64(..)).unwrap_or(0) + usize::from(random.u8(..16) == 0);
        }
        batch.step(index, |seat| numbers[seat])?;
        log.push(snapshot(&mut batch.state(index).clone()));
    }
    Ok(())
}

/// A log of three matches for each seed, and how many of the matches ended in an error.
fn history(source: &Source, backend: Backend, seeds: u64) -> Result<(Vec<String>, u64), Error> {
    let game = Game::from_source(source, &Options::new().backend(backend))?;
    let (mut log, mut errors) = (Vec::new(), 0);
    for seed in 0..seeds {
        for play in [playout, stepwise, batched] {
            if let Err(error) = play(&game, seed, &mut log) {
                log.push(error.to_string());
                errors += 1;
            }
        }
    }
    Ok((log, errors))
}

/// Gives the number of matches that ended in an error, or `None` if the rules do not load.
fn compare_back_ends(source: &Source, seeds: u64) -> Result<Option<u64>, TestCaseError> {
    let loaded = history(source, Backend::Reference, seeds).inspect_err(|error| println!("{error}"));
    let Ok((expected, errors)) = loaded else { return Ok(None) };
    for backend in OPTIMISED {
        let (actual, _) = history(source, backend, seeds)?;
        for (actual, expected) in actual.iter().zip(&expected) {
            prop_assert_eq!(actual, expected, "{:?} differs from the reference", backend);
        }
        prop_assert_eq!(actual.len(), expected.len());
    }
    Ok(Some(errors))
}

#[test]
fn shipped_games_play_alike() {
    for name in shipped_games() {
        let compared = compare_back_ends(&Source::of_game(name).unwrap(), 20);
        assert!(compared.unwrap_or_else(|error| panic!("{name}: {error}")).is_some(), "{name} does not load");
    }
}

#[test]
fn generated_games_play_and_fail_alike() {
    const SEEDS: u64 = 6;
    let results = property::check("generated games", 30, generator::game(), |rules| {
        let errors = compare_back_ends(&rules.save(&Workspace::new()), SEEDS)?;
        Ok(errors.map(|errors| (format!("{rules:?}"), errors)))
    });
    let games = results.len() as u64;
    let (texts, errors): (Vec<String>, Vec<u64>) = results.into_iter().flatten().unzip();
    let (loaded, errors) = (texts.len() as u64, errors.iter().sum::<u64>());
    println!(
        "{loaded} of {games} games loaded; {errors} of {} matches ended in an error",
        3 * SEEDS * loaded
    );
    // The comparison means little unless most games load, and both ways of ending are common.
    assert!(10 * loaded >= 9 * games);
    assert!((SEEDS * loaded * 3 / 20..SEEDS * loaded * 9 / 4).contains(&errors));
    for construct in CONSTRUCTS {
        assert!(texts.iter().any(|text| text.contains(construct)), "no game has `{construct}`");
    }
}

#[test]
fn the_default_back_end_plays_alike_before_and_after_it_compiles() {
    let games = [Backend::Auto, Backend::Reference]
        .map(|backend| Game::load_with("tron", &Options::new().backend(backend)).unwrap());
    for seed in 0..200 {
        let [auto, reference] = games.each_ref().map(|game| {
            let mut state = game.start(0).unwrap();
            state.play_randomly(seed, 1000).unwrap();
            snapshot(&mut state)
        });
        assert_eq!(auto, reference);
    }
}

#[test]
fn perft_is_the_same_everywhere() {
    for backend in OPTIMISED.into_iter().chain([Backend::Reference]) {
        let start =
            Game::load_with("breakthrough", &Options::new().backend(backend)).unwrap().start(0).unwrap();
        assert_eq!(start.perft(4).unwrap(), 256_036, "{backend:?}");
    }
}

/// Machine code has its own checks for division and overflow. The expected values are worked out in `i128`.
#[test]
fn arithmetic_is_exact_at_the_edges() {
    const NUMBERS: [i64; 9] = [i64::MIN, i64::MIN + 1, -7, -1, 0, 1, 3, i64::MAX - 1, i64::MAX];
    let literal =
        |number: i64| if number == i64::MIN { format!("{} - 1", number + 1) } else { number.to_string() };
    let pick = |name: &str| {
        (0..9)
            .map(|index| format!("if {name} == {index} then {} else ", literal(NUMBERS[index])))
            .collect::<String>()
            + "0"
    };
    for symbol in ["+", "-", "*", "/", "%"] {
        let rules = format!(
            "player p\nvar out = 0\naction Go(i in 0 to 8, j in 0 to 8) {{ out = ({}) {symbol} ({}) }}",
            pick("i"),
            pick("j")
        );
        for backend in OPTIMISED {
            let game =
                Game::from_source(&Source::new("sums.rules", &rules), &Options::new().backend(backend))
                    .unwrap();
            for (i, j) in (0..9).flat_map(|i| (0..9).map(move |j| (i, j))) {
                let (left, right) = (i128::from(NUMBERS[i]), i128::from(NUMBERS[j]));
                let floor = (right != 0).then(|| (left * right.signum()).div_euclid(right.abs()));
                let exact = match symbol {
                    "+" => Some(left + right),
                    "-" => Some(left - right),
                    "*" => Some(left * right),
                    "/" => floor,
                    _ => floor.map(|floor| left - floor * right),
                };
                let mut state = game.start(0).unwrap();
                let played = state.step(&[game.action(0, &format!("Go({i}, {j})")).ok()]);
                let expected = exact.and_then(|exact| i64::try_from(exact).ok()).map(Value::Int);
                assert_eq!(
                    played.ok().and(state.var("out")),
                    expected,
                    "{left} {symbol} {right} on {backend:?}"
                );
            }
        }
    }
}
