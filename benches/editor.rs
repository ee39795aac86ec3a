//! Types into `chess.rules` through the language server, and reports its delay and its memory.

#[path = "../tests/editor/client.rs"]
mod client;

use std::fs;
use std::path::Path;
use std::time::Instant;

use client::{Client, position, uri};
use serde_json::json;

const EDITS: usize = 10_000;
/// It is typed and deleted again, a character at a time, so the file is sound at some keystrokes and not at others.
const TYPED: &str = " and quiet + 10 > 100 - 3";

fn main() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules/chess.rules");
    let (text, uri) = (fs::read_to_string(&path).unwrap(), uri(&path));
    let rule = text.find("draw when").expect("chess has a `draw when`");
    let start = rule + text[rule..].find(['/', '\n']).unwrap();
    let place = |typed: usize| {
        let mut place = position(&text, start);
        place["character"] = json!(place["character"].as_u64().unwrap() + typed as u64);
        place
    };
    let mut client = Client::start(path.parent().unwrap());
    let began = Instant::now();
    client.open(&uri, &text);
    println!("the whole check, with every test: {:.1} ms", began.elapsed().as_secs_f64() * 1000.0);

    let typing = (0..TYPED.len())
        .map(|at| json!({"range": {"start": place(at), "end": place(at)}, "text": &TYPED[at..=at]}));
    let deleting = (0..TYPED.len())
        .rev()
        .map(|at| json!({"range": {"start": place(at), "end": place(at + 1)}, "text": ""}));
    let (mut sound, mut broken) = (Vec::new(), Vec::new());
    for (done, change) in typing.chain(deleting).cycle().take(EDITS).enumerate() {
        let began = Instant::now();
        let delays = if client.change(&uri, change).is_empty() { &mut sound } else { &mut broken };
        delays.push(began.elapsed().as_secs_f64() * 1000.0);
        if [EDITS / 10, EDITS / 2, EDITS].contains(&(done + 1)) {
            println!("after {} edits: {}", done + 1, resident_memory(client.server.id()));
        }
    }
    for (name, mut delays) in [("sound", sound), ("broken", broken)] {
        delays.sort_by(f64::total_cmp);
        let [median, high, worst] = [50, 99, 100].map(|percent| delays[(delays.len() - 1) * percent / 100]);
        println!(
            "{} keystrokes that leave the file {name}: median {median:.1} ms, 99% within {high:.1} ms, worst {worst:.1} ms",
            delays.len()
        );
    }
}

fn resident_memory(process: u32) -> String {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap_or("not known on this system")
        .trim()
        .to_owned()
}
