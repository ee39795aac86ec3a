//! Sets of cells and patterns, drawn as text.

use crate::base::grid::{Cell, Geometry, Offset, Tiling};
use crate::base::value::Value;

/// A larger picture would not fit in a hover.
const MAX_SIDE: usize = 40;

/// `#` marks a member. A pattern's centre is `o`, or `@` if it is a member too.
pub(super) fn picture(value: &Value, geometry: Geometry) -> Option<String> {
    if let Value::Cells(cells) = value {
        let mark = |row, col| if cells.binary_search(&Cell { row, col }).is_ok() { '#' } else { '.' };
        return drawn([geometry.rows, geometry.cols], geometry.tiling, mark);
    }
    let Value::Pattern(ways) = value else { return None };
    let reach = ways.iter().map(|way| way.rows.unsigned_abs().max(way.cols.unsigned_abs())).fold(1, u64::max);
    let reach = reach.min(MAX_SIDE as u64) as usize;
    drawn([2 * reach + 1; 2], geometry.tiling, |row, col| {
        let way = Offset::new(row as i64 - reach as i64, col as i64 - reach as i64);
        match (ways.contains(&way), way == Offset::STAY) {
            (true, true) => '@',
            (true, false) => '#',
            (false, true) => 'o',
            (false, false) => '.',
        }
    })
}

fn drawn([rows, cols]: [usize; 2], tiling: Tiling, mark: impl Fn(usize, usize) -> char) -> Option<String> {
    let line = |row: usize| {
        let marks: Vec<String> = (0..cols).map(|col| mark(row, col).to_string()).collect();
        " ".repeat(if tiling == Tiling::Hex { row } else { 0 }) + &marks.join(" ")
    };
    (1..=MAX_SIDE).contains(&rows.max(cols)).then(|| (0..rows).map(line).collect::<Vec<_>>().join("\n"))
}
