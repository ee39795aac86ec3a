//! The native back end really makes machine code.
//!
//! Without it the interpreter plays the same matches, so no comparison of matches would notice.
#![cfg(all(feature = "native", any(target_arch = "x86_64", target_arch = "aarch64")))]

use gridlaw::shipped_games;

use crate::support::Workspace;

/// In a debug build, the command also fails if Cranelift rejects any one of a game's programs.
#[test]
fn every_shipped_game_runs_as_machine_code() {
    for game in shipped_games() {
        let report = Workspace::new().run(&["bench", game, "--seconds", "0.001", "--json"]).json();
        assert_eq!(report["backend"], "native", "{game}");
    }
}
