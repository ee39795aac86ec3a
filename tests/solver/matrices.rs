//! Simultaneous moves. A value is right if neither printed strategy can be beaten by it.

use super::{SIX_DIGITS, assert_value, solve, strategy};

/// A game in which `a` wins with the given chances in a hundred.
fn rules(chances: &[Vec<u32>]) -> String {
    let entries = chances.iter().enumerate().flat_map(|(row, chances)| {
        chances.iter().enumerate().map(move |(col, chance)| format!("  odds[({row}, {col})] = {chance}\n"))
    });
    format!(
        "game \"Matrix\"
        board {} by {}
        player a
        player b
        stat pick = 0
        layer odds = 0
        on start {{\n{}}}
        action Row(n in 0 to rows - 1) for a {{ pick = n }}
        action Col(n in 0 to cols - 1) for b {{ pick = n }}
        after round {{ if random(1 to 100) <= odds[(a.pick, b.pick)] {{ win a }} else {{ win b }} }}",
        chances.len(),
        chances[0].len(),
        entries.collect::<String>()
    )
}

#[test]
fn no_reply_gains_against_either_strategy_in_random_matrices() {
    let mut rng = fastrand::Rng::with_seed(1);
    for number in 0..30 {
        // Coarse payoffs give many ties, which are hard on the simplex method.
        let (rows, cols, grain) = (rng.usize(2..14), rng.usize(2..14), [1, 50, 100][number % 3]);
        let chances: Vec<Vec<u32>> =
            (0..rows).map(|_| (0..cols).map(|_| grain * rng.u32(0..=100 / grain)).collect()).collect();
        let solution = solve(&rules(&chances));
        let mix = |player| -> Vec<(usize, f64)> {
            let index = |name: &str| name[4..name.len() - 1].parse().unwrap();
            strategy(&solution, player).iter().map(|(name, share)| (index(name), *share)).collect()
        };
        let payoff = |row: usize, col: usize| f64::from(chances[row][col]) / 50.0 - 1.0;
        let against_a =
            (0..cols).map(|col| mix("a").iter().map(|&(row, share)| share * payoff(row, col)).sum());
        let against_b =
            (0..rows).map(|row| mix("b").iter().map(|&(col, share)| share * payoff(row, col)).sum());
        assert_value(&solution, against_a.fold(1.0, f64::min));
        assert_value(&solution, against_b.fold(-1.0, f64::max));
    }
}

/// An inspector has one visit for some days, and wins by catching the cheat with it, or if neither ever acts.
#[test]
fn a_game_of_several_mixed_steps_has_its_known_value() {
    for days in 2..6 {
        let inspection = format!(
            "game \"Inspection\"
            player inspector
            player cheat
            stat acts = false
            action Act {{ acts = true }}
            action Rest {{ }}
            after round {{
              if inspector.acts and cheat.acts {{ win inspector }} else if inspector.acts or cheat.acts {{ win cheat }}
            }}
            win when me == inspector and step > {days}"
        );
        // With v for the later days, the matrix is [[1, -1], [-1, v]], whose value is (v - 1) / (v + 3).
        let value = (0..days).fold(1.0, |later: f64, _| (later - 1.0) / (later + 3.0));
        assert_value(&solve(&inspection), value);
    }
}

#[test]
fn a_tie_that_is_played_again_is_valued_through_its_cycle() {
    let solution = solve(
        "game \"Hands\"
        player a
        player b
        stat hand = 0
        action Show(shape in 0 to 2) { hand = shape }
        after round {
          if a.hand == (b.hand + 1) % 3 { win a } else if b.hand == (a.hand + 1) % 3 { win b }
          for p in players { p.hand = 0 }
        }",
    );
    assert_value(&solution, 0.0);
    assert!(strategy(&solution, "a").iter().all(|(_, share)| (share - 1.0 / 3.0).abs() < SIX_DIGITS));
}
