//! Tron in plain Rust, written from the game's rules. It shares no logic with the engine.

use gridlaw::{Cell, Outcome};

pub const MOVES: [&str; 4] = ["DOWN", "LEFT", "RIGHT", "UP"];

pub struct Tron {
    blocked: Vec<Vec<bool>>,
    /// Each bike's cells, its head last.
    pub trails: [Vec<Cell>; 2],
    pub outcome: Outcome,
}

impl Tron {
    pub fn new(map: &str) -> Tron {
        let start = |mark: char| {
            let found = |(row, line): (usize, &str)| Some(Cell { row, col: line.find(mark)? });
            vec![map.lines().enumerate().find_map(found).unwrap()]
        };
        let blocked = map.lines().map(|line| line.chars().map(|mark| mark != '-').collect()).collect();
        Tron { blocked, trails: [start('r'), start('g')], outcome: Outcome::Unfinished }
    }

    pub fn head(&self, seat: usize) -> Cell {
        *self.trails[seat].last().unwrap()
    }

    pub fn safe_moves(&self, seat: usize) -> Vec<&'static str> {
        MOVES.into_iter().filter(|way| self.target(seat, way).is_some()).collect()
    }

    pub fn ride(&mut self, ways: [&str; 2]) {
        let targets = [0, 1].map(|seat| self.target(seat, ways[seat]));
        for (trail, target) in self.trails.iter_mut().zip(targets) {
            if let Some(cell) = target {
                self.blocked[cell.row][cell.col] = true;
                trail.push(cell);
            }
        }
        self.outcome = match targets {
            [Some(one), Some(other)] if one != other => Outcome::Unfinished,
            [Some(_), None] => Outcome::Win(0),
            [None, Some(_)] => Outcome::Win(1),
            _ => Outcome::Draw,
        };
    }

    /// Where a move leads, unless it is a crash.
    fn target(&self, seat: usize, way: &str) -> Option<Cell> {
        let Cell { row, col } = self.head(seat);
        let (row, col) = match way {
            "UP" => (row.checked_sub(1)?, col),
            "DOWN" => (row + 1, col),
            "LEFT" => (row, col.checked_sub(1)?),
            "RIGHT" => (row, col + 1),
            _ => panic!("`{way}` is not a move"),
        };
        let is_blocked = *self.blocked.get(row)?.get(col)?;
        (!is_blocked).then_some(Cell { row, col })
    }
}
