//! Advice to the tools, which changes no match: `estimate`, and what it shares with `show`.

use super::scope::Place;
use super::typed::Estimate;
use super::{Checker, Setup};
use crate::base::diagnostic::{Diagnostic, Report, Span, duplicate};
use crate::base::stack::with_deep_stack;
use crate::base::value::Type;
use crate::lang::syntax::tree::{Body, Definition, ItemKind};
use crate::lang::variants::Rulebook;

/// What must change in a variant's advice, for it to mean the same once all stands in one file.
#[derive(Default)]
pub(crate) struct InheritedAdvice {
    /// The inherited items that no longer check, and the estimates that a later one replaces.
    pub dropped: Vec<Span>,
    /// What is drawn though no `show` names it, because it was added after every `show`.
    pub drawn_unnamed: Vec<String>,
}

pub(crate) fn inherited_advice(book: &Rulebook) -> Result<InheritedAdvice, Diagnostic> {
    with_deep_stack(|| {
        let (setup, mut report) = (Setup::default(), Report::default());
        let mut checker = Checker::new(book, &setup, &mut report);
        checker.check_all();
        checker.advice
    })
}

impl Checker<'_> {
    /// Checks a piece of advice. If it is inherited and has a mistake, it is dropped in silence.
    pub(super) fn advice_of<T>(
        &mut self,
        item: &Definition,
        check: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if *item.span.source() == self.book.source {
            return check(self);
        }
        let (report, unknown) = (std::mem::take(self.report), std::mem::take(&mut self.unknown));
        let checked = check(self).filter(|_| !self.report.has_errors());
        (*self.report, self.unknown) = (report, unknown);
        self.advice.dropped.extend(checked.is_none().then(|| item.span.clone()));
        checked
    }

    /// Keeps the last estimate that checks.
    pub(super) fn check_estimate(&mut self) {
        let mut kept: Option<&Definition> = None;
        for item in self.definitions_of(ItemKind::Estimate) {
            let Body::Estimate(value) = &item.body else { continue };
            let check = |checker: &mut Self| Some(checker.standalone(Place::Estimate, value, Type::Int));
            let Some(value) = self.advice_of(item, check) else { continue };
            let is_inherited = *item.span.source() != self.book.source;
            if let Some(earlier) = kept.replace(item) {
                if *earlier.span.source() == self.book.source {
                    self.report.add(duplicate("`estimate`", &item.heading.keyword, &earlier.heading.keyword));
                }
                self.advice.dropped.push(earlier.span.clone());
            }
            self.rules.estimate = Some(Estimate { value, is_inherited });
        }
    }
}
