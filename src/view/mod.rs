//! Matches and games as people and programs see them. Everything is drawn from the types of the state.

mod board;
mod columns;
mod explain;
mod json;
pub(crate) mod style;
mod summary;
mod table;
mod verdict;

pub(crate) use columns::columns;
pub(crate) use explain::explanation;
pub(crate) use json::match_json;
pub(crate) use summary::{Story, result_phrase};
pub use table::TableRow;
pub(crate) use table::{table_json, table_text};
