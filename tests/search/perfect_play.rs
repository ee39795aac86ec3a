//! Tic-tac-toe against a minimax that shares nothing with the engine.

use std::collections::HashMap;

use super::play_command::PlayCommand;

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A bit for each cell, row by row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Position {
    mover: u16,
    waiter: u16,
}

impl Position {
    fn after(self, cell: u16) -> Position {
        Position { mover: self.waiter, waiter: self.mover | 1 << cell }
    }

    fn free_cells(self) -> impl Iterator<Item = u16> {
        (0..9).filter(move |cell| (self.mover | self.waiter) >> cell & 1 == 0)
    }

    /// The result of perfect play for the player to move: 1 for a win, 0 for a draw, and -1 for a loss.
    fn value(self, known: &mut HashMap<Position, i8>) -> i8 {
        if LINES.iter().any(|line| line & !self.waiter == 0) {
            return -1;
        } else if let Some(&value) = known.get(&self) {
            return value;
        }
        let value = self.free_cells().map(|cell| -self.after(cell).value(known)).max().unwrap_or(0);
        known.insert(self, value);
        value
    }
}

/// The cells that were marked, in order.
fn moves(command: &PlayCommand, agents: &str, seed: u64) -> Vec<u16> {
    command.run(&format!("{agents} --record out.match"), seed).success();
    let recording = std::fs::read_to_string(command.workspace.path().join("out.match")).unwrap();
    let cells_of = |player: &str| -> Vec<u16> {
        let lines = recording.lines().filter(|line| line.starts_with(player));
        let digits: Vec<u16> = lines
            .flat_map(str::bytes)
            .filter(u8::is_ascii_digit)
            .map(|digit| (digit - b'0').into())
            .collect();
        digits.chunks(2).map(|pair| 3 * pair[0] + pair[1]).collect()
    };
    let cells = [cells_of("x:"), cells_of("o:")];
    (0..9).map_while(|step| cells[step % 2].get(step / 2).copied()).collect()
}

/// A player whose every move keeps the position's value cannot lose, even to a perfect one.
#[test]
fn every_move_is_one_that_a_perfect_player_might_make() {
    assert_perfect(&PlayCommand::shipped("tic_tac_toe"), "mcts:iterations=10000");
}

#[test]
fn a_misleading_estimate_does_not_spoil_a_search_that_sees_to_the_end() {
    let command = PlayCommand::variant_of("tic_tac_toe", "estimate -10 * count(marks & (1, 1))");
    assert_perfect(&command, "search:nodes=100000");
}

fn assert_perfect(command: &PlayCommand, agent: &str) {
    let mut known = HashMap::new();
    for agents in [[agent, "random"], ["random", agent], [agent, agent]] {
        for seed in 0..15 {
            let moves = moves(command, &agents.join(" "), seed);
            assert!(moves.len() >= 5);
            let mut position = Position::default();
            for (step, &cell) in moves.iter().enumerate() {
                let is_perfect = -position.after(cell).value(&mut known) == position.value(&mut known);
                assert!(is_perfect || agents[step % 2] != agent, "{agents:?}, seed {seed}: {moves:?}");
                position = position.after(cell);
            }
        }
    }
}
