//! The generic simulator. It looks rows up in the table and runs their programs, and knows no game.

mod action;
mod action_text;
mod advance;
pub(crate) mod catalog;
mod dispatch_cache;
mod extended_table;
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
mod stored_value;
mod table_row;

pub use action::Action;
pub(crate) use action_text::{ActionError, parse_call};
pub(crate) use dispatch_cache::DispatchCache;
pub(crate) use extended_table::ExtendedTable;
pub(crate) use forfeit::Forfeit;
pub use game::Game;
pub(crate) use journal::{Actor, Entry, Event};
pub use outcome::Outcome;
pub(crate) use playout_stats::PlayoutStats;
pub(crate) use refusal::Refused;
pub(crate) use reorder::{Order, SEAT_ORDER, Streams};
pub(crate) use rng::Rng;
pub(crate) use search_support::Fingerprint;
pub use state::Match;
pub(crate) use step::{Play, Plays, StepError};
pub(crate) use stored_value::StoredValue;
pub use table_row::TableRow;

// What the layers above need of the compiler and the checker. They import neither.
pub use crate::compiler::{ActionRow, Region, Schema, Variable};
pub(crate) use crate::compiler::{Mark, ResultRule};
pub(crate) use crate::lang::check::MAX_SEATS;
pub use crate::lang::check::typed::Dimension;
pub(crate) use crate::lang::check::typed::Hook;
pub use crate::vm::Backend;

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: i64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits.wrapping_sub(1);
        Some(position)
    })
}
