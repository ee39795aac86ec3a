//! The front end: from the text of a rule file to a game whose names are resolved and whose types agree.

pub(crate) mod check;
pub(crate) mod syntax;
pub(crate) mod variants;
