//! Counting the sequences of legal steps: the usual check of a move generator.

use std::sync::atomic::{AtomicU64, Ordering};

use super::chance::{self, Branch, branches};
use super::{Action, Game, Match, Play, Plays};
use crate::base::diagnostic::wording::thousands;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::stack::{MIB, with_stack};
use crate::base::threads::map_in_parallel;
use crate::lang::check::MAX_SEATS;

/// Each level of the count takes stack, and keeps a copy of the match.
pub(crate) const MAX_PERFT_DEPTH: u32 = 10_000;
/// A count that is less deep than this is too little work to share between threads.
const MIN_SHARED_DEPTH: u32 = 3;
/// How many levels are shared out, and how many matches of a level are held at a time.
const SHARED_LEVELS: u32 = 2;
const BATCH: usize = 64;
/// The bytes of stack that are allowed for one level of `count`.
const STACK_PER_LEVEL: usize = 6144;

/// What a count does with the random draws of a step.
#[derive(Clone, Copy, PartialEq)]
enum Draws {
    FollowSeed,
    Branch,
}

pub(super) type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub(super) fn count_sequences(start: &Match, depth: u32, progress: Progress) -> Result<u128, Diagnostic> {
    if depth > MAX_PERFT_DEPTH {
        let (depth, limit) = (thousands(depth.into()), thousands(MAX_PERFT_DEPTH.into()));
        return Err(Diagnostic::new(
            Code::LimitNesting,
            format!("a depth of {depth} passes perft's limit of {limit} steps"),
        )
        .with_help("count shorter sequences"));
    }
    count_in_parallel(&mut start.clone(), depth, Draws::FollowSeed, SHARED_LEVELS, progress)
}

/// Counts each outcome of each random draw as a sequence of its own.
///
/// `game` must come from [`Game::branching_on_draws`], and `depth` must be within the limit.
pub(crate) fn count_with_chance(game: &Game, depth: u32, progress: Progress) -> Result<u128, Diagnostic> {
    let starts = chance::starts(game)?;
    let counted = AtomicU64::new(0);
    let count_from = |start: &Branch| {
        let mut state = Match::start(game, start.seed, false)?;
        if starts.len() == 1 {
            return count_in_parallel(&mut state, depth, Draws::Branch, SHARED_LEVELS, progress);
        }
        let count = count_in_parallel(&mut state, depth, Draws::Branch, 1, &|_, _| {});
        progress(counted.fetch_add(1, Ordering::Relaxed) + 1, starts.len() as u64);
        count
    };
    let mut total = 0_u128;
    for batch in starts.chunks(BATCH) {
        for (start, counted) in batch.iter().zip(map_in_parallel(batch, count_from)) {
            total = total.saturating_add(start.outcomes.saturating_mul(counted?));
        }
    }
    Ok(total)
}

fn count_in_parallel(
    state: &mut Match,
    depth: u32,
    draws: Draws,
    shared_levels: u32,
    progress: Progress,
) -> Result<u128, Diagnostic> {
    if depth < MIN_SHARED_DEPTH || shared_levels == 0 || state.is_over() {
        let stack = STACK_PER_LEVEL.saturating_mul(depth as usize).saturating_add(MIB);
        return with_stack(stack, || count(state, depth, draws, &mut Vec::new()))?;
    }
    let mut combinations = Combinations::default();
    combinations.begin(state)?;
    let (branches, counted) = (combinations.count(), AtomicU64::new(0));
    progress(0, branches);
    let mut total = 0_u128;
    loop {
        let batch: Vec<Plays> =
            std::iter::from_fn(|| combinations.next_plays().copied()).take(BATCH).collect();
        if batch.is_empty() {
            return Ok(total);
        }
        let count_after = |plays: &Plays| {
            let count = sum_after(state, plays, draws, &mut state.clone(), |child| {
                count_in_parallel(child, depth - 1, draws, shared_levels - 1, &|_, _| {})
            });
            progress(counted.fetch_add(1, Ordering::Relaxed) + 1, branches);
            count
        };
        // Collected in order, so that the error is the same with any number of threads.
        for counted in map_in_parallel(&batch, count_after) {
            total = total.saturating_add(counted?);
        }
    }
}

