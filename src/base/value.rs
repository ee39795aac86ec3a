//! The values of the language, and their types.

use std::fmt;

use serde_json::json;

use crate::base::diagnostic::wording::series;
use crate::base::grid::{Cell, Offset};

/// The value of a stat, a parameter or an action's argument.
///
/// It is displayed as a rule file would write it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// True or false.
    Bool(bool),
    /// A cell, or `nowhere`.
    Cell(Option<Cell>),
    /// The way from one cell to another.
    Offset(Offset),
    /// A set of offsets.
    Pattern(Vec<Offset>),
    /// A set of cells, row by row.
    Cells(Vec<Cell>),
    /// A player's name.
    Player(String),
    /// Players' names, in seat order.
    Players(Vec<String>),
    /// The numbers from the first to the second, both included.
    Range(i64, i64),
}

impl Value {
    pub(crate) fn ty(&self) -> Type {
        match self {
            Value::Int(_) => Type::Int,
            Value::Bool(_) => Type::Bool,
            Value::Cell(_) => Type::Cell,
            Value::Offset(_) => Type::Offset,
            Value::Pattern(_) => Type::Pattern,
            Value::Cells(_) => Type::Cells,
            Value::Player(_) => Type::Player,
            Value::Players(_) => Type::Players,
            Value::Range(..) => Type::Range,
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let cell = |cell: &Cell| json!([cell.row, cell.col]);
        let offset = |offset: &Offset| json!([offset.rows, offset.cols]);
        match self {
            Value::Int(number) => json!(number),
            Value::Bool(truth) => json!(truth),
            Value::Cell(place) => json!(place.as_ref().map(cell)),
            Value::Offset(way) => offset(way),
            Value::Pattern(ways) => ways.iter().map(offset).collect(),
            Value::Cells(cells) => cells.iter().map(cell).collect(),
            Value::Player(name) => json!(name),
            Value::Players(names) => json!(names),
            Value::Range(low, high) => json!([low, high]),
        }
    }

    /// Like `to_string`, but a large set gives only its size.
    pub(crate) fn summary(&self) -> String {
        match self {
            Value::Cells(cells) if cells.len() > 4 => format!("{} cells", cells.len()),
            Value::Pattern(ways) if ways.len() > 25 => format!("{} offsets", ways.len()),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(number) => write!(formatter, "{number}"),
            Value::Bool(truth) => write!(formatter, "{truth}"),
            Value::Cell(Some(cell)) => write!(formatter, "{cell}"),
            Value::Cell(None) => write!(formatter, "nowhere"),
            Value::Offset(offset) => write!(formatter, "{offset}"),
            Value::Pattern(ways) => formatter.write_str(&small_picture(ways).unwrap_or_else(|| list(ways))),
            Value::Cells(cells) if cells.is_empty() => write!(formatter, "none"),
            Value::Cells(cells) => formatter.write_str(&list(cells)),
            Value::Player(name) => write!(formatter, "{name}"),
            Value::Players(names) => formatter.write_str(&list(names)),
            Value::Range(low, high) => write!(formatter, "{low} to {high}"),
        }
    }
}

fn list(items: &[impl ToString]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    format!("[{}]", items.join(", "))
}

/// A pattern reads best as a picture, if it is small and in reading order.
fn small_picture(ways: &[Offset]) -> Option<String> {
    let reach = ways.iter().map(|way| way.rows.unsigned_abs().max(way.cols.unsigned_abs())).fold(1, u64::max);
    if reach > 2 || !ways.is_sorted() {
        return None;
    }
    let side = -(reach as i64)..=reach as i64;
    let mark = |rows, cols| if ways.contains(&Offset::new(rows, cols)) { '#' } else { '.' };
    let draw_row = |rows| format!("\"{}\"", side.clone().map(|cols| mark(rows, cols)).collect::<String>());
    Some(list(&side.clone().map(draw_row).collect::<Vec<_>>()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    Bool,
    Cell,
    Offset,
    Pattern,
    Cells,
    Player,
    Players,
    Range,
    /// The type of a mistake that has been reported. It fits everywhere, so nothing follows from it.
    Invalid,
}

impl Type {
    pub const NAMED: [(&str, Type); 9] = [
        ("int", Type::Int),
        ("bool", Type::Bool),
        ("cell", Type::Cell),
        ("offset", Type::Offset),
        ("pattern", Type::Pattern),
        ("cells", Type::Cells),
        ("player", Type::Player),
        ("players", Type::Players),
        ("range", Type::Range),
    ];

    pub fn name(self) -> &'static str {
        Type::NAMED.iter().find(|(_, ty)| *ty == self).map_or("?", |(name, _)| name)
    }

    /// The type as a message speaks of it.
    pub fn described(self) -> &'static str {
        match self {
            Type::Int => "a number",
            Type::Bool => "a condition",
            Type::Cell => "a cell",
            Type::Offset => "an offset",
            Type::Pattern => "a pattern",
            Type::Cells => "a set of cells",
            Type::Player => "a player",
            Type::Players => "a group of players",
            Type::Range => "a range",
            Type::Invalid => "a value",
        }
    }

    /// "a cell and an offset".
    pub fn describe_all(types: &[Type]) -> String {
        series(types.iter().map(|ty| ty.described().to_owned()), "and")
    }

    /// What a loop over a value of this type goes through.
    pub fn element(self) -> Option<Type> {
        match self {
            Type::Range => Some(Type::Int),
            Type::Cells => Some(Type::Cell),
            Type::Pattern => Some(Type::Offset),
            Type::Players => Some(Type::Player),
            Type::Invalid => Some(Type::Invalid),
            _ => None,
        }
    }

    /// The set that a value of this type is accepted as.
    pub fn widened(self) -> Type {
        match self {
            Type::Cell => Type::Cells,
            Type::Player => Type::Players,
            other => other,
        }
    }

    pub fn fits(self, wanted: Type) -> bool {
        self == wanted || self.widened() == wanted || self == Type::Invalid || wanted == Type::Invalid
    }
}
