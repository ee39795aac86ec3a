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
    #[inline(always)]
    pub(super) fn new(table: &'a Table, seat: usize, bits: &'a [i64]) -> LegalActions<'a> {
        let count = match bits {
            [only] => only.count_ones() as usize,
            _ => bits.iter().map(|word| word.count_ones() as usize).sum(),
        };
        LegalActions { table, seat, bits, count }
    }

    pub fn len(self) -> usize {
        self.count
    }

    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The action must be one of this game's, for any seat.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        let rows = &self.table.rows_by_seat[self.seat];
        let Ok(place) = rows.binary_search_by_key(&action.row(), |&(row, _)| row) else { return false };
        let position = rows[place].1 + action.choice as usize;
        self.bits[position / 64] >> (position % 64) & 1 == 1
    }

    /// In the order of their numbers.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Action> + use<'a> {
        let positions =
            self.bits.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| 64 * at + bit));
        positions.map(move |position| Action::at(self.table, self.seat, position))
    }

    /// Draws one action, each as likely as the next. This uses up one draw, even if there is no action.
    ///
    /// It draws a rank by [`Rng::below`], and then the action of that rank. The `random` agent's stored matches
    /// depend on that. Only a playout may draw in another way, by a sampler.
    #[inline(always)]
    pub fn draw(self, rng: &mut Rng) -> Option<Action> {
        let (mut rank, mut at) = (rng.below(self.count), 0);
        if self.is_empty() {
            return None;
        }
        // The last word needs no counting, and most games have no other.
        while at + 1 < self.bits.len() && rank >= self.bits[at].count_ones() as usize {
            rank -= self.bits[at].count_ones() as usize;
            at += 1;
        }
        Some(self.nth_in_word(at, rank))
    }

    /// Gives a way to find actions by their rank, which does not go through all of them. `starts` is its working space.
    pub fn by_rank(self, starts: &mut Vec<usize>) -> impl Fn(usize) -> Action {
        starts.clear();
        starts.extend(
            self.bits
                .iter()
                .scan(0, |next, word| Some(std::mem::replace(next, *next + word.count_ones() as usize))),
        );
        move |rank| {
            let at = starts.partition_point(|&start| start <= rank) - 1;
            self.nth_in_word(at, rank - starts[at])
        }
    }

    #[inline(always)]
    fn nth_in_word(self, at: usize, rank: usize) -> Action {
        Action::at(self.table, self.seat, 64 * at + Op::NthBit.eval(self.bits[at], rank as i64) as usize)
    }
}

impl Action {
    /// The action at a position among a seat's, as the programs number them.
    #[inline(always)]
    pub(super) fn at(table: &Table, seat: usize, position: usize) -> Action {
        let rows = &table.rows_by_seat[seat];
        let begins_later = |&(_, first): &(usize, usize)| first > position;
        let (row, first) = match rows.get(position) {
            // Where each earlier row is one action, no search is needed.
            Some(&found) if found.1 == position && rows.get(position + 1).is_none_or(begins_later) => found,
            _ => rows[rows.partition_point(|row| !begins_later(row)) - 1],
        };
        Action::new(table, row, position - first)
    }
}
