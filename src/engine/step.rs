//! One step of a match, stage by stage.

use super::Hook;
use super::journal::{Actor, Event};
use super::state::Machine;
use super::{Action, Forfeit, Game, set_bits};
use crate::compiler::{Layout, Routine, Status, Table, Verdict};
use crate::lang::check::MAX_SEATS;
use crate::vm::Raised;
use crate::vm::ir::ProgramId;

/// What one player does in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Play {
    /// Runs `on illegal`, or loses if there is no such hook.
    #[default]
    Nothing,
    Act(Action),
    /// Loses, without `on illegal`.
    Forfeit(Forfeit),
}

/// By seat. The entries of players who do not act are not looked at.
pub(crate) type Plays = [Play; MAX_SEATS];

pub(crate) enum StepError {
    /// This seat's action is illegal, and there is no `on illegal`. Nothing has changed.
    Illegal(usize),
    Failed(Raised),
}

impl From<Raised> for StepError {
    fn from(raised: Raised) -> StepError {
        StepError::Failed(raised)
    }
}

pub(super) struct Step<'a> {
    pub game: &'a Game,
    pub table: &'a Table,
    pub machine: &'a mut Machine,
}

impl<'a> Step<'a> {
    /// Gives the bits of the seats whose plays were refused.
    pub fn play(&mut self, acting: i64, plays: &Plays) -> Result<i64, StepError> {
        if self.try_fused(acting, plays)? {
            return Ok(0);
        }
        let compiled = self.game.compiled();
        let legal = self.judge(acting, plays)?;
        let refused = acting & !legal;
        if compiled.programs.on_illegal.is_none()
            && let Some(seat) = set_bits(refused).find(|&seat| matches!(plays[seat], Play::Act(_)))
        {
            return Err(StepError::Illegal(seat));
        }
        self.pay(legal)?;
        self.deal_with_illegal(refused, plays)?;
        self.act(legal)?;
        self.run_hook(Hook::AfterStep, compiled.programs.hooks.get(&Hook::AfterStep).copied())?;
        self.conclude_step()?;
        Ok(refused)
    }

    /// All that follows the `after step` hook.
    pub fn conclude_step(&mut self) -> Result<(), Raised> {
        let layout = self.layout();
        let step = self.machine.get(layout.step);
        self.machine.set(layout.steps_played, step);
        self.judge_results(2 * step)?;
        if self.is_on() && self.completes_round() {
            self.run_hook(
                Hook::AfterRound,
                self.game.compiled().programs.hooks.get(&Hook::AfterRound).copied(),
            )?;
            self.machine.set(layout.round, self.machine.get(layout.round) + 1);
            return self.conclude_round();
        }
        self.move_on();
        Ok(())
    }

    /// All that follows the `after round` hook.
    pub fn conclude_round(&mut self) -> Result<(), Raised> {
        let step = self.machine.get(self.layout().step);
        self.machine.set(self.layout().steps_played, step);
        self.judge_results(2 * step + 1)?;
        self.move_on();
        Ok(())
    }

    pub fn move_on(&mut self) {
        let layout = self.layout();
        if self.is_on() {
            self.machine.set(layout.step, self.machine.get(layout.step) + 1);
            self.pass_turn(self.machine.get(layout.turn) + 1 - self.machine.get(layout.again));
        }
    }

    pub fn clear_marks(&mut self) {
        let layout = self.layout();
        for word in [layout.losing, layout.winning, layout.cancelled, layout.again, layout.work] {
            self.machine.set(word, 0);
        }
    }

    /// Judges every action on the same state, and gives the bits of the seats whose action is legal.
    pub fn judge(&mut self, acting: i64, plays: &Plays) -> Result<i64, Raised> {
        self.clear_marks();
        let mut legal = 0;
        for (seat, &play) in plays.iter().enumerate().take(self.layout().seats()) {
            self.announce(seat, None);
            if acting >> seat & 1 == 1 {
                self.machine.record(Actor::Player(seat), || Some(Event::Chose(play)));
                if let Play::Act(action) = play
                    && self.is_legal(seat, action)?
                {
                    self.announce(seat, Some(action));
                    legal |= 1 << seat;
                }
            }
        }
        Ok(legal)
    }

    /// Sets what `is` will find that a seat chose.
    #[inline]
    pub fn announce(&mut self, seat: usize, action: Option<Action>) {
        let row = action.map(|action| &self.table.rows[action.row as usize]);
        let family = row.map_or(0, |row| self.game.compiled().routines[row.routine].family + 1);
        self.machine.memory[self.game.layout().chosen_row.at(seat)] = row.map_or(0, |row| row.mark);
        self.machine.memory[self.game.layout().chosen_family.at(seat)] = family as i64;
    }

    pub fn is_legal(&mut self, seat: usize, action: Action) -> Result<bool, Raised> {
        self.hand_over(seat, action);
        let judge = self.routine_of(seat).by_seat[seat].judge;
        self.run(judge)?;
        Ok(judge.is_none() || self.machine.get(self.layout().answer) != 0)
    }

