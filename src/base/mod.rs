//! What every layer needs, and no rule file shapes: diagnostics, boards, values and statistics.

pub(crate) mod cancellation;
pub(crate) mod diagnostic;
pub(crate) mod digest;
pub(crate) mod grid;
pub(crate) mod stack;
pub(crate) mod statistics;
pub(crate) mod threads;
pub(crate) mod value;
