//! Matches between agents: the referee plays one, and the arena plays a tournament.

pub(crate) mod arena;
pub(crate) mod files;
pub(crate) mod referee;
