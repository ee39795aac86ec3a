//! Makes a rectangle of a map's rows, with or without a first line of two sizes.

use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::grid::picture_row::Row;
use crate::base::grid::{MAX_CELLS, Picture};

/// Reads lines that are all one map. A row may be short only if sizes are given.
pub(super) fn exact(lines: &[Span], legend: &[char]) -> Result<Picture, Diagnostic> {
    read(lines, legend, |rows| {
        let (rows, cols) = extent(rows, legend);
        refuse_short_rows(rows, cols)?;
        Picture::of_rows(rows.to_vec(), cols)
    })
}

/// Like [`exact`], but short rows are filled if the game draws with a blank.
pub(super) fn filled(lines: &[Span], legend: &[char]) -> Result<Picture, Diagnostic> {
    read(lines, legend, |rows| without_sizes(rows, legend))
}

fn read(
    lines: &[Span],
    legend: &[char],
    without_sizes: impl FnOnce(&[Row]) -> Result<Picture, Diagnostic>,
) -> Result<Picture, Diagnostic> {
    let rows: Vec<Row> = lines.iter().cloned().map(Row::plain).collect();
    let first = rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
    match sizes(lines[first].text()) {
        Some((one, other)) if !is_a_row(&rows[first..], (one, other)) => {
            with_sizes(&lines[first], &[(one, other), (other, one)], &rows[first + 1..], legend)
        }
        _ => without_sizes(&rows),
    }
}

pub(super) fn sizes(line: &str) -> Option<(usize, usize)> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    match (numbers.next()?, numbers.next()?, numbers.next()) {
        (Some(one), Some(other), None) => Some((one, other)),
        _ => None,
    }
}

/// The number of rows up to the last one that is not blank.
fn drawn_height(rows: &[Row]) -> usize {
    rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1)
}

/// Whether the first line is a row of the map: `1   2` may hold two start marks rather than two sizes.
fn is_a_row(rows: &[Row], (one, other): (usize, usize)) -> bool {
    let (rows, width) = (&rows[..drawn_height(rows)], rows[0].width());
    let fits_as_sizes = [(rows.len() - 1, width), (width, rows.len() - 1)].contains(&(one, other));
    one < 10 && other < 10 && !fits_as_sizes && rows.iter().all(|row| row.width() == width)
}

/// `readings` has each way to take the sizes as rows and columns, the written order first.
pub(super) fn with_sizes(
    sizes: &Span,
    readings: &[(usize, usize)],
    rows: &[Row],
    legend: &[char],
) -> Result<Picture, Diagnostic> {
    let (one, other) = readings[0];
    if one.saturating_mul(other) > MAX_CELLS {
        return Err(Picture::too_large(one as u64, other as u64, sizes));
    }
    let drawn_rows = drawn_height(rows);
    let widest = rows.iter().max_by_key(|row| row.drawn_width());
    let drawn_cols = widest.map_or(0, Row::drawn_width);
    // Rows of blanks at the bottom count only if the sizes call for them.
    let fitting = readings
        .iter()
        .filter(|(height, cols)| (drawn_rows.max(1)..=rows.len()).contains(height) && drawn_cols <= *cols)
        .min_by_key(|(height, _)| height);
    if let Some(&(height, cols)) = fitting.filter(|(_, cols)| legend.contains(&' ') || drawn_cols == *cols) {
        return fill(&rows[..height], cols, legend);
    }
    let drawn = format!("{} of up to {}", counted(drawn_rows, "row"), counted(drawn_cols, "cell"));
    let label = if readings.len() > 1 { "the two sizes, in either order" } else { "the sizes" };
    let mut diagnostic =
        Diagnostic::new(Code::BadMap, format!("this map says {one} by {other}, but draws {drawn}"))
            .label(sizes, label);
    if let Some(widest) = widest.filter(|_| drawn_cols != one && drawn_cols != other) {
        diagnostic = diagnostic.label(&widest.line, counted(drawn_cols, "cell"));
    }
    Err(diagnostic.with_help("correct the sizes or the rows"))
}

pub(super) fn without_sizes(rows: &[Row], legend: &[char]) -> Result<Picture, Diagnostic> {
    let (rows, cols) = extent(rows, legend);
    fill(rows, cols, legend)
}

/// The rows without the blank lines around them, and the number of columns.
fn extent<'a>(rows: &'a [Row], legend: &[char]) -> (&'a [Row], usize) {
    let blank_is_a_cell = legend.contains(&' ');
    let drawn = || rows.iter().filter(|row| !row.is_blank());
    let mut cols = drawn().map(Row::drawn_width).max().unwrap_or(0);
    if blank_is_a_cell {
        // Trailing blanks count as cells only as far as every row has them. Any others are stray whitespace.
        cols = cols.max(drawn().map(Row::width).min().unwrap_or(0));
    }
    let is_row = |row: &Row| !row.is_blank() || (blank_is_a_cell && row.width() >= cols);
    let first = rows.iter().position(is_row).unwrap_or(0);
    let last = rows.iter().rposition(is_row).unwrap_or(0);
    (&rows[first..=last], cols)
}

fn fill(rows: &[Row], cols: usize, legend: &[char]) -> Result<Picture, Diagnostic> {
    // A character that the game lacks is the likelier cause of a wrong length, so it is left to be reported.
    let is_known = |character: char| character.is_whitespace() || legend.contains(&character);
    if !legend.contains(&' ') && rows.iter().flat_map(Row::characters).all(is_known) {
        refuse_short_rows(rows, cols)?;
    }
    Picture::of_rows(rows.to_vec(), cols)
}

fn refuse_short_rows(rows: &[Row], cols: usize) -> Result<(), Diagnostic> {
    let Some(short) = rows.iter().find(|row| row.width() < cols) else { return Ok(()) };
    let full = rows.iter().find(|row| row.drawn_width() == cols).unwrap_or(short);
    Err(Diagnostic::new(Code::BadMap, "the rows of this map differ in length")
        .label(&short.line, counted(short.width(), "cell"))
        .label(&full.line, counted(cols, "cell"))
        .with_help("give every row the same number of cells"))
}
