//! The sequential test of two agents, on a tournament's games in the order of their numbers.

use crate::base::statistics::{Sprt, SprtPlan, Verdict};

/// The test gives up after this many pairs of cycles in a row that bring no evidence.
const MAX_FRUITLESS_CYCLE_PAIRS: u32 = 20;

pub(super) struct SequentialTest {
    pub sprt: Sprt,
    pub verdict: Option<Verdict>,
    /// The games of the current two cycles.
    games: Vec<TestGame>,
    /// The scores of the trials that repeat an earlier one. They count if the agents turn out to vary.
    repeats: Vec<f64>,
    fruitless_cycle_pairs: u32,
    /// Whether an agent has chosen an action in any game.
    pub has_answers: bool,
}

pub(super) struct TestGame {
    /// The first agent's score. An unfinished game has none.
    pub score: Option<f64>,
    pub is_new: bool,
    pub pairing_varies: bool,
    pub unanswered: bool,
}

impl SequentialTest {
    pub fn new(plan: SprtPlan) -> SequentialTest {
        SequentialTest {
            sprt: Sprt::new(plan),
            verdict: None,
            games: Vec::new(),
            repeats: Vec::new(),
            fruitless_cycle_pairs: 0,
            has_answers: false,
        }
    }

    /// Whether there is a verdict, or further games cannot be expected to bring one.
    pub fn has_stopped(&self) -> bool {
        self.verdict.is_some() || self.fruitless_cycle_pairs >= MAX_FRUITLESS_CYCLE_PAIRS
    }

    /// A trial is two games on one map with the seats exchanged, so that a better seat decides nothing.
    /// The verdict waits for such a pair on every map, so that the first maps do not decide it.
    pub fn add(&mut self, game: TestGame, boards: usize) {
        let varies = game.pairing_varies;
        self.has_answers |= !game.unanswered;
        self.games.push(game);
        if self.games.len() < 2 * boards {
            return;
        }
        self.fruitless_cycle_pairs += 1;
        let (first_cycle, second_cycle) = self.games.split_at(boards);
        for (one, other) in first_cycle.iter().zip(second_cycle) {
            if one.unanswered && other.unanswered {
                continue;
            }
            let score = one.score.zip(other.score).map(|(one, other)| one.midpoint(other));
            if varies || (one.is_new && other.is_new) {
                self.fruitless_cycle_pairs = 0;
                score.into_iter().for_each(|score| self.sprt.add(score));
            } else {
                self.repeats.extend(score);
            }
        }
        if varies {
            self.repeats.drain(..).for_each(|score| self.sprt.add(score));
        }
        self.games.clear();
        self.verdict = self.sprt.verdict();
    }
}
