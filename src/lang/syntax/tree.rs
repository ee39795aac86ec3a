//! The syntax tree. A name is stored as its span, and a string as the span between its quotes.

use super::Damage;
use crate::base::diagnostic::Span;
use crate::base::grid::{Notation, Tiling};

pub(crate) type Name = Span;

pub(crate) struct RuleFile {
    pub items: Vec<Item>,
    /// The items that change no match, such as `show`.
    pub advice: Vec<Span>,
    pub damage: Damage,
}

#[allow(clippy::large_enum_variant, reason = "nearly all items are definitions")]
pub(crate) enum Item {
    Game { title: Span, parents: Vec<GameRef> },
    Define { definition: Definition, overrides: Option<Span> },
    Extend { heading: Heading, addition: Addition },
    Remove(Heading),
    Test(Test),
}

/// What follows `extend` and a name.
#[derive(Clone)]
pub(crate) enum Addition {
    Statements(Vec<Statement>),
    Members(Vec<Member>),
}

#[derive(Clone)]
pub(crate) enum GameRef {
    Shipped(Name),
    Path(Span),
}

/// The part of a definition by which `override`, `extend` and `remove` identify it.
pub(crate) struct Heading {
    pub kind: ItemKind,
    pub keyword: Span,
    pub name: Option<Name>,
    /// The players after `for`, in an action.
    pub owners: Vec<Name>,
    /// The priority in `after attack` or `order attack`. Such an item only uses this name, and declares none.
    pub priority: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemKind {
    Param,
    Terrain,
    Player,
    Team,
    Kind,
    Stat,
    Var,
    Layer,
    Def,
    Effect,
    Action,
    EveryAction,
    Board,
    Edges,
    Grid,
    Coordinates,
    Turns,
    Remember,
    Priority,
    Order,
    Score,
    Estimate,
    Show,
    Hook(HookKind),
    Result(ResultKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HookKind {
    OnStart,
    OnIllegal,
    OnStuck,
    AfterPriority,
    AfterStep,
    AfterRound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ResultKind {
    Lose,
    Win,
    End,
    Draw,
}

#[derive(Clone, Copy)]
pub(crate) enum VariableKind {
    Stat,
    Var,
    Layer,
}

pub(crate) struct Definition {
    pub heading: Heading,
    pub body: Body,
    /// From the keyword to the end of the item.
    pub span: Span,
    /// The blocks that variants add to an action or an effect with `extend`, oldest first.
    pub extensions: Vec<Vec<Statement>>,
}

pub(crate) enum Body {
    Param(Quantity),
    Variable(VariableKind, Quantity),
    Terrain {
        characters: Vec<Span>,
    },
    Player {
        characters: Vec<Span>,
        optional: Option<Span>,
        starts: Vec<(Name, Expr)>,
    },
    Team(Vec<Name>),
    /// In a merged game, the members that variants add come last.
    Kind(Vec<Member>),
    Def {
        parameters: Vec<Parameter>,
        value: Expr,
    },
    Effect {
        parameters: Vec<Parameter>,
        block: Vec<Statement>,
    },
    Action {
        parameters: Vec<Parameter>,
        block: Vec<Statement>,
    },
    Row {
        family: Call,
        block: Option<Vec<Statement>>,
    },
    BoardSize {
        rows: Expr,
        cols: Expr,
    },
    BoardPicture(Vec<Span>),
    Edges,
    Grid(Tiling),
    Coordinates(Notation),
    Remember {
        variables: Vec<Name>,
        steps: Expr,
    },
    Turns {
        alternate: bool,
        steps: Option<Expr>,
    },
    Priorities(Vec<Name>),
    Hook(HookKind, Vec<Statement>),
    Result(ResultKind, Expr),
    Score(Expr),
    Estimate(Expr),
    EveryAction(Vec<Statement>),
    Order {
        key: Option<Expr>,
        is_together: bool,
    },
    Show(Vec<Shown>),
}

/// What follows the name of a `param`, `stat`, `var` or `layer`.
pub(crate) struct Quantity {
    /// The name and the domain in a table's `[u in unit]`.
    pub index: Option<(Name, Expr)>,
    pub ty: Option<TypeName>,
    pub value: Option<Expr>,
    pub bounds: Vec<Bound>,
}

/// `cell`, or `set of unit`.
pub(crate) struct TypeName {
    pub name: Name,
    pub is_set: bool,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: Name,
    pub characters: Vec<Span>,
    pub fields: Vec<(Name, Expr)>,
    pub span: Span,
}

/// One entry of a `show`.
pub(crate) struct Shown {
    pub name: Name,
    pub look: Option<Look>,
}

/// What follows `as`.
pub(crate) enum Look {
    Glyph(Span),
    Colour(Name),
}

pub(crate) struct Bound {
    pub is_max: bool,
    pub value: Expr,
    pub span: Span,
}

pub(crate) enum Parameter {
    Typed { name: Name, ty: TypeName },
    Chosen { name: Name, domain: Expr },
}

#[derive(Clone)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum StatementKind {
    Priority(Name),
    Cost {
        stat: Name,
        amount: Expr,
    },
    When(Expr),
    Afterwards(Expr),
    Let {
        name: Name,
        value: Expr,
    },
    /// `operator` is `=`, or a binary operator followed by `=`.
    Assign {
        place: Expr,
        operator: Span,
        value: Expr,
    },
    If {
        branches: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    For {
        name: Name,
        domain: Expr,
        body: Vec<Statement>,
    },
    Lose(Option<Expr>),
    Win(Option<Expr>),
    Draw,
    Cancel(Expr),
    Again,
    /// `hurt(foe, 20)`: runs a named effect.
    Call(Call),
}

#[derive(Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum ExprKind {
    /// The digits are in the span. The checker finds out whether they fit in 64 bits.
    Number,
    /// `hp`, `max(a, b)`.
    Named(Call),
    /// `foe.hp`, `foe.reach(pos)`.
    Field(Box<Expr>, Call),
    Index(Box<Expr>, Box<Expr>),
    Group(Box<Expr>),
    Cell(Box<Expr>, Box<Expr>),
    Picture(Vec<Span>),
    List(Vec<Expr>),
    Prefix(Operator, Box<Expr>),
    Infix(Box<Expr>, Operator, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
}

#[derive(Clone)]
pub(crate) struct Operator {
    /// The operator in its usual spelling, such as `not in`.
    pub symbol: &'static str,
    pub span: Span,
    pub is_comparison: bool,
}

/// A name, and its arguments if brackets follow it.
#[derive(Clone)]
pub(crate) struct Call {
    pub name: Name,
    pub arguments: Option<Vec<Argument>>,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Argument {
    pub value: Expr,
    /// What follows the colon in `x in DOMAIN: BODY`.
    pub body: Option<Expr>,
}

pub(crate) struct Test {
    pub span: Span,
    pub title: Span,
    pub lines: Vec<ScriptLine>,
}

#[derive(Default)]
pub(crate) struct ScriptFile {
    pub plays: Vec<GameRef>,
    pub lines: Vec<ScriptLine>,
    pub damage: Damage,
}

#[derive(Clone)]
pub(crate) struct ScriptLine {
    pub kind: ScriptLineKind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum ScriptLineKind {
    Set(Setting),
    Seed(Span),
    MapFile(Span),
    MapPicture(Vec<Span>),
    Given(Statement),
    Queue {
        player: Name,
        moves: Vec<QueueEntry>,
    },
    Expect(Expectation),
    Agent {
        player: Name,
        name: Span,
    },
    /// A program that played: its protocol, and each of its limits as a name and a number.
    Bot {
        player: Name,
        protocol: Span,
        limits: Vec<(Name, Span)>,
    },
    Digest(Span),
    Limit(Span),
    Opening(Span),
}

#[derive(Clone)]
pub(crate) enum Expectation {
    Wins(Expr),
    Loses(Expr),
    Draw,
    Unfinished,
    Holds(Expr),
}

/// `block = 20`, or `WindScar.damage = 40`.
#[derive(Clone)]
pub(crate) struct Setting {
    pub name: Name,
    pub argument: Option<Name>,
    pub value: Expr,
}

#[derive(Clone)]
pub(crate) enum Move {
    Action(Call),
    /// `-`: the player does nothing.
    Nothing(Span),
}

#[derive(Clone)]
pub(crate) enum QueueEntry {
    /// `Guard`, or `Guard * 90`.
    Repeated { written: Move, times: Option<Span> },
    /// `!timeout`, perhaps with a remark, and with what the player had planned for the round until then.
    Forfeit { kind: Name, remark: Option<Span>, planned: Vec<Move> },
}

impl Definition {
    /// The characters that draw a terrain or a player.
    pub fn characters(&self) -> &[Span] {
        if let Body::Terrain { characters } | Body::Player { characters, .. } = &self.body {
            characters
        } else {
            &[]
        }
    }

    /// The members of a kind.
    pub fn members(&self) -> &[Member] {
        if let Body::Kind(members) = &self.body { members } else { &[] }
    }

    /// Whether this is an action with typed parameters, which only its rows can fill in.
    pub fn is_family(&self) -> bool {
        matches!(&self.body, Body::Action { parameters, .. } if parameters.iter().any(Parameter::is_typed))
    }
}

impl ItemKind {
    /// Whether such an item only advises the tools. It changes no match, and is left out of the digest.
    pub fn is_advice(self) -> bool {
        matches!(self, ItemKind::Show | ItemKind::Estimate)
    }
}

impl Item {
    pub fn heading(&self) -> Option<&Heading> {
        match self {
            Item::Define { definition, .. } => Some(&definition.heading),
            Item::Extend { heading, .. } | Item::Remove(heading) => Some(heading),
            Item::Game { .. } | Item::Test(_) => None,
        }
    }
}

impl Heading {
    /// The name, or the keyword of an item that has none.
    pub fn span(&self) -> &Span {
        self.name.as_ref().unwrap_or(&self.keyword)
    }
}

impl GameRef {
    pub fn span(&self) -> &Span {
        match self {
            GameRef::Shipped(span) | GameRef::Path(span) => span,
        }
    }
}

impl Parameter {
    pub fn is_typed(&self) -> bool {
        matches!(self, Parameter::Typed { .. })
    }

    pub fn name(&self) -> &Name {
        match self {
            Parameter::Typed { name, .. } | Parameter::Chosen { name, .. } => name,
        }
    }
}

impl Expr {
    /// The name, if the expression is nothing else.
    pub fn as_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Named(Call { name, arguments: None, .. }) => Some(name),
            _ => None,
        }
    }

    /// The name and the domain, if the expression is `NAME in DOMAIN`.
    pub fn as_binder(&self) -> Option<(&Name, &Expr)> {
        let ExprKind::Infix(name, Operator { symbol: "in", .. }, domain) = &self.kind else { return None };
        Some((name.as_name()?, domain))
    }
}

impl Operator {
    /// Whether this is `is` or `is not`, which the name of an action follows.
    pub fn tests_action(&self) -> bool {
        matches!(self.symbol, "is" | "is not")
    }
}

impl Call {
    pub fn arguments(&self) -> &[Argument] {
        self.arguments.as_deref().unwrap_or_default()
    }
}

impl Move {
    pub fn span(&self) -> &Span {
        match self {
            Move::Action(call) => &call.span,
            Move::Nothing(span) => span,
        }
    }
}
