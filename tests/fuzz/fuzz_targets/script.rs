//! Scripts. An input that starts with `=` is a `--set` value instead, and one with `!` an action's text.
#![no_main]

use std::sync::LazyLock;

use gridlaw::{Game, Options, Script};
use gridlaw_fuzz::{accepted, confined_source, play, render};

static GAMES: LazyLock<[Game; 3]> =
    LazyLock::new(|| ["battle", "connect_four", "breakthrough"].map(|name| Game::load(name).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [b'=', text @ ..] => setting(&String::from_utf8_lossy(text)),
        [b'!', text @ ..] => action(&String::from_utf8_lossy(text)),
        _ => script(bytes),
    }
});

fn setting(text: &str) {
    if let Some(game) = accepted(Game::load_with("battle", &Options::new().set(text))) {
        play(&game);
    }
}

fn action(text: &str) {
    for game in GAMES.iter() {
        if let Some(action) = accepted(game.action(0, text)) {
            assert_eq!(game.action(0, &game.action_name(action)).ok(), Some(action));
        }
    }
}

fn script(bytes: &[u8]) {
    let Some(source) = confined_source(bytes) else { return };
    let script = accepted(Script::from_source(&source, &Options::new().max_steps(50)));
    if let Some(playthrough) = script.and_then(|script| accepted(script.run())) {
        render(playthrough.warnings());
    }
}
