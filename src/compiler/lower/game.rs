//! The order in which a whole game is compiled.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lowered::Lowered;
use super::pattern::Pattern;
use super::set::{MAX_UNROLLED_WORDS, Set};
use super::{Lowerer, Watch};
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::base::grid::{CellSet, Geometry, MAX_CELLS, Picture};
use crate::base::value::Value;
use crate::compiler::lints::ClauseFindings;
use crate::compiler::schedule::schedule;
use crate::compiler::{
    Compiled, Decisions, Fused, Layout, PlayNeeds, Programs, Region, Schema, Table, coverage,
};
use crate::lang::check::typed::{Board, Expr, Legend, Probe, Rules, Team};
use crate::vm::ir::{Builder, Module, Word};

pub(in crate::compiler) fn game(
    rules: &Rules,
    optimise: bool,
    report: &mut Report,
) -> Option<(Compiled, Module)> {
    let mut lowerer = Lowerer::new(rules, report);
    // Each stage builds on the one before, so a mistake stops those after it.
    lowerer.params(false);
    lowerer.board();
    lowerer.go_on()?;
    lowerer.params(true);
    lowerer.place_history();
    lowerer.place_variables();
    lowerer.steps_per_round =
        rules.steps_per_round.as_ref().map_or(1, |steps| lowerer.positive(steps, "a round", "step"));
    lowerer.go_on()?;
    let start = lowerer.outside_play(|this| {
        this.start_values();
        this.block(&rules.on_start);
    });
    // Coverage must see which rules are reached in play.
    lowerer.folding = (!rules.reports_coverage).then(Default::default);
    lowerer.reports_areas = true;
    let routines: Vec<_> = rules.routines.iter().map(|routine| lowerer.routine(routine)).collect();
    lowerer.reports_areas = false;
    lowerer.go_on()?;
    lowerer.rows();
    lowerer.go_on()?;
    lowerer.table.plan_handovers(&routines, &lowerer.layout);
    let mut programs = Programs { start, ..lowerer.flow() };
    programs.is_judged_once = lowerer.is_judged_once(programs.results);
    let mut metering = lowerer.limit_work(&programs);
    lowerer.go_on()?;
    lowerer.clause_findings.warn(rules, lowerer.report);

    if !rules.is_only_checked {
        programs.samplers = lowerer.samplers();
        metering.sampling = lowerer.meter_alone(&programs.samplers);
    }
    let size_of_rules = lowerer.ir.size();
    let estimate = lowerer.estimate();
    lowerer.go_on()?;
    let mut fast = if optimise { lowerer.tune(&mut programs, &metering, size_of_rules) } else { Vec::new() };
    let profile = lowerer.count_operations(&mut fast);
    let fast = lowerer.optimised(&fast);

    let schema = lowerer.schema();
    let module = Module {
        plain: lowerer.programs,
        fast,
        constants: lowerer.ir.constants().to_vec(),
        shared_words: lowerer.layout.shared_words,
    };
    let compiled = Compiled {
        schema,
        schedule: lowerer.schedule,
        layout: lowerer.layout,
        table: lowerer.table,
        sites: lowerer.sites,
        routines,
        programs,
        estimate,
        play_needs: lowerer.play_needs,
        work_bound: metering.bound,
        profile,
        coverage_targets: if rules.reports_coverage { coverage::targets(rules) } else { Vec::new() },
        constant_decisions: lowerer.constant_decisions,
    };
    Some((compiled, module))
}

/// The value of a constant expression in a game that is compiled already. Gives `None` if it adds an error
/// to `report`.
pub(crate) fn evaluate(rules: &Rules, expr: &Expr, schema: &Schema, report: &mut Report) -> Option<Value> {
    let cells = |regions: &[Region]| regions.iter().map(|region| Rc::new(region.indices.clone())).collect();
    let mut lowerer = Lowerer::new(rules, report);
    lowerer.layout.geometry = schema.geometry;
    lowerer.terrains = cells(&schema.terrains);
    lowerer.homes = cells(&schema.homes);
    lowerer.member_homes = schema.kinds.iter().map(|kind| cells(&kind.homes)).collect();
    lowerer.params(false);
    let constant = lowerer.constant(expr);
    lowerer.go_on()?;
    Some(lowerer.value_of(&constant, &expr.ty))
}

