//! A name at one place in a file, and what it stands for.

use std::ops::Range;

use crate::base::diagnostic::{Source, Span};
use crate::lang::syntax::tree::{Definition, ItemKind};

/// One appearance of a name: its declaration, or a use of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub(crate) name: Span,
    pub(crate) kind: NameKind,
    pub(crate) declaration: Option<Span>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// The game after `extends` or `play`. Its declaration is the empty range at the start of its file.
    Game,
    /// A `param`.
    Param,
    /// A `terrain`.
    Terrain,
    /// A `player`.
    Player,
    /// A `team`.
    Team,
    /// A `kind`.
    Kind,
    /// A member of a kind.
    Member,
    /// A field of a kind's members. The first member that gives it declares it.
    Field,
    /// A `stat`.
    Stat,
    /// A `var`.
    Var,
    /// A `layer`.
    Layer,
    /// A `def`.
    Def,
    /// A named `effect`.
    Effect,
    /// An action that a player can choose.
    Action,
    /// An action with typed parameters, from which rows are made.
    Family,
    /// One of the names in `priority a > b`.
    Priority,
    /// A parameter of an action, a `def` or an `effect`.
    Parameter,
    /// A name that `let`, `for` or an aggregate binds.
    Local,
    /// A built-in type, such as `cell`.
    Type,
    /// A built-in value or function, such as `me`, `count` or the `row` of a cell.
    BuiltIn,
    /// A built-in kind of forfeit, such as the `timeout` of `!timeout`.
    Forfeit,
    /// Nothing that could stand there has this name.
    Unknown,
}

impl Reference {
    /// The name, with its accents composed (NFC), which is how names are compared.
    pub fn name(&self) -> &str {
        self.name.text()
    }

    /// Where the name stands, in bytes of [`Source::original_text`].
    pub fn range(&self) -> Range<usize> {
        self.name.original_range()
    }

    /// What the name stands for.
    pub fn kind(&self) -> NameKind {
        self.kind
    }

    /// The file that declares the name, and the name's range in the original text of that file.
    /// A built-in or unknown name has no declaration.
    pub fn declaration(&self) -> Option<(&Source, Range<usize>)> {
        self.declaration.as_ref().map(|declared| (declared.source(), declared.original_range()))
    }

    /// Whether the name is declared here, and not used.
    pub fn is_declaration(&self) -> bool {
        self.declaration.as_ref() == Some(&self.name)
    }

    pub(crate) fn new(name: &Span, kind: NameKind, declaration: &Span) -> Reference {
        Reference { name: name.clone(), kind, declaration: Some(declaration.clone()) }
    }

    pub(crate) fn to_definition(name: &Span, definition: &Definition) -> Reference {
        Reference::new(name, NameKind::of(definition), definition.heading.span())
    }

    pub(crate) fn to_game(name: &Span, game: &Source) -> Reference {
        Reference::new(name, NameKind::Game, &game.span(0..0))
    }

    /// A name that is built in or unknown.
    pub(crate) fn undeclared(name: &Span, kind: NameKind) -> Reference {
        Reference { name: name.clone(), kind, declaration: None }
    }
}

impl NameKind {
    pub(crate) fn of(definition: &Definition) -> NameKind {
        match definition.heading.kind {
            ItemKind::Param => NameKind::Param,
            ItemKind::Terrain => NameKind::Terrain,
            ItemKind::Player => NameKind::Player,
            ItemKind::Team => NameKind::Team,
            ItemKind::Kind => NameKind::Kind,
            ItemKind::Stat => NameKind::Stat,
            ItemKind::Var => NameKind::Var,
            ItemKind::Layer => NameKind::Layer,
            ItemKind::Def => NameKind::Def,
            ItemKind::Effect => NameKind::Effect,
            ItemKind::Action if definition.is_family() => NameKind::Family,
            ItemKind::Action => NameKind::Action,
            ItemKind::Board
            | ItemKind::Edges
            | ItemKind::Grid
            | ItemKind::Coordinates
            | ItemKind::Remember
            | ItemKind::Turns
            | ItemKind::Priority
            | ItemKind::Score
            | ItemKind::Estimate
            | ItemKind::EveryAction
            | ItemKind::Order
            | ItemKind::Show
            | ItemKind::Hook(_)
            | ItemKind::Result(_) => {
                unreachable!("this kind of definition has no name")
            }
        }
    }
}
