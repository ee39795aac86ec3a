use super::{Code, Diagnostic, Error, Span};

const MAX_DIAGNOSTICS: usize = 100;

/// Collects diagnostics, so that one run can report every mistake.
#[derive(Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    has_errors: bool,
    overflowed: bool,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if !diagnostic.is_warning() && !self.has_errors {
            // Warnings must not crowd out errors.
            self.diagnostics.truncate(MAX_DIAGNOSTICS / 2);
            (self.has_errors, self.overflowed) = (true, false);
        }
        if self.overflowed {
            return;
        }
        if let Some(old) = self.diagnostics.iter_mut().find(|old| is_repeat(old, &diagnostic)) {
            // The rules are checked again with their tests, which may have more uses of an unknown name.
            if old.code == Code::UnknownName && diagnostic.labels.len() > old.labels.len() {
                *old = diagnostic;
            }
            return;
        }
        // The last place is kept for the notice that there are more.
        if self.diagnostics.len() + 1 == MAX_DIAGNOSTICS {
            self.overflowed = true;
        } else {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn add_all(&mut self, error: Error) {
        for diagnostic in error.diagnostics {
            match diagnostic.code {
                Code::LimitDiagnostics => self.overflowed = true,
                _ => self.add(diagnostic),
            }
        }
    }

    /// Adds a label at `other` to the diagnostic that was reported at `first`.
    pub fn add_place(&mut self, first: &Span, other: &Span) {
        const MAX_PLACES: usize = 4;
        let found = self.diagnostics.iter_mut().find(|old| old.span() == Some(first));
        if let Some(diagnostic) = found.filter(|old| old.labels.len() < MAX_PLACES) {
            *diagnostic = diagnostic.clone().label(other, "also here");
        }
    }

    /// Whether the fix of an earlier diagnostic rewrites `place`, or the text right up to it.
    pub fn is_rewritten(&self, place: &Span) -> bool {
        let mut edited =
            self.diagnostics.iter().filter(|old| old.code == Code::UnknownName).flat_map(|old| &old.fix);
        edited.any(|(span, _)| {
            span != place
                && span.source() == place.source()
                && (span.range().start..=span.range().end).contains(&place.range().start)
        })
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Whether nothing more would be shown, so that looking for more is wasted work.
    pub fn is_full(&self) -> bool {
        self.overflowed && self.has_errors
    }

    /// Gives `made`, or the errors if there are any. `made` may be `None` only if there are errors.
    pub fn or_errors<T>(self, made: Option<T>) -> Result<T, Error> {
        match made.filter(|_| !self.has_errors) {
            Some(made) => Ok(made),
            None => Err(Error {
                diagnostics: self
                    .into_sorted()
                    .into_iter()
                    .filter(|found| !found.is_warning() || explains_errors(found))
                    .collect(),
            }),
        }
    }

    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_cached_key(|diagnostic| {
            let place = diagnostic.span().map(|span| (span.source().name().to_owned(), span.range().start));
            (!explains_errors(diagnostic), place)
        });
        if self.overflowed && self.has_errors {
            let message =
                format!("there are more problems than the limit of {MAX_DIAGNOSTICS} that are shown");
            let notice = Diagnostic::new(Code::LimitDiagnostics, message);
            self.diagnostics.push(notice.with_help("fix the ones above, then check again"));
        }
        self.diagnostics
    }
}

/// Whether two diagnostics report one mistake. A rule is compiled once for each player, so its mistake
/// is found several times, and the nesting limit is passed by every expression that lies beyond it.
fn is_repeat(old: &Diagnostic, new: &Diagnostic) -> bool {
    // All conflicts between parents are reported at the `game` line, so only their messages tell them apart.
    let is_same_place = old.span().is_some() && old.span() == new.span() && new.code != Code::ParentConflict;
    let has_no_own_place = old.span() == new.span() || new.code == Code::LimitNesting;
    old.code == new.code && (is_same_place || (has_no_own_place && old.message == new.message))
}

/// Whether a warning gives the likely cause of any errors, and so is shown with them, and before them.
fn explains_errors(warning: &Diagnostic) -> bool {
    warning.code == Code::OtherRules
}
