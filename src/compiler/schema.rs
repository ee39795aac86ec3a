//! The public description of a game. The layers above the engine know a game through this alone.

use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::base::grid::{Cell, CellSet, Geometry, Picture, Tiling};
use crate::base::value::{Kind, Type, Value};
use crate::lang::check::Appearance;
use crate::lang::check::typed::Team;

/// What a game is made of: its board, its state and its actions.
///
/// ```
/// use gridlaw::{Dimension, Game, Type};
///
/// let game = Game::load("tron")?;
/// let schema = game.schema();
///
/// let trail = schema.variable("trail").unwrap();
/// assert_eq!((&trail.ty, &trail.dimensions[..]), (&Type::Cells, &[Dimension::Seat][..]));
///
/// let names: Vec<&str> = schema.rows.iter().map(|row| row.name.as_str()).collect();
/// assert_eq!(names, ["LEFT", "RIGHT", "UP", "DOWN"]);
/// assert_eq!(schema.action_count(), 4);
/// # Ok::<(), gridlaw::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Schema {
    /// The players' names, in seat order.
    pub players: Vec<String>,
    /// Where the board shows each player at the start, in seat order.
    pub homes: Vec<Region>,
    /// The terrains, in the order of the rule file.
    pub terrains: Vec<Region>,
    /// The teams, in the order of the rule file. A game need not have any.
    pub teams: Vec<Team>,
    /// The kinds that the rule file declares, in its order.
    pub kinds: Vec<KindLegend>,
    /// Each param's name and value, with any settings applied. The members' fields are here too, as `knight.health`.
    pub params: Vec<(String, Value)>,
    /// The stats, vars and layers, in the order of the rule file.
    pub variables: Vec<Variable>,
    /// The rows of the action-dispatch table, in the order of the rule file.
    pub rows: Vec<ActionRow>,
    /// The names of the priorities, earliest first. A game need not have any.
    pub priorities: Vec<String>,
    /// Whether one player acts in each step, rather than all who are alive.
    pub turns_alternate: bool,
    /// How many steps make a round.
    pub steps_per_round: u64,
    /// Whether the game has a `score`.
    pub has_score: bool,
    /// Whether the game has `on illegal`, so that an illegal action is played rather than refused.
    pub has_on_illegal: bool,
    pub(crate) geometry: Geometry,
    /// The picture or map that the board was drawn with.
    pub(crate) drawing: Option<Picture>,
    pub(crate) appearance: Appearance,
    /// A place where the rules depend on the table having no further rows, if there is one.
    pub(crate) needs_every_row: Option<Span>,
}

/// A kind, and where the board shows each of its members at the start.
#[derive(Debug)]
#[non_exhaustive]
pub struct KindLegend {
    /// Its name and its members.
    pub kind: Kind,
    /// The home of each member, in declared order.
    pub homes: Vec<Region>,
}

/// What a variable is indexed by. A `stat` has a value for each seat, a `layer` has one for each cell,
/// and a table has one for each key. A plain `var` has no dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dimension {
    /// The players, in seat order.
    Seat,
    /// The cells of the board, row by row.
    Cell,
    /// The members of a table's domain, in that domain's order. There is at least one.
    Keys(Vec<Value>),
}

/// A terrain, or the home of a player or a member: the cells that are drawn with certain characters.
#[derive(Debug)]
#[non_exhaustive]
pub struct Region {
    /// The name of the terrain, the player or the member.
    pub name: String,
    /// The characters that draw it.
    pub characters: Vec<char>,
    /// Whether this is a terrain that no rule reads after the start.
    pub(crate) is_only_for_start: bool,
    pub(crate) declaration: Span,
    pub(crate) indices: CellSet,
    pub(crate) geometry: Geometry,
}

/// A stat, a var or a layer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Its name in the rule file.
    pub name: String,
    /// The type of each of its values.
    pub ty: Type,
    /// What it is indexed by. Its values are listed with the last dimension counting fastest.
    pub dimensions: Vec<Dimension>,
    /// How many values it has in all.
    pub count: usize,
    /// The least that a number can be, if the rules say. In a table, that is the least for any key.
    pub min: Option<i64>,
    /// The greatest that a number can be, if the rules say.
    pub max: Option<i64>,
    /// Whether it keeps its start value, which is the same in every match.
    pub is_fixed: bool,
    /// Its place in [`Schema::variables`].
    pub(crate) number: usize,
    /// The least and the greatest number for each key, if this is a table whose keys have bounds of their own.
    pub(crate) key_bounds: Vec<(i64, i64)>,
}

