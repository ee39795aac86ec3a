//! How the values of each type are written as words.

use super::{Layout, patterns};
use crate::base::grid::{CellSet, Offset};
use crate::base::value::{Type, Value};
use crate::vm::ir::Interval;

/// The form of a value in memory. Lowering works on these forms, and so serves every type that has one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// One word.
    Word,
    /// One word, with a bit for each of so many members.
    Bits(usize),
    /// Two words.
    Pair,
    /// A bit for each cell of the board.
    Cells,
    /// One word, which is a handle into the table's data.
    Pattern,
}

impl Layout {
    /// A type's encoding, and the interval that holds every word of its values.
    pub(super) fn representation(&self, ty: &Type) -> (Encoding, Interval) {
        match ty {
            Type::Int | Type::Invalid => (Encoding::Word, Interval::ANY),
            Type::Bool => (Encoding::Word, Interval::TRUTH),
            Type::Cell => (Encoding::Word, Interval::up_to(self.geometry.nowhere())),
            Type::Player => (Encoding::Word, self.turn.values),
            Type::Players => (Encoding::Bits(self.seats()), self.alive.values),
            Type::Offset | Type::Range => (Encoding::Pair, Interval::ANY),
            Type::Cells => (Encoding::Cells, Interval::ANY),
            Type::Pattern => (Encoding::Pattern, Interval::ANY),
            // `nothing` is the number after the last member's.
            Type::Member(kind) => (Encoding::Word, Interval::up_to(kind.members().len())),
            Type::Members(kind) => {
                let members = kind.members().len();
                (Encoding::Bits(members), Interval::new(0, all_bits(members)))
            }
        }
    }

    pub(super) fn encoding(&self, ty: &Type) -> Encoding {
        self.representation(ty).0
    }

    /// How many words a value takes.
    pub(super) fn width(&self, encoding: Encoding) -> usize {
        match encoding {
            Encoding::Word | Encoding::Bits(_) | Encoding::Pattern => 1,
            Encoding::Pair => 2,
            Encoding::Cells => self.geometry.words(),
        }
    }

    /// Reads a value from its words. A pattern's word leads into `table_data`.
    pub fn decode(&self, ty: &Type, words: &[i64], table_data: &[i64]) -> Value {
        match ty {
            Type::Int | Type::Invalid => Value::Int(words[0]),
            Type::Bool => Value::Bool(words[0] != 0),
            Type::Cell => Value::Cell(self.geometry.cell(words[0] as usize)),
            Type::Offset => Value::Offset(Offset::new(words[0], words[1])),
            Type::Range => Value::Range(words[0], words[1]),
            Type::Pattern => Value::Pattern(patterns::read(table_data, words[0])),
            Type::Cells => {
                let set = CellSet::from_words(words.to_vec());
                Value::Cells(set.iter().filter_map(|index| self.geometry.cell(index)).collect())
            }
            Type::Player => Value::Player(self.seat_names[words[0] as usize].clone()),
            Type::Players => Value::Players(names_in(&self.seat_names, words[0])),
            Type::Member(kind) => Value::Member(kind.clone(), kind.members().get(words[0] as usize).cloned()),
            Type::Members(kind) => Value::Members(kind.clone(), names_in(kind.members(), words[0])),
        }
    }

    /// Appends a value's words. A pattern is added to `table_data`.
    pub fn encode(&self, value: &Value, words: &mut Vec<i64>, table_data: &mut Vec<i64>) {
        let seat = |name: &String| self.seat(name).unwrap_or_default() as i64;
        let geometry = self.geometry;
        match value {
            Value::Int(number) => words.push(*number),
            Value::Bool(truth) => words.push((*truth).into()),
            Value::Cell(cell) => {
                words.push(cell.map_or(geometry.nowhere(), |cell| geometry.index(cell)) as i64)
            }
            Value::Offset(offset) => words.extend([offset.rows, offset.cols]),
            Value::Range(low, high) => words.extend([low, high]),
            Value::Pattern(offsets) => words.push(patterns::write(table_data, offsets, geometry)),
            Value::Cells(cells) => {
                words.extend(geometry.set_of(cells.iter().map(|&cell| geometry.index(cell))).words())
            }
            Value::Member(kind, name) => {
                let position = name.as_ref().and_then(|name| kind.position(name));
                words.push(position.unwrap_or(kind.members().len()) as i64)
            }
            Value::Members(kind, names) => {
                let positions = names.iter().filter_map(|name| kind.position(name));
                words.push(positions.fold(0, |bits, position| bits | 1 << position))
            }
            Value::Player(name) => words.push(seat(name)),
            Value::Players(names) => words.push(names.iter().fold(0, |bits, name| bits | 1 << seat(name))),
        }
    }
}

/// The word with a bit for each of so many members.
pub(super) fn all_bits(members: usize) -> i64 {
    ((1_u64 << members) - 1) as i64
}

fn names_in(names: &[String], bits: i64) -> Vec<String> {
    let members = names.iter().enumerate().filter(|(position, _)| bits >> position & 1 == 1);
    members.map(|(_, name)| name.clone()).collect()
}
