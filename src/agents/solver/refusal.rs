//! Why a game was not solved.

use super::bounds::Bounds;
use super::choices::MAX_CHOICES;
use super::{Limits, MAX_STEPS};
use crate::base::diagnostic::wording::{counted, thousands};
use crate::base::diagnostic::{Code, Diagnostic};

const SMALLER: &str = "solve a smaller game, with `--set` or `--map`, or a later position, with `--from`";

pub(super) enum Refusal {
    TooManySides(usize),
    /// A player gets a step that its plan for the round does not cover.
    UnplannedStep,
    TeamMustMix,
    /// Nothing more can be learnt, since play can go round in a circle.
    Endless(Bounds),
    TooLong,
    TooManyPlans,
    OutOfMemory,
    OutOfTime,
    Failed(Box<Diagnostic>),
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Refusal {
        Refusal::Failed(Box::new(error))
    }
}

impl Refusal {
    pub fn into_error(self, limits: Limits, positions: usize) -> Diagnostic {
        let unsolvable = |why: String, help: &str| {
            Diagnostic::new(Code::Unsolvable, format!("this game cannot be solved: {why}")).with_help(help)
        };
        let too_large = |why: String, other_help: &str| {
            Diagnostic::new(Code::LimitSolve, format!("this game is too large to solve: {why}"))
                .with_help(format!("{SMALLER}{other_help}"))
        };
        let (positions, search) =
            (counted(positions, "position"), "`gridlaw balance --agent search` gives an estimate");
        match self {
            Refusal::TooManySides(sides) => {
                unsolvable(format!("it has {sides} sides, and only one or two have a single value"), search)
            }
            Refusal::UnplannedStep => unsolvable(
                "a player can get a step that it did not plan for, and then chooses while another's plan is hidden".to_owned(),
                search,
            ),
            Refusal::TeamMustMix => {
                unsolvable("teammates would have to vary their plans together, but each draws alone".to_owned(), search)
            }
            Refusal::Endless(Bounds { low, high }) => unsolvable(
                format!(
                    "play can go round in a cycle for ever, and such a match has no result; the value is from {} to {}",
                    super::rounded(low),
                    super::rounded(high)
                ),
                "give every match an end, as with `draw when step == 100`",
            ),
            Refusal::TooLong => too_large(
                format!("a match can last more than {} steps", thousands(MAX_STEPS)),
                "; if matches can go on for ever, give them an end, as with `draw when step == 100`",
            ),
            Refusal::TooManyPlans => {
                too_large(format!("a side has more than {} plans for one round", thousands(MAX_CHOICES as u64)), "")
            }
            Refusal::OutOfMemory => too_large(
                format!("after {positions}, it needs more than {} MiB", thousands(limits.memory_mb)),
                "; or raise `--memory-mb`",
            ),
            Refusal::OutOfTime => too_large(
                format!("after {positions}, it needs more than {}", counted(limits.seconds, "second")),
                "; or raise `--seconds`",
            ),
            Refusal::Failed(error) => error.during("as `solve` looked ahead"),
        }
    }
}
