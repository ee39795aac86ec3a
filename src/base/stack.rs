//! Room to recurse.

/// Runs a phase that recurses over a user's input.
///
/// The nesting limits bound the depth, and this stack is large enough for them,
/// however small the caller's thread is. Only the pages that are used cost memory.
pub(crate) fn with_deep_stack<T>(phase: impl FnOnce() -> T) -> T {
    const NEEDED: usize = 32 << 20;
    stacker::maybe_grow(NEEDED, 2 * NEEDED, phase)
}
