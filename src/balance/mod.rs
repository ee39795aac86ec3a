//! Measures how even a game is.

pub(crate) mod bias;
