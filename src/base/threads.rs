//! The core's one use of threads. It makes none: it runs on the caller's rayon pool.

#![allow(clippy::disallowed_methods, reason = "the core uses threads here")]

use rayon::prelude::*;

/// Applies `work` to every item, side by side. The results are in the order of the items.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    items.par_iter().map(work).collect()
}
