//! Ratings by maximum likelihood in the Bradley-Terry model, where a draw is half a win.
//!
//! The intervals come from the sandwich estimator. It measures how the scores scatter, instead of
//! taking each game for the toss of a coin, so draws narrow the intervals as they should.

use super::matrix::{Matrix, dot};
use super::{DEVIATIONS_95, ELO_PER_LOG_ODDS, Tally, expected_score};

const MAX_ITERATIONS: usize = 200;
/// The longest step of Newton's method, in Elo. A full step can overshoot where the likelihood is nearly flat.
const MAX_STEP: f64 = 200.0;
const TOLERANCE: f64 = 1e-6;

/// An Elo rating, relative to the mean of all the players, which is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub elo: f64,
    /// The 95% interval reaches this far to each side.
    pub margin: f64,
}

pub(crate) fn ratings(tally: &Tally) -> Vec<Rating> {
    let mut elos = vec![0.0; tally.players()];
    for _ in 0..MAX_ITERATIONS {
        let fit = Fit::at(&elos, tally);
        let step = fit.information.inverse().times(&fit.gradient);
        let longest = ELO_PER_LOG_ODDS * step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        if longest < TOLERANCE {
            break;
        }
        let scale = ELO_PER_LOG_ODDS * (MAX_STEP / longest).min(1.0);
        elos.iter_mut().zip(step).for_each(|(elo, part)| *elo += scale * part);
    }
    let Fit { information, gradient_variance, .. } = Fit::at(&elos, tally);
    let inflation = tally.design_effect() * small_sample_factor(tally);
    let rating = |(elo, influence): (f64, Vec<f64>)| {
        let variance = inflation * dot(&influence, &gradient_variance.times(&influence));
        Rating {
            elo,
            margin: ELO_PER_LOG_ODDS * wilson_margin(DEVIATIONS_95 * variance.sqrt(), tally.players()),
        }
    };
    elos.into_iter().zip(information.inverse().rows).map(rating).collect()
}

/// Turns a margin of so many deviations, in log odds, into that of Wilson's interval.
///
/// Near a perfect score the deviation grows faster than the lead, so that the plain margin would make a better
/// score less sure of being ahead. For a lead over the others, Wilson's margin is `2 asinh(margin / 2)`.
fn wilson_margin(margin: f64, players: usize) -> f64 {
    // A rating is measured from the mean of all players, which is nearer than the mean of the others.
    let lead_per_rating = players as f64 / (players - 1) as f64;
    2.0 * (lead_per_rating * margin / 2.0).asinh() / lead_per_rating
}

/// How well some ratings explain the games. The derivatives are by log odds.
struct Fit {
    /// Each player's points beyond those expected: the slope of the log likelihood.
    gradient: Vec<f64>,
    /// The curvature of the log likelihood, plus a constant that keeps the mean rating at 0.
    information: Matrix,
    /// The variance of `gradient`.
    gradient_variance: Matrix,
}

impl Fit {
    fn at(elos: &[f64], tally: &Tally) -> Fit {
        let players = elos.len();
        let mut fit = Fit {
            gradient: vec![0.0; players],
            information: Matrix::filled(players, 1.0),
            gradient_variance: Matrix::filled(players, 0.0),
        };
        // The prior is one extra game for each player, shared among its opponents and as likely won as drawn or lost.
        // It keeps the rating for a perfect score finite, and the interval for a run of draws above zero.
        let prior_games = 1.0 / (players - 1) as f64;
        for (player, other) in pairs(players) {
            let meetings = tally.between(player, other);
            let expected = expected_score(elos[player] - elos[other]);
            let games = meetings.games as f64 + prior_games;
            let gradient = meetings.points() + prior_games / 2.0 - games * expected;
            fit.gradient[player] += gradient;
            fit.gradient[other] -= gradient;
            fit.information.add_difference_term(player, other, games * expected * (1.0 - expected));
            let prior_error = prior_games
                * [0.0, 0.5, 1.0].map(|score| (score - expected).powi(2)).iter().sum::<f64>()
                / 3.0;
            fit.gradient_variance.add_difference_term(
                player,
                other,
                meetings.squared_error(expected) + prior_error,
            );
        }
        fit
    }
}

/// Corrects the variance for degrees of freedom: fitted ratings leave smaller residuals than the true ones do.
fn small_sample_factor(tally: &Tally) -> f64 {
    let games: u64 = pairs(tally.players()).map(|(player, other)| tally.between(player, other).games).sum();
    1.0 + (tally.players() - 1) as f64 / games.max(1) as f64
}

fn pairs(players: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..players).flat_map(|player| (0..player).map(move |other| (player, other)))
}
