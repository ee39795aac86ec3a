//! Turns the players' `estimate`s into a side's lead, and a lead into a payoff.

use super::clock::{Clock, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::engine::{MAX_SEATS, Match, Rng};

/// No lead is larger, so that a search can keep larger numbers for real results.
pub(super) const MAX_LEAD: i64 = 1 << 50;
/// No lead is worth as much as a real result.
const MAX_PAYOFF: f64 = 0.9;
const MATCHES_FOR_SCALE: u64 = 8;
const STEPS_FOR_SCALE: u64 = 40;
/// A lead of this many times the usual one gives about two thirds of a win's payoff.
const DECISIVE_LEAD: f64 = 2.0;

/// How far each side's estimate is ahead of the best other side that is still in the match.
///
/// A side's estimate is the sum of its players'. A side that is alone has its own estimate as its lead.
pub(super) fn leads(state: &mut Match) -> Result<[i64; MAX_SEATS], Diagnostic> {
    let mut by_seat = [0; MAX_SEATS];
    if let Some(estimates) = state.estimates()? {
        by_seat[..estimates.len()].copy_from_slice(estimates);
    }
    let schema = state.game().schema();
    let mut totals = [0_i64; MAX_SEATS];
    for (seat, &estimate) in by_seat.iter().enumerate().take(schema.players.len()) {
        totals[schema.side_of(seat)] += estimate.clamp(-MAX_LEAD, MAX_LEAD);
    }
    let mut leads = [0; MAX_SEATS];
    for (side, lead) in leads.iter_mut().enumerate().take(schema.side_count()) {
        let rivals = state.alive().map(|seat| schema.side_of(seat)).filter(|&other| other != side);
        let best_rival = rivals.map(|other| totals[other]).max().unwrap_or(0);
        *lead = (totals[side] - best_rival).clamp(-MAX_LEAD, MAX_LEAD);
    }
    Ok(leads)
}

/// What a lead is worth beside a win. An estimate has no unit, so this is learnt from random play.
#[derive(Clone, Copy)]
pub(super) struct LeadScale {
    /// The lead that is worth nothing. A side that is alone is judged by what it gains from here.
    origin: f64,
    usual_lead: f64,
}

impl LeadScale {
    pub fn measure(known: &Match, side: usize, rng: &mut Rng, clock: &mut Clock) -> Result<LeadScale, Halt> {
        let mut state = known.clone();
        let is_alone = known.game().schema().side_count() == 1;
        let origin = if is_alone { leads(&mut state)?[side] as f64 } else { 0.0 };
        let (mut squares, mut samples) = (0.0, 0.0);
        for _ in 0..MATCHES_FOR_SCALE {
            state.clone_from(known);
            state.reseed(rng.next());
            while !state.is_over() && state.steps() < known.steps() + STEPS_FOR_SCALE {
                let lead = leads(&mut state)?[side] as f64 - origin;
                (squares, samples) = (squares + lead * lead, samples + 1.0);
                let next_step = state.steps() + 1;
                clock.play_out(&mut state, rng, next_step)?;
            }
        }
        Ok(LeadScale { origin, usual_lead: f64::sqrt(squares / samples).max(1.0) })
    }

    /// The scale on which a lead must be `factor` times as large to be worth the same.
    pub fn times(self, factor: f64) -> LeadScale {
        LeadScale { usual_lead: factor * self.usual_lead, ..self }
    }

    pub fn payoff(self, lead: i64) -> f64 {
        let size = (lead as f64 - self.origin) / (DECISIVE_LEAD * self.usual_lead);
        MAX_PAYOFF * size / (1.0 + size * size).sqrt()
    }
}
