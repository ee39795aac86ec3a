//! The totals of the matches at one setting. All are integers, so the order in which matches are added does
//! not matter.

use crate::base::diagnostic::Diagnostic;
use crate::base::statistics::share_interval;
use crate::engine::{Game, Match, Outcome, Play};

#[derive(Clone)]
pub(super) struct Counts {
    pub games: u64,
    /// The number of wins of each side: a team, or a player in a game without teams.
    pub wins: Vec<u64>,
    /// The number of lost matches. It is 0 except in a game with one side.
    pub losses: u64,
    pub draws: u64,
    pub unfinished: u64,
    /// Matches in which somebody lost for want of a legal action.
    pub forfeited: u64,
    /// The sum of each side's final scores, if the game has a `score`.
    scores: Vec<i128>,
    /// How many matches are summed in `scores`.
    scored: u64,
    steps: u64,
    pub shortest: u64,
    pub longest: u64,
    /// How often each seat chose each row of the table.
    pub chosen: Vec<Vec<u64>>,
}

/// The table rows that share an action name. Each player may have its own row of that name.
pub(super) struct NamedAction {
    pub name: String,
    rows: Vec<usize>,
    pub owners: Vec<usize>,
}

impl Counts {
    pub fn new(game: &Game) -> Counts {
        let (seats, sides) = (game.players().len(), game.schema().sides().len());
        Counts {
            games: 0,
            wins: vec![0; sides],
            losses: 0,
            draws: 0,
            unfinished: 0,
            forfeited: 0,
            scores: vec![0; if game.schema().has_score { sides } else { 0 }],
            scored: 0,
            steps: 0,
            shortest: u64::MAX,
            longest: 0,
            chosen: vec![vec![0; game.schema().rows.len()]; seats],
        }
    }

    pub fn add_play(&mut self, seat: usize, play: Play) {
        if let Play::Act(action) = play {
            self.chosen[seat][action.row()] += 1;
        }
    }

    /// Counts a match's result. Fails if the match is over and the game's `score` fails.
    pub fn add_result(&mut self, state: &mut Match) -> Result<(), Diagnostic> {
        let seats = state.game().players().len();
        if let Some(scores) = state.scores_so_far()?.filter(|_| !self.scores.is_empty()) {
            for (seat, &score) in scores[..seats].iter().enumerate() {
                self.scores[state.game().schema().side_of(seat)] += i128::from(score);
            }
            self.scored += 1;
        }
        self.games += 1;
        self.forfeited += u64::from((0..seats).any(|seat| state.forfeit(seat).is_some()));
        self.steps += state.steps();
        self.shortest = self.shortest.min(state.steps());
        self.longest = self.longest.max(state.steps());
        match state.outcome() {
            Outcome::Win(side) | Outcome::TeamWin(side) => self.wins[side] += 1,
            Outcome::Loss => self.losses += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
        }
        Ok(())
    }

    pub fn add(&mut self, other: &Counts) {
        let add_each = |sums: &mut [u64], more: &[u64]| {
            sums.iter_mut().zip(more).for_each(|(sum, count)| *sum += count);
        };
        self.games += other.games;
        add_each(&mut self.wins, &other.wins);
        self.losses += other.losses;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.forfeited += other.forfeited;
        self.scores.iter_mut().zip(&other.scores).for_each(|(sum, more)| *sum += more);
        self.scored += other.scored;
        self.steps += other.steps;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
        self.chosen.iter_mut().zip(&other.chosen).for_each(|(sums, more)| add_each(sums, more));
    }

    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.games as f64
    }

    pub fn interval(&self, count: u64) -> [f64; 2] {
        share_interval(count, self.games)
    }

    pub fn mean_steps(&self) -> f64 {
        self.share(self.steps)
    }

    /// The mean score of each side, if the game has a `score` and any match got one.
    pub fn mean_scores(&self) -> Option<Vec<f64>> {
        let means = self.scores.iter().map(|&sum| sum as f64 / self.scored as f64);
        (self.scored > 0).then(|| means.collect())
    }

    /// How often `seat` chose the action. With `None`, how often any seat did.
    pub fn uses(&self, action: &NamedAction, seat: Option<usize>) -> u64 {
        self.choices_of(seat).iter().flat_map(|by_row| action.rows.iter().map(|&row| by_row[row])).sum()
    }

    /// The action's share of the choices of `seat`, or with `None` of all seats.
    pub fn action_share(&self, action: &NamedAction, seat: Option<usize>) -> f64 {
        let total: u64 = self.choices_of(seat).iter().flatten().sum();
        self.uses(action, seat) as f64 / total.max(1) as f64
    }

    fn choices_of(&self, seat: Option<usize>) -> &[Vec<u64>] {
        seat.map_or(&self.chosen, |seat| &self.chosen[seat..=seat])
    }
}

impl NamedAction {
    /// The game's actions, in the order of the table.
    pub fn all_in(game: &Game) -> Vec<NamedAction> {
        let mut actions: Vec<NamedAction> = Vec::new();
        for (index, row) in game.schema().rows.iter().enumerate() {
            let name = row.name.as_str();
            let place = actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
                actions.push(NamedAction { name: name.to_owned(), rows: Vec::new(), owners: Vec::new() });
                actions.len() - 1
            });
            actions[place].rows.push(index);
            actions[place].owners.extend(&row.owners);
        }
        actions
    }
}
