//! From a rulebook to a typed game: names, types and lints.
//!
//! A mistake is reported once and becomes an invalid node, which fits everywhere,
//! so checking goes on without follow-on errors.

mod action;
mod action_values;
mod advice;
mod argument;
mod board;
mod builtins;
mod call;
mod copies;
mod effect;
mod expression;
mod globals;
mod inspection;
mod kinds;
mod lints;
mod look_ahead;
mod mismatch;
mod order;
mod references;
mod scope;
mod seats;
mod settings;
mod show;
mod start_order;
mod statement;
mod tables;
pub(crate) mod typed;
mod unknown_name;
mod variables;

pub(crate) use action::clause_count;
pub(crate) use advice::inherited_advice;
pub(crate) use argument::{Settled, check_argument};
pub(crate) use expression::number;
pub(crate) use inspection::{CURSOR, Candidate, Names, built_in_types};
pub(crate) use references::{names_in_rules, names_in_script, references_in_definitions};
pub(crate) use seats::MAX_SEATS;
pub(crate) use settings::{Map, Probe, Setup};
pub(crate) use show::{Appearance, Colour, Ground, Subject, colour_names};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::wording::{closest, quoted, series};
use crate::base::diagnostic::{Code, Diagnostic, Help, Report, Span, SpanKey};
use crate::base::stack::with_deep_stack;
use crate::base::value::{Type, Value};
use crate::lang::syntax::tree::{self, Body, Definition, Heading, HookKind, ItemKind, ResultKind};
use crate::lang::syntax::{CodeTokens, Section, habit_behind};
use crate::lang::variants::Rulebook;
use globals::Global;
use scope::{Place, Scope};
use typed::{Hook, Rules};

/// Checks a game. The result is fit to compile only if `report` has no errors afterwards.
pub(crate) fn check(book: &Rulebook, setup: &Setup, report: &mut Report) -> Rules {
    let checked = with_deep_stack(|| {
        let mut checker = Checker::new(book, setup, report);
        checker.check_all();
        checker.lint();
        Rules { branches_on_draws: setup.branches_on_draws, ..checker.rules }
    });
    checked.map_err(|error| report.add(error)).unwrap_or_default()
}

struct Checker<'a> {
    book: &'a Rulebook,
    setup: &'a Setup,
    settings: settings::SettingsByName<'a>,
    /// The params' values, if the game is compiled already.
    settled_params: &'a [(String, Value)],
    report: &'a mut Report,
    rules: Rules,
    globals: FxHashMap<&'a str, Global<'a>>,
    actions: action::Index<'a>,
    /// The players who have a seat, in seat order.
    seated: Vec<&'a Definition>,
    fields: kinds::Fields<'a>,
    advice: advice::InheritedAdvice,
    /// Only an editor asks for this.
    inspection: Option<inspection::Inspection>,
    scope: Scope,
    /// The first use of each unknown name. Later uses add a label to the error there.
    unknown: FxHashMap<String, Span>,
    /// How deep the current expression is, with every `def` written out.
    depth: usize,
    has_board: bool,
    missing_board_is_reported: bool,
    /// Whether any effect says `win`, `lose` or `draw`.
    has_result_statement: bool,
    uses_repeats: bool,
    /// Each `.row` and `.col` that is a coordinate, and so no stat or `def` of that name.
    coordinates: FxHashSet<SpanKey>,
}

