//! Plants slips, such as a doubled letter or a dropped bracket, in the shipped rule files.
//! Each should give one error, where it was made.

use std::fs;
use std::ops::Range;

use fastrand::Rng;
use gridlaw::{Diagnostic, Options, Source, Token, TokenKind, tokens};

use crate::support::root;

const SLIPS_PER_FILE: usize = 25;

struct Slip {
    place: Range<usize>,
    replacement: String,
    /// The lines on which the error may stand.
    lines: Vec<usize>,
    /// The word that the help should name.
    meant: Option<String>,
}

fn shipped_texts() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir(root().join("rules")).unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The text with its comments and quotes blanked, byte for byte.
fn code_of(text: &str) -> String {
    let blanked = |token: Token| match token.kind() {
        TokenKind::Comment | TokenKind::Quoted => "\t".repeat(token.text().len()),
        _ => token.text().to_owned(),
    };
    tokens(&Source::new("shipped.rules", text)).map(blanked).collect()
}

fn line_of(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// Doubles a letter in each use of a name that the file declares.
fn misspellings(code: &str, rng: &mut Rng) -> Vec<Slip> {
    let words: Vec<&str> = code
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let declares =
        |word: &str| ["param", "stat", "var", "layer", "def", "terrain", "player", "let"].contains(&word);
    let declared: Vec<&str> = words.windows(2).filter(|pair| declares(pair[0])).map(|pair| pair[1]).collect();
    let mut slips = Vec::new();
    for pair in words.windows(2) {
        let word = pair[1];
        let start = word.as_ptr().addr() - code.as_ptr().addr();
        let is_bound_here = declares(pair[0]) || code[start + word.len()..].starts_with(" in ");
        if word.len() >= 3 && declared.contains(&word) && !is_bound_here {
            let at = start + rng.usize(..word.len());
            let replacement = code[at..=at].to_owned();
            slips.push(Slip {
                place: at..at,
                replacement,
                lines: vec![line_of(code, at)],
                meant: Some(word.to_owned()),
            });
        }
    }
    slips
}

/// Drops each bracket. The error may stand at the gap, or at the bracket that is left alone.
fn missing_brackets(code: &str, _: &mut Rng) -> Vec<Slip> {
    let (mut open, mut slips) = (Vec::new(), Vec::new());
    for (at, letter) in code.char_indices() {
        if "([{".contains(letter) {
            open.push(at);
        } else if ")]}".contains(letter) {
            let pair = [open.pop().unwrap(), at];
            let lines = pair.map(|at| line_of(code, at)).to_vec();
            slips.extend(pair.map(|at| Slip {
                place: at..at + 1,
                replacement: String::new(),
                lines: lines.clone(),
                meant: None,
            }));
        }
    }
    slips
}

fn stray_characters(code: &str, rng: &mut Rng) -> Vec<Slip> {
    let places = code.char_indices().filter(|(_, letter)| !letter.is_whitespace());
    let slip = |(at, _)| Slip {
        place: at..at,
        replacement: rng.choice(["@", "$", "?", ";", "~", "\\", "`", "^"]).unwrap().to_owned(),
        lines: vec![line_of(code, at)],
        meant: None,
    };
    places.map(slip).collect()
}

/// Whether the slips, which are in the order of the text, give one fitting error each.
fn are_found(text: &str, slips: &[&Slip]) -> bool {
    let mut text = text.to_owned();
    for slip in slips.iter().rev() {
        text.replace_range(slip.place.clone(), &slip.replacement);
    }
    let mut errors = gridlaw::check(&Source::new("game.rules", &text), &Options::new());
    errors.retain(|diagnostic| !diagnostic.is_warning());
    let fits = |slip: &Slip, error: &Diagnostic| {
        let help = error.help().unwrap_or_default();
        error.location().is_some_and(|place| place.file == "game.rules" && slip.lines.contains(&place.line))
            && slip.meant.as_ref().is_none_or(|word| help.contains(&format!("`{word}`")))
    };
    let found =
        errors.len() == slips.len() && slips.iter().all(|slip| errors.iter().any(|error| fits(slip, error)));
    if !found {
        let lines: Vec<_> =
            slips.iter().map(|slip| text.lines().nth(line_of(&text, slip.place.start) - 1)).collect();
        println!("{lines:?} gave {:?}", errors.iter().map(Diagnostic::message).collect::<Vec<_>>());
    }
    found
}

/// Whether every line break in some code only continues an expression. The parser gives one error for all of that.
fn is_one_expression(code: &str) -> bool {
    let lines: Vec<&str> = code.split('\n').map(str::trim).collect();
    lines.windows(2).all(|pair| pair[0].ends_with(['+', '-', '&', ':', '=']) || pair[1].starts_with("else "))
}

type Planter = fn(&str, &mut Rng) -> Vec<Slip>;

/// Plants one slip of each given kind at a time, and requires 95% of the tries to be reported well.
fn check(planters: &[Planter]) {
    let mut rng = Rng::with_seed(1);
    let (mut tried, mut found) = (0, 0);
    for text in shipped_texts() {
        let code = code_of(&text);
        let kinds: Vec<Vec<Slip>> = planters.iter().map(|plant| plant(&code, &mut rng)).collect();
        for _ in 0..SLIPS_PER_FILE {
            let mut slips: Vec<&Slip> = kinds.iter().filter_map(|kind| rng.choice(kind)).collect();
            slips.sort_by_key(|slip| slip.place.start);
            let share_a_statement = slips.windows(2).any(|pair| {
                pair[0].lines.iter().any(|line| pair[1].lines.contains(line))
                    || is_one_expression(&code[pair[0].place.start..pair[1].place.start])
            });
            if slips.len() == planters.len() && !share_a_statement {
                tried += 1;
                found += usize::from(are_found(&text, &slips));
            }
        }
    }
    println!("{found} of {tried} were reported well");
    assert!(tried >= 100 && found * 100 >= tried * 95);
}

#[test]
fn a_misspelt_name_gives_one_error_that_names_the_right_word() {
    check(&[misspellings]);
}

#[test]
fn a_missing_bracket_gives_one_error() {
    check(&[missing_brackets]);
}

#[test]
fn a_stray_character_gives_one_error() {
    check(&[stray_characters]);
}

#[test]
fn three_slips_give_three_errors() {
    check(&[misspellings, missing_brackets, stray_characters]);
}
