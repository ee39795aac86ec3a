//! The decisions met so far, and what is known of each action in them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::engine::{Action, Fingerprint, LegalActions, Match, Rng};

/// A decision begins with no more arms than this. It doubles them as it is visited.
const FIRST_WIDTH: usize = 64;
/// `MAX_DECISIONS` and `MAX_ARMS` keep a tree under 150 MB. A full tree is still searched, but does not grow.
const MAX_DECISIONS: usize = 400_000;
const MAX_ARMS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Tree {
    by_knowledge: FxHashMap<Fingerprint, DecisionId>,
    decisions: Vec<Decision>,
    /// The arms of all decisions. Each decision's arms are contiguous.
    arms: Vec<Arm>,
    /// Working space for finding legal actions by their rank.
    starts: Vec<usize>,
    /// Working space for a shuffle: the rank at each place that no longer holds its own.
    moved: FxHashMap<usize, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct DecisionId(usize);

pub(super) struct Decision {
    /// Whether nobody else chooses at the same time.
    pub is_alone: bool,
    pub visits: u64,
    /// How many arms have been visited. Each is tried once, in order, before any is tried again.
    pub tried: usize,
    /// The arm that is proven to be best.
    pub solution: Option<usize>,
    arms: Range<usize>,
    legal_count: usize,
    /// Decides the order in which the legal actions become arms.
    shuffle_seed: u64,
}

/// One action of a decision.
#[derive(Clone)]
pub(super) struct Arm {
    pub action: Action,
    pub visits: u64,
    /// The payoff to expect, for the seat that chooses.
    pub value: f64,
    /// Whether `value` is proven, rather than a mean.
    pub is_exact: bool,
    /// How much more the seat would have gained by always choosing this arm.
    pub regret: f64,
    /// The arm's weight in the average of the strategies so far.
    pub weight: f64,
}

impl Decision {
    pub fn has_every_action(&self) -> bool {
        self.arms.len() == self.legal_count
    }
}

impl Tree {
    pub fn clear(&mut self) {
        self.by_knowledge.clear();
        self.decisions.clear();
        self.arms.clear();
    }

    /// Whether no decision may be added. Half of `MAX_ARMS` is reserved for widening the existing decisions.
    pub fn is_full(&self) -> bool {
        self.decisions.len() >= MAX_DECISIONS || self.arms.len() >= MAX_ARMS / 2
    }

    pub fn find(&self, knowledge: Fingerprint) -> Option<DecisionId> {
        self.by_knowledge.get(&knowledge).copied()
    }

    pub fn get(&mut self, id: DecisionId) -> (&mut Decision, &mut [Arm]) {
        let decision = &mut self.decisions[id.0];
        let arms = &mut self.arms[decision.arms.clone()];
        (decision, arms)
    }

    /// Adds a decision among `legal`, which must not be empty.
    pub fn add(
        &mut self,
        knowledge: Fingerprint,
        legal: LegalActions,
        is_alone: bool,
        shuffle_seed: u64,
    ) -> DecisionId {
        let id = DecisionId(self.decisions.len());
        self.by_knowledge.insert(knowledge, id);
        self.decisions.push(Decision {
            is_alone,
            visits: 0,
            tried: 0,
            solution: None,
            arms: 0..0,
            legal_count: legal.len(),
            shuffle_seed,
        });
        self.grow(id, FIRST_WIDTH, legal);
        id
    }

    /// Gives a decision more of the actions that are legal in `view`, if it has been visited enough.
    pub fn widen(&mut self, id: DecisionId, view: &mut Match, seat: usize) -> Result<(), Diagnostic> {
        let decision = &self.decisions[id.0];
        let width = 2 * decision.arms.len();
        let is_due = !decision.has_every_action() && decision.visits >= width as u64;
        if is_due && self.arms.len() + width <= MAX_ARMS {
            self.grow(id, width, view.list_actions(seat)?);
        }
        Ok(())
    }

    /// Moves a decision's arms to the end of `arms`, and adds more. The shuffle is seeded, so it starts with
    /// the same actions each time.
    fn grow(&mut self, id: DecisionId, width: usize, legal: LegalActions) {
        let decision = &mut self.decisions[id.0];
        let first = self.arms.len();
        self.arms.extend_from_within(decision.arms.clone());
        let mut rng = Rng::new(decision.shuffle_seed);
        let action_of_rank = legal.by_rank(&mut self.starts);
        self.moved.clear();
        let count = legal.len();
        for index in 0..width.min(count) {
            let drawn = index + rng.below(count - index);
            let displaced = self.moved.get(&index).copied().unwrap_or(index);
            let rank = self.moved.insert(drawn, displaced).unwrap_or(drawn);
            if index >= decision.arms.len() {
                let action = action_of_rank(rank);
                self.arms.push(Arm {
                    action,
                    visits: 0,
                    value: 0.0,
                    is_exact: false,
                    regret: 0.0,
                    weight: 0.0,
                });
            }
        }
        decision.arms = first..self.arms.len();
    }
}
