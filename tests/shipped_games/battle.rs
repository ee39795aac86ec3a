//! Holds the battle's rule file to the model, step by step and through `judge`.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use gridlaw::{Cell, Game, Match, Outcome, Value};

use super::battle_model::{Battle, COMMON_DEEDS, Deed, Rules, STANDARD};
use crate::support::read;
use crate::support::{self, Workspace};

type Menu = Vec<(&'static str, Deed)>;

fn shipped_menus() -> [Menu; 2] {
    let skill = |damage, cost, range: &[u8; 9]| Deed::Skill { damage, cost, range: *range };
    let first = vec![
        ("BladeStrike", skill(30, 25, b".#..#..#.")),
        ("WindScar", skill(50, 50, b"....#.###")),
        ("BladeOfBlood", skill(25, 25, b".#.###.#.")),
    ];
    let second = vec![("PoisonPowder", skill(30, 20, b".#..#..#."))];
    [first, second].map(|skills| [COMMON_DEEDS.to_vec(), skills].concat())
}

/// Any deed, affordable or not. Skills are favoured so that battles end.
fn pick(menu: &Menu, random: &mut Rng) -> (&'static str, Deed) {
    let lowest = if random.u8(..3) == 0 { COMMON_DEEDS.len() } else { 0 };
    menu[random.usize(lowest..menu.len())]
}

fn assert_same_fighter(state: &mut Match, model: &Battle, seat: usize, menu: &Menu, seed: u64) {
    let fighter = model.fighters[seat];
    let place = Cell { row: fighter.row as usize, col: fighter.col as usize };
    let stats = ["pos", "hp", "mp"].map(|name| state.stat(seat, name).unwrap());
    assert_eq!(
        stats,
        [Value::Cell(Some(place)), Value::Int(fighter.hp), Value::Int(fighter.mp)],
        "seed {seed}"
    );

    let legal = state.legal_actions(seat).unwrap();
    let legal: BTreeSet<String> = legal.into_iter().map(|action| state.game().action_name(action)).collect();
    let is_on = model.outcome() == Outcome::Unfinished;
    let affordable = menu.iter().filter(|(_, deed)| is_on && model.can_afford(seat, *deed));
    assert_eq!(legal, affordable.map(|(name, _)| name.to_string()).collect(), "seed {seed}");
}

#[test]
fn random_matches_agree_with_the_model() {
    let (game, menus) = (Game::load("battle").unwrap(), shipped_menus());
    let (mut outcomes, mut wasted) = (HashSet::new(), 0);
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let (mut state, mut model) = (game.start(0).unwrap(), Battle::new(STANDARD));
        while !state.is_over() && state.steps() < 200 {
            let picks = [0, 1].map(|seat| pick(&menus[seat], &mut random));
            wasted += (0..2).filter(|&seat| !model.can_afford(seat, picks[seat].1)).count();
            state.step(&[0, 1].map(|seat| Some(game.action(seat, picks[seat].0).unwrap()))).unwrap();
            model.play_pair(picks.map(|(_, deed)| deed));
            assert_eq!(state.outcome(), model.outcome(), "seed {seed}");
            for (seat, menu) in menus.iter().enumerate() {
                assert_same_fighter(&mut state, &model, seat, menu, seed);
            }
        }
        outcomes.insert(state.outcome());
    }
    assert!(wasted > 0 && outcomes.contains(&Outcome::Win(0)) && outcomes.contains(&Outcome::Win(1)));
}

/// No stat shows who acted first on a tie, so a variant notes who acted last.
#[test]
fn a_pair_is_played_by_priority_and_on_a_tie_by_seat() {
    let noting = read("rules/battle.rules")
        .replace("  shield = block\n", "  shield = block\n  last = me\n")
        .replace("  pos = slide(pos, way)\n", "  pos = slide(pos, way)\n  last = me\n")
        .replace("  mp += charge\n", "  mp += charge\n  last = me\n")
        .replace("  cost mp: energy\n", "  cost mp: energy\n  last = me\n")
        .replace("  hp += healing\n", "  hp += healing\n  last = me\n")
        .replace("PoisonPowder for second", "PoisonPowder");
    let game = support::game(&(noting + "var last = first\n"));
    let order = ["Guard", "MoveUp", "EnergyUp", "PoisonPowder", "Heal"];
    for (first_rank, first) in order.iter().enumerate() {
        for (second_rank, second) in order.iter().enumerate() {
            let mut state = game.start(0).unwrap();
            state.step(&[game.action(0, first).ok(), game.action(1, second).ok()]).unwrap();
            let last = if first_rank > second_rank { "first" } else { "second" };
            assert_eq!(state.var("last"), Some(Value::Player(last.to_owned())), "{first} and {second}");
        }
    }
}

