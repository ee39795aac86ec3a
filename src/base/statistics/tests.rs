//! Answers worked out on paper, and simulated players of known strength. `--nocapture` shows the rates.

use fastrand::Rng;

use super::{Sprt, SprtPlan, Tally, Verdict, ratings};

const PLAN: SprtPlan = SprtPlan { margin: 50.0, alpha: 0.05, beta: 0.05 };

/// How simulated games differ from a toss of a coin: a rate of draws, and an advantage for the first seat.
#[derive(Clone, Copy, Debug)]
struct Conditions {
    draws: f64,
    seat_advantage: f64,
}

const CONDITIONS: [Conditions; 4] = [
    Conditions { draws: 0.0, seat_advantage: 0.0 },
    Conditions { draws: 0.6, seat_advantage: 0.0 },
    Conditions { draws: 0.0, seat_advantage: 0.4 },
    Conditions { draws: 0.6, seat_advantage: 0.4 },
];

impl Conditions {
    /// The first seat's score. Over both orders of the seats, its mean is what Elo's formula says.
    fn play(self, lead: f64, rng: &mut Rng) -> f64 {
        let fair = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
        let mean = fair + self.seat_advantage * fair.min(1.0 - fair);
        let half_draws = self.draws * mean.min(1.0 - mean);
        match rng.f64() {
            roll if roll < mean - half_draws => 1.0,
            roll if roll < mean + half_draws => 0.5,
            _ => 0.0,
        }
    }
}

fn add_game(tally: &mut Tally, first: usize, second: usize, score: f64) {
    tally.add(&[(first, 1 + usize::from(score < 0.5)), (second, 1 + usize::from(score > 0.5))]);
}

