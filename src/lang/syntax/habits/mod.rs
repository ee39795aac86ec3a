//! Recognises what a beginner meant, by the table in `grammar/habits.txt`.
//!
//! `table` reads that file, `pattern` matches its patterns against a `line`, and `repair` tries their rewrites
//! on a statement that the parser rejects.

mod line;
mod pattern;
mod repair;
mod table;

pub(super) use repair::{Surroundings, by_grammar, by_habit};
pub(crate) use table::Section;

use crate::base::diagnostic::wording::clipped;
use crate::base::diagnostic::{Help, Span};
use crate::lang::syntax::lexer::{Lexer, Token};
use line::Line;

/// Help for a `name` that the checker does not know, if a habit of that section explains it.
pub(crate) fn habit_behind(name: &Span, section: Section) -> Option<Help> {
    const MAX_LINE_BYTES: usize = 500;
    let source = name.source();
    let range = source.line_range(source.line_of(name.range().start))?;
    let (written, at) = (source.span(range.clone()), name.range().start - range.start);
    if range.len() > MAX_LINE_BYTES {
        return None;
    }
    let line = Line::around(written.text(), 0, at);
    let (habit, found) = table::matches(section, &line).find(|(_, found)| found.is_anchored_at(at))?;
    Some(match found.rewritten(&line) {
        Some(corrected) => with_correction(habit.help, &written, &corrected),
        None => habit.help.into(),
    })
}

/// Advice that shows the first line that a correction changes, and has the correction as its fix.
fn with_correction(advice: &str, written: &Span, corrected: &str) -> Help {
    let [old, new] = [written.text(), corrected].map(|text| Lexer::new(text, 0).collect::<Vec<_>>());
    let before = shared_length(old.iter(), new.iter());
    let [old_rest, new_rest] =
        [&old, &new].map(|tokens| tokens.iter().rev().take_while(move |token| token.start >= before));
    let after = shared_length(old_rest, new_rest);
    let replacement = &corrected[before..corrected.len() - after];

    let shown = shown_line(written, corrected, before);

    let text = if shown.is_empty() || advice.contains(&format!("`{shown}`")) {
        advice.to_owned()
    } else {
        format!("{advice}, like this: `{shown}`")
    };
    Help::from(text).with_edit(&written.part(before..written.text().len() - after), replacement)
}

/// The corrected line that holds the offset `at`. It is empty if the correction cuts a line in two.
fn shown_line(written: &Span, corrected: &str, at: usize) -> String {
    const MAX_CHARACTERS: usize = 100;
    let (text, range) = (written.source().text(), written.range());
    let before = text[..range.start].rsplit('\n').next().unwrap_or_default();
    let after = text[range.end..].split('\n').next().unwrap_or_default();
    let whole = [before, corrected, after].concat();
    let start = whole[..before.len() + at].rfind('\n').map_or(0, |end| end + 1);
    let line = clipped(whole[start..].lines().next().unwrap_or_default(), MAX_CHARACTERS);
    if line.ends_with('{') {
        line + " … }"
    } else if corrected.lines().count() > written.text().lines().count() {
        String::new()
    } else {
        line
    }
}

/// The bytes in the tokens with which both runs begin.
fn shared_length<'a>(
    one: impl Iterator<Item = &'a Token<'a>>,
    other: impl Iterator<Item = &'a Token<'a>>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one.text == other.text).map(|(one, _)| one.text.len()).sum()
}
