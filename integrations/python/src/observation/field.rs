//! How one value of a variable is written into an observation.

use gridlaw::{Observation, StoredValue, Value};

use super::layout::Start;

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
    /// A 1 for each cell or each member of a kind that the value holds.
    Members,
    /// A 1 for each player that the value holds, in the observer's order of the seats.
    Players,
    /// The two numbers of an offset or a range.
    Pair,
    /// A 1 for each offset of a pattern, in a square that reaches so far from its middle.
    Pattern {
        reach: i64,
    },
    /// A plane of numbers.
    NumberLayer {
        cells: usize,
    },
    /// A plane for each member of a kind.
    MemberLayer {
        cells: usize,
    },
}

impl Field {
    /// `seat_places` has each seat's place in the observer's order. `output` begins at the field's start.
    #[inline]
    pub fn write(&self, seen: Observation, seat_places: &[usize], output: &mut [f32]) {
        let read = |index: usize| seen.read(self.variable, index).expect("the field is of this game");
        let value = read(self.indices[seen.seat()]);
        match self.form {
            Form::Number => output[0] = number(value),
            Form::Members => value.members().for_each(|member| output[member] = 1.0),
            Form::Players => value.members().for_each(|seat| output[seat_places[seat]] = 1.0),
            Form::Pair => output[..2].copy_from_slice(&pair(value).map(|number| number as f32)),
            Form::Pattern { reach } => write_pattern(value, reach, output),
            Form::NumberLayer { cells } => (0..cells).for_each(|cell| output[cell] = number(read(cell))),
            Form::MemberLayer { cells } => {
                for cell in 0..cells {
                    read(cell).members().for_each(|member| output[member * cells + cell] = 1.0);
                }
            }
        }
    }
}

fn number(value: StoredValue) -> f32 {
    value.number().expect("the field holds a number") as f32
}

fn pair(value: StoredValue) -> [i64; 2] {
    match value.get() {
        Value::Offset(offset) => [offset.rows, offset.cols],
        Value::Range(first, last) => [first, last],
        _ => unreachable!("the field holds an offset or a range"),
    }
}

fn write_pattern(value: StoredValue, reach: i64, output: &mut [f32]) {
    let Value::Pattern(offsets) = value.get() else { unreachable!("the field holds a pattern") };
    let side = -reach..=reach;
    for offset in offsets.iter().filter(|offset| side.contains(&offset.rows) && side.contains(&offset.cols)) {
        output[((offset.rows + reach) * (2 * reach + 1) + offset.cols + reach) as usize] = 1.0;
    }
}
