//! Odd input that a simpler compiler would get wrong.

use gridlaw::{Backend, Game, Options, Source, Value};

use super::SMALL_GAME;

#[test]
fn a_skill_in_the_wrong_letter_case_is_looked_up_in_its_own_case_of_the_input() {
    let case = |skills: &str| format!("1 2 0 {skills} MoveRight CUT guard DoubleLeft EnergyUp Guard\n");
    let (cut, nap) = ("Cut 100 10 ... ### ...", "Nap 0 0 ... ... ...");
    let input = format!(
        "3\n{}{}{}",
        case(&format!("{cut} {nap}")),
        case(&format!("{nap} {cut}")),
        case(&format!("{cut} {}", cut.to_lowercase()))
    );
    let mut answers = Vec::new();
    let error = gridlaw::judge(&Game::load("battle").unwrap(), input.as_bytes(), &mut answers).unwrap_err();
    let expected = "Case #1: The first role wins. 100 90\nCase #2: The first role wins. 100 90\n";
    assert_eq!(String::from_utf8(answers).unwrap(), expected);
    assert!(error.diagnostics()[0].help().unwrap().contains("differ only in letter case"));
}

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
