//! Where each word of a state lives. Only the compiler and the engine know this.

use super::Encoding;
use crate::base::grid::Geometry;
use crate::vm::ir::{Array, Interval, SiteId, Space};

#[derive(Clone)]
pub(crate) struct Layout {
    pub geometry: Geometry,
    pub seat_names: Vec<String>,
    /// The seats of each team, as bits. It is empty in a game without teams.
    pub teams: Vec<i64>,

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
    /// By variable: the bounds for each key of a table, if they differ from key to key.
    pub key_bounds: Vec<Vec<Interval>>,
    /// Only a game with `remember` has this.
    pub history: Option<History>,
    pub state_words: usize,

    // The words that programs and the engine exchange within a step.
    /// The bits of the seats that are marked by `lose`, and by `win`.
    pub losing: Array,
    pub winning: Array,
    /// 1 once an effect has said `draw`.
    pub drawing: Array,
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
    /// What a sampler has drawn: a position among the seat's actions, or -1 if it has given up.
    pub drawn: Array,
    /// For each seat, the position of the legal action that a batch has picked for it.
    pub picked: Array,
    /// A set that an `expect` wants shown.
    pub watched: Array,
    /// For each seat, the number by which an `order` sorts its action.
    pub order_keys: Array,
    /// Only a game in which actions run `together` has this.
    pub copies: Option<Copies>,
    /// For each seat, a bit for each of its action numbers.
    pub legal: Vec<Array>,
    pub shared_words: usize,
}

/// The fingerprints of earlier positions. They lie before the variables.
#[derive(Clone, Copy)]
pub(crate) struct History {
    /// The position before step `n` is at `(n - 1) % len`.
    pub ring: Array,
    /// The last step whose position has been entered. That happens as the step begins.
    pub last_step: Array,
}

/// Where the variables are copied to, while actions run `together`.
#[derive(Clone, Copy)]
pub(crate) struct Copies {
    /// The address of the variables' first word. They run to the end of the state.
    pub first: usize,
    /// The variables as they were before any of the actions ran.
    pub before: Array,
    /// For each seat, the variables as its action left them.
    pub after: Array,
    /// For each seat, and each word that begins a value: how its action wrote that value, as [`Writer::word`].
    pub writers: Array,
}

/// The statement that wrote a value.
#[derive(Clone, Copy)]
pub(crate) struct Writer {
    /// The error to raise if another action writes something else there.
    pub site: SiteId,
    /// Whether it is anything but `+=` or `-=` on a number.
    pub replaces: bool,
}

impl Writer {
    /// The lowest bit is `replaces`.
    pub fn word(self) -> i64 {
        i64::from(self.site.0) << 1 | i64::from(self.replaces)
    }

    pub fn of(word: i64) -> Writer {
        Writer { site: SiteId((word >> 1) as u32), replaces: word & 1 == 1 }
    }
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
    pub(super) fn new(geometry: Geometry, seat_names: Vec<String>, teams: Vec<i64>) -> Layout {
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
            key_bounds: Vec::new(),
            order_keys: unplaced,
            copies: None,
            state_words: 0,
            losing: unplaced,
            winning: unplaced,
            drawing: unplaced,
            history: None,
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
            drawn: unplaced,
            picked: unplaced,
            watched: unplaced,
            legal: Vec::new(),
            shared_words: next,
            geometry,
            seat_names,
            teams,
        }
    }

    /// Ends the state, and places the words that programs and the engine exchange within a step.
    pub(super) fn end_state(&mut self) {
        self.state_words = self.shared_words;
        let (seats, seat_bits) = (self.seats(), self.alive.values);
        self.losing = self.place(1, seat_bits);
        self.winning = self.place(1, seat_bits);
        self.drawing = self.place(1, Interval::TRUTH);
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
        self.drawn = self.place(1, Interval::ANY);
        self.picked = self.place(seats, Interval::ANY);
        self.scores = self.place(seats, Interval::ANY);
        self.watched = self.place(self.geometry.words(), Interval::ANY);
    }

    /// Places the words that `order` needs, after the end of the state.
    pub(super) fn place_ordering(&mut self, has_together: bool) {
        self.order_keys = self.place(self.seats(), Interval::ANY);
        if has_together {
            let first = self.variables.first().map_or(self.state_words, |slot| slot.array.at(0));
            let words = self.state_words - first;
            let before = self.place(words, Interval::ANY);
            let [after, writers] = [(); 2].map(|()| self.place(words * self.seats(), Interval::ANY));
            self.copies = Some(Copies { first, before, after, writers });
        }
    }

    /// What one value of a variable can be.
    pub fn bounds(&self, variable: usize, index: usize) -> Interval {
        match &self.key_bounds[variable][..] {
            [] => self.variables[variable].array.values,
            by_key => by_key[index % by_key.len()],
        }
    }

    /// Some seats, and all that share a team with any of them.
    #[inline]
    pub fn with_teammates(&self, seats: i64) -> i64 {
        self.teams.iter().filter(|&team| team & seats != 0).fold(seats, |all, team| all | team)
    }

    /// How many sides some seats belong to. A side is a team, or a player in a game without teams.
    #[inline]
    pub fn count_sides(&self, seats: i64) -> usize {
        if self.teams.is_empty() {
            return seats.count_ones() as usize;
        }
        self.teams.iter().filter(|&team| team & seats != 0).count()
    }

    /// A loss ends the match once fewer sides than this are left.
    #[inline]
    pub fn fewest_sides(&self) -> usize {
        self.count_sides(self.alive.values.high).min(2)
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
