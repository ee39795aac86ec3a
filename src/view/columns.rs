//! Text in aligned columns.

use anstream::adapter::strip_str;

/// Lines up rows of cells, which may be coloured. Each line begins with `indent`.
pub(crate) fn columns(rows: &[Vec<String>], indent: &str) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    // A cell with nothing after it may run on past its column.
    let widest =
        |column: usize| rows.iter().filter(|row| column + 1 < row.len()).map(|row| width(&row[column])).max();
    let widths: Vec<usize> = (0..count).map(|column| widest(column).unwrap_or(0)).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (cell, &wanted) in
            row.iter().zip(&widths).filter(|(cell, wanted)| **wanted > 0 || width(cell) > 0)
        {
            line.push_str(cell);
            line.push_str(&" ".repeat(wanted.saturating_sub(width(cell)) + 2));
        }
        text.push_str(line.trim_end());
        text.push('\n');
    }
    text
}

/// Like [`columns`], with an indent of two blanks and some columns aligned at the right.
pub(crate) fn aligned(mut rows: Vec<Vec<String>>, is_at_right: impl Fn(usize) -> bool) -> String {
    for column in (0..rows[0].len()).filter(|&column| is_at_right(column)) {
        let widest = rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0);
        for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            cell.insert_str(0, &" ".repeat(widest - width(cell)));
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
        text.push_str(format!("{left}{}{right}", " ".repeat(start - width(left))).trim_end());
        text.push('\n');
    }
    text
}

pub(crate) fn widest_line(text: &str) -> usize {
    text.lines().map(width).max().unwrap_or(0)
}

fn width(text: &str) -> usize {
    strip_str(text).map(|visible| visible.chars().count()).sum()
}
