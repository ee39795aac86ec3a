//! The match on the page. It is kept as the names of its plays, so that it can be played again under other rules.

mod clicks;
mod difference;
mod keep;
mod playback;
mod prompt;
mod question;
mod seats;
mod start;

pub(super) use keep::Keepsake;
pub(super) use playback::Record;
pub(super) use question::Question;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::folder::Folder;
use super::opponents::Opponent;
use super::protocol::misuse;
use super::rules::{Rules, first};
use super::socket::Outbox;
use super::worker::Worker;
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::Diagnostic;
use crate::contest::referee::MatchRunner;
use crate::engine::catalog::Options;
use crate::engine::{Action, Rng};
use difference::first_difference;
use playback::Playback;
use prompt::Prompt;
use seats::Seat;
use start::Start;

/// A match between agents is left unfinished after this many steps.
const MAX_STEPS: u64 = 10_000;
/// Agents that play faster than this have their steps sent in batches.
const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(50);

pub(super) enum Command {
    /// Another game follows, with this match.
    Select {
        selection: u64,
        record: Record,
    },
    Rules(Rules),
    Start(Record),
    Seats(Vec<Option<Opponent>>),
    Act {
        turn: u64,
        action: usize,
    },
    Undo,
    PlayFrom(usize),
    Explain {
        id: Option<u64>,
        question: Question,
    },
    Hint {
        id: Option<u64>,
    },
    Keep {
        id: Option<u64>,
        keepsake: Keepsake,
    },
}

pub(super) fn worker(folder: Folder, outbox: Outbox) -> Worker<Command> {
    let mut live = LiveMatch::default();
    Worker::spawn(move |commands, cancellation| {
        commands.into_iter().for_each(|command| live.apply(command, &folder, &outbox));
        if !live.is_up_to_date {
            live.catch_up(&outbox, cancellation);
            live.is_up_to_date = !cancellation.is_cancelled();
        }
    })
}

#[derive(Default)]
struct LiveMatch {
    selection: u64,
    /// The latest that had no errors.
    rules: Option<Rules>,
    record: Record,
    /// By seat. `None` is a person, and so is any seat beyond the list.
    agents: Vec<Option<Opponent>>,
    /// What people have chosen for steps that have not been played yet, each with its seat.
    answers: Vec<(usize, Action)>,
    /// `None` when it must be played again from the start.
    playback: Option<Playback>,
    /// How the match began before the rules were edited, and how many steps it had then.
    as_played: Option<(Start, usize)>,
    /// The first step that differs from `as_played`, for the page.
    difference: Option<Json>,
    /// The error of a rule that stopped the match, or that keeps it from starting.
    failure: Option<Diagnostic>,
    /// Whether the built-in agents wait until they are told to play on.
    is_paused: bool,
    prompt: Option<Prompt>,
    /// Changes with every command that can change the prompt.
    turn: u64,
    is_up_to_date: bool,
}

impl LiveMatch {
    fn apply(&mut self, command: Command, folder: &Folder, outbox: &Outbox) {
        let no_match = || misuse("no match is being played");
        match command {
            Command::Select { selection, record } => {
                *self = LiveMatch {
                    selection,
                    record,
                    turn: self.turn,
                    agents: self.agents.clone(),
                    ..LiveMatch::default()
                };
            }
            Command::Rules(rules) if rules.project.selection == self.selection => {
                if let Some(earlier) = self.playback.take().filter(|earlier| earlier.state.steps() > 0) {
                    self.as_played.get_or_insert((earlier.start, earlier.state.steps() as usize));
                }
                (self.rules, self.failure) = (Some(rules), None);
                self.answers.clear();
            }
            Command::Start(record) => {
                self.cut_to(0);
                (self.record, self.playback) = (record, None);
            }
            Command::Seats(agents) => {
                self.agents = agents;
                self.answers.clear();
            }
            Command::Act { turn, action } if turn == self.turn => self.act(action),
            Command::Undo => self.undo(),
            Command::PlayFrom(step) => self.cut_to(step),
            Command::Rules(_) | Command::Act { .. } => return,
            Command::Explain { id, question } => {
                let answer = self.prompt.as_mut().map_or(Ok(Json::Null), |prompt| question.answer(prompt));
                return outbox.reply(id, answer);
            }
            Command::Hint { id } => {
                return outbox.reply(id, self.prompt.as_mut().map_or(Ok(Json::Null), Prompt::hint));
            }
            Command::Keep { id, keepsake } => {
                let playback = self.playback.as_mut().ok_or_else(no_match);
                return outbox.reply(id, playback.and_then(|playback| keepsake.make(playback, folder)));
            }
        }
        (self.turn, self.prompt, self.is_up_to_date) = (self.turn + 1, None, false);
    }

    fn act(&mut self, number: usize) {
        let (Some(prompt), Some(playback)) = (self.prompt.take(), &self.playback) else { return };
        let (game, played) = (playback.state.game(), playback.state.steps() as usize);
        let Some(action) = game.numbered_action(number).filter(|&action| game.offers(prompt.seat, action))
        else {
            return;
        };
        let mut answers = std::mem::take(&mut self.answers);
        answers.push((prompt.seat, action));
        self.cut_to(played);
        self.answers = answers;
    }

