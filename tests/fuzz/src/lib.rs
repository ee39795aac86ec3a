//! What the fuzz targets share.

use gridlaw::{Diagnostic, Error, Game, Source};

const STEPS: u64 = 6;

/// The input as a file, unless it could name a file that exists.
///
/// `extends`, `play` and `map` take a path from the file's own folder. This file's folder is not there,
/// so only an absolute path or a `../` could lead anywhere.
pub fn confined_source(bytes: &[u8]) -> Option<Source> {
    let source = Source::new("no-such-folder/input", &String::from_utf8_lossy(bytes));
    let is_harmless = |before: char| before.is_ascii_alphanumeric() || " \t\n/)".contains(before);
    let text = source.text();
    let mut pairs = text.chars().zip(text.chars().skip(1));
    let may_escape = pairs.any(|(before, next)| matches!(next, '/' | '\\') && !is_harmless(before));
    (!may_escape).then_some(source)
}

/// Renders diagnostics, which must bring none of the input's control characters to the terminal.
pub fn render(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let shown = diagnostic.render(false);
        assert!(!shown.contains(|character: char| character.is_control() && character != '\n'), "{shown:?}");
    }
}

/// Returns the value, or renders the error and returns `None`.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| render(error.diagnostics())).ok()
}

/// Plays a few random steps.
pub fn play(game: &Game) {
    if let Some(mut state) = accepted(game.start(1)) {
        accepted(state.play_randomly(1, STEPS));
    }
}
