use crate::engine::{Action, Game, LegalActions, Match, Observation, Play};

/// All that an agent may know when it chooses. It shows no other player's plan, and no future random draw.
///
/// A round of several steps is planned before any of it is played, with one turn for each step.
pub struct Turn<'a> {
    pub(crate) observation: Observation<'a>,
    pub(crate) planned: &'a [Play],
    pub(crate) forecast: Observation<'a>,
    pub(crate) legal: LegalActions<'a>,
    pub(crate) max_steps: u64,
    /// Whether the forecast rests on random draws, which are not the ones that the match will make.
    pub(crate) has_made_up_draws: bool,
}

impl<'a> Turn<'a> {
    /// The seat's legal actions must have been listed in `forecast`.
    #[inline]
    pub(crate) fn new(
        seat: usize,
        known: &'a Match,
        planned: &'a [Play],
        forecast: &'a Match,
        max_steps: u64,
    ) -> Turn<'a> {
        Turn {
            observation: Observation::new(known, seat),
            planned,
            forecast: Observation::new(forecast, seat),
            legal: forecast.listed_actions(seat),
            max_steps,
            has_made_up_draws: false,
        }
    }

    /// The game that is being played.
    pub fn game(&self) -> &'a Game {
        self.observation.game()
    }

    /// The seat that the agent chooses for.
    pub fn seat(&self) -> usize {
        self.observation.seat()
    }

    /// The match as it stands.
    pub fn observation(&self) -> Observation<'a> {
        self.observation
    }

    /// What the agent has chosen for the round's earlier steps.
    pub fn planned(&self) -> &'a [Play] {
        self.planned
    }

    /// The match at the step that is being chosen for, as it would be if nobody else acted until then.
    pub fn forecast(&self) -> Observation<'a> {
        self.forecast
    }

    /// The actions that are legal in the forecast, in the order of their numbers.
    ///
    /// An [`Agent`](crate::Agent) is asked only if there is at least one.
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> + use<'a> {
        self.legal.iter()
    }

    /// The step after which the match is left unfinished.
    pub fn max_steps(&self) -> u64 {
        self.max_steps
    }

    pub(crate) fn only_action(&self) -> Option<Action> {
        self.legal_actions().next().filter(|_| self.legal.len() == 1)
    }

    /// Whether the step that is being chosen for comes after the next one.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.forecast.steps() > self.observation.steps()
    }
}
