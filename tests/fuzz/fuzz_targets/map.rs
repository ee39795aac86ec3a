//! Map files, as boards for Tron.
#![no_main]

use gridlaw::{Game, Options, Source};
use gridlaw_fuzz::{accepted, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = Source::new("map.txt", &String::from_utf8_lossy(bytes));
    if let Some(game) = accepted(Game::load_with("tron", &Options::new().map(map))) {
        play(&game);
    }
});
