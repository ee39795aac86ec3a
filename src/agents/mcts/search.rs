//! Plays the rest of the match many times, with every seat planning its rounds as the referee has it.

use super::clock::{Clock, Halt};
use super::descent::{Chooser, Descent};
use super::evaluator::{EvaluatorTraining, LinearEvaluator};
use super::payoff::{PayoffScale, ScoreScale};
use super::plan::Plan;
use super::playout_limit::{HORIZON, PlayoutLimit};
use super::tree::DecisionId;
use crate::agents::Turn;
use crate::base::diagnostic::Diagnostic;
use crate::engine::MAX_SEATS;
use crate::engine::{Action, Fingerprint, Match, Play, Plays, Rng};

/// How many playouts find the size of a solitaire game's scores.
const PLAYOUTS_FOR_SCALE: u64 = 32;
/// The study is spread over the search, so that a small budget does not all go to it.
const ITERATIONS_PER_STUDY: u64 = 2;
const STEPS_BEFORE_EVALUATION: u64 = 3;

pub(super) struct Search {
    descent: Descent,
    /// The state that the tree grew from. All of a round's turns share a tree.
    root: Option<Fingerprint>,
    payoff_scale: PayoffScale,
    playout_limit: PlayoutLimit,
    /// Until it is done.
    study: Option<EvaluatorTraining>,
    evaluator: Option<LinearEvaluator>,
    max_steps: u64,
    /// No iteration goes beyond this step.
    last_step: u64,
    state: Match,
    foreseen: Match,
    plans: [Plan; MAX_SEATS],
}

impl Search {
    pub fn new(state: &Match, rng: Rng, max_steps: u64) -> Search {
        Search {
            descent: Descent::new(rng),
            root: None,
            payoff_scale: PayoffScale::default(),
            playout_limit: PlayoutLimit::new(),
            study: EvaluatorTraining::new(state),
            evaluator: None,
            max_steps,
            last_step: 0,
            state: state.clone(),
            foreseen: state.clone(),
            plans: std::array::from_fn(|_| Plan::new()),
        }
    }