impl<'a> Checker<'a> {
    fn new(book: &'a Rulebook, setup: &'a Setup, report: &'a mut Report) -> Checker<'a> {
        let declares_board =
            book.definitions.iter().any(|definition| definition.heading.kind == ItemKind::Board);
        Checker {
            book,
            setup,
            settings: setup.settings_by_name(),
            settled_params: &[],
            report,
            rules: Rules::default(),
            globals: FxHashMap::default(),
            actions: action::Index::default(),
            seated: Vec::new(),
            fields: kinds::Fields::default(),
            advice: advice::InheritedAdvice::default(),
            inspection: None,
            scope: Scope::new(Place::Constant),
            unknown: FxHashMap::default(),
            depth: 0,
            has_board: declares_board || setup.map.is_some(),
            missing_board_is_reported: false,
            has_result_statement: false,
            uses_repeats: false,
            coordinates: FxHashSet::default(),
        }
    }

    fn check_all(&mut self) {
        self.read_grid();
        self.read_picture();
        self.choose_seats();
        self.declare_globals();
        self.declare_actions();
        self.check_settings();
        self.check_board();
        self.check_teams();
        self.check_kinds();
        self.check_globals();
        self.check_starts();
        self.check_actions();
        for definition in self.book.definitions.iter() {
            self.check_flow(definition);
        }
        self.check_orders();
        self.check_show();
        self.check_estimate();
        self.check_probes();
        self.check_complete();
        self.check_look_ahead();
        self.order_starts();
    }

    fn definitions_of(&self, kind: ItemKind) -> impl Iterator<Item = &'a Definition> + use<'a> {
        self.book.definitions.iter().filter(move |definition| definition.heading.kind == kind)
    }

    /// Reports that something is absent, unless it may be in a statement that a syntax error hid.
    fn report_missing(&mut self, diagnostic: Diagnostic) {
        if self.book.damage.is_none() {
            self.report.add(diagnostic);
        }
    }

    /// Reports an unknown name. `explain` runs only if the error is shown, as suggestions are slow.
    fn report_unknown(&mut self, name: &Span, explain: impl FnOnce(&Self) -> Diagnostic) {
        if self.report.is_full()
            || self.book.damage.may_declare(name.text())
            || self.may_come_from_lost_grid(name)
            || self.report.is_rewritten(name)
        {
            return;
        }
        match self.unknown.get(name.text()) {
            Some(first) => self.report.add_place(first, name),
            None => {
                let diagnostic = explain(self);
                self.report.add(diagnostic);
                self.unknown.insert(name.text().to_owned(), name.clone());
            }
        }
    }

    /// Checks the items that say how a match goes: turns, hooks and results.
    fn check_flow(&mut self, definition: &Definition) {
        match &definition.body {
            Body::Turns { alternate, steps } => {
                self.rules.alternate = *alternate;
                self.rules.steps_per_round =
                    steps.as_ref().map(|steps| self.standalone(Place::Constant, steps, Type::Int));
            }
            Body::Remember { variables, steps } => self.check_memory(variables, steps),
            Body::Hook(kind, block) => self.check_hook(*kind, &definition.heading, block),
            Body::Result(kind, condition) => self.check_result(*kind, condition),
            Body::Score(value) => {
                self.rules.score = Some(self.standalone(Place::PlayerResult, value, Type::Int))
            }
            // `check_globals` has checked these.
            Body::Param(_)
            | Body::Variable(..)
            | Body::Def { .. }
            | Body::Effect { .. }
            | Body::Terrain { .. }
            | Body::Player { .. } => {}
            // Each of these has a pass of its own.
            Body::Team(_) | Body::Kind(_) | Body::Order { .. } | Body::Show(_) | Body::Estimate(_) => {}
            // `check_actions` has checked these.
            Body::Action { .. } | Body::Row { .. } | Body::Priorities(_) | Body::EveryAction(_) => {}
            // `check_board` has checked these.
            Body::BoardSize { .. }
            | Body::BoardPicture(_)
            | Body::Edges
            | Body::Grid(_)
            | Body::Coordinates(_) => {}
        }
    }

    fn check_hook(&mut self, kind: HookKind, heading: &Heading, block: &[tree::Statement]) {
        let place = match kind {
            HookKind::OnIllegal => Place::OnIllegal,
            HookKind::OnStuck => Place::OnStuck,
            HookKind::OnStart | HookKind::AfterPriority | HookKind::AfterStep | HookKind::AfterRound => {
                Place::Hook
            }
        };
        let (block, _) = self.within(place, |checker| checker.block(block));
        match kind {
            // Start values from outside describe a match that is under way, so `on start` must not run.
            HookKind::OnStart if !self.setup.starts.is_empty() => {}
            HookKind::OnStart => self.rules.on_start.extend(block),
            HookKind::OnIllegal => self.rules.on_illegal.get_or_insert_default().extend(block),
            HookKind::OnStuck => {
                self.rules.on_stuck.get_or_insert_default().extend(block);
                self.rules.needs_every_row.get_or_insert(heading.keyword.clone());
            }
            HookKind::AfterPriority => {
                if let Some(rank) = heading.priority.as_ref().and_then(|name| self.hook_priority(name)) {
                    self.rules.hooks.entry(Hook::AfterPriority(rank)).or_default().extend(block);
                }
            }
            HookKind::AfterStep => self.rules.hooks.entry(Hook::AfterStep).or_default().extend(block),
            HookKind::AfterRound => self.rules.hooks.entry(Hook::AfterRound).or_default().extend(block),
        }
    }

    /// The rank of the priority that a hook follows.
    fn hook_priority(&mut self, name: &Span) -> Option<usize> {
        let rank = self.actions.rank_of(name.text());
        if rank.is_none() {
            self.report_unknown(name, |checker| {
                let moments =
                    ["step", "round"].into_iter().chain(checker.rules.priorities.iter().map(Span::text));
                let help = match closest(name.text(), moments.clone()) {
                    _ if let Some(habit) = habit_behind(name, Section::UnknownPriority) => habit,
                    Some(meant) => Help::replacing(format!("did you mean `after {meant}`?"), meant),
                    None => format!("a hook can run after {}", series(moments.map(quoted), "or")).into(),
                };
                Diagnostic::new(
                    Code::UnknownName,
                    format!("there is no priority called {}", quoted(name.text())),
                )
                .label(name, "not `step`, `round` or a priority")
                .with_help(help)
            });
        }
        rank
    }

    fn check_result(&mut self, kind: ResultKind, condition: &tree::Expr) {
        let place = match kind {
            ResultKind::Lose | ResultKind::Win => Place::PlayerResult,
            ResultKind::End | ResultKind::Draw => Place::GameResult,
        };
        let condition = self.standalone(place, condition, Type::Bool);
        match kind {
            ResultKind::Lose => self.rules.lose_when.push(condition),
            ResultKind::Win => self.rules.win_when.push(condition),
            ResultKind::End => self.rules.end_when.push(condition),
            ResultKind::Draw => self.rules.draw_when.push(condition),
        }
    }

    fn check_probes(&mut self) {
        for probe in &self.setup.probes {
            let probe = match probe {
                Probe::Given(assignment) => {
                    let (checked, _) = self.within(Place::Script, |checker| checker.statement(assignment));
                    checked.map(typed::Probe::Given)
                }
                Probe::Expect(condition) => {
                    Some(typed::Probe::Expect(self.standalone(Place::Script, condition, Type::Bool)))
                }
            };
            self.rules.probes.extend(probe);
        }
        for argument in &self.setup.arguments {
            self.within(Place::Argument, |checker| checker.expr(argument));
        }
    }

    fn check_complete(&mut self) {
        let (lack, example) = match () {
            () if self.rules.seats.is_empty() && self.definitions_of(ItemKind::Player).next().is_some() => (
                "players with a seat",
                "draw an optional player's character in the picture, or remove `optional`",
            ),
            () if self.rules.seats.is_empty() => ("players", "declare each seat, as in `player red`"),
            () if self.rules.rows.is_empty() => ("actions", "give the players one, as in `action Wait { }`"),
            () => return,
        };
        if !self.report.has_errors() && self.book.damage.is_none() {
            let diagnostic = Diagnostic::new(Code::Incomplete, format!("this game has no {lack}"));
            self.report.add(diagnostic.label(&self.opening_line(), "in this file").with_help(example));
        }
    }

    /// The file's first line of code, at which a diagnostic about the whole file points.
    fn opening_line(&self) -> Span {
        let source = &self.book.source;
        let first = CodeTokens::new(source.text(), 0).without_newlines().next();
        source.span(first.and_then(|first| source.line_range(source.line_of(first.start))).unwrap_or(0..0))
    }
}
