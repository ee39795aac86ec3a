//! Works out a scene's figures, and their order.

use super::looks::{Icon, Look, Member, Stylist};
use super::{Edge, Figure, Form, MemberLooks, Note, Owner, Place};
use crate::base::grid::Geometry;
use crate::base::value::{Kind, Type, Value};
use crate::engine::{Colour, Match, Region, Schema, Subject, Variable};

const FLOOR_CHARACTERS: [char; 3] = [' ', '.', '-'];
const WALL_CHARACTER: char = '#';
/// For each layer of numbers, the colours above and below zero.
const LAYER_COLOURS: [[Colour; 2]; 3] =
    [[Colour::Orange, Colour::Blue], [Colour::Cyan, Colour::Red], [Colour::Purple, Colour::Green]];

/// What a terrain or a variable is to the board. Where `show` gives no order, a later role lies on an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Floor,
    Terrain,
    Numbers,
    Zone,
    PlayersSet,
    NeutralSet,
    Members,
    NeutralCell,
    PlayersCell,
}

#[derive(Clone, Copy)]
struct Drawn {
    subject: Subject,
    role: Role,
}

pub(super) fn figures(state: &Match) -> Vec<Figure> {
    let schema = state.game().schema();
    let needs_start = schema.terrains.iter().any(|terrain| terrain.is_only_for_start && !is_ground(terrain));
    let start = needs_start.then(|| state.game().start(0).ok()).flatten();
    let builder = Builder { state, start, schema, stylist: Stylist::new(schema), drawn: drawn(schema) };
    let figures = |drawn: &Drawn| match drawn.subject {
        Subject::Terrain(terrain) => vec![builder.terrain(&schema.terrains[terrain], *drawn)],
        Subject::Variable(variable) => builder.variable(&schema.variables[variable], *drawn),
        Subject::Board | Subject::Player(_) | Subject::Member { .. } => Vec::new(),
    };
    stacked(&builder.drawn, &schema.appearance.named).iter().flat_map(figures).collect()
}

/// All that is drawn: by role, and then in the order of the file.
fn drawn(schema: &Schema) -> Vec<Drawn> {
    let appearance = &schema.appearance;
    let terrain = |(index, terrain): (usize, &Region)| {
        let subject = Subject::Terrain(index);
        let is_plain = appearance.glyph(subject).is_none() && appearance.colour(subject).is_none();
        let role = if is_plain && is_floor(terrain) { Role::Floor } else { Role::Terrain };
        (!terrain.indices.is_empty()).then_some(Drawn { subject, role })
    };
    let variable = |variable: &Variable| {
        let role = match (&variable.ty, variable.is_per_seat()) {
            (Type::Int, _) if variable.is_layer() => Role::Numbers,
            (Type::Member(_), _) if variable.is_layer() => Role::Members,
            (Type::Cells, true) if variable.is_fixed => Role::Zone,
            (Type::Cells, true) => Role::PlayersSet,
            (Type::Cells, false) => Role::NeutralSet,
            (Type::Cell, true) => Role::PlayersCell,
            (Type::Cell, false) => Role::NeutralCell,
            _ => return None,
        };
        Some(Drawn { subject: Subject::Variable(variable.number), role })
    };
    let terrains = schema.terrains.iter().enumerate().filter_map(terrain);
    let all = terrains.chain(schema.variables.iter().filter_map(variable));
    let mut drawn: Vec<Drawn> = all.filter(|drawn| !appearance.hidden.contains(&drawn.subject)).collect();
    drawn.sort_by_key(|drawn| drawn.role);
    drawn
}

/// Lowest first. What `show` names keeps that order, and the rest goes under the first thing of a later role.
fn stacked(drawn: &[Drawn], named: &[Subject]) -> Vec<Drawn> {
    let (mut stack, rest): (Vec<Drawn>, Vec<Drawn>) =
        drawn.iter().partition(|drawn| drawn.role != Role::Floor && named.contains(&drawn.subject));
    stack.sort_by_key(|drawn| std::cmp::Reverse(named.iter().position(|named| *named == drawn.subject)));
    for drawn in rest {
        stack.insert(stack.iter().position(|above| above.role > drawn.role).unwrap_or(stack.len()), drawn);
    }
    stack
}

