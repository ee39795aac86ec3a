//! Map files: a bare picture, with or without a first line of two sizes.

use super::{MAX_CELLS, Picture};
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};

/// Reads a map. `blank_is_a_cell` tells whether the game draws anything with a blank.
pub(crate) fn read_map(source: &Source, blank_is_a_cell: bool) -> Result<Picture, Diagnostic> {
    let lines = lines(source);
    let Some(first) = lines.iter().position(|line| !is_blank(line)) else {
        return Err(Diagnostic::new(Code::BadMap, format!("the map `{}` is empty", source.name()))
            .with_help("draw the board, one character for each cell"));
    };
    match sizes(&lines[first]) {
        Some(sizes) if !is_a_row(&lines[first..], sizes) => sized(&lines[first], sizes, &lines[first + 1..]),
        _ => unsized_map(&lines, blank_is_a_cell),
    }
}

fn lines(source: &Source) -> Vec<Span> {
    let mut start = 0;
    let line_span = |line: &str| {
        let span = source.span(start..start + line.trim_end_matches('\n').len());
        start += line.len();
        span
    };
    // Further lines are not read, because a map with this many is already too large.
    source.text().split_inclusive('\n').take(2 * MAX_CELLS).map(line_span).collect()
}

fn is_blank(line: &Span) -> bool {
    line.text().trim().is_empty()
}

fn width(line: &Span) -> usize {
    line.text().chars().count()
}

fn drawn_width(line: &Span) -> usize {
    line.text().trim_end().chars().count()
}

/// The number of lines up to the last one that is not blank.
fn drawn_height(lines: &[Span]) -> usize {
    lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1)
}

fn sizes(line: &Span) -> Option<(usize, usize)> {
    let mut numbers = line.text().split_whitespace().map(|word| word.parse().ok());
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Some(one), Some(other), None) => Some((one, other)),
        _ => None,
    }
}

/// Whether the first line is a row of the map: `1   2` may hold two start marks rather than two sizes.
fn is_a_row(lines: &[Span], (one, other): (usize, usize)) -> bool {
    let rows = &lines[..drawn_height(lines)];
    let fits_as_sizes =
        [(rows.len() - 1, width(&rows[0])), (width(&rows[0]), rows.len() - 1)].contains(&(one, other));
    one < 10 && other < 10 && !fits_as_sizes && rows.iter().all(|row| width(row) == width(&rows[0]))
}

fn sized(size_line: &Span, (one, other): (usize, usize), lines: &[Span]) -> Result<Picture, Diagnostic> {
    if one.saturating_mul(other) > MAX_CELLS {
        return Err(Picture::too_large(one as u64, other as u64, size_line));
    }
    let height = drawn_height(lines);
    let widest = lines.iter().max_by_key(|line| drawn_width(line));
    let drawn_cols = widest.map_or(0, drawn_width);
    // Rows of blanks at the bottom count only if the sizes call for them.
    let fitting = [(one, other), (other, one)]
        .into_iter()
        .filter(|&(rows, cols)| (height.max(1)..=lines.len()).contains(&rows) && drawn_cols <= cols)
        .min_by_key(|&(rows, _)| rows);
    if let Some((rows, cols)) = fitting {
        return Picture::padded(lines[..rows].to_vec(), cols);
    }
    let drawn = format!("{} of up to {}", counted(height, "row"), counted(drawn_cols, "cell"));
    let mut diagnostic =
        Diagnostic::new(Code::BadMap, format!("this map says {one} by {other}, but draws {drawn}"))
            .label(size_line, "the two sizes, in either order");
    if let Some(widest) = widest.filter(|_| drawn_cols != one && drawn_cols != other) {
        diagnostic = diagnostic.label(widest, counted(drawn_cols, "cell"));
    }
    Err(diagnostic.with_help("correct the sizes or the rows"))
}

fn unsized_map(lines: &[Span], blank_is_a_cell: bool) -> Result<Picture, Diagnostic> {
    let drawn = || lines.iter().filter(|line| !is_blank(line));
    let mut cols = drawn().map(drawn_width).max().unwrap_or(0);
    if blank_is_a_cell {
        // Trailing blanks count as cells only as far as every row has them. Any others are stray whitespace.
        cols = cols.max(drawn().map(width).min().unwrap_or(0));
    }
    let is_row = |line: &Span| !is_blank(line) || (blank_is_a_cell && width(line) >= cols);
    let first = lines.iter().position(is_row).unwrap_or(0);
    let last = lines.iter().rposition(is_row).unwrap_or(0);
    let rows = &lines[first..=last];
    if let Some(short) = rows.iter().find(|row| width(row) < cols) {
        let full = rows.iter().find(|row| drawn_width(row) == cols).unwrap_or(short);
        return Err(Diagnostic::new(Code::BadMap, "the rows of this map differ in length")
            .label(short, counted(width(short), "cell"))
            .label(full, counted(cols, "cell"))
            .with_help(format!(
                "give every row the same length; if an editor cut trailing blanks, add `{} {cols}` as the first line",
                rows.len()
            )));
    }
    Picture::padded(rows.to_vec(), cols)
}
