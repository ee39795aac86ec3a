//! One pass of the solver through the positions of a game.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::choices::{Choices, Commitments};
use super::refusal::Refusal;
use super::{Limits, MAX_STEPS, STACK_PER_STEP, Strategy, strategies};
use crate::agents::clock::Clock;
use crate::base::cancellation::Cancellation;
use crate::base::matrix_game::{COLUMNS, MatrixGame, ROWS};
use crate::engine::chance::branches;
use crate::engine::{Fingerprint, MAX_SEATS, Match, Outcome, Plays};

/// A bound that moves by less than this has only been rounded.
const LEAST_GAIN: f64 = 1e-14;
const STEPS_BETWEEN_CHECKS: u64 = 1024;

type Key = [Fingerprint; 2];
/// Each of a side's choices that it plays, with its probability.
type Mix = Vec<(usize, f64)>;

pub(super) struct Solver<'a> {
    /// Each position's bounds, and the last pass that searched it.
    table: FxHashMap<Key, (Bounds, u32)>,
    pass: u32,
    /// Whether this pass has narrowed any bounds, and whether it has left a match at `MAX_STEPS`.
    pub has_learnt: bool,
    pub was_cut_short: bool,
    /// How many steps long the line at hand is, and how much memory it holds.
    depth: u64,
    bytes_in_line: usize,
    /// Copies of the match, for use again.
    spare: Vec<Match>,
    steps_played: u64,
    max_bytes: usize,
    clock: Clock,
    progress: &'a dyn Fn(usize),
}

