//! The language's values as plain collections, and its geometry written the slow and obvious way.

use std::collections::BTreeSet;

use gridlaw::Value;

/// A row and a column, or a change in both.
pub type Pair = (i64, i64);
pub type Pairs = BTreeSet<Pair>;

pub const SIDES: [Pair; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Int,
    Bool,
    Cell,
    Offset,
    Cells,
    Pattern,
    Range,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plain {
    Int(i64),
    Bool(bool),
    Cell(Option<Pair>),
    Offset(Pair),
    Cells(Pairs),
    Pattern(Pairs),
    Range(i64, i64),
}

impl Plain {
    pub fn of(value: Value) -> Plain {
        let place = |cell: gridlaw::Cell| (cell.row as i64, cell.col as i64);
        match value {
            Value::Int(number) => Plain::Int(number),
            Value::Bool(truth) => Plain::Bool(truth),
            Value::Cell(cell) => Plain::Cell(cell.map(place)),
            Value::Offset(way) => Plain::Offset((way.rows, way.cols)),
            Value::Cells(cells) => Plain::Cells(cells.into_iter().map(place).collect()),
            Value::Pattern(ways) => Plain::Pattern(ways.iter().map(|way| (way.rows, way.cols)).collect()),
            other => panic!("the model has no {other:?}"),
        }
    }

    pub fn int(&self) -> i64 {
        let Plain::Int(number) = self else { panic!("{self:?} is no number") };
        *number
    }

    pub fn truth(&self) -> bool {
        let Plain::Bool(truth) = self else { panic!("{self:?} is no condition") };
        *truth
    }

    pub fn cell(&self) -> Option<Pair> {
        let Plain::Cell(cell) = self else { panic!("{self:?} is no cell") };
        *cell
    }

    pub fn way(&self) -> Pair {
        let Plain::Offset(way) = self else { panic!("{self:?} is no offset") };
        *way
    }

    pub fn set(&self) -> &Pairs {
        let (Plain::Cells(set) | Plain::Pattern(set)) = self else { panic!("{self:?} is no set") };
        set
    }

    pub fn elements(&self) -> Vec<Plain> {
        match self {
            Plain::Range(low, high) => (*low..=*high).map(Plain::Int).collect(),
            Plain::Pattern(ways) => ways.iter().map(|&way| Plain::Offset(way)).collect(),
            cells => cells.set().iter().map(|&cell| Plain::Cell(Some(cell))).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub rows: i64,
    pub cols: i64,
    pub wraps: bool,
}

impl Board {
    pub fn cells(self) -> impl Iterator<Item = Pair> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| (row, col)))
    }

    pub fn cell(self, row: i64, col: i64) -> Option<Pair> {
        ((0..self.rows).contains(&row) && (0..self.cols).contains(&col)).then_some((row, col))
    }

    pub fn moved(self, from: Pair, way: Pair) -> Option<Pair> {
        let (row, col) = (from.0 + way.0, from.1 + way.1);
        if self.wraps {
            Some((row.rem_euclid(self.rows), col.rem_euclid(self.cols)))
        } else {
            self.cell(row, col)
        }
    }

    pub fn shift(self, set: &Pairs, way: Pair) -> Pairs {
        set.iter().filter_map(|&cell| self.moved(cell, way)).collect()
    }

    pub fn spread(self, set: &Pairs, ways: &Pairs) -> Pairs {
        ways.iter().flat_map(|&way| self.shift(set, way)).collect()
    }

    /// The shortest way. On a tie it goes down or right.
    pub fn between(self, to: Pair, from: Pair) -> Pair {
        let shortest = |gap: i64, size: i64| {
            let laps = if self.wraps { vec![gap + size, gap, gap - size] } else { vec![gap] };
            laps.into_iter().min_by_key(|way| way.abs()).unwrap()
        };
        (shortest(to.0 - from.0, self.rows), shortest(to.1 - from.1, self.cols))
    }

    pub fn slide(self, mut cell: Pair, mut way: Pair) -> Pair {
        while way != (0, 0) {
            let step = (way.0.signum(), way.1.signum());
            let Some(next) = self.moved(cell, step) else { break };
            cell = next;
            way = (way.0 - step.0, way.1 - step.1);
        }
        cell
    }

    pub fn ray(self, from: &Pairs, way: Pair, through: &Pairs) -> Pairs {
        &self.reach(from, &[way], through) - from
    }

    /// `from`, and all of `through` that repeated moves lead to.
    pub fn reach(self, from: &Pairs, ways: &[Pair], through: &Pairs) -> Pairs {
        let mut reached = from.clone();
        let mut pending: Vec<Pair> = from.iter().copied().collect();
        while let Some(cell) = pending.pop() {
            let neighbours = ways.iter().filter_map(|&way| self.moved(cell, way));
            pending.extend(neighbours.filter(|next| through.contains(next) && reached.insert(*next)));
        }
        reached
    }

    pub fn has_line(self, set: &Pairs, length: i64) -> bool {
        let runs_from = |start: Pair, axis: Pair| {
            let stretch = (0..length).map_while(|at| self.moved(start, (at * axis.0, at * axis.1)));
            stretch.take_while(|cell| set.contains(cell)).collect::<Pairs>().len() as i64 == length
        };
        let axes = [(0, 1), (1, 0), (1, 1), (1, -1)];
        length <= 0 || set.iter().any(|&start| axes.iter().any(|&axis| runs_from(start, axis)))
    }
}
