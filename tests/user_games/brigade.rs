//! A co-operative game: one team, an optional player, roles and a layer of members.

use std::collections::BTreeSet;

use gridlaw::{Action, Cell, Match, Options, Outcome, Value};

use super::{load, number, step_at_random};

type Place = (usize, usize);

const WALL: Place = (0, 2);
const STREET: usize = 2;
const FIRE: u8 = 2;
/// The runner's and the pumper's.
const PACES: [usize; 2] = [2, 1];
const HOSE_LENGTHS: [usize; 2] = [0, 1];

struct Model {
    places: [Place; 2],
    is_carrying: [bool; 2],
    is_alive: [bool; 2],
    victims: BTreeSet<Place>,
    saved: i64,
    /// Clear air is 0, and smoke 1.
    danger: [[u8; 5]; 3],
}

fn board() -> impl Iterator<Item = Place> {
    (0..3).flat_map(|row| (0..5).map(move |col| (row, col)))
}

fn danger_in(state: &Match) -> [[u8; 5]; 3] {
    let level = |row, col| match state.layer("danger", Cell { row, col }).unwrap().to_string().as_str() {
        "fire" => FIRE,
        "smoke" => 1,
        _ => 0,
    };
    std::array::from_fn(|row| std::array::from_fn(|col| level(row, col)))
}

/// An action's name, and the cell that it takes.
fn parts(state: &Match, action: Action) -> (String, Option<Place>) {
    let name = state.game().action_name(action).split('(').next().unwrap().to_owned();
    match state.game().action_arguments(action)[..] {
        [Value::Cell(Some(cell))] => (name, Some((cell.row, cell.col))),
        _ => (name, None),
    }
}

impl Model {
    fn burns(&self, (row, col): Place) -> bool {
        self.danger[row][col] == FIRE
    }

    fn legal_actions(&self, seat: usize) -> Vec<(String, Option<Place>)> {
        let here = self.places[seat];
        let gaps = |a: Place, b: Place| [a.0.abs_diff(b.0), a.1.abs_diff(b.1)];
        let mut reached = BTreeSet::from([here]);
        for _ in 0..PACES[seat] {
            let is_next = |&to: &Place| reached.iter().any(|&from| matches!(gaps(from, to), [0, 1] | [1, 0]));
            let next: Vec<Place> =
                board().filter(is_next).filter(|&to| to != WALL && !self.burns(to)).collect();
            reached.extend(next);
        }
        let runs = reached.into_iter().filter(|&to| to != here).map(|to| ("Run", Some(to)));
        let in_reach = board().filter(|&at| gaps(here, at).into_iter().max() == Some(HOSE_LENGTHS[seat]));
        let douses = in_reach.filter(|&(row, col)| self.danger[row][col] > 0).map(|at| ("Douse", Some(at)));
        runs.chain(douses).chain([("Wait", None)]).map(|(name, place)| (name.to_owned(), place)).collect()
    }

    fn play(&mut self, seat: usize, (name, place): (String, Option<Place>)) {
        let Some((row, col)) = place else { return };
        if name == "Douse" {
            self.danger[row][col] = self.danger[row][col].saturating_sub(1);
            return;
        }
        self.places[seat] = (row, col);
        if row == STREET {
            self.saved += i64::from(std::mem::take(&mut self.is_carrying[seat]));
        } else if !self.is_carrying[seat] {
            self.is_carrying[seat] = self.victims.remove(&(row, col));
        }
    }

    /// Whether a spark on some cell of the house gives this.
    fn may_become(&self, danger: [[u8; 5]; 3]) -> bool {
        board().filter(|&place| place != WALL && place.0 != STREET).any(|(row, col)| {
            let mut sparked = self.danger;
            sparked[row][col] = FIRE.min(sparked[row][col] + 1);
            sparked == danger
        })
    }

    fn judge(&mut self) -> Outcome {
        let is_lost = board().filter(|&place| self.burns(place)).count() >= 8
            || self.victims.iter().any(|&at| self.burns(at));
        for seat in 0..2 {
            self.is_alive[seat] &= !is_lost && !self.burns(self.places[seat]);
        }
        match (self.is_alive, self.saved) {
            ([false, false], _) => Outcome::Loss,
            (_, 2) => Outcome::TeamWin(0),
            _ => Outcome::Unfinished,
        }
    }
}

#[test]
fn random_matches_go_as_the_model_does() {
    let game = load("brigade", &Options::new());
    let mut wins = 0;
    for seed in 0..1000 {
        let (mut state, mut rng) = (game.start(seed).unwrap(), fastrand::Rng::with_seed(seed));
        let mut model = Model {
            places: [(2, 0), (2, 4)],
            is_carrying: [false; 2],
            is_alive: [true; 2],
            victims: BTreeSet::from([(0, 0), (0, 4)]),
            saved: 0,
            danger: [[0; 5], [0, FIRE, 0, 0, 1], [0; 5]],
        };
        while !state.is_over() {
            let seats: Vec<usize> = (0..2).filter(|&seat| model.is_alive[seat]).collect();
            assert_eq!(state.acting().collect::<Vec<_>>(), seats, "seed {seed}");
            for &seat in &seats {
                let legal = state.legal_actions(seat).unwrap();
                let legal: Vec<_> = legal.into_iter().map(|action| parts(&state, action)).collect();
                assert_eq!(legal, model.legal_actions(seat), "seed {seed}");
            }
            for (seat, action) in seats.into_iter().zip(step_at_random(&mut state, &mut rng)) {
                model.play(seat, parts(&state, action.unwrap()));
            }
            assert!(model.may_become(danger_in(&state)), "seed {seed}");
            model.danger = danger_in(&state);
            assert_eq!(
                (state.outcome(), number(state.var("saved"))),
                (model.judge(), model.saved),
                "seed {seed}"
            );
        }
        wins += usize::from(state.outcome() == Outcome::TeamWin(0));
    }
    assert!(wins > 0, "no match tried the winning rule");
}
