//! Runs the stages of the schedule, one after another.

use super::{Play, Plays, Policy, StepError, only_play};
use crate::compiler::{Layout, Scope, Stage, Table};
use crate::engine::journal::{Actor, Event};
use crate::engine::machine::Machine;
use crate::engine::{Game, set_bits};
use crate::vm::Raised;
use crate::vm::ir::ProgramId;

/// A match while a step is played in it. Sets of seats are words with a bit for each seat.
pub(in crate::engine) struct Step<'a> {
    pub game: &'a Game,
    /// The game's own table, or one with further rows.
    pub table: &'a Table,
    pub machine: &'a mut Machine,
}

impl<'a> Step<'a> {
    /// Plays a whole step as the rules have it. Gives the seats whose plays were refused.
    #[inline(always)]
    pub fn play(&mut self, acting: i64, plays: &Plays) -> Result<i64, StepError> {
        if let Some(program) = self.unless_journal_is_kept(self.game.compiled().programs.fused.step)
            && self.hand_over_all(acting, plays)
            && self.run_fused(program)?
        {
            return Ok(0);
        }
        let refuses_illegal = !self.game.schema().has_on_illegal;
        self.run_schedule(acting, plays, Policy { refuses_illegal, ..Policy::lenient(Scope::Whole) })
    }

    /// Plays a step in which nobody acts but `seat`, if it is among `acting`. No result is judged.
    /// The step must not be the last of its round.
    #[inline(always)]
    pub fn forecast(&mut self, seat: usize, acting: i64, play: Play) -> Result<(), StepError> {
        let (acting, programs) = (acting & 1 << seat, &self.game.compiled().programs.fused.forecasts);
        if let Some(program) = self.unless_journal_is_kept(programs.get(seat).copied().flatten())
            && let Play::Act(action) = play
            && acting != 0
        {
            self.hand_over(seat, action);
            if self.run_fused(program)? {
                return Ok(());
            }
        }
        self.run_schedule(acting, &only_play(seat, play), Policy::lenient(Scope::Forecast))?;
        Ok(())
    }

    /// Runs the stages that the policy asks for. Gives the seats whose plays were refused.
    #[inline(never)]
    pub fn run_schedule(&mut self, acting: i64, plays: &Plays, policy: Policy) -> Result<i64, StepError> {
        self.machine.begin_entries();
        self.run_stages_from(0, acting, plays, policy)
    }

    #[inline(always)]
    fn run_stages_from(
        &mut self,
        mut place: usize,
        acting: i64,
        plays: &Plays,
        mut policy: Policy,
    ) -> Result<i64, StepError> {
        let (compiled, layout) = (self.game.compiled(), self.layout());
        let (mut legal, mut alive_when_judged) = (0, None);
        while let Some(&stage) = compiled.schedule.get(place) {
            place += 1;
            if !stage.is_within(policy.scope) {
                continue;
            }
            match stage {
                Stage::Judge => legal = self.judge(acting, plays, policy.refuses_illegal)?,
                Stage::Remember => self.run(compiled.programs.remember)?,
                Stage::Pay => self.pay(legal)?,
                Stage::OnIllegal => self.on_illegal(acting & !legal, plays)?,
                Stage::Act { priority } => self.act_in_turn(self.seats_at(priority, legal), &mut policy)?,
                Stage::ActInOrder { priority } => {
                    self.act_in_order(priority, self.seats_at(priority, legal), &mut policy)?
                }
                Stage::Hook(hook) => {
                    self.machine.record(Actor::Hook(hook), || None);
                    self.run(compiled.programs.hooks.get(&hook).copied())?;
                }
                Stage::Results => {
                    let step = self.machine.get(layout.step);
                    self.machine.set(layout.steps_played, step);
                    let alive = Some(self.machine.get(layout.alive));
                    let is_repeat = std::mem::replace(&mut alive_when_judged, alive) == alive;
                    if is_repeat && compiled.programs.is_judged_once {
                        continue;
                    }
                    if self.judge_results(self.moment(step, place))? {
                        break;
                    }
                }
                Stage::IfRoundEnds { stages } => {
                    if !self.count_step_in_round() {
                        place += stages;
                    }
                }
                Stage::NextRound => self.machine.set(layout.round, self.machine.get(layout.round) + 1),
                Stage::NextStep => self.next_step(),
                Stage::OnStuck => self.on_stuck()?,
            }
        }
        Ok(acting & !legal)
    }

    /// A fused program reports no events, so it is not used while a journal is kept.
    #[inline(always)]
    fn unless_journal_is_kept(&self, fused: Option<ProgramId>) -> Option<ProgramId> {
        fused.filter(|_| self.machine.journal.is_none())
    }

    /// Runs a fused program, and then the stages that it leaves of its last step.
    /// Gives false if it stopped before a step that it could not begin.
    #[inline(always)]
    pub fn run_fused(&mut self, program: ProgramId) -> Result<bool, StepError> {
        let layout = self.layout();
        self.run(Some(program))?;
        let place = self.machine.get(layout.next_stage) as usize;
        if place > 0 && place < self.game.compiled().schedule.len() {
            self.finish_fused(place)?;
        }
        Ok(place > 0)
    }

