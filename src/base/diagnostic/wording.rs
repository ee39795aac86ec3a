//! Phrases that many messages need.

use super::Help;

/// A user's text on one line, cut short if it is long.
pub(crate) fn brief(text: &str) -> String {
    clipped(text, 60)
}

pub(crate) fn clipped(text: &str, most_characters: usize) -> String {
    let mut spaced =
        text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut clipped: String = spaced.by_ref().take(most_characters).collect();
    if spaced.next().is_some() {
        clipped.push('…');
    }
    clipped
}

/// A user's text in backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", brief(text))
}

/// Replaces control characters, and those that reorder text, with visible symbols.
pub(crate) fn printable(text: &str) -> String {
    let visible = |character: char| match character {
        '\n' | '\t' => character,
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('\u{fffd}'),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => character,
    };
    text.chars().map(visible).collect()
}

/// A list such as "a, b and c", with `conjunction` in the place of "and". A long list is cut short.
pub(crate) fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MAX_ITEMS: usize = 16;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MAX_ITEMS {
        let more = items.len() - (MAX_ITEMS - 1);
        items.truncate(MAX_ITEMS - 1);
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// A list of quoted names: "`a`, `b` and `c`".
pub(crate) fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    series(names.into_iter().map(quoted), "and")
}

/// A number with its noun: "1 step", "2 steps".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {}", thousands(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// A number with commas: "1,048,576".
pub(crate) fn thousands(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", thousands(number / 1000), number % 1000)
}

/// The candidate of which `written` is most likely a misspelling.
pub(crate) fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_LENGTH: usize = 64;
    // A generated file can have so many names that comparing them all would be the slowest phase.
    const MAX_CANDIDATES: usize = 10_000;
    if written.len() > MAX_LENGTH {
        return None;
    }
    let lower = written.to_lowercase();
    // A one-letter name is one edit from every other one-letter name, so only its case may differ.
    let allowed = match written.chars().count() {
        1 => 0,
        length => (length / 3).max(1),
    };
    let letters = letter_bits(written);
    candidates
        .into_iter()
        .take(MAX_CANDIDATES)
        .filter(|candidate| candidate.len().abs_diff(written.len()) <= 2 * allowed && *candidate != written)
        .filter(|candidate| (letters & !letter_bits(candidate)).count_ones() as usize <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, candidate)| (*distance, letters_not_shared(written, candidate)))
        .map(|(_, candidate)| candidate)
}

/// The set of a word's ASCII characters. Each one that a candidate lacks costs an edit,
/// so comparing the sets rules out most candidates cheaply.
fn letter_bits(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |bits, byte| bits | 1 << byte.to_ascii_lowercase())
}

/// Breaks ties: swapped or doubled letters are likelier typos than new letters.
fn letters_not_shared(one: &str, other: &str) -> usize {
    let missing = |from: &str, within: &str| from.chars().filter(|&letter| !within.contains(letter)).count();
    missing(one, other) + missing(other, one)
}

/// Help for an unknown name of a `kind`: the closest candidate, or else a list of them all.
pub(crate) fn suggest<'a>(written: &str, kind: &str, candidates: impl IntoIterator<Item = &'a str>) -> Help {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match (closest(written, candidates.iter().copied()), &candidates[..]) {
        (Some(likely), _) => Help::did_you_mean(likely),
        (None, []) => format!("there are no {}", plural(kind)).into(),
        (None, [only]) => format!("the only {kind} is {}", quoted(only)).into(),
        (None, _) => format!("the {} are {}", plural(kind), names(candidates)).into(),
    }
}
