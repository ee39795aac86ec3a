//! Finds a command's program, and the usual reasons why it would not start, without running it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

use super::CommandError;
use super::paths::{BaseFolder, assignment};
use crate::base::diagnostic::wording::quoted;
use crate::engine::catalog::spelling_on_disk;

/// Programs whose first argument is a script. A version may follow the name.
const INTERPRETERS: [&str; 13] = [
    "python", "pypy", "node", "ruby", "perl", "php", "lua", "julia", "Rscript", "java", "sh", "bash", "dash",
];
/// Options of interpreters that may stand before the script, and take no value of their own.
const PLAIN_OPTIONS: [&str; 5] = ["-u", "-B", "-O", "-S", "-jar"];
/// Programs that run the rest of the command, in the same view of the file system.
const WRAPPERS: [&str; 7] = ["timeout", "nice", "taskset", "prlimit", "stdbuf", "nohup", "time"];
/// The kernel reads at most this many bytes of a `#!` line.
const MAX_FIRST_LINE: u64 = 256;

/// The absolute path of the first word's program.
pub(super) fn find(words: &[String], base: &BaseFolder) -> Result<PathBuf, CommandError> {
    let (name, arguments) = (&words[0], &words[1..]);
    let program = locate(name, base)?;
    check_first_line(name, &program)?;
    match base_name(name) {
        "env" => check_wrapped(arguments, base)?,
        wrapper if WRAPPERS.contains(&wrapper) => check_script(arguments, base)?,
        interpreter if INTERPRETERS.contains(&interpreter) => check_script(words, base)?,
        _ => {}
    }
    Ok(program)
}

/// A program's name without its folder and version: `python` for `/usr/bin/python3.12`.
fn base_name(program: &str) -> &str {
    let file_name = program.rsplit('/').next().unwrap_or(program);
    file_name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.')
}

fn locate(name: &str, base: &BaseFolder) -> Result<PathBuf, CommandError> {
    let nearby = base.locate(name);
    if !name.contains('/') {
        let help = if nearby.is_file() {
            format!("for the file of that name, write {}", quoted(&format!("./{name}")))
        } else {
            "check its spelling, and that it is installed in a folder on PATH".to_owned()
        };
        return on_path(name)
            .ok_or_else(|| CommandError::new(format!("there is no program {}", quoted(name)), help));
    }
    if nearby.is_dir() {
        Err(CommandError::new(
            format!("{} is a folder, not a program", quoted(name)),
            "name the program in it",
        ))
    } else if !nearby.exists() {
        Err(missing(name, base))
    } else if !is_executable(&nearby) {
        Err(CommandError::new(
            format!("{} is not executable", quoted(name)),
            "allow it with `chmod +x`, or put its interpreter first, as in `python3 bot.py`",
        ))
    } else {
        Ok(nearby)
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    let mut places = std::env::split_paths(&folders)
        .map(|folder| folder.join(spelling_on_disk(name, |name| folder.join(name))));
    std::path::absolute(places.find(|place| is_executable(place))?).ok()
}

fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

fn missing(name: &str, base: &BaseFolder) -> CommandError {
    CommandError::new(
        format!("there is no file {}", quoted(name)),
        format!(
            "relative paths count from `{}`; put a path with blanks in quotes",
            base.locate(".").display()
        ),
    )
}

fn check_first_line(name: &str, program: &Path) -> Result<(), CommandError> {
    let mut start = Vec::new();
    // A file that cannot be read passes the check, because a compiled program need not be readable.
    if File::open(program).and_then(|file| file.take(MAX_FIRST_LINE).read_to_end(&mut start)).is_err() {
        return Ok(());
    }
    let (name, start) = (quoted(name), String::from_utf8_lossy(&start));
    let Some(line) = start.split('\n').next().and_then(|line| line.strip_prefix("#!")) else {
        if start.contains('\0') {
            return Ok(());
        }
        return Err(CommandError::new(
            format!("{name} is not a compiled program, and does not start with `#!`"),
            "put its interpreter first, as in `python3 bot.py`, or start it with a line like `#!/bin/sh`",
        ));
    };
    if line.ends_with('\r') {
        return Err(CommandError::new(
            format!("the `#!` line of {name} ends in CRLF, as on Windows"),
            "save it with LF line ends, or put its interpreter first, as in `python3 bot.py`",
        ));
    }
    let absent = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => "",
        [interpreter, ..] if !is_executable(Path::new(interpreter)) => interpreter,
        ["/usr/bin/env", wanted] if !wanted.starts_with('-') && on_path(wanted).is_none() => wanted,
        _ => return Ok(()),
    };
    Err(CommandError::new(
        format!("the `#!` line of {name} asks for {}, and there is no such program", quoted(absent)),
        "install it, or correct that line",
    ))
}

/// Checks the command that `env` runs, unless `env` is told where to look for it.
fn check_wrapped(arguments: &[String], base: &BaseFolder) -> Result<(), CommandError> {
    let settings = arguments.iter().take_while(|word| assignment(word).is_some()).count();
    let (settings, command) = arguments.split_at(settings);
    let is_plain = |word: &String| !word.starts_with('-') && !word.starts_with("PATH=");
    match command.first() {
        None => {
            Err(CommandError::new("this command names no program", "add one, as in `DEPTH=3 python3 bot.py`"))
        }
        Some(name) if !is_plain(name) || !settings.iter().all(is_plain) => Ok(()),
        // A setting such as `PYTHONPATH` tells the interpreter where to look, so only the program is checked.
        Some(_) if settings.iter().any(|setting| setting.contains("PATH=")) => {
            locate(&command[0], base).map(drop)
        }
        Some(_) => find(command, base).map(drop),
    }
}

/// Checks what the first interpreter among the words is told to run.
fn check_script(words: &[String], base: &BaseFolder) -> Result<(), CommandError> {
    let mut words = words.iter().map(String::as_str);
    let Some(interpreter) = words.by_ref().map(base_name).find(|name| INTERPRETERS.contains(name)) else {
        return Ok(());
    };
    let words = words.skip_while(|word| PLAIN_OPTIONS.contains(word));
    let is_nearby = |module: &str, ending: &str| base.locate(&format!("{module}.{ending}")).is_file();
    let unfindable = |module: &str, remedy: String| {
        let message = format!("{} will not be found, as a bot runs in a scratch folder", quoted(module));
        Err(CommandError::new(message, format!("write {}", quoted(&remedy))))
    };
    match (interpreter, &words.collect::<Vec<_>>()[..]) {
        ("java", [class, ..]) if is_nearby(class, "class") => {
            unfindable(class, format!("java -cp . {class}"))
        }
        ("java", [class, ..]) if !class.ends_with(".jar") && !class.ends_with(".java") => Ok(()),
        ("python", ["-m", module, ..]) if is_nearby(module, "py") => {
            unfindable(module, format!("python3 {module}.py"))
        }
        // A script without an extension is not checked, because some interpreters add the extension
        // themselves.
        (_, [script, ..]) if script.starts_with('-') || !script.contains('.') => Ok(()),
        (_, [script, ..]) if !base.locate(script).exists() => Err(missing(script, base)),
        _ => Ok(()),
    }
}
