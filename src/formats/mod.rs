//! Other people's formats, as thin adapters over the simulator.
//!
//! Unlike the engine, the adapters know a game's words. They bind to a rule file by name, and report any name
//! that it lacks.

mod bikes;
pub(crate) mod hackerrank;
mod judge;
mod position;
pub(crate) mod waterloo;

pub use judge::judge;
pub(crate) use judge::{JudgeError, judge_stream};
pub use position::Position;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::value::Type;
use crate::engine::{Game, Variable};

/// The error for a rule file that lacks what a format needs.
fn unfit(format: &str, rules: &str, need: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::UnfitRules, format!("{format} needs {need}, which `{rules}` does not have"))
        .with_help(help)
}

fn stat_of_type<'a>(game: &'a Game, name: &str, ty: &Type) -> Option<&'a Variable> {
    game.schema().variable(name).filter(|stat| stat.is_stat() && stat.ty == *ty)
}
