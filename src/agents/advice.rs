//! An action that a search recommends, with its grounds.

use std::cmp::Ordering;

use crate::base::diagnostic::wording::counted;
use crate::engine::Action;

#[derive(Clone, Copy)]
pub(crate) struct Advice {
    pub action: Action,
    pub(super) grounds: Grounds,
}

#[derive(Clone, Copy)]
pub(super) enum Grounds {
    OnlyAction,
    /// The result with best play, compared with a draw.
    Proof(Ordering),
    /// The search has looked `depth` steps ahead, and has liked the action best from the depth `since` on.
    Depth {
        depth: u32,
        since: u32,
    },
    /// The action was drawn from a mixed strategy, in which it has this probability.
    Equilibrium {
        share: f64,
        depth: u32,
    },
    Playouts {
        chosen: u64,
        total: u64,
    },
}

impl Advice {
    /// How sure the search is, and why, as it is told to a person after the action's name.
    pub fn sureness(&self) -> String {
        match self.grounds {
            Grounds::OnlyAction => "is the only legal action".to_owned(),
            Grounds::Proof(Ordering::Greater) => "is sure to win, if you go on well".to_owned(),
            Grounds::Proof(Ordering::Equal) => {
                "is sure to draw, and nothing does better against best play".to_owned()
            }
            Grounds::Proof(Ordering::Less) => "may hold out, but every action loses to best play".to_owned(),
            Grounds::Depth { depth, since } if since == depth => {
                format!(
                    "is a guess: it came out best only in the last look, {} ahead",
                    counted(depth, "step")
                )
            }
            Grounds::Depth { depth, since } => {
                format!("is likely best: it led in every look from {since} to {depth} steps ahead")
            }
            Grounds::Equilibrium { share, depth } if share > 0.995 => {
                format!(
                    "is likely best, whatever the other side chooses, looking {} ahead",
                    counted(depth, "step")
                )
            }
            Grounds::Equilibrium { share, .. } => format!(
                "is one of several good choices: play it {:.0}% of the time, so as not to be predictable",
                100.0 * share
            ),
            Grounds::Playouts { chosen, total } => {
                let verdict = if 2 * chosen > total { "is likely best" } else { "is a guess" };
                let percent = 100 * chosen / total.max(1);
                format!("{verdict}: the search chose it in {percent}% of {}", counted(total, "trial"))
            }
        }
    }
}
