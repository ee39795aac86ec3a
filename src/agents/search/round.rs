//! Plays one plan against another, for two players who move at once in a game without chance.

use crate::base::diagnostic::Diagnostic;
use crate::engine::{Match, Play, Plays};

/// Keeps the steps of the last round that it played. Plans are tried in order, so most rounds begin as the last one did.
pub(super) struct RoundPlayer {
    seats: [usize; 2],
    /// The match at the start, and after each step.
    states: Vec<Match>,
    /// Both seats' plays in each step that has been played.
    played: Vec<[Play; 2]>,
}

impl RoundPlayer {
    pub fn new(known: &Match, seats: [usize; 2]) -> RoundPlayer {
        let states = vec![known.clone(); known.steps_left_in_round() as usize + 1];
        RoundPlayer { seats, states, played: Vec::new() }
    }

    /// The match at the end of the round, or at its own end if that comes sooner.
    pub fn play(&mut self, own: &[Play], other: &[Play]) -> Result<&mut Match, Diagnostic> {
        let steps = || own.iter().zip(other).map(|(&own, &other)| [own, other]);
        let shared = steps().zip(&self.played).take_while(|(step, played)| step == *played).count();
        self.played.truncate(shared);
        for step in steps().skip(shared) {
            let (earlier, later) = self.states.split_at_mut(self.played.len() + 1);
            let state = &earlier[self.played.len()];
            if state.is_over() {
                break;
            }
            let mut plays = Plays::default();
            (plays[self.seats[0]], plays[self.seats[1]]) = (step[0], step[1]);
            later[0].clone_from(state);
            later[0].advance_leniently(&mut plays, |_, _, _| {})?;
            self.played.push(step);
        }
        Ok(&mut self.states[self.played.len()])
    }
}
