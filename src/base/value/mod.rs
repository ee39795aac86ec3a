//! The values of the language, as text and as JSON. `types.rs` has what is known of each type.
//!
//! No match over a value or a type has a catch-all arm, so the compiler names every place that a new one needs.

mod kind;
mod types;

pub use kind::Kind;
pub(crate) use kind::MAX_MEMBERS;
pub use types::Type;

use std::fmt;

use serde_json::{Value as Json, json};

use crate::base::grid::{Cell, Geometry, Offset};

/// The value of a stat, a parameter or an action's argument.
///
/// It is displayed as a rule file would write it. For a game with `grid hex` or `coordinates`, see
/// [`Schema::text_of`](crate::Schema::text_of).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The name of a member of a kind, or `nothing`.
    Member(Kind, Option<String>),
    /// The names of some members of a kind, in declared order.
    Members(Kind, Vec<String>),
}

impl Value {
    /// The type of this value.
    pub fn ty(&self) -> Type {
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
            Value::Member(kind, _) => Type::Member(kind.clone()),
            Value::Members(kind, _) => Type::Members(kind.clone()),
        }
    }

    pub(crate) fn to_json(&self) -> Json {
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
            Value::Players(names) | Value::Members(_, names) => json!(names),
            Value::Member(_, name) => json!(name),
            Value::Range(low, high) => json!([low, high]),
        }
    }

    /// Undoes [`Value::to_json`]. Gives `None` for a cell that is off the board, or a player who is not in the game.
    pub(crate) fn from_json(json: &Json, ty: &Type, geometry: Geometry, players: &[String]) -> Option<Value> {
        let pair = |json: &Json| <[i64; 2]>::try_from(json_list(json, Json::as_i64)?).ok();
        let offset = |json: &Json| pair(json).map(|[rows, cols]| Offset::new(rows, cols));
        let cell = |json: &Json| {
            let [row, col] = pair(json)?;
            let cell = Cell { row: row.try_into().ok()?, col: col.try_into().ok()? };
            geometry.cell(geometry.index(cell))
        };
        let among = |names: &[String], json: &Json| names.iter().find(|name| json == *name).cloned();
        let player = |json: &Json| among(players, json);
        match ty {
            Type::Int | Type::Invalid => json.as_i64().map(Value::Int),
            Type::Bool => json.as_bool().map(Value::Bool),
            Type::Cell if json.is_null() => Some(Value::Cell(None)),
            Type::Cell => cell(json).map(Some).map(Value::Cell),
            Type::Offset => offset(json).map(Value::Offset),
            Type::Pattern => json_list(json, offset).map(Value::Pattern),
            Type::Cells => json_list(json, cell).map(Value::Cells),
            Type::Player => player(json).map(Value::Player),
            Type::Players => json_list(json, player).map(Value::Players),
            Type::Range => pair(json).map(|[low, high]| Value::Range(low, high)),
            Type::Member(kind) if json.is_null() => Some(Value::Member(kind.clone(), None)),
            Type::Member(kind) => Some(Value::Member(kind.clone(), Some(among(kind.members(), json)?))),
            Type::Members(kind) => {
                let names = json_list(json, |item| among(kind.members(), item))?;
                Some(Value::Members(kind.clone(), names))
            }
        }
    }

    /// The members of a set, in its own order. Gives `None` for any other value.
    pub(crate) fn members(&self) -> Option<Vec<Value>> {
        match self {
            Value::Pattern(ways) => Some(ways.iter().map(|&way| Value::Offset(way)).collect()),
            Value::Cells(cells) => Some(cells.iter().map(|&cell| Value::Cell(Some(cell))).collect()),
            Value::Players(names) => Some(names.iter().cloned().map(Value::Player).collect()),
            Value::Members(kind, names) => {
                Some(names.iter().map(|name| Value::Member(kind.clone(), Some(name.clone()))).collect())
            }
            Value::Int(_)
            | Value::Bool(_)
            | Value::Cell(_)
            | Value::Member(..)
            | Value::Offset(_)
            | Value::Player(_)
            | Value::Range(..) => None,
        }
    }

    /// The name of a player or a member.
    pub(crate) fn name(&self) -> Option<&str> {
        if let Value::Player(name) | Value::Member(_, Some(name)) = self { Some(name) } else { None }
    }

    /// Like [`Value::text_on`], but a large set gives only its size.
    pub(crate) fn summary_on(&self, geometry: Geometry) -> String {
        if let Value::Cells(cells) = self
            && cells.len() > 4
        {
            format!("{} cells", cells.len())
        } else if let Value::Pattern(ways) = self
            && ways.len() > 25
        {
            format!("{} offsets", ways.len())
        } else {
            self.text_on(geometry)
        }
    }

    /// The value as a rule file for this board writes it.
    pub(crate) fn text_on(&self, geometry: Geometry) -> String {
        let (cell_name, offset_name) =
            (|&cell| geometry.cell_name(cell), |&way| geometry.tiling.offset_name(way));
        match self {
            Value::Int(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::Cell(cell) => cell.as_ref().map_or_else(|| "nowhere".to_owned(), cell_name),
            Value::Offset(offset) => offset_name(offset),
            Value::Pattern(ways) => small_picture(ways).unwrap_or_else(|| list(ways.iter().map(offset_name))),
            Value::Cells(cells) if cells.is_empty() => "none".to_owned(),
            Value::Cells(cells) => list(cells.iter().map(cell_name)),
            Value::Player(name) | Value::Member(_, Some(name)) => name.clone(),
            Value::Member(_, None) => "nothing".to_owned(),
            Value::Members(_, names) if names.is_empty() => "none".to_owned(),
            Value::Players(names) | Value::Members(_, names) => list(names.iter().cloned()),
            Value::Range(low, high) => format!("{low} to {high}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text_on(Geometry::default()))
    }
}

/// Converts a JSON list. Gives `None` if it is no list, or if any item does not convert.
pub(crate) fn json_list<'a, T>(json: &'a Json, convert: impl FnMut(&'a Json) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(convert).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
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
    Some(list(side.clone().map(draw_row)))
}
