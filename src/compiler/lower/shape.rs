//! The built-ins that draw or find shapes: rows, columns, rays, floods and lines.

use super::Lowerer;
use super::lowered::{Pair, known_offset, pair_of};
use super::set::Set;
use crate::base::grid::Offset;
use crate::compiler::Encoding;
use crate::vm::ir::{Array, Interval, Op, Word};

/// The largest table of all rows, or of all columns, in words.
const MAX_STRIPE_WORDS: usize = 1 << 12;

impl Lowerer<'_> {
    /// `row(number)` or `column(number)`. One that is off the board is empty.
    pub(super) fn stripe(&mut self, is_row: bool, number: Word) -> Set {
        let geometry = self.geometry();
        let (count, length) =
            if is_row { (geometry.rows, geometry.cols) } else { (geometry.cols, geometry.rows) };
        let (across, along) = if is_row { (geometry.cols, 1) } else { (1, geometry.cols) };
        let cells_of = |number: usize| {
            (0..length).filter(move |_| number < count).map(move |at| number * across + at * along)
        };
        if let Some(number) = number.constant() {
            return self.set_of(cells_of(number as usize));
        }
        let exists = self.ir.op(Op::Below, number, count);
        if count * geometry.words() <= MAX_STRIPE_WORDS {
            let stripes = (0..=count).flat_map(|number| geometry.set_of(cells_of(number)).words().to_vec());
            let table = self.ir.table(&stripes.collect::<Vec<_>>());
            let entry = self.ir.select(exists, number, count);
            let start = self.ir.op(Op::Mul, entry, geometry.words());
            return self.stored_set(table, start);
        }
        self.gather(|this, stripe| {
            this.loop_range([Word::ZERO, (length - 1).into()], None, &mut |this, at| {
                let cell = this.cell_at(if is_row { [number, at] } else { [at, number] }, Word::ONE);
                this.insert(stripe, cell);
            });
        })
    }

    pub(super) fn ray(&mut self, from: &Set, way: Pair, through: &Set) -> Set {
        let is_flat_word = self.is_one_word() && !self.geometry().wraps;
        let run = match (from, known_offset(way).filter(|&offset| is_flat_word && offset != Offset::STAY)) {
            (&Set::Single(start), Some(offset)) => return self.run_to_first_gap(start, offset, through),
            (_, Some(offset)) => self.run_by_doubling(from, offset, through),
            _ => self.gather(|this, run| {
                this.for_cells(from, None, &mut |this, start| this.walk(start, way, through, run))
            }),
        };
        self.combine(Op::AndNot, &run, from)
    }

    /// Adds the cells after `start` to `run`, until one is not in `through` or is already there.
    fn walk(&mut self, start: Word, way: Pair, through: &Set, run: Array) {
        let cells = self.geometry().cells();
        let position = self.ir.variable(start, Interval::up_to(cells));
        self.repeat(1..=cells as u64 + 1, |this| {
            let previous = this.ir.get(position);
            let next = this.moved(previous, way);
            this.ir.set(position, next);
            this.enter(next, through, run, |_| {})
        });
    }

    /// Adds a cell to `reached` if it is in `through` and is new, and gives whether it did.
    fn enter(&mut self, cell: Word, through: &Set, reached: Array, then: impl FnOnce(&mut Self)) -> Word {
        let so_far = self.stored_set(reached, Word::ZERO);
        let (is_open, is_old) = (self.contains(through, cell), self.contains(&so_far, cell));
        let enters = self.ir.op(Op::AndNot, is_open, is_old);
        self.when(enters, |this| {
            this.insert(reached, cell);
            then(this);
        });
        enters
    }

    /// Looks up the path from one cell to the edge, and cuts it at the nearest cell that is not open.
    fn run_to_first_gap(&mut self, start: Word, offset: Offset, through: &Set) -> Set {
        let geometry = self.geometry();
        let path_from = |start: usize| {
            let onwards = |&cell: &usize| (cell != geometry.nowhere()).then(|| geometry.moved(cell, offset));
            geometry.set_of(std::iter::successors(Some(start), onwards).skip(1)).words()[0]
        };
        let paths = self.ir.table(&(0..=geometry.nowhere()).map(path_from).collect::<Vec<_>>());
        let (path, through) = (self.ir.load(paths, start), self.only_word(through));
        let gaps = self.ir.op(Op::AndNot, path, through);
        let cut_off = if offset > Offset::STAY {
            let negated = self.ir.op(Op::Sub, 0, gaps);
            self.ir.op(Op::Or, gaps, negated)
        } else {
            self.ir.unary(Op::FillDown, gaps)
        };
        let run = self.ir.op(Op::AndNot, path, cut_off);
        self.set_from_word(run)
    }

    /// Grows all runs at once, by one cell, then two, then four (a Kogge-Stone fill).
    fn run_by_doubling(&mut self, from: &Set, offset: Offset, through: &Set) -> Set {
        let geometry = self.geometry();
        if geometry.unwrapped(offset).next().is_none() {
            return self.no_cells();
        }
        let room = |size: usize, by: i64| (size as i64 - 1).checked_div(by.abs()).unwrap_or(i64::MAX);
        let longest = room(geometry.rows, offset.rows).min(room(geometry.cols, offset.cols));
        let distance = offset.rows * geometry.cols as i64 + offset.cols;
        let advance = |this: &mut Self, word: Word, steps: i64, into: Word| {
            let moved = this.moved_bits(&Set::Word(word), steps * distance, Word::ZERO);
            this.ir.op(Op::And, moved, into)
        };
        let (from, through) = (self.only_word(from), self.only_word(through));
        let reachable = self.shift_mask(offset).words()[0];
        // The cells that end an open stretch of `steps` cells.
        let mut open = self.ir.op(Op::And, through, reachable);
        let mut run = advance(self, from, 1, open);
        let mut steps = 1;
        while steps < longest {
            let further = advance(self, run, steps, open);
            run = self.ir.op(Op::Or, run, further);
            if 2 * steps < longest {
                open = advance(self, open, steps, open);
            }
            steps *= 2;
        }
        self.set_from_word(run)
    }

    pub(super) fn flood(&mut self, from: &Set, through: &Set) -> Set {
        let cells = self.geometry().cells();
        let pending = self.ir.local(cells, Interval::up_to(cells));
        let waiting = self.ir.variable(0, Interval::up_to(cells));
        let push = |this: &mut Self, cell: Word| {
            let top = this.ir.get(waiting);
            this.ir.store(pending, top, cell);
            this.ir.update(waiting, Op::Add, 1);
        };
        self.gather(|this, reached| {
            this.insert_all(reached, from);
            this.for_cells(from, None, &mut |this, cell| push(this, cell));
            let first_count = this.ir.get(waiting);
            let has_any = this.ir.op(Op::NotEqual, first_count, 0);
            this.when(has_any, |this| {
                this.repeat(1..=cells as u64, |this| {
                    let top = this.ir.update(waiting, Op::Sub, 1);
                    let cell = this.ir.load(pending, top);
                    for &side in this.geometry().tiling.sides() {
                        let next = this.moved(cell, pair_of(side));
                        this.enter(next, through, reached, |this| push(this, next));
                    }
                    let count = this.ir.get(waiting);
                    this.ir.op(Op::NotEqual, count, 0)
                });
            });
        })
    }

    pub(super) fn line(&mut self, set: &Set, length: Word) -> Word {
        let none = self.no_cells();
        let mut ends = none.clone();
        for &axis in self.geometry().tiling.axes() {
            // Cells must be distinct, so a line cannot go round a torus and meet itself.
            let fits = self.ir.op(Op::AtMost, length, self.longest_line(axis));
            let along_axis = |this: &mut Self| this.line_ends(set, axis, length).into();
            let on_axis = self.choose(Encoding::Cells, fits, along_axis, |_| none.clone().into());
            ends = self.combine(Op::Or, &ends, on_axis.set());
        }
        let is_absent = self.sets_equal(&ends, &none);
        let needs_cells = self.ir.op(Op::Less, 0, length);
        let fails = self.ir.op(Op::And, is_absent, needs_cells);
        self.ir.not(fails)
    }

    fn longest_line(&self, axis: Offset) -> usize {
        let geometry = self.geometry();
        match (axis.rows, axis.cols) {
            (0, _) => geometry.cols,
            (_, 0) => geometry.rows,
            _ if geometry.wraps => {
                (1..).map(|laps| laps * geometry.rows).find(|steps| steps % geometry.cols == 0).unwrap_or(0)
            }
            _ => geometry.rows.min(geometry.cols),
        }
    }

    /// The cells of `set` that end a run of `length` along `axis`.
    fn line_ends(&mut self, set: &Set, axis: Offset, length: Word) -> Set {
        let lengthen = |this: &mut Self, ends: &Set, by: i64| {
            let shifted = this.shift(ends, pair_of(Offset::new(axis.rows * by, axis.cols * by)));
            this.combine(Op::And, ends, &shifted)
        };
        if let Some(length) = length.constant() {
            let (mut ends, mut reached) = (set.clone(), 1);
            while reached < length {
                let by = reached.min(length - reached);
                ends = lengthen(self, &ends, by);
                reached += by;
            }
            return ends;
        }
        let length = self.ir.op(Op::Min, length, self.longest_line(axis));
        self.gather(|this, ends| {
            this.insert_all(ends, set);
            this.loop_range([2.into(), length], None, &mut |this, _| {
                let shorter = this.stored_set(ends, Word::ZERO);
                let longer = lengthen(this, &shorter, 1);
                this.store_set(ends, Word::ZERO, &longer);
            });
        })
    }
}
