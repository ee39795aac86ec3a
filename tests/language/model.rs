//! The language's values as plain collections, and its geometry written the slow and obvious way.

use std::collections::BTreeSet;

/// A row and a column, or a change in both.
pub type Pair = (i64, i64);
pub type Pairs = BTreeSet<Pair>;

pub const SIDES: [Pair; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Bool,
    Cell,
    Offset,
    Cells,
    Pattern,
    Range,
}

impl Type {
    /// The type of the name in a loop over a value of this type.
    pub fn element(self) -> Type {
        match self {
            Type::Cells => Type::Cell,
            Type::Pattern => Type::Offset,
            Type::Range => Type::Int,
            Type::Int | Type::Bool | Type::Cell | Type::Offset => panic!("{self:?} has no elements"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(i64),
    Bool(bool),
    Cell(Option<Pair>),
    Offset(Pair),
    Cells(Pairs),
    Pattern(Pairs),
    Range(i64, i64),
}

impl Value {
    pub fn of(value: gridlaw::Value) -> Value {
        let place = |cell: gridlaw::Cell| (cell.row as i64, cell.col as i64);
        match value {
            gridlaw::Value::Int(number) => Value::Int(number),
            gridlaw::Value::Bool(truth) => Value::Bool(truth),
            gridlaw::Value::Cell(cell) => Value::Cell(cell.map(place)),
            gridlaw::Value::Offset(offset) => Value::Offset((offset.rows, offset.cols)),
            gridlaw::Value::Cells(cells) => Value::Cells(cells.into_iter().map(place).collect()),
            gridlaw::Value::Pattern(offsets) => {
                Value::Pattern(offsets.iter().map(|offset| (offset.rows, offset.cols)).collect())
            }
            other => panic!("the model has no {other:?}"),
        }
    }

    pub fn int(&self) -> i64 {
        let Value::Int(number) = self else { panic!("{self:?} is no number") };
        *number
    }

    pub fn truth(&self) -> bool {
        let Value::Bool(truth) = self else { panic!("{self:?} is no condition") };
        *truth
    }

    pub fn cell(&self) -> Option<Pair> {
        let Value::Cell(cell) = self else { panic!("{self:?} is no cell") };
        *cell
    }

    pub fn offset(&self) -> Pair {
        let Value::Offset(offset) = self else { panic!("{self:?} is no offset") };
        *offset
    }

    pub fn set(&self) -> &Pairs {
        let (Value::Cells(set) | Value::Pattern(set)) = self else { panic!("{self:?} is no set") };
        set
    }

    pub fn elements(&self) -> Vec<Value> {
        match self {
            Value::Range(low, high) => (*low..=*high).map(Value::Int).collect(),
            Value::Pattern(offsets) => offsets.iter().map(|&offset| Value::Offset(offset)).collect(),
            cells => cells.set().iter().map(|&cell| Value::Cell(Some(cell))).collect(),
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

    pub fn moved(self, from: Pair, offset: Pair) -> Option<Pair> {
        let (row, col) = (from.0 + offset.0, from.1 + offset.1);
        if self.wraps {
            Some((row.rem_euclid(self.rows), col.rem_euclid(self.cols)))
        } else {
            self.cell(row, col)
        }
    }

    pub fn shift(self, set: &Pairs, offset: Pair) -> Pairs {
        set.iter().filter_map(|&cell| self.moved(cell, offset)).collect()
    }

    pub fn spread(self, set: &Pairs, offsets: &Pairs) -> Pairs {
        offsets.iter().flat_map(|&offset| self.shift(set, offset)).collect()
    }

    /// The shortest offset from `from` to `to`. On a board that wraps, a tie goes down or right.
    pub fn between(self, to: Pair, from: Pair) -> Pair {
        let shortest = |gap: i64, size: i64| {
            let laps = if self.wraps { vec![gap + size, gap, gap - size] } else { vec![gap] };
            laps.into_iter().min_by_key(|offset| offset.abs()).unwrap()
        };
        (shortest(to.0 - from.0, self.rows), shortest(to.1 - from.1, self.cols))
    }

    pub fn slide(self, mut cell: Pair, mut offset: Pair) -> Pair {
        while offset != (0, 0) {
            let step = (offset.0.signum(), offset.1.signum());
            let Some(next) = self.moved(cell, step) else { break };
            cell = next;
            offset = (offset.0 - step.0, offset.1 - step.1);
        }
        cell
    }

    pub fn ray(self, from: &Pairs, offset: Pair, through: &Pairs) -> Pairs {
        &self.reach(from, &[offset], through) - from
    }

    /// `from`, and all of `through` that repeated moves lead to.
    pub fn reach(self, from: &Pairs, offsets: &[Pair], through: &Pairs) -> Pairs {
        let mut reached = from.clone();
        let mut pending: Vec<Pair> = from.iter().copied().collect();
        while let Some(cell) = pending.pop() {
            let neighbours = offsets.iter().filter_map(|&offset| self.moved(cell, offset));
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
