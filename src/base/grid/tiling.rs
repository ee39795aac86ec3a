use super::Offset;

/// The shape of a board's cells, which decides what is a neighbour, a line and a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tiling {
    #[default]
    Square,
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
        }
    }

    /// The neighbours that share a side with a cell, row by row.
    pub fn sides(self) -> &'static [Offset] {
        match self {
            Tiling::Square => &[UP, LEFT, RIGHT, DOWN],
        }
    }

    /// The neighbours that share only a corner with a cell, row by row.
    pub fn diagonals(self) -> &'static [Offset] {
        match self {
            Tiling::Square => &[UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT],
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
        }
    }
}
