//! What a change to the rules does: self-play at each setting, and reports of it.

mod advantage_table;
mod bias;
mod counts;
mod evenness;
mod json;
mod layout;
mod live;
mod member_sweep;
mod page;
mod report;
mod seat_order;
mod self_play;
mod sentences;
mod study;
mod sweep;
mod tables;
mod text;

pub(crate) use json::report_json;
pub(crate) use page::report_page;
pub(crate) use self_play::SelfPlay;
pub(crate) use study::{Plan, Study};
pub(crate) use sweep::Sweeps;
pub(crate) use text::report_text;
