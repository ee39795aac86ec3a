//! The IR that rules compile to, its optimiser, and what runs it: an interpreter, or machine code.

mod executable;
mod interpreter;
pub(crate) mod ir;
#[cfg(feature = "native")]
mod native;
pub(crate) mod optimise;
#[cfg(test)]
mod tests;

pub use executable::Backend;
pub(crate) use executable::Executable;
pub(crate) use interpreter::{Interpreter, Lookups};

use crate::vm::ir::Signal;

/// A signal as it was raised, with the values of its words.
pub(crate) type Raised = Signal<i64>;
