use std::fmt;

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

/// The displacement from one cell to another. It is displayed as a rule file would write it.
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
        let part = |length: i64, back: &str, forth: &str| {
            let way = if length < 0 { back } else { forth };
            match length.unsigned_abs() {
                0 => None,
                1 => Some(way.to_owned()),
                times => Some(format!("{times} * {way}")),
            }
        };
        match (part(self.rows, "up", "down"), part(self.cols, "left", "right")) {
            (None, None) => formatter.write_str("stay"),
            (Some(only), None) | (None, Some(only)) => formatter.write_str(&only),
            (Some(vertical), Some(horizontal)) => write!(formatter, "{vertical} + {horizontal}"),
        }
    }
}
