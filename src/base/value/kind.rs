//! A kind that a rule file declares: a name, and members in order.

use std::sync::Arc;

/// A set of members is one word, with a bit to spare for `nothing`.
pub(crate) const MAX_MEMBERS: usize = 63;

/// A `kind`, or the built-in kind `action`. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(Arc<Parts>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Parts {
    members: Vec<String>,
    one: Wording,
    set: Wording,
}

/// How rule files and messages speak of a member's type, or of a set's.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wording {
    pub name: String,
    pub described: String,
    pub example: String,
}

impl Kind {
    /// The name of the built-in kind whose members are the rows of the table.
    pub(crate) const ACTION: &str = "action";

    pub(crate) fn new(name: &str, members: Vec<String>) -> Kind {
        let (one, set) = match name {
            "" => ("`nothing`".to_owned(), "`nothing`".to_owned()),
            Kind::ACTION => ("an action".to_owned(), "a set of actions".to_owned()),
            _ => (format!("a member of `{name}`"), format!("a set of `{name}`")),
        };
        let first = members.first().map_or("nothing", String::as_str);
        let one = Wording { name: name.to_owned(), described: one, example: format!("`{first}`") };
        let set = Wording {
            name: format!("set of {name}"),
            described: set,
            example: format!("`none` or `[{first}]`"),
        };
        Kind(Arc::new(Parts { members, one, set }))
    }

    /// The kind of a `nothing` whose context has not told its kind yet.
    pub(crate) fn unknown() -> Kind {
        Kind::new("", Vec::new())
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.name().is_empty()
    }

    /// Its name in the rule file.
    pub fn name(&self) -> &str {
        &self.0.one.name
    }

    /// Its members' names, in declared order.
    pub fn members(&self) -> &[String] {
        &self.0.members
    }

    /// The place of a member in [`Kind::members`].
    pub fn position(&self, member: &str) -> Option<usize> {
        self.members().iter().position(|known| known == member)
    }

    pub(super) fn wording(&self) -> &Wording {
        &self.0.one
    }

    pub(super) fn set_wording(&self) -> &Wording {
        &self.0.set
    }
}
