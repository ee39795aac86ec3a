//! The operators and built-in names, as a table of the types that each takes and gives.

use std::borrow::Cow;

use super::action_values::ACTION_WORDS;
use super::look_ahead::{CAN, REPEATS};
use super::scope::Need;
use super::tables::WHERE;
use super::typed::{Aggregate, Builtin, Expr};
use crate::base::grid::Tiling;
use crate::base::value::Type::{self, Bool, Cell, Cells, Int, Pattern, Player, Players, Range};
use crate::base::value::{Kind, Value};

#[derive(Clone)]
pub(super) struct Signature {
    pub name: &'static str,
    pub takes: Cow<'static, [Type]>,
    pub gives: Type,
    pub meaning: Builtin,
}

const fn form(name: &'static str, takes: &'static [Type], gives: Type, meaning: Builtin) -> Signature {
    Signature { name, takes: Cow::Borrowed(takes), gives, meaning }
}

const OFFSET: Type = Type::Offset;

/// The forms of the operators. If several fit, the first is taken: `cell + offset` is a cell, not a set.
#[rustfmt::skip]
static OPERATORS: &[Signature] = &[
    form("+",   &[Int, Int],         Int,     Builtin::Add),
    form("+",   &[OFFSET, OFFSET],   OFFSET,  Builtin::Add),
    form("+",   &[Cell, OFFSET],     Cell,    Builtin::Move),
    form("+",   &[Cells, OFFSET],    Cells,   Builtin::Shift),
    form("+",   &[Cells, Pattern],   Cells,   Builtin::Spread),
    form("+",   &[Pattern, OFFSET],  Pattern, Builtin::Shift),
    form("-",   &[Int, Int],         Int,     Builtin::Sub),
    form("-",   &[OFFSET, OFFSET],   OFFSET,  Builtin::Sub),
    form("-",   &[Cell, OFFSET],     Cell,    Builtin::MoveBack),
    form("-",   &[Cell, Cell],       OFFSET,  Builtin::Between),
    form("-",   &[Cells, OFFSET],    Cells,   Builtin::ShiftBack),
    form("-",   &[Int],              Int,     Builtin::Negate),
    form("-",   &[OFFSET],           OFFSET,  Builtin::Negate),
    form("*",   &[Int, Int],         Int,     Builtin::Mul),
    form("*",   &[Int, OFFSET],      OFFSET,  Builtin::Mul),
    form("*",   &[OFFSET, Int],      OFFSET,  Builtin::Mul),
    form("/",   &[Int, Int],         Int,     Builtin::Div),
    form("%",   &[Int, Int],         Int,     Builtin::Mod),
    form("to",  &[Int, Int],         Range,   Builtin::Range),
    form("<",   &[Int, Int],         Bool,    Builtin::Less),
    form("<=",  &[Int, Int],         Bool,    Builtin::AtMost),
    form(">",   &[Int, Int],         Bool,    Builtin::Greater),
    form(">=",  &[Int, Int],         Bool,    Builtin::AtLeast),
    form("not", &[Bool],             Bool,    Builtin::Not),
    form("and", &[Bool, Bool],       Bool,    Builtin::And),
    form("or",  &[Bool, Bool],       Bool,    Builtin::Or),
];