fn is_floor(terrain: &Region) -> bool {
    terrain.characters.iter().any(|character| FLOOR_CHARACTERS.contains(character))
}

/// Whether a terrain is floor or wall.
fn is_ground(terrain: &Region) -> bool {
    is_floor(terrain) || terrain.characters.contains(&WALL_CHARACTER)
}

struct Builder<'a> {
    state: &'a Match,
    /// The start of a match, if a terrain may be there only to place a variable.
    start: Option<Match>,
    schema: &'a Schema,
    stylist: Stylist<'a>,
    drawn: Vec<Drawn>,
}

impl<'a> Builder<'a> {
    fn terrain(&self, terrain: &Region, drawn: Drawn) -> Figure {
        let (appearance, cells) = (&self.schema.appearance, terrain.indices.iter().collect());
        let mark = terrain.characters.iter().copied().find(|character| *character != ' ').unwrap_or('.');
        let (glyph, chosen) = (appearance.glyph(drawn.subject), appearance.colour(drawn.subject));
        let colour = chosen.unwrap_or(Look::neutral(self.number_among(&[Role::Terrain], drawn)).colour);
        let plain = |icon| Look::new(mark, colour, icon);
        let (look, is_tinted) = match glyph {
            Some(glyph) => (Look::of(glyph, colour, false), chosen.is_some()),
            None if terrain.characters.contains(&WALL_CHARACTER) => {
                (plain(Icon::Wall { is_coloured: chosen.is_some() }), false)
            }
            None => (plain(Icon::Label { text: if is_floor(terrain) { ' ' } else { mark } }), true),
        };
        let look = Look { characters: terrain.characters.clone(), ..look };
        let form = match drawn.role {
            Role::Floor => Form::Floor { cells, mark },
            _ => Form::Terrain { cells, look, is_tinted, has_glyph: glyph.is_some() },
        };
        let is_asked_for = appearance.named.contains(&drawn.subject) || glyph.is_some() || chosen.is_some();
        let is_shown = drawn.role == Role::Floor || is_asked_for || !self.only_places_a_variable(terrain);
        Figure { name: terrain.name.clone(), is_shown, form }
    }

    /// A terrain that only says where a variable starts would go on showing food that has been eaten.
    fn only_places_a_variable(&self, terrain: &Region) -> bool {
        let Some(start) = self.start.as_ref().filter(|_| terrain.is_only_for_start) else {
            return false;
        };
        let changing = self.schema.variables.iter().filter(|variable| !variable.is_fixed);
        let values =
            changing.flat_map(|variable| (0..variable.count).map(|index| start.value(variable, index)));
        let held = self.schema.geometry.set_of(values.flat_map(|value| value.cells()));
        terrain.indices.iter().all(|cell| held.contains(cell))
    }

    /// The characters of the terrain that is there only to give a value its start.
    fn start_characters(&self, variable: &Variable, index: usize) -> Option<Vec<char>> {
        let start = self.start.as_ref()?.value(variable, index);
        let is_it = |terrain: &&Region| terrain.is_only_for_start && terrain.indices.iter().eq(start.cells());
        Some(self.schema.terrains.iter().find(is_it)?.characters.clone())
    }

    fn variable(&self, variable: &'a Variable, drawn: Drawn) -> Vec<Figure> {
        let whole = |form| vec![Figure { name: variable.name.clone(), is_shown: true, form }];
        match &variable.ty {
            Type::Int => whole(self.numbers(variable, drawn)),
            Type::Member(kind) => whole(self.members(variable, kind, drawn)),
            _ => (0..variable.count).map(|index| self.value(variable, index, drawn)).collect(),
        }
    }

