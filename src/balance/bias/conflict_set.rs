//! Keeps the best example of a conflict for each pair of action families.

use std::collections::BTreeMap;

use super::chance::biased_subjects;
use super::difference::Subject;
use super::given_lines::GivenLine;
use super::trial::{Exchange, Trials};
use crate::engine::{Game, Match, Play, Plays};

/// How to reach a state: a match's seed, any changes to its start, and its steps.
#[derive(Clone)]
pub(super) struct Route {
    pub seed: u64,
    pub given_lines: Vec<GivenLine>,
    pub steps: Vec<Plays>,
}

/// A step whose outcome an exchange of two seats changes, and the route to that step.
#[derive(Clone)]
pub(super) struct Example {
    pub route: Route,
    pub plays: Plays,
    pub exchange: Exchange,
    pub subject: Subject,
}

impl Example {
    /// A sort key that puts the most severe example first, and then the shortest.
    fn rank(&self) -> (Subject, usize) {
        (self.subject.severity(), self.route.steps.len())
    }
}

/// The families of the two actions, in sorted order.
type Families = [Option<String>; 2];

#[derive(Default)]
pub(super) struct ConflictSet {
    best: BTreeMap<Families, Example>,
    /// How often each difference was seen in a step with random draws, where it might be luck.
    times_seen: BTreeMap<(Families, Subject), u64>,
}

impl ConflictSet {
    /// Records any conflict in the step that `trials` has just played from `state`. This overwrites the
    /// endings in `trials`.
    pub fn examine(&mut self, route: &Route, state: &Match, plays: &Plays, trials: &mut Trials) {
        let exchanges = trials.conflicting_exchanges(state, plays);
        let may_be_luck = trials.has_action_drawn();
        for (exchange, mut subjects) in exchanges {
            let families = families(state.game(), plays, exchange);
            if let Some(best) = self.best.get(&families) {
                subjects.retain(|subject| (subject.severity(), route.steps.len()) < best.rank());
            }
            if may_be_luck {
                if !self.is_worth_testing(&families, &subjects) {
                    continue;
                }
                let biased = biased_subjects(state, plays, exchange, trials);
                subjects.retain(|subject| biased.contains(subject));
            }
            if let Some(&subject) = subjects.first() {
                self.best
                    .insert(families, Example { route: route.clone(), plays: *plays, exchange, subject });
            }
        }
    }

    /// Ruling luck out is costly, so a difference that keeps coming up is tested ever more rarely.
    fn is_worth_testing(&mut self, families: &Families, subjects: &[Subject]) -> bool {
        let mut is_due = false;
        for &subject in subjects {
            let times_seen = self.times_seen.entry((families.clone(), subject)).or_default();
            *times_seen += 1;
            is_due |= times_seen.is_power_of_two();
        }
        is_due
    }

    /// The examples, the most severe first.
    pub fn into_examples(self) -> Vec<Example> {
        let mut examples: Vec<Example> = self.best.into_values().collect();
        examples.sort_by_key(Example::rank);
        examples
    }
}

fn families(game: &Game, plays: &Plays, exchange: Exchange) -> Families {
    let mut families = [exchange.earlier, exchange.later].map(|seat| match plays[seat] {
        Play::Act(action) => Some(game.schema().rows[action.row()].family.clone()),
        Play::Nothing | Play::Forfeit(_) => None,
    });
    families.sort();
    families
}
