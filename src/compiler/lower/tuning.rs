//! Writes the optimised version of each program, and the fused step and playout.

use super::Lowerer;
use super::fused::Source;
use crate::compiler::{Fused, Programs};
use crate::vm::ir::{Instruction, Program, ProgramId, walk};
use crate::vm::optimise::{Target, is_worth_optimising, optimise};

/// A branch costs the interpreter about as much as any other instruction. Further rounds would gain it little,
/// and would slow every load.
const INTERPRETER: Target = Target { speculation: 2, rounds: 1 };

/// Larger games are not written a second time, so that loading stays quick.
const MAX_NODES: usize = 50_000;
const MAX_FUSED_ROUTINES: usize = 32;

/// What the plain programs were found to do.
#[derive(Clone, Copy, Default)]
pub(super) struct FeatureUse {
    pub marks: bool,
    pub draws: bool,
    pub cancels: bool,
    pub repeats_turns: bool,
    pub asks_choices: bool,
}

impl Lowerer<'_> {
    /// Gives an optimised version of each plain program, followed by any fused ones, which it enters in `programs`.
    ///
    /// Work is counted on the plain programs, so a game that `is_metered` keeps their shape.
    pub(super) fn tune(&mut self, programs: &mut Programs, is_metered: bool) -> Vec<Program> {
        let (plain_count, mut fast) = (self.programs.len(), self.programs.clone());
        if !is_metered && self.ir.size() <= MAX_NODES {
            self.feature_use = Some(self.find_feature_use());
            for (seat, plain) in programs.choices.iter().enumerate() {
                let setwise = self.program(Some(seat), |this| this.choices(seat, this.layout.legal[seat]));
                if let Some((plain, setwise)) = plain.zip(setwise) {
                    fast[plain.0] = self.programs[setwise.0].clone();
                }
            }
            // Sorting and merging actions is left to the driver alone.
            if self.rules.routines.len() <= MAX_FUSED_ROUTINES && self.rules.orders.is_empty() {
                programs.fused = self.fuse(&mut fast);
            }
            self.programs.truncate(plain_count);
        }
        fast.iter().map(|program| optimise(program, &mut self.ir, INTERPRETER)).collect()
    }

    /// Writes the fused programs, and appends them to `fast`.
    fn fuse(&mut self, fast: &mut Vec<Program>) -> Fused {
        let (stride, seats) = (self.stride() as u64, self.layout.seats());
        // Only a round of several steps is forecast.
        let forecasting_seats = if self.steps_per_round > 1 { 0..seats } else { 0..0 };
        let mut add = |write: &dyn Fn(&mut Self)| {
            self.program(None, write)?;
            fast.push(self.programs.pop().filter(is_worth_optimising)?);
            Some(ProgramId(fast.len() - 1))
        };
        Fused {
            step: add(&|this| this.fused(Source::Given)),
            playout: add(&|this| this.fused(Source::Drawn)),
            forecasts: forecasting_seats.map(|seat| add(&|this| this.fused_forecast(seat))).collect(),
            stride,
        }
    }

    fn find_feature_use(&self) -> FeatureUse {
        let (layout, mut feature_use) = (&self.layout, FeatureUse::default());
        for program in &self.programs {
            walk(&program.body, &mut |instruction| match instruction {
                Instruction::Store { array, .. } => {
                    feature_use.draws |= *array == layout.drawing;
                    feature_use.cancels |= *array == layout.cancelled;
                    feature_use.repeats_turns |= *array == layout.again;
                }
                Instruction::Load { array, .. } => {
                    feature_use.asks_choices |= [layout.chosen_row, layout.chosen_family].contains(array)
                }
                _ => {}
            });
        }
        feature_use.marks = self.has_marking_effect;
        feature_use
    }
}
