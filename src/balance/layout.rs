//! Fits text into the terminal's width.

use anstyle::Style;

use crate::base::diagnostic::wording::clipped;
use crate::view::style::paint;
use crate::view::{aligned, widest_line};

pub(super) const WIDTH: usize = 100;
const LONGEST_NAME: usize = 30;

/// Like [`aligned`], but a table that is too wide is split into several. Each repeats the first `labels` columns.
pub(super) fn aligned_in_parts(
    rows: &[Vec<String>],
    labels: usize,
    is_at_right: impl Fn(usize) -> bool,
) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let part = |first: usize, end: usize| {
        let shown: Vec<usize> = (0..labels).chain(first..end).collect();
        let cells = |row: &Vec<String>| shown.iter().filter_map(|&column| row.get(column).cloned()).collect();
        aligned(rows.iter().map(cells).collect(), |place| is_at_right(shown[place]))
    };
    let (mut parts, mut first) = (Vec::new(), labels);
    while first < count {
        let fits = |&end: &usize| widest_line(&part(first, end)) <= WIDTH;
        let end = (first + 1..=count).take_while(fits).last().unwrap_or(first + 1);
        parts.push(part(first, end));
        first = end;
    }
    parts.join("\n")
}

/// A name or path for a table's cell. A long one loses its start, as paths often differ only at the end.
pub(super) fn name(style: Style, text: &str) -> String {
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    paint(style, &backwards(&clipped(&backwards(text), LONGEST_NAME)))
}

pub(super) fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
