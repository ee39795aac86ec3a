//! Kinds, tables, teams and `order` in the protocol `json`.

use serde_json::json;

use super::harness::{assert_no_forfeit, messages, own_bot, play, read_notes, scripted};
use crate::support::Workspace;

const EVERY_TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocols/every_table.rules");

#[test]
fn the_start_names_the_teams_and_kinds_and_the_end_names_the_winners() {
    let workspace = Workspace::new();
    let agents = ["random".to_owned(), scripted(&workspace, "json", "notes", 0, &["Shelve(opal, 2)"])];
    play(&workspace, EVERY_TABLE, &agents, &[]);
    let heard = messages(&read_notes(&workspace, "notes"));
    let (start, end) = (&heard[0], &heard[heard.len() - 1]);
    assert_eq!(start["teams"], json!({"pair": ["ann", "cy"], "lone": ["bob"]}));
    assert_eq!((&start["kinds"], &start["you"]), (&json!({"gem": ["ruby", "opal", "jade"]}), &json!("bob")));
    assert_eq!((&end["winner"], &end["winners"]), (&json!("pair"), &json!(["ann", "cy"])));
}

#[test]
fn members_and_tables_are_sent_by_name_and_an_entry_can_be_sent_back() {
    let workspace = Workspace::new();
    let entry = json!({"action": "Walk(archer, (0, 1))", "name": "Walk", "choices": {"u": "archer", "target": [0, 1]}});
    let agents =
        [scripted(&workspace, "json", "notes", 0, &[&entry.to_string(), "Done"]), "random".to_owned()];
    assert_no_forfeit(&workspace, &play(&workspace, "squads", &agents, &["--max-steps", "2"]));
    let heard = messages(&read_notes(&workspace, "notes"));
    assert_eq!(heard[0]["params"]["archer.reach"], 3);
    assert!(heard[1]["legal"].as_array().unwrap().contains(&entry));
    let stats = &heard[2]["state"]["players"]["red"]["stats"];
    assert_eq!(stats["pos"], json!({"knight": [1, 0], "archer": [0, 1], "healer": [2, 0]}));
    assert_eq!(stats["may_walk"], json!(["knight", "healer"]));
}

/// The bot stops with an error unless the state that it restores has the referee's legal actions.
#[test]
fn gridlaws_bot_restores_members_tables_and_layers() {
    let cases = [
        (EVERY_TABLE, "json", "random", "100"),
        (EVERY_TABLE, "json-short", "random", "100"),
        ("squads", "json", "mcts:iterations=10", "60"),
        ("battle_heroes", "json", "mcts:iterations=3", "9"),
        ("battle_teams", "json", "mcts:iterations=3", "6"),
    ];
    for (game, protocol, agent, steps) in cases {
        let workspace = Workspace::new();
        let agents = vec![own_bot(game, protocol, agent); 2];
        assert_no_forfeit(&workspace, &play(&workspace, game, &agents, &["--max-steps", steps]));
    }
}

#[test]
fn a_forecast_runs_an_ordered_priority_but_shows_nothing_of_a_partners_plan() {
    for order in ["", "order by total", "order together", "order by total, together"] {
        let workspace = Workspace::new();
        let rules = format!(
            "game \"Pot\"\nplayer a\nplayer b\nteam crew = a, b\nstat total = 0\nvar pot = 0\n\
             turns simultaneous, 2 steps\n{order}\naction Pay(n in 1 to 9) {{\n total += n\n pot += n\n}}\n\
             end when step == 2\n"
        );
        workspace.write("pot.rules", rules);
        let agents = [
            scripted(&workspace, "json", "a", 0, &["Pay(5)"]),
            scripted(&workspace, "json", "b", 0, &["Pay(2)"]),
        ];
        assert_eq!(play(&workspace, "pot.rules", &agents, &[])["vars"]["pot"], 14);
        for (player, paid) in [("a", 5), ("b", 2)] {
            assert_eq!(messages(&read_notes(&workspace, player))[2]["state"]["vars"]["pot"], paid, "{order}");
        }
    }
}
