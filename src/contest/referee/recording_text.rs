//! Reads and rewrites the text of recordings as the recorder writes them. This needs no rules.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::recording::string;
use crate::base::digest::short_digest;

/// A hash of the plays in a recording, or in the text of [`queues`](super::queues). Remarks and line breaks are no part of it.
///
/// Tournaments store it, so it must never change.
pub(crate) fn plays_digest(script: &str) -> String {
    let mut by_player: BTreeMap<&str, String> = BTreeMap::new();
    for (player, plays) in script.lines().filter_map(queue_line) {
        let without_details = plays.split(['"', '[']).next().unwrap_or_default();
        by_player
            .entry(player)
            .or_default()
            .extend(without_details.split_whitespace().flat_map(|word| [word, " "]));
    }
    let mut hasher = Sha256::new();
    by_player.iter().for_each(|(player, plays)| hasher.update(format!("{player}: {plays}\n")));
    short_digest(hasher)
}

/// A recording for others to see, with a new name for each seat's agent. Remarks may quote a bot's output.
pub(crate) fn with_agents_renamed(script: &str, names: &[&str], keeps_remarks: bool) -> String {
    let (mut text, mut names) = (String::new(), names.iter());
    for line in script.lines() {
        match (line.split_once('"'), queue_line(line)) {
            (Some((start, _)), None) if line.starts_with("agent ") => {
                text += &format!("{start}{}", string(names.next().unwrap_or(&"")));
            }
            (Some((start, rest)), Some(_)) if !keeps_remarks => {
                text += start.trim_end();
                text += rest.split_once('"').map_or("", |(_, planned)| planned);
            }
            _ => text += line,
        }
        text.push('\n');
    }
    text
}

/// The player and the plays, if this line of a recording is a queue.
fn queue_line(line: &str) -> Option<(&str, &str)> {
    let (first_word, rest) = line.split_once(' ')?;
    Some((first_word.strip_suffix(':')?, rest))
}
