//! Asks the agents, and plays what they answer.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use super::seat::Seat;
use crate::agents::{SeatConfig, TimeLimits};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::{AgentKind, AgentSpec};
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{DispatchCache, Match, Play, Plays, Rng};

/// A match between agents. Dropping it ends their processes.
pub(crate) struct MatchRunner {
    pub state: Match,
    pub seed: u64,
    /// Every play so far, in order.
    pub plays: Vec<Played>,
    seats: Vec<Seat>,
    max_steps: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Played {
    /// Counted from 1.
    pub step: u64,
    pub seat: usize,
    pub play: Play,
}

/// What is settled for a match, beside the game and who plays.
#[derive(Clone, Copy, Default)]
pub(crate) struct MatchConfig<'a> {
    /// Decides the match's draws, and those of the built-in agents.
    pub seed: u64,
    pub limits: TimeLimits,
    /// A program's standard error goes to this path, with `.PLAYER.log` added.
    pub log_stem: Option<&'a Path>,
    /// Whether the match keeps the entries that explain each step.
    pub keeps_journal: bool,
}

impl MatchRunner {
    /// Takes an agent for each seat.
    pub fn start(
        configured: &ConfiguredGame,
        agents: &[&AgentSpec],
        config: MatchConfig,
    ) -> Result<MatchRunner, Error> {
        let mut state = Match::set_up(&configured.game, config.seed, config.keeps_journal)?;
        state.begin()?;
        let mut rng = Rng::new(config.seed);
        let mut seats = Vec::new();
        for (seat, (agent, player)) in agents.iter().zip(configured.game.players()).enumerate() {
            let log = config.log_stem.map(|stem| log_path(stem, player));
            if let Some(log) = &log {
                remove_old_log(log);
            }
            let seed = rng.next();
            let seated = agent.seat(SeatConfig { configured, seat, seed, limits: config.limits, log })?;
            seats.push(Seat::new(seat, seated, Rng::new(rng.next()), &state));
            seats[seat].random_rng = matches!(agent.kind, AgentKind::Random).then(|| Rng::new(seed));
        }
        Ok(MatchRunner {
            state,
            seed: config.seed,
            plays: Vec::new(),
            seats,
            max_steps: configured.max_steps,
        })
    }

    /// Plays a whole match between built-in agents, and gives its last state. `note` hears each seat's plays.
    ///
    /// It is the match that [`MatchRunner::step`] would play, but nothing is kept, and the agents think in turn.
    pub fn play_through(
        configured: &ConfiguredGame,
        agents: &[&AgentSpec],
        seed: u64,
        cache: &DispatchCache,
        mut note: impl FnMut(usize, Play),
    ) -> Result<Match, Error> {
        let mut runner =
            MatchRunner::start(configured, agents, MatchConfig { seed, ..MatchConfig::default() })?;
        while runner.is_on() {
            let MatchRunner { state, seats, max_steps, .. } = &mut runner;
            for seat in seats.iter_mut().filter(|seat| seat.must_plan(state)) {
                seat.plan_on_cue(state, steps_to_plan(state, *max_steps), cache)?;
            }
            let acting = state.acting();
            if state.advance_on_cue(cache, |seat| seats[seat].next_play())? {
                acting.for_each(|seat| note(seat, seats[seat].take_play()));
            } else {
                runner.play_planned_step()?;
                runner.plays.drain(..).for_each(|played| note(played.seat, played.play));
            }
        }
        Ok(runner.state)
    }

    /// Plays one step. Gives false instead if there is none to play, and then dismisses the agents.
    pub fn step(&mut self) -> Result<bool, Error> {
        let is_on = self.is_on();
        if is_on {
            self.gather_plans()?;
        }
        if !is_on || self.seats.iter().any(|seat| seat.has_quit) {
            self.seats.iter_mut().for_each(|seat| seat.agent.finish(&self.state));
            return Ok(false);
        }
        self.play_planned_step()?;
        Ok(true)
    }

    /// The referee's words for a seat's forfeit, or nothing.
    pub fn remark(&self, seat: usize) -> &str {
        &self.seats[seat].remark
    }

    fn is_on(&self) -> bool {
        !self.state.is_over() && self.state.steps() < self.max_steps
    }

    /// Timed agents think at the same time. The rest take turns, so that people can share a terminal.
    fn gather_plans(&mut self) -> Result<(), Error> {
        let state = &self.state;
        let steps = steps_to_plan(state, self.max_steps);
        let mut timed = Vec::new();
        for seat in self.seats.iter_mut().filter(|seat| seat.must_plan(state)) {
            if seat.agent.is_timed() {
                timed.push(seat);
                continue;
            }
            seat.plan(state, steps)?;
            if seat.has_quit {
                return Ok(());
            }
        }
        let Some(last) = timed.pop() else { return Ok(()) };
        thread::scope(|scope| {
            let mut threads = Vec::new();
            for seat in timed {
                let thread = thread::Builder::new().spawn_scoped(scope, move || seat.plan(state, steps));
                threads.push(thread.map_err(|cause| {
                    Diagnostic::new(
                        Code::BotNotStarted,
                        format!("cannot start a thread for an agent: {cause}"),
                    )
                    .with_help("run fewer matches at once")
                })?);
            }
            let planned = last.plan(state, steps);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            planned
        })
    }

    fn play_planned_step(&mut self) -> Result<(), Error> {
        let (step, acting) = (self.state.steps() + 1, self.state.acting());
        let mut plays = Plays::default();
        for seat in acting.clone() {
            plays[seat] = match self.seats[seat].take_play() {
                Play::Nothing => self.state.game().play_when_stuck(),
                play => play,
            };
        }
        let refusals = self.state.advance_leniently(&mut plays);
        // A step that a rule fails in is kept too, so that the recording shows the error.
        self.plays.extend(acting.clone().map(|seat| Played { step, seat, play: plays[seat] }));
        for (seat, action, refused) in refusals? {
            let name = quoted(&self.state.game().action_name(action));
            self.seats[seat].remark = format!("{name} is refused: {}", refused.reason);
        }
        for seat in acting {
            if let Play::Forfeit(forfeit) = plays[seat] {
                self.state.note_forfeit(seat, forfeit, &self.seats[seat].remark);
            }
        }
        Ok(())
    }
}

fn steps_to_plan(state: &Match, max_steps: u64) -> u64 {
    state.steps_left_in_round().min(max_steps - state.steps())
}

pub(crate) fn log_path(stem: &Path, player: &str) -> PathBuf {
    stem.with_added_extension(format!("{player}.log"))
}

/// An earlier match's log would pass for this one's, whoever has the seat now.
fn remove_old_log(log: &Path) {
    if fs::symlink_metadata(log).is_ok_and(|old| old.is_file()) {
        _ = fs::remove_file(log);
    }
}
