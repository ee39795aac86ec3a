//! What checking finds out about a file, for the `check` command and for editors.

use std::fmt;
use std::sync::OnceLock;

use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::{Forfeit, Game};
use crate::lang::check::{Names, names_in_rules, names_in_script};
use crate::lang::reference::{NameKind, Reference};
use crate::lang::syntax::tree::ScriptFile;
use crate::lang::variants::Rulebook;

/// What [`analyse`](crate::analyse) finds in a rule file or a script.
pub struct Analysis {
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Whether tests may have been deferred, so that a full analysis could find more.
    pub(crate) is_provisional: bool,
    parsed: Parsed,
    game: Option<Game>,
    names: OnceLock<Names>,
}

/// As much of a file as could be parsed, and of the files that it names.
pub(super) enum Parsed {
    Rules(Rulebook),
    Script { source: Source, file: ScriptFile, book: Option<Rulebook> },
}

impl Analysis {
    pub(super) fn new(diagnostics: Vec<Diagnostic>, parsed: Parsed, game: Option<Game>) -> Analysis {
        Analysis { diagnostics, is_provisional: false, parsed, game, names: OnceLock::new() }
    }

    /// The game, if it compiles.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The file's own rules with all that they inherit, or those that a script plays.
    pub(crate) fn rulebook(&self) -> Option<&Rulebook> {
        match &self.parsed {
            Parsed::Rules(book) => Some(book),
            Parsed::Script { book, .. } => book.as_ref(),
        }
    }

    /// Every error and warning. Some may be in a file that this one extends or plays.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every name in the file itself, in the order of the text, whether or not the file has errors.
    ///
    /// A name with several meanings is listed once for each. The name after `override` is a declaration,
    /// and also a use of what it replaces. In a statement with a syntax error, a word that is no keyword
    /// is looked up by its spelling alone.
    pub fn references(&self) -> &[Reference] {
        &self.names().references
    }

    pub(crate) fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let mut names = match &self.parsed {
                Parsed::Rules(book) => names_in_rules(book),
                Parsed::Script { source, file, book } => names_in_script(source, file, book.as_ref()),
            };
            // The kinds of forfeit belong to the engine, so the checker takes any word after `!` for one.
            for forfeit in names.references.iter_mut().filter(|reference| reference.kind == NameKind::Forfeit)
            {
                if Forfeit::named(forfeit.name()).is_none() {
                    forfeit.kind = NameKind::Unknown;
                }
            }
            names
        })
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Analysis").field("diagnostics", &self.diagnostics).finish_non_exhaustive()
    }
}
