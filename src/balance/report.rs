//! What a study found.

use super::counts::{Counts, NamedAction};
use super::evenness::{Closest, closest_to_even};
use super::seat_order::SeatOrder;
use super::study::Plan;
use super::sweep::{Setting, SweptValue, have_same_numbers};
use crate::base::diagnostic::Diagnostic;
use crate::engine::Game;
use crate::view::html::seat_colours;

pub(crate) struct Report {
    pub(super) plan: Plan,
    pub(super) subjects: Vec<Subject>,
}

/// The results for one rule file. Each setting is either in `points` or in `failures`.
pub(super) struct Subject {
    /// The game's name or path, as given on the command line.
    pub game: String,
    pub title: String,
    pub players: Vec<String>,
    pub has_teams: bool,
    pub sides: Vec<Side>,
    pub actions: Vec<NamedAction>,
    pub points: Vec<Point>,
    pub failures: Vec<Failure>,
    pub seat_order: Option<SeatOrder>,
}

/// Those who win or lose as one: a team, or a player in a game without teams.
pub(super) struct Side {
    pub name: String,
    pub players: Vec<String>,
    pub colour: &'static str,
}

/// The matches that were played at one setting.
pub(super) struct Point {
    pub setting: Setting,
    pub counts: Counts,
}

pub(super) struct Failure {
    pub setting: Setting,
    pub diagnostic: Diagnostic,
    /// The seed of the first match in which a rule failed, or `None` if the rules did not load.
    pub seed: Option<u64>,
}

/// A way for a match to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// This one of [`Subject::sides`] wins.
    Win(usize),
    Loss,
    Draw,
    Unfinished,
}

impl Report {
    /// The points of every rule file, in order.
    pub(super) fn points(&self) -> impl Iterator<Item = (&Subject, &Point)> {
        self.subjects.iter().flat_map(|subject| subject.points.iter().map(move |point| (subject, point)))
    }

    /// The point that is closest to even among all rule files, by its index in [`Report::points`].
    pub(super) fn closest(&self) -> Option<Closest> {
        closest_to_even(self.points().map(|(_, point)| &point.counts))
    }

    pub(super) fn compares_files(&self) -> bool {
        self.subjects.len() > 1
    }

    pub(super) fn has_sweep(&self) -> bool {
        !self.plan.sweeps.0.is_empty()
    }
}

impl Subject {
    /// `game` may be loaded with any of the settings, as none changes the players or the actions.
    pub fn new(name: &str, game: &Game) -> Subject {
        let colours = seat_colours(game);
        let sides = game.schema().sides().into_iter().map(|side| Side {
            name: side.name,
            players: side.seats.iter().map(|&seat| game.players()[seat].clone()).collect(),
            colour: side.seats.first().map_or("grey", |&seat| colours[seat]),
        });
        Subject {
            game: name.to_owned(),
            title: game.title().to_owned(),
            players: game.players().to_vec(),
            has_teams: !game.schema().teams.is_empty(),
            sides: sides.collect(),
            actions: NamedAction::all_in(game),
            points: Vec::new(),
            failures: Vec::new(),
            seat_order: None,
        }
    }

    pub fn closest(&self) -> Option<Closest> {
        closest_to_even(self.points.iter().map(|point| &point.counts))
    }

    pub fn closest_point(&self) -> Option<&Point> {
        self.closest().map(|closest| &self.points[closest.index])
    }

    /// The point that the report shows in detail: the closest to even, or else the first.
    pub fn featured(&self) -> Option<&Point> {
        self.closest_point().or(self.points.first())
    }

    pub fn point_at(&self, setting: &[SweptValue]) -> Option<&Point> {
        self.points.iter().find(|point| point.setting == setting)
    }

    /// The points that differ from `point` in nothing but members. It is one of them.
    pub fn with_same_numbers(&self, point: &Point) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|other| have_same_numbers(&other.setting, &point.setting))
    }

    /// The matches in which the use of actions is counted: the featured point's, with those of all other members.
    pub fn matches_for_action_use(&self) -> Option<Counts> {
        let mut points = self.with_same_numbers(self.featured()?);
        let mut total = points.next()?.counts.clone();
        points.for_each(|point| total.add(&point.counts));
        Some(total)
    }

    /// What a sentence calls one of the sides.
    pub fn side_noun(&self) -> &'static str {
        if self.has_teams { "team" } else { "seat" }
    }

    pub fn side_names(&self) -> Vec<&str> {
        self.sides.iter().map(|side| side.name.as_str()).collect()
    }

    /// Whether `seat` chose the action at any setting. With `None`, whether any seat did.
    pub fn ever_uses(&self, action: &NamedAction, seat: Option<usize>) -> bool {
        self.points.iter().any(|point| point.counts.uses(action, seat) > 0)
    }

    pub fn never_used(&self) -> Vec<&str> {
        let unused =
            self.actions.iter().filter(|action| !self.points.is_empty() && !self.ever_uses(action, None));
        unused.map(|action| action.name.as_str()).collect()
    }

    /// The endings that get a column or a curve. Only a game with one side has losses.
    pub fn endings(&self) -> Vec<Ending> {
        let mut endings: Vec<Ending> = (0..self.sides.len()).map(Ending::Win).collect();
        endings.extend((self.sides.len() == 1).then_some(Ending::Loss));
        endings.push(Ending::Draw);
        endings.extend(
            self.points.iter().any(|point| point.counts.unfinished > 0).then_some(Ending::Unfinished),
        );
        endings
    }

    pub fn name_of(&self, ending: Ending) -> String {
        match ending {
            Ending::Win(side) => format!("{} wins", self.sides[side].name),
            Ending::Loss => "losses".to_owned(),
            Ending::Draw => "draws".to_owned(),
            Ending::Unfinished => "unfinished".to_owned(),
        }
    }
}

impl Ending {
    pub fn count(self, counts: &Counts) -> u64 {
        match self {
            Ending::Win(side) => counts.wins[side],
            Ending::Loss => counts.losses,
            Ending::Draw => counts.draws,
            Ending::Unfinished => counts.unfinished,
        }
    }
}
