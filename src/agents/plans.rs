//! Lists every plan that a seat could commit to for the rest of a round.

use rustc_hash::FxHashSet;

use crate::base::diagnostic::Diagnostic;
use crate::engine::chance::branches;
use crate::engine::{Action, Match, Play};

/// Each step takes a level of recursion, and a longer round would have too many plans anyway.
const MAX_STEPS: u64 = 64;

/// A play for each step in which the seat expects to act.
pub(super) type Plan = Vec<Play>;

/// The plans that a referee's forecast offers, in the order of their actions. Gives `None` if there are more than `most`.
///
/// A game with chance must have been compiled to branch on draws. A plan is then listed if any of the draws would offer it.
pub(super) fn all_plans(
    state: &mut Match,
    seat: usize,
    most: usize,
) -> Result<Option<Vec<Plan>>, Diagnostic> {
    let steps = state.steps_left_in_round();
    let mut lister = Lister { seat, most, first_step: state.steps(), plan: Vec::new(), plans: Vec::new() };
    if steps <= MAX_STEPS {
        lister.extend(state, steps)?;
    }
    if steps > MAX_STEPS || lister.plans.len() > most {
        return Ok(None);
    }
    if steps > 1 && state.game().has_chance() {
        let mut seen = FxHashSet::default();
        lister.plans.retain(|plan| seen.insert(plan.iter().map(|&play| action_of(play)).collect::<Vec<_>>()));
    }
    Ok(Some(lister.plans))
}

pub(super) fn action_of(play: Play) -> Option<Action> {
    if let Play::Act(action) = play { Some(action) } else { None }
}

struct Lister {
    seat: usize,
    most: usize,
    first_step: u64,
    /// The plays that have led to the forecast at hand.
    plan: Plan,
    plans: Vec<Plan>,
}

impl Lister {
    fn extend(&mut self, forecast: &mut Match, steps: u64) -> Result<(), Diagnostic> {
        if !forecast.is_acting(self.seat) {
            return self.go_past(forecast, Play::Nothing, steps);
        }
        let is_real = forecast.steps() == self.first_step;
        let mut plays: Vec<Play> = match forecast.list_actions(self.seat) {
            Ok(legal) => legal.iter().map(Play::Act).collect(),
            Err(error) if is_real => return Err(error),
            // A forecast state may never come about, so a rule that fails on it is no error in the match.
            Err(_) => Vec::new(),
        };
        if plays.is_empty() {
            plays.push(Play::Nothing);
        }
        for play in plays {
            self.plan.push(play);
            self.go_past(forecast, play, steps)?;
            self.plan.pop();
        }
        Ok(())
    }

    fn go_past(&mut self, forecast: &Match, play: Play, steps: u64) -> Result<(), Diagnostic> {
        if self.plans.len() > self.most {
            return Ok(());
        } else if steps == 1 {
            self.plans.push(self.plan.clone());
            return Ok(());
        }
        let (mut next, seat) = (forecast.clone(), self.seat);
        if !forecast.game().has_chance() {
            next.forecast(seat, play);
            return self.extend(&mut next, steps - 1);
        }
        let step = |next: &mut Match, seed| {
            next.clone_from(forecast);
            next.reseed(seed);
            next.forecast(seat, play);
            Ok(())
        };
        for branch in branches(&mut next, step)? {
            step(&mut next, branch.seed)?;
            self.extend(&mut next, steps - 1)?;
        }
        Ok(())
    }
}
