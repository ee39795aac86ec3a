//! `MatchBatch`, which takes choices a turn at a time, and `Transcript`, which holds what was played.

use gridlaw::{
    Action, Agent, Code, Error, Forfeit, Game, MatchBatch, MatchRunner, Observations, Options, Outcome, Play,
    Played, Reply, Source, Transcript, Turn, Value, shipped_games,
};

use crate::support::{Workspace, game};

/// Chooses by the forecast alone, so two of them differ only if they are shown different turns.
struct ByForecast;

fn choice_for(turn: &Turn) -> Option<Action> {
    let seen = turn.forecast();
    let names = turn.game().schema().variables.iter().map(|variable| &variable.name);
    let text: String = names.map(|name| format!("{:?}", seen.values(name))).collect();
    let seed = text.bytes().fold(seen.steps(), |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    fastrand::Rng::with_seed(seed).choice(Vec::from_iter(turn.legal_actions()))
}

impl Agent for ByForecast {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        Ok(Reply::Act(choice_for(turn).unwrap()))
    }
}

/// By seat: the number that [`ByForecast`] chooses. It also checks that the batch agrees with each turn.
fn choices(batch: &mut MatchBatch, index: usize) -> [usize; 8] {
    let mut numbers = [0; 8];
    for seat in batch.choosing(index).iter() {
        let listed = Vec::from_iter(batch.legal_numbers(index, seat).unwrap().iter());
        let (forecast, planned) =
            (values(batch.forecasts(index..index + 1, seat)), batch.planned(index, seat).to_vec());
        let turn = batch.turn(index, seat).unwrap().unwrap();
        let number = |action| turn.game().action_number(action).unwrap();
        assert_eq!(listed, Vec::from_iter(turn.legal_actions().map(number)));
        assert_eq!((forecast, &planned[..]), (values(turn.forecast().into()), turn.planned()));
        numbers[seat] = choice_for(&turn).map_or(0, number);
    }
    numbers
}

/// The first value of each variable, in each match.
fn values(seen: Observations) -> Vec<Value> {
    (0..).map_while(|variable| seen.read(variable, 0)).flatten().map(|value| value.get()).collect()
}

fn play_out_with_notes(batch: &mut MatchBatch, index: usize) -> Vec<Played> {
    let mut plays = Vec::new();
    while !batch.choosing(index).is_empty() {
        let numbers = choices(batch, index);
        batch.step_with_notes(index, |seat| numbers[seat], |played| plays.push(played)).unwrap();
    }
    plays
}

fn batch_of(game: &Game, seeds: &[u64], max_steps: u64) -> MatchBatch {
    let mut batch = MatchBatch::new(game, &Options::new().max_steps(max_steps));
    seeds.iter().for_each(|&seed| batch.push(seed).unwrap());
    batch
}

fn every_game() -> impl Iterator<Item = Game> {
    let with_chance_in_rounds =
        ["every_type", "every_table"].map(|name| format!("tests/protocols/{name}.rules"));
    let names = shipped_games().map(str::to_owned).chain(with_chance_in_rounds);
    names.map(|name| Game::load(&name).unwrap())
}

#[test]
fn a_batch_plays_the_matches_that_a_runner_does() {
    for game in every_game() {
        let (mut noted, mut interleaved) = (batch_of(&game, &[99], 50), batch_of(&game, &[0, 1, 2], 50));
        while (0..3).any(|index| !interleaved.choosing(index).is_empty()) {
            for index in 0..3 {
                let numbers = choices(&mut interleaved, index);
                interleaved.step(index, |seat| numbers[seat]).unwrap();
            }
        }
        for seed in 0..3 {
            let agents = game.players().iter().map(|_| Box::new(ByForecast) as Box<dyn Agent>).collect();
            let mut runner =
                MatchRunner::new(&game, agents, &Options::new().seed(seed).max_steps(50)).unwrap();
            runner.play().unwrap();

            noted.restart(0, seed).unwrap();
            assert_eq!(play_out_with_notes(&mut noted, 0), runner.plays(), "{}", game.title());
            assert_eq!(noted.state(0).to_string(), runner.state().to_string());
            assert_eq!(interleaved.state(seed as usize).to_string(), runner.state().to_string());
        }
    }
}

