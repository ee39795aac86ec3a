use serde_json::json;

use super::flags::MatchFlags;
use super::output::{Failure, Outcome, print, print_json, show};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::script::{Coverage, Script, TestResult};
use crate::view::coverage::{coverage_json, coverage_text};
use crate::view::explanation;
use crate::view::style::{BAD, BOLD, GOOD, paint, plain};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Rule files, scripts, or names of shipped games
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<String>,
    /// Tell each step of a test that fails
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
    /// Also name the actions, branches and endings that no test reaches
    #[arg(long)]
    pub coverage: bool,
    /// Print each test's result as a line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: MatchFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let options = arguments.flags.options()?;
    let (mut passed, mut failed) = (0, 0);
    let mut coverage = arguments.coverage.then(Coverage::default);
    for file in &arguments.files {
        let tests = Source::of_game(file).and_then(|source| match &mut coverage {
            Some(coverage) => coverage.tests_in(&source, &options),
            None => Script::tests_in(&source, &options),
        });
        let Ok(tests) = tests.map_err(|error| show(error.diagnostics())) else {
            failed += 1;
            continue;
        };
        if !arguments.json {
            print(&format!(
                "{}{}\n",
                paint(BOLD, file),
                if tests.is_empty() { " has no tests" } else { "" }
            ))?;
        }
        for (title, script) in tests {
            let result = TestResult::of(title, &script);
            *if result.passed() { &mut passed } else { &mut failed } += 1;
            report(file, &result, &script, &arguments)?;
            if let Some(coverage) = coverage.as_mut().filter(|_| result.passed()) {
                coverage.play(&script)?;
            }
        }
    }
    if !arguments.json {
        print(&format!("\n{passed} passed, {failed} failed\n"))?;
    }
    match coverage.map(|coverage| coverage.findings()) {
        Some(findings) if arguments.json => print_json(&coverage_json(&findings))?,
        Some(findings) => print(&coverage_text(&findings))?,
        None => {}
    }
    if failed > 0 { Err(Failure::Shown) } else { Ok(()) }
}

fn report(file: &str, result: &TestResult, script: &Script, arguments: &Arguments) -> Outcome {
    if arguments.json {
        let diagnostics: Vec<_> = result.diagnostics.iter().map(Diagnostic::to_json).collect();
        return print_json(
            &json!({"file": file, "test": result.title, "passed": result.passed(), "diagnostics": diagnostics}),
        );
    }
    let verdict = if result.passed() { paint(GOOD, "ok    ") } else { paint(BAD, "FAILED") };
    print(&format!("  {verdict} {}\n", plain(&result.title)))?;
    if arguments.explain && !result.passed() {
        let mut steps = String::new();
        // The replay's error is ignored, because it repeats the test's failure, which is shown below.
        _ = script.watch(|state| steps.push_str(&explanation(state)));
        print(&steps)?;
    }
    show(&result.diagnostics);
    Ok(())
}
