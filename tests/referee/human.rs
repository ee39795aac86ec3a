//! A person's side of a match, typed into standard input.

use crate::support::{RunOutput, Workspace};

fn play(game: &str, agents: [&str; 2], typed: &str) -> (RunOutput, String) {
    let workspace = Workspace::new();
    let arguments = ["play", game, agents[0], agents[1], "--seed", "1", "--record", "m.match", "--json"];
    let ran = workspace.run_with_input(&arguments, typed);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    (ran, std::fs::read_to_string(workspace.path().join("m.match")).unwrap())
}

#[test]
fn every_way_to_name_an_action_is_understood() {
    let cases = [
        ("battle", "5 moveup ws", "first:  MoveRight MoveUp WindScar\n"),
        ("battle", "g,\tBladeS, Heal\r", "first:  Guard BladeStrike Heal\n"),
        ("tron", "d\nr", "r: DOWN RIGHT\n"),
        ("connect_four", "3\nDrop(0)\ndrop 6\n1 1", " Drop(3) Drop(0) Drop(6) Drop(1)\n"),
        ("reversi", "2 3", "black: Place((2, 3))\n"),
        ("reversi", "place (5,4)", "black: Place((5, 4))\n"),
        ("breakthrough", "1 4 left", "black: Step((1, 4), left)\n"),
    ];
    for (game, typed, recorded) in cases {
        let (_, recording) = play(game, ["human", "random"], &format!("{typed}\n"));
        assert!(recording.contains(recorded), "{typed:?} gave\n{recording}");
    }
}

#[test]
fn a_mistake_gets_its_reason_and_another_try() {
    let (ran, recording) =
        play("battle", ["human", "random"], "Gaurd\nblade\n99\nheal heal guard\nguard guard\n");
    for reason in [
        "did you mean `Guard`?",
        "`blade` fits `BladeStrike` and `BladeOfBlood`",
        "`99` is none of the legal actions",
        "`Heal` would not be legal: it costs 60 mp, but the player has 40",
    ] {
        assert!(ran.stderr.contains(reason), "{reason} is not in\n{}", ran.stderr);
    }
    assert!(recording.contains("first:  Heal Guard Guard\n"), "{recording}");
}

#[test]
fn the_screen_has_the_board_the_stats_and_the_costs() {
    let (ran, _) = play("battle", ["human", "random"], "");
    for part in ["F . . S", "(1, 0)  100  100", "WindScar      50 mp", "Heal          60 mp"] {
        assert!(ran.stderr.contains(part), "{part} is not in\n{}", ran.stderr);
    }
    assert!(!ran.stderr.contains("PoisonPowder"));
}

#[test]
fn resigning_loses_and_leaving_does_not() {
    let (resigned, recording) = play("tron", ["human", "random"], "down\nresign\n");
    let resigned = resigned.json();
    assert_eq!((&resigned["winner"], &resigned["players"]["r"]["forfeit"]), (&"g".into(), &"resign".into()));
    assert!(resigned["players"]["r"]["fault"].is_null());
    assert!(recording.contains("r: DOWN !resign\n"), "{recording}");
    for typed in ["down\nquit\n", "down\n"] {
        let left = play("tron", ["human", "random"], typed).0.json();
        assert_eq!((&left["result"], &left["steps"]), (&"unfinished".into(), &1.into()));
    }
}

#[test]
fn input_without_end_or_sense_does_not_hang() {
    let (ran, _) = play("tron", ["human", "random"], &"\0".repeat(100_000));
    assert_eq!(ran.json()["result"], "unfinished");
    let (ran, _) =
        play("reversi", ["human", "random"], "((((\n)\n-\n\u{1b}[2J\né é\nplace\nplace 1\n0 0 0\n");
    assert!(!ran.stderr.contains('\u{1b}'));
    assert_eq!(ran.json()["steps"], 0);
}

#[test]
fn a_later_step_may_be_planned_against_the_forecast() {
    let (ran, recording) = play("battle", ["human", "random"], "heal heal\nheal! guard\n");
    assert!(ran.stderr.replace('\n', " ").contains("put `!` after it to plan it anyway"), "{}", ran.stderr);
    assert!(recording.contains("first:  Heal Heal"), "{recording}");
    assert!(!ran.stderr.contains("made-up"));
}