impl<'a> Lowerer<'a> {
    fn new(rules: &'a Rules, report: &'a mut Report) -> Lowerer<'a> {
        let seat_names = rules.seats.iter().map(|seat| seat.name.text().to_owned()).collect();
        Lowerer {
            rules,
            report,
            schedule: schedule(rules),
            ir: Builder::default(),
            layout: Layout::new(
                Geometry::default(),
                seat_names,
                rules.teams.iter().map(Team::bits).collect(),
            ),
            table: Table::default(),
            programs: Vec::new(),
            sites: Vec::new(),
            frames: Vec::new(),
            clause_findings: ClauseFindings::default(),
            has_given_up: false,
            constant_work: 0,
            constant_decisions: Decisions::default(),
            has_marking_effect: false,
            play_needs: PlayNeeds::default(),
            recipe_words: 0,
            terrains_in_play: FxHashSet::default(),
            feature_use: None,
            steps_per_round: 1,
            known_alive: None,
            left_behind: Vec::new(),
            explained_clause: None,
            listed_ahead: None,
            indexed_offsets: FxHashMap::default(),
            params: vec![Word::ZERO.into(); rules.params.len()],
            terrains: Vec::new(),
            homes: Vec::new(),
            member_homes: Vec::new(),
            dimensions: Vec::new(),
            keys: Vec::new(),
            this_action: None,
            runs_together: false,
            known: Vec::new(),
            ceilings: FxHashMap::default(),
            row_arguments: Vec::new(),
            cell_tables: FxHashMap::default(),
            shift_masks: FxHashMap::default(),
            handles: FxHashMap::default(),
            set_tables: FxHashMap::default(),
            iteration_cap: None,
            folding: None,
            shared_clauses: FxHashMap::default(),
            profile: rules.counts_operations.then(Default::default),
            unrolled_words: MAX_UNROLLED_WORDS,
            here: &rules.seats[0].name,
            calls: Vec::new(),
            me: None,
            locals: FxHashMap::default(),
            current: None,
            copies: 1,
            watch: Watch::Nothing,
            reports_areas: false,
            tested_overlap: None,
        }
    }

    fn go_on(&self) -> Option<()> {
        (!self.report.has_errors()).then_some(())
    }

    /// Works out the params that the board's size may depend on, or else those that depend on it.
    fn params(&mut self, needing_board: bool) {
        for (index, param) in
            self.rules.params.iter().enumerate().filter(|(_, param)| param.needs_board == needing_board)
        {
            let value = self.constant(&param.value);
            // Each param is also kept as a list of its members, even if it only names another.
            self.ir.spend(match &value {
                Lowered::Set(Set::Known(cells)) => cells.iter().count() / 16,
                Lowered::Pattern(Pattern::Known(offsets)) => offsets.len() / 16,
                _ => 0,
            });
            self.params[index] = value;
        }
    }

    fn board(&mut self) {
        let (rows, cols) = match &self.rules.board {
            None => (0, 0),
            Some(Board::Picture(picture)) => (picture.geometry().rows, picture.geometry().cols),
            Some(Board::Size { rows, cols }) => {
                let (row_count, col_count) =
                    (self.positive(rows, "a board", "row"), self.positive(cols, "a board", "column"));
                if row_count.saturating_mul(col_count) > MAX_CELLS as u64 {
                    return self.give_up(Picture::too_large(row_count, col_count, &rows.span.to(&cols.span)));
                }
                (row_count as usize, col_count as usize)
            }
        };
        self.layout.geometry = Geometry {
            rows,
            cols,
            wraps: self.rules.wraps,
            tiling: self.rules.tiling,
            notation: self.rules.notation,
        };
        // A stored pattern has a bitmap that depends on the board.
        self.handles.clear();
        self.ir.spend(
            (self.rules.terrains.len()
                + self.rules.kinds.iter().map(|kind| kind.members.len()).sum::<usize>())
            .saturating_mul(self.geometry().words()),
        );
        if !self.is_within_limits() {
            return;
        }
        self.terrains = self.rules.terrains.iter().map(|terrain| self.drawn(terrain)).collect();
        self.homes = self.rules.seats.iter().map(|seat| self.drawn(seat)).collect();
        let homes = |members: &[Legend]| members.iter().map(|member| self.drawn(member)).collect();
        self.member_homes = self.rules.kinds.iter().map(|kind| homes(&kind.members)).collect();
    }

    fn drawn(&self, legend: &Legend) -> Rc<CellSet> {
        let cells = match &self.rules.board {
            Some(Board::Picture(picture)) if !legend.characters.is_empty() => {
                picture.cells_drawn_with(&legend.characters)
            }
            _ => Vec::new(),
        };
        Rc::new(self.geometry().set_of(cells.into_iter().map(|cell| self.geometry().index(cell))))
    }

    /// The number of `parts` that a `whole` has.
    pub(super) fn positive(&mut self, count: &'a Expr, whole: &str, part: &str) -> u64 {
        let value = self.constant_int(count);
        if value < 1 {
            self.give_up(
                Diagnostic::new(Code::BadValue, format!("{whole} needs at least one {part}"))
                    .label(&count.span, format!("this is {value}"))
                    .with_help("make it 1 or more"),
            );
        }
        value.max(1) as u64
    }

    fn flow(&mut self) -> Programs {
        let (rules, seats) = (self.rules, 0..self.layout.seats());
        Programs {
            start: None,
            fused: Fused::default(),
            samplers: Vec::new(),
            is_judged_once: false,
            choices: seats
                .clone()
                .map(|seat| self.program(Some(seat), |this| this.choices(seat, this.layout.legal[seat])))
                .collect(),
            on_illegal: rules
                .on_illegal
                .as_ref()
                .map(|hook| seats.map(|seat| self.program(Some(seat), |this| this.block(hook))).collect()),
            hooks: rules
                .hooks
                .keys()
                .filter_map(|&hook| Some((hook, self.program(None, |this| this.hook(hook))?)))
                .collect(),
            orders: self.orders(),
            on_stuck: self.stuck_programs(),
            remember: self.program(None, Lowerer::remember),
            results: self.program(None, Lowerer::results),
            scores: self.program(None, Lowerer::scores),
            probes: rules.probes.iter().map(|probe| self.outside_play(|this| this.probe(probe))).collect(),
        }
    }

    fn probe(&mut self, probe: &'a Probe) {
        match probe {
            Probe::Given(assignment) => self.statement(assignment),
            Probe::Expect(condition) => {
                let holds = self.watched(condition, Watch::Everything);
                self.ir.set(self.layout.answer, holds);
            }
        }
    }
}
