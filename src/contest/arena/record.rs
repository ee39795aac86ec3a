//! One game's result: a line of a results file.

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::schedule::{Fixture, Schedule};
use crate::base::diagnostic::Error;
use crate::contest::referee::MatchRunner;
use crate::engine::{Forfeit, Outcome, Rng};

#[derive(PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Record {
    /// The game's number, counted from 1.
    pub game: u64,
    seed: u64,
    /// The map's number, counted from 1, or `None` for the game's own board.
    map: Option<usize>,
    pub result: Ending,
    steps: u64,
    pub seats: Vec<SeatRecord>,
    /// The recording's path, relative to the tournament's folder.
    recording: String,
}

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ending {
    Win,
    Draw,
    /// The game reached `--max-steps`.
    Unfinished,
}

#[derive(PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct SeatRecord {
    agent: String,
    rank: usize,
    forfeit: Option<String>,
    /// The referee's explanation of the forfeit.
    remark: Option<String>,
}

impl Record {
    pub fn new(
        number: u64,
        fixture: &Fixture,
        runner: &mut MatchRunner,
        manifest: &Manifest,
    ) -> Result<Record, Error> {
        let ranks = runner.state.ranks()?;
        let seat_record = |(seat, &agent): (usize, &usize)| {
            let forfeit = runner.state.forfeit(seat);
            SeatRecord {
                agent: manifest.agents[agent].name.clone(),
                rank: ranks[seat],
                forfeit: forfeit.map(|forfeit| forfeit.name().to_owned()),
                remark: forfeit.map(|_| runner.remark(seat).to_owned()),
            }
        };
        Ok(Record {
            game: number,
            seed: runner.seed,
            map: (!manifest.maps.is_empty()).then_some(fixture.map + 1),
            result: match runner.state.outcome() {
                Outcome::Win(_) => Ending::Win,
                Outcome::Draw | Outcome::Loss => Ending::Draw,
                Outcome::Unfinished => Ending::Unfinished,
            },
            steps: runner.state.steps(),
            seats: fixture.agents.iter().enumerate().map(seat_record).collect(),
            recording: format!("{}.match", game_stem(number)),
        })
    }

    /// Finds out whether a line that was read can be a game of this tournament.
    pub fn check(&self, manifest: &Manifest, schedule: &Schedule) -> Result<(), &'static str> {
        if !(1..=schedule.games).contains(&self.game) {
            return Err("the tournament has no game of this number");
        }
        let agents = schedule.fixture(self.game).agents.into_iter().map(|agent| &manifest.agents[agent].name);
        if self.seed != Rng::sub_seed(manifest.seed, self.game)
            || !agents.eq(self.seats.iter().map(|seat| &seat.agent))
        {
            return Err("this game's seed or agents are not those of the schedule");
        }
        let ahead_of = |rank: usize| self.seats.iter().filter(|seat| seat.rank < rank).count();
        let is_a_ranking = self.seats.iter().all(|seat| seat.rank == 1 + ahead_of(seat.rank));
        if !is_a_ranking || (self.result == Ending::Win && ahead_of(2) != 1) {
            return Err("no game ends with these ranks");
        }
        if self.seats.iter().any(|seat| seat.forfeit.is_some() && seat.forfeit().is_none()) {
            return Err("there is no such forfeit");
        }
        Ok(())
    }

    /// The ranks to rate by. If `score` puts one player first in a drawn game, the runners-up share first place.
    pub fn places(&self) -> Vec<usize> {
        let has_one_leader = self.seats.iter().filter(|seat| seat.rank == 1).count() == 1;
        let shares_the_lead = |rank: usize| self.result == Ending::Draw && has_one_leader && rank == 2;
        self.seats.iter().map(|seat| if shares_the_lead(seat.rank) { 1 } else { seat.rank }).collect()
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
