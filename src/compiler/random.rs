//! The one rule for a random draw. The rules' `random`, the agents and the fused playout all follow it.

use crate::vm::ir::Op;

/// Draws a number from 0 to below `count`, or 0 for a count of 0. Gives the generator's next state too.
///
/// The generator is SplitMix64. `apply` either works an operation out or writes it as IR, so that the rule is
/// stated once for the engine and the compiler. Stored seeds depend on it, so it must never change.
#[inline(always)]
pub(crate) fn draw_below<W: Copy + From<i64>>(
    state: W,
    count: W,
    mut apply: impl FnMut(Op, W, W) -> W,
) -> (W, W) {
    let (state, word) = draw_word(state, &mut apply);
    (state, apply(Op::Scale, word, count))
}

/// Gives the generator's next state, and 64 random bits.
#[inline(always)]
pub(crate) fn draw_word<W: Copy + From<i64>>(state: W, mut apply: impl FnMut(Op, W, W) -> W) -> (W, W) {
    let state = apply(Op::Add, state, W::from(Op::MIX_STEP));
    (state, apply(Op::Mix, state, W::from(0)))
}
