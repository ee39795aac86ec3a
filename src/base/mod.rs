//! What every layer needs, and no rule file shapes: diagnostics, boards, values, statistics and matrix games.

pub(crate) mod cancellation;
pub(crate) mod diagnostic;
pub(crate) mod digest;
pub(crate) mod grid;
pub(crate) mod matrix_game;
pub(crate) mod stack;
pub(crate) mod statistics;
pub(crate) mod threads;
pub(crate) mod value;
