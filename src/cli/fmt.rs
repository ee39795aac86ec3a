use std::path::{Path, PathBuf};

use super::output::{Failure, Outcome, print_bytes, print_plain, remark, show};
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic, Error, encode_like};
use crate::contest::files::write_whole;
use crate::engine::catalog::read_with_bytes;
use crate::lang::format::format;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Rule files and scripts; `-` goes from standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, but name each file that is not formatted, and fail if there is one
    #[arg(long)]
    check: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let (mut changed, mut failed) = (0, 0);
    for file in &arguments.files {
        match format_file(file, arguments.check) {
            Ok(has_changed) => changed += usize::from(has_changed),
            Err(Failure::Input(error)) => {
                show(error.diagnostics());
                failed += 1;
            }
            Err(other) => return Err(other),
        }
    }
    if arguments.check || !arguments.files.iter().any(|file| is_standard_input(file)) {
        let verb = if arguments.check { "would change" } else { "changed" };
        let failures = if failed > 0 { format!("; {failed} could not be formatted") } else { String::new() };
        remark(&format!("{verb} {changed} of {}{failures}\n", counted(arguments.files.len(), "file")));
    }
    if failed > 0 || (arguments.check && changed > 0) { Err(Failure::Shown) } else { Ok(()) }
}

/// Gives whether the formatted text differs from the file's.
fn format_file(file: &Path, only_checks: bool) -> Result<bool, Failure> {
    let (source, old) = read_with_bytes(file, None)?;
    let text = format(&source)?;
    let has_changed = text != source.original_text();
    let bytes = || {
        if has_changed {
            encode_like(&old, &text).ok_or_else(|| damaged(source.name()))
        } else {
            Ok(old.clone())
        }
    };
    if only_checks {
        if let Some(line) = first_changed_line(source.original_text(), &text) {
            print_plain(&format!("{}:{line}: not formatted\n", source.name()))?;
        }
    } else if is_standard_input(file) {
        print_bytes(&bytes()?)?;
    } else if has_changed {
        write_whole(file, &bytes()?)?;
    }
    Ok(has_changed)
}

fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}

fn first_changed_line(old: &str, new: &str) -> Option<usize> {
    let same = old.chars().zip(new.chars()).take_while(|(old, new)| old == new);
    let line_end = if old.contains('\n') { '\n' } else { '\r' };
    (old != new).then(|| 1 + same.filter(|&(character, _)| character == line_end).count())
}

fn damaged(name: &str) -> Error {
    Diagnostic::new(Code::NotText, format!("`{name}` cannot be written back in its encoding without damage"))
        .with_help("save it as plain text, in UTF-8")
        .into()
}
