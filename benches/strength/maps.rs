//! Tron maps that nobody has tuned for.

use gridlaw::Source;

/// A room of 13 to 25 cells a side with some straight walls. It looks the same after half a turn, so neither bike has an edge.
pub fn generated(seed: u64) -> Source {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (rows, cols) = (rng.usize(13..=25), rng.usize(13..=25));
    let is_border = |row, col| row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
    let mut cells: Vec<char> =
        (0..rows * cols).map(|at| if is_border(at / cols, at % cols) { '#' } else { '-' }).collect();
    let mut draw = |row: usize, col: usize, [one, opposite]: [char; 2]| {
        cells[row * cols + col] = one;
        cells[rows * cols - 1 - (row * cols + col)] = opposite;
    };
    for _ in 0..rng.usize(0..=rows * cols / 50) {
        let (row, col, is_across) = (rng.usize(2..rows - 2), rng.usize(2..cols - 2), rng.bool());
        for along in 0..rng.usize(1..=5) {
            let (row, col) = if is_across { (row, col + along) } else { (row + along, col) };
            draw(row.min(rows - 3), col.min(cols - 3), ['#', '#']);
        }
    }
    draw(1, rng.usize(1..cols - 1), ['r', 'g']);
    let lines: Vec<String> = cells.chunks(cols).map(String::from_iter).collect();
    Source::new("generated map", &lines.join("\n"))
}
