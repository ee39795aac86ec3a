//! A released game's rules never change, or its recordings and tournament folders would be stranded.

use gridlaw::{Game, shipped_games};

use crate::support::Workspace;

/// A newly shipped game adds a line. No line is ever changed.
const DIGESTS: [(&str, &str); 23] = [
    ("battle", "649a753fa12ce69b"),
    ("battle_fortress", "62f452c8ebc7d0b4"),
    ("battle_heroes", "ac6631c703749a33"),
    ("battle_poison", "1fd918a8ca22d673"),
    ("battle_statuses", "0c18f0183de3df06"),
    ("battle_teams", "543dc8d34bd708c2"),
    ("breakthrough", "bfb7e22eeebeae5e"),
    ("checkers", "2379c415bbaf9ed6"),
    ("chess", "085b2d084e0c765a"),
    ("connect_four", "00aeb2a313c9da0d"),
    ("go", "b8aff904316d8cc1"),
    ("hex", "d087fc0d33317315"),
    ("kalah", "f1f6f6051c69aacd"),
    ("reversi", "168033d9c36b4fa4"),
    ("snake", "efc67a90dc58cc3e"),
    ("sokoban", "a559f5c015c80d24"),
    ("squads", "b94ecb1f553de92a"),
    ("tic_tac_toe", "3f8d537c2078dc4e"),
    ("tron", "db4fec0c835a961e"),
    ("tron_fading", "271085ad9253bfe9"),
    ("tron_four", "9b0db15805ae39a8"),
    ("tron_torus", "8341ed1016dfefb4"),
    ("twenty48", "c0206966d5e0c720"),
];

#[test]
fn every_shipped_game_keeps_its_digest() {
    assert!(shipped_games().eq(DIGESTS.map(|(name, _)| name)));
    let workspace = Workspace::new();
    for (name, digest) in DIGESTS {
        let agents = "random ".repeat(Game::load(name).unwrap().players().len());
        workspace.shell(&format!("gridlaw play {name} {agents} --max-steps 1 --record one.match")).success();
        let recording = std::fs::read_to_string(workspace.path().join("one.match")).unwrap();
        assert!(recording.contains(&format!("digest \"{digest}\"")), "{recording}");
    }
}
