//! Diagnostics as text for people, and as JSON for programs.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};
use serde_json::json;

use super::excerpt::Excerpts;
use super::wording::printable;
use super::{Diagnostic, Span};

const WIDTH: usize = 100;

impl Diagnostic {
    /// Draws the diagnostic with the lines that it points at.
    pub fn render(&self, colour: bool) -> String {
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(WIDTH)
            .with_links(false)
            .with_break_words(false)
            .with_word_splitter(textwrap::WordSplitter::NoHyphenation);
        let drawable = Drawable { diagnostic: self, excerpts: Excerpts::new(&self.labels) };
        let mut text = String::new();
        match handler.render_report(&mut text, &drawable) {
            // miette leaves a blank line under the code, which would split the message in two.
            Ok(()) => text.replacen("\n\n", "\n", 1),
            Err(fmt::Error) => format!("{drawable}\n"),
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let (location, end) = (self.location(), self.span().map(Span::end_location));
        json!({
            "severity": self.severity_name(),
            "code": self.code.name(),
            "message": self.message,
            "help": self.help,
            "file": location.as_ref().map(|location| &location.file),
            "line": location.as_ref().map(|location| location.line),
            "column": location.as_ref().map(|location| location.column),
            "end_line": end.as_ref().map(|end| end.line),
            "end_column": end.as_ref().map(|end| end.column),
        })
    }

    fn severity_name(&self) -> &'static str {
        if self.is_warning() { "warning" } else { "error" }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

#[derive(Debug)]
struct Drawable<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Excerpts,
}

impl fmt::Display for Drawable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.diagnostic.message))
    }
}

impl std::error::Error for Drawable<'_> {}

impl miette::Diagnostic for Drawable<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity_name(), self.diagnostic.code.name())))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.diagnostic.is_warning() { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        let help = self.diagnostic.help.as_ref()?;
        Some(Box::new(printable(help)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}