/// The forms of the built-in names. One that takes no argument is written without brackets.
#[rustfmt::skip]
static NAMES: &[Signature] = &[
    form("rows",      &[],                     Int,     Builtin::Rows),
    form("cols",      &[],                     Int,     Builtin::Cols),
    form("round",     &[],                     Int,     Builtin::Round),
    form("step",      &[],                     Int,     Builtin::Step),
    form("board",     &[],                     Cells,   Builtin::Board),
    form("players",   &[],                     Players, Builtin::Players),
    form("alive",     &[],                     Players, Builtin::Alive),
    form("min",       &[Int, Int],             Int,     Builtin::Min),
    form("max",       &[Int, Int],             Int,     Builtin::Max),
    form("abs",       &[Int],                  Int,     Builtin::Abs),
    form("sign",      &[Int],                  Int,     Builtin::Sign),
    form("sign",      &[OFFSET],               OFFSET,  Builtin::Sign),
    form("row",       &[Int],                  Cells,   Builtin::Row),
    form("column",    &[Int],                  Cells,   Builtin::Column),
    form("distance",  &[Cell, Cell],           Int,     Builtin::Distance),
    form("slide",     &[Cell, OFFSET],         Cell,    Builtin::Slide),
    form("clockwise", &[OFFSET],               OFFSET,  Builtin::Clockwise),
    form("ray",       &[Cells, OFFSET, Cells], Cells,   Builtin::Ray),
    form("flood",     &[Cells, Cells],         Cells,   Builtin::Flood),
    form("flood",     &[Cells, Cells, Pattern],      Cells, Builtin::Flood),
    form("flood",     &[Cells, Cells, Pattern, Int], Cells, Builtin::Flood),
    form("route",     &[Cells, Cells, Cells],  Int,     Builtin::Route),
    form("nearer",    &[Cells, Cells, Cells],  Cells,   Builtin::Nearer),
    form("line",      &[Cells, Int],           Bool,    Builtin::Line),
];

/// The operators and functions that every type of the right shape has, so that a new type gets them too.
const GENERIC_OPERATORS: &[(&str, Builtin)] = &[
    ("==", Builtin::Equal),
    ("in", Builtin::In),
    ("|", Builtin::Union),
    ("&", Builtin::Intersection),
    ("-", Builtin::Difference),
];
const GENERIC_FUNCTIONS: &[(&str, Builtin)] =
    &[("count", Builtin::Count), ("only", Builtin::Only), ("random", Builtin::Random)];

/// The form that a generic operator or function has for one type, if it has one.
fn generic_form(name: &'static str, meaning: Builtin, ty: Type) -> Option<Signature> {
    let (takes, gives) = match (meaning, ty.element()) {
        (Builtin::Equal, _) if ty.is_comparable() => (vec![ty.clone(), ty], Bool),
        (Builtin::Union | Builtin::Intersection | Builtin::Difference, _) if ty.is_set() => {
            (vec![ty.clone(), ty.clone()], ty)
        }
        (Builtin::In, Some(element)) => (vec![element, ty], Bool),
        (Builtin::Count, Some(_)) => (vec![ty], Int),
        (Builtin::Random, Some(element)) => (vec![ty], element),
        (Builtin::Only, Some(element)) if element.widened() == ty => (vec![ty], element),
        _ => return None,
    };
    Some(Signature { name, takes: Cow::Owned(takes), gives, meaning })
}

/// What every player has, like a stat: `home`, or `foe.home`.
pub(super) static PERSONAL: [Signature; 4] = [
    form("home", &[Player], Cells, Builtin::Home),
    form("foe", &[Player], Player, Builtin::Foe),
    form("foes", &[Player], Players, Builtin::Foes),
    form("allies", &[Player], Players, Builtin::Allies),
];

/// Each aggregate, the type of its body, and the type of its result.
pub(super) const AGGREGATES: [(&str, Aggregate, Type, Type); 8] = [
    ("any", Aggregate::Any, Bool, Bool),
    ("all", Aggregate::All, Bool, Bool),
    ("count", Aggregate::Count, Bool, Int),
    ("sum", Aggregate::Sum, Int, Int),
    ("min", Aggregate::Min, Int, Int),
    ("max", Aggregate::Max, Int, Int),
    ("union", Aggregate::Union, Cells, Cells),
    ("cells", Aggregate::Filter, Bool, Cells),
];

const CONSTANTS: [&str; 8] = ["true", "false", "nowhere", "nothing", "none", "sides", "diagonals", "around"];

pub(super) fn operator_forms(symbol: &str, operands: &[Expr]) -> Vec<Signature> {
    let mut forms = forms(OPERATORS, GENERIC_OPERATORS, symbol, operands);
    forms.retain(|form| form.takes.len() == operands.len());
    forms
}

pub(super) fn named_forms(name: &str, operands: &[Expr]) -> Vec<Signature> {
    forms(NAMES, GENERIC_FUNCTIONS, name, operands)
}

