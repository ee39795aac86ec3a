//! `estimate`. It is written after the rules, so that it counts towards none of their limits.

use super::Lowerer;
use crate::compiler::Estimate;
use crate::vm::ir::{Interval, work};

impl Lowerer<'_> {
    /// Gives `None` if the rules have no estimate, or an inherited one that cannot be compiled.
    pub(super) fn estimate(&mut self) -> Option<Estimate> {
        let written = self.rules.estimate.as_ref()?;
        let values = self.layout.place(self.layout.seats(), Interval::ANY);
        let report = written.is_inherited.then(|| std::mem::take(self.report));
        let program = self.outside_play(|this| this.for_each_seat(&written.value, values));
        let has_failed = self.report.has_errors();
        if let Some(report) = report {
            (*self.report, self.has_given_up) = (report, false);
        }
        let program = program?;
        if has_failed {
            self.programs.truncate(program.0);
            return None;
        }
        if work::at_most(&self.programs[program.0].body) > work::MAX_WORK {
            work::meter(&mut self.programs[program.0], self.layout.work);
        }
        Some(Estimate { program, values, is_inherited: written.is_inherited })
    }
}
