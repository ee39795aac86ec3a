//! Tournaments that live for a term: late entries, gauntlets, and folders that stay as they are.

use std::collections::BTreeMap;

use super::{
    agent, assert_recordings_replay, assert_refused, random_agents, read, records, seated, standings,
};
use crate::support::{Workspace, root};

#[test]
fn late_entries_play_only_the_missing_games() {
    for (game, seatings) in [("tron", 5 * 4), ("tron_four", 0)] {
        let workspace = Workspace::new();
        standings(&workspace, &format!("{game} b=random d=random e=random --games 2 --out cup"));
        let (results, recording) =
            (read(&workspace, "cup/results/1-of-1.jsonl"), read(&workspace, "cup/games/000001.match"));
        standings(&workspace, &format!("{game} e=random a=random b=random d=random --games 2 --out cup"));
        let grown = standings(&workspace, &format!("{game} {} --games 4 --out cup", random_agents(5)));
        assert!(read(&workspace, "cup/results/1-of-1.jsonl").starts_with(&results));
        assert_eq!(read(&workspace, "cup/games/000001.match"), recording);
        assert_eq!(standings(&workspace, "--merge cup"), grown);

        let all = records(&workspace, "cup");
        let mut counts: BTreeMap<Vec<&str>, u32> = BTreeMap::new();
        for record in &all {
            let mut agents = seated(record);
            if seatings == 0 {
                agents.sort_unstable();
                agents.dedup();
            }
            *counts.entry(agents).or_default() += 1;
        }
        match seatings {
            // Each of the five sets of four plays four games, beside the two games that the first three played.
            0 => assert_eq!((counts.values().filter(|&&games| games == 4).count(), all.len()), (5, 22)),
            _ => assert!(counts.len() == seatings && counts.values().all(|&games| games == 2), "{counts:?}"),
        }
        assert_recordings_replay(&workspace, "cup");
    }
}

#[test]
fn a_gauntlet_plays_one_agents_games_of_the_round_robin() {
    let workspace = Workspace::new();
    let line = format!("tron {} --games 2", random_agents(5));
    let gauntlet = standings(&workspace, &format!("{line} --gauntlet c --out cup"));
    assert_eq!((&gauntlet["games"], &gauntlet["missing"]), (&8.into(), &0.into()));
    assert!(records(&workspace, "cup").iter().all(|record| seated(record).contains(&"c")));
    assert_eq!(standings(&workspace, "--merge cup"), gauntlet);
    assert_eq!(standings(&workspace, &format!("{line} --out cup")), standings(&workspace, &line));

    let late = standings(&workspace, &format!("{line} f=random g=random --gauntlet f --out cup"));
    assert_eq!((&late["games"], &agent(&late, "g")["against"]["a"]["games"]), (&32.into(), &0.into()));
    assert_refused(&workspace, &format!("{line} --gauntlet z"), &["`z`, which is none of the agents"]);
}

#[test]
fn folders_merge_if_they_grew_in_the_same_way() {
    let workspace = Workspace::new();
    let run = |agents: u8, flags: &str| {
        standings(&workspace, &format!("tron {} --games 2 {flags}", random_agents(agents)))
    };
    run(3, "--out whole");
    let whole = run(4, "--out whole");
    run(3, "--shard 1/2 --out one");
    run(3, "--shard 2/2 --out two");
    run(4, "--shard 2/2 --out two");
    assert_eq!(standings(&workspace, "--merge one two")["missing"], 3);
    run(4, "--shard 1/2 --out one");
    assert_eq!(standings(&workspace, "--merge one two"), whole);
    run(4, "--out fresh");
    assert_refused(&workspace, "--merge whole fresh", &["numbered in another way"]);
}

#[test]
fn a_folder_from_the_first_release_takes_a_late_entry() {
    let workspace = Workspace::new();
    workspace.copy_folder(&root().join("tests/data/released/files"), ".");
    let (before, manifest) =
        (records(&workspace, "shipped_cup"), read(&workspace, "shipped_cup/tournament.json"));
    let line = "tron a=random b=random --games 4 --map sized.txt --out shipped_cup";
    standings(&workspace, line);
    assert_eq!(read(&workspace, "shipped_cup/tournament.json"), manifest);
    assert_eq!(standings(&workspace, &format!("{line} c=random"))["games"], 12);
    assert_eq!(records(&workspace, "shipped_cup")[..4], before);
    assert_recordings_replay(&workspace, "shipped_cup");
}

#[test]
fn a_folder_holds_all_its_rules() {
    let workspace = Workspace::new();
    workspace.write("mine.rules", "game \"Mine\" extends tron_torus\n");
    for (game, folder, files) in [("tron", "plain", 1), ("mine.rules", "variant", 3)] {
        let played = standings(&workspace, &format!("{game} random random --games 2 --out {folder}"));
        assert_eq!(std::fs::read_dir(workspace.path().join(folder).join("rules")).unwrap().count(), files);
        assert!(
            read(&workspace, &format!("{folder}/games/000001.match"))
                .starts_with("play \"../rules/game.rules\"")
        );
        assert_eq!(
            standings(
                &workspace,
                &format!("{folder}/rules/game.rules random random --games 2 --out {folder}")
            ),
            played
        );
    }
    assert!(read(&workspace, "variant/rules/parent_1.rules").contains("extends \"parent_2.rules\""));
    assert_refused(&workspace, "tron_torus random random --games 2 --out plain", &["plain/rules/game.rules"]);
}

#[cfg(unix)]
#[test]
fn the_manifest_is_written_only_when_it_changes() {
    use std::os::unix::fs::MetadataExt;
    let workspace = Workspace::new();
    // The nearest number to this text is not the one that a quick reading of it gives.
    let line = "tron random random --sprt --sprt-alpha 0.0035714285714285718 --out cup --games";
    let file = || workspace.path().join("cup/tournament.json").metadata().unwrap().ino();
    standings(&workspace, &format!("{line} 4"));
    let first = file();
    standings(&workspace, &format!("{line} 4"));
    assert_eq!(file(), first);
    standings(&workspace, &format!("{line} 6"));
    assert_ne!(file(), first);
}
