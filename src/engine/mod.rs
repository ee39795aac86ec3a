//! Loads games and plays them. It looks rows up in the table and runs their programs, and knows no game.

mod action;
mod action_text;
mod areas;
mod arguments;
pub(crate) mod catalog;
pub(crate) mod chance;
mod extended_table;
mod fingerprint;
mod forfeit;
mod game;
mod journal;
mod legal_actions;
mod legal_numbers;
mod machine;
mod match_state;
mod observation;
mod observations;
mod outcome;
mod perft;
mod refusal;
mod rng;
pub(crate) mod script;
mod seats;
mod step;
mod stored_value;
mod table_row;

pub use action::Action;
pub(crate) use action_text::{ActionError, parse_call};
pub(crate) use extended_table::ExtendedTable;
pub(crate) use fingerprint::Fingerprint;
pub use forfeit::Forfeit;
pub use game::Game;
pub(crate) use journal::{Actor, Entry, Event};
pub(crate) use legal_actions::LegalActions;
pub use legal_numbers::LegalNumbers;
pub(crate) use legal_numbers::LegalRows;
pub use match_state::Match;
pub(crate) use match_state::StateRows;
pub use observation::Observation;
pub use observations::Observations;
pub use outcome::Outcome;
pub(crate) use perft::{MAX_PERFT_DEPTH, count_with_chance};
pub(crate) use refusal::Refused;
pub(crate) use rng::Rng;
pub use seats::Seats;
pub use step::Play;
pub(crate) use step::{Order, Plays, Reordering, SEAT_ORDER, StepError, Streams};
pub use stored_value::StoredValue;
pub use table_row::TableRow;

// What the layers above need of the compiler and the checker. They import neither.
pub use crate::compiler::{ActionRow, Dimension, KindLegend, Region, Schema, Variable};
pub(crate) use crate::compiler::{Mark, ResultRule};
pub(crate) use crate::lang::check::typed::Hook;
pub use crate::lang::check::typed::Team;
pub(crate) use crate::lang::check::{Colour, Ground, MAX_SEATS, Subject};
pub use crate::vm::Backend;

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: i64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits.wrapping_sub(1);
        Some(position)
    })
}

/// The positions of the set bits in a row of words, lowest first.
#[inline]
fn set_bits_of(words: &[i64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit))
}
