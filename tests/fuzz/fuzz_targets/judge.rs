//! The battle's judge input.
#![no_main]

use std::sync::LazyLock;

use gridlaw::Game;
use gridlaw_fuzz::{accepted, render};

static BATTLE: LazyLock<Game> = LazyLock::new(|| Game::load("battle").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(warnings) = accepted(gridlaw::judge(&BATTLE, bytes, std::io::sink())) {
        render(&warnings);
    }
});
