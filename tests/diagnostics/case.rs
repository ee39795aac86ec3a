//! Runs one case of `cases/`.
//!
//! `=== NAME` begins a case. Its text is a rule file to check, unless it opens with `$ ARGUMENTS`,
//! after which `--- NAME` begins each file. `{{TEXT*N}}` is N copies of TEXT, in which `№` counts
//! from 1, `↓` is one less, and `\n` and `\0` are escapes.

use crate::support::Workspace;

/// Gives what the program prints for a case.
pub fn run(workspace: &Workspace, case: &str) -> String {
    let case = match case.strip_prefix("$ ") {
        Some(rest) => rest.to_owned(),
        None => format!("check game.rules\n--- game.rules\n{case}"),
    };
    let mut parts = case.split("\n--- ");
    let arguments: Vec<&str> = parts.next().unwrap().split_whitespace().collect();
    for file in parts {
        let (name, text) = file.split_once('\n').unwrap();
        workspace.write(name, expanded(text) + "\n");
    }
    let ran = workspace.run(&arguments);
    format!("{}{}[exit status {}]", ran.stderr, ran.stdout, ran.status)
}

fn expanded(text: &str) -> String {
    let Some((before, rest)) = text.split_once("{{") else { return text.to_owned() };
    let (repeat, after) = rest.split_once("}}").unwrap();
    let (unit, count) = repeat.rsplit_once('*').unwrap();
    let unit = unit.replace("\\n", "\n").replace("\\0", "\0");
    let count: usize = count.parse().unwrap();
    let numbered = |n: usize| unit.replace('№', &n.to_string()).replace('↓', &(n - 1).to_string());
    let copies = if unit.contains('№') { (1..=count).map(numbered).collect() } else { unit.repeat(count) };
    format!("{before}{copies}{}", expanded(after))
}
