//! Guesses which actions are best, since alpha-beta prunes most when it tries those first.

use crate::engine::{Action, Fingerprint, Rng};

const HISTORY_SLOTS: usize = 1 << 12;
const KILLER_LEVELS: usize = 64;
/// Each history score starts below this, at random, so that matches differ where actions are equally good.
const NOISE: usize = 4;
const FIRST: i64 = i64::MAX;

pub(super) struct MoveOrder {
    /// How often, and in how deep a search, each action of a seat has been the best. Some actions share a slot.
    history: Vec<i64>,
    /// By level: the action that was last too good for the other side to allow.
    killers: [[Option<Action>; 2]; KILLER_LEVELS],
}

impl MoveOrder {
    pub fn new(rng: &mut Rng) -> MoveOrder {
        let history = (0..HISTORY_SLOTS).map(|_| rng.below(NOISE) as i64).collect();
        MoveOrder { history, killers: [[None; 2]; KILLER_LEVELS] }
    }

    /// Lets what earlier turns have taught count for less.
    pub fn age(&mut self) {
        self.history.iter_mut().filter(|score| score.abs() > NOISE as i64).for_each(|score| *score /= 2);
    }

    /// The higher, the sooner an action is tried. `best` is what an earlier search of the position chose.
    pub fn merit(&self, seat: usize, level: usize, action: Action, best: Option<Action>) -> i64 {
        let [killer, older_killer] = self.killers[level % KILLER_LEVELS];
        match [best, killer, older_killer].iter().position(|&favourite| favourite == Some(action)) {
            Some(place) => FIRST - place as i64,
            None => self.history[slot(seat, action)],
        }
    }

    pub fn note_cutoff(&mut self, seat: usize, level: usize, action: Action, depth: u32) {
        self.history[slot(seat, action)] += i64::from(depth * depth);
        let killers = &mut self.killers[level % KILLER_LEVELS];
        if killers[0] != Some(action) {
            *killers = [Some(action), killers[0]];
        }
    }

    /// Notes an action that was tried in vain before the one that caused a cutoff.
    pub fn note_miss(&mut self, seat: usize, action: Action, depth: u32) {
        self.history[slot(seat, action)] -= i64::from(depth);
    }
}

fn slot(seat: usize, action: Action) -> usize {
    Fingerprint::EMPTY.with(action.key()).with(seat as u64).slot(HISTORY_SLOTS)
}
