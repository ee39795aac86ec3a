//! Plays one step in seat order and in others, and keeps count of the effort.

use super::difference::{Subject, differing_subjects};
use crate::engine::{Match, Order, Play, Plays, Reordering, SEAT_ORDER, StepError, Streams};

/// One unit of effort, in operations: about the simulator's own overhead for a step.
const OPERATIONS_PER_EFFORT: u64 = 1_000;

pub(super) struct Trials {
    /// The last step, in seat order.
    pub usual: Ending,
    /// The last step that was played in another order.
    pub other: Ending,
    streams: Streams,
    pub effort_left: u64,
    pub steps_tried: u64,
}

/// The state after a step, and the error if the step failed.
pub(super) struct Ending {
    pub state: Match,
    pub error: Option<StepError>,
}

/// Two seats, of which the later one's action is to run just before the earlier one's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Exchange {
    pub earlier: usize,
    pub later: usize,
}

impl Exchange {
    pub fn order(self) -> Order {
        let mut order = SEAT_ORDER;
        order[self.earlier..=self.later].rotate_right(1);
        order
    }
}

impl Trials {
    pub fn new(any_state: &Match, effort: u64) -> Trials {
        let ending = || Ending { state: any_state.clone(), error: None };
        Trials {
            usual: ending(),
            other: ending(),
            streams: Streams::default(),
            effort_left: effort,
            steps_tried: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.effort_left == 0
    }

    pub fn spend(&mut self, operations: u64) {
        self.effort_left = self.effort_left.saturating_sub(1 + operations / OPERATIONS_PER_EFFORT);
    }

    /// Plays the step as a match would.
    pub fn play_as_usual(&mut self, state: &Match, plays: &Plays) {
        self.play_with(state, plays, Streams::default());
    }

    pub fn play_with(&mut self, state: &Match, plays: &Plays, streams: Streams) {
        self.streams = streams;
        self.usual.play(state, plays, SEAT_ORDER, &mut self.streams);
        self.spend(self.usual.state.recent_work());
    }

    /// Replays the last step in `order` with the same draws, and returns what differs, the most severe first.
    pub fn replay(&mut self, state: &Match, plays: &Plays, order: Order) -> Vec<Subject> {
        self.other.play(state, plays, order, &mut self.streams);
        self.spend(self.other.state.recent_work());
        differing_subjects(&self.usual, &self.other)
    }

    /// Whether an action of the last step drew at random, in any order that was tried.
    pub fn has_action_drawn(&self) -> bool {
        self.streams.has_action_drawn
    }

    /// The exchanges that change the last step, each with what it changes.
    pub fn conflicting_exchanges(&mut self, state: &Match, plays: &Plays) -> Vec<(Exchange, Vec<Subject>)> {
        let priority = |seat: usize| state.game().priority_of(plays[seat]);
        let rivals_of = |later: usize| {
            let has_action = matches!(plays[later], Play::Act(_));
            (0..later).rev().filter(move |&earlier| has_action && priority(earlier) == priority(later))
        };
        let mut found = Vec::new();
        if state.acting().all(|seat| rivals_of(seat).next().is_none()) {
            return found;
        }
        self.steps_tried += 1;
        // Nearly every step is unchanged in reverse order, so one replay settles it however many players
        // there are.
        let mut backwards = SEAT_ORDER;
        backwards[..state.game().players().len()].reverse();
        if self.replay(state, plays, backwards).is_empty() {
            return found;
        }
        // An action is moved forward past one rival at a time, so each new difference is due to the last
        // rival passed.
        for later in state.acting() {
            let mut explained = Vec::new();
            for earlier in rivals_of(later) {
                let exchange = Exchange { earlier, later };
                let mut subjects = self.replay(state, plays, exchange.order());
                subjects.retain(|subject| !explained.contains(subject));
                if !subjects.is_empty() {
                    explained.extend_from_slice(&subjects);
                    found.push((exchange, subjects));
                }
            }
        }
        found
    }
}

impl Ending {
    fn play(&mut self, from: &Match, plays: &Plays, order: Order, streams: &mut Streams) {
        self.state.clone_from(from);
        self.error = self.state.advance_reordered(plays, Reordering { order, streams }).err();
    }

    /// Whether another step can follow.
    pub fn goes_on(&self) -> bool {
        self.error.is_none() && !self.state.is_over()
    }
}