    pub fn run(&mut self, turn: &Turn, iterations: u64, clock: &mut Clock) -> Result<Action, Diagnostic> {
        let root = Some(turn.known.fingerprint());
        if std::mem::replace(&mut self.root, root) != root {
            self.descent.tree.clear();
            self.payoff_scale =
                PayoffScale { seat: turn.seat, first_step: turn.known.steps(), score_scale: None };
        }
        // A position that was given from outside may be past the limit already.
        self.max_steps = self.max_steps.max(turn.foreseen.steps() + 1);
        self.last_step = self.max_steps.min(turn.foreseen.steps() + HORIZON);
        let asked = self.asked_decision(turn);
        match self.explore(turn, asked, iterations, clock) {
            Ok(()) | Err(Halt::OutOfTime) => Ok(self.descent.recommend(asked)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn asked_decision(&mut self, turn: &Turn) -> DecisionId {
        let (plan, tree) = (&mut self.plans[turn.seat], &mut self.descent.tree);
        plan.begin(turn.known, turn.seat, turn.planned);
        let knowledge = plan.knowledge_in(turn.foreseen, turn.seat);
        tree.find(knowledge).unwrap_or_else(|| {
            tree.add(knowledge, turn.legal_actions(), is_alone(turn.known), self.descent.rng.next())
        })
    }

    fn explore(
        &mut self,
        turn: &Turn,
        asked: DecisionId,
        iterations: u64,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        self.find_score_scale(turn.known, clock)?;
        let has_looked_ahead = turn.foreseen.steps() > turn.known.steps();
        for iteration in 0..iterations {
            if self.descent.tree.get(asked).0.solution.is_some() {
                break;
            }
            if iteration % ITERATIONS_PER_STUDY == ITERATIONS_PER_STUDY - 1 {
                self.study(turn.known, clock)?;
            }
            self.begin_iteration(turn.known);
            // Half of the iterations keep to what has been planned, so that the asked decision is well tried.
            // The others plan afresh. Only those teach the opponents, who must not find the plan out.
            if has_looked_ahead && iteration % 2 == 0 {
                self.plan_around(turn, clock)?;
            } else {
                self.plan_for_all(clock)?;
            }
            self.finish_iteration(clock)?;
        }
        Ok(())
    }

    fn find_score_scale(&mut self, known: &Match, clock: &mut Clock) -> Result<(), Halt> {
        let is_for_score = known.game().players().len() == 1 && known.game().schema().has_score;
        if is_for_score && self.payoff_scale.score_scale.is_none() {
            let mut scale = ScoreScale::EMPTY;
            for _ in 0..PLAYOUTS_FOR_SCALE {
                self.begin_iteration(known);
                clock.play_out(&mut self.state, &mut self.descent.rng, self.last_step)?;
                scale.include(&mut self.state)?;
                self.payoff_scale.score_scale = Some(scale);
            }
        }
        Ok(())
    }

    fn study(&mut self, known: &Match, clock: &mut Clock) -> Result<(), Halt> {
        let Some(study) = &mut self.study else { return Ok(()) };
        self.state.clone_from(known);
        self.state.reseed(self.descent.rng.next());
        study.play_one(&mut self.state, self.max_steps, &mut self.descent.rng, clock)?;
        self.evaluator = self.study.take_if(|study| study.is_done()).and_then(EvaluatorTraining::conclude);
        Ok(())
    }

    fn begin_iteration(&mut self, known: &Match) {
        self.descent.begin();
        self.state.clone_from(known);
        self.state.reseed(self.descent.rng.next());
    }

    /// Plays the plans, then further rounds while they are in the tree, and then at random.
    fn finish_iteration(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        self.play_round(clock)?;
        while self.is_on() && !self.descent.has_left_tree() {
            self.plan_for_all(clock)?;
            self.play_round(clock)?;
        }
        let has_ended_in_tree = self.state.is_over() || self.state.steps() == self.max_steps;
        if self.is_on() {
            self.play_out(clock)?;
        }
        let mut payoffs = self.payoff_scale.measure(&mut self.state)?;
        if let Some(evaluator) = &self.evaluator
            && !self.state.is_over()
            && self.state.steps() < self.max_steps
        {
            let guesses = evaluator.payoffs(&self.state);
            self.state.alive().for_each(|seat| payoffs.by_seat[seat] = guesses[seat]);
        }
        self.descent.learn(&payoffs);
        if has_ended_in_tree && self.state.game().schema().steps_per_round == 1 {
            self.descent.prove(&self.state, &payoffs);
        }
        Ok(())
    }

    fn play_out(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        let first_step = self.state.steps();
        let reach =
            if self.evaluator.is_some() { STEPS_BEFORE_EVALUATION } else { self.playout_limit.steps() };
        let last_step = self.last_step.min(first_step + reach);
        clock.play_out(&mut self.state, &mut self.descent.rng, last_step)?;
        // A score can go on growing, so a game that is played for one keeps the full reach.
        if self.payoff_scale.score_scale.is_none() {
            self.playout_limit.adapt(self.state.steps() - first_step);
        }
        Ok(())
    }

    fn is_on(&self) -> bool {
        !self.state.is_over() && self.state.steps() < self.last_step
    }

    fn play_round(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        loop {
            let mut plays = Plays::default();
            for seat in self.state.acting() {
                // `again`, or another's loss, can bring a turn that was not foreseen.
                if self.plans[seat].is_spent() {
                    self.plan(seat, true, clock)?;
                }
                plays[seat] = self.plans[seat].take_play();
            }
            self.state.advance_leniently(&mut plays)?;
            clock.check()?;
            if !self.is_on() || self.state.begins_round() {
                return Ok(());
            }
        }
    }

    fn plan_for_all(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        self.planners().try_for_each(|seat| self.plan(seat, true, clock))
    }

    /// Completes the asked seat's plan. The others make theirs, but learn nothing from a fixed one.
    fn plan_around(&mut self, turn: &Turn, clock: &mut Clock) -> Result<(), Halt> {
        for seat in self.planners().filter(|&seat| seat != turn.seat) {
            self.plan(seat, turn.planned.is_empty(), clock)?;
        }
        self.plans[turn.seat].begin(&self.state, turn.seat, turn.planned);
        self.foreseen.clone_from(turn.foreseen);
        self.complete_plan(Chooser { seat: turn.seat, is_alone: is_alone(&self.state), learns: true }, clock)
    }

    /// The seats that may have a turn in what is left of the round.
    fn planners(&self) -> impl Iterator<Item = usize> + use<> {
        let is_last_step = self.state.steps_left_in_round() == 1;
        let acting = self.state.acting();
        self.state.alive().filter(move |&seat| !is_last_step || acting.clone().any(|other| other == seat))
    }

    fn plan(&mut self, seat: usize, learns: bool, clock: &mut Clock) -> Result<(), Halt> {
        let chooser = Chooser { seat, is_alone: is_alone(&self.state), learns };
        let plan = &mut self.plans[seat];
        plan.begin(&self.state, seat, &[]);
        if self.state.steps_left_in_round() == 1 {
            plan.push(self.descent.choose(&mut self.state, chooser, plan.knowledge())?);
            return Ok(());
        }
        self.foreseen.clone_from(&self.state);
        self.complete_plan(chooser, clock)
    }

    /// Plans from `foreseen` to the end of the round.
    fn complete_plan(&mut self, chooser: Chooser, clock: &mut Clock) -> Result<(), Halt> {
        let (seat, foreseen) = (chooser.seat, &mut self.foreseen);
        foreseen.reseed(self.descent.rng.next());
        let steps = foreseen.steps_left_in_round().min(self.last_step - foreseen.steps());
        for later_steps in (0..steps).rev() {
            let mut play = Play::Nothing;
            if foreseen.is_acting(seat) {
                match foreseen.count_actions(seat) {
                    Ok(_) => {
                        let knowledge = self.plans[seat].knowledge_in(foreseen, seat);
                        play = self.descent.choose(foreseen, chooser, knowledge)?;
                    }
                    // This state may never come about, so a rule that fails on it is no error in the match.
                    Err(_) if foreseen.steps() > self.state.steps() => {}
                    Err(error) => return Err(error.into()),
                }
                self.plans[seat].push(play);
            }
            if later_steps > 0 {
                foreseen.foresee(seat, play);
            }
            clock.check()?;
        }
        Ok(())
    }
}

/// Whether just one seat has anything to choose in the rest of this round.
fn is_alone(state: &Match) -> bool {
    let choosers =
        if state.steps_left_in_round() == 1 { state.acting().count() } else { state.alive().count() };
    choosers == 1
}
