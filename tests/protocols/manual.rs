//! The messages shown in `docs/bots.md` are the ones that the referee really sends.

use serde_json::Value as Json;

use super::harness::{messages, read_notes, scripted};
use crate::support::{Workspace, root};

#[test]
fn the_pages_messages_are_those_of_its_match() {
    let page = std::fs::read_to_string(root().join("docs/bots.md")).unwrap();
    let blocks = |fence: &str| -> Vec<&str> {
        page.split(fence).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
    };
    let workspace = Workspace::new();
    workspace.write("race.rules", blocks("```rules file=race.rules\n")[0]);
    let bot = scripted(&workspace, "json", "notes", 0, &["Run(2)"]);
    workspace.run(&["play", "race.rules", &bot, "random", "--seed", "1"]).success();

    let shown: Vec<Json> =
        blocks("```json\n").iter().map(|block| serde_json::from_str(block).unwrap()).collect();
    assert_eq!(shown, messages(&read_notes(&workspace, "notes")), "{}", read_notes(&workspace, "notes"));
}
