//! How cells are written: `(6, 4)`, or `e2` in a game with `coordinates a1`.

use super::{Cell, Geometry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Row and column, counted from 0 at the top left.
    #[default]
    Numbers,
    /// The column's letters, and then the row's number from 1.
    Letters { is_from_top: bool },
}

/// A name such as `e2`, before the board's size is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellName {
    col: usize,
    number: usize,
}

impl CellName {
    /// After `z`, the columns go on with `aa`, as in a spreadsheet.
    pub fn parse(name: &str) -> Option<CellName> {
        let (letters, digits) = name.split_at(name.find(|character: char| !character.is_ascii_lowercase())?);
        let is_plain_number = !digits.starts_with('0') && digits.bytes().all(|digit| digit.is_ascii_digit());
        if !(1..=4).contains(&letters.len()) || !is_plain_number {
            return None;
        }
        let col = letters.bytes().fold(0, |col, letter| 26 * col + usize::from(letter - b'a') + 1) - 1;
        Some(CellName { col, number: digits.parse().ok()? })
    }
}

impl Geometry {
    pub fn row_label(self, row: usize) -> String {
        match self.notation {
            Notation::Numbers => row.to_string(),
            Notation::Letters { is_from_top: true } => (row + 1).to_string(),
            Notation::Letters { is_from_top: false } => (self.rows - row).to_string(),
        }
    }

    pub fn column_label(self, col: usize) -> String {
        match self.notation {
            Notation::Numbers => col.to_string(),
            Notation::Letters { .. } => letters(col),
        }
    }

    /// A cell of this board, as a rule file or a script writes it.
    pub fn cell_name(self, cell: Cell) -> String {
        match self.notation {
            Notation::Numbers => cell.to_string(),
            Notation::Letters { .. } => self.column_label(cell.col) + &self.row_label(cell.row),
        }
    }

    /// Gives `None` if the cell is off the board, or cells have no names here.
    pub fn named_cell(self, name: CellName) -> Option<Cell> {
        let Notation::Letters { is_from_top } = self.notation else { return None };
        let row = if is_from_top { name.number - 1 } else { self.rows.checked_sub(name.number)? };
        self.cell(self.index(Cell { row, col: name.col }))
    }
}

fn letters(col: usize) -> String {
    let leading = if col < 26 { String::new() } else { letters(col / 26 - 1) };
    format!("{leading}{}", char::from(b'a' + (col % 26) as u8))
}
