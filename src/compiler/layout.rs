//! Where each word of a state lives, and how values are written as words.

use super::patterns;
use crate::base::diagnostic::Span;
use crate::base::grid::{CellSet, Geometry, Offset};
use crate::base::value::{Type, Value};
use crate::lang::check::typed::Extent;
use crate::vm::ir::{Array, Interval, Space};

#[derive(Clone)]
pub(crate) struct Layout {
    pub geometry: Geometry,
    pub seat_names: Vec<String>,

    // The state: the first `state_words` of the shared words.
    pub step: Array,
    pub round: Array,
    /// How many steps of this round have been played.
    pub step_in_round: Array,
    /// The seat to act, when turns alternate.
    pub turn: Array,
    /// A bit for each seat.
    pub alive: Array,
    pub status: Array,
    pub steps_played: Array,
    /// The winners' bits, once the match is over.
    pub winners: Array,
    /// For each seat, how many judgements had been made when it lost; 0 while it lives.
    pub eliminated_at: Array,
    pub generator: Array,
    pub variables: Vec<Variable>,
    pub state_words: usize,

    // What programs and the simulator tell each other within a step.
    /// The bits of the seats that are marked by `lose`, and by `win`.
    pub losing: Array,
    pub winning: Array,
    pub cancelled: Array,
    pub again: Array,
    pub verdict: Array,
    pub answer: Array,
    pub work: Array,
    /// For each seat, the `mark` of the row that it legally chose, and that of its family; else 0.
    pub chosen_row: Array,
    pub chosen_family: Array,
    /// For each seat, the routine that was last handed its arguments.
    pub chosen_routine: Array,
    pub scores: Array,
    /// How far a fused program came.
    pub stage: Array,
    /// The fused playout's random stream, and the last step that it may play.
    pub rng: Array,
    pub last_step: Array,
    /// A set that an `expect` wants shown.
    pub watched: Array,
    /// For each seat, a bit for each of its action numbers.
    pub legal: Vec<Array>,
    pub shared_words: usize,
}

#[derive(Clone)]
pub(crate) struct Variable {
    pub name: Span,
    pub extent: Extent,
    pub slot: Slot,
    /// Whether it keeps its start value, which is the same in every match.
    pub is_fixed: bool,
}

/// Room for some values of one type, side by side.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub ty: Type,
    pub array: Array,
    /// The words in one value.
    pub width: usize,
}

/// The word in `Layout::status`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Playing = 0,
    Over = 1,
}

/// The word in `Layout::verdict`: what `end when` and `draw when` say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    PlayOn = 0,
    End = 1,
    Draw = 2,
}

/// The word in `Layout::stage`: where the simulator takes over from a fused program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    NotBegun = 0,
    /// `after step` has run, and the results are to be judged.
    StepPlayed = 1,
    /// So has `after round`, and they are to be judged again.
    RoundPlayed = 2,
    Done = 3,
}

impl Slot {
    /// How many values it holds: one for a var, one for each seat of a stat, and one for each cell of a layer.
    pub fn count(self) -> usize {
        self.array.len as usize / self.width.max(1)
    }

    /// The addresses of one value.
    pub fn words(self, index: usize) -> std::ops::Range<usize> {
        self.array.at(index * self.width)..self.array.at((index + 1) * self.width)
    }
}

impl Layout {
    /// One of a variable's values, as a script writes it.
    pub fn place_name(&self, variable: &Variable, index: usize) -> String {
        let name = variable.name.text();
        match variable.extent {
            Extent::Stat => format!("{}.{name}", self.seat_names[index]),
            Extent::Var => name.to_owned(),
            Extent::Layer => format!("{name}[{}]", Value::Cell(self.geometry.cell(index))),
        }
    }

