//! What the tests share: running the binary, and files in a scratch folder.

pub mod browser;
pub mod property;
pub mod studio;

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridlaw::{Game, Options, Source};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Compiles rules that are expected to be right.
pub fn game(rules: &str) -> Game {
    Game::from_source(&Source::new("game.rules", rules), &Options::new()).unwrap()
}

/// What one run of the program gave.
#[derive(Debug)]
pub struct RunOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl RunOutput {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }
}

/// A scratch folder to run the program in. It is removed when dropped.
pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn new() -> Workspace {
        Workspace(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Copies all that is in `folder` into the workspace's folder `to`.
    pub fn copy_folder(&self, folder: &Path, to: &str) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let copy = Path::new(to).join(path.file_name().unwrap());
            if path.is_dir() {
                self.copy_folder(&path, copy.to_str().unwrap());
            } else {
                self.write(copy.to_str().unwrap(), std::fs::read(&path).unwrap());
            }
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_gridlaw"), arguments)
    }

    /// Runs a line of shell, with `gridlaw` on the path.
    pub fn shell(&self, line: &str) -> RunOutput {
        finish(self.program("sh", &["-c", line]), b"")
    }

    fn program(&self, program: &str, arguments: &[&str]) -> Command {
        let own_folder = Path::new(env!("CARGO_BIN_EXE_gridlaw")).parent().unwrap().to_owned();
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([own_folder].into_iter().chain(env::split_paths(&inherited))).unwrap();
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path()).env("PATH", path);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> RunOutput {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> RunOutput {
        finish(self.command(arguments), input.as_ref())
    }
}

fn finish(mut command: Command, input: &[u8]) -> RunOutput {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop before it has read everything.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    RunOutput {
        status: output.status.code().expect("the program was not killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The text of a file in the repository.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// Checks that a run failed on its input, and that its message holds each of `parts`.
#[track_caller]
pub fn assert_refused(ran: &RunOutput, parts: &[&str]) {
    assert_eq!(ran.status, 1, "{ran:?}");
    assert_mentions(&ran.stderr, parts);
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    // Long messages are wrapped, behind a margin.
    let unwrapped =
        |text: &str| text.split_whitespace().filter(|&word| word != "│").collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(text.contains(part) || unwrapped(text).contains(part), "`{part}` is not in:\n{text}");
    }
}