/// The forms of one name: those in `table`, and then the generic ones, for the built-in types and for the operands' kinds.
fn forms(
    table: &[Signature],
    generic: &[(&'static str, Builtin)],
    name: &str,
    operands: &[Expr],
) -> Vec<Signature> {
    let mut forms: Vec<Signature> = table.iter().filter(|form| form.name == name).cloned().collect();
    let Some(&(name, meaning)) = generic.iter().find(|(known, _)| *known == name) else { return forms };
    let mut kinds: Vec<&Kind> = operands.iter().filter_map(|operand| operand.ty.kind()).collect();
    kinds.dedup();
    let declared =
        kinds.into_iter().flat_map(|kind| [Type::Member(kind.clone()), Type::Members(kind.clone())]);
    forms.extend(Type::BUILT_IN.into_iter().chain(declared).filter_map(|ty| generic_form(name, meaning, ty)));
    forms
}

pub(super) fn constant(name: &str, tiling: Tiling) -> Option<Value> {
    Some(match name {
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        "nowhere" => Value::Cell(None),
        "nothing" => Value::Member(Kind::unknown(), None),
        "none" => Value::Cells(Vec::new()),
        "sides" => Value::Pattern(tiling.sides().to_vec()),
        "diagonals" if !tiling.diagonals().is_empty() => Value::Pattern(tiling.diagonals().to_vec()),
        "around" => Value::Pattern(tiling.around()),
        _ => Value::Offset(tiling.directions().iter().find(|(known, _)| *known == name)?.1),
    })
}

pub(super) fn all_names(tiling: Tiling) -> impl Iterator<Item = &'static str> {
    let forms = NAMES.iter().chain(&PERSONAL).map(|form| form.name);
    let generic = GENERIC_FUNCTIONS.iter().map(|&(name, _)| name);
    let aggregates = AGGREGATES.into_iter().map(|(name, ..)| name);
    let directions = tiling.directions().iter().map(|&(name, _)| name);
    forms
        .chain(generic)
        .chain(aggregates)
        .chain(CONSTANTS)
        .chain(directions)
        .chain(ACTION_WORDS)
        .chain(["me", WHERE, CAN, REPEATS])
}

pub(super) fn need_of(form: &Signature) -> Option<Need> {
    match form.meaning {
        Builtin::Round | Builtin::Step | Builtin::Alive | Builtin::Foes | Builtin::Allies => {
            Some(Need::State)
        }
        Builtin::Random => Some(Need::Random),
        Builtin::Rows | Builtin::Cols | Builtin::Board | Builtin::Row | Builtin::Column | Builtin::Home => {
            Some(Need::Board)
        }
        _ => None,
    }
}

/// The type of a built-in name, if it has just one, and what it needs of the place where it stands.
pub(super) fn describe(name: &str, tiling: Tiling) -> (Option<Type>, Vec<Need>) {
    if let Some(value) = constant(name, tiling) {
        let is_open = matches!(name, "none" | "nothing");
        return (Some(value.ty()).filter(|_| !is_open), Vec::new());
    }
    let personal = PERSONAL.iter().find(|form| form.name == name);
    let forms: Vec<Signature> = named_forms(name, &[]).into_iter().chain(personal.cloned()).collect();
    if let Some(first) = forms.first() {
        let ty = forms.iter().all(|form| form.gives == first.gives).then(|| first.gives.clone());
        return (ty, need_of(first).into_iter().chain(personal.map(|_| Need::Me)).collect());
    }
    match name {
        "me" => (Some(Type::Player), vec![Need::Me]),
        "this" => (None, vec![Need::This]),
        Kind::ACTION => (None, vec![Need::Me, Need::Choices]),
        WHERE => (Some(Cells), vec![Need::State, Need::Board]),
        CAN => (Some(Bool), vec![Need::Me, Need::LegalActions]),
        REPEATS => (Some(Int), vec![Need::State]),
        _ => (AGGREGATES.into_iter().find(|(known, ..)| *known == name).map(|(.., gives)| gives), Vec::new()),
    }
}
