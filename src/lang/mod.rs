//! The front end: from the text of a rule file to a game whose names are resolved and whose types agree.

// In the order of the data: each module uses only those above it.
pub(crate) mod syntax;

pub(crate) mod file_kind;

pub(crate) mod format;

pub(crate) mod reference;

pub(crate) mod variants;

pub(crate) mod check;

pub(crate) mod merged;
