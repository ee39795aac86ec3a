//! A game whose names are resolved and whose types agree: what the compiler starts from.

use std::collections::BTreeMap;

use super::show::Appearance;
use crate::base::diagnostic::Span;
use crate::base::grid::{CellName, Notation, Picture, Tiling};
use crate::base::value::{Kind, Type, Value};
use crate::lang::syntax::tree::{HookKind, ItemKind};

#[derive(Default)]
pub(crate) struct Rules {
    pub board: Option<Board>,
    pub wraps: bool,
    /// As `Setup` says.
    pub branches_on_draws: bool,
    pub tiling: Tiling,
    pub notation: Notation,
    pub terrains: Vec<Legend>,
    pub seats: Vec<Legend>,
    /// Those that have a seated player.
    pub teams: Vec<Team>,
    /// The names of the other players and teams.
    pub unseated: Vec<Span>,
    pub kinds: Vec<DeclaredKind>,
    /// The built-in kind of the rows, if the rules use it.
    pub action_kind: Option<Kind>,
    /// The params, and each field of each member. Each stands after those that it depends on.
    pub params: Vec<Param>,
    pub variables: Vec<Variable>,
    /// The start values as (variable, index into its `starts`), each after those that it reads.
    pub start_order: Vec<(usize, usize)>,
    pub defs: Vec<Expr>,
    /// The statements of each named effect. Its parameters are its first locals.
    pub effects: Vec<Vec<Statement>>,
    pub alternate: bool,
    pub steps_per_round: Option<Expr>,
    pub priorities: Vec<Span>,
    /// By priority. One that is not here runs in seat order.
    pub orders: BTreeMap<usize, Order>,
    pub routines: Vec<Routine>,
    pub rows: Vec<Row>,
    pub on_start: Vec<Statement>,
    pub on_illegal: Option<Vec<Statement>>,
    pub on_stuck: Option<Vec<Statement>>,
    pub memory: Option<Memory>,
    /// A place where the rules depend on the table having no further rows, if there is one.
    pub needs_every_row: Option<Span>,
    pub hooks: BTreeMap<Hook, Vec<Statement>>,
    pub lose_when: Vec<Expr>,
    pub win_when: Vec<Expr>,
    pub end_when: Vec<Expr>,
    pub draw_when: Vec<Expr>,
    pub score: Option<Expr>,
    pub estimate: Option<Estimate>,
    pub appearance: Appearance,
    /// The `given` and `expect` lines of scripts, in the order of `Setup::probes`.
    pub probes: Vec<Probe>,
    /// As in `Setup`.
    pub reports_coverage: bool,
    /// Whether the programs count their operations for each line, for `bench --profile`.
    pub counts_operations: bool,
    /// Whether no playout will be run, so that its programs can be left out.
    pub is_only_checked: bool,
}

/// A hook that runs at a fixed point of a step, and is about no one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::enum_variant_names, reason = "the names are the rule file's own words")]
pub(crate) enum Hook {
    /// The rank of the priority.
    AfterPriority(usize),
    AfterStep,
    AfterRound,
}

impl Hook {
    /// The words with which a rule file begins the hook. `priorities` are the game's, in order.
    pub fn name(self, priorities: &[String]) -> String {
        let keyword = |kind: HookKind| ItemKind::Hook(kind).keyword().to_owned();
        match self {
            Hook::AfterPriority(rank) => format!("{} {}", keyword(HookKind::AfterPriority), priorities[rank]),
            Hook::AfterStep => keyword(HookKind::AfterStep),
            Hook::AfterRound => keyword(HookKind::AfterRound),
        }
    }
}

pub(crate) enum Board {
    Size { rows: Expr, cols: Expr },
    Picture(Picture),
}

/// A team, and the players who are in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Team {
    /// Its name in the rule file.
    pub name: String,
    /// Its players, in seat order.
    pub seats: Vec<usize>,
}

/// What `remember` says.
pub(crate) struct Memory {
    pub variables: Vec<usize>,
    pub steps: Expr,
}

pub(crate) struct DeclaredKind {
    pub kind: Kind,
    pub members: Vec<Legend>,
}

/// How the actions of one priority are run.
#[derive(Clone)]
pub(crate) struct Order {
    /// The number of each player by which the actions are sorted, highest first.
    pub key: Option<Expr>,
    /// Whether actions with equal keys run together, rather than in seat order.
    pub is_together: bool,
    pub span: Span,
}

/// A terrain, a player or a member, and the characters that draw it.
#[derive(Clone)]
pub(crate) struct Legend {
    pub name: Span,
    pub characters: Vec<char>,
}

pub(crate) struct Param {
    /// A field is named as a setting names it: `knight.health`.
    pub name: String,
    pub is_field: bool,
    pub value: Expr,
    pub needs_board: bool,
}

/// A stat, a var or a layer.
pub(crate) struct Variable {
    pub name: Span,
    pub indices: Vec<Index>,
    pub ty: Type,
    /// A stat has a start value for each seat. Any other variable has one.
    /// In a table's start values and bounds, the first local is the key.
    pub starts: Vec<Expr>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub is_assigned: bool,
    pub is_paid: bool,
}

