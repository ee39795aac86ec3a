//! One round of the battle, planned blind, against the model of the battle.

use super::{assert_value, solve, strategy};
use crate::shipped_games::battle_model::{Battle, COMMON_DEEDS, Deed, Fighter, STANDARD};

fn deeds(seat: usize) -> Vec<(&'static str, Deed)> {
    let skill = |name, damage, cost, range: &[u8; 9]| (name, Deed::Skill { damage, cost, range: *range });
    let skills = match seat {
        0 => vec![
            skill("BladeStrike", 30, 25, b".#..#..#."),
            skill("WindScar", 50, 50, b"....#.###"),
            skill("BladeOfBlood", 25, 25, b".#.###.#."),
        ],
        _ => vec![skill("PoisonPowder", 30, 20, b".#..#..#.")],
    };
    COMMON_DEEDS.into_iter().chain(skills).collect()
}

/// What the first fighter gains if whoever has more HP after the round wins.
fn payoff(plans: [[Deed; 3]; 2], second: Fighter) -> f64 {
    let mut battle = Battle::new(STANDARD);
    battle.fighters[1] = second;
    for (first, second) in plans[0].into_iter().zip(plans[1]) {
        if battle.outcome() == gridlaw::Outcome::Unfinished {
            battle.play_pair([first, second]);
        }
    }
    (battle.fighters[0].hp - battle.fighters[1].hp).signum() as f64
}

#[test]
fn no_plan_gains_against_either_strategy() {
    // From its usual start, the second fighter can force a draw. Close by and tired, it must mix.
    for (col, mp) in [(3, 100), (1, 20)] {
        let rules = format!(
            "game \"One round\" extends battle\noverride player second {{ pos = (1, {col}), mp = {mp} }}\nend when round > 1\nscore hp"
        );
        assert_unbeatable(&solve(&rules), Fighter { row: 1, col, hp: 100, mp });
    }
}

fn assert_unbeatable(solution: &serde_json::Value, second: Fighter) {
    for (seat, player) in ["first", "second"].into_iter().enumerate() {
        let (own, other) = (deeds(seat), deeds(1 - seat));
        let deed = |name: &str| own.iter().find(|(known, _)| *known == name).unwrap().1;
        let mix: Vec<([Deed; 3], f64)> = (strategy(solution, player).iter())
            .map(|(plan, share)| {
                (plan.split(' ').map(deed).collect::<Vec<_>>().try_into().ok().unwrap(), *share)
            })
            .collect();
        let count = other.len();
        let replies = (0..count.pow(3))
            .map(|n| [n % count, n / count % count, n / count / count].map(|at| other[at].1));
        let against = |reply: [Deed; 3]| -> f64 {
            mix.iter()
                .map(|&(plan, share)| {
                    share * payoff(if seat == 0 { [plan, reply] } else { [reply, plan] }, second)
                })
                .sum()
        };
        let results = replies.map(against);
        assert_value(
            solution,
            if seat == 0 { results.fold(1.0, f64::min) } else { results.fold(-1.0, f64::max) },
        );
    }
}
