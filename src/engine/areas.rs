//! The cells that each player's action tested in a step, worked out from the recipes that the programs report.

use super::{Game, MAX_SEATS};
use crate::base::grid::{CellSet, Offset};
use crate::compiler::{AreaStep, Table, patterns};
use crate::vm::ir::Op;

/// Later areas of a step are left out after this much work, in words and cells. A loop may test millions.
const MAX_WORK: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Areas {
    by_seat: [Option<CellSet>; MAX_SEATS],
    /// The parts of the area that is being reported.
    stack: Vec<CellSet>,
    work: usize,
}

impl Areas {
    pub fn of(&self, seat: usize) -> Option<&CellSet> {
        self.by_seat[seat].as_ref()
    }

    pub fn follow(
        &mut self,
        seat: usize,
        (step, [first, second]): (&AreaStep, [i64; 2]),
        game: &Game,
        table: &Table,
        memory: &[i64],
    ) {
        if self.work > MAX_WORK {
            return;
        }
        let geometry = game.schema().geometry;
        let around = |offsets: &[Offset]| {
            geometry.set_of(offsets.iter().map(|&offset| geometry.moved(first as usize, offset)))
        };
        let cells = match step {
            AreaStep::Known(cells) => cells.clone(),
            AreaStep::Word => CellSet::from_words(vec![first]),
            AreaStep::Stored(array) => {
                let words = &game.executable().words_of(*array, memory, &table.data)[first as usize..];
                CellSet::from_words(words[..geometry.words()].to_vec())
            }
            AreaStep::Single => geometry.set_of((second != 0).then_some(first as usize)),
            AreaStep::Around(offsets) => around(offsets),
            AreaStep::AroundStored => around(&patterns::read(&table.data, second)),
            AreaStep::Shift => {
                let way = Offset::new(first, second);
                geometry.set_of(self.pop().iter().map(|cell| geometry.moved(cell, way)))
            }
            AreaStep::Combine(op) => {
                let right = self.pop();
                combined(*op, &self.pop(), &right)
            }
            AreaStep::Finish => {
                let (area, earlier) = (self.pop(), self.by_seat[seat].take());
                self.by_seat[seat] = earlier.map(|earlier| combined(Op::Or, &earlier, &area)).or(Some(area));
                return;
            }
        };
        self.work += cells.words().iter().map(|word| 1 + word.count_ones() as usize).sum::<usize>();
        self.stack.push(cells);
    }

    fn pop(&mut self) -> CellSet {
        self.stack.pop().expect("a recipe gives its parts before it uses them")
    }
}

fn combined(op: Op, left: &CellSet, right: &CellSet) -> CellSet {
    let words = left.words().iter().zip(right.words());
    CellSet::from_words(words.map(|(&left, &right)| op.eval(left, right)).collect())
}
