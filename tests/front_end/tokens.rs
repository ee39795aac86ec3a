//! The tokens of any text, put together, give back that text.

use gridlaw::TokenKind::{
    Blank, Close, Comment, Invalid, Newline, Number, Open, Operator, Quoted, Separator, Word,
};
use gridlaw::{Source, TokenKind, tokens};
use proptest::prelude::{ProptestConfig, Strategy, any, prop_oneof, proptest};
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

use super::shipped_files;
use crate::support::Workspace;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "param", "x", "e", "12", "not", " ", "\t", "\u{a0}", "(", "]", "{", ",", "=", "<", "-", "/", "*", ".",
    "\n", "\r", "\r\n", "\r\r\n", "\u{feff}", "\u{1a}",
    "// note", "#", "/*", "*/", "\"", "\"text\"", "'", "'x'", "“", "”", "\u{1b}[", "😀",
    // Accents that compose, that change places, and that turn `=` into `≠`.
    "é", "e\u{301}", "\u{301}", "\u{323}", "\u{338}", "\u{344}",
    // Characters that NFC replaces or splits, and the parts of a Hangul syllable.
    "\u{212b}", "\u{37e}", "\u{2000}", "\u{2adc}", "\u{958}", "\u{f73}", "\u{1100}", "\u{1161}", "\u{11a8}",
];

fn any_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        9 => proptest::sample::select(PIECES).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    proptest::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

/// The rule that gives stored files their meaning and their digest.
fn normalised(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").nfc().collect()
}

fn split(source: &Source) -> Vec<(TokenKind, &str)> {
    tokens(source).map(|token| (token.kind(), token.text())).collect()
}

#[track_caller]
fn assert_lossless(source: &Source, text: &str) {
    assert_eq!(source.original_text(), text);
    let mut end = 0;
    for token in tokens(source) {
        assert!(token.range().start == end && !token.text().is_empty(), "{token:?}");
        assert_eq!(token.text(), &text[token.range()]);
        end = token.range().end;
    }
    assert_eq!(end, text.len());
}

/// Each token, normalised by itself, must be the token that the parser sees there.
#[track_caller]
fn assert_same_tokens_as_normalised(source: &Source) {
    let visible = |source: &Source| -> Vec<(TokenKind, String)> {
        let kept = tokens(source).filter(|token| token.kind() != Blank);
        // The brackets keep a token's own byte-order mark or Ctrl-Z from being trimmed.
        kept.map(|token| (token.kind(), normalised(&format!("[{}]", token.text())))).collect()
    };
    assert_eq!(visible(source), visible(&Source::new("normalised", source.text())));
}

/// Whether an invalid token may end between a letter and an accent that NFC rewrote together.
/// The original then has no offset between the two.
fn splits_an_accented_letter(source: &Source) -> bool {
    let normalised = Source::new("normalised", source.text());
    split(&normalised)
        .windows(2)
        .any(|pair| pair[0].0 == Invalid && pair[1].0 == Word && !pair[1].1.is_ascii())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_given_back(text in any_text()) {
        let source = Source::new("any", &text);
        assert_eq!(source.text(), normalised(&text));
        assert_lossless(&source, &text);
        if !splits_an_accented_letter(&source) {
            assert_same_tokens_as_normalised(&source);
        }
    }
}

#[test]
fn every_shipped_file_is_given_back_however_it_is_saved() {
    let workspace = Workspace::new();
    for file in shipped_files() {
        assert!(tokens(&file).all(|token| token.kind() != Invalid), "{}", file.name());
        let clean = std::fs::read_to_string(file.name()).unwrap();
        let windows = format!("\u{feff}{}\u{1a}", clean.replace('\n', "\r\n"));
        for text in [clean.replace('\n', "\r"), clean.replace('e', "e\u{301}"), windows, clean] {
            let source = Source::read(workspace.write("saved", &text)).unwrap();
            assert_lossless(&source, &text);
            assert_same_tokens_as_normalised(&source);
        }
    }
}

#[test]
fn each_token_has_its_kind() {
    let source = Source::new("kinds", "\u{feff}e\u{301}+=-f(1_0,'\"')\t// \"a\r\n\"//\" ;\"open\r\u{1a}");
    #[rustfmt::skip]
    assert_eq!(split(&source), [
        (Blank, "\u{feff}"), (Word, "e\u{301}"), (Operator, "+="), (Operator, "-"), (Word, "f"), (Open, "("),
        (Number, "1_0"), (Separator, ","), (Quoted, "'\"'"), (Close, ")"), (Blank, "\t"), (Comment, "// \"a"),
        (Newline, "\r\n"), (Quoted, "\"//\""), (Blank, " "), (Invalid, ";"), (Invalid, "\"open"), (Newline, "\r"),
        (Blank, "\u{1a}"),
    ]);
}
