//! A whole step as one program, a run of random steps as one loop, and one seat's forecast of a step.
//!
//! All are a fold over the schedule, and play only a step in which nothing ends. At an illegal action,
//! a result or a stuck player they stop, and `Layout::next_stage` tells the engine's driver where to take over.

use std::ops::Range;

use super::Lowerer;
use super::action::Frame;
use super::draw::Rows;
use super::tuning::FeatureUse;
use crate::compiler::{Scope, Stage};
use crate::lang::check::typed::Expr;
use crate::vm::ir::{Array, Block, Instruction, Interval, Op, Register, Space, Word, walk};

/// Where the actions come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The engine has handed them to their routines. One step is played.
    Given,
    /// The engine has picked them from the legal ones. One step is played, and the next one's actions are listed.
    Picked,
    /// Each is drawn from a list of the legal ones. Steps are played up to `Layout::last_step`.
    Listed,
    /// Like `Listed`, but each is drawn as the seat's sampler draws it.
    Sampled,
}

/// A routine that a seat may be running in this step.
pub(super) struct Candidate {
    pub seat: usize,
    pub routine: usize,
    pub is_chosen: Word,
    pub frame: Frame,
    /// Where a drawn action's parameters come from. A given action has its parameters in the frame.
    pub rows: Option<Rows>,
}

/// What the stages of one step hand on to each other, while it is being written.
struct FusedStep<'s> {
    source: Source,
    scope: Scope,
    /// Each seat that may act, and whether it does.
    acting: &'s [(usize, Word)],
    candidates: Vec<Candidate>,
    /// Each seat that may be left with no legal action, and whether it is.
    stuck: Vec<(usize, Word)>,
    /// What has been written since results were last judged, or `None` if that is not known.
    writes: Option<Writes>,
}

/// Shared words that have been written, as (array, index).
type Writes = Vec<(Array, Word)>;

impl<'a> Lowerer<'a> {
    pub(super) fn feature_use(&self) -> FeatureUse {
        self.feature_use.unwrap_or_default()
    }

    /// With two seats and no extra turns, the playout is written for both turns in a row.
    pub(super) fn stride(&self) -> usize {
        if self.rules.alternate
            && self.layout.seats() == 2
            && self.first_loss_ends_match()
            && !self.feature_use().repeats_turns
        {
            2
        } else {
            1
        }
    }

    fn first_loss_ends_match(&self) -> bool {
        self.layout.seats() == self.layout.fewest_sides()
    }

    pub(super) fn fused(&mut self, source: Source) {
        let seats = self.layout.seats();
        self.known_alive = self.first_loss_ends_match().then_some(self.layout.alive.values.high.into());
        // The first seat's actions are listed at the end of an iteration, where the results may have done the work.
        let ahead = (source == Source::Listed && self.stride() == 2).then(|| self.legal_list(0));
        ahead.into_iter().for_each(|list| self.list_legal(0, Word::ONE, list));
        self.listed_ahead = ahead;
        let is_one_step = matches!(source, Source::Given | Source::Picked);
        self.step_loop(if is_one_step { 1 } else { u64::MAX }, |this| {
            if !this.rules.alternate {
                let alive = this.alive();
                let acting: Vec<(usize, Word)> =
                    (0..seats).map(|seat| (seat, this.ir.bit(alive, seat))).collect();
                this.uneventful_step(&acting, source, Scope::Whole);
            } else {
                let turn = this.ir.get(this.layout.turn);
                for seat in 0..seats {
                    let is_next = !is_one_step && this.stride() == 2;
                    let has_turn = if is_next { Word::ONE } else { this.ir.op(Op::Equal, turn, seat) };
                    this.when(has_turn, |this| {
                        this.uneventful_step(&[(seat, Word::ONE)], source, Scope::Whole)
                    });
                }
            }
            this.ir.set(this.layout.next_stage, this.schedule.len());
            if source == Source::Picked {
                this.for_each_acting(|this, seat| this.choices(seat, this.layout.legal[seat]));
            }
            if is_one_step {
                return Word::ZERO;
            }
            let (step, last) = (this.ir.get(this.layout.step), this.ir.get(this.layout.last_step));
            let iteration_end = this.ir.op(Op::Add, step, this.stride() - 1);
            let is_last_iteration = this.ir.op(Op::Less, last, iteration_end);
            this.ir.break_if(is_last_iteration);
            ahead.into_iter().for_each(|list| this.list_legal(0, Word::ONE, list));
            Word::ONE
        });
        self.known_alive = None;
    }

