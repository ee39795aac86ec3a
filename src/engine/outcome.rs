/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// There is no result yet.
    Unfinished,
    /// The player in this seat has won.
    Win(usize),
    /// This one of [`Schema::teams`](super::Schema::teams) has won. A game with teams has no other kind of win.
    TeamWin(usize),
    /// Nobody has won, or several have.
    Draw,
    /// The only player of a solitaire game has lost, or the only team of a co-operative one.
    Loss,
}

impl Outcome {
    /// The winning side: a seat, or a team in a game with teams.
    pub(crate) fn winner(self) -> Option<usize> {
        if let Outcome::Win(side) | Outcome::TeamWin(side) = self { Some(side) } else { None }
    }

    /// The word for it in JSON: `win`, `draw`, `loss` or `unfinished`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Unfinished => "unfinished",
            Outcome::Win(_) | Outcome::TeamWin(_) => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        }
    }
}
