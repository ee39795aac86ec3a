use super::{Cell, CellSet, Notation, Offset, Tiling};

pub(crate) const MAX_CELLS: usize = 65_536;

/// The shape of a board. Cells are numbered row by row, and the number after the last is `nowhere`.
///
/// ```text
/// 0 1 2
/// 3 4 5    nowhere = 6
/// ```
///
/// A game with no board has no rows and no columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub rows: usize,
    pub cols: usize,
    pub wraps: bool,
    pub tiling: Tiling,
    pub notation: Notation,
}

impl Geometry {
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn nowhere(self) -> usize {
        self.cells()
    }

    /// How many words a set of cells takes.
    pub fn words(self) -> usize {
        self.cells().div_ceil(64).max(1)
    }

    pub fn cell(self, index: usize) -> Option<Cell> {
        (index < self.cells()).then(|| Cell { row: index / self.cols, col: index % self.cols })
    }

    pub fn index(self, cell: Cell) -> usize {
        if cell.row < self.rows && cell.col < self.cols {
            cell.row * self.cols + cell.col
        } else {
            self.nowhere()
        }
    }

    /// The index of the cell that lies `offset` away.
    pub fn moved(self, index: usize, offset: Offset) -> usize {
        let Some(cell) = self.cell(index) else { return self.nowhere() };
        let along = |at: usize, by: i64, size: usize| match self.wraps {
            true => (at + by.rem_euclid(size as i64) as usize) % size,
            false => (at as i64).wrapping_add(by) as usize,
        };
        self.index(Cell {
            row: along(cell.row, offset.rows, self.rows),
            col: along(cell.col, offset.cols, self.cols),
        })
    }

    /// The indices of the cells that share a side with a cell.
    pub fn neighbours(self, index: usize) -> impl Iterator<Item = usize> {
        let moved = self.tiling.sides().iter().map(move |&side| self.moved(index, side));
        moved.filter(move |&neighbour| neighbour != self.nowhere())
    }

    /// The offsets that move cells as `offset` does, without crossing an edge.
    ///
    /// A flat board has at most one such offset. A torus has more, as each axis can be travelled in both
    /// directions.
    pub fn unwrapped(self, offset: Offset) -> impl Iterator<Item = Offset> {
        let along = move |by: i64, size: usize| {
            let size = size as i64;
            let ways = match self.wraps {
                true => [by.rem_euclid(size), by.rem_euclid(size) - size],
                false => [by, size],
            };
            ways.into_iter().filter(move |&way| -size < way && way < size)
        };
        along(offset.rows, self.rows)
            .flat_map(move |rows| along(offset.cols, self.cols).map(move |cols| Offset::new(rows, cols)))
    }

    pub fn set_of(self, indices: impl IntoIterator<Item = usize>) -> CellSet {
        let mut set = CellSet::from_words(vec![0; self.words()]);
        for index in indices.into_iter().filter(|&index| index < self.cells()) {
            set.insert(index);
        }
        set
    }

    /// The cells that can be reached by `offset` without crossing an edge.
    pub fn reached_by(self, offset: Offset) -> CellSet {
        let along = |by: i64, size: usize| by.max(0) as usize..(size as i64 + by.min(0)).max(0) as usize;
        let rows = along(offset.rows, self.rows);
        self.set_of(rows.flat_map(|row| along(offset.cols, self.cols).map(move |col| row * self.cols + col)))
    }
}
