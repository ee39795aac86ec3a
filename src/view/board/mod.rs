//! The board in a terminal: what each cell shows of the scene. `layout.rs` sets the cells out as text.

mod layout;

use anstyle::Style;

use super::scene::{Edge, Figure, Form, Look, MemberLooks, Note, Owner, Place, Scene};
use super::style::{self, BOLD, DIM};
use crate::base::value::Value;
use crate::engine::{Colour, Match, Schema, StoredValue};

const SHARED_CELL: &str = "&";
const NOTE_SEPARATOR: char = ':';

/// Draws the scene with a legend. A game with no board gives nothing.
pub(crate) fn board(state: &Match) -> String {
    if state.game().schema().geometry.cells() == 0 {
        return String::new();
    }
    let scene = Scene::of(state);
    let heat_map = scene.figures.iter().position(|figure| !heat_of(state, figure).is_empty());
    let draw = |is_wanted: &dyn Fn(usize, &Form) -> bool| {
        let mut canvas = Canvas::new(state);
        for (at, figure) in scene.figures.iter().enumerate() {
            // Digits of two heat maps could not be told apart, so only the first that has any is drawn.
            let is_skipped =
                matches!(figure.form, Form::Numbers { is_tiled: false, .. }) && Some(at) != heat_map;
            if figure.is_shown && !is_skipped && is_wanted(at, &figure.form) {
                canvas.draw(figure);
            }
        }
        canvas.finish();
        canvas
    };
    let whole = draw(&|_, _| true);
    let heat = heat_map.map(|at| heat_of(state, &scene.figures[at])).unwrap_or_default();
    if !whole.players_cells.iter().any(|cell| heat.binary_search(cell).is_ok()) {
        return layout::text(&whole, &scene);
    }
    // Numbers among trails or bodies would hide each other, so they get a board of their own.
    let pieces = draw(&|at, _| Some(at) != heat_map);
    let numbers =
        draw(&|at, form| Some(at) == heat_map || matches!(form, Form::Floor { .. } | Form::Terrain { .. }));
    format!("{}\n{}", layout::text(&pieces, &scene), layout::text(&numbers, &scene))
}

/// The cells, in ascending order, on which a figure is a heat map with a number other than zero.
fn heat_of(state: &Match, figure: &Figure) -> Vec<usize> {
    let Form::Numbers { variable, is_tiled: false, .. } = figure.form else { return Vec::new() };
    let layer = &state.game().schema().variables[variable];
    (0..layer.count).filter(|&cell| state.value(layer, cell).int() != 0).collect()
}

/// Text in a style.
#[derive(Clone, PartialEq)]
struct Mark {
    text: String,
    style: Style,
}

impl Mark {
    fn new(text: impl ToString, style: Style) -> Mark {
        Mark { text: text.to_string(), style }
    }

    fn of(look: &Look, effects: Style) -> Mark {
        Mark::new(&look.mark, effects.fg_color(Some(style::ink(look.colour))))
    }
}

struct Canvas<'a> {
    state: &'a Match,
    schema: &'a Schema,
    /// For each cell, its mark and any notes after it.
    cells: Vec<Vec<Mark>>,
    /// For each cell, the look of the terrain that was last drawn on it.
    terrains: Vec<Option<&'a Look>>,
    borders: Vec<(Edge, Mark)>,
    /// Each name, and the marks that have been drawn for it.
    legend: Vec<(String, Vec<Mark>)>,
    /// The legend's entries for notes, which follow those for pieces.
    notes: Vec<(&'a str, Mark)>,
    /// The cells of the players' sets.
    players_cells: Vec<usize>,
    players_tokens: Vec<usize>,
}