    /// A fused program that has begun a step stops only after all its actions, so no play is needed.
    #[inline(never)]
    fn finish_fused(&mut self, place: usize) -> Result<i64, StepError> {
        self.run_stages_from(place, 0, &Plays::default(), Policy::lenient(Scope::Whole))
    }

    #[inline]
    fn clear_marks(&mut self) {
        let layout = self.layout();
        for word in
            [layout.losing, layout.winning, layout.drawing, layout.cancelled, layout.again, layout.work]
        {
            self.machine.set(word, 0);
        }
    }

    /// Judges every action on the same state, and gives the seats whose action is legal.
    #[inline]
    fn judge(&mut self, acting: i64, plays: &Plays, refuses_illegal: bool) -> Result<i64, StepError> {
        self.clear_marks();
        let (mut legal, mut illegal) = (0, 0);
        for seat in 0..self.layout().seats() {
            self.clear_choice(seat);
        }
        for seat in set_bits(acting) {
            self.machine.record(Actor::Player(seat), || Some(Event::Chose(plays[seat])));
            let Play::Act(action) = plays[seat] else { continue };
            if self.is_legal(seat, action)? {
                legal |= 1 << seat;
            } else {
                self.clear_choice(seat);
                illegal |= 1 << seat;
            }
        }
        match set_bits(illegal).next() {
            Some(seat) if refuses_illegal => Err(StepError::Illegal(seat)),
            _ => Ok(legal),
        }
    }

    #[inline]
    fn pay(&mut self, legal: i64) -> Result<(), Raised> {
        for seat in set_bits(legal) {
            self.machine.record(Actor::Player(seat), || None);
            self.run(self.routine_of(seat).by_seat[seat].pay)?;
        }
        Ok(())
    }

    #[inline]
    fn on_illegal(&mut self, refused: i64, plays: &Plays) -> Result<(), Raised> {
        let losing = self.layout().losing;
        for seat in set_bits(refused) {
            self.machine.record(Actor::Player(seat), || None);
            if let Play::Forfeit(forfeit) = plays[seat] {
                self.machine.forfeits[seat] = Some(forfeit);
            } else if let Some(hook) = &self.game.compiled().programs.on_illegal {
                self.run(hook[seat])?;
                continue;
            }
            self.machine.set(losing, self.machine.get(losing) | 1 << seat);
        }
        Ok(())
    }

    /// Those of the `legal` seats whose action has this priority.
    #[inline]
    fn seats_at(&self, priority: usize, legal: i64) -> i64 {
        let bit = |seat: usize| i64::from(self.routine_of(seat).priority == priority) << seat;
        set_bits(legal).map(bit).sum()
    }

    /// Runs the actions of `seats` one after another.
    #[inline]
    pub(super) fn act_in_turn(&mut self, seats: i64, policy: &mut Policy) -> Result<(), Raised> {
        match &mut policy.reordering {
            Some(reordering) => reordering.act(self, seats),
            None => set_bits(seats).try_for_each(|seat| self.act(seat)),
        }
    }

    #[inline]
    pub(super) fn act(&mut self, seat: usize) -> Result<(), Raised> {
        if self.machine.get(self.layout().cancelled) >> seat & 1 == 1 {
            self.machine.record(Actor::Player(seat), || Some(Event::Skipped));
            return Ok(());
        }
        self.run_action(seat)
    }

    #[inline]
    pub(super) fn run_action(&mut self, seat: usize) -> Result<(), Raised> {
        self.machine.record(Actor::Player(seat), || Some(Event::Ran));
        self.run(self.routine_of(seat).by_seat[seat].effect)
    }

    /// Gives whether the step completes its round.
    #[inline]
    fn count_step_in_round(&mut self) -> bool {
        let played = self.machine.get(self.layout().step_in_round) + 1;
        let ends_round = played as u64 == self.game.schema().steps_per_round;
        self.machine.set(self.layout().step_in_round, if ends_round { 0 } else { played });
        ends_round
    }

    #[inline]
    fn next_step(&mut self) {
        let layout = self.layout();
        let step = self.machine.get(layout.step);
        self.machine.set(layout.steps_played, step);
        self.machine.set(layout.step, step + 1);
        if self.game.schema().turns_alternate {
            self.pass_turn(self.machine.get(layout.turn) + 1 - self.machine.get(layout.again));
        }
    }

    /// Gives the turn to the first living player from seat `from` on, going round the table.
    pub fn pass_turn(&mut self, from: i64) {
        let alive = self.machine.get(self.layout().alive);
        let next = set_bits(alive >> from << from).chain(set_bits(alive)).next();
        self.machine.set(self.layout().turn, next.unwrap_or(0) as i64);
    }

    #[inline(always)]
    pub(super) fn run(&mut self, program: Option<ProgramId>) -> Result<(), Raised> {
        self.machine.run(self.game, self.table, program)
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> &'a Layout {
        self.game.layout()
    }
}