#[test]
fn observations_give_a_value_for_each_match() {
    let mut batch = batch_of(&Game::load("connect_four").unwrap(), &[0; 3], 50);
    batch.step(1, |_| 6).unwrap();
    let seen = batch.observations(0..2, 1);
    assert_eq!(Vec::from_iter(seen.steps()), [0, 1]);
    assert!(seen.acting().flat_map(|seats| seats.iter()).eq([0, 1]));
    assert_eq!(Vec::from_iter(seen.read(0, 0).unwrap().map(|discs| discs.bits(0))), [0, 1 << 41]);
    assert!(seen.read(0, 2).is_none() && seen.read(1, 0).is_none());
}

#[test]
fn a_seat_with_no_legal_action_gets_a_turn_and_plays_nothing() {
    let game = Game::load_with("tron", &Options::new().map(Source::new("map", "r#g-"))).unwrap();
    let (mut batch, mut plays) = (batch_of(&game, &[0], 50), Vec::new());
    let trapped = batch.legal_numbers(0, 0).unwrap();
    assert!(trapped.is_empty() && trapped.draw(0).is_none());
    let right = game.action(0, "RIGHT").unwrap();
    batch
        .step_with_notes(0, |_| game.action_number(right).unwrap(), |played| plays.push(played.play))
        .unwrap();
    assert_eq!((plays, batch.state(0).outcome()), (vec![Play::Nothing, Play::Act(right)], Outcome::Win(1)));
}

#[test]
fn an_illegal_choice_forfeits_in_its_own_match_alone() {
    let mut batch = batch_of(&Game::load("tic_tac_toe").unwrap(), &[0; 3], 50);
    for (index, second) in [0, usize::MAX, 1].into_iter().enumerate() {
        batch.step(index, |_| 0).unwrap();
        batch.step(index, |_| second).unwrap();
    }
    let forfeits = [0, 1, 2].map(|index| batch.state(index).forfeit(1));
    assert_eq!(forfeits, [Some(Forfeit::Illegal), Some(Forfeit::Illegal), None]);
    assert!(batch.legal_numbers(0, 0).is_none() && batch.turn(2, 1).unwrap().is_none());
}

#[test]
fn nobody_has_a_turn_after_a_rule_has_failed() {
    let game =
        game("player solo\nstat left = 1\naction Split { left = 1 / (left - 1) }\nwin when left > 5\n");
    let mut batch = batch_of(&game, &[0], 50);
    assert!(batch.step(0, |_| 0).unwrap_err().to_string().contains("zero"));
    assert!(batch.choosing(0).is_empty());
}

#[test]
fn no_action_is_listed_after_the_last_step() {
    let game = game("player solo\nstat left = 2\naction Take {\n  when 6 / left > 0\n  left -= 1\n}\n");
    for (max_steps, fails) in [(2, false), (3, true)] {
        let mut batch = batch_of(&game, &[0], max_steps);
        batch.step(0, |_| 0).unwrap();
        assert_eq!(batch.step(0, |_| 0).is_err(), fails);
    }
}

#[test]
fn the_recording_of_a_transcript_runs_to_the_same_end() {
    let workspace = Workspace::new();
    for game in every_game() {
        let (mut batch, mut transcript) = (batch_of(&game, &[4], 30), Transcript::new(&game, 4));
        for played in play_out_with_notes(&mut batch, 0) {
            transcript.push(played.step, played.seat, played.play);
        }
        let end = batch.state(0);
        assert_eq!(transcript.to_match().unwrap().to_string(), end.to_string());

        workspace.write("last.match", transcript.to_recording(workspace.path()).unwrap());
        let result = workspace.run(&["run", "last.match", "--json"]).json();
        assert_eq!(result["steps"], end.steps(), "{}", game.title());
        assert_eq!(result["result"], end.outcome().name());
    }
}

#[test]
fn plays_that_do_not_fit_their_match_are_an_error() {
    let game = Game::load("connect_four").unwrap();
    let drop = Play::Act(game.numbered_action(0).unwrap());
    for (step, seat) in [(1, 1), (2, 0), (0, 0), (1, 99)] {
        let mut transcript = Transcript::new(&game, 0);
        transcript.push(step, seat, drop);
        assert_eq!(transcript.to_match().unwrap_err().diagnostics()[0].code(), Code::MissingAction);
    }
}