    /// Places the words that every state begins with. The variables come next, then `end_state`.
    pub(super) fn new(geometry: Geometry, seat_names: Vec<String>) -> Layout {
        let seats = seat_names.len();
        let mut next = 0;
        let mut place = |len: usize, values: Interval| {
            next += len;
            Array { space: Space::Shared, start: (next - len) as u32, len: len as u32, values }
        };
        // No match is long enough to reach the end of this.
        let counter = Interval::new(1, 1 << 48);
        let seat_bits = Interval::up_to((1 << seats) - 1);
        let unplaced = place(0, Interval::ANY);
        Layout {
            // It comes first, to be `ir::STEP_COUNTER`.
            step: place(1, counter),
            round: place(1, counter),
            step_in_round: place(1, Interval::new(0, counter.high)),
            turn: place(1, Interval::up_to(seats - 1)),
            alive: place(1, seat_bits),
            status: place(1, Interval::TRUTH),
            steps_played: place(1, Interval::new(0, counter.high)),
            winners: place(1, seat_bits),
            eliminated_at: place(seats, Interval::ANY),
            generator: place(1, Interval::ANY),
            variables: Vec::new(),
            state_words: 0,
            losing: unplaced,
            winning: unplaced,
            cancelled: unplaced,
            again: unplaced,
            verdict: unplaced,
            answer: unplaced,
            work: unplaced,
            chosen_row: unplaced,
            chosen_family: unplaced,
            chosen_routine: unplaced,
            scores: unplaced,
            stage: unplaced,
            rng: unplaced,
            last_step: unplaced,
            watched: unplaced,
            legal: Vec::new(),
            shared_words: next,
            geometry,
            seat_names,
        }
    }

    /// Closes the state, and places the words for talk within a step.
    pub(super) fn end_state(&mut self) {
        self.state_words = self.shared_words;
        let (seats, seat_bits) = (self.seats(), self.alive.values);
        self.losing = self.place(1, seat_bits);
        self.winning = self.place(1, seat_bits);
        self.cancelled = self.place(1, seat_bits);
        self.again = self.place(1, Interval::TRUTH);
        self.verdict = self.place(1, Interval::up_to(Verdict::Draw as usize));
        self.answer = self.place(1, Interval::TRUTH);
        self.work = self.place(1, Interval::ANY);
        self.chosen_row = self.place(seats, Interval::ANY);
        self.chosen_family = self.place(seats, Interval::ANY);
        self.chosen_routine = self.place(seats, Interval::ANY);
        self.stage = self.place(1, Interval::ANY);
        self.rng = self.place(1, Interval::ANY);
        self.last_step = self.place(1, Interval::ANY);
        self.scores = self.place(seats, Interval::ANY);
        self.watched = self.place(self.geometry.words(), Interval::ANY);
    }

    pub(super) fn place(&mut self, len: usize, values: Interval) -> Array {
        self.shared_words += len;
        Array { space: Space::Shared, start: (self.shared_words - len) as u32, len: len as u32, values }
    }

    pub(super) fn place_slot(&mut self, ty: Type, count: usize, values: Interval) -> Slot {
        let width = self.width(ty);
        Slot { ty, array: self.place(count * width, values), width }
    }

    pub fn seats(&self) -> usize {
        self.seat_names.len()
    }

    pub fn seat(&self, name: &str) -> Option<usize> {
        self.seat_names.iter().position(|seat| seat == name)
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name.text() == name)
    }

    pub fn width(&self, ty: Type) -> usize {
        match ty {
            Type::Cells => self.geometry.words(),
            Type::Offset | Type::Range => 2,
            _ => 1,
        }
    }

    /// The interval that holds every word of every value of a type.
    pub fn values_of(&self, ty: Type) -> Interval {
        match ty {
            Type::Bool => Interval::TRUTH,
            Type::Cell => Interval::up_to(self.geometry.nowhere()),
            Type::Player => self.turn.values,
            Type::Players => self.alive.values,
            _ => Interval::ANY,
        }
    }

    /// Reads a value from its words. A pattern's word leads into `table_data`.
    pub fn decode(&self, ty: Type, words: &[i64], table_data: &[i64]) -> Value {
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
            Type::Players => {
                let seats = (0..self.seats()).filter(|seat| words[0] >> seat & 1 == 1);
                Value::Players(seats.map(|seat| self.seat_names[seat].clone()).collect())
            }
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
            Value::Player(name) => words.push(seat(name)),
            Value::Players(names) => words.push(names.iter().fold(0, |bits, name| bits | 1 << seat(name))),
        }
    }
}
