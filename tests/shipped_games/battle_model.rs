//! The battle in plain Rust, written from the problem's rules. It shares no logic with the engine.

use gridlaw::Outcome;

#[derive(Clone, Copy)]
pub struct Rules {
    pub block: i64,
    pub charge: i64,
    pub healing: i64,
    pub heal_cost: i64,
    pub regen: i64,
    /// A fighter with this much HP, or less, is down.
    pub down_at: i64,
    pub heals_before_skills: bool,
}

pub const STANDARD: Rules = Rules {
    block: 15,
    charge: 15,
    healing: 40,
    heal_cost: 60,
    regen: 15,
    down_at: 0,
    heals_before_skills: false,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Guard,
    Move {
        down: i64,
        right: i64,
    },
    EnergyUp,
    /// The range is three rows of three marks, run together.
    Skill {
        damage: i64,
        cost: i64,
        range: [u8; 9],
    },
    Heal,
}

pub const COMMON_DEEDS: [(&str, Deed); 9] = [
    ("Guard", Deed::Guard),
    ("MoveUp", Deed::Move { down: -1, right: 0 }),
    ("MoveDown", Deed::Move { down: 1, right: 0 }),
    ("MoveLeft", Deed::Move { down: 0, right: -1 }),
    ("MoveRight", Deed::Move { down: 0, right: 1 }),
    ("DoubleLeft", Deed::Move { down: 0, right: -2 }),
    ("DoubleRight", Deed::Move { down: 0, right: 2 }),
    ("EnergyUp", Deed::EnergyUp),
    ("Heal", Deed::Heal),
];

#[derive(Clone, Copy)]
pub struct Fighter {
    pub row: i64,
    pub col: i64,
    pub hp: i64,
    pub mp: i64,
}

#[derive(Clone)]
pub struct Battle {
    rules: Rules,
    pub fighters: [Fighter; 2],
    pairs_played: u32,
}

impl Battle {
    pub fn new(rules: Rules) -> Battle {
        Battle {
            rules,
            fighters: [0, 3].map(|col| Fighter { row: 1, col, hp: 100, mp: 100 }),
            pairs_played: 0,
        }
    }

    pub fn can_afford(&self, seat: usize, deed: Deed) -> bool {
        self.cost(deed) <= self.fighters[seat].mp
    }

    pub fn outcome(&self) -> Outcome {
        match self.fighters.map(|fighter| fighter.hp > self.rules.down_at) {
            [true, true] => Outcome::Unfinished,
            [true, false] => Outcome::Win(0),
            [false, true] => Outcome::Win(1),
            [false, false] => Outcome::Draw,
        }
    }

    pub fn play_pair(&mut self, deeds: [Deed; 2]) {
        let order = if self.rank(deeds[1]) < self.rank(deeds[0]) { [1, 0] } else { [0, 1] };
        for seat in order {
            if self.can_afford(seat, deeds[seat]) {
                self.perform(seat, deeds[seat], deeds[1 - seat] == Deed::Guard);
            }
        }
        self.pairs_played += 1;
        if self.pairs_played.is_multiple_of(3) && self.outcome() == Outcome::Unfinished {
            for fighter in &mut self.fighters {
                fighter.mp = (fighter.mp + self.rules.regen).min(100);
            }
        }
    }

    fn cost(&self, deed: Deed) -> i64 {
        match deed {
            Deed::Skill { cost, .. } => cost,
            Deed::Heal => self.rules.heal_cost,
            _ => 0,
        }
    }

    fn rank(&self, deed: Deed) -> u8 {
        match deed {
            Deed::Guard => 0,
            Deed::Move { .. } => 1,
            Deed::EnergyUp => 2,
            Deed::Heal if self.rules.heals_before_skills => 3,
            Deed::Skill { .. } => 4,
            Deed::Heal => 5,
        }
    }

    fn perform(&mut self, seat: usize, deed: Deed, foe_guards: bool) {
        let (mut me, mut foe) = (self.fighters[seat], self.fighters[1 - seat]);
        me.mp -= self.cost(deed);
        match deed {
            Deed::Guard => {}
            Deed::Move { down, right } => {
                me.row = (me.row + down).clamp(0, 2);
                me.col = (me.col + right).clamp(0, 3);
            }
            Deed::EnergyUp => me.mp = (me.mp + self.rules.charge).min(100),
            Deed::Heal => me.hp = (me.hp + self.rules.healing).min(100),
            Deed::Skill { damage, range, .. } => {
                let (row, col) = (foe.row - me.row + 1, foe.col - me.col + 1);
                if (0..3).contains(&row) && (0..3).contains(&col) && range[(3 * row + col) as usize] == b'#' {
                    foe.hp -= if foe_guards { (damage - self.rules.block).max(0) } else { damage };
                }
            }
        }
        self.fighters[seat] = me;
        self.fighters[1 - seat] = foe;
    }
}
