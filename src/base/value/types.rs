//! The types of the language: their words, and how sets relate to their members.

use super::Kind;
use super::kind::Wording;
use crate::base::diagnostic::wording::series;

/// The type of a [`Value`](super::Value).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A whole number of 64 bits.
    Int,
    /// A condition.
    Bool,
    /// A cell, or `nowhere`.
    Cell,
    /// The way from one cell to another.
    Offset,
    /// A player.
    Player,
    /// A set of cells.
    Cells,
    /// A set of offsets.
    Pattern,
    /// A set of players.
    Players,
    /// The numbers from one to another.
    Range,
    /// A member of a kind, or `nothing`.
    Member(Kind),
    /// A set of members of a kind.
    Members(Kind),
    /// The type of a mistake that has been reported. It fits everywhere, so it causes no further error.
    /// No game that loads has it.
    #[doc(hidden)]
    Invalid,
}

/// All that the checker and its messages know of a type.
struct Traits<'a> {
    /// As a rule file writes it.
    name: &'a str,
    /// As a sentence speaks of it.
    described: &'a str,
    example: &'a str,
    shape: Shape,
    needs_board: bool,
}

enum Shape {
    /// There is no set of it.
    Plain,
    /// A list of them is a `set`. If it `widens`, one alone can stand wherever that set is wanted.
    Member {
        set: Type,
        widens: bool,
    },
    Set {
        member: Type,
    },
    /// A loop can go through it, but it has no operators of sets.
    Sequence {
        member: Type,
    },
}

impl Type {
    /// Members stand before their sets, since an operator takes the first type that fits.
    pub(crate) const BUILT_IN: [Type; 9] = [
        Type::Int,
        Type::Bool,
        Type::Cell,
        Type::Offset,
        Type::Player,
        Type::Cells,
        Type::Pattern,
        Type::Players,
        Type::Range,
    ];

    #[rustfmt::skip]
    fn traits(&self) -> Traits<'_> {
        let member_of = |set, widens| Shape::Member { set, widens };
        let set_of = |member| Shape::Set { member };
        let numbers = Shape::Sequence { member: Type::Int };
        let (name, described, example, shape, needs_board) = match self {
            Type::Int     => ("int",     "a number",           "`15`",                    Shape::Plain,                    false),
            Type::Bool    => ("bool",    "a condition",        "`true` or `x > 0`",       Shape::Plain,                    false),
            Type::Cell    => ("cell",    "a cell",             "`(1, 0)`",                member_of(Type::Cells, true),    true),
            Type::Offset  => ("offset",  "an offset",          "`up` or `2 * left`",      member_of(Type::Pattern, false), false),
            Type::Player  => ("player",  "a player",           "`me` or a player's name", member_of(Type::Players, true),  false),
            Type::Cells   => ("cells",   "a set of cells",     "`none` or `row(0)`",      set_of(Type::Cell),              true),
            Type::Pattern => ("pattern", "a pattern",          "`sides` or `[up, down]`", set_of(Type::Offset),            false),
            Type::Players => ("players", "a group of players", "`alive`",                 set_of(Type::Player),            false),
            Type::Range   => ("range",   "a range",            "`1 to 6`",                numbers,                         false),
            Type::Member(kind)  => return declared(kind.wording(), member_of(Type::Members(kind.clone()), true)),
            Type::Members(kind) => return declared(kind.set_wording(), set_of(Type::Member(kind.clone()))),
            Type::Invalid => ("?",       "a value",            "`15`",                    set_of(Type::Invalid),           false),
        };
        Traits { name, described, example, shape, needs_board }
    }

    /// The name that a rule file writes after `:`.
    pub fn name(&self) -> &str {
        self.traits().name
    }

    /// The type as a message speaks of it, such as "a set of cells".
    pub(crate) fn described(&self) -> &str {
        self.traits().described
    }

    /// Several types as a message speaks of them, such as "a cell and an offset".
    pub(crate) fn describe_all(types: &[Type]) -> String {
        series(types.iter().map(|ty| ty.described().to_owned()), "and")
    }

    /// A value or two of this type, for a help text.
    pub(crate) fn example(&self) -> &str {
        self.traits().example
    }

    pub(crate) fn needs_board(&self) -> bool {
        self.traits().needs_board
    }

    /// The kind of a member, or of a set of members.
    pub fn kind(&self) -> Option<&Kind> {
        if let Type::Member(kind) | Type::Members(kind) = self { Some(kind) } else { None }
    }

    /// What a loop over a value of this type goes through.
    pub(crate) fn element(&self) -> Option<Type> {
        match self.traits().shape {
            Shape::Set { member } | Shape::Sequence { member } => Some(member),
            Shape::Plain | Shape::Member { .. } => None,
        }
    }

    /// The type of a list of such values.
    pub(crate) fn set(&self) -> Option<Type> {
        match self.traits().shape {
            Shape::Member { set, .. } => Some(set),
            Shape::Plain | Shape::Set { .. } | Shape::Sequence { .. } => None,
        }
    }

    /// Whether it has `|`, `&` and `-`.
    pub(crate) fn is_set(&self) -> bool {
        matches!(self.traits().shape, Shape::Set { .. })
    }

    /// Whether it has `==`.
    pub(crate) fn is_comparable(&self) -> bool {
        !matches!(self.traits().shape, Shape::Sequence { .. })
    }

    /// The set that a value of this type can stand for, or else the type itself.
    pub(crate) fn widened(&self) -> Type {
        match self.traits().shape {
            Shape::Member { set, widens: true } => set,
            Shape::Member { .. } | Shape::Plain | Shape::Set { .. } | Shape::Sequence { .. } => self.clone(),
        }
    }

    /// Whether a value of this type can stand where the `wanted` type is asked for.
    pub(crate) fn fits(&self, wanted: &Type) -> bool {
        self == wanted || *self == Type::Invalid || *wanted == Type::Invalid || self.widened() == *wanted
    }
}

fn declared(wording: &Wording, shape: Shape) -> Traits<'_> {
    let Wording { name, described, example } = wording;
    Traits { name, described, example, shape, needs_board: false }
}
