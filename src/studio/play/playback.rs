//! A recorded match, played as far as the present rules allow.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::start::Start;
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::contest::referee::Played;
use crate::engine::{Match, Plays};
use crate::studio::rules::{Rules, first};
use crate::studio::test_runs::failure;
use crate::view::html::{Replay, ReplayContext};
use crate::view::{play_name, play_named};

/// A match in words that other rules may understand too. The page keeps a copy, to begin from after a reload.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::studio) struct Record {
    pub(super) seed: u64,
    /// The title of the test whose start it has.
    test: Option<String>,
    /// Whether its steps are that test's too, and change as the test is edited.
    pub(super) follows_test: bool,
    pub(super) steps: Vec<RecordedStep>,
}

/// The play of each player who acted, by name.
pub(super) type RecordedStep = BTreeMap<String, String>;

pub(super) struct Playback {
    pub start: Start,
    /// After the last step that could be played.
    pub state: Match,
    pub plays: Vec<Played>,
    pub replay: Replay,
    /// Why the next recorded step cannot be played, or why the test fails.
    pub stop: Option<Diagnostic>,
    /// After how many steps the test fails.
    pub failing_step: Option<u64>,
    /// How many of the replay's steps the page has.
    sent: usize,
}

impl Playback {
    /// A record that follows a test is given the test's steps.
    pub fn of(
        record: &mut Record,
        rules: &Rules,
        cancellation: &Cancellation,
    ) -> Result<Playback, Diagnostic> {
        let start = match &record.test {
            Some(title) => Start::of_test(title, rules)?,
            None => Start::Seeded(rules.configured.clone(), record.seed),
        };
        let mut playback = Playback::begin(start.clone())?;
        match start {
            Start::Scripted(script) if record.follows_test => {
                record.steps.clear();
                let played = script.watch_until(cancellation, |state| {
                    if state.steps() > 0 {
                        record.steps.push(playback.add_step(state));
                    }
                });
                playback.stop = failure(&played);
                playback.failing_step = played.ok().and_then(|played| played.first_failure);
            }
            _ => playback.stop = playback.follow(&record.steps, cancellation).err(),
        }
        Ok(playback)
    }

    fn begin(start: Start) -> Result<Playback, Diagnostic> {
        let state = start.begin(true)?;
        let mut replay = Replay::new(ReplayContext {
            agents: vec![None; state.game().players().len()],
            settings: start.configured().settings.clone(),
            seed: Some(start.seed()),
            opening_steps: 0,
        });
        replay.add_step(&state);
        Ok(Playback {
            start,
            state: state.clone(),
            plays: Vec::new(),
            replay,
            stop: None,
            failing_step: None,
            sent: 0,
        })
    }

    fn follow(&mut self, steps: &[RecordedStep], cancellation: &Cancellation) -> Result<(), Diagnostic> {
        let mut state = self.state.clone_with_journal();
        for step in steps.iter().take_while(|_| !cancellation.is_cancelled()) {
            play_step(&mut state, step)?;
            self.add_step(&state);
        }
        Ok(())
    }

    /// Takes in the step that `next` has just played with a journal, and gives it in words.
    pub fn add_step(&mut self, next: &Match) -> RecordedStep {
        let (game, step) = (next.game(), next.steps());
        self.replay.add_step(next);
        self.state.clone_from(next);
        self.plays.extend(next.last_plays().map(|(seat, play)| Played { step, seat, play }));
        next.last_plays().map(|(seat, play)| (game.players()[seat].clone(), play_name(game, play))).collect()
    }

    pub fn is_unsent(&self) -> bool {
        self.sent == 0
    }

    /// The number of the first step that the page lacks, and the replay's data from that step on.
    pub fn take_unsent(&mut self) -> (Json, Json) {
        let first_step = std::mem::replace(&mut self.sent, self.replay.len());
        let data = serde_json::from_str(&self.replay.data(&mut self.state, first_step));
        (first_step.into(), data.expect("a replay's data is JSON"))
    }
}

pub(super) fn play_step(state: &mut Match, step: &RecordedStep) -> Result<(), Diagnostic> {
    let (game, number) = (state.game().clone(), state.steps() + 1);
    if state.is_over() {
        let message = format!("the match now ends after {}", counted(state.steps(), "step"));
        return Err(Diagnostic::new(Code::LeftoverActions, message));
    }
    let mut plays = Plays::default();
    for seat in state.acting() {
        let player = &game.players()[seat];
        let name = step.get(player).ok_or_else(|| {
            Diagnostic::new(
                Code::MissingAction,
                format!("`{player}` now acts in step {number}, but did not before"),
            )
        })?;
        plays[seat] = play_named(&game, seat, name)
            .map_err(|error| first(&error).during(&format!("in step {number}")))?;
    }
    state.advance(&plays)
}
