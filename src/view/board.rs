//! The board in a terminal.

use anstyle::Style;
use console::measure_text_width;

use super::columns::{padded, widest_line};
use super::style::{self, DIM, paint};
use crate::base::value::{Type, Value};
use crate::engine::{Match, Schema};

/// The marks of things that belong to no player, in the order of the file.
const NEUTRAL_MARKS: [char; 6] = ['*', '+', '%', '$', '^', '~'];
const SHARED_CELL: char = '&';
/// A board whose cells take more terminal columns than this is drawn without gaps between them.
const MAX_SPACED_COLS: usize = 40;

/// Draws terrain, then layers, sets and single cells, with a legend. A game with no board gives nothing.
pub(crate) fn board(state: &Match) -> String {
    let schema = state.game().schema();
    let geometry = schema.geometry;
    if geometry.cells() == 0 {
        return String::new();
    }
    let mut canvas = Canvas { state, cells: vec![('.', DIM); geometry.cells()], legend: Vec::new() };
    for terrain in &schema.terrains {
        let mark = terrain.characters.iter().copied().find(|character| *character != ' ').unwrap_or('.');
        terrain.indices.iter().for_each(|cell| canvas.cells[cell] = (mark, DIM));
    }
    let mut layered = canvas.clone();
    let numbered = layered.layers();
    if canvas.pieces().iter().any(|cell| numbered.binary_search(cell).is_ok()) {
        // Numbers among trails or bodies would hide each other, so they get a board of their own.
        return format!("{}\n{}", canvas.render(), layered.render());
    }
    layered.pieces();
    layered.render()
}

#[derive(Clone)]
struct Canvas<'a> {
    state: &'a Match,
    cells: Vec<(char, Style)>,
    legend: Vec<String>,
}

impl Canvas<'_> {
    /// Draws the first layer with a non-zero value as digits, and returns the drawn cells in ascending order.
    fn layers(&mut self) -> Vec<usize> {
        for layer in self.state.game().schema().variables.iter().filter(|variable| variable.is_layer()) {
            let numbers = (0..self.cells.len()).map(|cell| (cell, self.state.value(layer, cell).int()));
            let shown: Vec<(usize, i64)> = numbers.filter(|(_, number)| *number != 0).collect();
            for &(cell, number) in &shown {
                let digit = u32::try_from(number).ok().and_then(|number| char::from_digit(number, 10));
                self.cells[cell] = (digit.unwrap_or(if number < 0 { '<' } else { '>' }), Style::new());
            }
            if !shown.is_empty() {
                self.legend.push(format!("1-9 {}", layer.name.as_str()));
                return shown.into_iter().map(|(cell, _)| cell).collect();
            }
        }
        Vec::new()
    }

    /// Draws sets and single cells, and gives the cells of the players' sets.
    fn pieces(&mut self) -> Vec<usize> {
        let schema = self.state.game().schema();
        let marks = seat_marks(schema);
        let mut neutral_marks = NEUTRAL_MARKS.into_iter().cycle();
        let (mut heads, mut bodies): (Vec<usize>, Vec<usize>) = Default::default();
        for ty in [Type::Cells, Type::Cell] {
            for variable in
                schema.variables.iter().filter(|variable| variable.ty == ty && !variable.is_layer())
            {
                let name = variable.name.as_str();
                if variable.is_var() {
                    let mark = neutral_marks.next().unwrap_or('*');
                    self.draw(&self.state.value(variable, 0).get(), (mark, Style::new().bold()), name);
                    continue;
                }
                // A set that never changes, such as a goal line, would look like pieces.
                for seat in (0..marks.len()).filter(|_| ty == Type::Cell || !variable.is_fixed) {
                    let (value, colour) = (self.state.value(variable, seat).get(), style::of_seat(seat));
                    let look = if ty == Type::Cell {
                        (capital(marks[seat]), colour.bold())
                    } else {
                        (marks[seat], colour)
                    };
                    let drawn = self.draw(&value, look, &format!("{}.{name}", schema.players[seat]));
                    if ty == Type::Cell { heads.extend(drawn) } else { bodies.extend(drawn) }
                }
            }
        }
        let geometry = schema.geometry;
        let shared = heads.iter().filter(|&cell| heads.iter().filter(|&other| other == cell).count() > 1);
        let shared = Value::Cells(shared.filter_map(|&cell| geometry.cell(cell)).collect());
        self.draw(&shared, (SHARED_CELL, Style::new().bold()), "several");
        bodies
    }

    /// Draws the cells of a value, and returns their indices.
    fn draw(&mut self, value: &Value, look: (char, Style), name: &str) -> Vec<usize> {
        let cells = match value {
            Value::Cells(cells) => cells.as_slice(),
            Value::Cell(cell) => cell.as_slice(),
            _ => &[],
        };
        let indices: Vec<usize> =
            cells.iter().map(|&cell| self.state.game().schema().geometry.index(cell)).collect();
        indices.iter().for_each(|&index| self.cells[index] = look);
        if !indices.is_empty() {
            self.legend.push(format!("{} {name}", paint(look.1, &look.0.to_string())));
        }
        indices
    }

    fn render(&self) -> String {
        let cols = self.state.game().schema().geometry.cols;
        let marks: Vec<String> =
            self.cells.iter().map(|(mark, look)| paint(*look, &mark.to_string())).collect();
        // A CJK character or an emoji takes two columns, so every cell is as wide as the widest mark.
        let cell_width = marks.iter().map(|mark| measure_text_width(mark)).fold(1, usize::max);
        let gap = if cols * cell_width <= MAX_SPACED_COLS { " " } else { "" };
        let line = |cells: &[String]| {
            let cells: Vec<String> = cells.iter().map(|cell| padded(cell, cell_width)).collect();
            cells.join(gap).trim_end_matches(' ').to_owned()
        };
        let heading: Vec<String> = (0..cols).map(|col| (col % 10).to_string()).collect();
        let mut text = format!("      {}\n", paint(DIM, &line(&heading)));
        for (row, marks) in marks.chunks(cols).enumerate() {
            text.push_str(&format!("{}  {}\n", paint(DIM, &format!("{row:4}")), line(marks)));
        }
        // The legend is kept within the board's width, to leave room for text beside the board.
        let widest_entry = self.legend.iter().map(|entry| widest_line(entry)).max().unwrap_or(0);
        let across = ((cols * (cell_width + gap.len()) + 3) / (widest_entry + 3)).max(2);
        for entries in self.legend.chunks(across) {
            text.push_str(&format!("      {}\n", entries.join("   ")));
        }
        text
    }
}

/// Each player's own character, or else an initial, or the seat's number if initials clash.
pub(super) fn seat_marks(schema: &Schema) -> Vec<char> {
    let initial = |name: &str| name.chars().flat_map(char::to_lowercase).next().unwrap_or('?');
    let preferred: Vec<char> = schema
        .homes
        .iter()
        .map(|seat| seat.characters.first().copied().unwrap_or(initial(seat.name.as_str())))
        .collect();
    let is_unique = |mark: &char| preferred.iter().filter(|other| *other == mark).count() == 1;
    if preferred.iter().all(is_unique) { preferred } else { ('1'..).take(preferred.len()).collect() }
}

pub(super) fn capital(mark: char) -> char {
    mark.to_uppercase().next().unwrap_or(mark)
}
