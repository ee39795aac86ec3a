//! `--shard I/N`: the part of a tournament that one process plays.

use std::fmt;
use std::str::FromStr;

/// One of several equal parts of a tournament. Games are dealt to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// Which part this is, counted from 1.
    pub part: u32,
    pub parts: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { part: 1, parts: 1 };

    /// The numbers of this shard's games, in a tournament of `games` games.
    pub(super) fn numbers(self, games: u64) -> impl Iterator<Item = u64> + Send {
        (u64::from(self.part)..=games).step_by(self.parts as usize)
    }

    pub(super) fn count(self, games: u64) -> u64 {
        (games + 1).saturating_sub(self.part.into()).div_ceil(self.parts.into())
    }

    pub(super) fn has(self, number: u64) -> bool {
        (number - 1) % u64::from(self.parts) == u64::from(self.part - 1)
    }

    /// The name of the shard's results file and lock file, without the extension.
    pub(super) fn stem(self) -> String {
        format!("{}-of-{}", self.part, self.parts)
    }

    pub(super) fn from_stem(stem: &str) -> Option<Shard> {
        stem.replace("-of-", "/").parse().ok()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) => Ok(Shard { part, parts }),
            _ => Err("write I/N with I from 1 to N, as in 1/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.part, self.parts)
    }
}
