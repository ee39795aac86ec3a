//! What a diagnostic advises, in words and, where it can, as an edit.

use std::fmt;

use super::wording::quoted;

#[derive(Clone, Debug)]
pub(crate) struct Help {
    pub(super) text: String,
    /// What to write in the place of the mistake.
    pub(super) replacement: Option<String>,
}

impl Help {
    pub fn replacing(text: impl Into<String>, replacement: impl Into<String>) -> Help {
        Help { text: text.into(), replacement: Some(replacement.into()) }
    }

    pub fn did_you_mean(likely: &str) -> Help {
        Help::replacing(format!("did you mean {}?", quoted(likely)), likely)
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
        Help { text, replacement: None }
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
