//! Odd input that a simpler compiler would get wrong.

use gridlaw::{Backend, Game, Options, Source, Value};

use crate::SMALL_GAME;

#[test]
fn a_let_above_a_when_keeps_a_pattern_made_from_a_changing_stat() {
    let rules = format!(
        "{SMALL_GAME}stat ways = [stay, up, left]
        action Turn {{
          let moves = (ways - [stay]) | [(n + 2) * down]
          when up in moves
          ways = around
          n = 10 * n + count(moves)
        }}"
    );
    for backend in [Backend::Reference, Backend::Interpreter, Backend::Native] {
        let game =
            Game::from_source(&Source::new("game.rules", &rules), &Options::new().backend(backend)).unwrap();
        let mut state = game.start(0).unwrap();
        for expected in [3, 39] {
            state.step(&[game.action(0, "Turn").ok(), game.action(1, "Wait").ok()]).unwrap();
            assert_eq!(state.stat(0, "n"), Some(Value::Int(expected)));
        }
    }
}