impl<'a> Solver<'a> {
    pub fn new(limits: Limits, progress: &'a dyn Fn(usize)) -> Solver<'a> {
        Solver {
            table: FxHashMap::default(),
            pass: 0,
            has_learnt: false,
            was_cut_short: false,
            depth: 0,
            bytes_in_line: 0,
            spare: Vec::new(),
            steps_played: 0,
            max_bytes: usize::try_from(limits.memory_mb << 20).unwrap_or(usize::MAX),
            clock: Clock::start(Some(Duration::from_secs(limits.seconds)), Cancellation::default()),
            progress,
        }
    }

    pub fn positions(&self) -> usize {
        self.table.len()
    }

    pub fn begin_pass(&mut self) {
        (self.pass, self.has_learnt, self.was_cut_short) = (self.pass + 1, false, false);
    }

    /// Searches a position, whatever is known of it, and gives the strategies that its bounds rest on.
    pub fn search_root(&mut self, state: &mut Match) -> Result<(Bounds, Vec<Strategy>), Refusal> {
        if state.is_over() {
            return Ok((self.bounds(state)?, Vec::new()));
        }
        let (bounds, choices, mixes) = self.search(state, state.position_key())?;
        let mut all: Vec<Strategy> =
            choices.iter().zip(&mixes).flat_map(|(choices, mix)| strategies(choices, mix)).collect();
        all.sort_by_key(|strategy| strategy.seat);
        Ok((bounds, all))
    }

    pub fn bounds(&mut self, state: &mut Match) -> Result<Bounds, Refusal> {
        match state.outcome() {
            Outcome::Win(side) | Outcome::TeamWin(side) => return Ok(Bounds::exactly(1.0).for_side(side)),
            Outcome::Draw => return Ok(Bounds::exactly(0.0)),
            Outcome::Loss => return Ok(Bounds::exactly(-1.0)),
            Outcome::Unfinished => {}
        }
        let key = state.position_key();
        let (known, pass) = self.table.get(&key).copied().unwrap_or((Bounds::UNKNOWN, 0));
        if known.is_settled() || pass == self.pass {
            Ok(known)
        } else if self.depth >= MAX_STEPS {
            self.was_cut_short = true;
            Ok(known)
        } else {
            Ok(self.search(state, key)?.0)
        }
    }

    fn search(&mut self, state: &mut Match, key: Key) -> Result<(Bounds, [Choices; 2], [Mix; 2]), Refusal> {
        let choices = [Choices::of_side(state, 0)?, Choices::of_side(state, 1)?];
        let held = choices.iter().map(Choices::bytes).sum::<usize>();
        self.bytes_in_line += held;
        self.check_memory()?;
        let entry = self.table.entry(key).or_insert((Bounds::UNKNOWN, 0));
        entry.1 = self.pass;
        let known = entry.0;
        let (found, mixes) = match choices.each_ref().map(|choices| choices.count) {
            [_, 1] => self.best_choice(state, &choices, 0)?,
            [1, _] => self.best_choice(state, &choices, 1)?,
            _ => self.equilibrium(state, &choices)?,
        };
        self.bytes_in_line -= held;
        let bounds = known.narrowed_by(found);
        self.has_learnt |= known.width() - bounds.width() > LEAST_GAIN;
        self.table.entry(key).and_modify(|entry| entry.0 = bounds);
        Ok((bounds, choices, mixes))
    }

    /// Values a position in which only `side` has anything to choose.
    fn best_choice(
        &mut self,
        state: &Match,
        choices: &[Choices; 2],
        side: usize,
    ) -> Result<(Bounds, [Mix; 2]), Refusal> {
        let (mut best, mut picks) = (Bounds::exactly(-1.0), [0, 0]);
        for choice in 0..choices[side].count {
            let tried = if side == 0 { [choice, 0] } else { [0, choice] };
            let gain = self.after_choices(state, choices, tried)?.for_side(side);
            if gain.low > best.low {
                (best.low, picks) = (gain.low, tried);
            }
            best.high = best.high.max(gain.high);
            if best.low >= 1.0 {
                break;
            }
        }
        Ok((best.for_side(side), picks.map(|pick| vec![(pick, 1.0)])))
    }

    /// Values a position in which both sides choose. Each side is sure only of what it gains at the bound that is worse for it.
    fn equilibrium(&mut self, state: &Match, choices: &[Choices; 2]) -> Result<(Bounds, [Mix; 2]), Refusal> {
        let mut are_all_settled = true;
        let at_worst = self.matrix_game(state, choices, |bounds| {
            are_all_settled &= bounds.low == bounds.high;
            bounds.low
        })?;
        let at_best = if are_all_settled {
            None
        } else {
            Some(self.matrix_game(state, choices, |bounds| bounds.high)?)
        };
        let (rows, columns) =
            (at_worst.strategy(ROWS), at_best.as_ref().unwrap_or(&at_worst).strategy(COLUMNS));
        if choices[0].needs_coordination(&rows.mix) || choices[1].needs_coordination(&columns.mix) {
            return Err(Refusal::TeamMustMix);
        }
        Ok((
            Bounds { low: rows.guarantee, high: -columns.guarantee },
            [rows.mix.clone(), columns.mix.clone()],
        ))
    }

    fn matrix_game(
        &mut self,
        state: &Match,
        choices: &[Choices; 2],
        mut payoff: impl FnMut(Bounds) -> f64,
    ) -> Result<MatrixGame, Refusal> {
        let mut game = MatrixGame::new(choices.each_ref().map(|choices| choices.count), 0);
        let before = self.bytes_in_line;
        game.solve(|row, column| {
            self.bytes_in_line += size_of::<f64>();
            self.after_choices(state, choices, [row, column]).map(&mut payoff)
        })?;
        self.bytes_in_line = before;
        Ok(game)
    }

    fn after_choices(
        &mut self,
        state: &Match,
        choices: &[Choices; 2],
        picks: [usize; 2],
    ) -> Result<Bounds, Refusal> {
        let mut commitments: Commitments = [&[]; MAX_SEATS];
        for (seat, plan) in choices[0].plans(picks[0]).chain(choices[1].plans(picks[1])) {
            commitments[seat] = plan;
        }
        self.play_round(state, commitments)
    }

    /// Plays the rest of a round, and averages over the outcomes of its draws.
    fn play_round(&mut self, state: &Match, mut commitments: Commitments) -> Result<Bounds, Refusal> {
        let mut plays = Plays::default();
        for seat in state.acting() {
            let (play, later) = commitments[seat].split_first().ok_or(Refusal::UnplannedStep)?;
            (plays[seat], commitments[seat]) = (*play, later);
        }
        let step = |next: &mut Match, seed| {
            next.clone_from(state);
            next.reseed(seed);
            next.advance_leniently(&mut plays.clone(), |_, _, _| {})
        };
        let mut next = self.spare.pop().unwrap_or_else(|| {
            // A copy is never freed, and neither is the stack that was used beside it.
            self.max_bytes = self.max_bytes.saturating_sub(state.bytes() + STACK_PER_STEP / 2);
            state.clone()
        });
        self.depth += 1;
        let mut total = Bounds::exactly(0.0);
        if state.game().has_chance() {
            for branch in branches(&mut next, step)? {
                step(&mut next, branch.seed)?;
                total = total.plus(branch.probability, self.after_step(&mut next, commitments)?);
            }
        } else {
            step(&mut next, 0)?;
            total = self.after_step(&mut next, commitments)?;
        }
        self.depth -= 1;
        self.spare.push(next);
        Ok(total)
    }

    fn after_step(&mut self, state: &mut Match, commitments: Commitments) -> Result<Bounds, Refusal> {
        self.steps_played += 1;
        // A step with chance may have been played a million times to find its outcomes.
        if self.steps_played.is_multiple_of(STEPS_BETWEEN_CHECKS) || state.game().has_chance() {
            (self.progress)(self.table.len());
            self.clock.check().map_err(|_| Refusal::OutOfTime)?;
            self.check_memory()?;
        }
        if state.is_over() || state.begins_round() {
            self.bounds(state)
        } else {
            self.play_round(state, commitments)
        }
    }

    fn check_memory(&self) -> Result<(), Refusal> {
        // The table keeps an eighth of its slots free, and a byte beside each. While it doubles, it exists at both sizes.
        let table = self.table.capacity() / 7 * 8 * (size_of::<(Key, (Bounds, u32))>() + 1);
        let copies = if self.table.len() == self.table.capacity() { 3 } else { 1 };
        if copies * table + self.bytes_in_line > self.max_bytes { Err(Refusal::OutOfMemory) } else { Ok(()) }
    }
}
