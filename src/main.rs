//! The `gridlaw` program.

fn main() -> std::process::ExitCode {
    gridlaw::run_command_line()
}