    /// Puts an action's arguments where its routine looks for them.
    #[inline]
    pub fn hand_over(&mut self, seat: usize, action: Action) {
        let row = &self.table.rows[action.row as usize];
        let routine = &self.game.compiled().routines[row.routine];
        self.machine.memory[self.game.layout().chosen_routine.at(seat)] = row.routine as i64;
        let mut arguments = row.arguments.iter();
        for typed in &routine.typed {
            for (address, &word) in typed.slot.words(seat).zip(&mut arguments) {
                self.machine.memory[address] = word;
            }
        }
        for (slot, choice) in routine.chosen.iter().zip(&row.choices) {
            let words = choice.universe.words(choice.index_in(action.choice as usize));
            for (address, word) in slot.words(seat).zip(words) {
                self.machine.memory[address] = word;
            }
        }
    }

    pub fn pay(&mut self, legal: i64) -> Result<(), Raised> {
        for seat in set_bits(legal) {
            self.machine.record(Actor::Player(seat), || None);
            self.run(self.routine_of(seat).by_seat[seat].pay)?;
        }
        Ok(())
    }

    pub fn deal_with_illegal(&mut self, refused: i64, plays: &Plays) -> Result<(), Raised> {
        for seat in set_bits(refused) {
            self.machine.record(Actor::Player(seat), || None);
            match (plays[seat], &self.game.compiled().programs.on_illegal) {
                (Play::Forfeit(forfeit), _) => {
                    self.machine.forfeits[seat] = Some(forfeit);
                    self.mark_as_losing(seat);
                }
                (_, Some(hook)) => self.run(hook[seat])?,
                (_, None) => self.mark_as_losing(seat),
            }
        }
        Ok(())
    }

    fn mark_as_losing(&mut self, seat: usize) {
        let losing = self.layout().losing;
        self.machine.set(losing, self.machine.get(losing) | 1 << seat);
    }

    /// Runs the legal actions by priority, and in seat order within one.
    pub fn act(&mut self, legal: i64) -> Result<(), Raised> {
        let mut waiting = legal;
        while let Some(seat) = set_bits(waiting).min_by_key(|&seat| self.routine_of(seat).priority) {
            waiting &= !(1 << seat);
            if self.machine.get(self.layout().cancelled) >> seat & 1 == 1 {
                self.machine.record(Actor::Player(seat), || Some(Event::Skipped));
            } else {
                self.machine.record(Actor::Player(seat), || Some(Event::Ran));
                self.run(self.routine_of(seat).by_seat[seat].effect)?;
            }
        }
        Ok(())
    }

    /// The routine of the action that a seat was last judged on.
    fn routine_of(&self, seat: usize) -> &'a Routine {
        &self.game.compiled().routines[self.machine.memory[self.layout().chosen_routine.at(seat)] as usize]
    }

    /// Judges all players on the same state. `moment` orders the eliminations, for the ranks.
    pub fn judge_results(&mut self, moment: i64) -> Result<(), Raised> {
        let layout = self.layout();
        self.machine.set(layout.verdict, Verdict::PlayOn as i64);
        self.machine.record(Actor::Results, || None);
        self.run(self.game.compiled().programs.results)?;

        let losers = self.machine.get(layout.alive) & self.machine.get(layout.losing);
        let alive = self.machine.get(layout.alive) & !losers;
        self.machine.set(layout.alive, alive);
        for seat in set_bits(losers) {
            self.machine.memory[layout.eliminated_at.at(seat)] = moment;
        }
        let (winners, verdict) = (alive & self.machine.get(layout.winning), self.machine.get(layout.verdict));
        if winners != 0 {
            self.finish(winners);
        } else if losers != 0 && alive.count_ones() <= 1 {
            self.finish(alive);
        } else if verdict == Verdict::End as i64 {
            let best = self.best_scorers(alive)?;
            self.finish(best);
        } else if verdict == Verdict::Draw as i64 {
            self.finish(0);
        }
        Ok(())
    }

    fn best_scorers(&mut self, alive: i64) -> Result<i64, Raised> {
        self.run(self.game.compiled().programs.scores)?;
        let score = |seat: usize| self.machine.memory[self.layout().scores.at(seat)];
        let best = set_bits(alive).map(score).max();
        Ok(set_bits(alive).filter(|&seat| Some(score(seat)) == best).fold(0, |bits, seat| bits | 1 << seat))
    }

    fn finish(&mut self, winners: i64) {
        self.machine.set(self.layout().status, Status::Over as i64);
        self.machine.set(self.layout().winners, winners);
    }

    fn is_on(&self) -> bool {
        self.machine.get(self.layout().status) == Status::Playing as i64
    }

    fn completes_round(&mut self) -> bool {
        let phase = self.machine.get(self.layout().step_in_round) + 1;
        let is_complete = phase as u64 == self.game.schema().steps_per_round;
        self.machine.set(self.layout().step_in_round, if is_complete { 0 } else { phase });
        is_complete
    }

    /// Gives the turn to the first living player from seat `from` on, going round the table.
    pub fn pass_turn(&mut self, from: i64) {
        let alive = self.machine.get(self.layout().alive);
        let next = set_bits(alive >> from << from).chain(set_bits(alive)).next();
        self.machine.set(self.layout().turn, next.unwrap_or(0) as i64);
    }

    pub fn run_hook(&mut self, hook: Hook, program: Option<ProgramId>) -> Result<(), Raised> {
        self.machine.record(Actor::Hook(hook), || None);
        self.run(program)
    }

    #[inline(always)]
    pub fn run(&mut self, program: Option<ProgramId>) -> Result<(), Raised> {
        self.machine.run(self.game, self.table, program)
    }

    pub fn layout(&self) -> &'a Layout {
        self.game.layout()
    }
}
