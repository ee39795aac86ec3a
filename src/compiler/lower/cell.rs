//! Single cells. A cell is its index, and `nowhere` is the index after the last.

use super::Lowerer;
use super::lowered::{Pair, known_offset, pair_of};
use crate::base::diagnostic::Span;
use crate::base::grid::{Geometry, Offset, Tiling};
use crate::compiler::patterns;
use crate::compiler::site::Fault;
use crate::vm::ir::{Array, Interval, Op, Word};

/// Past this many constant words, `cell + offset` is worked out rather than looked up.
const MAX_WORDS_FOR_MOVES: usize = 1 << 18;
const MAX_WORDS_FOR_SLIDES: usize = 1 << 12;

/// A table with an entry for each cell, and for `nowhere`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TableKey {
    Row,
    Col,
    Moved(Offset),
    PatternKey,
}

impl TableKey {
    fn entry(self, geometry: Geometry, index: usize) -> i64 {
        let (row, col) = geometry.cell(index).map_or((0, 0), |cell| (cell.row as i64, cell.col as i64));
        match self {
            TableKey::Row => row,
            TableKey::Col => col,
            TableKey::Moved(offset) => geometry.moved(index, offset) as i64,
            TableKey::PatternKey => patterns::key(geometry, row, col),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn look_up(&mut self, key: TableKey, cell: Word) -> Word {
        if let Some(index) = cell.constant() {
            return key.entry(self.geometry(), index as usize).into();
        }
        let table = self.cell_table(key);
        self.ir.load(table, cell)
    }

    fn cell_table(&mut self, key: TableKey) -> Array {
        let geometry = self.geometry();
        *self.cell_tables.entry(key).or_insert_with(|| {
            let entries: Vec<i64> =
                (0..=geometry.nowhere()).map(|index| key.entry(geometry, index)).collect();
            self.ir.table(&entries)
        })
    }

    pub(super) fn is_somewhere(&mut self, cell: Word) -> Word {
        self.ir.op(Op::NotEqual, cell, self.layout.geometry.nowhere())
    }

    pub(super) fn require_somewhere(&mut self, cell: Word, span: &Span) {
        let is_nowhere = self.ir.op(Op::Equal, cell, self.layout.geometry.nowhere());
        self.fail_if(is_nowhere, Fault::Nowhere, span, [Word::ZERO; 2]);
    }

    /// The row and column of a cell. For `nowhere`, both are 0.
    pub(super) fn coordinates(&mut self, cell: Word) -> Pair {
        [self.look_up(TableKey::Row, cell), self.look_up(TableKey::Col, cell)]
    }

    fn sizes(&self) -> [usize; 2] {
        [self.geometry().rows, self.geometry().cols]
    }

    /// The cell at a row and a column, if `exists` holds and that is on the board.
    pub(super) fn cell_at(&mut self, [row, col]: Pair, exists: Word) -> Word {
        let geometry = self.geometry();
        let row_fits = self.ir.op(Op::Below, row, geometry.rows);
        let col_fits = self.ir.op(Op::Below, col, geometry.cols);
        let fits = self.ir.op(Op::And, row_fits, col_fits);
        let exists = self.ir.op(Op::And, fits, exists);
        let row_start = self.ir.op(Op::Mul, row, geometry.cols);
        let index = self.ir.op(Op::Add, row_start, col);
        let cell = self.ir.select(exists, index, geometry.nowhere());
        self.ir.assume(cell, Interval::up_to(geometry.nowhere()))
    }

    pub(super) fn moved(&mut self, cell: Word, way: Pair) -> Word {
        if let Some(offset) = known_offset(way) {
            let key = TableKey::Moved(offset);
            if offset == Offset::STAY {
                return cell;
            }
            if self.ir.constants().len() < MAX_WORDS_FOR_MOVES || self.cell_tables.contains_key(&key) {
                return self.look_up(key, cell);
            }
        }
        let geometry = self.geometry();
        let moved = |_: &mut Self, cell: usize, offset: Offset| geometry.moved(cell, offset) as i64;
        if let Some(looked_up) = self.tabulated(cell, way, MAX_WORDS_FOR_MOVES / 2, moved) {
            return looked_up;
        }
        let from = self.coordinates(cell);
        let to = [0, 1].map(|axis| self.along(from[axis], way[axis], self.sizes()[axis]));
        let exists = self.is_somewhere(cell);
        self.cell_at(to, exists)
    }

    /// Looks `result` up in a table, if `way` is one of a few constants and the table is small.
    fn tabulated(
        &mut self,
        cell: Word,
        way: Pair,
        most_words: usize,
        result: impl Fn(&mut Self, usize, Offset) -> i64,
    ) -> Option<Word> {
        let (offsets, index) =
            self.indexed_offsets.get(&way).filter(|_| known_offset(way).is_none())?.clone();
        let (places, stride) = (self.geometry().nowhere() + 1, offsets.len().next_power_of_two());
        if places * stride > most_words {
            return None;
        }
        let entries: Vec<i64> = (0..places * stride)
            .map(|entry| result(self, entry / stride, offsets[entry % stride % offsets.len()]))
            .collect();
        let (table, start) = (self.ir.table(&entries), self.ir.op(Op::Mul, cell, stride));
        let entry = self.ir.op(Op::Add, start, index);
        Some(self.ir.load(table, entry))
    }

    /// A sum that wraps around 64 bits is negative, and so off a flat board like the true sum.
    fn along(&mut self, from: Word, by: Word, size: usize) -> Word {
        if !self.geometry().wraps {
            return self.ir.op(Op::Add, from, by);
        }
        let by = self.ir.op(Op::Mod, by, size);
        let to = self.ir.op(Op::Add, from, by);
        self.ir.op(Op::Mod, to, size)
    }

    /// The offset `to - from`. On a torus it is the shortest, and down or right on a tie.
    pub(super) fn between(&mut self, to: Word, from: Word) -> Pair {
        let (to, from) = (self.coordinates(to), self.coordinates(from));
        [0, 1].map(|axis| {
            let difference = self.ir.op(Op::Sub, to[axis], from[axis]);
            if !self.geometry().wraps {
                return difference;
            }
            let size = self.sizes()[axis];
            let furthest_back = (size - 1) / 2;
            let raised = self.ir.op(Op::Add, difference, furthest_back);
            let wrapped = self.ir.op(Op::Mod, raised, size);
            self.ir.op(Op::Sub, wrapped, furthest_back)
        })
    }

    /// The number of moves by sides between two cells.
    pub(super) fn distance(&mut self, one: Word, other: Word) -> Word {
        let [rows, cols] = self.between(one, other).map(|part| self.absolute(part));
        match self.geometry().tiling {
            Tiling::Square => self.ir.op(Op::Add, rows, cols),
        }
    }

    /// An offset, turned clockwise to the next side of a cell.
    pub(super) fn clockwise(&mut self, [rows, cols]: Pair) -> Pair {
        match self.geometry().tiling {
            Tiling::Square => [cols, self.checked(Op::Sub, Word::ZERO, rows)],
        }
    }

    /// Each step goes one cell along every axis that has some way left, until an edge stops it.
    pub(super) fn slide(&mut self, cell: Word, way: Pair) -> Word {
        if self.geometry().wraps {
            return self.moved(cell, way);
        }
        let slid = |this: &mut Self, cell: usize, offset: Offset| {
            this.slide(cell.into(), pair_of(offset)).constant().unwrap_or_default()
        };
        if let Some(looked_up) = self.tabulated(cell, way, MAX_WORDS_FOR_SLIDES, slid) {
            return looked_up;
        }
        let from = self.coordinates(cell);
        let longest = self.geometry().cells() as i64;
        let [row_steps, col_steps] =
            [0, 1].map(|axis| self.steps_before_edge(from[axis], way[axis], self.sizes()[axis], longest));
        let steps = self.ir.op(Op::Min, row_steps, col_steps);
        let steps_back = self.ir.op(Op::Sub, 0, steps);
        let [row, col] = [0, 1].map(|axis| {
            let raised = self.ir.op(Op::Max, way[axis], steps_back);
            let travelled = self.ir.op(Op::Min, raised, steps);
            self.ir.op(Op::Add, from[axis], travelled)
        });
        let row_start = self.ir.op(Op::Mul, row, self.layout.geometry.cols);
        let index = self.ir.op(Op::Add, row_start, col);
        let exists = self.is_somewhere(cell);
        let slid = self.ir.select(exists, index, cell);
        self.ir.assume(slid, Interval::new(0, longest))
    }

    /// Gives `unhindered` if the whole way fits.
    fn steps_before_edge(&mut self, from: Word, by: Word, size: usize, unhindered: i64) -> Word {
        let goes_back = self.ir.op(Op::Less, by, 0);
        let room_ahead = self.ir.op(Op::Sub, size - 1, from);
        let room = self.ir.select(goes_back, from, room_ahead);
        let to = self.ir.op(Op::Add, from, by);
        let fits = self.ir.op(Op::Below, to, size);
        self.ir.select(fits, unhindered, room)
    }
}
