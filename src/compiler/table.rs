//! The action-dispatch table. Rows are data; the code is in their routines.

use super::{Layout, Slot};
use crate::base::diagnostic::Span;
use crate::base::grid::Offset;
use crate::base::value::Value;
use crate::vm::ir::ProgramId;

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub rows: Vec<Row>,
    /// The patterns that rows and states refer to.
    pub data: Vec<i64>,
    /// For each seat, its rows in order, each with the number of its first action.
    pub rows_by_seat: Vec<Vec<(usize, usize)>>,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub name: Span,
    /// What `is` knows the row by. A row that was added after compiling has 0.
    pub mark: i64,
    /// A bit for each seat.
    pub owners: u8,
    pub routine: usize,
    /// The words of the typed arguments, end to end.
    pub arguments: Vec<i64>,
    pub choices: Vec<Choice>,
    /// How many action numbers the row takes. Not every one is an action.
    pub numbers: usize,
    /// Each cost's stat, and its amount: a number, or else the rule's own words.
    pub costs: Vec<(String, Result<i64, Span>)>,
}

/// A chosen parameter of a row. An action's number is the sum of `stride` times each value's index.
#[derive(Clone)]
pub(crate) struct Choice {
    pub name: Span,
    pub domain: Span,
    pub universe: Universe,
    pub stride: usize,
    /// The universe's size, or more if it is padded to whole words.
    pub radix: usize,
}

/// Every value that a parameter's domain can ever hold.
#[derive(Clone)]
pub(crate) enum Universe {
    Ints { low: i64, count: usize },
    Cells { count: usize },
    Offsets(Vec<Offset>),
    Players { count: usize },
}

/// The compiled code of a family, or of a row with a block.
pub(crate) struct Routine {
    pub name: Span,
    /// The routine that this one extends, or itself.
    pub family: usize,
    /// The rank of its priority: lower runs first.
    pub priority: usize,
    /// Where the simulator puts each seat's typed arguments, and its chosen ones.
    pub typed: Vec<(Span, Slot)>,
    pub chosen: Vec<Slot>,
    pub by_seat: Vec<SeatPrograms>,
}

#[derive(Clone, Copy)]
pub(crate) struct SeatPrograms {
    /// Writes the answer to whether the action is legal. `None` if it always is.
    pub judge: Option<ProgramId>,
    pub pay: Option<ProgramId>,
    pub effect: Option<ProgramId>,
}

impl Row {
    pub fn is_owned_by(&self, seat: usize) -> bool {
        self.owners >> seat & 1 == 1
    }
}

impl Choice {
    /// The index of this parameter's value in an action's number.
    pub fn index_in(&self, number: usize) -> usize {
        number / self.stride % self.radix
    }
}

impl Universe {
    pub fn len(&self) -> usize {
        match self {
            Universe::Ints { count, .. } | Universe::Cells { count } | Universe::Players { count } => *count,
            Universe::Offsets(offsets) => offsets.len(),
        }
    }

    /// The words of a value. Only an offset uses the second.
    pub fn words(&self, index: usize) -> [i64; 2] {
        match self {
            Universe::Ints { low, .. } => [low + index as i64, 0],
            Universe::Cells { .. } | Universe::Players { .. } => [index as i64, 0],
            Universe::Offsets(offsets) => [offsets[index].rows, offsets[index].cols],
        }
    }

    pub fn index_of(&self, value: &Value, layout: &Layout) -> Option<usize> {
        let index = match (self, value) {
            (Universe::Ints { low, .. }, Value::Int(number)) => {
                usize::try_from(number.checked_sub(*low)?).ok()?
            }
            (Universe::Cells { .. }, Value::Cell(cell)) => layout.geometry.index((*cell)?),
            (Universe::Offsets(offsets), Value::Offset(offset)) => {
                offsets.iter().position(|known| known == offset)?
            }
            (Universe::Players { .. }, Value::Player(name)) => layout.seat(name)?,
            _ => return None,
        };
        (index < self.len()).then_some(index)
    }
}
