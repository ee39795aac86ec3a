//! Text in aligned columns.
//!
//! Widths are in columns of a terminal: two for a CJK character or an emoji, and none for a combining mark
//! or a colour code. The width in `format!("{text:width$}")` counts characters, so it is no use for names.

use console::measure_text_width;

const COLUMN_GAP: usize = 2;

/// Lines up rows of cells, which may be coloured. Each line begins with `indent`.
pub(crate) fn columns(rows: &[Vec<String>], indent: &str) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    // The last cell of a row does not widen its column, as no cell has to line up after it.
    let widest = |column: usize| {
        rows.iter().filter(|row| column + 1 < row.len()).map(|row| measure_text_width(&row[column])).max()
    };
    let widths: Vec<usize> = (0..count).map(|column| widest(column).unwrap_or(0)).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (cell, &wanted) in
            row.iter().zip(&widths).filter(|(cell, wanted)| **wanted > 0 || measure_text_width(cell) > 0)
        {
            line.push_str(&padded(cell, wanted));
            line.push_str(&" ".repeat(COLUMN_GAP));
        }
        text.push_str(line.trim_end());
        text.push('\n');
    }
    text
}

/// Like [`columns`], with an indent of two blanks and some columns aligned at the right.
pub(crate) fn aligned(mut rows: Vec<Vec<String>>, is_at_right: impl Fn(usize) -> bool) -> String {
    for column in (0..rows[0].len()).filter(|&column| is_at_right(column)) {
        let widest = rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| measure_text_width(cell))
            .max()
            .unwrap_or(0);
        for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            cell.insert_str(0, &" ".repeat(widest - measure_text_width(cell)));
        }
    }
    columns(&rows, "  ")
}

/// Sets two blocks of lines beside each other, `gap` blanks apart.
pub(crate) fn side_by_side(left: &str, right: &str, gap: usize) -> String {
    let start = widest_line(left) + gap;
    let (mut left_lines, mut right_lines) = (left.lines(), right.lines());
    let mut text = String::new();
    for _ in 0..left.lines().count().max(right.lines().count()) {
        let (left, right) = (left_lines.next().unwrap_or(""), right_lines.next().unwrap_or(""));
        text.push_str((padded(left, start) + right).trim_end());
        text.push('\n');
    }
    text
}

pub(crate) fn widest_line(text: &str) -> usize {
    text.lines().map(measure_text_width).max().unwrap_or(0)
}

/// `text`, followed by as many blanks as it takes to fill `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(measure_text_width(text))))
}
