//! How one value of a variable is written into observations.

use gridlaw::{Observations, StoredValue, Value};

use super::layout::{Layout, Start};
use super::number::{Number, write_bits};

/// One seat's observations, in an array that may hold those of other seats between them.
pub struct Rows<'a, N> {
    pub numbers: &'a mut [N],
    pub layout: &'a Layout,
    /// How many numbers the array has for each match.
    pub stride: usize,
    /// Where this seat's begin among those.
    pub offset: usize,
}

impl<N: Number> Rows<'_, N> {
    /// So many numbers of each observation, from `start` on.
    #[inline(always)]
    pub fn parts(&mut self, start: Start, len: usize) -> impl Iterator<Item = &mut [N]> {
        let first = self.offset + self.layout.index(start);
        assert!(first + len <= self.stride);
        self.numbers.chunks_exact_mut(self.stride).map(move |row| &mut row[first..first + len])
    }

    /// Writes one number of each observation, which lies `place` after `start`.
    #[inline(always)]
    pub fn fill(&mut self, start: Start, place: usize, numbers: impl Iterator<Item = N>) {
        self.parts(start, place + 1).zip(numbers).for_each(|(part, number)| part[place] = number);
    }
}

/// One value of a variable, or a whole layer, and its place in an observation.
pub struct Field {
    /// The variable's place in the schema.
    pub variable: usize,
    /// By the seat that observes: which of the variable's values this is.
    pub indices: Vec<usize>,
    pub start: Start,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Number,
    /// A 1 for the cell or the member of a kind that the value is, out of so many.
    Member {
        size: usize,
    },
    /// A 1 for each cell or member that a set holds, out of so many.
    Set {
        size: usize,
    },
    /// A 1 for each player that the value holds, in the observer's order of the seats.
    Players,
    /// The two numbers of an offset or a range.
    Pair,
    /// A 1 for each offset of a pattern, in a square that reaches so far from its middle.
    Pattern {
        reach: i64,
    },
    /// A plane of numbers.
    NumberLayer,
    /// A plane for each of so many members of a kind.
    MemberLayer {
        size: usize,
    },
}

impl Field {
    /// `order` has the seats in the order in which the observer sees them.
    pub fn write<N: Number>(&self, seen: Observations, order: &[usize], rows: &mut Rows<N>) {
        let read = |index: usize| seen.read(self.variable, index).expect("the field is of this game");
        let (start, index, cells) = (self.start, self.indices[seen.seat()], rows.layout.cells());
        match self.form {
            Form::Number => rows.fill(start, 0, read(index).map(number)),
            Form::Member { size } => {
                for (part, value) in rows.parts(start, size).zip(read(index)) {
                    value.members().for_each(|member| part[member] = N::of(1));
                }
            }
            Form::Set { size } => {
                for (word, first) in (0..size).step_by(64).enumerate() {
                    let len = (size - first).min(64);
                    for (part, value) in rows.parts(start, first + len).zip(read(index)) {
                        write_bits(value.bits(word), &mut part[first..]);
                    }
                }
            }
            Form::Players => {
                for (place, &seat) in order.iter().enumerate() {
                    let holds_seat = |value: StoredValue| value.members().any(|member| member == seat);
                    rows.fill(start, place, read(index).map(holds_seat).map(N::of_truth));
                }
            }
            Form::Pair => {
                for (part, value) in rows.parts(start, 2).zip(read(index)) {
                    part.copy_from_slice(&pair(value).map(N::of));
                }
            }
            Form::Pattern { reach } => {
                for (part, value) in rows.parts(start, (2 * reach + 1).pow(2) as usize).zip(read(index)) {
                    write_pattern(value, reach, part);
                }
            }
            Form::NumberLayer => (0..cells).for_each(|cell| rows.fill(start, cell, read(cell).map(number))),
            Form::MemberLayer { size } => {
                for cell in 0..cells {
                    for (planes, value) in rows.parts(start, size * cells).zip(read(cell)) {
                        value.members().for_each(|member| planes[member * cells + cell] = N::of(1));
                    }
                }
            }
        }
    }
}

fn number<N: Number>(value: StoredValue) -> N {
    N::of(value.number().expect("the field holds a number"))
}

fn pair(value: StoredValue) -> [i64; 2] {
    match value.get() {
        Value::Offset(offset) => [offset.rows, offset.cols],
        Value::Range(first, last) => [first, last],
        _ => unreachable!("the field holds an offset or a range"),
    }
}

fn write_pattern<N: Number>(value: StoredValue, reach: i64, output: &mut [N]) {
    let Value::Pattern(offsets) = value.get() else { unreachable!("the field holds a pattern") };
    let side = -reach..=reach;
    for offset in offsets.iter().filter(|offset| side.contains(&offset.rows) && side.contains(&offset.cols)) {
        output[((offset.rows + reach) * (2 * reach + 1) + offset.cols + reach) as usize] = N::of(1);
    }
}
