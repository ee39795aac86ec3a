//! One iteration's path down the tree: selection, expansion and backpropagation.

use super::payoff::{PayoffScale, Payoffs};
use super::tree::{DecisionId, Tree};
use super::{confidence, regret};
use crate::agents::advice::{Advice, Grounds};
use crate::base::diagnostic::Diagnostic;
use crate::engine::MAX_SEATS;
use crate::engine::{Action, Fingerprint, Match, Play, Rng};

pub(super) struct Descent {
    pub tree: Tree,
    pub rng: Rng,
    path: Vec<Visit>,
    /// In one iteration a seat adds at most one decision to the tree, and then chooses at random.
    has_left_tree: [bool; MAX_SEATS],
    /// Whether a choice was made at random outside the tree, and so is missing from `path`.
    has_gap: bool,
}

struct Visit {
    decision: DecisionId,
    arm: usize,
    /// The side of the seat that chose.
    side: usize,
    /// The state of the match's random generator before the choice was played.
    generator: i64,
}

/// A seat that has to choose.
#[derive(Clone, Copy)]
pub(super) struct Chooser {
    pub seat: usize,
    pub is_alone: bool,
    /// Whether the payoff is backpropagated to this seat's decision.
    pub learns: bool,
}

impl Descent {
    pub fn new(rng: Rng) -> Descent {
        let has_left_tree = [false; MAX_SEATS];
        Descent { tree: Tree::default(), rng, path: Vec::new(), has_left_tree, has_gap: false }
    }

    pub fn begin(&mut self) {
        self.path.clear();
        self.has_left_tree = [false; MAX_SEATS];
        self.has_gap = false;
    }

    pub fn has_left_tree(&self) -> bool {
        self.has_left_tree.contains(&true)
    }

    /// Picks an action that is legal in `view`, using the decision whose key is `knowledge`.
    pub fn choose(
        &mut self,
        view: &mut Match,
        chooser: Chooser,
        knowledge: Fingerprint,
    ) -> Result<Play, Diagnostic> {
        let seat = chooser.seat;
        let decision = match self.tree.find(knowledge) {
            Some(decision) => decision,
            None if view.list_actions(seat)?.is_empty() => return Ok(Play::Nothing),
            None if self.has_left_tree[seat] || self.tree.is_full() => {
                (self.has_left_tree[seat], self.has_gap) = (true, true);
                return Ok(view.listed_actions(seat).draw(&mut self.rng).map_or(Play::Nothing, Play::Act));
            }
            None => {
                self.has_left_tree[seat] = true;
                self.tree.add(knowledge, view.listed_actions(seat), chooser.is_alone, self.rng.next())
            }
        };
        self.tree.widen(decision, view, seat)?;
        let (arm, action) = self.select(decision);
        if chooser.learns {
            let side = view.game().schema().side_of(seat);
            self.path.push(Visit { decision, arm, side, generator: view.generator() });
        }
        Ok(Play::Act(action))
    }

    fn select(&mut self, id: DecisionId) -> (usize, Action) {
        let (decision, arms) = self.tree.get(id);
        let arm = match decision.solution {
            Some(solution) => solution,
            None if decision.tried < arms.len() => decision.tried,
            None if decision.is_alone => confidence::select(decision, arms, self.path.is_empty()),
            None => regret::select(arms, &mut self.rng),
        };
        (arm, arms[arm].action)
    }

    /// The action to play once the search is over, judged by the decision's statistics.
    pub fn recommend(&mut self, id: DecisionId, scale: &PayoffScale) -> Advice {
        let (decision, arms) = self.tree.get(id);
        let arm = if decision.is_alone {
            confidence::recommend(decision, arms)
        } else {
            regret::recommend(decision, arms, &mut self.rng)
        };
        let arm = &arms[arm];
        let grounds = match scale.result_worth(arm.value).filter(|_| arm.is_exact) {
            Some(result) if result.is_gt() || decision.solution.is_some() => Grounds::Proof(result),
            _ => Grounds::Playouts { chosen: arm.visits, total: decision.visits },
        };
        Advice { action: arm.action, grounds }
    }

    pub fn learn(&mut self, payoffs: &Payoffs) {
        for visit in &self.path {
            let (decision, arms) = self.tree.get(visit.decision);
            let payoff = payoffs.by_side[visit.side];
            let is_first_try = visit.arm == decision.tried;
            decision.tried += usize::from(is_first_try);
            decision.visits += 1;
            arms[visit.arm].visits += 1;
            if decision.is_alone || is_first_try {
                confidence::learn(&mut arms[visit.arm], payoff);
            } else {
                regret::learn(decision, arms, visit.arm, payoff);
            }
        }
    }

    /// Propagates proven values back from the end of the match, as long as every later choice was proven best
    /// and nothing was drawn at random.
    pub fn prove(&mut self, end: &Match, payoffs: &Payoffs) {
        if self.has_gap {
            return;
        }
        for (depth, visit) in self.path.iter().enumerate().rev() {
            let (decision, arms) = self.tree.get(visit.decision);
            if !decision.is_alone || visit.generator != end.generator() {
                return;
            }
            // A proven win does not solve the root, so that the rest of the budget can look for a quicker
            // win.
            let is_enough = payoffs.winner == Some(visit.side) && (depth > 0 || self.path.len() == 1);
            confidence::prove(decision, arms, visit.arm, payoffs.by_side[visit.side], is_enough);
            if decision.solution != Some(visit.arm) {
                return;
            }
        }
    }
}
