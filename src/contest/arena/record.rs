//! One game's result: a line of a results file.

use std::hash::Hash;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::schedule::{Fixture, Schedule};
use crate::base::diagnostic::{Error, Source};
use crate::contest::referee::{MatchRunner, Opening, Played, plays_digest, queues};
use crate::engine::{Forfeit, Outcome, Play, Rng};

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The game's number, counted from 1.
    pub game: u64,
    seed: u64,
    /// The map's number, counted from 1, or `None` for the game's own board.
    pub map: Option<usize>,
    pub result: Ending,
    pub steps: u64,
    pub seats: Vec<SeatRecord>,
    /// The recording's path, relative to the tournament's folder.
    recording: String,
    /// A hash of all the plays. The first release did not store it.
    #[serde(default)]
    pub plays: Option<String>,
    /// A hash of the opening's plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    /// Whether the game ended by a fault before any agent had chosen an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unanswered: bool,
}

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ending {
    Win,
    Draw,
    /// The game reached `--max-steps`.
    Unfinished,
}

/// How a game ended for one seat, and for its teammates.
pub(super) enum SeatResult {
    Won,
    Drawn,
    Lost,
    Unfinished,
}

impl Ending {
    /// `place` is one of [`Record::places`].
    pub fn for_place(self, place: usize) -> SeatResult {
        match (self, place) {
            (Ending::Unfinished, _) => SeatResult::Unfinished,
            (Ending::Win, 1) => SeatResult::Won,
            (Ending::Draw, 1) => SeatResult::Drawn,
            (Ending::Win | Ending::Draw, _) => SeatResult::Lost,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatRecord {
    agent: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team: Option<String>,
    pub rank: usize,
    forfeit: Option<String>,
    /// The referee's explanation of the forfeit.
    pub remark: Option<String>,
    /// How often the agent chose an action that was not among those that it was offered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub illegal_actions: u64,
    /// The step that the agent was choosing for when it forfeited, or else when it first chose an illegal action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistake_step: Option<u64>,
    /// A hash of the files that a bot's command names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    /// `file_digests` has an entry for each of the tournament's agents.
    pub fn new(
        number: u64,
        fixture: &Fixture,
        runner: &mut MatchRunner,
        manifest: &Manifest,
        file_digests: &[Option<String>],
    ) -> Result<Record, Error> {
        let ranks = runner.state.ranks()?;
        let seat_record = |(seat, &agent): (usize, &usize)| {
            let (forfeit, planner) = (runner.state.forfeit(seat), runner.planner(seat));
            SeatRecord {
                agent: manifest.agents[agent].name.clone(),
                team: manifest.teams.get(manifest.side_of(seat)).map(|team| team.name.clone()),
                rank: ranks[seat],
                forfeit: forfeit.map(|forfeit| forfeit.name().to_owned()),
                remark: forfeit.map(|_| planner.remark.clone()),
                illegal_actions: planner.illegal_actions,
                mistake_step: planner.mistake_step,
                files: file_digests[agent].clone(),
            }
        };
        let digest = |plays: &[Played]| plays_digest(&queues(runner.state.game(), plays, |_| String::new()));
        let (opening, chosen) = runner.opening_and_later_plays();
        let is_a_fault =
            |played: &Played| matches!(played.play, Play::Forfeit(forfeit) if forfeit.is_fault());
        Ok(Record {
            game: number,
            seed: runner.seed,
            map: (!manifest.maps.is_empty()).then_some(fixture.map + 1),
            result: match runner.state.outcome() {
                Outcome::Win(_) | Outcome::TeamWin(_) => Ending::Win,
                Outcome::Draw | Outcome::Loss => Ending::Draw,
                Outcome::Unfinished => Ending::Unfinished,
            },
            steps: runner.state.steps(),
            seats: manifest.by_seat(&fixture.agents).enumerate().map(seat_record).collect(),
            recording: recording_path(number),
            plays: Some(digest(runner.plays())),
            opening: (!opening.is_empty()).then(|| digest(opening)),
            unanswered: !chosen.is_empty() && chosen.iter().all(is_a_fault),
        })
    }

    /// Fills in `plays` from the game's recording, if the line lacks it and the recording is still there.
    pub fn with_plays_digest(mut self, folder: &Path) -> Record {
        if self.plays.is_none() {
            let recording = Source::read(folder.join(recording_path(self.game)));
            self.plays = recording.ok().map(|recording| plays_digest(recording.text()));
            let has_faulted = |seat: &SeatRecord| seat.forfeit().is_some_and(Forfeit::is_fault);
            self.unanswered = self.steps == 1 && self.seats.iter().all(has_faulted);
        }
        self
    }

    /// What two copies of a game must agree on. Every release stores these fields.
    pub fn compared_fields(&self) -> impl Hash {
        let seats: Vec<_> = self.seats.iter().map(|seat| (seat.rank, &seat.forfeit, &seat.remark)).collect();
        (self.seed, self.result, self.steps, seats)
    }

    /// Finds out whether a line that was read can be a game of this tournament.
    pub fn check(&self, manifest: &Manifest, schedule: &Schedule) -> Result<(), &'static str> {
        if !(1..=schedule.games).contains(&self.game) {
            return Err("the tournament has no game of this number");
        }
        let fixture = schedule.fixture(self.game);
        let has_its_seed = match manifest.opening_steps {
            Some(_) => Opening::match_seeds(manifest.opening_seed(&fixture)).any(|seed| seed == self.seed),
            None => self.seed == Rng::sub_seed(manifest.seed, self.game),
        };
        let agents = manifest.by_seat(&fixture.agents).map(|&agent| &manifest.agents[agent].name);
        if !has_its_seed || !agents.eq(self.seats.iter().map(|seat| &seat.agent)) {
            return Err("this game's seed or agents are not those of the schedule");
        }
        let ranks = self.ranks_by_side(manifest);
        let ahead_of = |rank: usize| ranks.iter().filter(|&&other| other < rank).count();
        let is_a_ranking = ranks.iter().all(|&rank| rank == 1 + ahead_of(rank))
            && manifest.by_seat(&ranks).eq(self.seats.iter().map(|seat| &seat.rank));
        if !is_a_ranking || (self.result == Ending::Win && ahead_of(2) != 1) {
            return Err("no game ends with these ranks");
        }
        if self.seats.iter().any(|seat| seat.forfeit.is_some() && seat.forfeit().is_none()) {
            return Err("there is no such forfeit");
        }
        Ok(())
    }

    /// The sides' ranks to rate by. If `score` puts one side first in a drawn game, the runners-up share first place.
    pub fn places(&self, manifest: &Manifest) -> Vec<usize> {
        let ranks = self.ranks_by_side(manifest);
        let has_one_leader = ranks.iter().filter(|&&rank| rank == 1).count() == 1;
        let shares_the_lead = |rank: usize| self.result == Ending::Draw && has_one_leader && rank == 2;
        ranks.into_iter().map(|rank| if shares_the_lead(rank) { 1 } else { rank }).collect()
    }

    fn ranks_by_side(&self, manifest: &Manifest) -> Vec<usize> {
        let first_seats = (0..manifest.side_count()).filter_map(|side| manifest.seats_of(side).next());
        first_seats.map(|seat| self.seats[seat].rank).collect()
    }
}

impl SeatRecord {
    pub fn forfeit(&self) -> Option<Forfeit> {
        self.forfeit.as_deref().and_then(Forfeit::named)
    }
}

/// The path of a game's recording and logs from the tournament's folder, without the extension.
pub(super) fn game_stem(number: u64) -> String {
    format!("games/{number:06}")
}

/// The path of a game's recording from the tournament's folder.
pub(super) fn recording_path(number: u64) -> String {
    format!("{}.match", game_stem(number))
}
