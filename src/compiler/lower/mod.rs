//! Writes a typed game as IR.
//!
//! Each rule is written once for each seat, with every `def` written out, so that nearly all
//! addresses and offsets are constants. The files here add methods to one `Lowerer`, by subject.

mod action;
mod aggregate;
mod area;
mod branching;
mod cell;
mod choices;
mod constant;
mod control;
mod domain;
mod draw;
mod effect;
mod estimate;
mod expression;
mod folding;
mod fused;
mod game;
mod history;
mod kept_pattern;
mod look_ahead;
mod lowered;
mod member;
mod number;
mod order;
mod pattern;
mod profile;
mod ray;
mod results;
mod sampling;
mod schema;
mod set;
mod set_table;
mod setwise;
mod shape;
mod shared_clauses;
mod spread;
mod start;
mod state;
mod table;
mod tuning;
mod universe;
mod work_limit;

pub(crate) use game::evaluate;
pub(super) use game::game;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lints::ClauseFindings;
use super::site::Fault;
use super::{Decisions, Dimension, Layout, PlayNeeds, Site, SiteKind, Stage, Table, TraceEvent};
use crate::base::diagnostic::wording::thousands;
use crate::base::diagnostic::{Code, Diagnostic, Report, Span};
use crate::base::grid::{CellSet, Geometry, Offset};
use crate::lang::check::typed::{Expr, Local, Rules};
use crate::vm::ir::{Array, Builder, Instruction, Program, ProgramId, Signal, SiteId, Word};
use lowered::Lowered;

const MAX_IR_NODES: usize = 1_000_000;
const MAX_STATE_WORDS: usize = (16 << 20) / 8;

struct Lowerer<'a> {
    rules: &'a Rules,
    report: &'a mut Report,
    schedule: Vec<Stage>,
    ir: Builder,
    layout: Layout,
    table: Table,
    programs: Vec<Program>,
    sites: Vec<Site>,
    /// Each routine's frame.
    frames: Vec<action::Frame>,
    clause_findings: ClauseFindings,
    /// Set once a limit is passed. From then on everything lowers to a placeholder, at once.
    has_given_up: bool,
    constant_work: i64,
    constant_decisions: Decisions,
    has_marking_effect: bool,
    play_needs: PlayNeeds,
    /// The size of the areas' recipes so far.
    recipe_words: usize,
    /// The terrains that a rule reads after the start.
    terrains_in_play: FxHashSet<usize>,
    /// What the plain programs use. It is `Some` only while the optimised programs are being written.
    feature_use: Option<tuning::FeatureUse>,

    // The constants of the game.
    params: Vec<Lowered>,
    steps_per_round: u64,
    terrains: Vec<Rc<CellSet>>,
    homes: Vec<Rc<CellSet>>,
    /// By kind and member.
    member_homes: Vec<Vec<Rc<CellSet>>>,
    /// By variable.
    dimensions: Vec<Vec<Dimension>>,
    /// By variable: the keys of a table.
    keys: Vec<Rc<[Lowered]>>,
    /// By variable, and then by seat and key: the value that it is sure to have.
    known: Vec<Vec<Option<Lowered>>>,
    /// For a stat that is only ever spent, each seat's start value.
    ceilings: FxHashMap<usize, Vec<i64>>,
    row_arguments: Vec<Vec<Lowered>>,
    cell_tables: FxHashMap<cell::TableKey, Array>,
    shift_masks: FxHashMap<Offset, Rc<CellSet>>,
    handles: FxHashMap<Rc<[Offset]>, i64>,
    set_tables: FxHashMap<set_table::Key, Array>,
    /// By row and seat: how many of the first clauses are asked once for all of the row's actions.
    shared_clauses: FxHashMap<(usize, i64), usize>,
    /// `Some` once the start is written, when it is known which variables never change.
    folding: Option<folding::Folding>,
    /// `Some` if the programs count their operations for each line of the rules.
    profile: Option<profile::Lines>,

    // Where in the rules we are.
    here: &'a Span,
    /// The calls of the named effects that are being written, outermost first.
    calls: Vec<&'a Span>,
    me: Option<Word>,
    /// The member for the row that is being judged or run, if the rules use actions as values.
    this_action: Option<Word>,
    /// Whether this is the effect of an action that may run together with others.
    runs_together: bool,
    /// The states that the enclosing `afterwards` clauses have left behind, outermost first.
    left_behind: Vec<look_ahead::LeftBehind>,
    /// The clause whose refusal is to name the action that a `can` finds.
    explained_clause: Option<&'a Span>,
    known_alive: Option<Word>,
    /// The legal actions of the next player to draw, if they are listed already.
    listed_ahead: Option<draw::LegalList>,
    /// The offsets of this program that are one of a few constants, by an index.
    indexed_offsets: FxHashMap<lowered::Pair, (Rc<[Offset]>, Word)>,
    locals: FxHashMap<Local, Lowered>,
    /// What the place being assigned holds.
    current: Option<Lowered>,
    /// An operation on a set of up to this many words is written out for each word.
    unrolled_words: usize,
    /// If it is `Some`, a loop fails once it has gone round more often than this.
    iteration_cap: Option<u64>,
    /// How many times the enclosing unrolled loops repeat this code.
    copies: usize,
    watch: Watch,
    /// Whether this is an action's plain program.
    reports_areas: bool,
    /// The `a & b` that is being compared or counted.
    tested_overlap: Option<&'a Expr>,
}

