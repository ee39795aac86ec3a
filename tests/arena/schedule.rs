//! Who meets whom, in which seat, and when.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{arena, random_agents, records, seated};
use crate::support::Workspace;

fn play(seats: usize, agents: u8, games: usize) -> Vec<Value> {
    let workspace = Workspace::new();
    let players: String = (0..seats).map(|seat| format!("player p{seat}\n")).collect();
    workspace
        .write("short.rules", format!("game \"Short\"\n{players}action Go {{ }}\ndraw when step >= 2\n"));
    arena(&workspace, &format!("short.rules {} --games {games} --out out", random_agents(agents))).success();
    records(&workspace, "out")
}

fn counts<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_values().collect()
}

fn seats_held(games: &[Value]) -> Vec<usize> {
    counts(games.iter().flat_map(|game| seated(game).into_iter().enumerate()))
}

fn spread(counts: &[usize]) -> usize {
    counts.iter().max().unwrap() - counts.iter().min().unwrap()
}

#[test]
fn every_combination_plays_its_games_with_every_agent_in_every_seat() {
    for (seats, agents, combinations) in
        [(2, 2, 1), (2, 7, 21), (2, 8, 28), (3, 6, 20), (4, 8, 70), (8, 9, 9)]
    {
        let games = play(seats, agents, seats);
        assert_eq!(
            counts(games.iter().map(|game| BTreeSet::from_iter(seated(game)))),
            vec![seats; combinations]
        );
        let each = combinations * seats / usize::from(agents);
        assert_eq!(seats_held(&games), vec![each; seats * usize::from(agents)]);
    }
}

#[test]
fn an_odd_number_of_games_shares_the_seats_fairly() {
    for games in [1, 3] {
        assert_eq!(spread(&seats_held(&play(2, 7, games))), 0);
        assert_eq!(spread(&seats_held(&play(2, 8, games))), 1);
    }
}

#[test]
fn a_partial_tournament_is_balanced() {
    let games = play(2, 10, 2);
    for played in 10..games.len() {
        assert!(spread(&counts(games[..played].iter().flat_map(seated))) <= 2);
    }
}

#[test]
fn too_few_agents_share_the_seats() {
    assert_eq!(seats_held(&play(4, 3, 6)), [2; 12]);
    assert_eq!(seats_held(&play(3, 2, 4)), [2; 6]);
}

#[test]
fn neighbours_change_too() {
    assert_eq!(counts(play(4, 4, 24).iter().map(seated)), [1; 24]);
}

/// Stored tournaments could not be resumed if the order of the games or their seeds changed.
#[test]
fn the_order_of_games_and_their_seeds_are_fixed() {
    let games = play(2, 4, 2);
    let order: Vec<String> = games.iter().map(|game| seated(game).concat()).collect();
    assert_eq!(order.join(" "), "ab bc cd da ac bd ba cb dc ad ca db");
    let order: Vec<String> = play(3, 3, 6).iter().map(|game| seated(game).concat()).collect();
    assert_eq!(order.join(" "), "abc bca cab acb bac cba");
    assert_eq!(games[0]["seed"], 6_351_485_825_719_474_u64);
    assert_eq!(games[5]["seed"], play(3, 2, 6)[5]["seed"]);
}

#[test]
fn each_map_gets_its_games_and_changes_the_seats() {
    let workspace = Workspace::new();
    workspace.write("one.txt", "r--\n--g\n");
    workspace.write("two.txt", "r---\n---g\n");
    arena(&workspace, "tron a=random b=random --games 3 --map one.txt --map two.txt --out out").success();
    let shown = |game: &Value| format!("{}{}", game["map"], seated(game).concat());
    let order: Vec<String> = records(&workspace, "out").iter().map(shown).collect();
    assert_eq!(order.join(" "), "1ab 2ba 1ba 2ab 1ab 2ba");
    assert!(super::read(&workspace, "out/games/000002.match").contains("\"r---\""));
    super::assert_recordings_replay(&workspace, "out");
}