/// Each pairing is two players, and the wins, draws and losses of the first of them.
fn tally_of(players: usize, pairings: &[(usize, usize, [usize; 3])]) -> Tally {
    let mut tally = Tally::new(players);
    for &(first, second, counts) in pairings {
        for (count, score) in counts.into_iter().zip([1.0, 0.5, 0.0]) {
            (0..count).for_each(|_| add_game(&mut tally, first, second, score));
        }
    }
    tally
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

#[test]
fn two_players_as_on_paper() {
    // With the prior's extra game, 7.5 points to 2.5: odds of 3, and 400 log 3 = 190.85.
    let rated = ratings(&tally_of(2, &[(0, 1, [6, 2, 1])]));
    assert_near(rated[0].elo, 95.42);
    assert_near(rated[1].elo, -95.42);
    // The squared error is 6/16 + 2/16 + 9/16 + 11/48 and the information is 10 * 3/16, so the difference
    // has a deviation of sqrt(62/48 * 10/9) / 1.875 = 0.63893 in log odds. Wilson's margin is then
    // 2 asinh(1.959964 * 0.63893 / 2) = 1.18222.
    assert_near(rated[0].margin, 1.18222 * 173.7178 / 2.0);
}

#[test]
fn a_better_score_is_never_less_sure_of_being_ahead() {
    let lowest = |score: [usize; 3]| {
        let rating = ratings(&tally_of(2, &[(0, 1, score)]))[0];
        rating.elo - rating.margin
    };
    assert!(lowest([8, 0, 0]) > lowest([6, 2, 0]) && lowest([6, 2, 0]) > 0.0);
    for games in (1..=24).chain([60]) {
        for (wins, draws) in (0..=games).flat_map(|wins| (0..=games - wins).map(move |draws| (wins, draws))) {
            let losses = games - wins - draws;
            let before = lowest([wins, draws, losses]);
            assert!(draws == 0 || lowest([wins + 1, draws - 1, losses]) >= before, "{wins}-{draws}-{losses}");
            assert!(
                losses == 0 || lowest([wins, draws + 1, losses - 1]) >= before,
                "{wins}-{draws}-{losses}"
            );
        }
    }
}

#[test]
fn three_players_as_on_paper() {
    // With half of the prior's game each, the odds are 1.25 / 0.25 = 5, 3.75 / 0.75 = 5 and 6.25 / 0.25 = 25.
    let rated = ratings(&tally_of(3, &[(0, 1, [1, 0, 0]), (1, 2, [3, 1, 0]), (0, 2, [6, 0, 0])]));
    for (rating, wanted) in rated.iter().zip([279.59, 0.0, -279.59]) {
        assert_near(rating.elo, wanted);
    }
}

#[test]
fn extreme_results_are_finite() {
    let rated = ratings(&tally_of(2, &[(0, 1, [10, 0, 0])]));
    assert_near(rated[0].elo - rated[1].elo, 400.0 * 21f64.log10());
    let ladder: Vec<_> = (0..20).flat_map(|low| (0..low).map(move |high| (high, low, [500, 0, 0]))).collect();
    let rated = ratings(&tally_of(20, &ladder));
    assert!(rated.is_sorted_by(|better, worse| better.elo > worse.elo + 100.0), "{rated:?}");
    for tally in [tally_of(20, &ladder), tally_of(3, &[]), tally_of(3, &[(0, 1, [0, 50, 0])])] {
        for rating in ratings(&tally) {
            assert!(rating.elo.is_finite() && rating.margin.is_finite() && rating.margin > 0.0);
        }
    }
}

/// The share of the intervals that hold the true rating. The strengths are spread evenly around 0.
fn coverage(players: usize, spread: f64, mut play_all: impl FnMut(&[f64], &mut Tally)) -> f64 {
    let strength = |player: usize| spread * (player as f64 / (players - 1) as f64 - 0.5);
    let strengths: Vec<f64> = (0..players).map(strength).collect();
    let trials = 4000 / players;
    let mut covered = 0;
    for _ in 0..trials {
        let mut tally = Tally::new(players);
        play_all(&strengths, &mut tally);
        let rated = ratings(&tally).into_iter().zip(&strengths);
        covered += rated.filter(|(rating, truth)| (rating.elo - **truth).abs() <= rating.margin).count();
    }
    covered as f64 / (trials * players) as f64
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100() {
    let mut rng = Rng::with_seed(1);
    let fields =
        [(2, 0.0, 200), (2, 200.0, 200), (2, 100.0, 20), (6, 400.0, 20), (30, 800.0, 2), (30, 800.0, 10)];
    for (players, spread, games) in fields {
        for conditions in CONDITIONS {
            let share = coverage(players, spread, |strengths, tally| {
                for (first, second) in (0..players * players).map(|pair| (pair / players, pair % players)) {
                    for _ in (0..games / 2).filter(|_| first != second) {
                        let score = conditions.play(strengths[first] - strengths[second], &mut rng);
                        add_game(tally, first, second, score);
                    }
                }
            });
            println!("{players} players, {spread} Elo apart, {games} games, {conditions:?}: {share:.3}");
            let most = if conditions.seat_advantage > 0.0 { 0.995 } else { 0.975 };
            assert!((0.93..=most).contains(&share));
        }
    }
}

#[test]
fn intervals_hold_in_games_of_many_seats() {
    let mut rng = Rng::with_seed(2);
    for (players, seats) in [(2, 4), (3, 4), (4, 4), (8, 3), (8, 8)] {
        let share = coverage(players, 300.0, |strengths, tally| {
            let mut order: Vec<usize> = (0..players).collect();
            for _ in 0..100 {
                rng.shuffle(&mut order);
                // In a race of exponential times, each two runners keep to Elo's formula.
                let mut run =
                    |player: usize| (player, -rng.f64().ln() / 10f64.powf(strengths[player] / 400.0));
                let times: Vec<_> = (0..seats).map(|seat| run(order[seat % players])).collect();
                let rank = |time: f64| 1 + times.iter().filter(|other| other.1 < time).count();
                tally.add(&times.iter().map(|&(player, time)| (player, rank(time))).collect::<Vec<_>>());
            }
        });
        println!("{players} players in {seats} seats: {share:.3}");
        assert!((0.93..=0.98).contains(&share));
    }
}

/// The verdict, and how many games it took.
fn test_until_decided(plan: SprtPlan, mut play_pair: impl FnMut() -> f64) -> (Verdict, usize) {
    let mut test = Sprt::new(plan);
    for pairs in 1.. {
        test.add(play_pair());
        if let Some(verdict) = test.verdict() {
            return (verdict, 2 * pairs);
        }
    }
    unreachable!()
}

#[test]
fn sequential_test_as_on_paper() {
    // 0.8 * 1.1429^n + 0.2 * 1.6980^n first reaches 40 at n = 10.
    assert_eq!(test_until_decided(PLAN, || 1.0), (Verdict::Stronger(0), 20));
    assert_eq!(test_until_decided(PLAN, || 0.0), (Verdict::Stronger(1), 20));
    // A lead of 50 Elo gives each level pair a likelihood ratio of 0.8571.
    // 0.8571^n is first below 0.05 at n = 20.
    assert_eq!(test_until_decided(PLAN, || 0.5), (Verdict::Even, 40));
}

#[test]
fn sequential_test_keeps_to_its_error_rates() {
    const TRIALS: usize = 400;
    let mut rng = Rng::with_seed(3);
    let loose = SprtPlan { margin: 100.0, alpha: 0.2, beta: 0.1 };
    let cases = [
        (PLAN, 0.0, Verdict::Even, PLAN.alpha),
        (PLAN, 50.0, Verdict::Stronger(0), PLAN.beta),
        (PLAN, -200.0, Verdict::Stronger(1), 0.001),
        (loose, 0.0, Verdict::Even, loose.alpha),
        (loose, -100.0, Verdict::Stronger(1), loose.beta),
    ];
    for (plan, lead, right, allowed) in cases {
        for conditions in CONDITIONS {
            let (mut errors, mut all_games) = (0, 0);
            for _ in 0..TRIALS {
                let (verdict, games) = test_until_decided(plan, || {
                    conditions.play(lead, &mut rng).midpoint(1.0 - conditions.play(-lead, &mut rng))
                });
                errors += usize::from(verdict != right);
                all_games += games;
            }
            let (rate, games) = (errors as f64 / TRIALS as f64, all_games / TRIALS);
            println!("margin {}, lead {lead}, {conditions:?}: {rate:.3} wrong, {games} games", plan.margin);
            assert!(rate <= allowed + 2.5 * (allowed / TRIALS as f64).sqrt());
        }
    }
}
