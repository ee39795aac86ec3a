//! `on stuck`, and the `draw` statement.

use gridlaw::{Code, Outcome};

use super::harness::{BACKENDS, game_on, plays, stops};

const FUEL: &str = "stat fuel = 1\naction Pass { cost fuel: 1 }";

#[test]
fn it_ends_the_match_on_the_step_that_leaves_a_player_stuck() {
    let rules = format!("turns alternate\n{FUEL}\non stuck {{ lose }}");
    plays(&rules, "a: Pass; expect unfinished; b: Pass; expect b wins");
    for backend in BACKENDS {
        let mut state = game_on(backend, &rules).start(0).unwrap();
        state.play_randomly(0, 100).unwrap();
        assert_eq!((state.steps(), state.outcome()), (2, Outcome::Win(1)), "{backend:?}");
    }
}

#[test]
fn it_runs_at_the_start() {
    plays(
        &format!("turns alternate\n{FUEL}\non start {{ a.fuel = 0 }}\non stuck {{ lose }}"),
        "expect b wins",
    );
}

#[test]
fn it_runs_on_the_state_that_given_makes() {
    let rules = format!("turns alternate\n{FUEL}\non stuck {{ lose }}");
    plays(&rules, "given a.fuel = 0; expect b wins");
}

#[test]
fn players_who_act_together_are_stuck_together() {
    plays(&format!("{FUEL}\non stuck {{ lose }}"), "a: Pass; b: Pass; expect draw");
    // Both are found stuck before either hook runs.
    plays(
        &format!("{FUEL}\non stuck {{ foe.fuel += 2 }}"),
        "a: Pass; b: Pass; expect a.fuel == 2 and b.fuel == 2",
    );
}

#[test]
fn the_next_player_is_asked_when_one_goes_out() {
    let rules = format!(
        "player a {{ fuel = 2 }}\nplayer b {{ fuel = 0 }}\nplayer c {{ fuel = 0 }}\nplayer d
         turns alternate\n{FUEL}\non stuck {{ lose }}"
    );
    for backend in BACKENDS {
        let mut state = game_on(backend, &rules).start(0).unwrap();
        state.play_randomly(0, 1).unwrap();
        assert_eq!(Vec::from_iter(state.acting()), [3]);
        state.play_randomly(0, 100).unwrap();
        assert_eq!((state.steps(), state.ranks().unwrap()), (3, vec![1, 4, 3, 2]), "{backend:?}");
    }
}

#[test]
fn it_may_free_the_player() {
    let rules = format!("turns alternate\n{FUEL}\nvar refills = 0\non stuck {{\nfuel = 2\nrefills += 1\n}}");
    plays(&rules, "a: Pass Pass; b: Pass; expect refills == 2 and a.fuel == 1 and b.fuel == 2");
}

#[test]
fn a_player_who_stays_stuck_meets_on_illegal() {
    let rules = format!("turns alternate\n{FUEL}\nstat log = 0\non stuck {{ log = 10 * log + 1 }}");
    let with_hook = format!("{rules}\non illegal {{ log = 10 * log + 2 }}");
    plays(&with_hook, "a: Pass -; b: Pass; expect a.log == 12 and b.log == 1");
    stops(Code::IllegalAction, &rules, "a: Pass Pass; b: Pass");
}

#[test]
fn the_steps_own_result_comes_first() {
    let rules = format!("turns alternate\n{FUEL}\non stuck {{ lose }}\ndraw when step == 2");
    plays(&rules, "a: Pass; b: Pass; expect draw");
}

#[test]
fn draw_yields_to_a_loss_a_win_and_an_end() {
    let rules =
        "stat points = 0\naction Offer {\ndraw\npoints += 1\n}\naction Quit { lose }\naction Claim { win }
        action Bank { points += 5 }\nend when b.points == 5\nscore points";
    plays(rules, "a: Offer; b: Pass; expect draw; expect a.points == 1");
    plays(rules, "a: Offer; b: Quit; expect a wins");
    plays(rules, "a: Offer; b: Claim; expect b wins");
    plays(rules, "a: Offer; b: Bank; expect b wins");
}

#[test]
fn draw_works_in_every_hook() {
    plays("on start { draw }", "expect draw");
    plays("after step { draw }", "a: Pass; b: Pass; expect draw");
    plays(
        "turns alternate, 2 steps\nafter round { draw }",
        "a: Pass; expect unfinished; b: Pass; expect draw",
    );
    plays("on illegal { draw }", "a: -; b: Pass; expect draw");
}

#[test]
fn draw_is_still_free_as_a_name() {
    let rules = "stat hand = 0\neffect draw() { hand += 1 }\naction Take { draw() }\naction Stop { draw }";
    plays(rules, "a: Take; b: Pass; expect a.hand == 1; expect unfinished; a: Stop; b: Pass; expect draw");
    plays("var draw = 0\naction Take { draw += 2 }", "a: Take; b: Pass; expect draw == 2; expect unfinished");
}