const ROUNDS: usize = 30;

/// One case of the judge's input.
struct Case {
    text: String,
    pairs: Vec<[Deed; 2]>,
}

impl Case {
    fn random(random: &mut Rng) -> Case {
        let counts = [random.usize(1..=5), random.usize(1..=5)];
        let mut text = format!("{ROUNDS} {} {}\n", counts[0], counts[1]);
        let mut menus = [COMMON_DEEDS.to_vec(), COMMON_DEEDS.to_vec()];
        for (menu, count) in menus.iter_mut().zip(counts) {
            for name in ["Jab", "Hook", "Kick", "Sweep", "Throw"].into_iter().take(count) {
                let (damage, cost) = (random.i64(0..=100), random.i64(0..=100));
                let range: [u8; 9] = std::array::from_fn(|_| if random.u8(..4) == 0 { b'.' } else { b'#' });
                let marks = str::from_utf8(&range).unwrap();
                text += &format!("{name} {damage} {cost} {} {} {}\n", &marks[..3], &marks[3..6], &marks[6..]);
                menu.push((name, Deed::Skill { damage, cost, range }));
            }
        }
        let mut pairs = Vec::new();
        for _ in 0..ROUNDS {
            let plans = menus.each_ref().map(|menu| [(); 3].map(|()| pick(menu, random)));
            text.extend(plans.as_flattened().iter().flat_map(|(name, _)| [name, "\n"]));
            pairs.extend((0..3).map(|pair| plans.map(|plan| plan[pair].1)));
        }
        Case { text, pairs }
    }

    /// What the judge should say, if the battle ends.
    fn verdict(&self, rules: Rules) -> Option<String> {
        let mut model = Battle::new(rules);
        for &pair in &self.pairs {
            model.play_pair(pair);
            match model.outcome() {
                Outcome::Unfinished => {}
                Outcome::Win(seat) => {
                    let (role, winner) = (["first", "second"][seat], model.fighters[seat]);
                    return Some(format!("The {role} role wins. {} {}", winner.hp, winner.mp));
                }
                _ => return Some("Draw Game!".to_owned()),
            }
        }
        None
    }
}

#[track_caller]
fn assert_judge_follows(rules: Rules, workspace: &Workspace, flags: &[&str]) {
    let mut random = Rng::with_seed(1571);
    let ending = |case: Case| Some((case.verdict(rules)?, case));
    let cases: Vec<_> = (0..400).map(|_| Case::random(&mut random)).filter_map(ending).collect();
    let shows_the_change =
        cases.iter().any(|(verdict, case)| case.verdict(STANDARD).as_ref() != Some(verdict));
    assert_eq!(shows_the_change, !flags.is_empty());

    let (mut input, mut expected) = (format!("{}\n", cases.len()), String::new());
    for (index, (verdict, case)) in cases.iter().enumerate() {
        input += &case.text;
        expected += &format!("Case #{}: {verdict}\n", index + 1);
    }
    assert_eq!(workspace.run_with_input(&[&["judge"], flags].concat(), input).success(), expected);
}

#[test]
fn judge_agrees_with_the_model_on_random_skills() {
    assert_judge_follows(STANDARD, &Workspace::new(), &[]);
}

#[test]
fn judge_follows_each_setting() {
    let workspace = Workspace::new();
    assert_judge_follows(Rules { block: 40, ..STANDARD }, &workspace, &["--set", "block=40"]);
    assert_judge_follows(Rules { charge: 33, ..STANDARD }, &workspace, &["--set", "charge=33"]);
    assert_judge_follows(Rules { healing: 7, ..STANDARD }, &workspace, &["--set", "healing=7"]);
    let cheap = Rules { heal_cost: 25, regen: 4, ..STANDARD };
    assert_judge_follows(cheap, &workspace, &["--set", "heal_cost=25", "--set", "regen=4"]);
}

#[test]
fn judge_follows_each_edit_of_the_rule_file() {
    let edits = [
        ("param regen = 15", "param regen = 30", Rules { regen: 30, ..STANDARD }),
        ("lose when hp <= 0", "lose when hp <= 20", Rules { down_at: 20, ..STANDARD }),
        ("attack > heal", "heal > attack", Rules { heals_before_skills: true, ..STANDARD }),
    ];
    let workspace = Workspace::new();
    for (old, new, rules) in edits {
        workspace.write("edited.rules", read("rules/battle.rules").replace(old, new));
        assert_judge_follows(rules, &workspace, &["--rules", "edited.rules"]);
    }
}
