//! Where each word of a state lives. Only the compiler and the engine know this.

use super::Encoding;
use crate::base::grid::Geometry;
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
    /// 1 once the match has a result.
    pub is_over: Array,
    pub steps_played: Array,
    /// The winners' bits, once the match is over.
    pub winners: Array,
    /// For each seat, the moment of the judging at which it lost, or 0 while it lives.
    pub eliminated_at: Array,
    pub generator: Array,
    /// By variable.
    pub variables: Vec<Slot>,
    pub state_words: usize,

    // The words that programs and the engine exchange within a step.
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
    /// The place in the schedule at which the driver takes over from a fused program.
    pub next_stage: Array,
    /// The fused playout's random stream, and the last step that it may play.
    pub rng: Array,
    pub last_step: Array,
    /// A set that an `expect` wants shown.
    pub watched: Array,
    /// For each seat, a bit for each of its action numbers.
    pub legal: Vec<Array>,
    pub shared_words: usize,
}

/// Room for some values of one type, side by side.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub encoding: Encoding,
    pub array: Array,
    /// The words in one value.
    pub width: usize,
}

/// The word in `Layout::verdict`: what `end when` and `draw when` say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    PlayOn = 0,
    End = 1,
    Draw = 2,
}

impl Slot {
    /// The addresses of one value.
    pub fn words(self, index: usize) -> std::ops::Range<usize> {
        self.array.at(index * self.width)..self.array.at((index + 1) * self.width)
    }
}

impl Layout {
    /// Places the words that every state begins with. The variables come next, then `end_state`.
    pub(super) fn new(geometry: Geometry, seat_names: Vec<String>) -> Layout {
        let seats = seat_names.len();
        let mut next = 0;
        let mut place = |len: usize, values: Interval| {
            next += len;
            Array { space: Space::Shared, start: (next - len) as u32, len: len as u32, values }
        };
        // No match is long enough to reach the end of the step counter's range.
        let counter = Interval::new(1, 1 << 48);
        let seat_bits = Interval::up_to((1 << seats) - 1);
        let unplaced = place(0, Interval::ANY);
        Layout {
            // The step counter is placed first, because `ir::STEP_COUNTER` expects it there.
            step: place(1, counter),
            round: place(1, counter),
            step_in_round: place(1, Interval::new(0, counter.high)),
            turn: place(1, Interval::up_to(seats - 1)),
            alive: place(1, seat_bits),
            is_over: place(1, Interval::TRUTH),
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
            next_stage: unplaced,
            rng: unplaced,
            last_step: unplaced,
            watched: unplaced,
            legal: Vec::new(),
            shared_words: next,
            geometry,
            seat_names,
        }
    }

    /// Ends the state, and places the words that programs and the engine exchange within a step.
    pub(super) fn end_state(&mut self) {
        self.state_words = self.shared_words;
        let (seats, seat_bits) = (self.seats(), self.alive.values);
        self.losing = self.place(1, seat_bits);
        self.winning = self.place(1, seat_bits);
        self.cancelled = self.place(1, seat_bits);
        self.again = self.place(1, Interval::TRUTH);
        self.work = self.place(1, Interval::ANY);
        self.verdict = self.place(1, Interval::up_to(Verdict::Draw as usize));
        self.answer = self.place(1, Interval::TRUTH);
        self.chosen_row = self.place(seats, Interval::ANY);
        self.chosen_family = self.place(seats, Interval::ANY);
        self.chosen_routine = self.place(seats, Interval::ANY);
        self.next_stage = self.place(1, Interval::ANY);
        self.rng = self.place(1, Interval::ANY);
        self.last_step = self.place(1, Interval::ANY);
        self.scores = self.place(seats, Interval::ANY);
        self.watched = self.place(self.geometry.words(), Interval::ANY);
    }

    pub(super) fn place(&mut self, len: usize, values: Interval) -> Array {
        self.shared_words += len;
        Array { space: Space::Shared, start: (self.shared_words - len) as u32, len: len as u32, values }
    }

    pub(super) fn place_slot(&mut self, encoding: Encoding, count: usize, values: Interval) -> Slot {
        let array = self.place(count * self.width(encoding), values);
        self.slot(encoding, array)
    }

    pub(super) fn slot(&self, encoding: Encoding, array: Array) -> Slot {
        Slot { encoding, array, width: self.width(encoding) }
    }

    pub fn seats(&self) -> usize {
        self.seat_names.len()
    }

    pub fn seat(&self, name: &str) -> Option<usize> {
        self.seat_names.iter().position(|seat| seat == name)
    }
}
