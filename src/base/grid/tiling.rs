use super::Offset;

/// The shape of a board's cells, which decides what is a neighbour, a line and a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tiling {
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the right of the one above, so `UP` leads up and to the left.
    Hex,
}

const UP: Offset = Offset::new(-1, 0);
const DOWN: Offset = Offset::new(1, 0);
const LEFT: Offset = Offset::new(0, -1);
const RIGHT: Offset = Offset::new(0, 1);
const UP_LEFT: Offset = Offset::new(-1, -1);
const UP_RIGHT: Offset = Offset::new(-1, 1);
const DOWN_LEFT: Offset = Offset::new(1, -1);
const DOWN_RIGHT: Offset = Offset::new(1, 1);

impl Tiling {
    /// The offsets that have a name in the language.
    pub fn directions(self) -> &'static [(&'static str, Offset)] {
        match self {
            Tiling::Square => {
                &[("up", UP), ("down", DOWN), ("left", LEFT), ("right", RIGHT), ("stay", Offset::STAY)]
            }
            Tiling::Hex => &[
                ("left", LEFT),
                ("right", RIGHT),
                ("up_left", UP),
                ("up_right", UP_RIGHT),
                ("down_left", DOWN_LEFT),
                ("down_right", DOWN),
                ("stay", Offset::STAY),
            ],
        }
    }

    /// The neighbours that share a side with a cell, row by row.
    pub fn sides(self) -> &'static [Offset] {
        match self {
            Tiling::Square => &[UP, LEFT, RIGHT, DOWN],
            Tiling::Hex => &[UP, UP_RIGHT, LEFT, RIGHT, DOWN_LEFT, DOWN],
        }
    }

    /// The neighbours that share only a corner with a cell, row by row.
    pub fn diagonals(self) -> &'static [Offset] {
        match self {
            Tiling::Square => &[UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT],
            Tiling::Hex => &[],
        }
    }

    /// All neighbours, row by row.
    pub fn around(self) -> Vec<Offset> {
        let mut around = [self.sides(), self.diagonals()].concat();
        around.sort();
        around
    }

    /// One direction along each axis on which cells can lie in a line.
    pub fn axes(self) -> &'static [Offset] {
        match self {
            Tiling::Square => &[RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT],
            Tiling::Hex => &[RIGHT, DOWN, DOWN_LEFT],
        }
    }

    /// An offset as a rule file writes it, such as `2 * up + left`.
    pub fn offset_name(self, offset: Offset) -> String {
        let Offset { rows, cols } = offset;
        let (vertical, horizontal) = (Offset::new(rows.signum(), 0), Offset::new(0, cols.signum()));
        let (mut rows, mut cols) = (rows.unsigned_abs(), cols.unsigned_abs());
        let slant = Offset::new(vertical.rows, horizontal.cols);
        let slanted = if self.sides().contains(&slant) { rows.min(cols) } else { 0 };
        (rows, cols) = (rows - slanted, cols - slanted);
        let term = |(times, way): (u64, Offset)| {
            let (name, _) = self.directions().iter().find(|(_, known)| *known == way && times > 0)?;
            Some(if times == 1 { (*name).to_owned() } else { format!("{times} * {name}") })
        };
        let terms: Vec<String> =
            [(slanted, slant), (rows, vertical), (cols, horizontal)].into_iter().filter_map(term).collect();
        if terms.is_empty() { "stay".to_owned() } else { terms.join(" + ") }
    }
}
