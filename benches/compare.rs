//! `cargo bench`: runs gridlaw beside the hand-written baselines, and prints the ratios.
//!
//! Rivals take turns, and each keeps its best of several runs, as noise only ever slows a run down.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use gridlaw::{Backend, Game, Options};
use serde_json::Value;

const GAMES: [&str; 5] = ["battle", "tron", "connect_four", "breakthrough", "reversi"];
const IN_OPENSPIEL: [&str; 3] = ["connect_four", "breakthrough", "reversi"];
/// A shipped game or a file in `games/`, its settings, and OpenSpiel's game.
const BESIDE_OPENSPIEL: [(&str, &[&str], &str); 16] = [
    ("chess", &[], "chess"),
    ("go", &["size=9"], "go(board_size=9)"),
    ("go", &["size=19"], "go(board_size=19)"),
    ("checkers", &[], "checkers"),
    ("hex", &[], "hex(board_size=11)"),
    ("kalah", &[], "mancala"),
    ("chess.rules", &[], "chess"),
    ("go.rules", &["size=9"], "go(board_size=9)"),
    ("go.rules", &["size=19"], "go(board_size=19)"),
    ("quoridor.rules", &["size=9", "stock=10"], "quoridor(board_size=9,wall_count=10)"),
    ("ultimate.rules", &[], "ultimate_tic_tac_toe"),
    ("amazons.rules", &[], "amazons(board_size=10)"),
    ("dots_and_boxes.rules", &[], "dots_and_boxes(num_rows=5,num_cols=5)"),
    ("oshi_zumo.rules", &[], "turn_based_simultaneous_game(game=oshi_zumo(coins=50,size=3,min_bid=1))"),
    ("clobber.rules", &[], "clobber(rows=5,columns=6)"),
    ("pentago.rules", &[], "pentago"),
];
/// How many of OpenSpiel's matches are played for their length and result.
const SAMPLE: &str = "500";
const SECONDS: &str = "0.4";
const RUNS: usize = 3;

fn main() {
    let handwritten = build(
        "handwritten",
        "rustc",
        &["--edition", "2024", "-O", "-C", "target-cpu=native", "handwritten.rs"],
    );
    playouts(&handwritten.expect("rustc builds the baseline"));
    beside_openspiel();
    large_games();
    threads();
    large_board();
    memory();
    sweep();
    referee();
    match build("judge_scanf", "cc", &["-O2", "judge_scanf.c"]) {
        Some(baseline) => judge(&baseline),
        None => println!("judge: skipped, as there is no C compiler"),
    }
}

fn playouts(handwritten: &Path) {
    println!("Times slower than hand-written code, on one thread:\n");
    println!(
        "| game | playouts/s | native | interpreter | OpenSpiel | first playout | full speed | mean steps | first seat wins |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for game in GAMES {
        let mut baseline = Command::new(handwritten);
        baseline.args([game, SECONDS]);
        let mut rivals = vec![baseline, bench(&[game]), bench(&[game, "--backend", "interpreter"])];
        if IN_OPENSPIEL.contains(&game) {
            rivals.extend(openspiel(game, 2000));
        }
        let best = best_runs(&mut rivals);
        let slower = |rival: usize| {
            best.get(rival).map_or("-".to_owned(), |run| format!("{:.2}", rate(&best[0]) / rate(run)))
        };
        let both =
            |field: &str| [1, 0].map(|rival| best[rival].pointer(field).and_then(Value::as_f64).unwrap());
        let ([steps, baseline_steps], [wins, baseline_wins]) = (both("/mean_steps"), both("/win_share/0"));
        println!(
            "| {game} | {:.0} | {} | {} | {} | {:.1} ms | {:.1} ms | {steps:.1} ({baseline_steps:.1}) | {wins:.3} ({baseline_wins:.3}) |",
            rate(&best[1]),
            slower(1),
            slower(2),
            slower(3),
            number(&best[1], "first_playout_ms"),
            number(&best[1], "full_speed_ms"),
        );
    }
    println!("\nThe baseline's own figures are in brackets.\n");
}

