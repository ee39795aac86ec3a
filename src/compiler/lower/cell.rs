//! Single cells. A cell is its index, and `nowhere` is the index after the last.

use std::rc::Rc;

use super::Lowerer;
use super::lowered::{Pair, known_offset, pair_of};
use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::grid::{Cell, CellName};
use crate::base::grid::{Geometry, Offset, Tiling};
use crate::compiler::patterns;
use crate::compiler::site::Fault;
use crate::vm::ir::{Array, Interval, Op, Word};

/// Past this many constant words, `cell + offset` is worked out rather than looked up.
pub(super) const MAX_WORDS_FOR_MOVES: usize = 1 << 18;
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

    /// A name off the board is an error, unlike `(9, 9)`, since it may well be a misspelling of something else.
    pub(super) fn named_cell(&mut self, name: CellName, span: &Span) -> Word {
        let geometry = self.geometry();
        if let Some(cell) = geometry.named_cell(name) {
            return geometry.index(cell).into();
        }
        let corner = |row: usize, col: usize| geometry.cell_name(Cell { row, col });
        let (top_left, bottom_right) = (corner(0, 0), corner(geometry.rows - 1, geometry.cols - 1));
        self.report.add(
            Diagnostic::new(Code::BadValue, format!("{} is no cell of this board", quoted(span.text())))
                .label(span, "off the board, and not declared")
                .with_help(format!(
                    "the cells go from {top_left} at the top left to {bottom_right} at the bottom right"
                )),
        );
        geometry.nowhere().into()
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

    /// The constants that an offset can be, and which of them it is, if they are known.
    pub(super) fn one_of_few(&self, way: Pair) -> Option<(Rc<[Offset]>, Word)> {
        match known_offset(way) {
            Some(offset) => Some((Rc::new([offset]), Word::ZERO)),
            None => self.indexed_offsets.get(&way).cloned(),
        }
    }

    /// Looks `result` up in a table, if `way` is one of a few constants and the table is small.
    fn tabulated(
        &mut self,
        cell: Word,
        way: Pair,
        most_words: usize,
        result: impl Fn(&mut Self, usize, Offset) -> i64,
    ) -> Option<Word> {
        let (offsets, index) = self.one_of_few(way).filter(|_| known_offset(way).is_none())?;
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
        if self.geometry().wraps && self.geometry().tiling == Tiling::Hex {
            return self.shortest_on_hex_torus(to, from);
        }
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

    /// On hexagons the two axes depend on each other, so all four ways round are compared.
    fn shortest_on_hex_torus(&mut self, to: Pair, from: Pair) -> Pair {
        let [rows, cols] = [0, 1].map(|axis| {
            let (difference, size) = (self.ir.op(Op::Sub, to[axis], from[axis]), self.sizes()[axis]);
            let forwards = self.ir.op(Op::Mod, difference, size);
            [forwards, self.ir.op(Op::Sub, forwards, size)]
        });
        let mut best = [rows[0], cols[0]];
        for other in [[rows[0], cols[1]], [rows[1], cols[0]], [rows[1], cols[1]]] {
            let (length, best_length) = (self.length(other), self.length(best));
            let is_shorter = self.ir.op(Op::Less, length, best_length);
            best = [0, 1].map(|axis| self.ir.select(is_shorter, other[axis], best[axis]));
        }
        best
    }

    /// The number of moves by sides between two cells.
    pub(super) fn distance(&mut self, one: Word, other: Word) -> Word {
        let way = self.between(one, other);
        self.length(way)
    }

    /// The number of moves by sides in an offset between two cells.
    fn length(&mut self, way: Pair) -> Word {
        let [rows, cols] = way.map(|part| self.absolute(part));
        match self.geometry().tiling {
            Tiling::Square => self.ir.op(Op::Add, rows, cols),
            Tiling::Hex => {
                let sum = self.ir.op(Op::Add, way[0], way[1]);
                let (third_axis, longer) = (self.absolute(sum), self.ir.op(Op::Max, rows, cols));
                self.ir.op(Op::Max, longer, third_axis)
            }
        }
    }

    /// `sign(offset)`: one move in the offset's direction.
    pub(super) fn first_move(&mut self, way: Pair) -> Pair {
        let [rows, cols] = way.map(|part| self.sign(part));
        match self.geometry().tiling {
            Tiling::Square => [rows, cols],
            // Equal signs lead to no neighbour, and either part alone is then a move along a shortest route.
            Tiling::Hex => {
                let are_equal = self.ir.op(Op::Equal, rows, cols);
                [rows, self.ir.select(are_equal, 0, cols)]
            }
        }
    }

    /// An offset, turned clockwise to the next side of a cell.
    pub(super) fn clockwise(&mut self, [rows, cols]: Pair) -> Pair {
        match self.geometry().tiling {
            Tiling::Square => [cols, self.checked(Op::Sub, Word::ZERO, rows)],
            Tiling::Hex => [self.checked(Op::Add, rows, cols), self.checked(Op::Sub, Word::ZERO, rows)],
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
