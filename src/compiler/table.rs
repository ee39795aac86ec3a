//! The action-dispatch table. Rows are data; the code is in their routines.

use super::{Layout, Slot};
use crate::base::diagnostic::Span;
use crate::base::grid::Offset;
use crate::base::value::{Type, Value};
use crate::vm::ir::ProgramId;

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub rows: Vec<Row>,
    /// The patterns that rows and states refer to.
    pub data: Vec<i64>,
    /// For each seat, its rows in order, each with the number of its first action.
    pub rows_by_seat: Vec<Vec<(usize, usize)>>,
}

impl Table {
    pub(super) fn plan_handovers(&mut self, routines: &[Routine], layout: &Layout) {
        const MAX_PADDED_WRITES: usize = 8;
        for row in &mut self.rows {
            row.plan_handovers(&routines[row.routine], layout);
        }
        // Short handovers repeat a write until all are as long, so that the processor can predict the loop.
        let longest = self.rows.iter().map(|row| row.handovers[0].len()).max().unwrap_or(0);
        for writes in self.rows.iter_mut().flat_map(|row| &mut row.handovers) {
            writes.resize(writes.len().max(longest.min(MAX_PADDED_WRITES)), writes[0]);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    pub name: Span,
    /// The number by which `action is` tells this row. A row that was added after compiling has 0.
    pub mark: i64,
    /// A hash of the name and of the values that can be chosen, which tells this row from another game's.
    pub signature: u32,
    /// A bit for each seat.
    pub owners: u8,
    pub routine: usize,
    /// The words of the typed arguments, end to end.
    pub arguments: Vec<i64>,
    /// For each seat: the addresses and words that hand the row to its routine, and tell `action is` of it.
    pub handovers: Vec<Vec<(usize, i64)>>,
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
    pub ty: Type,
    pub universe: Universe,
    pub stride: usize,
    /// The universe's size, or more if it is padded to whole words.
    pub radix: usize,
}

/// Every value that a parameter's domain can ever hold.
#[derive(Clone, Hash)]
pub(crate) enum Universe {
    /// The values whose one word is `low` or one of the next few: numbers, cells and players.
    Run {
        low: i64,
        count: usize,
    },
    Offsets(Vec<Offset>),
}

/// The compiled code of a family, or of a row with a block.
pub(crate) struct Routine {
    pub name: Span,
    /// The routine that this one extends, or itself.
    pub family: usize,
    /// The rank of its priority: lower runs first.
    pub priority: usize,

    pub typed: Vec<TypedParameter>,
    /// Where the engine puts each seat's chosen values.
    pub chosen: Vec<Slot>,
    pub by_seat: Vec<SeatRoutine>,
}

/// A parameter of a family that each row fills in.
pub(crate) struct TypedParameter {
    pub name: Span,
    pub ty: Type,
    pub slot: Slot,
}

/// A routine as it is compiled for one seat.
pub(crate) struct SeatRoutine {
    /// Writes the answer to whether the action is legal. `None` if it always is.
    pub judge: Option<ProgramId>,
    pub pay: Option<ProgramId>,
    pub effect: Option<ProgramId>,
}

impl Row {
    /// Works out [`Row::handovers`], from the row's arguments and its routine.
    pub fn plan_handovers(&mut self, routine: &Routine, layout: &Layout) {
        let handover = |seat: usize| {
            let mut writes = Vec::with_capacity(3 + self.arguments.len());
            writes.push((layout.chosen_routine.at(seat), self.routine as i64));
            writes.push((layout.chosen_row.at(seat), self.mark));
            writes.push((layout.chosen_family.at(seat), routine.family as i64 + 1));
            let addresses = routine.typed.iter().flat_map(|typed| typed.slot.words(seat));
            writes.extend(addresses.zip(self.arguments.iter().copied()));
            writes
        };
        self.handovers = (0..layout.seats()).map(handover).collect();
    }

    /// What one step of a chosen parameter adds to an action's public number, which has no padding.
    #[inline]
    pub fn unpadded_stride(&self, choice: &Choice) -> usize {
        let faster = self.choices.iter().filter(|other| other.stride < choice.stride);
        faster.map(|other| other.universe.len()).product()
    }

    pub fn is_owned_by(&self, seat: usize) -> bool {
        self.owners >> seat & 1 == 1
    }
}

impl Choice {
    /// The index of this parameter's value in an action's number.
    #[inline]
    pub fn index_in(&self, number: usize) -> usize {
        // Most rows have one choice, and then need no division, which is slow.
        if self.stride == 1 && number < self.radix { number } else { number / self.stride % self.radix }
    }
}

impl Universe {
    pub fn len(&self) -> usize {
        match self {
            Universe::Run { count, .. } => *count,
            Universe::Offsets(offsets) => offsets.len(),
        }
    }

    /// The words of a value. Only an offset uses the second.
    #[inline]
    pub fn words(&self, index: usize) -> [i64; 2] {
        match self {
            Universe::Run { low, .. } => [low + index as i64, 0],
            Universe::Offsets(offsets) => [offsets[index].rows, offsets[index].cols],
        }
    }

    /// `value` must be of the parameter's type.
    pub fn index_of(&self, value: &Value, layout: &Layout) -> Option<usize> {
        let mut words = Vec::new();
        layout.encode(value, &mut words, &mut Vec::new());
        match self {
            Universe::Run { low, count } => {
                usize::try_from(words[0].checked_sub(*low)?).ok().filter(|index| index < count)
            }
            Universe::Offsets(offsets) => {
                offsets.iter().position(|offset| [offset.rows, offset.cols] == words[..])
            }
        }
    }
}
