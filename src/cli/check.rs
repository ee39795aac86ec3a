use super::flags::{GameFlags, MatchFlags};
use super::output::{Failure, Outcome, print_json, remark, show};
use super::{test, watch};
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Error, Source, edit_to_json};
use crate::engine::catalog::Options;
use crate::engine::script::{Analysis, analyse};
use crate::view::style::{BAD, GOOD, paint};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Rule files, scripts, or names of shipped games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Print each diagnostic as a line of JSON
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check, and run the tests, again whenever a file is saved
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    #[command(flatten)]
    flags: GameFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    if !arguments.watch {
        return check(&arguments);
    }
    if arguments.files.iter().any(|file| file == "-") {
        let problem = Diagnostic::new(Code::UnreadableFile, "standard input cannot be watched");
        return Err(problem.with_help("give the path of a file").into());
    }
    watch::repeat(|| {
        check(&arguments)?;
        let flags = MatchFlags { game: arguments.flags.clone(), seed: None, max_steps: None };
        test::run(test::Arguments {
            files: arguments.files.clone(),
            explain: false,
            coverage: false,
            json: false,
            flags,
        })
    })
}

fn check(arguments: &Arguments) -> Outcome {
    let (mut errors, mut warnings) = (0, 0);
    for file in &arguments.files {
        let checked = Checked::new(file, &arguments.flags);
        let diagnostics =
            checked.as_ref().map_or_else(Error::diagnostics, |checked| checked.analysis.diagnostics());
        warnings += diagnostics.iter().filter(|diagnostic| diagnostic.is_warning()).count();
        errors += diagnostics.iter().filter(|diagnostic| !diagnostic.is_warning()).count();
        if arguments.json {
            for diagnostic in diagnostics {
                let mut line = diagnostic.to_json();
                line["fix"] = checked.as_ref().ok().and_then(|checked| checked.fix(diagnostic)).into();
                print_json(&line)?;
            }
        } else {
            show(diagnostics);
        }
    }
    let has_failed = errors > 0 || (arguments.deny_warnings && warnings > 0);
    if !arguments.json {
        let found = match (errors, warnings) {
            (0, 0) => "no problems".to_owned(),
            (0, _) => counted(warnings, "warning"),
            (_, 0) => counted(errors, "error"),
            _ => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        let verdict = paint(if has_failed { BAD } else { GOOD }, &found);
        remark(&format!("checked {}: {verdict}\n", counted(arguments.files.len(), "file")));
    }
    if has_failed { Err(Failure::Shown) } else { Ok(()) }
}

struct Checked {
    source: Source,
    options: Options,
    analysis: Analysis,
}

impl Checked {
    fn new(file: &str, flags: &GameFlags) -> Result<Checked, Error> {
        let (options, source) = (flags.options()?, Source::of_game(file)?);
        Ok(Checked { analysis: analyse(&source, &options), source, options })
    }

    fn fix(&self, diagnostic: &Diagnostic) -> Option<Vec<serde_json::Value>> {
        // Each fix costs a check of the file, and a file of this size was not written by hand.
        const MAX_BYTES: usize = 256 << 10;
        if self.source.text().len() > MAX_BYTES {
            return None;
        }
        let edits = self.analysis.fix(&self.source, diagnostic, &self.options)?;
        Some(edits.iter().map(|edit| edit_to_json(&self.source, edit)).collect())
    }
}