impl<'a> Canvas<'a> {
    fn new(state: &'a Match) -> Canvas<'a> {
        let schema = state.game().schema();
        Canvas {
            state,
            schema,
            cells: vec![vec![Mark::new('.', DIM)]; schema.geometry.cells()],
            terrains: vec![None; schema.geometry.cells()],
            borders: Vec::new(),
            legend: Vec::new(),
            notes: Vec::new(),
            players_cells: Vec::new(),
            players_tokens: Vec::new(),
        }
    }

    fn draw(&mut self, Figure { name, form, .. }: &'a Figure) {
        match form {
            Form::Floor { cells, mark } => self.fill(cells, &Mark::new(mark, DIM)),
            Form::Terrain { cells, look, has_glyph, .. } => {
                let mark = if look.is_grey_wall() {
                    Mark::new(&look.mark, DIM)
                } else {
                    Mark::of(look, Style::new())
                };
                cells.iter().for_each(|&cell| self.terrains[cell] = Some(look));
                self.fill(cells, &mark);
                if *has_glyph && look.mark != " " {
                    self.list(&mark, name);
                }
            }
            Form::Zone { cells, look, is_named: true } => {
                self.fill_and_list(cells, &Mark::of(look, Style::new()), name)
            }
            // A cell has room for one mark, so a zone is drawn only if `show` asks for it.
            Form::Zone { .. } => {}
            Form::Border { edge, colour } => {
                let line = match edge {
                    Edge::Top | Edge::Bottom => '─',
                    Edge::Left | Edge::Right if self.schema.is_hex() => '╲',
                    Edge::Left | Edge::Right => '│',
                };
                let mark = Mark::new(line, style::ink(*colour).on_default());
                self.list(&mark, name);
                self.borders.push((*edge, mark));
            }
            Form::Numbers { variable, colours, is_tiled } => {
                self.numbers(*variable, *colours, *is_tiled, name)
            }
            Form::Set { place, seat, look, beneath, .. } => {
                let is_bare =
                    |cell: &usize| beneath.iter().all(|&layer| self.member_at(layer, *cell).is_none());
                let cells: Vec<usize> = self.value(*place).cells().filter(is_bare).collect();
                self.pieces(&cells, look, if seat.is_some() { Style::new() } else { BOLD }, name);
                self.players_cells.extend(cells.iter().filter(|_| seat.is_some()));
            }
            Form::Counters { variable, holes, look } => self.counters(*variable, holes, look),
            Form::Members { variable, owners, members } => self.members(*variable, owners, members),
            Form::Token { place, seat, look, notes, .. } => {
                let Some(cell) = self.value(*place).cells().next() else { return };
                self.pieces(&[cell], look, BOLD, name);
                notes.iter().for_each(|note| self.note(cell, note));
                self.players_tokens.extend(seat.map(|_| cell));
            }
        }
    }

    /// A heat map has room for one digit, and a tile for its whole number.
    fn numbers(&mut self, variable: usize, [above, below]: [Colour; 2], is_tiled: bool, name: &str) {
        let mut is_blank = true;
        for index in 0..self.cells.len() {
            let number = self.value(Place { variable, index }).int();
            let colour = style::ink(if number < 0 { below } else { above });
            let mark = match number {
                0 => continue,
                _ if is_tiled => Mark::new(number, BOLD.fg_color(Some(colour))),
                ..0 => Mark::new('<', colour.on_default()),
                1..=9 => Mark::new(number, colour.on_default()),
                _ => Mark::new('>', colour.on_default()),
            };
            (self.cells[index], is_blank) = (vec![mark], false);
        }
        if !is_blank && !is_tiled {
            self.list(&Mark::new("1-9", style::ink(above).on_default()), name);
        }
    }

    fn counters(&mut self, variable: usize, holes: &[(usize, Colour)], look: &Look) {
        let mut holes = holes.iter().peekable();
        for index in 0..self.cells.len() {
            let (number, hole) =
                (self.value(Place { variable, index }).int(), holes.next_if(|hole| hole.0 == index));
            if number != 0 || hole.is_some() {
                let colour = style::ink(hole.map_or(look.colour, |hole| hole.1));
                self.cells[index] = vec![Mark::new(number, BOLD.fg_color(Some(colour)))];
            }
        }
    }

    /// A piece hides the terrain under it, unless the game's picture has a character for the two together.
    fn pieces(&mut self, cells: &[usize], look: &Look, effects: Style, name: &str) {
        for &cell in cells {
            let together = self.terrains[cell].and_then(|terrain| {
                let shared = look.characters.iter().position(|own| terrain.characters.contains(own))?;
                let style = effects.fg_color(Some(style::ink(terrain.colour)));
                (shared > 0).then(|| Mark::new(look.characters[shared], style))
            });
            self.fill_and_list(&[cell], &together.unwrap_or_else(|| Mark::of(look, effects)), name);
        }
    }

    fn members(&mut self, layer: usize, owners: &[Owner], members: &[MemberLooks]) {
        let mut seats = vec![None; self.cells.len()];
        for owner in owners.iter().rev() {
            self.value(owner.place).cells().for_each(|cell| seats[cell] = Some(owner.seat));
        }
        let on_cells: Vec<Option<usize>> = (0..seats.len()).map(|cell| self.member_at(layer, cell)).collect();
        for (number, member) in members.iter().enumerate() {
            let owned = member.owned.iter().enumerate().map(|(seat, look)| (Some(seat), look));
            for (seat, look) in owned.chain([(None, &member.unowned)]) {
                let is_here = |cell: &usize| (on_cells[*cell], seats[*cell]) == (Some(number), seat);
                let cells: Vec<usize> = (0..seats.len()).filter(is_here).collect();
                self.fill_and_list(&cells, &Mark::of(look, BOLD), &member.name);
            }
        }
    }

    /// The member in a layer's cell, by its place in its kind.
    fn member_at(&self, variable: usize, index: usize) -> Option<usize> {
        let Value::Member(kind, Some(name)) = self.value(Place { variable, index }).get() else {
            return None;
        };
        kind.position(&name)
    }

    fn note(&mut self, cell: usize, note: &Note) {
        let text = match self.value(note.place).get() {
            Value::Member(_, None) => return,
            value => match note.marks.iter().find(|(member, _)| value.name() == Some(member)) {
                Some((_, mark)) => mark.to_string(),
                None => self.schema.text_of(&value),
            },
        };
        let style = note.colour.map_or(Style::new(), |colour| style::ink(colour).on_default());
        let prefix = note.prefix.unwrap_or(NOTE_SEPARATOR);
        self.cells[cell].push(Mark::new(format!("{prefix}{text}"), style));
        let name = &self.schema.variables[note.place.variable].name;
        self.notes.push((name, Mark::new(format!("{prefix}…"), style)));
    }

    /// Marks the cells that several tokens share, and completes the legend.
    fn finish(&mut self) {
        let tokens = &self.players_tokens;
        let is_shared = |cell: &usize| tokens.iter().filter(|&other| other == cell).count() > 1;
        let shared: Vec<usize> = tokens.iter().copied().filter(is_shared).collect();
        self.fill_and_list(&shared, &Mark::new(SHARED_CELL, BOLD), "several");
        for (name, mark) in std::mem::take(&mut self.notes) {
            self.list(&mark, name);
        }
    }

    fn value(&self, place: Place) -> StoredValue<'a> {
        self.state.value(&self.schema.variables[place.variable], place.index)
    }

    fn fill(&mut self, cells: &[usize], mark: &Mark) {
        cells.iter().for_each(|&cell| self.cells[cell] = vec![mark.clone()]);
    }

    fn fill_and_list(&mut self, cells: &[usize], mark: &Mark, name: &str) {
        self.fill(cells, mark);
        if !cells.is_empty() {
            self.list(mark, name);
        }
    }

    fn list(&mut self, mark: &Mark, name: &str) {
        match self.legend.iter_mut().find(|(listed, _)| listed == name) {
            Some((_, marks)) if marks.contains(mark) => {}
            Some((_, marks)) => marks.push(mark.clone()),
            None => self.legend.push((name.to_owned(), vec![mark.clone()])),
        }
    }
}
