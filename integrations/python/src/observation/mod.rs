//! Observations and masks as arrays. `docs/python.md` gives the layout, which trained policies rely on.

mod builder;
mod field;
mod layout;

use gridlaw::{Action, Game, Observation, Play, Turn};

use field::Field;
use layout::Start;
pub use layout::{Layout, Part};

use crate::arguments::action_number;

/// A choice is stored in 16 bits.
pub const MAX_ACTIONS: usize = 1 << 16;

/// Writes what a seat sees of a game's matches.
pub struct Encoder {
    pub layout: Layout,
    /// By number.
    pub actions: Vec<Action>,
    /// The planes of the terrains, which begin every observation.
    terrain: Vec<f32>,
    /// By seat: every seat's place in the order in which that one sees them.
    seat_places: Vec<Vec<usize>>,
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

impl Encoder {
    /// Gives the reason instead, if the game's masks or observations would be too large.
    pub fn new(game: &Game) -> Result<Encoder, String> {
        builder::build(game)
    }

    /// An observation and a mask to write into.
    pub fn blank_arrays(&self) -> (Vec<f32>, Vec<bool>) {
        (vec![0.0; self.layout.size()], vec![false; self.actions.len()])
    }

    /// Writes what a seat sees in its turn. Both arrays must be all zero.
    pub fn write_turn(&self, turn: &Turn, output: &mut [f32], mask: &mut [bool]) {
        self.write(turn.observation(), turn.forecast(), turn.planned(), output);
        write_mask(turn.legal_numbers(), mask);
    }

    /// Writes what a seat sees between its turns. `output` must be all zero.
    pub fn write_state(&self, seen: Observation, output: &mut [f32]) {
        self.write(seen, seen, &[], output);
    }

    fn write(&self, known: Observation, forecast: Observation, planned: &[Play], output: &mut [f32]) {
        output[..self.terrain.len()].copy_from_slice(&self.terrain);
        for &one in &self.constant_ones[known.seat()] {
            output[self.layout.index(one)] = 1.0;
        }
        self.write_fields(&self.forecast, forecast, output);

        let Some(round) = &self.round else { return };
        self.write_fields(&round.known, known, output);
        output[self.layout.index(round.step_in_round)] =
            (forecast.steps() % known.game().schema().steps_per_round) as f32;
        let plan = self.layout.index(round.plan);
        for (earlier, play) in planned.iter().enumerate() {
            if let Play::Act(action) = play {
                output[plan + earlier * self.actions.len() + action_number(known.game(), *action)] = 1.0;
            }
        }
    }

    fn write_fields(&self, fields: &StateFields, seen: Observation, output: &mut [f32]) {
        let places = &self.seat_places[seen.seat()];
        for field in &fields.variables {
            field.write(seen, places, &mut output[self.layout.index(field.start)..]);
        }
        let (alive, acting) = (self.layout.index(fields.alive), self.layout.index(fields.acting));
        seen.alive().for_each(|seat| output[alive + places[seat]] = 1.0);
        seen.acting().for_each(|seat| output[acting + places[seat]] = 1.0);
        if let Some(step) = fields.step {
            output[self.layout.index(step)] = (seen.steps() + 1) as f32;
        }
    }
}

/// Marks the legal actions in a mask that is all false.
///
/// A seat that must act but has no legal action may choose any, since its choice makes no difference.
/// A mask with nothing in it would break its caller's sampling.
pub fn write_mask(legal: impl Iterator<Item = usize>, mask: &mut [bool]) {
    let mut is_stuck = true;
    legal.for_each(|number| (mask[number], is_stuck) = (true, false));
    if is_stuck {
        mask.fill(true);
    }
}
