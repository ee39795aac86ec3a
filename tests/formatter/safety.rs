//! Whatever the layout of a file, formatting keeps its tokens, its comments and its meaning.

use std::fs;

use gridlaw::{Game, Options, Source, TokenKind, format, tokens};
use proptest::prelude::{Strategy, any};

use super::{formatted, shipped_files};
use crate::support::property;

const EVERY_LAYOUT: &str = include_str!("every_layout.rules");

/// The tokens and comments. The digest watches over the commas that are not optional.
fn words(text: &str) -> Vec<String> {
    let source = Source::new("", text);
    let kept = tokens(&source).filter(|token| !matches!(token.kind(), TokenKind::Blank | TokenKind::Newline));
    kept.map(|token| token.text().trim_end().to_owned()).filter(|text| text != ",").collect()
}

/// The digest, and how a seeded match goes. It is `None` for a file with errors.
fn meaning(text: &str) -> Option<String> {
    let source = Source::new("a.rules", text);
    let options = Options::new().backend(gridlaw::Backend::Reference);
    let game = Game::from_source(&source, &options).ok()?;
    let (mut state, mut random) = (game.start(1).unwrap(), fastrand::Rng::with_seed(1));
    let mut seen = game.digest().to_string();
    for _ in 0..10 {
        let mut actions = vec![None; game.players().len()];
        for seat in state.acting() {
            let legal = state.legal_actions(seat).unwrap();
            seen += &format!(" {}", legal.len());
            actions[seat] = random.choice(legal);
        }
        if state.step(&actions).is_err() {
            break;
        }
    }
    Some(format!("{seen} {:?}", state.outcome()))
}

#[track_caller]
fn assert_is_safe(name: &str, written: &str) -> String {
    let once = formatted(name, written);
    assert_eq!(words(&once), words(written), "{written}");
    assert_eq!(formatted(name, &once), once, "{written}");
    once
}

/// Puts blanks between any two tokens, and comments and line ends wherever a line may break.
fn scrambled(text: &str, seed: u64) -> String {
    let (source, mut random) = (Source::new("", text), fastrand::Rng::with_seed(seed));
    let (mut scrambled, mut open, mut previous) = (String::new(), Vec::new(), "");
    for (index, token) in tokens(&source).enumerate() {
        let in_brackets = matches!(open.last(), Some(&("(" | "[")));
        let may_break =
            in_brackets || token.kind() == TokenKind::Newline || previous == "{" || token.text() == "}";
        // `to[` is an index, but `to [` is a range.
        if previous != "to" {
            scrambled += random.choice(["", "", " ", "\t", "   ", "\u{a0}"]).unwrap();
        }
        if may_break && random.u8(..4) == 0 {
            let filler = ["\n", "\n\n\n", "// N \"{\n", "\n  //N,\n\n", " // N 🐍 \n// N\n"];
            scrambled += &random.choice(filler).unwrap().replace('N', &index.to_string());
        }
        scrambled += token.text();
        match token.kind() {
            TokenKind::Open => open.push(token.text()),
            TokenKind::Close => _ = open.pop(),
            _ => {}
        }
        previous = token.text();
    }
    if random.bool() { scrambled.replace('\n', "\r\n") } else { scrambled }
}

#[test]
fn scrambled_files_keep_their_tokens_comments_and_meaning() {
    let shipped = shipped_files().into_iter().map(|path| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    });
    for (name, text) in shipped.chain([("every_layout.rules".to_owned(), EVERY_LAYOUT.to_owned())]) {
        let expected = name.ends_with(".rules").then(|| meaning(&text).unwrap());
        property::check(&name, 4, any::<u64>().no_shrink(), |seed| {
            let once = assert_is_safe(&name, &scrambled(&text, seed));
            match &expected {
                Some(expected) => assert_eq!(meaning(&once).as_ref(), Some(expected), "{once}"),
                None => {
                    assert!(gridlaw::test(&Source::new(&name, &once), &Options::new()).unwrap()[0].passed())
                }
            }
            Ok(())
        });
    }
}

#[test]
fn a_comment_or_a_comma_between_any_two_tokens_is_formatted_or_is_a_syntax_error() {
    let source = Source::new("a.rules", EVERY_LAYOUT);
    let (expected, mut accepted) = (meaning(EVERY_LAYOUT).unwrap(), 0);
    for token in tokens(&source).filter(|token| token.kind() != TokenKind::Blank) {
        for inserted in ["// here\n", ","] {
            let (before, after) = EVERY_LAYOUT.split_at(token.range().start);
            let written = Source::new("a.rules", &[before, inserted, after].concat());
            if format(&written).is_ok() {
                let once = assert_is_safe("a.rules", written.text());
                let meant = meaning(written.text());
                assert_eq!(meaning(&once), meant, "{once}");
                accepted += usize::from(meant.as_ref() == Some(&expected));
            }
        }
    }
    assert!(accepted > 150, "{accepted}");
}
