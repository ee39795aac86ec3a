//! Typed game to state layout, dispatch table and IR.

pub(crate) mod branching;
mod coverage;
mod encoding;
mod layout;
mod lints;
mod lower;
pub(crate) mod patterns;
pub(crate) mod random;
mod schedule;
mod schema;
mod site;
mod table;

pub(crate) use coverage::{Decisions, Target, TargetKind};
pub(crate) use encoding::Encoding;
pub(crate) use layout::{Copies, History, Layout, Slot, Verdict, Writer};
pub(crate) use lower::evaluate;
pub(crate) use schedule::{Scope, Stage};
pub use schema::{ActionRow, Dimension, KindLegend, Region, Schema, Variable};
pub(crate) use site::{AreaStep, Fault, Mark, Refusal, ResultRule, Site, SiteKind, TraceEvent};
pub(crate) use table::{Choice, Routine, Row, Table, Universe};

use std::collections::BTreeMap;

use crate::base::diagnostic::{Report, Span};
use crate::base::stack::with_deep_stack;
use crate::lang::check::typed::{Hook, Rules};
use crate::vm::ir::{Array, Module, ProgramId, SiteId};

/// Everything that the engine knows of a game.
pub(crate) struct Compiled {
    pub schema: Schema,
    pub schedule: Vec<Stage>,
    pub layout: Layout,
    pub table: Table,
    pub routines: Vec<Routine>,
    pub programs: Programs,
    pub estimate: Option<Estimate>,
    pub play_needs: PlayNeeds,
    pub sites: Vec<Site>,
    /// The most operations that a step or a listing takes. Without a bound, a step counts them in `Layout::work`.
    pub work_bound: Option<u64>,
    pub profile: Option<Profile>,
    /// Empty unless the rules report coverage.
    pub coverage_targets: Vec<Target>,
    /// How the `if`s in constants came out while compiling.
    pub constant_decisions: Decisions,
}

/// The programs that are not an action's. `None` stands for one with nothing to do.
#[derive(Default)]
pub(crate) struct Programs {
    /// Writes the start values, and runs `on start`.
    pub start: Option<ProgramId>,
    /// For each seat: writes the set of its legal actions.
    pub choices: Vec<Option<ProgramId>>,
    /// For each seat: draws a playout's action without listing them all. It is empty where listing is as quick.
    pub samplers: Vec<Option<ProgramId>>,
    /// For each seat, if the game has the hook.
    pub on_illegal: Option<Vec<Option<ProgramId>>>,
    /// For each seat, if the game has the hook.
    pub on_stuck: Vec<OnStuck>,
    /// Enters the position in the history.
    pub remember: Option<ProgramId>,
    pub hooks: BTreeMap<Hook, ProgramId>,
    /// By priority.
    pub orders: BTreeMap<usize, Order>,
    /// Marks the losers and winners, and writes the verdict.
    pub results: Option<ProgramId>,
    /// Whether a round's end changes no result, unless the step's own judging has put someone out.
    pub is_judged_once: bool,
    /// Writes every player's score.
    pub scores: Option<ProgramId>,
    /// A `given` changes the state, and an `expect` writes the answer.
    pub probes: Vec<Option<ProgramId>>,
    pub fused: Fused,
}

/// An `estimate`, compiled.
pub(crate) struct Estimate {
    /// Writes `values`.
    pub program: ProgramId,
    /// By seat.
    pub values: Array,
    pub is_inherited: bool,
}

/// What the rules depend on after the start, besides their variables.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlayNeeds {
    /// Whether any rule uses `random`.
    pub draws: bool,
    /// Whether any rule reads `step` or `round`.
    pub counters: bool,
}

/// Where the programs of a profiled game count their operations.
pub(crate) struct Profile {
    /// A place on each line of the rules. `None` stands for the engine's own work, such as passing the turn.
    pub lines: Vec<Option<Span>>,
    /// A word for each of `lines`.
    pub counts: Array,
}

/// One seat's programs for `on stuck`.
pub(crate) struct OnStuck {
    /// Writes the answer to whether the seat has any legal action.
    pub can_act: Option<ProgramId>,
    pub hook: Option<ProgramId>,
}

/// An `order`, compiled.
pub(crate) struct Order {
    /// For each seat: writes its key. It is empty if there is no `by`.
    pub keys: Vec<Option<ProgramId>>,
    pub is_together: bool,
    /// The error for changes whose sum does not fit in a word. Its span is the item's.
    pub overflow: SiteId,
}

/// The whole schedule as one program. Only an optimised game that is small enough has these.
#[derive(Default)]
pub(crate) struct Fused {
    /// Plays one step whose actions have been handed to their routines.
    pub step: Option<ProgramId>,
    /// Plays one step of the actions in `Layout::picked`, and lists those of the next. It is for a batch, and only
    /// a game with one step in a round has it.
    pub picked_step: Option<ProgramId>,
    /// Plays random steps.
    pub playout: Option<ProgramId>,
    /// Room for a copy of the state, in a game that counts its work. The playout does not count, but fails at a loop
    /// so long that the limit might be passed. The engine then goes back to the copy, and lets the driver play.
    pub backup: Option<Array>,
    /// For each seat, if rounds have several steps: plays a step in which it acts alone, with no result.
    pub forecasts: Vec<Option<ProgramId>>,
    /// How many steps the playout plays at a time. If two, it must begin at the first seat's turn.
    pub stride: u64,
}

/// Compiles a game that was checked without errors. Gives `None` if it adds any to `report`.
pub(crate) fn compile(rules: &Rules, optimise: bool, report: &mut Report) -> Option<(Compiled, Module)> {
    with_deep_stack(|| lower::game(rules, optimise, report)).map_err(|error| report.add(error)).ok()?
}
