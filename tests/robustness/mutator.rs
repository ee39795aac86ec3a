//! proptest strategies that damage a text.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

const NUMBERS: [&str; 8] = ["0", "1", "2", "-1", "9", "63", "65", "9223372036854775807"];
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "%", "|", "&", "==", "<", ">=", "+=", "-="];
#[rustfmt::skip]
const NAMES: [&str; 22] = [
    "nowhere", "none", "board", "stay", "up", "around", "me", "alive", "foes", "step", "rows", "false",
    "nothing", "this", "action", "actions", "allies", "together",
    "repeats", "draw", "up_left", "a1",
];
#[rustfmt::skip]
const GARBAGE: [&str; 16] = [
    "(", "]", "{", "}", "\"", "'", "\n", "\r", "\0", "\x1b[2J", "\u{9b}", "é", "界", "\u{feff}", " -",
    "99999999999999999999",
];

/// A damaged text, and the edits that made it.
pub struct Mutant {
    pub text: String,
    edits: Vec<Edit>,
}

/// A change to a list of tokens, or of lines.
#[derive(Clone, Debug)]
enum Edit {
    Insert(usize, String),
    Replace(usize, String),
    Remove(usize),
    TruncateAfter(usize),
}

/// Changes one token into another of its kind, so that the text has a fair chance of staying valid.
pub fn with_a_token_swapped(text: &str) -> impl Strategy<Value = Mutant> + use<> {
    let tokens = tokens(text);
    let positions = |is_of_kind: fn(&str) -> bool| -> Vec<usize> {
        (0..tokens.len()).filter(|&position| is_of_kind(&tokens[position])).collect()
    };
    let numbers = positions(|token| token.starts_with(|c: char| c.is_ascii_digit()));
    let operators = positions(|token| OPERATORS.contains(&token));
    let words = positions(|token| token.starts_with(char::is_alphabetic));
    let own_words: Vec<String> = words.iter().map(|&position| tokens[position].clone()).collect();
    // A swapped word seldom leaves the text valid, so each word is chosen a quarter as often as other tokens.
    let kinds = [
        (4, numbers, one_of(&NUMBERS)),
        (4, operators, one_of(&OPERATORS)),
        (1, words, prop_oneof![one_of(&NAMES), select(own_words)].boxed()),
    ];
    let mut swaps = Vec::new();
    for (weight, positions, replacement) in kinds {
        if !positions.is_empty() {
            swaps.push((weight * positions.len() as u32, (select(positions), replacement)));
        }
    }
    Union::new_weighted(swaps)
        .prop_map(move |(at, token)| Mutant::new(&tokens, vec![Edit::Replace(at, token)]))
}

/// Removes a line, or copies one to another place.
pub fn with_a_line_removed_or_copied(text: &str) -> impl Strategy<Value = Mutant> + use<> {
    let lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let edit = prop_oneof![
        (0..lines.len()).prop_map(Edit::Remove),
        (0..lines.len(), select(lines.clone())).prop_map(|(at, line)| Edit::Insert(at, line)),
    ];
    edit.prop_map(move |edit| Mutant::new(&lines, vec![edit]))
}

/// Makes up to four edits: inserts what belongs in no format, misplaces a token, or cuts the text short.
pub fn garbled(text: &str) -> impl Strategy<Value = Mutant> + use<> {
    let tokens = tokens(text);
    let position = || 0..tokens.len();
    let edit = prop_oneof![
        1 => position().prop_map(Edit::TruncateAfter),
        3 => (position(), select(tokens.clone())).prop_map(|(at, token)| Edit::Replace(at, token)),
        4 => (position(), one_of(&GARBAGE)).prop_map(|(at, garbage)| Edit::Insert(at, garbage)),
    ];
    vec(edit, 1..=4).prop_map(move |edits| Mutant::new(&tokens, edits))
}

impl Mutant {
    /// Positions wrap around, because an earlier edit may have shortened the list.
    fn new(original: &[String], edits: Vec<Edit>) -> Mutant {
        let mut pieces: Vec<&str> = original.iter().map(String::as_str).collect();
        for edit in &edits {
            let length = pieces.len();
            match edit {
                Edit::Insert(at, piece) => pieces.insert(at % length, piece),
                Edit::Replace(at, piece) => pieces[at % length] = piece,
                Edit::Remove(at) => _ = pieces.remove(at % length),
                Edit::TruncateAfter(at) => pieces.truncate(at % length + 1),
            }
        }
        Mutant { text: pieces.concat(), edits }
    }
}

impl fmt::Debug for Mutant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{:?}, giving", self.edits)?;
        self.text.split('\n').try_for_each(|line| writeln!(formatter, "{line:?}"))
    }
}

fn one_of(texts: &'static [&'static str]) -> BoxedStrategy<String> {
    select(texts).prop_map(str::to_owned).boxed()
}

/// Words, runs of operator characters, and every other character by itself.
fn tokens(text: &str) -> Vec<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_operator = |c: char| "+-*/%|&=<>".contains(c);
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let belongs = |c: char| (is_word(first) && is_word(c)) || (is_operator(first) && is_operator(c));
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let (token, after) = rest.split_at(length);
        tokens.push(token.to_owned());
        rest = after;
    }
    tokens
}
