//! Plays the rest of the match many times, with every seat planning whole rounds as the referee requires.

use super::descent::{Chooser, Descent};
use super::evaluator::{EvaluatorTraining, LinearEvaluator};
use super::payoff::{PayoffScale, ScoreScale};
use super::plan::Plan;
use super::playout_limit::{HORIZON, PlayoutLimit};
use super::tree::DecisionId;
use crate::agents::Turn;
use crate::agents::advice::Advice;
use crate::agents::clock::{Clock, Halt};
use crate::agents::estimate::{LeadScale, leads};
use crate::base::diagnostic::Diagnostic;
use crate::engine::MAX_SEATS;
use crate::engine::{Fingerprint, Game, LegalActions, Match, Play, Plays, Rng};

/// How many playouts are used to estimate the range of the scores, in a game with one side.
const PLAYOUTS_FOR_SCALE: u64 = 32;
/// The evaluator's training is spread over the search, so that it cannot use up a small budget.
const ITERATIONS_PER_TRAINING_MATCH: u64 = 2;
const STEPS_BEFORE_EVALUATION: u64 = 3;

/// The input of a search: a turn, with its observations converted into matches.
pub(super) struct SearchInput<'a> {
    seat: usize,
    pub known: Match,
    planned: &'a [Play],
    forecast: Match,
    legal: LegalActions<'a>,
    max_steps: u64,
}

impl<'a> SearchInput<'a> {
    /// The seed of these matches does not matter, since each iteration gives its copy another.
    pub fn new(turn: &Turn<'a>) -> SearchInput<'a> {
        let [known, forecast] = [turn.observation(), turn.forecast()].map(|seen| seen.to_match(0));
        SearchInput {
            seat: turn.seat(),
            known,
            planned: turn.planned(),
            forecast,
            legal: turn.legal,
            max_steps: turn.max_steps(),
        }
    }
}

pub(super) struct Search {
    descent: Descent,
    /// The state that the tree grew from. All of a round's turns share a tree.
    root: Option<Fingerprint>,
    payoff_scale: PayoffScale,
    playout_limit: PlayoutLimit,
    /// The evaluator that is being trained, if one is.
    training: Option<EvaluatorTraining>,
    evaluator: Option<LinearEvaluator>,
    uses_estimate: bool,
    /// It is measured for each new root, if the search uses the game's estimate.
    lead_scale: Option<LeadScale>,
    max_steps: u64,
    /// No iteration goes beyond this step.
    last_step: u64,
    state: Match,
    forecast: Match,
    plans: [Plan; MAX_SEATS],
}

impl Search {
    pub fn new(state: &Match, rng: Rng, uses_estimate: bool) -> Search {
        state.game().expect_heavy_use();
        Search {
            descent: Descent::new(rng),
            root: None,
            payoff_scale: PayoffScale::default(),
            playout_limit: PlayoutLimit::new(),
            training: EvaluatorTraining::new(state).filter(|_| !uses_estimate),
            evaluator: None,
            uses_estimate,
            lead_scale: None,
            max_steps: 0,
            last_step: 0,
            state: state.clone(),
            forecast: state.clone(),
            plans: std::array::from_fn(|_| Plan::new()),
        }
    }

    pub fn is_of(&self, game: &Game) -> bool {
        self.state.game().is(game)
    }