    /// Takes back the last choice that a person made, with all that followed it.
    fn undo(&mut self) {
        let Some(playback) = &self.playback else { return };
        if self.answers.pop().is_some() {
            return;
        }
        let last_choice = playback.plays.iter().rfind(|played| self.is_person(played.seat));
        let step = last_choice.map_or(playback.state.steps(), |played| played.step).saturating_sub(1);
        let round_start = step - step % playback.state.game().schema().steps_per_round;
        let has_no_choice = last_choice.is_none();
        self.cut_to(round_start as usize);
        self.is_paused = has_no_choice;
    }

    /// Keeps only the first steps. The match goes on from there, under the present rules.
    fn cut_to(&mut self, steps: usize) {
        self.record.steps.truncate(steps);
        self.record.follows_test = false;
        self.playback.take_if(|playback| playback.state.steps() > steps as u64);
        self.answers.clear();
        (self.as_played, self.difference, self.failure, self.is_paused) = (None, None, None, false);
    }

    fn is_person(&self, seat: usize) -> bool {
        self.agents.get(seat).is_none_or(Option::is_none)
    }

    /// Plays the recorded steps, and then lets the agents play until a person has to choose.
    fn catch_up(&mut self, outbox: &Outbox, cancellation: &Cancellation) {
        let Some(rules) = &self.rules else { return outbox.event("match", Json::Null) };
        let mut playback = match self.playback.take() {
            Some(playback) => playback,
            None => match Playback::of(&mut self.record, rules, cancellation) {
                _ if cancellation.is_cancelled() => return,
                Ok(playback) => playback,
                Err(error) => return outbox.event("match", json!({"error": error.to_json()})),
            },
        };
        if playback.is_unsent() {
            self.difference = self.as_played.as_ref().and_then(|(earlier, steps)| {
                let steps = &self.record.steps[..self.record.steps.len().min(*steps)];
                first_difference(earlier, &playback.start, steps, cancellation)
            });
        }
        if !cancellation.is_cancelled() {
            self.is_paused |= self.record.follows_test;
            self.play_on(&mut playback, outbox, cancellation);
            self.publish(&mut playback, outbox);
        }
        self.playback = Some(playback);
    }

    /// Whether the next step would replace recorded ones, or would fail again.
    fn is_halted(&self, playback: &Playback) -> bool {
        self.is_paused || self.failure.is_some() || playback.state.steps() < self.record.steps.len() as u64
    }

    fn play_on(&mut self, playback: &mut Playback, outbox: &Outbox, cancellation: &Cancellation) {
        let is_halted = self.is_halted(playback);
        let only_agents_act = playback.state.acting().all(|seat| !self.is_person(seat));
        if only_agents_act && !is_halted && !playback.state.is_over() {
            // The board must not wait for an agent to think.
            self.publish(playback, outbox);
        }
        let (asks, prompts) = mpsc::channel();
        let seat = |seat: usize| match self.agents.get(seat).copied().flatten() {
            None => Seat::person(seat, &self.answers, asks.clone()),
            Some(_) if is_halted => Seat::Waiting,
            Some(opponent) => Seat::built_in(opponent, cancellation),
        };
        let seats = (0..playback.state.game().players().len()).map(|number| Box::new(seat(number))).collect();
        let seed = Rng::sub_seed(self.record.seed, playback.state.steps());
        let options = Options::new().seed(seed).max_steps(MAX_STEPS);
        let mut runner = MatchRunner::resume(playback.state.clone_with_journal(), seats, &options);
        let mut last_update = Instant::now();
        while !cancellation.is_cancelled() {
            match runner.step() {
                Ok(true) if !is_halted => self.record.steps.push(playback.add_step(runner.state())),
                Ok(_) => break,
                Err(error) => {
                    self.failure = Some(first(&error));
                    // The runner has stopped, so another one must ask the person whose turn it still is.
                    if !std::mem::take(&mut self.answers).is_empty() {
                        return self.play_on(playback, outbox, cancellation);
                    }
                    break;
                }
            }
            if !std::mem::take(&mut self.answers).is_empty() || last_update.elapsed() >= TIME_BETWEEN_UPDATES
            {
                self.publish(playback, outbox);
                last_update = Instant::now();
            }
        }
        self.prompt = prompts.try_recv().ok();
    }

    fn publish(&mut self, playback: &mut Playback, outbox: &Outbox) {
        let steps = playback.state.steps();
        let is_cut_short = steps < self.record.steps.len() as u64;
        let stop = playback.stop.as_ref().filter(|_| is_cut_short || self.record.follows_test);
        let mut update = json!({
            "record": self.record,
            "turn": self.turn,
            "difference": self.difference,
            "stop": self.failure.as_ref().or(stop).map(Diagnostic::to_json),
            "failingStep": playback.failing_step.filter(|_| self.record.follows_test),
            "isOver": playback.state.is_over() || steps >= MAX_STEPS,
            "isHalted": self.is_halted(playback),
            "canUndo": steps > 0 || !self.answers.is_empty(),
            "prompt": self.prompt.as_mut().map(|prompt| prompt.to_json(&playback.replay)),
        });
        (update["firstStep"], update["replay"]) = playback.take_unsent();
        outbox.event("match", update);
    }
}
