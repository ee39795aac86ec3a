//! What Sokoban's `test` blocks cannot say: which moves are refused.

use gridlaw::{Game, Options, Source};

#[test]
fn a_push_needs_a_free_cell_behind_the_box() {
    let levels =
        [("@$.", true), ("@* $.", true), ("@$#.", false), ("@$$..", false), ("+$", false), ("@#$.", false)];
    for (level, can_go_right) in levels {
        let game = Game::load_with("sokoban", &Options::new().map(Source::new("level.xsb", level))).unwrap();
        let legal = game.start(0).unwrap().legal_actions(0).unwrap();
        let names: Vec<String> = legal.into_iter().map(|action| game.action_name(action)).collect();
        assert_eq!(names, Vec::from_iter(can_go_right.then_some("Go(right)")), "{level}");
    }
}