/// A row of the action-dispatch table: one action for each way to choose its parameters.
#[derive(Debug)]
#[non_exhaustive]
pub struct ActionRow {
    /// What a script calls it.
    pub name: String,
    /// The action whose code it runs: its family, or itself.
    pub family: String,
    /// The seats that have it.
    pub owners: Vec<usize>,
    /// Its place in [`Schema::priorities`], or 0 in a game that has none.
    pub priority: usize,
    /// The name and type of each parameter that the player chooses.
    pub choices: Vec<(String, Type)>,
    /// The numbers of its actions. Those of all rows together run from 0, without a gap.
    pub numbers: Range<usize>,
    pub(crate) declaration: Span,
}

impl Schema {
    /// The stat, var or layer of that name.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// The seat of the player of that name.
    pub fn seat(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player == name)
    }

    /// The team of the player in a seat, as a place in [`Schema::teams`].
    pub fn team_of(&self, seat: usize) -> Option<usize> {
        self.teams.iter().position(|team| team.seats.contains(&seat))
    }

    /// Those who win or lose as one: the teams, or each player alone in a game without teams.
    pub(crate) fn sides(&self) -> Vec<Team> {
        if !self.teams.is_empty() {
            return self.teams.clone();
        }
        self.players
            .iter()
            .enumerate()
            .map(|(seat, name)| Team { name: name.clone(), seats: vec![seat] })
            .collect()
    }

    pub(crate) fn side_count(&self) -> usize {
        if self.teams.is_empty() { self.players.len() } else { self.teams.len() }
    }

    /// A seat's place in [`Schema::sides`].
    pub(crate) fn side_of(&self, seat: usize) -> usize {
        self.team_of(seat).unwrap_or(seat)
    }

    pub(crate) fn side_name(&self, side: usize) -> &str {
        self.teams.get(side).map_or_else(|| &self.players[side], |team| &team.name)
    }

    /// The rows and columns of the board, if there is one.
    pub fn board_size(&self) -> Option<(usize, usize)> {
        (self.geometry.cells() > 0).then_some((self.geometry.rows, self.geometry.cols))
    }

    /// Whether the cells are hexagons. Each row then lies half a cell to the right of the one above.
    pub fn is_hex(&self) -> bool {
        self.geometry.tiling == Tiling::Hex
    }

    /// A value as this game's rules and scripts write it: with its grid's directions, and its `coordinates`.
    pub fn text_of(&self, value: &Value) -> String {
        value.text_on(self.geometry)
    }

    /// Whether the board is a torus.
    pub fn edges_wrap(&self) -> bool {
        self.geometry.wraps
    }

    /// How many actions the game has, of all players together. Each has a number below this.
    pub fn action_count(&self) -> usize {
        self.rows.last().map_or(0, |row| row.numbers.end)
    }

    /// How many values a variable has along a dimension.
    pub fn size_of(&self, dimension: &Dimension) -> usize {
        dimension_size(dimension, self.players.len(), self.geometry)
    }

    /// One of a variable's values, as a script writes it: `ann.gold`, `pot`, `ann.hp[knight]` or `heat[(0, 1)]`.
    pub(crate) fn place_name(&self, variable: &Variable, index: usize) -> String {
        let (mut name, mut stride) = (variable.name.clone(), variable.count);
        for dimension in &variable.dimensions {
            stride /= self.size_of(dimension);
            let position = index / stride % self.size_of(dimension);
            name = match dimension {
                Dimension::Seat => format!("{}.{name}", self.players[position]),
                Dimension::Keys(keys) => format!("{name}[{}]", self.text_of(&keys[position])),
                Dimension::Cell => {
                    format!("{name}[{}]", self.text_of(&Value::Cell(self.geometry.cell(position))))
                }
            };
        }
        name
    }
}

pub(super) fn dimension_size(dimension: &Dimension, seats: usize, geometry: Geometry) -> usize {
    match dimension {
        Dimension::Seat => seats,
        Dimension::Cell => geometry.cells(),
        Dimension::Keys(keys) => keys.len(),
    }
}

impl Region {
    /// Its cells, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        self.indices.iter().filter_map(|index| self.geometry.cell(index)).collect()
    }
}

impl Variable {
    /// Whether it has one value for each player, and no other dimension.
    pub(crate) fn is_stat(&self) -> bool {
        self.dimensions == [Dimension::Seat]
    }

    /// Whether each player has values of its own.
    pub(crate) fn is_per_seat(&self) -> bool {
        self.dimensions.first() == Some(&Dimension::Seat)
    }

    /// The keys, if it is a table.
    pub(crate) fn keys(&self) -> Option<&[Value]> {
        if let Some(Dimension::Keys(keys)) = self.dimensions.last() { Some(keys) } else { None }
    }

    /// Whether it has one value in all.
    pub(crate) fn is_var(&self) -> bool {
        self.dimensions.is_empty()
    }

    /// Whether it has one value for each cell, and no other dimension.
    pub(crate) fn is_layer(&self) -> bool {
        self.dimensions == [Dimension::Cell]
    }
}
