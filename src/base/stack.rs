//! Stack space for code that recurses over a user's input, however small the caller's thread is.

use std::sync::{Mutex, PoisonError};

use crate::base::diagnostic::{Code, Diagnostic};

pub(crate) const MIB: usize = 1 << 20;

/// Runs a phase of loading on a stack that is large enough for any input within the nesting limits.
///
/// The deepest inputs that were measured use about 6 MiB in a release build, and 14 MiB without optimisation.
pub(crate) fn with_deep_stack<T>(phase: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    with_stack(32 * MIB, phase)
}

/// Runs `work` with at least `bytes` of stack: on the current stack if that has room, or else on a new one.
///
/// Only the pages that are used cost memory, but a new stack counts in full against a limit on address
/// space, such as `ulimit -v`. It is an error if the system refuses the stack.
pub(crate) fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    /// Keeps another thread's new stack from taking the address space between the trial and its use.
    static RESERVING: Mutex<()> = Mutex::new(());

    if stacker::remaining_stack().is_some_and(|remaining| remaining >= bytes) {
        return Ok(work());
    }
    // The extra MiB lets a nested call that asks for as many bytes stay on this stack.
    let size = bytes.saturating_add(MIB);
    let reserving = RESERVING.lock().unwrap_or_else(PoisonError::into_inner);
    // `stacker` panics if the system refuses, so a trial goes first, with a margin for what other threads
    // allocate meanwhile. No other crate can make the stack, because pest asks `stacker` how much is left.
    try_mapping(size.saturating_add(2 * MIB)).map_err(|cause| {
        let message = format!("cannot reserve {} MiB for the stack: {cause}", size.div_ceil(MIB));
        Diagnostic::new(Code::LimitNesting, message)
            .with_help("raise the limit on address space (`ulimit -v`), or run fewer jobs at once")
    })?;
    Ok(stacker::grow(size, || {
        drop(reserving);
        work()
    }))
}

#[cfg(unix)]
fn try_mapping(bytes: usize) -> std::io::Result<()> {
    memmap2::MmapMut::map_anon(bytes).map(drop)
}

/// `stacker` maps its stacks only on Unix.
#[cfg(not(unix))]
fn try_mapping(_bytes: usize) -> std::io::Result<()> {
    Ok(())
}
