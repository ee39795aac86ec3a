//! Shares of matches: how well they are known, and whether they differ.

use super::DEVIATIONS_95;

/// The 95% interval of a share: Wilson's, with an exact bound where a count is only just above 0.
///
/// Wilson's own bound is too high there, and would hold a rare event's share only 84% of the time.
pub(crate) fn share_interval(count: u64, trials: u64) -> [f64; 2] {
    [lower_bound(count, trials), 1.0 - lower_bound(trials - count, trials)]
}

fn lower_bound(count: u64, trials: u64) -> f64 {
    /// The Poisson means that give at least 0, 1, 2 and 3 events with a chance of 5%.
    const RARE: [f64; 4] = [0.0, 0.051_293, 0.355_362, 0.817_691];
    let (successes, trials, square) = (count as f64, trials as f64, DEVIATIONS_95 * DEVIATIONS_95);
    if count < RARE.len() as u64 {
        return RARE[count as usize] / trials;
    }
    let reach = DEVIATIONS_95 * (successes * (trials - successes) / trials + square / 4.0).sqrt();
    (successes + square / 2.0 - reach) / (trials + square)
}

/// Whether two to eight counts differ by more than noise: Pearson's test, at the 5% level.
///
/// Gives `None` if the counts are too small for the test.
pub(crate) fn counts_differ(counts: &[u64]) -> Option<bool> {
    const CHI_SQUARED_95: [f64; 7] = [3.841, 5.991, 7.815, 9.488, 11.070, 12.592, 14.067];
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    (expected >= 5.0).then(|| statistic > CHI_SQUARED_95[counts.len() - 2])
}

/// How far the largest of some counts is above the smallest, as a share of their sum.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub size: f64,
    variance: f64,
}

impl Gap {
    /// At least one count must be above 0.
    pub fn of(counts: &[u64]) -> Gap {
        let most = counts.iter().copied().max().unwrap_or(0) as f64;
        let fewest = counts.iter().copied().min().unwrap_or(0) as f64;
        let total = counts.iter().sum::<u64>() as f64;
        // Adding one to each count keeps the variance above zero when one side has won all of a few matches.
        let (high, low) = ((most + 1.0) / (total + 2.0), (fewest + 1.0) / (total + 2.0));
        Gap { size: (most - fewest) / total, variance: (high + low - (high - low).powi(2)) / (total + 2.0) }
    }

    /// Whether two gaps differ by no more than noise.
    pub fn is_like(self, other: Gap) -> bool {
        (self.size - other.size).abs() <= DEVIATIONS_95 * (self.variance + other.variance).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::{Gap, counts_differ, share_interval};

    #[test]
    fn intervals_are_those_of_wilsons_formula() {
        // Worked out with the formula's usual form, in shares.
        for (count, trials, known) in [(50, 100, [0.4038, 0.5962]), (81, 263, [0.2553, 0.3662])] {
            let [low, high] = share_interval(count, trials);
            assert!((low - known[0]).abs() < 1e-4 && (high - known[1]).abs() < 1e-4, "{low} to {high}");
        }
    }

    #[test]
    fn an_interval_holds_its_own_share_and_stays_within_0_and_1() {
        for trials in 1..60 {
            for count in 0..=trials {
                let ([low, high], share) = (share_interval(count, trials), count as f64 / trials as f64);
                assert!(0.0 <= low && low <= share && share <= high && high <= 1.0, "{count} of {trials}");
            }
        }
    }

    /// `--nocapture` shows the coverage.
    #[test]
    fn intervals_hold_the_true_share_95_times_in_100() {
        const STUDIES: u32 = 4000;
        let mut rng = Rng::with_seed(1);
        for trials in [20, 100, 1000, 10_000] {
            let mut line = format!("{trials:>6} matches:");
            for truth in [0.000_17, 0.0017, 0.01, 0.054, 0.25, 0.473, 0.99] {
                let holds = |_: &u32| {
                    let [low, high] = share_interval(binomial(trials, truth, &mut rng), trials);
                    (low..=high).contains(&truth)
                };
                let coverage = (0..STUDIES).filter(holds).count() as f64 / f64::from(STUDIES);
                line += &format!("  {truth}: {:.1}%", 100.0 * coverage);
                assert!(coverage > 0.925, "{line}");
                // With many events, an interval that is wider than it need be is a fault too.
                assert!(coverage < 0.965 || trials as f64 * truth.min(1.0 - truth) < 20.0, "{line}");
            }
            println!("{line}");
        }
    }

    /// A binomial sample. It draws the distance from each success to the next, to be quick for many trials.
    fn binomial(trials: u64, chance: f64, rng: &mut Rng) -> u64 {
        if chance > 0.5 {
            return trials - binomial(trials, 1.0 - chance, rng);
        }
        let (mut tried, per_failure) = (0.0, (1.0 - chance).ln());
        let is_within = |_: &u64| {
            tried += ((1.0 - rng.f64()).ln() / per_failure).floor() + 1.0;
            tried <= trials as f64
        };
        (0..).take_while(is_within).count() as u64
    }

    #[test]
    fn equal_seats_are_called_unequal_5_times_in_100() {
        let mut rng = Rng::with_seed(2);
        for seats in 2..=8 {
            let is_false_alarm = |_: &u32| {
                let mut wins = vec![0; seats];
                (0..500).for_each(|_| wins[rng.usize(..seats)] += 1);
                counts_differ(&wins) == Some(true)
            };
            let alarms = (0..2000).filter(is_false_alarm).count();
            assert!((65..=135).contains(&alarms), "{alarms} in 2,000 with {seats} seats");
        }
        assert_eq!(counts_differ(&[60, 40]), Some(true));
        assert_eq!(counts_differ(&[4, 0]), None);
    }

    #[test]
    fn gaps_are_told_apart_only_with_enough_matches() {
        assert_eq!(Gap::of(&[50, 20, 30]).size, 0.3);
        assert!(Gap::of(&[55, 45]).is_like(Gap::of(&[50, 50])));
        assert!(!Gap::of(&[5500, 4500]).is_like(Gap::of(&[5000, 5000])));
    }
}
