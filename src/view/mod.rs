//! Matches and games as people and programs see them. `scene/` says what is drawn on a board.

mod board;
mod columns;
pub(crate) mod coverage;
mod events;
mod explanation;
mod explanation_text;
mod frame;
pub(crate) mod html;
mod json;
mod scene;
mod standings;
pub(crate) mod style;
mod summary;
mod table;
mod trace;
mod values;
mod verdict;

pub(crate) use board::board;
pub(crate) use columns::{aligned, columns, padded, side_by_side, widest_line};
pub(crate) use events::{play_name, play_named};
pub use explanation::{Change, Explanation, ExplanationLine, ExplanationPart};
pub(crate) use explanation_text::explanation;
pub(crate) use frame::frame;
pub(crate) use json::{match_json, state_json};
pub(crate) use standings::standings;
pub(crate) use summary::{MatchSummary, result_phrase};
pub(crate) use table::{table_json, table_text};
pub(crate) use trace::Trace;