    pub fn run(
        &mut self,
        input: &SearchInput,
        iterations: u64,
        clock: &mut Clock,
    ) -> Result<Advice, Diagnostic> {
        let root = Some(input.known.fingerprint());
        if std::mem::replace(&mut self.root, root) != root {
            self.descent.tree.clear();
            self.lead_scale = None;
            let side = input.known.game().schema().side_of(input.seat);
            self.payoff_scale = PayoffScale { side, first_step: input.known.steps(), score_scale: None };
        }
        // A position that was given from outside may be past the limit already.
        self.max_steps = input.max_steps.max(input.forecast.steps() + 1);
        self.last_step = self.max_steps.min(input.forecast.steps() + HORIZON);
        let asked = self.asked_decision(input);
        match self.explore(input, asked, iterations, clock) {
            Ok(()) | Err(Halt::OutOfTime) => Ok(self.descent.recommend(asked, &self.payoff_scale)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn asked_decision(&mut self, input: &SearchInput) -> DecisionId {
        let (plan, tree) = (&mut self.plans[input.seat], &mut self.descent.tree);
        plan.begin(&input.known, input.seat, input.planned);
        let knowledge = plan.knowledge_at(input.forecast.steps(), input.legal);
        tree.find(knowledge).unwrap_or_else(|| {
            tree.add(knowledge, input.legal, is_alone(&input.known), self.descent.rng.next())
        })
    }

    fn explore(
        &mut self,
        input: &SearchInput,
        asked: DecisionId,
        iterations: u64,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        if !self.uses_estimate {
            self.find_score_scale(&input.known, clock)?;
        } else if self.lead_scale.is_none() {
            let (side, rng) = (self.payoff_scale.side, &mut self.descent.rng);
            self.lead_scale = Some(LeadScale::measure(&input.known, side, rng, clock)?);
        }
        let has_looked_ahead = input.forecast.steps() > input.known.steps();
        for iteration in 0..iterations {
            if self.descent.tree.get(asked).0.solution.is_some() {
                break;
            }
            if iteration % ITERATIONS_PER_TRAINING_MATCH == ITERATIONS_PER_TRAINING_MATCH - 1 {
                self.train(&input.known, clock)?;
            }
            self.begin_iteration(&input.known);
            // Half of the iterations follow the plan so far, so that the decision being asked for gets enough
            // visits. The others plan afresh, and only they update the opponents' decisions, which must not
            // adapt to the plan.
            if has_looked_ahead && iteration % 2 == 0 {
                self.plan_around(input, clock)?;
            } else {
                self.plan_for_all(clock)?;
            }
            self.finish_iteration(clock)?;
        }
        Ok(())
    }

    fn find_score_scale(&mut self, known: &Match, clock: &mut Clock) -> Result<(), Halt> {
        let is_for_score = known.game().schema().side_count() == 1 && known.game().schema().has_score;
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

    fn train(&mut self, known: &Match, clock: &mut Clock) -> Result<(), Halt> {
        let Some(training) = &mut self.training else { return Ok(()) };
        self.state.clone_from(known);
        self.state.reseed(self.descent.rng.next());
        training.play_one(&mut self.state, self.max_steps, &mut self.descent.rng, clock)?;
        self.evaluator =
            self.training.take_if(|training| training.is_done()).and_then(EvaluatorTraining::conclude);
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
        if self.is_on() && !self.uses_estimate {
            self.play_out(clock)?;
        }
        let mut payoffs = self.payoff_scale.measure(&mut self.state)?;
        if !self.state.is_over()
            && self.state.steps() < self.max_steps
            && let Some(guesses) = self.guessed_payoffs()?
        {
            let schema = self.state.game().schema();
            for side in self.state.alive().map(|seat| schema.side_of(seat)) {
                payoffs.by_side[side] = guesses[side];
            }
        }
        self.descent.learn(&payoffs);
        if has_ended_in_tree && self.state.game().schema().steps_per_round == 1 {
            self.descent.prove(&self.state, &payoffs);
        }
        Ok(())
    }

    fn guessed_payoffs(&mut self) -> Result<Option<[f64; MAX_SEATS]>, Diagnostic> {
        Ok(match self.lead_scale {
            Some(scale) => Some(leads(&mut self.state)?.map(|lead| scale.payoff(lead))),
            None => self.evaluator.as_ref().map(|evaluator| evaluator.payoffs(&self.state)),
        })
    }

    fn play_out(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        let first_step = self.state.steps();
        let reach =
            if self.evaluator.is_some() { STEPS_BEFORE_EVALUATION } else { self.playout_limit.steps() };
        let last_step = self.last_step.min(first_step + reach);
        clock.play_out(&mut self.state, &mut self.descent.rng, last_step)?;
        // A score can keep growing, so playouts are not shortened in a game that is played for one.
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
                // `again`, or another player's loss, can bring a turn that the plan does not cover.
                if self.plans[seat].is_spent() {
                    self.plan(seat, true, clock)?;
                }
                plays[seat] = self.plans[seat].take_play();
            }
            self.state.advance_leniently(&mut plays, |_, _, _| {})?;
            clock.check()?;
            if !self.is_on() || self.state.begins_round() {
                return Ok(());
            }
        }
    }

    fn plan_for_all(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        self.planners().try_for_each(|seat| self.plan(seat, true, clock))
    }

    /// Completes the searching seat's plan. The other seats plan too, but their decisions are not updated
    /// against a fixed plan.
    fn plan_around(&mut self, input: &SearchInput, clock: &mut Clock) -> Result<(), Halt> {
        for seat in self.planners().filter(|&seat| seat != input.seat) {
            self.plan(seat, input.planned.is_empty(), clock)?;
        }
        self.plans[input.seat].begin(&self.state, input.seat, input.planned);
        self.forecast.clone_from(&input.forecast);
        self.complete_plan(Chooser { seat: input.seat, is_alone: is_alone(&self.state), learns: true }, clock)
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
        self.forecast.clone_from(&self.state);
        self.complete_plan(chooser, clock)
    }

    /// Plans from `forecast` to the end of the round.
    fn complete_plan(&mut self, chooser: Chooser, clock: &mut Clock) -> Result<(), Halt> {
        let (seat, forecast) = (chooser.seat, &mut self.forecast);
        forecast.reseed(self.descent.rng.next());
        let steps = forecast.steps_left_in_round().min(self.last_step - forecast.steps());
        for later_steps in (0..steps).rev() {
            let mut play = Play::Nothing;
            if forecast.is_acting(seat) {
                let step = forecast.steps();
                match forecast.list_actions(seat) {
                    Ok(legal) => {
                        let knowledge = self.plans[seat].knowledge_at(step, legal);
                        play = self.descent.choose(forecast, chooser, knowledge)?;
                    }
                    // A forecast state may never come about, so a rule that fails on it is no error in the
                    // match.
                    Err(_) if step > self.state.steps() => {}
                    Err(error) => return Err(error.into()),
                }
                self.plans[seat].push(play);
            }
            if later_steps > 0 {
                forecast.forecast(seat, play);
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
