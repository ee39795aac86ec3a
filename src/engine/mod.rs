//! The generic simulator. It looks rows up in the table and runs their programs, and knows no game.

mod action;
mod advance;
mod appraisal;
pub(crate) mod catalog;
mod census;
mod cues;
mod dice;
mod foresight;
mod forfeit;
mod game;
mod journal;
mod outcome;
mod perft;
mod playout;
mod refusal;
mod reorder;
mod restore;
pub(crate) mod script;
mod short_cut;
mod state;
mod step;

pub use action::Action;
pub(crate) use action::{Misread, parse_call};
pub(crate) use appraisal::Fingerprint;
pub(crate) use census::Census;
pub(crate) use cues::Cues;
pub(crate) use dice::Dice;
pub(crate) use forfeit::Forfeit;
pub use game::Game;
pub(crate) use journal::{Actor, Entry, Event, Hook};
pub use outcome::Outcome;
pub(crate) use refusal::Refused;
pub(crate) use reorder::{Order, SEAT_ORDER, Streams};
pub use state::Match;
pub(crate) use step::{Play, Plays, StepError};

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: i64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits.wrapping_sub(1);
        Some(position)
    })
}