/// Which values of a condition are reported, to explain why it failed.
#[derive(Clone, Copy, PartialEq)]
enum Watch {
    Nothing,
    /// Those that cost nothing to report: all but sets and patterns.
    Cheap,
    Everything,
}

impl<'a> Lowerer<'a> {
    fn geometry(&self) -> Geometry {
        self.layout.geometry
    }

    fn alive(&mut self) -> Word {
        self.known_alive.unwrap_or_else(|| self.ir.get(self.layout.alive))
    }

    /// Writes one program, from `seat`'s point of view. Gives `None` if it has nothing to do.
    fn program(&mut self, seat: Option<usize>, write: impl FnOnce(&mut Self)) -> Option<ProgramId> {
        self.locals.clear();
        self.me = seat.map(Word::from);
        let (program, ()) = self.separately(write);
        if program.body.is_empty() {
            return None;
        }
        self.programs.push(program);
        Some(ProgramId(self.programs.len() - 1))
    }

    /// Writes code as a program of its own, which is not yet one of the game's.
    fn separately<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Program, T) {
        let (outer, outer_offsets) = (self.ir.begin(), std::mem::take(&mut self.indexed_offsets));
        let result = write(self);
        self.indexed_offsets = outer_offsets;
        (self.ir.finish(outer), result)
    }

    /// Writes code that is no part of play: the start, the estimate, or a script's `given` or `expect`.
    fn outside_play(&mut self, write: impl FnOnce(&mut Self)) -> Option<ProgramId> {
        let in_play = (std::mem::take(&mut self.terrains_in_play), self.play_needs);
        let program = self.program(None, write);
        (self.terrains_in_play, self.play_needs) = in_play;
        program
    }

    /// Counts a node of the rules, and gives whether to go on.
    fn is_within_limits(&mut self) -> bool {
        self.ir.spend(1);
        if self.feature_use.is_some() {
            // The same rules passed these limits when their plain programs were written.
            return true;
        } else if self.ir.size() > MAX_IR_NODES {
            let message = format!(
                "written out, these rules pass the code limit of {} nodes",
                thousands(MAX_IR_NODES as u64)
            );
            let help = "each use of a `def` or an `effect` is a copy of it; work a value out once, with `let` or a `var`";
            self.give_up(
                Diagnostic::new(Code::LimitCode, message)
                    .label(self.here, "the limit is passed here")
                    .with_help(help),
            );
        } else if self.ir.local_words().max(self.layout.state_words).max(self.table.data.len())
            > MAX_STATE_WORDS
            || self.layout.shared_words > 2 * MAX_STATE_WORDS
        {
            self.give_up(state::too_large(self.here));
        }
        !self.has_given_up
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.has_given_up, true) {
            self.report.add(diagnostic);
        }
    }

    fn site(&mut self, span: &Span, kind: SiteKind) -> SiteId {
        let seat = self.me.and_then(Word::constant).map(|seat| seat as usize);
        // The innermost call is nearest to the fault, and the outermost tells which action or hook was running.
        let mut calls: Vec<Span> =
            self.calls.last().into_iter().chain(self.calls.first()).map(|&call| call.clone()).collect();
        calls.dedup();
        self.sites.push(Site { span: span.clone(), seat, calls, kind });
        SiteId(self.sites.len() as u32 - 1)
    }

    fn fail_if(&mut self, condition: Word, fault: Fault, span: &Span, words: [Word; 2]) {
        if condition != Word::ZERO {
            let site = self.site(span, SiteKind::Fault(fault));
            self.ir.fail_if(condition, Signal { site, words });
        }
    }

    fn note(&mut self, traced: TraceEvent, span: &Span, words: [Word; 2]) {
        let site = self.site(span, SiteKind::Note(traced));
        self.ir.push(Instruction::Note(Signal { site, words }));
    }
}
