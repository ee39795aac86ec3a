use std::fmt;

use super::Diagnostic;

/// Why something failed: one diagnostic, or several that were found in one pass.
#[derive(Clone)]
pub struct Error {
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The problems, in the order of the text. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawn: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&drawn.join("\n"))
    }
}

/// `unwrap` and `fn main() -> Result` print with `Debug`, so it too shows the source.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}
