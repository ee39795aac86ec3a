//! Draws that are dictated, not random, so that `perft --chance` can go through all their outcomes.
//!
//! In a game that is compiled for this, the generator's word holds two numbers. Its low half is a *path*:
//! the outcomes of a step's draws, as digits whose bases are the sizes of the domains, the first draw lowest.
//! A draw takes its digit off the path, and multiplies the high half by its base.

use crate::base::diagnostic::wording::{counted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Span};

/// The most that the sizes of the domains in one step may multiply to.
pub(super) const MAX_PATHS: i64 = 1 << 20;
pub(super) const PATH_BITS: i64 = 32;

/// The generator's word at the start of a step whose draws are to follow `path`.
pub(crate) fn following(path: u32) -> u64 {
    1 << PATH_BITS | u64::from(path)
}

/// The sizes of the domains that a step drew from, multiplied, from the generator's word after it.
pub(crate) fn paths_passed(generator: i64) -> u32 {
    (generator >> PATH_BITS) as u32
}

pub(super) fn too_many_draws(domain: &Span, earlier: i64, own: i64) -> Diagnostic {
    let limit = thousands(MAX_PATHS as u64);
    let mut label = counted(own, "outcome");
    if earlier > 1 {
        label += &format!(", for each of the {} of earlier draws", thousands(earlier as u64));
    }
    Diagnostic::new(Code::LimitDraws, format!("the random draws have more than {limit} outcomes together"))
        .label(domain, label)
        .with_help(
            "count a smaller game, with `--set` or `--map`; or leave out `--chance`, to follow one seed",
        )
}