fn beside_openspiel() {
    println!(
        "| game | playouts/s | times as fast as OpenSpiel | first playout | mean steps | first seat wins |"
    );
    println!("|---|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (game, settings, their_game) in BESIDE_OPENSPIEL {
        let Some(theirs) = openspiel(their_game, 50) else {
            return println!("skipped, as OpenSpiel is not installed");
        };
        let mut rivals = [bench(&[&path_of(game)]), theirs];
        rivals[0].args(settings.iter().flat_map(|&setting| ["--set", setting]));
        let best = best_runs(&mut rivals);
        let sample = run_once(rivals[1].arg(SAMPLE));
        let both =
            |field: &str| [&best[0], &sample].map(|run| run.pointer(field).and_then(Value::as_f64).unwrap());
        let ([steps, their_steps], [wins, their_wins]) = (both("/mean_steps"), both("/win_share/0"));
        let (ratio, loading) = (rate(&best[0]) / rate(&best[1]), number(&best[0], "first_playout_ms"));
        println!(
            "| {game} {} | {:.0} | {ratio:.2} | {loading:.0} ms | {steps:.1} ({their_steps:.1}) | {wins:.2} ({their_wins:.2}) |",
            settings.join(" "),
            rate(&best[0])
        );
        ratios.push(ratio);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("\nThe geometric mean is {mean:.2}. OpenSpiel's own figures are in brackets.\n");
}

fn path_of(game: &str) -> String {
    if game.ends_with(".rules") {
        format!("{}/benches/games/{game}", env!("CARGO_MANIFEST_DIR"))
    } else {
        game.to_owned()
    }
}

fn large_games() {
    let life = path_of("life.rules");
    let best = best_runs(&mut ["n=50", "n=150"].map(|side| bench(&[&life, "--set", side])));
    println!("a step of Life on 9 times the cells: {:.1} times the cost", rate(&best[0]) / rate(&best[1]));

    let connect6 = path_of("connect6.rules");
    let mut play = gridlaw(&["play", &connect6, "mcts", "random", "--max-steps", "1"]);
    let seconds = best_seconds(|| assert!(play.stdout(Stdio::null()).status().unwrap().success()));
    println!("the first move of `mcts` in Connect6, with loading: {:.0} ms", 1000.0 * seconds);
}

/// Gives `None` if OpenSpiel is not installed. A large `batch` hides the cost of calling it from Python.
fn openspiel(game: &str, batch: usize) -> Option<Command> {
    let import = Command::new("python3").args(["-c", "import pyspiel"]).output().ok()?;
    let mut command = Command::new("python3");
    command.arg(baselines().join("openspiel.py")).args([game, SECONDS, &batch.to_string()]);
    import.status.success().then_some(command)
}

fn threads() {
    let best = best_runs(&mut ["1", "2"].map(|jobs| bench(&["reversi", "--jobs", jobs])));
    println!("two threads: {:.2} times as fast as one", rate(&best[1]) / rate(&best[0]));
}

fn large_board() {
    let mut on_room = [15, 128].map(|side| bench(&["tron", "--map", room(side).to_str().unwrap()]));
    let steps_per_second = |run: &Value| rate(run) * number(run, "mean_steps");
    let best = best_runs(&mut on_room);
    let ratio = steps_per_second(&best[0]) / steps_per_second(&best[1]);
    println!("a Tron step in an empty room of 128 by 128: {ratio:.2} times the cost of one in 15 by 15");
}

/// An empty square map, with the bikes a quarter of the way in from two corners.
fn room(side: usize) -> PathBuf {
    let mut rows = vec![vec!['-'; side]; side];
    (rows[side / 4][side / 4], rows[side - 1 - side / 4][side - 1 - side / 4]) = ('r', 'g');
    let path = scratch().join(format!("room{side}.txt"));
    fs::write(&path, rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>()).unwrap();
    path
}

fn memory() {
    let resident_kib = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok())
    };
    let compile_and_drop = |games: usize| {
        for game in 0..games {
            let options = Options::new().set(format!("length={}", 3 + game % 3)).backend(Backend::Native);
            Game::load_with("connect_four", &options)
                .unwrap()
                .start(0)
                .unwrap()
                .play_randomly(0, 100)
                .unwrap();
        }
    };
    compile_and_drop(100);
    let before = resident_kib();
    compile_and_drop(2000);
    match before.zip(resident_kib()) {
        Some((before, after)) => {
            println!("compiling and dropping 2,000 games: from {before} KiB to {after} KiB")
        }
        None => println!("memory: skipped, as this system has no /proc"),
    }
}

