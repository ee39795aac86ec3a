//! The generic simulator. It looks rows up in the table and runs their programs, and knows no game.

mod action;
mod advance;
pub(crate) mod catalog;
mod dispatch_cache;
mod forecast;
mod forfeit;
mod game;
mod journal;
mod outcome;
mod perft;
mod playout;
mod playout_stats;
mod refusal;
mod reorder;
mod restore;
mod rng;
pub(crate) mod script;
mod search_support;
mod short_cut;
mod state;
mod step;

pub use action::Action;
pub(crate) use action::{ActionError, parse_call};
pub(crate) use dispatch_cache::DispatchCache;
pub(crate) use forfeit::Forfeit;
pub use game::Game;
pub(crate) use journal::{Actor, Entry, Event, Hook};
pub use outcome::Outcome;
pub(crate) use playout_stats::PlayoutStats;
pub(crate) use refusal::Refused;
pub(crate) use reorder::{Order, SEAT_ORDER, Streams};
pub(crate) use rng::Rng;
pub(crate) use search_support::Fingerprint;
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