    fn numbers(&self, layer: &Variable, drawn: Drawn) -> Form {
        let [above, below] = LAYER_COLOURS[self.number_among(&[Role::Numbers], drawn) % LAYER_COLOURS.len()];
        let above = self.schema.appearance.colour(drawn.subject).unwrap_or(above);
        if let Some(glyph) = self.schema.appearance.glyph(drawn.subject) {
            let grounds = || self.schema.terrains.iter().filter(|terrain| is_ground(terrain));
            let holes =
                (0..layer.count).filter(|&cell| !grounds().any(|terrain| terrain.indices.contains(cell)));
            let holes = holes.map(|cell| (cell, self.stylist.home_colour(cell).unwrap_or(above))).collect();
            return Form::Counters { variable: layer.number, holes, look: Look::of(glyph, above, false) };
        }
        Form::Numbers {
            variable: layer.number,
            colours: [above, if below == above { Colour::Grey } else { below }],
            is_tiled: self.schema.appearance.named.contains(&drawn.subject),
        }
    }

    fn members(&self, layer: &Variable, kind: &Kind, drawn: Drawn) -> Form {
        let plain = self.neutral_look(drawn);
        let looks = |name: &String| {
            let member = Some(Member { kind, name });
            MemberLooks {
                name: name.clone(),
                unowned: self.stylist.unowned(layer.number, member, &plain),
                owned: self.stylist.owned(layer.number, member, false),
            }
        };
        let owners = |set: &'a Variable| {
            (0..set.count).filter_map(move |index| {
                Some(Owner { place: Place { variable: set.number, index }, seat: seat_of(set, index)? })
            })
        };
        Form::Members {
            variable: layer.number,
            owners: self.variables(Role::PlayersSet).flat_map(owners).collect(),
            members: kind.members().iter().map(looks).collect(),
        }
    }

    /// The figure for one value of a variable that holds a cell or a set of cells.
    fn value(&self, variable: &'a Variable, index: usize, drawn: Drawn) -> Figure {
        let (place, seat) = (Place { variable: variable.number, index }, seat_of(variable, index));
        let (member, is_token) = (key_of(variable, index).and_then(member_of), variable.ty == Type::Cell);
        let look = match seat {
            Some(seat) => self.stylist.owned(variable.number, member, is_token).swap_remove(seat),
            None => Look {
                characters: self.start_characters(variable, index).unwrap_or_default(),
                ..self.stylist.unowned(variable.number, member, &self.neutral_look(drawn))
            },
        };
        // The members of the first such table are the pieces, and a later one only says something about them.
        let is_main = self.main_tokens(variable).is_some_and(|main| main.number == variable.number);
        let form = match drawn.role {
            Role::Zone => self.zone(variable, index, look, drawn),
            _ if is_token => Form::Token {
                place,
                seat,
                look,
                is_small: seat.is_some() && !is_main,
                notes: if is_main { self.notes(variable, index) } else { Vec::new() },
            },
            _ => {
                let is_plain = member.is_none() && self.schema.appearance.glyph(drawn.subject).is_none();
                let head = self.variables(Role::PlayersCell).find(|head| head.is_stat() && !head.is_fixed);
                let layers = self.variables(Role::Members).filter(|_| seat.is_some());
                let trail_of = head.zip(seat).filter(|_| is_plain);
                Form::Set {
                    place,
                    seat,
                    look,
                    beneath: layers.map(|layer| layer.number).collect(),
                    trail_of: trail_of.map(|(head, index)| Place { variable: head.number, index }),
                }
            }
        };
        let name = match (member, seat) {
            (Some(member), _) if is_token && is_main => member.name.to_owned(),
            (None, Some(seat)) if variable.keys().is_some() => {
                format!("{}.{}", self.schema.players[seat], variable.name)
            }
            (None, None) => variable.name.clone(),
            _ => self.schema.place_name(variable, index),
        };
        Figure { name, is_shown: true, form }
    }

    fn zone(&self, variable: &Variable, index: usize, mut look: Look, drawn: Drawn) -> Form {
        let cells: Vec<usize> = self.state.value(variable, index).cells().collect();
        let is_named = self.schema.appearance.named.contains(&drawn.subject);
        let has_glyph = self.schema.appearance.glyph(drawn.subject).is_some();
        if let Some(edge) = edge_of(&cells, self.schema.geometry).filter(|_| is_named && !has_glyph) {
            return Form::Border { edge, colour: look.colour };
        }
        if !has_glyph {
            // The player's own mark would look like a piece.
            (look.mark, look.icon) = (":".to_owned(), Icon::Label { text: ' ' });
        }
        Form::Zone { cells, look, is_named: is_named || has_glyph }
    }

    /// Among the variables of single cells with the same dimensions as `like`, the one that says where the pieces are.
    fn main_tokens(&self, like: &Variable) -> Option<&'a Variable> {
        let role = if like.is_per_seat() { Role::PlayersCell } else { Role::NeutralCell };
        let alike = self.variables(role).filter(|variable| variable.dimensions == like.dimensions);
        alike.min_by_key(|variable| variable.is_fixed)
    }

    /// What is written beside a token: each named number or member with the token's player and key, as far as it has them.
    fn notes(&self, tokens: &Variable, index: usize) -> Vec<Note> {
        let (appearance, seat) = (&self.schema.appearance, seat_of(tokens, index));
        let note = |subject: &Subject| {
            let Subject::Variable(number) = *subject else { return None };
            let variable = &self.schema.variables[number];
            if variable.is_layer() || variable.ty.needs_board() {
                return None;
            }
            let (keys, key) = match variable.keys() {
                Some(keys) => (keys.len(), keys.iter().position(|key| Some(key) == key_of(tokens, index))?),
                // A player's stat goes beside each of its pieces only if the player has no token of its own.
                None if tokens.keys().is_some() && self.main_tokens(variable).is_some() => return None,
                None => (1, 0),
            };
            let index = if variable.is_per_seat() { seat? * keys + key } else { key };
            let mark = |kind: &Kind, name: &String| {
                Some((name.clone(), self.stylist.member_mark(Member { kind, name }, seat)?))
            };
            let marks = variable
                .ty
                .kind()
                .map(|kind| kind.members().iter().filter_map(|name| mark(kind, name)).collect());
            Some(Note {
                place: Place { variable: number, index },
                prefix: appearance.glyph(*subject),
                colour: appearance.colour(*subject),
                marks: marks.unwrap_or_default(),
            })
        };
        appearance.named.iter().filter_map(note).collect()
    }

    fn variables(&self, role: Role) -> impl Iterator<Item = &'a Variable> {
        self.drawn.iter().filter_map(move |drawn| match drawn.subject {
            Subject::Variable(variable) if drawn.role == role => Some(&self.schema.variables[variable]),
            _ => None,
        })
    }

    fn neutral_look(&self, drawn: Drawn) -> Look {
        Look::neutral(self.number_among(&[Role::NeutralSet, Role::Members, Role::NeutralCell], drawn))
    }

    fn number_among(&self, roles: &[Role], drawn: Drawn) -> usize {
        let earlier = self.drawn.iter().take_while(|other| other.subject != drawn.subject);
        earlier.filter(|other| roles.contains(&other.role)).count()
    }
}

fn seat_of(variable: &Variable, index: usize) -> Option<usize> {
    variable.is_per_seat().then(|| index / variable.keys().map_or(1, <[Value]>::len))
}

fn key_of(variable: &Variable, index: usize) -> Option<&Value> {
    variable.keys().map(|keys| &keys[index % keys.len()])
}

fn member_of(key: &Value) -> Option<Member<'_>> {
    if let Value::Member(kind, Some(name)) = key { Some(Member { kind, name }) } else { None }
}

/// The edge of the board that these cells are, if they are one.
fn edge_of(cells: &[usize], geometry: Geometry) -> Option<Edge> {
    let Geometry { rows, cols, .. } = geometry;
    let is_line = |first: usize, stride: usize, length: usize| {
        cells.iter().copied().eq((0..length).map(|along| first + along * stride))
    };
    let edges = [
        (Edge::Top, is_line(0, 1, cols)),
        (Edge::Bottom, is_line((rows - 1) * cols, 1, cols)),
        (Edge::Left, is_line(0, cols, rows)),
        (Edge::Right, is_line(cols - 1, cols, rows)),
    ];
    edges.into_iter().find(|(_, is_it)| *is_it).map(|(edge, _)| edge)
}