/// The whole command is timed: compiling each setting and the check for seat bias too.
fn sweep() {
    let mut balance = gridlaw(&["balance", "battle", "--games", "10000", "--jobs", "1", "--json"]);
    balance.args(["--sweep", "WindScar.damage=20..58:2"]);
    let settings = (20..=58).step_by(2).map(|damage| format!("WindScar.damage={damage}"));
    let mut benches: Vec<Command> = settings.map(|setting| bench(&["battle", "--set", &setting])).collect();
    benches.push(bench(&["battle"]));
    let seconds = best_seconds(|| assert!(balance.stdout(Stdio::null()).status().unwrap().success()));
    let best = best_runs(&mut benches);
    let (plain, each) = best.split_last().unwrap();
    let at_same_settings: f64 = each.iter().map(|run| 10_000.0 / rate(run)).sum();
    println!(
        "a sweep of 20 settings with 10,000 battles each: {seconds:.1} s, which is {:.1} times `bench` at the \
         same settings, and {:.1} times plain `bench battle`",
        seconds / at_same_settings,
        seconds / (200_000.0 / rate(plain))
    );
}

/// The bot's own time counts too, so this bounds the referee's from above.
fn referee() {
    const MOVES: u32 = 20_000;
    let rules = scratch().join("idle.rules");
    fs::write(
        &rules,
        "game \"Idle\" extends tron\naction WAIT { }\nremove action LEFT\nremove action RIGHT\n\
                       remove action UP\nremove action DOWN",
    )
    .unwrap();
    let bot = format!("json:'{}' bot idle.rules --agent random", env!("CARGO_BIN_EXE_gridlaw"));
    let mut play = gridlaw(&["play", "idle.rules", &bot, "random", "--max-steps", &MOVES.to_string()]);
    play.current_dir(scratch()).stdout(Stdio::null());
    let refereed = best_seconds(|| assert!(play.status().unwrap().success()));

    let mut echo = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (echo.stdin.take().unwrap(), echo.stdout.take().unwrap());
    let bare = best_seconds(|| {
        for _ in 0..MOVES {
            input.write_all(b"WAIT\n").and_then(|()| output.read_exact(&mut [0; 5])).unwrap();
        }
    });
    drop(input);
    echo.wait().unwrap();
    let milliseconds = 1000.0 * refereed / f64::from(MOVES);
    println!(
        "a move of a `json` bot on Tron's board: {milliseconds:.3} ms, or {:.1} bare round trips over a pipe",
        refereed / bare
    );
}

fn best_seconds(mut work: impl FnMut()) -> f64 {
    let seconds = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(seconds).fold(f64::MAX, f64::min)
}

fn judge(baseline: &Path) {
    const COPIES: usize = 167;
    let sample =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/battle/generated.in"))
            .unwrap();
    let (count, cases) = sample.split_once('\n').unwrap();
    let (input, count) = (scratch().join("cases.in"), COPIES * count.trim().parse::<usize>().unwrap());
    fs::write(&input, format!("{count}\n{}", cases.repeat(COPIES))).unwrap();
    let mut rivals = [Command::new(baseline), gridlaw(&["judge"])];
    let mut best = [f64::MAX; 2];
    for _ in 0..RUNS {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            assert!(
                rival.stdin(File::open(&input).unwrap()).stdout(Stdio::null()).status().unwrap().success()
            );
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    println!("judge on {count} cases: {:.2} times the time of the C solution", best[1] / best[0]);
}

fn best_runs(rivals: &mut [Command]) -> Vec<Value> {
    let mut best = vec![Value::Null; rivals.len()];
    for _ in 0..RUNS {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let run = run_once(rival);
            if best.is_null() || rate(&run) > rate(best) {
                *best = run;
            }
        }
    }
    best
}

fn run_once(command: &mut Command) -> Value {
    serde_json::from_slice(&command.stderr(Stdio::inherit()).output().unwrap().stdout).unwrap()
}

fn rate(run: &Value) -> f64 {
    number(run, "playouts_per_second")
}

fn number(run: &Value, field: &str) -> f64 {
    run[field].as_f64().unwrap()
}

fn gridlaw(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlaw"));
    command.args(arguments);
    command
}

fn bench(arguments: &[&str]) -> Command {
    gridlaw(&[&["bench", "--json", "--seconds", SECONDS], arguments].concat())
}

fn build(name: &str, compiler: &str, arguments: &[&str]) -> Option<PathBuf> {
    let program = scratch().join(name);
    let status =
        Command::new(compiler).current_dir(baselines()).args(arguments).arg("-o").arg(&program).status();
    status.ok()?.success().then_some(program)
}

fn baselines() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baselines")
}

fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}
