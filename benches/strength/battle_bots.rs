//! Two bots for the battle. They have its rules built in, and use the engine only to read the state and name actions.

use std::collections::HashMap;

use gridlaw::{Agent, Error, Observation, Reply, Turn, Value};

use Effect::{Charge, Guard, Heal, Move, Strike};

const ROUNDS_OF_FICTITIOUS_PLAY: usize = 5000;
/// What a point of MP is worth to the equilibrium bot, and what a win is, in HP.
const WORTH_OF_MP: f32 = 0.3;
const WORTH_OF_A_WIN: f32 = 150.0;

#[derive(Clone, Copy)]
enum Effect {
    Guard,
    Move(i32, i32),
    Charge,
    /// The damage, and the range's three rows.
    Strike(i32, [&'static str; 3]),
    Heal,
}

/// The name, the cost in MP, and the effect.
type Skill = (&'static str, i32, Effect);

const COMMON: [Skill; 9] = [
    ("Guard", 0, Guard),
    ("MoveUp", 0, Move(-1, 0)),
    ("MoveDown", 0, Move(1, 0)),
    ("MoveLeft", 0, Move(0, -1)),
    ("MoveRight", 0, Move(0, 1)),
    ("DoubleLeft", 0, Move(0, -2)),
    ("DoubleRight", 0, Move(0, 2)),
    ("EnergyUp", 0, Charge),
    ("Heal", 60, Heal),
];
const STRIKES: [&[Skill]; 2] = [
    &[
        ("BladeStrike", 25, Strike(30, [".#.", ".#.", ".#."])),
        ("WindScar", 50, Strike(50, ["...", ".#.", "###"])),
        ("BladeOfBlood", 25, Strike(25, [".#.", "###", ".#."])),
    ],
    &[("PoisonPowder", 20, Strike(30, [".#.", ".#.", ".#."]))],
];

type Plan = [&'static Skill; 3];

#[derive(Clone, Copy)]
struct Fighter {
    row: i32,
    col: i32,
    hp: i32,
    mp: i32,
}

impl Fighter {
    fn seen(seen: Observation, seat: usize) -> Fighter {
        let stat = |name| seen.values(name).expect("the battle has this stat").swap_remove(seat);
        let (Value::Cell(Some(pos)), Value::Int(hp), Value::Int(mp)) = (stat("pos"), stat("hp"), stat("mp"))
        else {
            panic!("a fighter has a cell and two numbers");
        };
        Fighter { row: pos.row as i32, col: pos.col as i32, hp: hp as i32, mp: mp as i32 }
    }

    /// What a skill does to its own user.
    fn after(self, &(_, cost, effect): &Skill) -> Fighter {
        match effect {
            Move(down, across) => {
                Fighter { row: (self.row + down).clamp(0, 2), col: (self.col + across).clamp(0, 3), ..self }
            }
            Charge => Fighter { mp: (self.mp + 15).min(100), ..self },
            Guard | Strike(..) | Heal => Fighter { mp: self.mp - cost, ..self },
        }
    }

    fn damage_to(self, foe: Fighter, effect: Effect) -> i32 {
        let Strike(damage, range) = effect else { return 0 };
        let (row, col) = (foe.row - self.row + 1, foe.col - self.col + 1);
        let is_near = (0..3).contains(&row) && (0..3).contains(&col);
        if is_near && range[row as usize].as_bytes()[col as usize] == b'#' { damage } else { 0 }
    }

    fn skills(self, seat: usize) -> impl Iterator<Item = &'static Skill> + Clone {
        COMMON.iter().chain(STRIKES[seat]).filter(move |(_, cost, _)| *cost <= self.mp)
    }

    fn plans(self, seat: usize) -> Vec<Plan> {
        let mut plans = Vec::new();
        for first in self.skills(seat) {
            for second in self.after(first).skills(seat) {
                plans
                    .extend(self.after(first).after(second).skills(seat).map(|third| [first, second, third]));
            }
        }
        plans
    }
}

/// Strikes as hard as it can if the foe stood in range as the round began. Otherwise it heals, charges or closes in.
pub struct Greedy;

impl Agent for Greedy {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let seat = turn.seat();
        let (me, foe) = (Fighter::seen(turn.forecast(), seat), Fighter::seen(turn.observation(), 1 - seat));
        let damage = |skill: &&Skill| me.damage_to(foe, skill.2);
        let distance =
            |skill: &&Skill| (me.after(skill).row - foe.row).abs() + (me.after(skill).col - foe.col).abs();
        let name = match me.skills(seat).max_by_key(damage).filter(|skill| damage(skill) > 0) {
            Some(strike) => strike.0,
            None if me.hp <= 60 && me.mp >= 60 => "Heal",
            None if me.mp < 30 => "EnergyUp",
            None => COMMON[1..7].iter().min_by_key(distance).expect("there are moves").0,
        };
        Ok(Reply::Act(turn.game().action(seat, name)?))
    }
}

/// Plays the equilibrium of one round, scored by HP and MP, which it finds by fictitious play.
#[derive(Default)]
pub struct Equilibrium {
    rng: fastrand::Rng,
    plan: Option<Plan>,
}

impl Agent for Equilibrium {
    fn start(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let (seat, step) = (turn.seat(), turn.planned().len());
        if step == 0 {
            let fighters = [0, 1].map(|seat| Fighter::seen(turn.observation(), seat));
            let replies = &fictitious_play(fighters)[seat];
            // The early replies were to poor guesses, so only the later half counts.
            self.plan = Some(replies[self.rng.usize(replies.len() / 2..replies.len())]);
        }
        let (name, ..) = self.plan.expect("the round has been planned")[step];
        Ok(Reply::Act(turn.game().action(seat, name)?))
    }
}

/// Each seat in turn plays its best reply to all that the other has played so far. Gives each seat's replies.
fn fictitious_play(fighters: [Fighter; 2]) -> [Vec<Plan>; 2] {
    let plans = [0, 1].map(|seat| fighters[seat].plans(seat));
    let mut totals = [0, 1].map(|seat| vec![0.0_f32; plans[seat].len()]);
    let mut gains_against: HashMap<(usize, usize), Vec<f32>> = HashMap::new();
    let mut replies = [Vec::new(), Vec::new()];
    for seat in (0..2 * ROUNDS_OF_FICTITIOUS_PLAY).map(|turn| turn % 2) {
        let best = totals[seat].iter().enumerate().max_by(|one, other| one.1.total_cmp(other.1));
        let (best, _) = best.expect("a fighter has a plan");
        let plan = plans[seat][best];
        replies[seat].push(plan);
        let gain = |&other: &Plan| {
            if seat == 0 { -score(fighters, [plan, other]) } else { score(fighters, [other, plan]) }
        };
        let gains =
            gains_against.entry((seat, best)).or_insert_with(|| plans[1 - seat].iter().map(gain).collect());
        totals[1 - seat].iter_mut().zip(gains).for_each(|(total, gain)| *total += *gain);
    }
    replies
}

/// How far the first fighter is ahead after a round.
fn score(mut fighters: [Fighter; 2], plans: [Plan; 2]) -> f32 {
    for skills in plans[0].into_iter().zip(plans[1]).map(<[&Skill; 2]>::from) {
        let moved = [0, 1].map(|seat| fighters[seat].after(skills[seat]));
        fighters = [0, 1].map(|seat| {
            let damage = moved[1 - seat].damage_to(moved[seat], skills[1 - seat].2);
            let hp = match skills[seat].2 {
                Guard => moved[seat].hp - (damage - 15).max(0),
                Heal => (moved[seat].hp - damage + 40).min(100),
                _ => moved[seat].hp - damage,
            };
            Fighter { hp, ..moved[seat] }
        });
        if fighters.iter().any(|fighter| fighter.hp <= 0) {
            return WORTH_OF_A_WIN * (f32::from(fighters[0].hp > 0) - f32::from(fighters[1].hp > 0));
        }
    }
    let [first, second] =
        fighters.map(|fighter| fighter.hp as f32 + WORTH_OF_MP * (fighter.mp + 15).min(100) as f32);
    first - second
}