#[test]
fn a_forecast_says_when_its_draws_are_made_up() {
    let workspace = Workspace::new();
    let rules = "game \"Dig\"\nplayer ann\nturns simultaneous, 2 steps\nstat gold = 0\n\
                 action Dig { gold += random(1 to 6) }\nend when step == 2\n";
    workspace.write("dig.rules", rules);
    let ran = workspace.run_with_input(&["play", "dig.rules", "human"], "dig\ndig\n");
    assert_eq!(ran.stderr.matches("made-up random draws").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_half_typed_wish_gets_the_rest_spelt_out() {
    let (ran, _) = play("reversi", ["human", "random"], "q\nplace\n");
    for hint in ["`quit` leaves the match", "as in `Place((2, 3))`"] {
        assert!(ran.stderr.replace('\n', " ").contains(hint), "{hint} is not in\n{}", ran.stderr);
    }
}

#[test]
fn members_are_typed_by_name_or_by_its_start() {
    for typed in ["Walk(archer, (0, 1))", "walk archer 0 1", "walk Archer (0,1)", "w a 0 1", "archer 0 1"] {
        let (_, recording) = play("squads", ["human", "random"], &format!("{typed}\n"));
        assert!(recording.contains(" Walk(archer, (0, 1))\n"), "{typed:?} gave\n{recording}");
    }
}

#[test]
fn several_actions_with_values_can_share_a_line() {
    let (_, recording) =
        play("squads", ["human", "random"], "walk archer 0 1, w k 1 1 Walk(healer, (2, 1)) m k done\n");
    let turn = "Walk(archer, (0, 1)) Walk(knight, (1, 1)) Walk(healer, (2, 1)) Mend(knight) Done";
    assert!(recording.contains(turn), "{recording}");
    // A spare number is a slip, and not the next action.
    assert_eq!(play("squads", ["human", "random"], "walk archer 0 1 1\n").0.json()["steps"], 0);
}

#[test]
fn a_mistake_about_a_member_is_explained() {
    let (ran, _) = play("squads", ["human", "random"], "walk a\nwalk arcer 0 1\nattack a a done\n");
    for reason in [
        "as in `Walk(archer, (0, 1))`",
        "did you mean `archer`?",
        "`Attack(archer, archer)` is not legal now",
    ] {
        assert!(ran.stderr.replace('\n', " ").contains(reason), "{reason} is not in\n{}", ran.stderr);
    }
    let workspace = Workspace::new();
    let rules = "game \"Pets\"\nkind pet { cat, cattle, cow }\nplayer ann\nstat own: pet = nothing\nturns alternate\n\
                 action Buy(p in pet) { own = p }\nend when ann.own != nothing\n";
    workspace.write("pets.rules", rules);
    let ran = workspace.run_with_input(&["play", "pets.rules", "human", "--json"], "buy ca\nbuy cat\n");
    assert!(ran.stderr.contains("`ca` fits `cat` and `cattle`"), "{}", ran.stderr);
    assert_eq!(ran.json()["players"]["ann"]["stats"]["own"], "cat");
}

#[test]
fn cells_are_typed_in_the_games_coordinates() {
    let workspace = Workspace::new();
    let rules = "game \"Hop\"\nboard 3 by 3\ncoordinates a1\nplayer ann\nstat pos = (2, 0)\nturns alternate\n\
                 action Hop(source in board, target in board) {\n when source == pos\n pos = target\n}\n";
    workspace.write("hop.rules", rules);
    let typed = "a1 b2\nhop b2 c2\nhop a1 a2\nhop 1 2 0 2\n";
    let ran = workspace.run_with_input(&["play", "hop.rules", "human", "--json"], typed);
    assert!(ran.stderr.contains("`Hop(a1, a2)` is not legal now"), "{}", ran.stderr);
    let result = ran.json();
    assert_eq!((&result["steps"], &result["players"]["ann"]["stats"]["pos"]), (&3.into(), &[0, 2].into()));
}

/// Both players of chess are typed, and the recording is returned with the prompts on one line.
fn type_chess(typed: &str) -> (String, String) {
    let (ran, recording) = play("chess", ["human", "human"], typed);
    (ran.stderr.replace('\n', " "), recording.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_move_is_typed_as_its_two_cells() {
    let (_, recording) = type_chess("e2 e4\nE7 E5\ng1f3 f1-c4\nmove b8c6\nG8, F6\ne1 g1 d2 d4\na7 a6\n");
    assert!(recording.contains("Move(e2, e4) Move(g1, f3) Move(f1, c4) Castle(e1, g1)"), "{recording}");
    assert!(
        recording.contains("Move(e7, e5) Move(b8, c6) Move(g8, f6) Move(a7, a6) white: Move(d2, d4)"),
        "{recording}"
    );
}

#[test]
fn a_promotion_takes_a_member_by_its_name_its_start_or_its_character() {
    let workspace = Workspace::new();
    workspace.write("pawns.txt", "........\nPPPP....\n.......p\n.......P\nK......k\n");
    let typed = "a4 a5\na4 a5 queen b4b5r c4 c5 n Promote(d4, d5, bishop)\nh1g1 g1f1 f1g1 g1f1\n";
    let arguments =
        ["play", "chess", "human", "human", "--map", "pawns.txt", "--record", "m.match", "--json"];
    let ran = workspace.run_with_input(&arguments, typed);
    assert!(
        ran.stderr.contains("`a4 a5` needs more values, as in `Promote(a4, a5, knight)`"),
        "{}",
        ran.stderr
    );
    let recording = std::fs::read_to_string(workspace.path().join("m.match")).unwrap();
    for promotion in ["(a4, a5, queen)", "(b4, b5, rook)", "(c4, c5, knight)", "(d4, d5, bishop)"] {
        assert!(recording.contains(promotion), "{recording}{}", ran.stderr);
    }
}

#[test]
fn cells_with_no_name_before_them_get_the_most_telling_refusal() {
    let (prompts, _) = type_chess("e2 e5\ne1 g1\ne2\ne2 e9\ne2 e4\ne7 e5\nf1 b5\nd7 d6\n");
    for reason in [
        "`Move(e2, e5)` is not legal now: e5 is not in `targets(from)`",
        "`Castle(e1, g1)` is not legal now: `corner in sight(from, way)` is false",
        "`e2` needs more values, as in `Move(e2, e4)`",
        "`e9`",
        "`Move(d7, d6)` is not legal now: `not in_check` would be false afterwards",
    ] {
        assert!(prompts.contains(reason), "{reason} is not in\n{prompts}");
    }
}

#[test]
fn a_stone_is_typed_as_its_cell() {
    for game in ["go", "hex"] {
        let (ran, recording) = play(game, ["human", "human"], "c3 D4\nc3\ne5\nf6\n");
        assert!(ran.stderr.contains("`Place(c3)` is not legal now: c3 is not in"), "{}", ran.stderr);
        assert!(recording.contains("Place(c3) Place(d4)\n"), "{recording}");
        assert!(recording.contains("Place(e5) Place(f6)\n"), "{recording}");
    }
}

#[test]
fn a_direction_on_hexagons_is_typed_by_its_name() {
    let workspace = Workspace::new();
    let rules = "game \"Bee\"\nboard 2 by 2\ngrid hex\ncoordinates a1\nplayer bee\nstat pos = a1\nturns alternate\n\
                 action Fly(way in sides) {\nwhen pos + way in board\npos += way\n}\nend when step == 3\n";
    workspace.write("bee.rules", rules);
    let typed = "down_left\nup_right\nfly Down_Right\nleft\n";
    let ran = workspace.run_with_input(&["play", "bee.rules", "human", "--record", "m.match"], typed);
    assert!(ran.stderr.contains("`Fly(down_left)` is not legal now"), "{}", ran.stderr);
    let recording = std::fs::read_to_string(workspace.path().join("m.match")).unwrap();
    assert!(recording.contains("Fly(up_right) Fly(down_right) Fly(left)"), "{recording}");
}

#[test]
fn undo_takes_back_the_last_choice_and_all_that_followed() {
    let cases = [
        ("connect_four", "3\n4\nundo\n5\n", "3\n5\n"),
        ("connect_four", "undo\n3\n4\nundo\nundo\n2\n", "2\n"),
        ("battle", "g g g\nmr\nundo\nmu mu mu\n", "g g g\nmu mu mu\n"),
        ("battle", "g g g\nundo\nmu mu mu\n", "mu mu mu\n"),
    ];
    for (game, typed, direct) in cases {
        let own_plays = |typed| {
            let (ran, recording) = play(game, ["human", "random"], typed);
            assert!(!recording.contains("opening"), "{recording}");
            let is_own = |line: &&str| line.starts_with("x:") || line.starts_with("first:");
            (recording.lines().filter(is_own).collect::<String>(), ran.json()["steps"].clone())
        };
        assert_eq!(own_plays(typed), own_plays(direct), "{typed:?}");
    }
}

#[test]
fn a_hint_names_the_action_and_says_how_sure_it_is() {
    let (ran, _) = play("connect_four", ["human", "human"], "3\n0\n3\n0\n3\n0\nhint\n");
    assert!(ran.stderr.contains("Drop(3) is sure to win"), "{}", ran.stderr);
    let (ran, _) = play("battle", ["human", "random"], "guard\nhint\n");
    assert!(ran.stderr.contains("is likely best") || ran.stderr.contains("% of the time"), "{}", ran.stderr);
}
