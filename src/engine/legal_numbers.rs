//! Legal actions by their numbers, for callers that mask and sample very many of them.

use std::sync::Arc;

use super::legal_actions::draw_position;
use super::{Action, Game, LegalActions, Play, Rng, set_bits_of};

/// The [numbers](Game::action_number) of one seat's legal actions. Nothing that it does allocates.
#[derive(Clone, Copy)]
pub struct LegalNumbers<'a>(&'a [i64]);

impl<'a> LegalNumbers<'a> {
    /// Whether no action is legal.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Whether the action with a number is legal.
    #[inline]
    pub fn contains(self, number: usize) -> bool {
        self.bits(number / 64) >> (number % 64) & 1 == 1
    }

    /// Which of the numbers from `64 * word` on are legal, as 64 bits with the first one lowest.
    #[inline]
    pub fn bits(self, word: usize) -> u64 {
        self.0.get(word).map_or(0, |&bits| bits as u64)
    }

    /// The numbers, lowest first.
    pub fn iter(self) -> impl Iterator<Item = usize> + use<'a> {
        set_bits_of(self.0)
    }

    /// One of the numbers, each as likely as the next. Neighbouring seeds give unrelated draws.
    #[inline]
    pub fn draw(self, seed: u64) -> Option<usize> {
        draw_position(self.0, &mut Rng::for_one_draw(seed))
    }
}

/// Leads from the positions in a seat's [`LegalActions`], which have gaps, to the actions' numbers, and on to the actions.
pub(super) struct Numbering {
    /// By position. It is `None` if each position is the number itself.
    numbers: Option<Vec<u32>>,
    /// By number. Each has its position beside it, and another seat's action is `None`.
    actions: Vec<Option<(Action, u32)>>,
}

impl Numbering {
    pub fn new(game: &Game, seat: usize) -> Numbering {
        let (table, count) = (game.dispatch_table(), game.schema().action_count());
        let last_row = table.rows_by_seat[seat].last();
        let positions = last_row.map_or(0, |&(row, first)| first + table.rows[row].numbers);
        let (mut numbers, mut actions) = (vec![0; positions], vec![None; count]);
        for (position, entry) in numbers.iter_mut().enumerate() {
            let action = Action::at(table, seat, position);
            if let Some(number) = game.action_number(action) {
                (*entry, actions[number]) = (number as u32, Some((action, position as u32)));
            }
        }
        let are_the_same = numbers.iter().copied().eq(0..count as u32);
        Numbering { numbers: (!are_the_same).then_some(numbers), actions }
    }
}

/// The legal actions of each seat of many matches, as they were last stored.
pub(crate) struct LegalRows {
    /// By seat.
    numberings: Arc<[Numbering]>,
    /// The words for one seat of one match.
    width: usize,
    words: Vec<i64>,
}

impl LegalRows {
    pub fn new(game: &Game) -> LegalRows {
        let width = game.schema().action_count().div_ceil(64).max(1);
        LegalRows { numberings: game.numberings().clone(), width, words: Vec::new() }
    }

    pub fn push(&mut self) {
        self.words.resize(self.words.len() + self.numberings.len() * self.width, 0);
    }

    #[inline(always)]
    pub fn get(&self, index: usize, seat: usize) -> LegalNumbers<'_> {
        let first = (index * self.numberings.len() + seat) * self.width;
        LegalNumbers(&self.words[first..first + self.width])
    }

    #[inline(always)]
    pub fn store(&mut self, index: usize, seat: usize, listed: LegalActions) {
        let first = (index * self.numberings.len() + seat) * self.width;
        let row = &mut self.words[first..first + self.width];
        match (&self.numberings[seat].numbers, row, listed.words()) {
            (None, [only], &[listed]) => *only = listed,
            (None, row, listed) => row.copy_from_slice(listed),
            (Some(numbers), row, listed) => {
                row.fill(0);
                let numbers = set_bits_of(listed).map(|position| numbers[position] as usize);
                numbers.for_each(|number| row[number / 64] |= 1 << (number % 64));
            }
        }
    }

    /// What a seat plays if it chooses a number. Gives `None` if it could act, but has no action with that number.
    pub fn play_for(&self, index: usize, seat: usize, number: usize) -> Option<Play> {
        if self.get(index, seat).is_empty() {
            return Some(Play::Nothing);
        }
        self.numberings[seat].actions.get(number)?.map(|(action, _)| Play::Act(action))
    }

    /// The position of the action with a number, if that is legal for a seat.
    #[inline(always)]
    pub fn position_if_legal(&self, index: usize, seat: usize, number: usize) -> Option<usize> {
        let (_, position) = (*self.numberings[seat].actions.get(number)?)?;
        self.get(index, seat).contains(number).then_some(position as usize)
    }
}