    /// A step in which only `seat` acts, and no result is judged.
    pub(super) fn fused_forecast(&mut self, seat: usize) {
        for other in (0..self.layout.seats()).filter(|&other| other != seat) {
            self.ir.store(self.layout.chosen_row, other, 0);
            self.ir.store(self.layout.chosen_family, other, 0);
        }
        self.step_loop(1, |this| {
            this.uneventful_step(&[(seat, Word::ONE)], Source::Given, Scope::Forecast);
            this.ir.set(this.layout.next_stage, this.schedule.len());
            Word::ZERO
        });
    }

    /// The frame of every fused program. Even one step is a loop, so that it can be broken off.
    fn step_loop(&mut self, most_iterations: u64, body: impl FnOnce(&mut Self) -> Word) {
        self.ir.set(self.layout.losing, 0);
        self.ir.set(self.layout.winning, 0);
        if self.feature_use().draws {
            self.ir.set(self.layout.drawing, 0);
        }
        // The cap is for the rules' own loops.
        let cap = self.iteration_cap.take();
        self.repeat(1..=most_iterations, |this| {
            this.iteration_cap = cap;
            body(this)
        });
        let step = self.ir.get(self.layout.step);
        let played = self.ir.op(Op::Sub, step, 1);
        self.ir.set(self.layout.steps_played, played);
    }

    fn uneventful_step(&mut self, acting: &[(usize, Word)], source: Source, scope: Scope) {
        // These words change between two judgings of the results, though no rule writes them.
        let layout = &self.layout;
        let unseen = [layout.step, layout.turn, layout.alive, layout.chosen_row, layout.chosen_family]
            .map(|array| (array, ANY_INDEX));
        // A given step may follow a position, whose results nobody has judged.
        let writes = (source != Source::Given).then(|| unseen.to_vec());
        let mut step = FusedStep { source, scope, acting, candidates: Vec::new(), stuck: Vec::new(), writes };
        self.stages(0..self.schedule.len(), &mut step);
    }

    /// Writes the stages at some places of the schedule.
    fn stages(&mut self, mut places: Range<usize>, step: &mut FusedStep) {
        while let Some(place) = places.next() {
            if !self.schedule[place].is_within(step.scope) {
                continue;
            }
            let writes = self.writes_of(|this| match this.schedule[place] {
                Stage::Judge => this.judge_stage(place, step),
                Stage::Remember => this.remember(),
                Stage::OnStuck => this.stop_if_anyone_is_stuck(place),
                Stage::Pay => this.pay_stage(step),
                Stage::OnIllegal => this.on_illegal_stage(step),
                Stage::Act { priority } => this.act_stage(priority, step),
                Stage::ActInOrder { .. } => unreachable!("a game with an `order` is not fused"),
                Stage::Hook(hook) => this.hook(hook),
                Stage::Results => this.stop_at_any_result(place, step.writes.replace(Vec::new()).as_ref()),
                // A round's last step is never forecast.
                Stage::IfRoundEnds { stages } if step.scope == Scope::Forecast => {
                    this.ir.update(this.layout.step_in_round, Op::Add, 1);
                    places.start += stages;
                }
                Stage::IfRoundEnds { stages } => {
                    let ends_round = this.count_step_in_round();
                    this.when(ends_round, |this| this.stages(place + 1..place + 1 + stages, step));
                    places.start += stages;
                }
                Stage::NextRound => _ = this.ir.update(this.layout.round, Op::Add, 1),
                Stage::NextStep => this.next_step(step),
            });
            if let Some(known) = &mut step.writes {
                known.extend(writes);
            }
        }
    }

