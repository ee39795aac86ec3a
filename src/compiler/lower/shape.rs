//! The built-ins that draw or find shapes: rows, columns and lines.

use super::Lowerer;
use super::lowered::pair_of;
use super::set::Set;
use crate::base::grid::Offset;
use crate::compiler::Encoding;
use crate::vm::ir::{Op, Word};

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
