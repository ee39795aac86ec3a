//! The public description of a game. The layers above the engine know a game through this alone.

use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::base::grid::{Cell, CellSet, Geometry, Picture};
use crate::base::value::{Type, Value};
use crate::lang::check::typed::Dimension;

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
    /// Each param's name and value, with any settings applied.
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
}

/// A terrain or a player's home: the cells that are drawn with certain characters.
#[derive(Debug)]
#[non_exhaustive]
pub struct Region {
    /// The name of the terrain or the player.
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
    /// The least that a number can be, if the rules say.
    pub min: Option<i64>,
    /// The greatest that a number can be, if the rules say.
    pub max: Option<i64>,
    /// Whether it keeps its start value, which is the same in every match.
    pub is_fixed: bool,
    /// Its place in [`Schema::variables`].
    pub(crate) number: usize,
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

    /// The rows and columns of the board, if there is one.
    pub fn board_size(&self) -> Option<(usize, usize)> {
        (self.geometry.cells() > 0).then_some((self.geometry.rows, self.geometry.cols))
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

    /// One of a variable's values, as a script writes it: `ann.gold`, `pot` or `heat[(0, 1)]`.
    pub(crate) fn place_name(&self, variable: &Variable, index: usize) -> String {
        let (mut name, mut stride) = (variable.name.clone(), variable.count);
        for dimension in &variable.dimensions {
            stride /= self.size_of(dimension);
            let position = index / stride % self.size_of(dimension);
            name = match dimension {
                Dimension::Seat => format!("{}.{name}", self.players[position]),
                Dimension::Cell => format!("{name}[{}]", Value::Cell(self.geometry.cell(position))),
            };
        }
        name
    }
}

pub(super) fn dimension_size(dimension: &Dimension, seats: usize, geometry: Geometry) -> usize {
    match dimension {
        Dimension::Seat => seats,
        Dimension::Cell => geometry.cells(),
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

    /// Whether it has one value in all.
    pub(crate) fn is_var(&self) -> bool {
        self.dimensions.is_empty()
    }

    /// Whether it has one value for each cell, and no other dimension.
    pub(crate) fn is_layer(&self) -> bool {
        self.dimensions == [Dimension::Cell]
    }
}
