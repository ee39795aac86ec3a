use super::{Action, Rng, set_bits};
use crate::compiler::Table;
use crate::vm::ir::Op;

/// One seat's legal actions, as the listing program leaves them: a bit for each action that the seat could have.
#[derive(Clone, Copy)]
pub(crate) struct LegalActions<'a> {
    table: &'a Table,
    seat: usize,
    bits: &'a [i64],
    count: usize,
}

impl<'a> LegalActions<'a> {
    #[inline]
    pub(super) fn new(table: &'a Table, seat: usize, bits: &'a [i64]) -> LegalActions<'a> {
        LegalActions { table, seat, bits, count: bits.iter().map(|word| word.count_ones() as usize).sum() }
    }

    pub fn len(self) -> usize {
        self.count
    }

    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// In the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Action> + use<'a> {
        let positions =
            self.bits.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit));
        positions.map(move |position| self.action_at(position))
    }

    /// Draws one action, each as likely as the next. This uses up one draw, even if there is no action.
    ///
    /// Every random action is drawn this way: a rank by [`Rng::below`], and then the action of that rank.
    /// The `random` agent's stored matches depend on that. The fused playout is the same rule as IR.
    #[inline]
    pub fn draw(self, rng: &mut Rng) -> Option<Action> {
        let mut rank = rng.below(self.count);
        for (at, &word) in self.bits.iter().enumerate() {
            // The last word needs no counting, and most games have no other.
            let in_word = if at + 1 == self.bits.len() { self.count } else { word.count_ones() as usize };
            if rank < in_word {
                return Some(self.action_at(64 * at + Op::NthBit.eval(word, rank as i64) as usize));
            }
            rank -= in_word;
        }
        None
    }

    #[inline]
    fn action_at(self, position: usize) -> Action {
        let rows = &self.table.rows_by_seat[self.seat];
        let (row, first) = rows[rows.partition_point(|&(_, first)| first <= position) - 1];
        Action::new(self.table, row, position - first)
    }
}
