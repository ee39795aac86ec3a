//! Observations and masks as arrays. `docs/python.md` gives the layout, which trained policies rely on.

mod builder;
mod field;
mod layout;
mod number;

use std::iter::repeat;

use gridlaw::{Game, Observation, Observations, Play, Turn};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use field::{Field, Rows};
use layout::Start;
pub use layout::{Dtype, Layout, Part};
use number::{Float32, Int8, Number, write_bits};

use crate::arguments::action_number;

/// A choice is stored in 16 bits.
pub const MAX_ACTIONS: usize = 1 << 16;

/// Writes what a seat sees of a game's matches.
pub struct Encoder {
    pub game: Game,
    pub layout: Layout,
    pub dtype: Dtype,
    pub action_count: usize,
    /// The planes of the terrains, which begin every observation, as bits.
    terrain: Vec<u64>,
    /// By seat: the order in which it sees the seats.
    orders: Vec<Vec<usize>>,
    /// By seat: the features that are always 1 for it.
    constant_ones: Vec<Vec<Start>>,
    forecast: StateFields,
    /// Only a game with several steps in a round has this.
    round: Option<RoundFields>,
}

/// Where one state of a match goes in an observation.
struct StateFields {
    variables: Vec<Field>,
    alive: Start,
    acting: Start,
    step: Option<Start>,
}

/// Where the rest goes that a seat knows while it plans a round.
struct RoundFields {
    known: StateFields,
    step_in_round: Start,
    plan: Start,
}

/// What one seat knows of each of several matches. The fields are those of a [`Turn`].
pub struct Knowledge<'a> {
    pub known: Observations<'a>,
    pub forecast: Observations<'a>,
    /// It takes a match's place among these.
    pub planned: &'a dyn Fn(usize) -> &'a [Play],
}

/// An observation and a mask, ready for Python.
pub type Observed<'py> = (Bound<'py, PyAny>, Bound<'py, PyArray1<bool>>);

impl Encoder {
    /// Gives the reason instead, if the game's masks or observations would be too large.
    pub fn new(game: &Game) -> Result<Encoder, String> {
        builder::build(game)
    }

    /// The size of one observation.
    pub fn bytes(&self) -> usize {
        self.layout.size() * self.dtype.bytes()
    }

    /// What a seat sees in its turn.
    pub fn observe_turn<'py>(&self, py: Python<'py>, turn: &Turn) -> PyResult<Observed<'py>> {
        let (known, forecast, planned) = (turn.observation().into(), turn.forecast().into(), turn.planned());
        self.observe(
            py,
            &Knowledge { known, forecast, planned: &|_| planned },
            Some(turn.legal_actions().map(|action| action_number(&self.game, action))),
        )
    }

    /// What a seat sees of a match for which it has planned nothing.
    pub fn observe_state<'py>(
        &self,
        py: Python<'py>,
        seen: Observation,
        legal: Option<impl Iterator<Item = usize>>,
    ) -> PyResult<Observed<'py>> {
        self.observe(py, &Knowledge { known: seen.into(), forecast: seen.into(), planned: &|_| &[] }, legal)
    }

    /// `knowledge` is of one match. `legal` is `None` for a seat without a turn.
    pub fn observe<'py>(
        &self,
        py: Python<'py>,
        knowledge: &Knowledge,
        legal: Option<impl Iterator<Item = usize>>,
    ) -> PyResult<Observed<'py>> {
        let (mut bytes, mut mask) = (vec![0; self.bytes()], vec![0; self.action_count]);
        self.write(knowledge, &mut bytes, 0, 1);
        if let Some(legal) = legal {
            let mut words = vec![0; self.action_count.div_ceil(64)];
            legal.for_each(|number| words[number / 64] |= 1 << (number % 64));
            write_mask(|word| words[word], mask.as_chunks_mut().0);
        }
        Ok((
            self.to_array(py, bytes)?,
            Vec::from_iter(mask.into_iter().map(|byte| byte == 1)).into_pyarray(py),
        ))
    }

    /// Some observations as one flat array.
    pub fn to_array<'py>(&self, py: Python<'py>, bytes: Vec<u8>) -> PyResult<Bound<'py, PyAny>> {
        bytes.into_pyarray(py).call_method1(pyo3::intern!(py, "view"), (self.dtype.descriptor(py),))
    }

    /// `output` has room for `count` observations of each match. This writes the one at `place`, into zeros.
    pub fn write(&self, knowledge: &Knowledge, output: &mut [u8], place: usize, count: usize) {
        let (layout, size) = (&self.layout, self.layout.size());
        let (stride, offset) = (count * size, place * size);
        match self.dtype {
            Dtype::Int8 => self.write_as::<Int8>(
                knowledge,
                Rows { numbers: output.as_chunks_mut().0, layout, stride, offset },
            ),
            Dtype::Float32 => self.write_as::<Float32>(
                knowledge,
                Rows { numbers: output.as_chunks_mut().0, layout, stride, offset },
            ),
        }
    }

    fn write_as<N: Number>(&self, knowledge: &Knowledge, mut rows: Rows<N>) {
        let terrain_size = self.game.schema().terrains.len() * self.layout.cells();
        for planes in rows.parts(Start::Plane(0), terrain_size).filter(|_| terrain_size > 0) {
            planes.chunks_mut(64).zip(&self.terrain).for_each(|(part, &bits)| write_bits(bits, part));
        }
        for &one in &self.constant_ones[knowledge.known.seat()] {
            rows.fill(one, 0, repeat(N::of(1)));
        }
        self.write_state(&self.forecast, knowledge.forecast, &mut rows);

        let Some(round) = &self.round else { return };
        self.write_state(&round.known, knowledge.known, &mut rows);
        let steps = self.game.schema().steps_per_round;
        rows.fill(
            round.step_in_round,
            0,
            knowledge.forecast.steps().map(|step| N::of((step % steps) as i64)),
        );
        for (index, plan) in rows.parts(round.plan, (steps as usize - 1) * self.action_count).enumerate() {
            for (choices, play) in plan.chunks_mut(self.action_count).zip((knowledge.planned)(index)) {
                if let Play::Act(action) = play {
                    choices[action_number(&self.game, *action)] = N::of(1);
                }
            }
        }
    }

    fn write_state<N: Number>(&self, fields: &StateFields, seen: Observations, rows: &mut Rows<N>) {
        let order = &self.orders[seen.seat()];
        for field in &fields.variables {
            field.write(seen, order, rows);
        }
        for (place, &seat) in order.iter().enumerate() {
            rows.fill(fields.alive, place, seen.alive().map(|alive| N::of_truth(alive.contains(seat))));
            rows.fill(fields.acting, place, seen.acting().map(|acting| N::of_truth(acting.contains(seat))));
        }
        if let Some(step) = fields.step {
            rows.fill(step, 0, seen.steps().map(|played| N::of(played as i64 + 1)));
        }
    }
}

/// Marks the legal actions in a mask that is all false. `bits` gives 64 of them at a time.
///
/// A seat that must act but has no legal action may choose any, since its choice makes no difference.
/// A mask with nothing in it would break its caller's sampling.
#[inline(always)]
pub fn write_mask(bits: impl Fn(usize) -> u64, mask: &mut [Int8]) {
    let mut is_stuck = true;
    for (word, part) in mask.chunks_mut(64).enumerate().filter(|&(word, _)| bits(word) != 0) {
        write_bits(bits(word), part);
        is_stuck = false;
    }
    if is_stuck {
        mask.fill(Int8::of(1));
    }
}
