//! What a side can commit to for the rest of a round: a plan for each of its players.

use super::refusal::Refusal;
use crate::agents::plans::{Plan, all_plans};
use crate::engine::{MAX_SEATS, Match, Play};

pub(super) const MAX_CHOICES: usize = 100_000;

/// By seat: the plays that are yet to be made in a round.
pub(super) type Commitments<'a> = [&'a [Play]; MAX_SEATS];

/// A choice is a number whose digits pick one plan for each seat, the first seat's lowest.
pub(super) struct Choices {
    by_seat: Vec<(usize, Vec<Plan>)>,
    pub count: usize,
}

impl Choices {
    pub fn of_side(state: &mut Match, side: usize) -> Result<Choices, Refusal> {
        let mut choices = Choices { by_seat: Vec::new(), count: 1 };
        for seat in state.alive() {
            let may_act = state.is_acting(seat) || state.steps_left_in_round() > 1;
            if may_act && state.game().schema().side_of(seat) == side {
                let plans =
                    all_plans(state, seat, MAX_CHOICES / choices.count)?.ok_or(Refusal::TooManyPlans)?;
                choices.count *= plans.len();
                choices.by_seat.push((seat, plans));
            }
        }
        Ok(choices)
    }

    pub fn plans(&self, mut choice: usize) -> impl Iterator<Item = (usize, &Plan)> {
        self.by_seat.iter().map(move |(seat, plans)| {
            let plan = &plans[choice % plans.len()];
            choice /= plans.len();
            (*seat, plan)
        })
    }

    /// Whether two players' plans vary in a mix of choices. They would then need to share their random draws.
    pub fn needs_coordination(&self, mix: &[(usize, f64)]) -> bool {
        let mut varying_seats = 0_u32;
        for &(choice, _) in &mix[1..] {
            for ((seat, plan), (_, first)) in self.plans(choice).zip(self.plans(mix[0].0)) {
                varying_seats |= u32::from(plan != first) << seat;
            }
        }
        varying_seats.count_ones() > 1
    }

    pub fn bytes(&self) -> usize {
        let bytes = |plans: &[Plan]| plans.len() * (2 * size_of::<Plan>() + size_of_val(&plans[0][..]));
        self.by_seat.iter().map(|(_, plans)| bytes(plans)).sum()
    }
}