/// What a variable is indexed by. A `stat` has a value for each seat, a `layer` has one for each cell,
/// and a table has one for each member of its domain.
pub(crate) enum Index {
    Seat,
    Cell,
    Table(Expr),
}

impl Variable {
    /// Whether each player has its own value. The seat is then the first index.
    pub fn is_per_seat(&self) -> bool {
        matches!(self.indices.first(), Some(Index::Seat))
    }

    pub fn is_layer(&self) -> bool {
        matches!(self.indices[..], [Index::Cell])
    }

    /// The domain of a table's keys.
    pub fn domain(&self) -> Option<&Expr> {
        if let Some(Index::Table(domain)) = self.indices.last() { Some(domain) } else { None }
    }
}

/// The code of an action: a family's, or a family's followed by one row's block.
#[derive(Clone)]
pub(crate) struct Routine {
    /// The routine that this one extends, or itself.
    pub family: usize,
    pub name: Span,
    /// The parameters are the routine's first locals, in order.
    pub parameters: Vec<Parameter>,
    pub priority: Option<usize>,
    pub clauses: Vec<Clause>,
    pub effects: Vec<Statement>,
    /// The first use of `random` or of what was chosen, whose outcome cannot be looked ahead to.
    pub unforeseeable: Option<Span>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: Span,
    pub ty: Type,
    /// What the player chooses from. If there is no domain, each row gives the value.
    pub domain: Option<Expr>,
}

/// A line that takes part in judging legality.
#[derive(Clone)]
pub(crate) enum Clause {
    When(Expr),
    /// It is asked after all other clauses, wherever it stands among them.
    Afterwards(Expr),
    Cost {
        stat: usize,
        amount: Expr,
        span: Span,
    },
    Let {
        local: Local,
        value: Expr,
    },
}

pub(crate) struct Row {
    pub name: Span,
    pub routine: usize,
    pub owners: Vec<usize>,
    /// A value for each typed parameter of the family.
    pub arguments: Vec<Expr>,
}

pub(crate) enum Probe {
    Given(Statement),
    Expect(Expr),
}

/// A parameter, `let` or loop variable, numbered within its action, hook, effect or `def`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Local(pub usize);

#[derive(Clone)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum StatementKind {
    Let {
        local: Local,
        value: Expr,
    },
    /// There is an expression for each of the variable's indices.
    Assign {
        variable: usize,
        indices: Vec<Expr>,
        value: Expr,
    },
    If {
        branches: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    For {
        local: Local,
        domain: Expr,
        body: Vec<Statement>,
    },
    Lose(Expr),
    Win(Expr),
    Draw,
    Cancel(Expr),
    Again,
    /// Runs one of `Rules::effects`.
    Call {
        effect: usize,
        arguments: Vec<Expr>,
    },
}

#[derive(Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub operands: Vec<Expr>,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum ExprKind {
    /// Stands for a mistake that has been reported. It never reaches the compiler.
    Invalid,
    Literal(Value),
    Seat(usize),
    Me,
    Local(Local),
    Param(usize),
    Terrain(usize),
    /// The operands are the variable's indices.
    Variable(usize),
    /// A field of the member that is the operand. It has each member's place in `Rules::params`.
    Field(Vec<usize>),
    /// The cells that are drawn with the characters of the operand, which is a member of this kind.
    MemberHome(usize),
    /// The start of a layer of this kind: at each cell, the member that the picture shows.
    Pictured(usize),
    /// The cells at which this layer holds the operand, or a member of it.
    Where(usize),
    /// In `x += 1`, what `x` holds before the assignment.
    Current,
    /// A use of a `def`. The operands are its `me`, if it is `personal`, and then the arguments.
    Def {
        def: usize,
        personal: bool,
    },
    /// The operands are the domain and the body.
    Aggregate(Aggregate, Local),
    /// Whether the operand chose one of these actions.
    Chose(NamedActions),
    /// Whether the operand has a legal action among these.
    Can(NamedActions),
    /// A cell that is written as `e2`.
    NamedCell(CellName),
    Builtin(Builtin),
}

/// What one name of an action stands for: any row of `family`, and each of `rows`.
#[derive(Clone)]
pub(crate) struct NamedActions {
    pub family: Option<usize>,
    pub rows: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aggregate {
    Any,
    All,
    Count,
    Sum,
    Min,
    Max,
    Union,
    Filter,
}

/// Every operator and built-in name, after its types have picked one meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    If,
    And,
    Or,
    Not,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    /// `Add` to `Negate` work on numbers or on offsets. The type of the result says which.
    Add,
    Sub,
    Mul,
    Negate,
    Div,
    Mod,
    Min,
    Max,
    Abs,
    Sign,
    Range,
    Random,
    Round,
    Step,
    Players,
    Alive,
    Foe,
    Foes,
    Allies,
    /// The row that is being judged or run.
    This,
    /// The row that a player chose.
    ActionOf,
    Home,
    Rows,
    Cols,
    Cell,
    RowOf,
    ColOf,
    Move,
    MoveBack,
    Between,
    Distance,
    Slide,
    Clockwise,
    Board,
    Row,
    Column,
    /// The set of the operands.
    List,
    /// `Union` to `Difference` work on any sets. The type of the result says which.
    Union,
    Intersection,
    Difference,
    Shift,
    ShiftBack,
    Spread,
    Count,
    Only,
    Ray,
    Flood,
    Route,
    Nearer,
    Line,
    Repeats,
}

