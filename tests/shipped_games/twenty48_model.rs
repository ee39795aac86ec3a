//! 2048 in plain Rust. It shares no logic with the rule file.

pub const WAYS: [&str; 4] = ["up", "left", "right", "down"];

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    pub size: usize,
    /// Row by row, with 0 for an empty cell.
    pub cells: Vec<i64>,
}

impl Tiles {
    /// The tiles after a slide, and its points, unless it moves nothing.
    pub fn slide(&self, way: &str) -> Option<(Tiles, i64)> {
        let (size, mut points) = (self.size, 0);
        let mut slid = Tiles { size, cells: vec![0; size * size] };
        for line in 0..size {
            let index = |depth: usize| match way {
                "left" => line * size + depth,
                "right" => line * size + size - 1 - depth,
                "up" => depth * size + line,
                _ => (size - 1 - depth) * size + line,
            };
            let tiles = (0..size).map(|depth| self.cells[index(depth)]);
            let (mut tiles, mut depth) = (tiles.filter(|&tile| tile > 0).peekable(), 0);
            while let Some(tile) = tiles.next() {
                let twin = tiles.next_if_eq(&tile).unwrap_or(0);
                slid.cells[index(depth)] = tile + twin;
                points += 2 * twin;
                depth += 1;
            }
        }
        (slid != *self).then_some((slid, points))
    }

    /// Each way to add a tile, with its odds in ten.
    pub fn additions(&self) -> Vec<(Tiles, u128)> {
        let mut all = Vec::new();
        for index in (0..self.cells.len()).filter(|&index| self.cells[index] == 0) {
            for (tile, odds) in [(2, 9), (4, 1)] {
                let mut added = self.clone();
                added.cells[index] = tile;
                all.push((added, odds));
            }
        }
        all
    }

    pub fn has(&self, goal: i64) -> bool {
        self.cells.contains(&goal)
    }
}
