//! Tron positions: read, played on, and written.
#![no_main]

use gridlaw::{Options, Position, Source};
use gridlaw_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rules = Source::of_game("tron").unwrap();
    let source = Source::new("position.txt", &String::from_utf8_lossy(bytes));
    let Some(mut position) = accepted(Position::read(&rules, &source, &Options::new())) else { return };
    if let Some(&action) = accepted(position.legal_actions()).unwrap_or_default().first() {
        accepted(position.play(&[(position.mover(), action)]));
    }
    assert!(!position.to_string().is_empty());
});
