//! Lays out a game's observation, from its schema.

use gridlaw::{Action, Dimension, Game, Kind, Region, Schema, Type, Value, Variable};

use super::field::{Field, Form};
use super::layout::{ANY_NUMBER, Layout, Start, TRUTH};
use super::{Encoder, MAX_ACTIONS, RoundFields, StateFields};

/// How far a pattern is shown from its middle, in a game with a small board or none.
const MIN_PATTERN_REACH: usize = 2;

pub(super) fn build(game: &Game) -> Result<Encoder, String> {
    let (schema, actions) = (game.schema(), numbered_actions(game)?);
    let seats = schema.players.len();
    let mut builder = Builder {
        game,
        layout: Layout { board_size: schema.board_size().unwrap_or_default(), ..Layout::default() },
        orders: (0..seats).map(|seat| seat_order(schema, seat)).collect(),
        labels: (0..seats)
            .map(|place| if place == 0 { "me".to_owned() } else { format!("other{place}") })
            .collect(),
    };
    builder.layout.add_planes(schema.terrains.iter().map(|terrain| terrain.name.clone()), TRUTH)?;
    let forecast = builder.add_state("")?;
    let constant_ones = builder.add_seats()?;
    let round = (schema.steps_per_round > 1).then(|| builder.add_round(&actions)).transpose()?;

    let Builder { layout, orders, .. } = builder;
    Ok(Encoder {
        game: game.clone(),
        dtype: layout.dtype(),
        action_count: actions.len(),
        terrain: bits_of(&schema.terrains, &layout),
        orders,
        constant_ones,
        forecast,
        round,
        layout,
    })
}

fn numbered_actions(game: &Game) -> Result<Vec<Action>, String> {
    let schema = game.schema();
    let largest_row = schema.rows.iter().max_by_key(|row| row.numbers.len());
    match (schema.action_count(), largest_row) {
        (0, _) | (_, None) => Err("it has no action".to_owned()),
        (count @ ..=MAX_ACTIONS, _) => {
            Ok((0..count).filter_map(|number| game.numbered_action(number)).collect())
        }
        (count, Some(row)) => {
            let parameters: Vec<&str> = row.choices.iter().map(|(name, _)| name.as_str()).collect();
            Err(format!(
                "it has {count} actions, and a mask may have at most {MAX_ACTIONS}. `{}({})` alone makes {} of them. \
                 Let the player choose its parameters in separate steps, joined by `again`, or use a smaller board",
                row.name,
                parameters.join(", "),
                row.numbers.len()
            ))
        }
    }
}

/// Players may have different actions of one name, so one that is not everyone's is named with its owners.
fn distinct_name(game: &Game, action: Action) -> String {
    let (name, owners) = (game.action_name(action), &game.schema().rows[action.row()].owners);
    if owners.len() == game.players().len() {
        return name;
    }
    let owners = Vec::from_iter(owners.iter().map(|&seat| game.players()[seat].as_str()));
    format!("{name} for {}", owners.join(", "))
}

/// The seats as one of them sees them: itself, its teammates, and then the rest, each going round the table.
fn seat_order(schema: &Schema, viewer: usize) -> Vec<usize> {
    let seats = schema.players.len();
    let mut order: Vec<usize> = (viewer..viewer + seats).map(|seat| seat % seats).collect();
    order.sort_by_key(|&seat| schema.team_of(seat) != schema.team_of(viewer));
    order
}

/// A bit for each number of the terrains' planes.
fn bits_of(terrains: &[Region], layout: &Layout) -> Vec<u64> {
    let mut words = vec![0; (terrains.len() * layout.cells()).div_ceil(64)];
    for (plane, terrain) in terrains.iter().enumerate() {
        for cell in terrain.cells() {
            let bit = layout.index(Start::Plane(plane)) + cell.row * layout.board_size.1 + cell.col;
            words[bit / 64] |= 1 << (bit % 64);
        }
    }
    words
}

struct Builder<'a> {
    game: &'a Game,
    layout: Layout,
    /// By seat: its [`seat_order`].
    orders: Vec<Vec<usize>>,
    /// The name of each place in such an order.
    labels: Vec<String>,
}

/// One of a variable's values, or a whole layer.
struct Entry {
    name: String,
    /// By the seat that observes: which of the variable's values it is.
    indices: Vec<usize>,
}

