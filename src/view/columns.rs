//! Text in aligned columns.

use anstream::adapter::strip_str;

/// Lines up rows of cells, which may be coloured. Each line begins with `indent`.
pub(crate) fn columns(rows: &[Vec<String>], indent: &str) -> String {
    let width = |cell: &String| strip_str(cell).map(|visible| visible.chars().count()).sum::<usize>();
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    // A cell with nothing after it may run on past its column.
    let widest =
        |column: usize| rows.iter().filter(|row| column + 1 < row.len()).map(|row| width(&row[column])).max();
    let widths: Vec<usize> = (0..count).map(|column| widest(column).unwrap_or(0)).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (cell, &wanted) in
            row.iter().zip(&widths).filter(|(cell, wanted)| **wanted > 0 || !cell.is_empty())
        {
            line.push_str(cell);
            line.push_str(&" ".repeat(wanted.saturating_sub(width(cell)) + 2));
        }
        text.push_str(line.trim_end());
        text.push('\n');
    }
    text
}
