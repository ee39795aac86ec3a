//! Decides which programs must count their work as they run.

use super::Lowerer;
use crate::compiler::Programs;
use crate::vm::ir::{ProgramId, work};

const LEAST_CAP: u64 = 256;

/// Which programs count their work. They keep their plain shape, so that every back end counts alike.
pub(super) struct Metering {
    /// Whether those of a step do, with the start and a script's own.
    pub step: bool,
    /// Whether any seat's listing of actions does, or any seat's sampling of one.
    pub listing: bool,
    pub sampling: bool,
    /// The most operations that all programs take together, if those of a step do not count them.
    pub bound: Option<u64>,
}

impl Lowerer<'_> {
    /// Refuses rules that are sure to pass the work limit. Where they only might, the programs are made to count.
    pub(super) fn limit_work(&mut self, programs: &Programs) -> Metering {
        if let Some(site) = self.programs.iter().find_map(|program| work::certain_excess(&program.body)) {
            self.give_up(self.sites[site.0 as usize].error([0; 2], &self.layout));
        }
        let listings: Vec<ProgramId> = programs.choices.iter().flatten().copied().collect();
        let bounds: Vec<u64> = self.programs.iter().map(|program| work::at_most(&program.body)).collect();
        let of_step: Vec<usize> =
            (0..bounds.len()).filter(|&index| !listings.contains(&ProgramId(index))).collect();
        // A step runs no program more than twice.
        let step =
            of_step.iter().map(|&index| bounds[index]).fold(0, u64::saturating_add) > work::MAX_WORK / 2;
        for &index in of_step.iter().filter(|_| step) {
            work::meter(&mut self.programs[index], self.layout.work);
        }
        let listing = self.meter_alone(&programs.choices);
        let bound = bounds.into_iter().fold(0, u64::saturating_add).min(work::MAX_WORK);
        Metering { step, listing, sampling: false, bound: (!step).then_some(bound) }
    }

    /// How often a loop may go round while the programs are still sure to keep the limit. It is `None` if that is so
    /// seldom that ordinary play would pass it.
    pub(super) fn safe_iterations(&self) -> Option<u64> {
        let is_safe = |&cap: &u64| {
            let bounds = self.programs.iter().map(|program| work::at_most_with(&program.body, cap));
            bounds.fold(0, u64::saturating_add) <= work::MAX_WORK / 2
        };
        let least = (self.geometry().cells() as u64 + 1).max(LEAST_CAP);
        [256 * least, 16 * least, least].into_iter().find(is_safe)
    }

    /// Meters programs that each have the whole limit to themselves, if any could pass it. Gives whether it did.
    pub(super) fn meter_alone(&mut self, programs: &[Option<ProgramId>]) -> bool {
        let programs = programs.iter().flatten();
        let is_needed = programs.clone().any(|id| work::at_most(&self.programs[id.0].body) > work::MAX_WORK);
        for id in programs.filter(|_| is_needed) {
            work::meter(&mut self.programs[id.0], self.layout.work);
        }
        is_needed
    }
}
