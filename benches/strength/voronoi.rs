//! Runs `baselines/voronoi.c` as an agent, over the `waterloo` protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use gridlaw::{Agent, Cell, Error, Reply, Turn, Value};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("voronoi");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baselines/voronoi.c");
    let built = Command::new("cc").arg("-O2").arg("-o").arg(&program).arg(source).status();
    assert!(built.is_ok_and(|status| status.success()), "a C compiler, `cc`, must build the Tron bot");
    program
});

pub struct Voronoi(Child);

impl Voronoi {
    pub fn start() -> Voronoi {
        Voronoi(
            Command::new(&*PROGRAM)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .expect("the bot starts"),
        )
    }
}

impl Agent for Voronoi {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let input = self.0.stdin.as_mut().expect("the input is piped");
        input.write_all(board(turn).as_bytes()).expect("the bot reads its board");
        let mut answer = String::new();
        let output = self.0.stdout.as_mut().expect("the output is piped");
        BufReader::new(output).read_line(&mut answer).expect("the bot answers");
        let way = ["UP", "RIGHT", "DOWN", "LEFT"]
            [answer.trim().parse::<usize>().expect("the answer is a number") - 1];
        Ok(Reply::Act(turn.game().action(turn.seat(), way)?))
    }
}

impl Drop for Voronoi {
    /// Waiting closes the bot's input, which ends it.
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}

fn board(turn: &Turn) -> String {
    let (rows, cols) = turn.game().board_size().expect("Tron has a board");
    let mut lines = vec![vec![' '; cols]; rows];
    let mut draw = |cell: Cell, mark: char| lines[cell.row][cell.col] = mark;
    let walls = turn.game().schema().terrains.iter().filter(|terrain| terrain.name == "wall");
    walls.flat_map(|wall| wall.cells()).for_each(|cell| draw(cell, '#'));
    for trail in turn.observation().values("trail").expect("Tron has trails") {
        let Value::Cells(cells) = trail else { panic!("a trail is a set of cells") };
        cells.into_iter().for_each(|cell| draw(cell, '#'));
    }
    for (seat, pos) in turn.observation().values("pos").expect("Tron has bikes").into_iter().enumerate() {
        let Value::Cell(Some(cell)) = pos else { panic!("a bike is on the board") };
        draw(cell, if seat == turn.seat() { '1' } else { '2' });
    }
    let lines: Vec<String> = lines.into_iter().map(String::from_iter).collect();
    format!("{cols} {rows}\n{}\n", lines.join("\n"))
}
