//! Runs every example in `README.md` and `docs/*.md`, and follows their links.
//!
//! Each page gets a scratch folder with a copy of `rules/`. Its fenced blocks run from the top,
//! and the words after the opening fence say how:
//!
//! | fence | the block is |
//! |---|---|
//! | `rules`, `match` | a whole file, which must be formatted, check without a warning and pass its tests |
//! | `rules file=NAME`, `match file=NAME` | the same, and is saved for the blocks below |
//! | `rules from=PATH`, `python from=PATH` | an excerpt of that file in the repository |
//! | `text file=NAME`, `python file=NAME` | only saved; a command further down must use it |
//! | `pycon` | lines for Python's prompt, which `integrations/python/tests/test_docs.py` runs |
//! | `json` | one or more JSON values |
//! | `console` | `$ …` lines for the shell, each followed by its output and then its errors |
//! | `console status=N` | the same, for commands that exit with that status |
//! | `sh` | `cargo` commands, for the reader |
//! | `sh unchecked` | commands that need a person, a cluster or another program |
//! | `lua unchecked`, `toml unchecked` | settings for an editor |
//!
//! In output and excerpts, `…` stands for any text within a line, or alone for any number of lines.
//! Any other fence fails the test.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Workspace, root};

#[test]
fn every_example_does_what_its_page_says() {
    let mut problems = Vec::new();
    for page in pages() {
        let found = problems_in(&read(&page));
        problems.extend(found.iter().map(|problem| format!("{}:{problem}", page.display())));
    }
    assert!(problems.is_empty(), "\n{}", problems.join("\n\n"));
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = read(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (path, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let exists = file.exists() && (anchor.is_empty() || has_heading(&read(&file), anchor));
            assert!(exists, "{} links to `{target}`, which is not there", page.display());
        }
    }
}

#[test]
fn wrong_examples_are_caught() {
    let wrong_pages = [
        "```\nunlabelled\n```",
        "```python\nunknown\n```",
        "```rules\ngame \"Warns\" extends tron\nparam unused = 1\n```",
        "```rules\ngame \"Untidy\"   extends tron\n```",
        "```match\nplay tron\nexpect draw\n```",
        "```rules from=rules/tron.rules\naction Fly { }\n```",
        "```text file=unused.txt\nr-g\n```",
        "```console\n$ gridlaw perft tron 1\n5\n```",
        "```console\n$ gridlaw perft no_such_game 1\n…\n```",
    ];
    for page in wrong_pages {
        assert_eq!(problems_in(page).len(), 1, "{page}");
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    manual.chain([root().join("README.md")]).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    headings.map(|line| line.trim_start_matches('#').trim().to_lowercase()).any(|title| {
        let kept = title.replace(|mark: char| !mark.is_alphanumeric() && !" -_".contains(mark), "");
        kept.replace(' ', "-") == anchor
    })
}

struct Block<'a> {
    line: usize,
    label: Vec<&'a str>,
    body: Vec<&'a str>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((text, line)) = lines.next() {
        if let Some(label) = text.trim_start().strip_prefix("```") {
            let body = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
            blocks.push(Block { line, label: label.split_whitespace().collect(), body: body.collect() });
        }
    }
    blocks
}

fn problems_in(page: &str) -> Vec<String> {
    let workspace = Workspace::new();
    workspace.copy_folder(&root().join("rules"), "rules");
    let blocks = blocks(page);
    let problem_of = |(index, block): (usize, &Block)| {
        let problem = run_block(block, &blocks[index + 1..], &workspace).err()?;
        Some(format!("{}: {problem}", block.line))
    };
    blocks.iter().enumerate().filter_map(problem_of).collect()
}

type Verdict = Result<(), String>;

fn run_block(block: &Block, later: &[Block], workspace: &Workspace) -> Verdict {
    let text = block.body.join("\n") + "\n";
    let label: Vec<&str> = block.label.iter().flat_map(|word| word.split('=')).collect();
    match label[..] {
        [kind @ ("rules" | "match")] => check_file(&format!("example.{kind}"), &text, workspace),
        ["rules" | "match", "file", name] => check_file(name, &text, workspace),
        ["rules" | "python", "from", path] => {
            let excerpt = [&["…"], &block.body[..], &["…"]].concat();
            compare(&excerpt, &read(&root().join(path)))
        }
        ["text" | "python", "file", name] => {
            workspace.write(name, text);
            let is_used = later.iter().flat_map(|block| &block.body).any(|line| line.contains(name));
            if is_used { Ok(()) } else { Err(format!("nothing below uses `{name}`")) }
        }
        ["console"] => run_console(&block.body, 0, workspace),
        ["console", "status", status] => run_console(&block.body, status.parse().unwrap(), workspace),
        ["json"] => {
            let mut values = serde_json::Deserializer::from_str(&text).into_iter::<serde_json::Value>();
            values.try_for_each(|value| value.map(|_| ())).map_err(|cause| cause.to_string())
        }
        ["pycon"] | ["sh" | "lua" | "toml", "unchecked"] => Ok(()),
        ["sh"] => block.body.iter().try_for_each(|line| expect_cargo(line)),
        _ => Err(format!("the fence {:?} is not one that tests/docs.rs knows", block.label)),
    }
}

fn check_file(name: &str, text: &str, workspace: &Workspace) -> Verdict {
    workspace.write(name, text);
    run(&format!("gridlaw check --deny-warnings {name}"), 0, workspace)?;
    run(&format!("gridlaw fmt --check {name}"), 0, workspace)?;
    let report = run(&format!("gridlaw test {name}"), 0, workspace)?;
    if report.contains("warning[") { Err(report) } else { Ok(()) }
}

fn run_console(lines: &[&str], status: i32, workspace: &Workspace) -> Verdict {
    for exchange in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let Some(command) = exchange[0].strip_prefix("$ ") else {
            return Err(format!("`{}` is not a command", exchange[0]));
        };
        compare(&exchange[1..], &run(command, status, workspace)?)?;
    }
    Ok(())
}

fn expect_cargo(line: &str) -> Verdict {
    if line.starts_with("cargo ") { Ok(()) } else { Err(format!("`{line}` is not a cargo command")) }
}

/// Gives the output, followed by the errors.
fn run(command: &str, status: i32, workspace: &Workspace) -> Result<String, String> {
    let ran = workspace.shell(command);
    let shown = ran.stdout + &ran.stderr;
    if ran.status != status {
        return Err(format!("`{command}` exits with {}, not {status}:\n{shown}", ran.status));
    }
    Ok(shown)
}

fn compare(shown: &[&str], actual: &str) -> Verdict {
    if lines_match(shown, &actual.trim_end().lines().collect::<Vec<_>>()) {
        return Ok(());
    }
    Err(format!("the page shows\n{}\nbut the real text is\n{actual}", shown.join("\n")))
}

fn lines_match(shown: &[&str], actual: &[&str]) -> bool {
    match (shown, actual) {
        (["…", rest @ ..], _) => (0..=actual.len()).any(|skipped| lines_match(rest, &actual[skipped..])),
        ([line, rest @ ..], [real, others @ ..]) => {
            line_matches(line, real.trim_end()) && lines_match(rest, others)
        }
        _ => shown.is_empty() && actual.is_empty(),
    }
}

fn line_matches(shown: &str, actual: &str) -> bool {
    let Some((before, after)) = shown.split_once('…') else { return shown == actual };
    let Some(rest) = actual.strip_prefix(before) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|tail| line_matches(after, tail))
}
