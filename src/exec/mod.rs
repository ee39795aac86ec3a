//! Runs IR.

mod bytecode;
mod interpreter;

pub(crate) use interpreter::{Interpreter, Lookups};

use crate::ir::Signal;

/// A signal as it was raised, with the values of its words.
pub(crate) type Raised = Signal<i64>;
