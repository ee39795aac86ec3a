//! What the program says about mistakes.

mod case;
mod messages;
mod mistakes;
mod slips;
