//! Alpha-beta search for two sides, with iterative deepening, in a game without chance.
//!
//! Where both sides move at once, the searching side is made to choose first, as if the other could see its choice.
//! So a value is what the searching side can be sure of. Only `equilibrium.rs` mixes, and only in the step at hand.

use std::cmp::Reverse;
use std::ops::Range;

use super::move_order::MoveOrder;
use super::transpositions::{Bound, Entry, TO_THE_END, Transpositions};
use crate::agents::Turn;
use crate::agents::advice::{Advice, Grounds};
use crate::agents::clock::{Budget, Clock, Halt};
use crate::agents::estimate::{MAX_LEAD, leads};
use crate::agents::plans::action_of;
use crate::base::diagnostic::Diagnostic;
use crate::engine::{Action, Fingerprint, Match, Play, Plays, Rng};

/// A win's value is this less the number of its step, so that an early win counts for more.
pub(super) const WIN: i64 = 1 << 60;
/// No line is followed for more steps, which bounds the stack and the copies of the match.
pub(super) const MAX_DEPTH: u32 = 100;
/// The copies of the match, one for each step of a line, take at most this much memory.
const MAX_BYTES_OF_COPIES: usize = 128 << 20;
const NODES_BETWEEN_CHECKS: u64 = 8;
/// An action after the first few is searched less deep at first, if at least this depth is left.
const ACTIONS_AT_FULL_DEPTH: usize = 3;
const MIN_DEPTH_TO_REDUCE: u32 = 3;

pub(super) struct AlphaBeta {
    side: usize,
    max_steps: u64,
    table: Transpositions,
    order: MoveOrder,
    /// The line that is being followed: the match after each of its steps, with the plays for the next.
    line: Vec<(Match, Plays)>,
    max_level: usize,
    /// The plays of every node on the line, each with its merit.
    candidates: Vec<(i64, Play)>,
    nodes_left: u64,
    /// Whether any value since this was last cleared rests on an estimate.
    pub has_guessed: bool,
    /// The best first action so far.
    favourite: Option<Action>,
}

/// One seat's choice.
#[derive(Clone, Copy)]
struct Node {
    /// A place in `line`.
    level: usize,
    seat: usize,
    /// The seat that chooses after this one in the same step, if any does.
    follower: Option<usize>,
    key: Fingerprint,
    is_root: bool,
}

/// The values that matter: one at or below `alpha`, or at or above `beta`, need only be a bound.
#[derive(Clone, Copy)]
struct Window {
    alpha: i64,
    beta: i64,
}

impl Window {
    const WHOLE: Window = Window { alpha: -WIN, beta: WIN };

    /// The same window from the other side's point of view, if `sign` is negative.
    fn times(self, sign: i64) -> Window {
        if sign > 0 { self } else { Window { alpha: -self.beta, beta: -self.alpha } }
    }
}

pub(super) fn is_result(value: i64) -> bool {
    value.abs() > MAX_LEAD
}

impl AlphaBeta {
    pub fn new(turn: &Turn, budget: Budget, rng: &mut Rng) -> AlphaBeta {
        turn.game().expect_heavy_use();
        let state = turn.observation().to_match(0);
        AlphaBeta {
            side: turn.game().schema().side_of(turn.seat()),
            max_steps: 0,
            table: Transpositions::new(budget),
            order: MoveOrder::new(rng),
            max_level: (MAX_BYTES_OF_COPIES / state.bytes()).clamp(1, MAX_DEPTH as usize),
            line: vec![(state, Plays::default())],
            candidates: Vec::new(),
            nodes_left: 0,
            has_guessed: false,
            favourite: None,
        }
    }

    pub fn fits(&self, turn: &Turn) -> bool {
        self.line[0].0.game().is(turn.game()) && self.side == turn.game().schema().side_of(turn.seat())
    }

    /// Gets ready to search for one action.
    pub fn begin(&mut self, turn: &Turn, nodes: u64) {
        // A position that was given from outside may be past the limit already.
        self.max_steps = turn.max_steps().max(turn.forecast().steps() + 1);
        self.nodes_left = nodes;
        self.candidates.clear();
        self.order.age();
    }

    pub fn nodes_left(&self) -> u64 {
        self.nodes_left
    }

