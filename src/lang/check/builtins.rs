//! The operators and built-in names, as a table of the types that each takes and gives.

use super::scope::Need;
use super::typed::{Aggregate, Builtin};
use crate::base::grid::Offset;
use crate::base::value::Type::{self, Bool, Cell, Cells, Int, Pattern, Player, Players, Range};
use crate::base::value::Value;

pub(super) struct Signature {
    pub name: &'static str,
    pub takes: &'static [Type],
    pub gives: Type,
    pub meaning: Builtin,
}

const fn form(name: &'static str, takes: &'static [Type], gives: Type, meaning: Builtin) -> Signature {
    Signature { name, takes, gives, meaning }
}

const OFFSET: Type = Type::Offset;

/// Of several forms that fit, the first is taken: `cell + offset` is a cell, not a set.
#[rustfmt::skip]
const OPERATORS: &[Signature] = &[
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
    form("-",   &[Cells, Cells],     Cells,   Builtin::Difference),
    form("-",   &[Cells, OFFSET],    Cells,   Builtin::ShiftBack),
    form("-",   &[Pattern, Pattern], Pattern, Builtin::Difference),
    form("-",   &[Players, Players], Players, Builtin::Difference),
    form("-",   &[Int],              Int,     Builtin::Negate),
    form("-",   &[OFFSET],           OFFSET,  Builtin::Negate),
    form("*",   &[Int, Int],         Int,     Builtin::Mul),
    form("*",   &[Int, OFFSET],      OFFSET,  Builtin::Mul),
    form("*",   &[OFFSET, Int],      OFFSET,  Builtin::Mul),
    form("/",   &[Int, Int],         Int,     Builtin::Div),
    form("%",   &[Int, Int],         Int,     Builtin::Mod),
    form("|",   &[Cells, Cells],     Cells,   Builtin::Union),
    form("|",   &[Pattern, Pattern], Pattern, Builtin::Union),
    form("|",   &[Players, Players], Players, Builtin::Union),
    form("&",   &[Cells, Cells],     Cells,   Builtin::Intersection),
    form("&",   &[Pattern, Pattern], Pattern, Builtin::Intersection),
    form("&",   &[Players, Players], Players, Builtin::Intersection),
    form("to",  &[Int, Int],         Range,   Builtin::Range),
    form("<",   &[Int, Int],         Bool,    Builtin::Less),
    form("<=",  &[Int, Int],         Bool,    Builtin::AtMost),
    form(">",   &[Int, Int],         Bool,    Builtin::Greater),
    form(">=",  &[Int, Int],         Bool,    Builtin::AtLeast),
    form("==",  &[Int, Int],         Bool,    Builtin::Equal),
    form("==",  &[Bool, Bool],       Bool,    Builtin::Equal),
    form("==",  &[Cell, Cell],       Bool,    Builtin::Equal),
    form("==",  &[OFFSET, OFFSET],   Bool,    Builtin::Equal),
    form("==",  &[Player, Player],   Bool,    Builtin::Equal),
    form("==",  &[Cells, Cells],     Bool,    Builtin::Equal),
    form("==",  &[Pattern, Pattern], Bool,    Builtin::Equal),
    form("==",  &[Players, Players], Bool,    Builtin::Equal),
    form("in",  &[Int, Range],       Bool,    Builtin::In),
    form("in",  &[Cell, Cells],      Bool,    Builtin::In),
    form("in",  &[OFFSET, Pattern],  Bool,    Builtin::In),
    form("in",  &[Player, Players],  Bool,    Builtin::In),
    form("not", &[Bool],             Bool,    Builtin::Not),
    form("and", &[Bool, Bool],       Bool,    Builtin::And),
    form("or",  &[Bool, Bool],       Bool,    Builtin::Or),
];

/// A form that takes nothing is written without brackets.
#[rustfmt::skip]
const NAMES: &[Signature] = &[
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
    form("count",     &[Cells],                Int,     Builtin::Count),
    form("count",     &[Players],              Int,     Builtin::Count),
    form("count",     &[Pattern],              Int,     Builtin::Count),
    form("count",     &[Range],                Int,     Builtin::Count),
    form("only",      &[Cells],                Cell,    Builtin::Only),
    form("only",      &[Players],              Player,  Builtin::Only),
    form("row",       &[Int],                  Cells,   Builtin::Row),
    form("column",    &[Int],                  Cells,   Builtin::Column),
    form("distance",  &[Cell, Cell],           Int,     Builtin::Distance),
    form("slide",     &[Cell, OFFSET],         Cell,    Builtin::Slide),
    form("clockwise", &[OFFSET],               OFFSET,  Builtin::Clockwise),
    form("ray",       &[Cells, OFFSET, Cells], Cells,   Builtin::Ray),
    form("flood",     &[Cells, Cells],         Cells,   Builtin::Flood),
    form("line",      &[Cells, Int],           Bool,    Builtin::Line),
    form("random",    &[Range],                Int,     Builtin::Random),
    form("random",    &[Cells],                Cell,    Builtin::Random),
    form("random",    &[Pattern],              OFFSET,  Builtin::Random),
    form("random",    &[Players],              Player,  Builtin::Random),
];

/// What every player has, like a stat: `home`, or `foe.home`.
pub(super) const PERSONAL: [Signature; 3] = [
    form("home", &[Player], Cells, Builtin::Home),
    form("foe", &[Player], Player, Builtin::Foe),
    form("foes", &[Player], Players, Builtin::Foes),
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

const CONSTANTS: [&str; 7] = ["true", "false", "nowhere", "none", "sides", "diagonals", "around"];

pub(super) fn operator_forms(
    symbol: &str,
    operands: usize,
) -> impl Iterator<Item = &'static Signature> + Clone {
    OPERATORS.iter().filter(move |form| form.name == symbol && form.takes.len() == operands)
}

pub(super) fn named_forms(name: &str) -> impl Iterator<Item = &'static Signature> + Clone {
    NAMES.iter().filter(move |form| form.name == name)
}

pub(super) fn constant(name: &str) -> Option<Value> {
    Some(match name {
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        "nowhere" => Value::Cell(None),
        "none" => Value::Cells(Vec::new()),
        "sides" => Value::Pattern(Offset::SIDES.to_vec()),
        "diagonals" => Value::Pattern(Offset::DIAGONALS.to_vec()),
        "around" => {
            let mut around = [Offset::SIDES, Offset::DIAGONALS].concat();
            around.sort();
            Value::Pattern(around)
        }
        _ => Value::Offset(Offset::NAMED.into_iter().find(|(known, _)| *known == name)?.1),
    })
}

pub(super) fn all_names() -> impl Iterator<Item = &'static str> {
    let forms = NAMES.iter().chain(&PERSONAL).map(|form| form.name);
    let aggregates = AGGREGATES.into_iter().map(|(name, ..)| name);
    forms.chain(aggregates).chain(CONSTANTS).chain(Offset::NAMED.map(|(name, _)| name)).chain(["me"])
}

pub(super) fn need_of(form: &Signature) -> Option<Need> {
    match form.meaning {
        Builtin::Round | Builtin::Step | Builtin::Alive | Builtin::Foes => Some(Need::State),
        Builtin::Random => Some(Need::Random),
        Builtin::Rows | Builtin::Cols | Builtin::Board | Builtin::Row | Builtin::Column | Builtin::Home => {
            Some(Need::Board)
        }
        _ => None,
    }
}
