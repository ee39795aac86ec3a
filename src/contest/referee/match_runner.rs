//! Asks the agents, and plays what they answer.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use super::planned_step::{Played, play_planned_step};
use crate::agents::{Agent, Planner};
use crate::base::diagnostic::wording::{counted, names};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::{AgentSpec, BotLimits, SeatConfig};
use crate::engine::catalog::{ConfiguredGame, Options};
use crate::engine::{Game, Match, Observation, Outcome, Play, Plays, Rng};

/// Referees a match between agents.
///
/// An illegal action runs `on illegal`. In a game without that hook, its player forfeits.
/// With built-in agents and the same seed, this plays the very match that `gridlaw play` does.
///
/// ```
/// use gridlaw::{Game, MatchRunner, Options, Outcome, built_in_agent};
///
/// let game = Game::load("connect_four")?;
/// let agents = vec![built_in_agent("mcts")?, built_in_agent("random")?];
/// let mut runner = MatchRunner::new(&game, agents, &Options::new().seed(1))?;
/// assert_eq!(runner.play()?, Outcome::Win(0));
/// assert_eq!(runner.plays().len() as u64, runner.state().steps());
/// # Ok::<(), gridlaw::Error>(())
/// ```
pub struct MatchRunner<A: ?Sized = dyn Agent> {
    game: Game,
    pub(crate) state: Match,
    pub(crate) seed: u64,
    pub(crate) plays: Vec<Played>,
    /// By seat.
    agents: Vec<Box<A>>,
    planners: Vec<Planner>,
    /// The first steps, for which no agent is asked.
    pub(crate) opening: Vec<Plays>,
    max_steps: u64,
    /// Whether the agents have been told that the match has ended.
    is_finished: bool,
    /// Whether timed agents think one after another too, rather than at the same time.
    pub(crate) thinks_in_turn: bool,
}

/// The settings of a match, other than the game and the agents.
#[derive(Clone, Copy, Default)]
pub(crate) struct MatchConfig<'a> {
    /// Decides the match's draws, and those of the built-in agents.
    pub seed: u64,
    pub limits: BotLimits,
    /// A program's standard error goes to this path, with `.PLAYER.log` added.
    pub log_stem: Option<&'a Path>,
    /// Whether the match keeps the entries that explain each step.
    pub keeps_journal: bool,
    /// The first steps, for which no agent is asked. They must be whole rounds.
    pub opening: &'a [Plays],
    /// Decides the built-in agents' draws in the place of `seed`.
    pub agent_seed: Option<u64>,
}

impl MatchRunner {
    /// Begins a match, with an agent for each seat.
    ///
    /// Of the options, the seed, the step limit and [`Options::explain`] count. The seed decides the rules' draws and the agents' own.
    pub fn new(game: &Game, agents: Vec<Box<dyn Agent>>, options: &Options) -> Result<MatchRunner, Error> {
        MatchRunner::with_agents(game, agents, options)
    }

    /// Like [`MatchRunner::new`], for agents as a command line names them. Dropping the runner ends their processes.
    pub(crate) fn start(
        configured: &ConfiguredGame,
        specs: &[&AgentSpec],
        config: MatchConfig,
    ) -> Result<MatchRunner, Error> {
        let mut agents = Vec::with_capacity(specs.len());
        for (seat, (spec, player)) in specs.iter().zip(configured.game.players()).enumerate() {
            let log = config.log_stem.map(|stem| log_path(stem, player));
            if let Some(log) = &log {
                remove_old_log(log);
            }
            agents.push(spec.seat(SeatConfig { configured, seat, limits: config.limits, log })?);
        }
        let options =
            Options::new().seed(config.seed).max_steps(configured.max_steps).explain(config.keeps_journal);
        let mut runner = MatchRunner::new(&configured.game, agents, &options)?;
        runner.opening = config.opening.to_vec();
        if let Some(mut rng) = config.agent_seed.map(Rng::new) {
            runner.agents.iter_mut().for_each(|agent| agent.start(rng.next()));
        }
        Ok(runner)
    }

