//! Losses that a referee gives, whatever the rules say.

/// Why a player loses without playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// As wide as an action's fields, so that a `Play` is copied in whole words. With one byte, self-play stalls.
#[repr(u32)]
pub enum Forfeit {
    /// A bot took too long.
    Timeout,
    /// A bot's process ended.
    Crash,
    /// A bot's reply named no action.
    Unreadable,
    /// An illegal action, or no legal one, in a game without `on illegal`.
    Illegal,
    /// The player gave up.
    Resign,
    /// A bot used more memory than it was allowed.
    Memory,
}

impl Forfeit {
    pub(crate) const ALL: [Forfeit; 6] = [
        Forfeit::Timeout,
        Forfeit::Crash,
        Forfeit::Unreadable,
        Forfeit::Illegal,
        Forfeit::Resign,
        Forfeit::Memory,
    ];

    /// The word for it in scripts and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Forfeit::Timeout => "timeout",
            Forfeit::Crash => "crash",
            Forfeit::Unreadable => "unreadable",
            Forfeit::Illegal => "illegal",
            Forfeit::Resign => "resign",
            Forfeit::Memory => "memory",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Forfeit> {
        Forfeit::ALL.into_iter().find(|forfeit| forfeit.name() == name)
    }

    /// Whether a bot failed to work, rather than to play well.
    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Forfeit::Timeout | Forfeit::Crash | Forfeit::Unreadable | Forfeit::Memory)
    }
}