    fn judge_stage(&mut self, place: usize, step: &mut FusedStep) {
        let used = self.feature_use();
        for (is_used, mark) in
            [(used.cancels, self.layout.cancelled), (used.repeats_turns, self.layout.again)]
        {
            if is_used {
                self.ir.set(mark, 0);
            }
        }
        self.ir.set(self.layout.next_stage, place);
        (step.candidates, step.stuck) = match step.source {
            Source::Given => (self.judge_given(step.acting), Vec::new()),
            Source::Picked => (self.picked_actions(step.acting), Vec::new()),
            Source::Listed => self.draw_actions(step.acting),
            Source::Sampled => (self.sample_actions(step.acting), Vec::new()),
        };
    }

    fn pay_stage(&mut self, step: &FusedStep) {
        for candidate in &step.candidates {
            self.if_chosen(candidate, |this| {
                this.pay(&this.rules.routines[candidate.routine], &candidate.frame)
            });
        }
    }

    fn on_illegal_stage(&mut self, step: &FusedStep) {
        for &(seat, is_stuck) in &step.stuck {
            self.me = Some(seat.into());
            self.when(is_stuck, |this| this.block(this.rules.on_illegal.as_deref().unwrap_or_default()));
        }
    }

    /// The candidates are in seat order.
    fn act_stage(&mut self, priority: usize, step: &FusedStep) {
        for candidate in &step.candidates {
            let routine = &self.rules.routines[candidate.routine];
            if routine.priority.unwrap_or(0) != priority {
                continue;
            }
            let cancelled =
                if self.feature_use().cancels { self.ir.get(self.layout.cancelled) } else { Word::ZERO };
            let is_cancelled = self.ir.bit(cancelled, candidate.seat);
            let run =
                |this: &mut Self| this.if_chosen(candidate, |this| this.effect(routine, &candidate.frame));
            self.either(is_cancelled, |_| {}, run);
        }
    }

    /// Gives whether the step completes its round.
    fn count_step_in_round(&mut self) -> Word {
        if self.steps_per_round == 1 {
            return Word::ONE;
        }
        let played = self.ir.update(self.layout.step_in_round, Op::Add, 1);
        let ends_round = self.ir.op(Op::Equal, played, self.steps_per_round as i64);
        let played = self.ir.select(ends_round, 0, played);
        self.ir.set(self.layout.step_in_round, played);
        ends_round
    }

    fn next_step(&mut self, step: &FusedStep) {
        self.ir.update(self.layout.step, Op::Add, 1);
        if self.rules.alternate {
            self.pass_turn(step.acting[0].0);
        }
    }

    /// Runs `write` as the candidate's player, with its parameters bound.
    pub(super) fn if_chosen(&mut self, candidate: &Candidate, write: impl FnOnce(&mut Self)) {
        self.me = Some(candidate.seat.into());
        self.when(candidate.is_chosen, |this| {
            match &candidate.rows {
                Some(rows) => this.bind_drawn(rows),
                None => this.load_parameters(&candidate.frame),
            }
            write(this);
        });
    }

    fn judge_given(&mut self, acting: &[(usize, Word)]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &(seat, acts) in acting {
            let (chosen, is_legal) =
                (self.ir.load(self.layout.chosen_routine, seat), self.ir.variable(1, Interval::TRUTH));
            for (index, routine) in self.rules.routines.iter().enumerate() {
                let is_it = self.ir.op(Op::Equal, chosen, index);
                let is_chosen = self.ir.op(Op::And, is_it, acts);
                let candidate = Candidate {
                    seat,
                    routine: index,
                    is_chosen,
                    frame: self.frames[index].clone(),
                    rows: None,
                };
                self.if_chosen(&candidate, |this| {
                    let verdict = this.within_domains(routine, 0, &candidate.frame);
                    this.ir.set(is_legal, verdict);
                });
                candidates.push(candidate);
            }
            let is_legal = self.ir.get(is_legal);
            let is_illegal = self.ir.op(Op::AndNot, acts, is_legal);
            self.ir.break_if(is_illegal);
        }
        candidates
    }