    pub fn count_node(&mut self, clock: &mut Clock) -> Result<(), Halt> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Halt::OutOfTime)?;
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_CHECKS) { clock.check() } else { Ok(()) }
    }

    /// Searches deeper and deeper, for a seat that moves alone.
    pub fn best_action(
        &mut self,
        known: &Match,
        turn: &Turn,
        clock: &mut Clock,
    ) -> Result<Advice, Diagnostic> {
        let first = turn.legal_actions().next().expect("a turn has a legal action");
        let mut advice = Advice { action: first, grounds: Grounds::Depth { depth: 0, since: 0 } };
        self.line[0].0.clone_from(known);
        self.favourite = None;
        let root = Node { is_root: true, ..self.first_node(0) };
        let mut since = 1;
        for depth in 1..=MAX_DEPTH {
            self.has_guessed = false;
            let value = self.choose(root, depth, Window::WHOLE, clock);
            // An unfinished search has tried the last favourite first, so any that has replaced it is better.
            if let Some(action) = self.favourite.filter(|&action| action != advice.action) {
                advice = Advice { action, grounds: Grounds::Depth { depth, since: depth } };
                since = depth;
            }
            match value {
                Ok(value) if is_result(value) || !self.has_guessed => {
                    return Ok(Advice { grounds: Grounds::Proof(value.cmp(&0)), ..advice });
                }
                Ok(_) => advice.grounds = Grounds::Depth { depth, since },
                Err(Halt::OutOfTime) => break,
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        Ok(advice)
    }

    /// The value of a state for the searching side, `depth` steps ahead.
    pub fn value_of(&mut self, state: &mut Match, depth: u32, clock: &mut Clock) -> Result<i64, Halt> {
        std::mem::swap(state, &mut self.line[0].0);
        let value = self.value(0, depth, Window::WHOLE, clock);
        std::mem::swap(state, &mut self.line[0].0);
        value
    }

    fn value(&mut self, level: usize, depth: u32, window: Window, clock: &mut Clock) -> Result<i64, Halt> {
        let state = &mut self.line[level].0;
        if state.is_over() {
            let sign = state.outcome().winner().map_or(0, |winner| if winner == self.side { 1 } else { -1 });
            Ok(sign * (WIN - state.steps() as i64))
        } else if state.steps() >= self.max_steps {
            Ok(0)
        } else if depth == 0 || level == self.max_level {
            self.has_guessed = true;
            Ok(leads(state)?[self.side])
        } else {
            self.choose(self.first_node(level), depth, window, clock)
        }
    }

    fn first_node(&self, level: usize) -> Node {
        let state = &self.line[level].0;
        let is_own = |&seat: &usize| state.game().schema().side_of(seat) == self.side;
        let seat = state.acting().find(is_own).or(state.acting().next()).expect("the match is not over");
        let follower = state.acting().find(|&other| other != seat);
        Node { level, seat, follower, key: state.fingerprint(), is_root: false }
    }

    /// Like the window, the value is for the searching side.
    fn choose(&mut self, node: Node, depth: u32, window: Window, clock: &mut Clock) -> Result<i64, Halt> {
        let sign = if self.line[0].0.game().schema().side_of(node.seat) == self.side { 1 } else { -1 };
        let window = window.times(sign);
        let known = self.table.get(node.key);
        if let Some(entry) =
            known.filter(|entry| !node.is_root && entry.settles(depth, window.alpha, window.beta))
        {
            self.has_guessed |= entry.depth != TO_THE_END;
            return Ok(sign * entry.value);
        }
        let had_guessed = std::mem::take(&mut self.has_guessed);
        let favourite = self.favourite.filter(|_| node.is_root).or(known.and_then(|entry| entry.best));
        let first = self.candidates.len();
        self.list_candidates(node, favourite)?;
        let (value, best) = self.try_candidates(node, sign, first, depth, window, clock)?;
        self.candidates.truncate(first);

        let (bound, best) = match value {
            _ if value <= window.alpha => (Bound::AtMost, favourite),
            _ if value >= window.beta => (Bound::AtLeast, best),
            _ => (Bound::Exact, best),
        };
        let depth = if self.has_guessed { depth } else { TO_THE_END };
        self.table.insert(Entry { key: node.key, depth, value, bound, best });
        self.has_guessed |= had_guessed;
        Ok(sign * value)
    }

    fn list_candidates(&mut self, node: Node, favourite: Option<Action>) -> Result<(), Diagnostic> {
        let legal = self.line[node.level].0.list_actions(node.seat)?;
        let merit = |action| self.order.merit(node.seat, node.level, action, favourite);
        self.candidates.extend(legal.iter().map(|action| (merit(action), Play::Act(action))));
        if legal.is_empty() {
            self.candidates.push((0, Play::Nothing));
        }
        Ok(())
    }

    /// Tries the candidates from `first` on. Here the window and the value are for the side that chooses.
    fn try_candidates(
        &mut self,
        node: Node,
        sign: i64,
        first: usize,
        depth: u32,
        mut window: Window,
        clock: &mut Clock,
    ) -> Result<(i64, Option<Action>), Halt> {
        let count = self.candidates.len() - first;
        let moves_alone = self.line[0].0.game().schema().turns_alternate;
        // A forced move costs no depth, so that a sequence of captures or checks is followed to its end.
        let depth = depth + u32::from(count == 1 && moves_alone);
        let (mut best_value, mut best) = (-WIN, None);
        for tried in 0..count {
            let play = self.next_candidate(first + tried, tried);
            self.make(node, play, clock)?;
            let mut search = |depth, window: Window| {
                self.value_after(node, play, depth, window.times(sign), clock).map(|value| sign * value)
            };
            // A later action is first only tested against the best so far, which is quicker than finding its value.
            let test = Window { beta: window.alpha + 1, ..window };
            let is_late = moves_alone
                && !node.is_root
                && tried >= ACTIONS_AT_FULL_DEPTH
                && depth >= MIN_DEPTH_TO_REDUCE;
            let mut value = search(depth - u32::from(is_late), if tried == 0 { window } else { test })?;
            if tried > 0 && value > window.alpha && (is_late || value < window.beta) {
                value = search(depth, window)?;
            }
            if value > best_value {
                (best_value, best) = (value, action_of(play));
            }
            if value > window.alpha && node.is_root {
                self.favourite = best;
            }
            window.alpha = window.alpha.max(value);
            if value >= window.beta {
                self.learn_order(node, first..first + tried, best, depth);
                break;
            }
        }
        Ok((best_value, best))
    }

    /// Brings the best of the untried candidates to `place`. Sorting waits, since the first one often ends the search.
    fn next_candidate(&mut self, place: usize, tried: usize) -> Play {
        let untried = &mut self.candidates[place..];
        if tried == 0 {
            let best = (0..untried.len()).min_by_key(|&index| Reverse(untried[index].0));
            untried[..=best.unwrap_or(0)].rotate_right(1);
        } else if tried == 1 {
            untried.sort_by_key(|&(merit, _)| Reverse(merit));
        }
        untried[0].1
    }

    fn learn_order(&mut self, node: Node, missed: Range<usize>, best: Option<Action>, depth: u32) {
        for action in self.candidates[missed].iter().filter_map(|&(_, play)| action_of(play)) {
            self.order.note_miss(node.seat, action, depth);
        }
        if let Some(action) = best {
            self.order.note_cutoff(node.seat, node.level, action, depth);
        }
    }

    /// Enters a play, and plays the step if every seat has now chosen.
    fn make(&mut self, node: Node, play: Play, clock: &mut Clock) -> Result<(), Halt> {
        self.line[node.level].1[node.seat] = play;
        if node.follower.is_some() {
            return Ok(());
        }
        self.count_node(clock)?;
        if self.line.len() == node.level + 1 {
            self.line.push(self.line[node.level].clone());
        }
        let (earlier, later) = self.line.split_at_mut(node.level + 1);
        let ((state, plays), (next, _)) = (&earlier[node.level], &mut later[0]);
        next.clone_from(state);
        Ok(next.advance(plays)?)
    }

    fn value_after(
        &mut self,
        node: Node,
        play: Play,
        depth: u32,
        window: Window,
        clock: &mut Clock,
    ) -> Result<i64, Halt> {
        let Some(seat) = node.follower else { return self.value(node.level + 1, depth - 1, window, clock) };
        let key = node.key.with(action_of(play).map_or(u64::MAX, Action::key));
        self.choose(Node { seat, follower: None, key, ..node }, depth, window, clock)
    }
}
