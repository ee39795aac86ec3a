//! How a stored tournament may change when it is resumed or merged: more games, and more agents.

use std::path::Path;

use super::folder::RULES;
use super::manifest::Manifest;
use super::results::Results;
use super::{bad_tournament, quoted_path};
use crate::base::diagnostic::Diagnostic;
use crate::contest::referee::RuleCopies;

/// The manifest with which the tournament `stored` in `folder` goes on as `wanted`. Its agents keep their order,
/// whatever their order is now, and new ones follow them.
pub(super) fn resumed(folder: &Path, stored: &Manifest, wanted: &Manifest) -> Result<Manifest, Diagnostic> {
    let mut remedy = "to resume it, use those settings; to begin again, give another `--out`".to_owned();
    let own_rules = folder.join(RULES).join(RuleCopies::MAIN_FILE);
    if stored.digest != wanted.digest && own_rules.exists() {
        remedy += &format!("\nthe rules that it was played with are in {}", quoted_path(&own_rules));
    }
    check_same(folder, stored, wanted, &remedy)?;
    let (games, wanted_games) = (stored.games_per_pairing, wanted.games_per_pairing);
    if wanted_games < games {
        let message =
            format!("{} holds a tournament with `--games {games}`, not {wanted_games}", quoted_path(folder));
        return Err(bad_tournament(message).with_help("a tournament can be made longer, but not shorter"));
    }
    let mut resumed = Manifest {
        agents: stored.agents.clone(),
        earlier_sizes: stored.earlier_sizes.clone(),
        ..wanted.clone()
    };
    resumed
        .agents
        .extend(wanted.agents.iter().filter(|agent| stored.agent_named(&agent.name).is_none()).cloned());
    if resumed.agents.len() > stored.agents.len() {
        resumed.earlier_sizes.push(stored.size());
    }
    Ok(resumed)
}

/// Lets `wanted` correct the stored agents that have no game yet, such as a late entry that could not be started.
///
/// Such an agent may have another command. It may also be left out, if no game has been played since it joined.
pub(super) fn with_corrections(
    folder: &Path,
    stored: &Manifest,
    wanted: &Manifest,
) -> Result<Manifest, Diagnostic> {
    let mut corrected = stored.clone();
    if stored.differences(wanted).is_empty() {
        return Ok(corrected);
    }
    let schedule = stored.schedule()?;
    let (mut has_played, mut last_game) = (vec![false; stored.agents.len()], 0);
    Results { manifest: stored, schedule: &schedule }.read_folder(folder, |record, _| {
        schedule.fixture(record.game).agents.into_iter().for_each(|agent| has_played[agent] = true);
        last_game = last_game.max(record.game);
        Ok(())
    })?;
    for (agent, _) in corrected.agents.iter_mut().zip(has_played).filter(|(_, has_played)| !has_played) {
        if let Some(index) = wanted.agent_named(&agent.name) {
            *agent = wanted.agents[index].clone();
        }
    }
    while corrected.agents.iter().any(|agent| wanted.agent_named(&agent.name).is_none())
        && let Some(earlier) = before_last_entries(&corrected)
        && earlier.schedule()?.games >= last_game
    {
        corrected = earlier;
    }
    Ok(corrected)
}

/// The tournament as it was before agents last joined it.
fn before_last_entries(manifest: &Manifest) -> Option<Manifest> {
    let mut earlier = manifest.clone();
    let size = earlier.earlier_sizes.pop()?;
    earlier.agents.truncate(size.agents);
    (earlier.games_per_pairing, earlier.gauntlet) = (size.games_per_pairing, None);
    Some(earlier)
}

/// The manifest that has all the games of `own`, which is in `folder`, and of `other`, under the same numbers.
pub(super) fn merged(
    folder: &Path,
    own: &Manifest,
    other: &Manifest,
    remedy: &str,
) -> Result<Manifest, Diagnostic> {
    let is_ahead = (own.agents.len(), own.games_per_pairing) > (other.agents.len(), other.games_per_pairing);
    let (smaller, larger) = if is_ahead { (other, own) } else { (own, other) };
    // Only the agents that both have can be compared.
    let shared = |manifest: &Manifest| Manifest {
        agents: manifest.agents[..smaller.agents.len()].to_vec(),
        ..manifest.clone()
    };
    check_same(folder, &shared(own), &shared(other), remedy)?;
    let size_then = larger.sizes().get(smaller.earlier_sizes.len()).copied().unwrap_or_default();
    let is_its_past = larger.agents.starts_with(&smaller.agents)
        && larger.earlier_sizes.starts_with(&smaller.earlier_sizes)
        && size_then.agents == smaller.agents.len()
        && size_then.games_per_pairing >= smaller.games_per_pairing;
    if !is_its_past {
        let message =
            format!("{} holds a tournament whose games are numbered in another way", quoted_path(folder));
        return Err(bad_tournament(message)
            .with_help(format!("its agents are in another order, or joined at other times,\n{remedy}")));
    }
    let is_one_gauntlet = own.gauntlet == other.gauntlet || own.agents.len() != other.agents.len();
    Ok(Manifest { gauntlet: larger.gauntlet.clone().filter(|_| is_one_gauntlet), ..larger.clone() })
}

fn check_same(folder: &Path, stored: &Manifest, wanted: &Manifest, remedy: &str) -> Result<(), Diagnostic> {
    let differences = stored.differences(wanted);
    if differences.is_empty() {
        return Ok(());
    }
    Err(bad_tournament(format!("{} holds a tournament with other settings", quoted_path(folder)))
        .with_help(format!("it was played with\n  {}\n{remedy}", differences.join("\n  "))))
}
