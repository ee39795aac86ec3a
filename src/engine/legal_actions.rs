use super::{Action, Rng, set_bits_of};
use crate::compiler::Table;
use crate::vm::ir::Op;

/// One seat's legal actions, as the listing program leaves them: a bit for each action that the seat could have.
#[derive(Clone, Copy)]
pub(crate) struct LegalActions<'a> {
    table: &'a Table,
    seat: usize,
    bits: &'a [i64],
}

impl<'a> LegalActions<'a> {
    #[inline(always)]
    pub(super) fn new(table: &'a Table, seat: usize, bits: &'a [i64]) -> LegalActions<'a> {
        LegalActions { table, seat, bits }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        count_bits(self.bits)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.bits.iter().all(|&word| word == 0)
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
        set_bits_of(self.bits).map(move |position| Action::at(self.table, self.seat, position))
    }

    #[inline]
    pub(super) fn words(self) -> &'a [i64] {
        self.bits
    }

    /// Draws one action, each as likely as the next. This uses up one draw, even if there is no action.
    ///
    /// It draws a rank by [`Rng::below`], and then the action of that rank. The `random` agent's stored matches
    /// depend on that. Only a playout may draw in another way, by a sampler.
    #[inline(always)]
    pub fn draw(self, rng: &mut Rng) -> Option<Action> {
        draw_position(self.bits, rng).map(|position| Action::at(self.table, self.seat, position))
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
            Action::at(self.table, self.seat, nth_in_word(self.bits, at, rank - starts[at]))
        }
    }
}

/// The position of one of the set bits, as [`LegalActions::draw`] draws it.
#[inline(always)]
pub(super) fn draw_position(bits: &[i64], rng: &mut Rng) -> Option<usize> {
    let count = count_bits(bits);
    let (mut rank, mut at) = (rng.below(count), 0);
    if count == 0 {
        return None;
    }
    // The last word needs no counting, and most games have no other.
    while at + 1 < bits.len() && rank >= bits[at].count_ones() as usize {
        rank -= bits[at].count_ones() as usize;
        at += 1;
    }
    Some(nth_in_word(bits, at, rank))
}

#[inline(always)]
fn count_bits(bits: &[i64]) -> usize {
    match bits {
        [only] => only.count_ones() as usize,
        _ => bits.iter().map(|word| word.count_ones() as usize).sum(),
    }
}

#[inline(always)]
fn nth_in_word(bits: &[i64], at: usize, rank: usize) -> usize {
    64 * at + Op::NthBit.eval(bits[at], rank as i64) as usize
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