    /// Each result rule was false at the last judging, so one that reads none of `writes` can be skipped.
    fn stop_at_any_result(&mut self, place: usize, writes: Option<&Writes>) {
        self.ir.set(self.layout.next_stage, place);
        if self.feature_use().marks {
            let (losing, winning) = (self.ir.get(self.layout.losing), self.ir.get(self.layout.winning));
            let marks = self.ir.op(Op::Or, losing, winning);
            self.ir.break_if(marks);
        }
        if self.feature_use().draws {
            let is_drawn = self.ir.get(self.layout.drawing);
            self.ir.break_if(is_drawn);
        }
        let (rules, alive) = (self.rules, self.alive());
        for conditions in [&rules.lose_when, &rules.win_when] {
            for seat in 0..self.layout.seats() {
                self.me = Some(seat.into());
                let is_alive = self.ir.bit(alive, seat);
                self.when(is_alive, |this| {
                    conditions.iter().for_each(|condition| this.stop_if(condition, writes))
                });
            }
        }
        self.me = None;
        for condition in rules.end_when.iter().chain(&rules.draw_when) {
            self.stop_if(condition, writes);
        }
    }

    fn stop_if(&mut self, condition: &'a Expr, writes: Option<&Writes>) {
        let (test, ()) = self.aside(Block::new(), |this| {
            let holds = this.word(condition);
            this.ir.break_if(holds);
        });
        let mut may_have_changed = writes.is_none();
        walk(&test, &mut |instruction| {
            if let Instruction::Load { array, index, .. } = instruction {
                let overlaps = |(written, at): &(Array, Word)| written == array && !at.is_apart_from(*index);
                may_have_changed |= writes.is_some_and(|writes| writes.iter().any(overlaps));
            }
        });
        self.ir.branch(i64::from(may_have_changed).into(), test, Block::new());
    }

    fn writes_of(&mut self, write: impl FnOnce(&mut Self)) -> Writes {
        let (code, ()) = self.aside(Block::new(), write);
        let mut writes = Vec::new();
        walk(&code, &mut |instruction| match instruction {
            Instruction::Store { array, index, .. } if array.space == Space::Shared => {
                writes.push((*array, *index))
            }
            _ => {}
        });
        self.ir.branch(Word::ONE, code, Block::new());
        writes
    }

    fn pass_turn(&mut self, seat: usize) {
        let again =
            if self.feature_use().repeats_turns { self.ir.get(self.layout.again) } else { Word::ZERO };
        let turn = self.next_turn(seat.into(), again);
        self.ir.set(self.layout.turn, turn);
    }

    /// Who acts after `seat`, where turns alternate.
    pub(super) fn next_turn(&mut self, seat: Word, again: Word) -> Word {
        let (alive, after) = (self.alive(), self.ir.op(Op::ShiftLeft, -2, seat));
        let later = self.ir.op(Op::And, alive, after);
        let has_later = self.ir.op(Op::NotEqual, later, 0);
        let waiting = self.ir.select(has_later, later, alive);
        let next = self.ir.unary(Op::LowestBit, waiting);
        let next = self.ir.op(Op::Min, next, self.layout.seats() - 1);
        self.ir.select(again, seat, next)
    }

    fn stop_if_anyone_is_stuck(&mut self, place: usize) {
        self.ir.set(self.layout.next_stage, place);
        self.for_each_acting(|this, seat| {
            let can_act = this.can_act(seat);
            let is_stuck = this.ir.not(can_act);
            this.ir.break_if(is_stuck);
        });
    }

    /// Runs `write` as each player who acts in the next step.
    fn for_each_acting(&mut self, write: impl Fn(&mut Self, usize)) {
        let (turn, alive) = (self.ir.get(self.layout.turn), self.alive());
        for seat in 0..self.layout.seats() {
            let acts = if self.rules.alternate {
                self.ir.op(Op::Equal, turn, seat)
            } else {
                self.ir.bit(alive, seat)
            };
            self.me = Some(seat.into());
            self.when(acts, |this| write(this, seat));
        }
    }
}

/// Stands for an index that is not known.
const ANY_INDEX: Word = Word::Register(Register(u32::MAX));
