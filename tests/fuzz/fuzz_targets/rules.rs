//! Rule files: checked, and played if they load.
#![no_main]

use gridlaw::{Diagnostic, Game, Options};
use gridlaw_fuzz::{accepted, confined_source, play, render};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = confined_source(bytes) else { return };
    let options = Options::new().max_steps(20);
    let diagnostics = gridlaw::check(&source, &options);
    render(&diagnostics);
    if diagnostics.iter().all(Diagnostic::is_warning)
        && let Some(game) = accepted(Game::from_source(&source, &options))
    {
        play(&game);
    }
});
