//! The battle and Tron, from their rule files to the command line.

#[path = "../support/mod.rs"]
mod support;

mod battle;
mod battle_model;
mod commands;
mod engine_words;
mod judge;
mod maps;
mod position;
mod scripts;
mod tron;
mod tron_model;

/// The text of a file in the repository.
fn read(path: &str) -> String {
    std::fs::read_to_string(support::root().join(path)).unwrap()
}

/// Checks that a run failed on its input, and that its message holds each of `parts`.
#[track_caller]
fn assert_refused(ran: &support::Ran, parts: &[&str]) {
    assert_eq!(ran.status, 1, "{ran:?}");
    assert_mentions(&ran.stderr, parts);
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    // Long messages are wrapped, behind a margin.
    let words: Vec<&str> = text.split_whitespace().filter(|&word| word != "│").collect();
    let unwrapped = words.join(" ");
    for part in parts {
        assert!(unwrapped.contains(part), "`{part}` is not in:\n{text}");
    }
}
