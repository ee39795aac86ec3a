//! No IR, however wrong, makes a back end read or write outside its memory.
//!
//! A wrong program may give wrong values, be refused, or panic on a check. All of those are safe.

mod generated;
mod guarded;
mod hand_built;

use proptest::test_runner::{Config, RngSeed};

use crate::vm::ir::{Op, with_every_op};

macro_rules! list {
    ($($op:ident)*) => {
        &[$(Op::$op),*]
    };
}

pub(super) const EVERY_OP: &[Op] = with_every_op!(list);

/// Makes a property test try the same cases in every run, and write no file.
pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
