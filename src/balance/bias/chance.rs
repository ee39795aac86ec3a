//! Distinguishes bias from luck, in a step whose actions draw at random.
//!
//! The same draws can give two outcomes in a fair game: whoever takes a card second picks from a smaller
//! deck. So the step is played with many draws, and only what differs on average is a bias.

use rustc_hash::FxHashMap;

use super::difference::Subject;
use super::trial::{Ending, Exchange, Trials};
use crate::base::value::Type;
use crate::engine::{Match, Plays, Rng, Streams};

const SAMPLES: usize = 400;
/// A fair step differs by this many standard errors less than once in a million times.
const STANDARD_ERRORS: f64 = 5.0;

/// The subjects in which the two orders differ beyond luck.
pub(super) fn biased_subjects(
    state: &Match,
    plays: &Plays,
    exchange: Exchange,
    trials: &mut Trials,
) -> Vec<Subject> {
    let mut gaps = Gaps::default();
    let mut rng = Rng::new(state.generator() as u64);
    for _ in 0..SAMPLES {
        if trials.is_spent() {
            break;
        }
        trials.play_with(state, plays, Streams::independent(&mut rng));
        for subject in trials.replay(state, plays, exchange.order()) {
            gaps.measure(subject, &trials.usual, &trials.other);
        }
    }
    let is_beyond_luck = |gap: &Gap| gap.sum.abs() > STANDARD_ERRORS * gap.sum_of_squares.sqrt();
    gaps.0.iter().filter(|(_, gap)| is_beyond_luck(gap)).map(|(&(subject, ..), _)| subject).collect()
}

/// The differences between the two orders, keyed by a subject and two indices that identify one of its
/// measures.
#[derive(Default)]
struct Gaps(FxHashMap<(Subject, usize, usize), Gap>);

/// The differences in one measure. In a fair step their mean is 0.
#[derive(Default)]
struct Gap {
    sum: f64,
    sum_of_squares: f64,
}

impl Gaps {
    fn measure(&mut self, subject: Subject, usual: &Ending, other: &Ending) {
        let has_failed = usual.error.is_some();
        let (usual, other) = (&usual.state, &other.state);
        match subject {
            Subject::Error => self.add((subject, 0, 0), has_failed.into(), (!has_failed).into()),
            Subject::Result => {
                for seat in 0..usual.game().players().len() {
                    let measures = |state: &Match| {
                        let (has_won, lasted) = state.fate(seat);
                        [has_won, lasted == i64::MAX, state.is_over(), state.is_alive(seat)].map(i64::from)
                    };
                    for (part, (one, another)) in measures(usual).into_iter().zip(measures(other)).enumerate()
                    {
                        self.add((subject, seat, part), one, another);
                    }
                }
            }
            Subject::Variable(place) => {
                let variable = &usual.game().schema().variables[place];
                for index in 0..variable.count {
                    for found in usual.value(variable, index).differences(other.value(variable, index)) {
                        // Members have no mean, so each one's frequency is a measure of its own.
                        if matches!(variable.ty, Type::Member(_)) {
                            self.add((subject, index, found.own as usize), 1, 0);
                            self.add((subject, index, found.other as usize), 0, 1);
                        } else {
                            self.add((subject, index, found.part), found.own, found.other);
                        }
                    }
                }
            }
        }
    }

    fn add(&mut self, measure: (Subject, usize, usize), usual: i64, other: i64) {
        if usual != other {
            let difference = (i128::from(usual) - i128::from(other)) as f64;
            let gap = self.0.entry(measure).or_default();
            gap.sum += difference;
            gap.sum_of_squares += difference * difference;
        }
    }
}
