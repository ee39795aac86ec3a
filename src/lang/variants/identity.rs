//! When two headings mean the same thing.

use crate::base::diagnostic::Span;
use crate::lang::syntax::tree::{Heading, ItemKind};

/// What two definitions must share to clash.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Value(String),
    Action(String),
    /// An item that belongs to one priority, such as `after attack`.
    OfPriority(ItemKind, String),
    Nameless(ItemKind),
}

impl Key {
    pub fn of(heading: &Heading) -> Key {
        match &heading.name {
            Some(name) if heading.kind == ItemKind::Action => Key::Action(name.text().to_owned()),
            Some(name) => Key::Value(name.text().to_owned()),
            None => match &heading.priority {
                Some(priority) => Key::OfPriority(heading.kind, priority.text().to_owned()),
                None => Key::Nameless(heading.kind),
            },
        }
    }
}

/// Hooks, result clauses, advice and `extend every action` add up; everything else is defined once.
/// The checker then keeps only the last `estimate`, so a variant's own needs no `override`.
pub(super) fn is_additive(kind: ItemKind) -> bool {
    match kind {
        ItemKind::Hook(_) | ItemKind::Result(_) | ItemKind::EveryAction => true,
        ItemKind::Show | ItemKind::Estimate => true,
        ItemKind::Param
        | ItemKind::Terrain
        | ItemKind::Player
        | ItemKind::Stat
        | ItemKind::Var
        | ItemKind::Layer
        | ItemKind::Def => false,
        ItemKind::Effect
        | ItemKind::Team
        | ItemKind::Kind
        | ItemKind::Order
        | ItemKind::Action
        | ItemKind::Board
        | ItemKind::Edges
        | ItemKind::Grid
        | ItemKind::Coordinates
        | ItemKind::Remember
        | ItemKind::Turns
        | ItemKind::Priority
        | ItemKind::Score => false,
    }
}

/// An action with no `for` belongs to everyone.
pub(super) fn share_an_owner(one: &Heading, other: &Heading) -> bool {
    let is_shared = |owner: &Span| other.owners.iter().any(|theirs| theirs.text() == owner.text());
    one.owners.is_empty() || other.owners.is_empty() || one.owners.iter().any(is_shared)
}

/// Whether `one` has a `for` that leaves out some of `other`'s players.
pub(super) fn is_narrower(one: &Heading, other: &Heading) -> bool {
    let is_named = |owner: &Span| one.owners.iter().any(|ours| ours.text() == owner.text());
    !one.owners.is_empty() && (other.owners.is_empty() || !other.owners.iter().all(is_named))
}
