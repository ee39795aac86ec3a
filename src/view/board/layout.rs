//! Sets out a drawn board as lines of text, with its rulers and its legend.

use anstyle::{Color, Style};
use console::measure_text_width;

use super::{Canvas, Mark};
use crate::base::grid::{Geometry, Notation};
use crate::engine::{Colour, Ground};
use crate::view::columns::{padded, widest_line};
use crate::view::scene::{Edge, Scene, player_colours};
use crate::view::style::{self, DIM, paint};

/// A square board of single marks that takes more terminal columns than this is drawn without gaps.
const MAX_SPACED_COLS: usize = 40;
/// The room for a row's label, and the two blanks after it.
const INDENT: usize = 6;

pub(super) fn text(canvas: &Canvas, scene: &Scene) -> String {
    let layout = Layout::new(canvas, scene);
    let last_row = layout.geometry.rows - 1;
    let mut lines = vec![layout.ruler()];
    lines.extend(layout.rule(Edge::Top, 0));
    lines.extend((0..=last_row).map(|row| layout.row(row)));
    lines.extend(layout.rule(Edge::Bottom, last_row));
    lines.extend(layout.legend());
    lines.iter().map(|line| format!("{}\n", line.trim_end_matches(' '))).collect()
}

struct Layout<'a> {
    canvas: &'a Canvas<'a>,
    geometry: Geometry,
    column_labels: Vec<String>,
    /// A CJK character or an emoji takes two columns, so every cell is as wide as the widest.
    cell_width: usize,
    gap: usize,
    /// The background, if the board has one of its own.
    ground: Option<Color>,
    is_checkered: bool,
}

impl<'a> Layout<'a> {
    fn new(canvas: &'a Canvas<'a>, scene: &Scene) -> Layout<'a> {
        let geometry = canvas.schema.geometry;
        let label = |col: usize| match geometry.notation == Notation::default() {
            true => (col % 10).to_string(),
            false => geometry.column_label(col),
        };
        let column_labels: Vec<String> = (0..geometry.cols).map(label).collect();
        let widths =
            canvas.cells.iter().map(|marks| width(marks)).chain(column_labels.iter().map(String::len));
        let cell_width = widths.fold(1, usize::max);
        let has_long_text = canvas.cells.iter().flatten().any(|mark| mark.text.chars().count() > 1);
        let gap = match canvas.schema.is_hex() {
            // Each row lies half a cell further right, so a cell with its gap takes an even number of columns.
            true => 2 - cell_width % 2,
            false => usize::from(has_long_text || geometry.cols * cell_width <= MAX_SPACED_COLS),
        };
        let ground = ground_colour(canvas, scene).map(style::ground);
        let is_checkered = scene.ground == Ground::Checkered && !canvas.schema.is_hex();
        Layout { canvas, geometry, column_labels, cell_width, gap, ground, is_checkered }
    }

    fn board_width(&self) -> usize {
        self.geometry.cols * (self.cell_width + self.gap) - self.gap
    }

    /// How far a row of hexagons lies to the right of the first.
    fn stagger(&self, row: usize) -> String {
        " ".repeat(if self.canvas.schema.is_hex() { row * (self.cell_width + self.gap) / 2 } else { 0 })
    }

    /// The blanks up to the first cell of a row.
    fn margin(&self, row: usize) -> String {
        self.stagger(row) + &" ".repeat(INDENT + width(&self.side(Edge::Left)))
    }

    fn ruler(&self) -> String {
        let labels = self.column_labels.iter().map(|label| padded(label, self.cell_width + self.gap));
        self.margin(0) + &paint(DIM, labels.collect::<String>().trim_end())
    }

    fn border(&self, wanted: Edge) -> Option<&Mark> {
        self.canvas.borders.iter().rfind(|(edge, _)| *edge == wanted).map(|(_, mark)| mark)
    }

    /// The border above or below the board, which lies along `row`.
    fn rule(&self, edge: Edge, row: usize) -> Option<String> {
        let mark = self.border(edge)?;
        let line = Mark::new(mark.text.repeat(self.board_width()), mark.style);
        Some(self.margin(row) + &painted(&[line], self.ground))
    }

    /// The border at one end of a row, and the blank between it and the cells.
    fn side(&self, edge: Edge) -> Vec<Mark> {
        match self.border(edge) {
            Some(mark) if edge == Edge::Left => vec![mark.clone(), blank(1)],
            Some(mark) => vec![blank(1), mark.clone()],
            None => Vec::new(),
        }
    }

    fn row(&self, row: usize) -> String {
        let Geometry { rows, cols, .. } = self.geometry;
        let label = paint(DIM, &format!("{:>room$}", self.geometry.row_label(row), room = INDENT - 2));
        let mut line =
            format!("{}{label}  {}", self.stagger(row), painted(&self.side(Edge::Left), self.ground));
        for (col, marks) in self.canvas.cells[row * cols..][..cols].iter().enumerate() {
            let gap = if col + 1 < cols || self.is_checkered { self.gap } else { 0 };
            let is_light = self.is_checkered && (rows - row + col).is_multiple_of(2);
            let ground = if is_light { Some(style::ground(Colour::White)) } else { self.ground };
            line += &painted(&[marks, &[blank(self.cell_width - width(marks) + gap)][..]].concat(), ground);
        }
        line + &painted(&self.side(Edge::Right), self.ground)
    }

    /// The legend is kept within the board's width, to leave room for text beside the board.
    fn legend(&self) -> Vec<String> {
        let entry = |(name, marks): &(String, Vec<Mark>)| {
            let marks: Vec<String> = marks.chunks(1).map(|mark| painted(mark, self.ground)).collect();
            format!("{} {name}", marks.join(" "))
        };
        let entries: Vec<String> = self.canvas.legend.iter().map(entry).collect();
        let widest_entry = entries.iter().map(|entry| widest_line(entry)).max().unwrap_or(0);
        let across = ((self.board_width() + self.gap + 3) / (widest_entry + 3)).max(2);
        entries.chunks(across).map(|entries| " ".repeat(INDENT) + &entries.join("   ")).collect()
    }
}

/// Black or white may be the terminal's own background, so a board with such players or marks needs another.
fn ground_colour(canvas: &Canvas, scene: &Scene) -> Option<Colour> {
    let inks = canvas.cells.iter().flatten().filter_map(|mark| mark.style.get_fg_color());
    let mut inks = player_colours(canvas.schema).into_iter().map(style::ink).chain(inks);
    let needs_one = inks.any(|ink| [Colour::Black, Colour::White].map(style::ink).contains(&ink));
    scene.ground_colour.or(needs_one.then_some(Colour::Brown))
}

fn painted(marks: &[Mark], ground: Option<Color>) -> String {
    let painted = |mark: &Mark| {
        let ink = mark.style.get_fg_color().or(ground.map(|_| style::ink(Colour::Black)));
        paint(mark.style.fg_color(ink).bg_color(ground), &mark.text)
    };
    marks.iter().filter(|mark| !mark.text.is_empty()).map(painted).collect()
}

fn blank(width: usize) -> Mark {
    Mark::new(" ".repeat(width), Style::new())
}

fn width(marks: &[Mark]) -> usize {
    marks.iter().map(|mark| measure_text_width(&style::plain(&mark.text))).sum()
}
