//! Runs IR: in the interpreter, or as machine code.

mod executable;
mod interpreter;
#[cfg(feature = "native")]
mod native;

pub use executable::Backend;
pub(crate) use executable::Executable;
pub(crate) use interpreter::{Interpreter, Lookups};

use crate::ir::Signal;

/// A signal as it was raised, with the values of its words.
pub(crate) type Raised = Signal<i64>;
