/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// There is no result yet.
    Unfinished,
    /// The player in this seat has won.
    Win(usize),
    /// Nobody has won, or several have.
    Draw,
    /// The only player of a solitaire game has lost.
    Loss,
}

impl Outcome {
    /// The word for it in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Outcome::Unfinished => "unfinished",
            Outcome::Win(_) => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        }
    }
}