impl Builder<'_> {
    fn add_state(&mut self, prefix: &str) -> Result<StateFields, String> {
        let mut variables = Vec::new();
        for (number, variable) in self.game.schema().variables.iter().enumerate() {
            for Entry { name, indices } in self.entries(variable) {
                let (start, form) = self.add_value(&format!("{prefix}{name}"), variable)?;
                variables.push(Field { variable: number, indices, start, form });
            }
        }
        let each_seat =
            |what: &'static str| self.labels.iter().map(move |label| format!("{prefix}{label} is {what}"));
        let alive = self.layout.add_features(each_seat("alive"), TRUTH)?;
        let acting = self.layout.add_features(each_seat("acting"), TRUTH)?;
        let add_step = || self.layout.add_features([format!("{prefix}step number")], (1, i64::MAX));
        let step = self.game.reads_step_counter().then(add_step).transpose()?;
        Ok(StateFields { variables, alive, acting, step })
    }

    /// Adds the features that tell the seats apart. Gives those that are 1, for each seat.
    fn add_seats(&mut self) -> Result<Vec<Vec<Start>>, String> {
        let schema = self.game.schema();
        let mut ones = Vec::new();
        for player in &schema.players {
            ones.push(vec![self.layout.add_features([format!("seat is {player}")], TRUTH)?]);
        }
        for (place, label) in self.labels.iter().enumerate().skip(1).filter(|_| !schema.teams.is_empty()) {
            let feature = self.layout.add_features([format!("{label} is teammate")], TRUTH)?;
            for (viewer, order) in self.orders.iter().enumerate() {
                if schema.team_of(order[place]) == schema.team_of(viewer) {
                    ones[viewer].push(feature);
                }
            }
        }
        Ok(ones)
    }

    fn add_round(&mut self, actions: &[Action]) -> Result<RoundFields, String> {
        let (game, steps) = (self.game, self.game.schema().steps_per_round);
        let known = self.add_state("known ")?;
        let step_in_round = self.layout.add_features(["step in round".to_owned()], (0, steps as i64 - 1))?;
        let choices = |step: u64| {
            actions.iter().map(move |&action| format!("plan {step} is {}", distinct_name(game, action)))
        };
        let plan = self.layout.add_features((1..steps).flat_map(choices), TRUTH)?;
        Ok(RoundFields { known, step_in_round, plan })
    }

    /// A variable's values, with every list of players turned into the observer's order.
    fn entries(&self, variable: &Variable) -> Vec<Entry> {
        let (schema, seats) = (self.game.schema(), self.orders.len());
        let mut entries = vec![Entry { name: variable.name.clone(), indices: vec![0; seats] }];
        for dimension in variable.dimensions.iter().filter(|dimension| **dimension != Dimension::Cell) {
            let size = schema.size_of(dimension);
            let inner = |entry: &Entry, place: usize| {
                let (name, is_by_player) = match dimension {
                    Dimension::Keys(keys) if size == seats && matches!(keys[0], Value::Player(_)) => {
                        (format!("{}[{}]", entry.name, self.labels[place]), true)
                    }
                    Dimension::Keys(keys) => {
                        (format!("{}[{}]", entry.name, schema.text_of(&keys[place])), false)
                    }
                    _ => (format!("{}.{}", self.labels[place], entry.name), true),
                };
                let index = |viewer: usize| {
                    entry.indices[viewer] * size
                        + if is_by_player { self.orders[viewer][place] } else { place }
                };
                Entry { name, indices: (0..seats).map(index).collect() }
            };
            entries =
                entries.iter().flat_map(|entry| (0..size).map(move |place| inner(entry, place))).collect();
        }
        entries
    }

    fn add_value(&mut self, name: &str, variable: &Variable) -> Result<(Start, Form), String> {
        let (layout, is_layer) = (&mut self.layout, variable.dimensions.contains(&Dimension::Cell));
        let (cells, (rows, cols)) = (layout.cells(), layout.board_size);
        let bounds = (variable.min.unwrap_or(i64::MIN), variable.max.unwrap_or(i64::MAX));
        let alone = [name.to_owned()];
        let each_of =
            |members: &[String]| Vec::from_iter(members.iter().map(|member| format!("{name}={member}")));
        let each_member = |kind: &Kind| each_of(kind.members());
        let parts = |parts: [&str; 2]| parts.map(|part| format!("{name}.{part}"));
        Ok(match &variable.ty {
            Type::Int if is_layer => (layout.add_planes(alone, bounds)?, Form::NumberLayer),
            Type::Member(kind) if is_layer => (
                layout.add_planes(each_member(kind), TRUTH)?,
                Form::MemberLayer { size: kind.members().len() },
            ),
            Type::Int => (layout.add_features(alone, bounds)?, Form::Number),
            Type::Bool => (layout.add_features(alone, TRUTH)?, Form::Number),
            Type::Cell => (layout.add_planes(alone, TRUTH)?, Form::Member { size: cells }),
            Type::Cells => (layout.add_planes(alone, TRUTH)?, Form::Set { size: cells }),
            Type::Member(kind) => {
                (layout.add_features(each_member(kind), TRUTH)?, Form::Member { size: kind.members().len() })
            }
            Type::Members(kind) => {
                (layout.add_features(each_member(kind), TRUTH)?, Form::Set { size: kind.members().len() })
            }
            Type::Player | Type::Players => {
                (layout.add_features(each_of(&self.labels), TRUTH)?, Form::Players)
            }
            Type::Offset => (layout.add_features(parts(["row", "col"]), ANY_NUMBER)?, Form::Pair),
            Type::Range => (layout.add_features(parts(["first", "last"]), ANY_NUMBER)?, Form::Pair),
            Type::Pattern => {
                let reach = rows.max(cols).saturating_sub(1).max(MIN_PATTERN_REACH) as i64;
                let row = |row: i64| (-reach..=reach).map(move |col| format!("{name}=({row}, {col})"));
                (layout.add_features((-reach..=reach).flat_map(row), TRUTH)?, Form::Pattern { reach })
            }
            other => {
                return Err(format!(
                    "`{name}` has the type `{}`, which an observation cannot hold",
                    other.name()
                ));
            }
        })
    }
}
