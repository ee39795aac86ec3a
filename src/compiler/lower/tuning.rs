//! Writes the optimised version of each program, and the fused step and playout.

use super::Lowerer;
use super::fused::Source;
use super::set::MAX_WORDS_IN_REGISTERS;
use super::work_limit::Metering;
use crate::compiler::{Fused, Programs};
use crate::vm::ir::{Instruction, Interval, Program, ProgramId, walk};
use crate::vm::optimise::{Target, is_worth_optimising, optimise};

/// A branch costs the interpreter about as much as any other instruction. Further rounds would gain it little,
/// and would slow every load.
const INTERPRETER: Target = Target { speculation: 2, rounds: 1 };

/// Larger games are not fused, so that loading stays quick.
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
    /// Gives a quicker version of each plain program, followed by any fused ones, which it enters in `programs`.
    pub(super) fn tune(
        &mut self,
        programs: &mut Programs,
        metering: &Metering,
        size_of_rules: usize,
    ) -> Vec<Program> {
        let (plain_count, mut fast) = (self.programs.len(), self.programs.clone());
        let is_small = size_of_rules <= MAX_NODES;
        let is_metered = metering.step || metering.listing || metering.sampling;
        let safe_iterations = if is_small && is_metered { self.safe_iterations() } else { None };
        self.feature_use = Some(self.find_feature_use());
        self.unrolled_words = MAX_WORDS_IN_REGISTERS;
        for (seat, plain) in programs.choices.iter().enumerate().filter(|_| !metering.listing) {
            self.write_again(*plain, &mut fast, seat, |this| this.choices(seat, this.layout.legal[seat]));
        }
        // Sorting and merging actions is left to the driver alone.
        if is_small && self.rules.routines.len() <= MAX_FUSED_ROUTINES && self.rules.orders.is_empty() {
            let (source, is_drawing_metered) = match programs.samplers.is_empty() {
                true => (Source::Listed, metering.listing),
                false => (Source::Sampled, metering.sampling),
            };
            if !metering.step {
                programs.fused = self.fuse_steps(&mut fast);
            }
            if !metering.step && !metering.listing && self.steps_per_round == 1 {
                programs.fused.picked_step = self.add_fused(&mut fast, |this| this.fused(Source::Picked));
            }
            programs.fused.stride = self.stride() as u64;
            if !metering.step && !is_drawing_metered {
                programs.fused.playout = self.add_fused(&mut fast, |this| this.fused(source));
            } else if let Some(cap) = safe_iterations {
                self.iteration_cap = Some(cap);
                programs.fused.playout = self.add_fused(&mut fast, |this| this.fused(source));
                programs.fused.backup = Some(self.layout.place(self.layout.state_words, Interval::ANY));
            }
        }
        self.programs.truncate(plain_count);
        fast
    }

    /// Replaces a program in `fast` with a version that uses all that is known of the game by now.
    fn write_again(
        &mut self,
        plain: Option<ProgramId>,
        fast: &mut [Program],
        seat: usize,
        write: impl FnOnce(&mut Self),
    ) {
        let Some(plain) = plain.filter(|plain| is_worth_optimising(&fast[plain.0])) else { return };
        if let Some(new) =
            self.program(Some(seat), write).filter(|new| is_worth_optimising(&self.programs[new.0]))
        {
            fast[plain.0] = std::mem::take(&mut self.programs[new.0]);
        }
    }

    pub(super) fn optimised(&mut self, programs: &[Program]) -> Vec<Program> {
        programs.iter().map(|program| optimise(program, &mut self.ir, INTERPRETER)).collect()
    }

    /// Writes the fused step and forecasts, and appends them to `fast`.
    fn fuse_steps(&mut self, fast: &mut Vec<Program>) -> Fused {
        // Only a round of several steps is forecast.
        let forecasting_seats = if self.steps_per_round > 1 { 0..self.layout.seats() } else { 0..0 };
        Fused {
            step: self.add_fused(fast, |this| this.fused(Source::Given)),
            forecasts: forecasting_seats
                .map(|seat| self.add_fused(fast, |this| this.fused_forecast(seat)))
                .collect(),
            ..Fused::default()
        }
    }

    fn add_fused(&mut self, fast: &mut Vec<Program>, write: impl FnOnce(&mut Self)) -> Option<ProgramId> {
        self.program(None, write)?;
        fast.push(self.programs.pop().filter(is_worth_optimising)?);
        Some(ProgramId(fast.len() - 1))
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
