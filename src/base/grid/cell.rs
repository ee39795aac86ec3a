use std::fmt;

use super::Tiling;

/// A place on the board, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, counted from 0 at the top.
    pub row: usize,
    /// The column, counted from 0 at the left.
    pub col: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.row, self.col)
    }
}

/// The displacement from one cell to another. It is displayed as a rule file for a square grid would write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Rows down; negative is up.
    pub rows: i64,
    /// Columns right; negative is left.
    pub cols: i64,
}

impl Offset {
    pub(crate) const STAY: Offset = Offset::new(0, 0);

    pub(crate) const fn new(rows: i64, cols: i64) -> Offset {
        Offset { rows, cols }
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Tiling::Square.offset_name(*self))
    }
}
