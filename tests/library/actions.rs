//! Actions by number, and actions or seats that a game does not have.

use gridlaw::{Action, Backend, Code, Error, Game, Options, Position, Source, shipped_games};

use crate::support::game;

fn code_of<T>(result: Result<T, Error>) -> Code {
    result.err().expect("it is refused").diagnostics()[0].code()
}

#[test]
fn numbers_are_dense_and_follow_the_order_of_actions() {
    let mixed = game(
        "board 3 by 3\nplayer ann\nplayer bob\naction Never(n in 1 to 0) { }\n\
         action Mix(n in -1 to 1, at in board, way in sides, whom in players) { }\naction Own for bob { }\nend when step == 2",
    );
    assert_eq!(mixed.schema().action_count(), 3 * 9 * 4 * 2 + 1);
    for game in shipped_games().map(|name| Game::load(name).unwrap()).chain([mixed]) {
        let count = game.schema().action_count();
        let all: Vec<Action> = (0..count).map(|number| game.numbered_action(number).unwrap()).collect();
        assert!(all.is_sorted_by(|one, next| one < next), "{game:?}");
        assert_eq!(game.numbered_action(count), None);
        for (number, &action) in all.iter().enumerate() {
            assert_eq!(game.action_number(action), Some(number));
            let owner = game.schema().rows[action.row()].owners[0];
            assert_eq!(game.action(owner, &game.action_name(action)).unwrap(), action);
        }
    }
}

#[test]
fn another_games_action_is_refused() {
    let (battle, tron) = (Game::load("battle").unwrap(), Game::load("tron").unwrap());
    let (guard, up) = (battle.action(0, "Guard").unwrap(), tron.action(1, "UP").unwrap());
    let mut state = tron.start(0).unwrap();
    assert_eq!(code_of(state.step(&[Some(guard), Some(up)])), Code::MissingAction);
    assert_eq!(state.steps(), 0);

    let grid = Source::new("position", "r\n0 0 0 2\nr-g\n");
    let mut position = Position::read(&Source::of_game("tron").unwrap(), &grid, &Options::new()).unwrap();
    assert_eq!(code_of(position.play(&[(0, guard)])), Code::IllegalAction);
}

#[test]
fn another_games_action_has_no_name_arguments_or_number() {
    let games: Vec<Game> =
        ["battle", "connect_four", "reversi", "tron"].map(|name| Game::load(name).unwrap()).into();
    for (owner, stranger) in games.iter().zip(games.iter().cycle().skip(1)) {
        for action in (0..owner.schema().action_count()).filter_map(|number| owner.numbered_action(number)) {
            assert!(owner.has_action(action) && !stranger.has_action(action));
            assert_eq!(stranger.action_name(action), "?");
            assert_eq!((stranger.action_arguments(action), stranger.action_number(action)), (vec![], None));
        }
    }
}

#[test]
fn a_second_load_of_a_game_takes_the_first_ones_actions_unless_their_values_differ() {
    let drop = Game::load("connect_four").unwrap().action(0, "Drop(3)").unwrap();
    let again = Game::load_with("connect_four", &Options::new().backend(Backend::Reference)).unwrap();
    assert_eq!(again.action_name(drop), "Drop(3)");

    let bidding =
        |low: i64| game(&format!("player ann\naction Bid(n in {low} to 9) {{ }}\nend when step == 2"));
    assert!(!bidding(1).has_action(bidding(0).action(0, "Bid(3)").unwrap()));
}

#[test]
fn a_seat_that_the_game_lacks_is_an_error() {
    let game = Game::load("tron").unwrap();
    let mut state = game.start(0).unwrap();
    for seat in [2, 99, usize::MAX] {
        assert_eq!(code_of(state.legal_actions(seat)), Code::UnknownName);
        assert_eq!(code_of(game.action(seat, "UP")), Code::UnknownName);
        assert_eq!(state.stat(seat, "pos"), None);
    }
}

#[test]
fn a_match_stepped_by_numbers_is_the_same_match() {
    for name in shipped_games() {
        let game = Game::load(name).unwrap();
        let (mut by_action, mut by_number) = (game.start(3).unwrap(), game.start(3).unwrap());
        let mut rng = fastrand::Rng::with_seed(3);
        while !by_action.is_over() && by_action.steps() < 50 {
            let (mut actions, mut numbers) = (Vec::new(), Vec::new());
            for seat in by_action.acting() {
                let legal = by_action.legal_actions(seat).unwrap();
                let pick = rng.usize(..legal.len().max(1));
                actions.push(legal.get(pick).copied());
                numbers.push(by_number.legal_numbers(seat).unwrap().get(pick).copied());
            }
            by_action.step(&actions).unwrap();
            by_number.step_numbers(&numbers).unwrap();
        }
        for variable in &game.schema().variables {
            let [one, other] =
                [&by_action, &by_number].map(|state| state.observe(0).unwrap().values(&variable.name));
            assert_eq!(one, other, "{name}");
        }
    }
}

#[test]
fn a_number_past_the_last_action_is_an_error() {
    let mut state = Game::load("connect_four").unwrap().start(0).unwrap();
    assert_eq!(code_of(state.step_numbers(&[Some(7)])), Code::MissingAction);
    assert_eq!(state.steps(), 0);
}

#[test]
fn perft_has_the_commands_limit_on_depth() {
    let endless = game("player ann\naction Wait { }").start(0).unwrap();
    assert_eq!(endless.perft(10_000).unwrap(), 1);
    for depth in [10_001, 1_000_000, u32::MAX] {
        assert_eq!(code_of(endless.perft(depth)), Code::LimitNesting);
    }
}
