//! Finds the levels of a file: the runs of rows between its empty lines and remarks.

use std::borrow::Cow;

use super::remarks::is_remark;
use super::separator::Separator;
use super::{is_drawn_with, rectangle};
use crate::base::diagnostic::Span;

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Gap,
    Row,
    /// A row of blank cells.
    BlankRow,
    /// It has a character that is not in the legend, so it is a remark or a mistyped row.
    Other,
}

pub(super) fn split<'a>(lines: &'a [Span], legend: &[char], separator: Option<Separator>) -> Vec<&'a [Span]> {
    let texts: Vec<Cow<str>> = lines.iter().map(|line| cells_of(line.text(), separator)).collect();
    let drawn_width = |at: usize| texts[at].trim_end().chars().count();
    let widest = (0..lines.len()).filter(|&at| is_drawn_with(&texts[at], legend)).map(drawn_width).max();
    let sort = |(line, text): (&Span, &Cow<str>)| {
        if text.trim().is_empty() {
            let is_full = match separator {
                Some(separator) => line.text().contains(separator.0),
                None => text.chars().count() >= widest.unwrap_or(0).max(1),
            };
            return if is_full && legend.contains(&' ') { Line::BlankRow } else { Line::Gap };
        }
        let is_row = is_drawn_with(text, legend)
            || rectangle::sizes(line.text()).is_some()
            || separator.is_some_and(|separator| separator.sets_cells_apart(line.text()));
        if is_row { Line::Row } else { Line::Other }
    };
    let kinds: Vec<Line> = lines.iter().zip(&texts).map(sort).collect();

    let belongs_to_a_level = |at: usize| {
        if kinds[at] != Line::Other {
            return kinds[at] != Line::Gap;
        }
        let is_row = |&other: &usize| matches!(kinds.get(other), Some(Line::Row | Line::BlankRow));
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(is_row);
        let widths: Vec<usize> = beside.map(|other| texts[other].chars().count()).collect();
        // A comment's mark may be the separator too.
        let is_marked = lines[at].text().starts_with(';');
        !is_remark(if is_marked { lines[at].text() } else { &texts[at] }, &widths, legend)
    };
    let marked: Vec<(usize, bool)> = (0..lines.len()).map(|at| (at, belongs_to_a_level(at))).collect();
    let runs = marked.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1);
    let drawn = runs.filter(|run| run.iter().any(|&(at, _)| kinds[at] != Line::BlankRow));
    drawn.map(|run| &lines[run[0].0..][..run.len()]).collect()
}

fn cells_of(line: &str, separator: Option<Separator>) -> Cow<'_, str> {
    separator.map_or(Cow::Borrowed(line), |separator| separator.strip(line).into())
}
