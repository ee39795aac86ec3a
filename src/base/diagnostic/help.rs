//! What a diagnostic advises, in words and, where it can, as an edit.

use std::fmt;

use super::Span;
use super::wording::quoted;

#[derive(Clone, Debug)]
pub(crate) struct Help {
    pub(super) text: String,
    /// What to write in the place of the mistake.
    pub(super) replacement: Option<String>,
    /// What to write in other places.
    pub(super) edits: Vec<(Span, String)>,
}

impl Help {
    pub fn replacing(text: impl Into<String>, replacement: impl Into<String>) -> Help {
        Help { text: text.into(), replacement: Some(replacement.into()), edits: Vec::new() }
    }

    pub fn did_you_mean(likely: &str) -> Help {
        Help::replacing(format!("did you mean {}?", quoted(likely)), likely)
    }

    pub fn with_edit(mut self, span: &Span, text: impl Into<String>) -> Help {
        self.edits.push((span.clone(), text.into()));
        self
    }

    pub fn has_replacement(&self) -> bool {
        self.replacement.is_some()
    }

    /// The same advice, in more words.
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Help {
        Help { text: reword(self.text), ..self }
    }
}

impl From<String> for Help {
    fn from(text: String) -> Help {
        Help { text, replacement: None, edits: Vec::new() }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Help {
        text.to_owned().into()
    }
}

impl fmt::Display for Help {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
