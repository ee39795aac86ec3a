//! Snake as Battlesnake's manual tells it, with each snake a list of parts. It shares nothing with the engine.

use std::collections::{BTreeSet, VecDeque};

/// A row and a column, which may be off the board.
pub type Point = (i64, i64);

pub const SIZE: i64 = 11;
pub const MOVES: [(&str, Point); 4] =
    [("Up", (-1, 0)), ("Down", (1, 0)), ("Left", (0, -1)), ("Right", (0, 1))];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Death {
    Starved,
    LeftTheBoard,
    BitItself,
    BitAnother,
    LostHeadToHead,
}

pub struct Snake {
    /// From head to tail. Stacked parts repeat a point.
    pub parts: VecDeque<Point>,
    pub health: i64,
    pub death: Option<Death>,
    last_move: Point,
}

impl Snake {
    pub fn head(&self) -> Point {
        self.parts[0]
    }

    pub fn body(&self) -> impl Iterator<Item = Point> {
        self.parts.iter().copied().skip(1)
    }

    pub fn ahead(&self, way: Point) -> Point {
        (self.head().0 + way.0, self.head().1 + way.1)
    }
}

pub fn is_on_board((row, col): Point) -> bool {
    (0..SIZE).contains(&row) && (0..SIZE).contains(&col)
}

pub struct Pit {
    pub snakes: [Snake; 4],
    pub food: BTreeSet<Point>,
    full_health: i64,
}

impl Pit {
    pub fn new(full_health: i64) -> Pit {
        let snake =
            |start| Snake { parts: [start; 3].into(), health: full_health, death: None, last_move: (-1, 0) };
        let food = [(0, 2), (2, 10), (5, 5), (8, 0), (10, 8)].into();
        Pit { snakes: [(1, 1), (1, 9), (9, 9), (9, 1)].map(snake), food, full_health }
    }

    pub fn living(&self) -> Vec<usize> {
        (0..4).filter(|&seat| self.snakes[seat].death.is_none()).collect()
    }

    pub fn has_snake_at(&self, point: Point) -> bool {
        self.snakes.iter().any(|snake| snake.death.is_none() && snake.parts.contains(&point))
    }

    pub fn move_and_feed(&mut self, ways: [Option<Point>; 4]) {
        let offered = self.food.clone();
        for seat in self.living() {
            let snake = &mut self.snakes[seat];
            snake.last_move = ways[seat].unwrap_or(snake.last_move);
            snake.parts.push_front(snake.ahead(snake.last_move));
            snake.parts.pop_back();
            snake.health -= 1;
            if offered.contains(&snake.head()) {
                snake.health = self.full_health;
                snake.parts.push_back(*snake.parts.back().unwrap());
                self.food.remove(&snake.head());
            }
        }
    }

    pub fn eliminate(&mut self) {
        for seat in self.living() {
            let snake = &mut self.snakes[seat];
            if snake.health <= 0 {
                snake.death = Some(Death::Starved);
            } else if !is_on_board(snake.head()) {
                snake.death = Some(Death::LeftTheBoard);
            }
        }
        let collisions: Vec<_> = self.living().into_iter().map(|seat| (seat, self.collision(seat))).collect();
        for (seat, death) in collisions {
            self.snakes[seat].death = death;
        }
    }

    fn collision(&self, seat: usize) -> Option<Death> {
        let snake = &self.snakes[seat];
        let others: Vec<&Snake> = self
            .living()
            .into_iter()
            .filter(|&other| other != seat)
            .map(|other| &self.snakes[other])
            .collect();
        let bites = |other: &Snake| other.body().any(|part| part == snake.head());
        if bites(snake) {
            Some(Death::BitItself)
        } else if others.iter().any(|other| bites(other)) {
            Some(Death::BitAnother)
        } else if others
            .iter()
            .any(|other| other.head() == snake.head() && other.parts.len() >= snake.parts.len())
        {
            Some(Death::LostHeadToHead)
        } else {
            None
        }
    }
}