/// `spare` keeps each level's working space for use again, so that nothing is allocated.
#[allow(clippy::vec_box, reason = "the box keeps each level's stack frame small")]
fn count(
    state: &mut Match,
    depth: u32,
    draws: Draws,
    spare: &mut Vec<Box<(Match, Combinations)>>,
) -> Result<u128, Diagnostic> {
    if depth == 0 || state.is_over() {
        return Ok((depth == 0).into());
    }
    if depth == 1 && draws == Draws::FollowSeed {
        return state.acting().try_fold(1_u128, |product, seat| {
            Ok(product.saturating_mul(state.list_actions(seat)?.len().max(1) as u128))
        });
    }
    let mut space = spare.pop().unwrap_or_else(|| working_space(state));
    let (child, combinations) = &mut *space;
    combinations.begin(state)?;
    let mut total = 0_u128;
    while let Some(plays) = combinations.next_plays() {
        let counted = sum_after(state, plays, draws, child, |child| count(child, depth - 1, draws, spare));
        total = total.saturating_add(counted?);
    }
    spare.push(space);
    Ok(total)
}

/// It is boxed, and made out of line, to keep the stack of a deep count small.
#[inline(never)]
fn working_space(state: &Match) -> Box<(Match, Combinations)> {
    Box::new((state.clone(), Combinations::default()))
}

/// Adds up what `count` gives for each state that a step can lead to. `child` is working space.
#[inline]
fn sum_after(
    state: &Match,
    plays: &Plays,
    draws: Draws,
    child: &mut Match,
    mut count: impl FnMut(&mut Match) -> Result<u128, Diagnostic>,
) -> Result<u128, Diagnostic> {
    if draws == Draws::FollowSeed {
        child.clone_from(state);
        child.advance(plays)?;
        return count(child);
    }
    let step = |child: &mut Match, seed| {
        child.clone_from(state);
        child.reseed(seed);
        child.advance(plays)
    };
    let mut total = 0_u128;
    for branch in branches(child, step)? {
        step(child, branch.seed)?;
        total = total.saturating_add(branch.outcomes.saturating_mul(count(child)?));
    }
    Ok(total)
}

/// Every way for the acting players to choose, in the order of an odometer.
#[derive(Default)]
struct Combinations {
    /// By seat. It is empty for a player who does not act, or cannot.
    actions: [Vec<Action>; MAX_SEATS],
    /// By seat: the index of the action that is in `plays`.
    picks: [usize; MAX_SEATS],
    plays: Plays,
    is_at_start: bool,
}

impl Combinations {
    fn begin(&mut self, state: &mut Match) -> Result<(), Diagnostic> {
        (self.picks, self.is_at_start) = ([0; MAX_SEATS], true);
        self.actions.iter_mut().for_each(Vec::clear);
        for seat in state.acting() {
            self.actions[seat].extend(state.list_actions(seat)?.iter());
            self.pick(seat, 0);
        }
        Ok(())
    }

    fn count(&self) -> u64 {
        self.actions.iter().map(|actions| actions.len().max(1) as u64).fold(1, u64::saturating_mul)
    }

    fn next_plays(&mut self) -> Option<&Plays> {
        if !std::mem::take(&mut self.is_at_start) {
            let seat = (0..MAX_SEATS).find(|&seat| self.picks[seat] + 1 < self.actions[seat].len())?;
            self.pick(seat, self.picks[seat] + 1);
            (0..seat).for_each(|earlier| self.pick(earlier, 0));
        }
        Some(&self.plays)
    }

    fn pick(&mut self, seat: usize, index: usize) {
        self.picks[seat] = index;
        self.plays[seat] = self.actions[seat].get(index).map_or(Play::Nothing, |&action| Play::Act(action));
    }
}