    pub(crate) fn check_count(game: &Game, agents: usize) -> Result<(), Diagnostic> {
        let players = game.players();
        if agents == players.len() {
            return Ok(());
        }
        let message = format!("this game needs {}, but was given {agents}", counted(players.len(), "agent"));
        let seats = names(players.iter().map(String::as_str));
        Err(Diagnostic::new(Code::BadAgent, message)
            .with_help(format!("give one for each player, in this order: {seats}")))
    }
}

impl<A: Agent + ?Sized> MatchRunner<A> {
    /// Like [`MatchRunner::new`]. If the agents are of one known type, their code is inlined into the runner's.
    pub(crate) fn with_agents(game: &Game, agents: Vec<Box<A>>, options: &Options) -> Result<Self, Error> {
        MatchRunner::check_count(game, agents.len())?;
        let state = Match::start(game, options.seed.unwrap_or(0), options.explains)?;
        Ok(MatchRunner::resume(state, agents, options))
    }

    /// Plays on from a state, with an agent for each seat. The seed decides only the agents' draws.
    #[inline]
    pub(crate) fn resume(state: Match, mut agents: Vec<Box<A>>, options: &Options) -> Self {
        let (seed, max_steps) = (options.seed.unwrap_or(0), options.step_limit());
        let mut planners = Vec::with_capacity(agents.len());
        for (agent, (agent_seed, planner)) in
            agents.iter_mut().zip(Planner::for_each_seat(&state, seed, max_steps))
        {
            agent.start(agent_seed);
            agent.prepare(&Observation::new(&state, planners.len()));
            planners.push(planner);
        }
        MatchRunner {
            game: state.game().clone(),
            state,
            seed,
            plays: Vec::new(),
            agents,
            planners,
            opening: Vec::new(),
            max_steps,
            is_finished: false,
            thinks_in_turn: false,
        }
    }

    /// Plays on until the match is over, reaches its step limit, or is left by an agent.
    pub fn play(&mut self) -> Result<Outcome, Error> {
        while self.step()? {}
        Ok(self.state.outcome())
    }

    /// Plays one step. Gives false instead if there is none to play, and then tells the agents that the match has ended.
    ///
    /// After an error, of an agent or of a rule, no further step is played.
    pub fn step(&mut self) -> Result<bool, Error> {
        let mut plays = std::mem::take(&mut self.plays);
        let stepped = self.step_without_keeping(|played| plays.push(played));
        self.plays = plays;
        stepped
    }

    /// Like [`MatchRunner::step`], but gives each play to `note` instead of keeping it.
    #[inline]
    pub(crate) fn step_without_keeping(&mut self, note: impl FnMut(Played)) -> Result<bool, Error> {
        if self.is_finished {
            return Ok(false);
        }
        let stepped = self.try_step(note);
        self.is_finished = !matches!(stepped, Ok(true));
        stepped
    }

    /// The match as it stands.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// Takes the match, to ask for its ranks or to play on from there.
    pub fn into_state(self) -> Match {
        self.state
    }

    /// Every play so far, in order.
    pub fn plays(&self) -> &[Played] {
        &self.plays
    }

    /// The referee's explanation of a player's [forfeit](Match::forfeit). It is empty if there is nothing to
    /// say.
    pub fn remark(&self, player: usize) -> &str {
        self.planners.get(player).map_or("", |planner| &planner.remark)
    }

    pub(crate) fn opening_and_later_plays(&self) -> (&[Played], &[Played]) {
        self.plays.split_at(self.plays.partition_point(|played| played.step <= self.opening.len() as u64))
    }

