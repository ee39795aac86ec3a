//! Sources, spans, and the one diagnostic type that every phase reports with.

mod code;
mod edit;
mod encoding;
mod error;
mod excerpt;
mod help;
mod normalisation;
mod render;
mod report;
mod source;
pub(crate) mod wording;

pub use code::Code;
pub(crate) use edit::{Edit, edit_to_json, edited, moved};
pub(crate) use encoding::{DecodedStream, decode_stream, encode_like};
pub use error::Error;
pub(crate) use help::Help;
pub(crate) use report::Report;
pub use source::{Location, Source};
pub(crate) use source::{MAX_RECORDING_BYTES, MAX_SOURCE_BYTES, Span, SpanKey};

/// An error or a warning about something that a user wrote.
///
/// `Display` draws it with its source, without colour.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    message: String,
    /// The first label is the place of the mistake.
    labels: Vec<Label>,
    help: Option<String>,
    /// Edits that follow the help. Each replaces a span, which may be empty, and no two overlap.
    fix: Vec<(Span, String)>,
}

#[derive(Clone, Debug)]
struct Label {
    span: Span,
    text: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Diagnostic { code, message: message.into(), labels: Vec::new(), help: None, fix: Vec::new() }
    }

    pub(crate) fn label(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.clone(), text: text.into() });
        self
    }

    /// A help's replacement is for the place of the mistake, so that must be labelled first.
    pub(crate) fn with_help(mut self, help: impl Into<Help>) -> Self {
        let Help { text, replacement, edits } = help.into();
        self.help = Some(text);
        self.fix = self.span().cloned().zip(replacement).into_iter().chain(edits).collect();
        self
    }

    /// Adds an edit to the fix. It must come after the help.
    pub(crate) fn with_fix(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.fix.push((span.clone(), text.into()));
        self
    }

    pub(crate) fn fix(&self) -> &[(Span, String)] {
        &self.fix
    }

    /// Each place that the diagnostic points at, with what it says of it.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (&Span, &str)> {
        self.labels.iter().map(|label| (&label.span, label.text.as_str()))
    }

    pub(crate) fn with_code(mut self, code: Code) -> Self {
        self.code = code;
        self
    }

    /// Prefixes the message with when or where the problem came up.
    pub(crate) fn during(mut self, occasion: &str) -> Self {
        self.message = format!("{occasion}: {}", self.message);
        self
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.labels.first().map(|label| &label.span)
    }

    /// What is said of the place of the mistake.
    pub(crate) fn label_text(&self) -> Option<&str> {
        self.labels.first().map(|label| label.text.as_str())
    }

    /// The kind of problem.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether this is only a warning.
    pub fn is_warning(&self) -> bool {
        self.code.is_warning()
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to write instead.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where the problem is, if it is in a file.
    pub fn location(&self) -> Option<Location> {
        self.span().map(Span::location)
    }
}

impl std::error::Error for Diagnostic {}

/// The error for something that may be given only once, and is given again.
pub(crate) fn duplicate(what: &str, again: &Span, first: &Span) -> Diagnostic {
    Diagnostic::new(Code::Duplicate, format!("{what} is given twice"))
        .label(again, "again here")
        .label(first, "first here")
        .with_help("remove or change one of them")
}