impl Expr {
    pub fn leaf(kind: ExprKind, ty: Type, span: &Span) -> Expr {
        Expr { kind, operands: Vec::new(), ty, span: span.clone() }
    }

    pub fn literal(value: Value, span: &Span) -> Expr {
        let ty = value.ty();
        Expr::leaf(ExprKind::Literal(value), ty, span)
    }

    pub fn invalid(span: &Span) -> Expr {
        Expr::leaf(ExprKind::Invalid, Type::Invalid, span)
    }

    pub fn builtin(builtin: Builtin, operands: Vec<Expr>, ty: Type, span: &Span) -> Expr {
        Expr { kind: ExprKind::Builtin(builtin), operands, ty, span: span.clone() }
    }

    /// Whether this can stand where the `wanted` type is asked for.
    pub fn fits(&self, wanted: &Type) -> bool {
        self.ty.fits(wanted) || self.emptiness_as(wanted).is_some()
    }

    /// What `none`, `[]` or `nothing` means where players or members are `wanted`.
    fn emptiness_as(&self, wanted: &Type) -> Option<Value> {
        let ExprKind::Literal(value) = &self.kind else { return None };
        let is_empty_set = [Value::Cells(Vec::new()), Value::Pattern(Vec::new())].contains(value);
        let is_nothing = matches!(value, Value::Member(kind, None) if kind.is_unknown());
        match wanted {
            Type::Players if is_empty_set => Some(Value::Players(Vec::new())),
            Type::Members(kind) if is_empty_set || is_nothing => {
                Some(Value::Members(kind.clone(), Vec::new()))
            }
            Type::Member(kind) if is_nothing => Some(Value::Member(kind.clone(), None)),
            _ => None,
        }
    }

    /// Makes one value a set of one, or gives an empty value its type, if that is what is `wanted`.
    pub fn widened_to(self, wanted: &Type) -> Expr {
        if let Some(empty) = self.emptiness_as(wanted) {
            return Expr::literal(empty, &self.span);
        }
        if self.ty == *wanted || self.ty.widened() != *wanted {
            return self;
        }
        let span = self.span.clone();
        Expr::builtin(Builtin::List, vec![self], wanted.clone(), &span)
    }
}

impl Rules {
    /// The rows that a name stands for, in order.
    pub fn rows_among(&self, named: &NamedActions) -> Vec<usize> {
        let is_among = |&row: &usize| {
            named.rows.contains(&row) || named.family == Some(self.routines[self.rows[row].routine].family)
        };
        (0..self.rows.len()).filter(is_among).collect()
    }
}

impl StatementKind {
    /// The expressions and the blocks that stand directly in a statement.
    pub fn parts(&self) -> (Vec<&Expr>, Vec<&[Statement]>) {
        match self {
            StatementKind::Let { value, .. }
            | StatementKind::Lose(value)
            | StatementKind::Win(value)
            | StatementKind::Cancel(value) => (vec![value], Vec::new()),
            StatementKind::Assign { indices, value, .. } => {
                (indices.iter().chain([value]).collect(), Vec::new())
            }
            StatementKind::If { branches, otherwise } => {
                let (conditions, mut blocks): (Vec<_>, Vec<_>) =
                    branches.iter().map(|(condition, then)| (condition, &then[..])).collect();
                blocks.push(otherwise);
                (conditions, blocks)
            }
            StatementKind::For { domain, body, .. } => (vec![domain], vec![body]),
            StatementKind::Call { arguments, .. } => (arguments.iter().collect(), Vec::new()),
            StatementKind::Draw | StatementKind::Again => (Vec::new(), Vec::new()),
        }
    }
}

impl Team {
    /// A bit for each of its seats.
    pub(crate) fn bits(&self) -> i64 {
        self.seats.iter().fold(0, |bits, seat| bits | 1 << seat)
    }
}

impl Routine {
    pub fn empty(family: usize, name: &Span) -> Routine {
        Routine {
            family,
            name: name.clone(),
            parameters: Vec::new(),
            priority: None,
            clauses: Vec::new(),
            effects: Vec::new(),
            unforeseeable: None,
        }
    }

    /// The conditions of its `afterwards` clauses.
    pub fn afterwards(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().filter_map(|clause| {
            if let Clause::Afterwards(condition) = clause { Some(condition) } else { None }
        })
    }

    /// The parameters that rows fill in.
    pub fn typed_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.domain.is_none())
    }
}

/// How well a player stands, as advice to a search.
pub(crate) struct Estimate {
    pub value: Expr,
    /// An inherited estimate that fails is dropped, since it was not written for these rules.
    pub is_inherited: bool,
}