    /// The steps to keep, if an agent has left the match to take back its last choice.
    ///
    /// They end where that choice's round began. With no choice to take back, they are all the steps so far.
    pub(crate) fn steps_after_undo(&self) -> Option<Vec<Plays>> {
        let seat = self.planners.iter().position(|planner| planner.wants_undo)?;
        let is_choice = |played: &&Played| played.seat == seat && matches!(played.play, Play::Act(_));
        let last_choice =
            self.plays.iter().rfind(is_choice).filter(|_| self.planner(seat).abandoned.is_empty());
        let before = last_choice.map_or(self.state.steps(), |played| played.step - 1);
        let kept = before - before % self.game.schema().steps_per_round;
        let mut steps = vec![Plays::default(); kept as usize];
        for played in self.plays.iter().take_while(|played| played.step <= kept) {
            steps[played.step as usize - 1][played.seat] = played.play;
        }
        Some(steps)
    }

    /// What a seat has planned, and the mistakes that its agent has made.
    pub(crate) fn planner(&self, seat: usize) -> &Planner {
        &self.planners[seat]
    }

    #[inline]
    fn try_step(&mut self, note: impl FnMut(Played)) -> Result<bool, Error> {
        let is_on = !self.state.is_over() && self.state.steps() < self.max_steps;
        if is_on && (self.is_in_opening() || self.gather_plans()?) {
            let opening = self.opening.get(self.state.steps() as usize);
            play_planned_step(&self.game, &mut self.state, &mut self.planners, opening, note)?;
            return Ok(true);
        }
        for (seat, agent) in self.agents.iter_mut().enumerate() {
            agent.finish(&self.state.observe(seat)?);
        }
        Ok(false)
    }

    #[inline]
    fn is_in_opening(&self) -> bool {
        self.state.steps() < self.opening.len() as u64
    }

    /// Timed agents think at the same time. The rest take turns, so that people can share a terminal.
    /// Gives false if an agent quits.
    #[inline]
    fn gather_plans(&mut self) -> Result<bool, Error> {
        let state = &self.state;
        let mut timed = Vec::new();
        let seats = self.agents.iter_mut().zip(&mut self.planners);
        for (agent, planner) in seats.filter(|(_, planner)| planner.must_plan(state)) {
            let mut seat = Seat { agent: agent.as_mut(), planner };
            if !self.thinks_in_turn && seat.agent.is_timed() {
                timed.push(seat);
            } else if !seat.plan(state)? {
                return Ok(false);
            }
        }
        if timed.is_empty() { Ok(true) } else { plan_side_by_side(timed, state) }
    }
}

struct Seat<'a, A: ?Sized> {
    agent: &'a mut A,
    planner: &'a mut Planner,
}

impl<A: Agent + ?Sized> Seat<'_, A> {
    /// Asks the seat's agent for its plan. Returns false if the agent quits.
    #[inline]
    fn plan(&mut self, state: &Match) -> Result<bool, Error> {
        self.planner.plan(self.agent, state)?;
        Ok(!self.planner.has_quit)
    }
}

/// The last seat plans on this thread, and each other on one of its own. Gives false if any agent quits.
fn plan_side_by_side<A: Agent + ?Sized>(mut seats: Vec<Seat<A>>, state: &Match) -> Result<bool, Error> {
    let last = seats.pop();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for mut seat in seats {
            let thread = thread::Builder::new().spawn_scoped(scope, move || seat.plan(state));
            threads.push(thread.map_err(|cause| {
                Diagnostic::new(Code::BotNotStarted, format!("cannot start a thread for an agent: {cause}"))
                    .with_help("run fewer matches at once")
            })?);
        }
        let last_plays_on = last.map_or(Ok(true), |mut seat| seat.plan(state));
        let mut all_play_on = true;
        for thread in threads {
            all_play_on &= thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(last_plays_on? && all_play_on)
    })
}

pub(crate) fn log_path(stem: &Path, player: &str) -> PathBuf {
    stem.with_added_extension(format!("{player}.log"))
}

/// Removes an earlier match's log, which could be mistaken for this match's, whoever has the seat now.
fn remove_old_log(log: &Path) {
    if fs::symlink_metadata(log).is_ok_and(|old| old.is_file()) {
        _ = fs::remove_file(log);
    }
}
