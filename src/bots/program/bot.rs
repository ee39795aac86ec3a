//! The referee's side of a bot: it writes each prompt, and has the bot's supervisor deliver it.

use std::io::{self, BufReader, BufWriter, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;

use super::command::BotCommand;
use super::message::{self, LaunchRequest, Order, Report, SUPERVISOR_NAME, SupervisorError};
use super::verdict::PromptContext;
use crate::agents::{Agent, Reply, Turn};
use crate::base::diagnostic::{Code, Diagnostic, Error, Span};
use crate::bots::protocol::Protocol;
use crate::bots::{BotLimits, SeatConfig};
use crate::engine::Observation;
use crate::engine::catalog::unwritable;

/// Starts a supervisor. The bot itself starts at its first turn, so that every seat has the same time to start up.
pub(crate) fn seat(
    protocol: Protocol,
    command: &BotCommand,
    config: SeatConfig,
) -> Result<Box<dyn Agent>, Error> {
    let request = LaunchRequest {
        launch: command.launch.clone(),
        stays_alive: protocol.stays_alive(),
        reply_bytes: protocol.reply_bytes(),
        memory_mb: config.limits.memory_mb,
        log: config.log.clone().map(PathBuf::into_os_string),
    };
    let supervisor =
        SupervisorProcess::start(&request).map_err(|cause| not_started(&command.written, &cause))?;
    Ok(Box::new(Bot {
        protocol,
        written: command.written.clone(),
        greeting: protocol.greeting(&config),
        limits: config.limits,
        log: config.log,
        is_first_move: true,
        supervisor: Some(supervisor),
    }))
}

struct Bot {
    protocol: Protocol,
    written: Span,
    greeting: String,
    limits: BotLimits,
    log: Option<PathBuf>,
    is_first_move: bool,
    /// `None` once the bot has forfeited.
    supervisor: Option<SupervisorProcess>,
}

impl Agent for Bot {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let is_first_move = std::mem::take(&mut self.is_first_move);
        let limit = if is_first_move { self.limits.first_move } else { self.limits.each_move };
        let mut input = self.protocol.prompt(turn);
        if is_first_move || !self.protocol.stays_alive() {
            input.insert_str(0, &self.greeting);
        }
        let report = self.supervisor.as_mut().and_then(|supervisor| supervisor.ask(input, limit).ok());
        let answer = report.ok_or_else(|| self.interrupted())?.map_err(|error| self.explain(error))?;

        let context = PromptContext {
            protocol: self.protocol,
            turn,
            limit,
            memory_mb: self.limits.memory_mb,
            is_first_move,
        };
        let reply = context.judge(answer).map_err(|why| {
            cannot_start(&self.written, &why)
                .with_help("run the command by hand, in an empty folder, to see what it lacks")
        })?;
        if matches!(reply, Reply::Forfeit(..)) {
            self.supervisor = None;
        }
        Ok(reply)
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn finish(&mut self, end: &Observation) {
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.dismiss(&self.protocol.farewell(end));
        }
    }
}

impl Bot {
    fn explain(&self, error: SupervisorError) -> Diagnostic {
        match error {
            SupervisorError::NotStarted(cause) => not_started(&self.written, &io::Error::other(cause)),
            SupervisorError::NoScratchFolder(cause) => {
                cannot_start(&self.written, &format!("its scratch folder cannot be made: {cause}"))
                    .with_help("set TMPDIR to a folder that you may write in")
            }
            SupervisorError::UnwritableLog(cause) => {
                unwritable(self.log.as_deref().unwrap_or(Path::new("")), &io::Error::other(cause))
            }
        }
    }

    fn interrupted(&self) -> Diagnostic {
        Diagnostic::new(Code::BotNotStarted, "the process that looks after this bot was stopped")
            .label(&self.written, "the match has no result")
            .with_help(format!(
                "something sent `{SUPERVISOR_NAME}` a signal, or it ran out of memory; play again"
            ))
    }
}

fn not_started(written: &Span, cause: &io::Error) -> Diagnostic {
    cannot_start(written, &cause.to_string()).with_help(
        "check that the command runs by hand; if the system is short of processes or open files, \
         play fewer games at once or raise `ulimit`",
    )
}

fn cannot_start(written: &Span, why: &str) -> Diagnostic {
    Diagnostic::new(Code::BotNotStarted, format!("a bot could not be started: {why}"))
        .label(written, "its command")
}

/// The referee's handle on a supervisor. Dropping it waits until the bot's processes and its scratch folder are gone.
struct SupervisorProcess {
    process: Child,
    /// The supervisor kills the bot as soon as this pipe closes.
    orders: Option<BufWriter<PipeWriter>>,
    reports: BufReader<PipeReader>,
    is_dismissed: bool,
}

impl SupervisorProcess {
    /// The pipes close on `exec`, so the supervisors of other matches do not hold them open.
    fn start(request: &LaunchRequest) -> io::Result<SupervisorProcess> {
        // macOS makes a pipe and marks it to close in two calls. A supervisor that another thread started between
        // them would inherit the pipe, and keep this supervisor from seeing the referee end.
        static STARTING: Mutex<()> = Mutex::new(());
        let starting = STARTING.lock();
        let (supervisor_input, orders) = io::pipe()?;
        let (reports, supervisor_output) = io::pipe()?;
        let process = Command::new(own_program()?)
            .arg0(SUPERVISOR_NAME)
            .arg("keeper")
            .stdin(supervisor_input)
            .stdout(supervisor_output)
            // The supervisor must survive a signal to the referee's group, such as Ctrl-C, to clean up.
            .process_group(0)
            .spawn()?;
        drop(starting);
        let mut orders = BufWriter::new(orders);
        // If the supervisor has already died, the first turn reports that.
        _ = message::send(&mut orders, request);
        let reports = BufReader::new(reports);
        Ok(SupervisorProcess { process, orders: Some(orders), reports, is_dismissed: false })
    }

    fn ask(&mut self, prompt: String, limit: Duration) -> io::Result<Report> {
        self.send(&Order::Ask { limit }, &prompt)?;
        // The supervisor has a copy, so this one need not be kept while the bot thinks.
        drop(prompt);
        message::receive(&mut self.reports)
    }

    /// Tells the supervisor to finish. It does not wait, so that the grace periods of a match's bots overlap.
    fn dismiss(&mut self, farewell: &str) {
        if !self.is_dismissed {
            self.is_dismissed = self.send(&Order::Dismiss, farewell).is_ok();
        }
    }

    fn send(&mut self, order: &Order, input: &str) -> io::Result<()> {
        message::send_order(self.orders.as_mut().ok_or(io::ErrorKind::BrokenPipe)?, order, input)
    }
}

impl Drop for SupervisorProcess {
    fn drop(&mut self) {
        if !self.is_dismissed {
            self.orders = None;
        }
        _ = self.process.wait();
    }
}

/// The path of the running program. On Linux, `/proc/self/exe` leads to this same build even if another is
/// installed during a tournament.
fn own_program() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.to_owned()) } else { std::env::current_exe() }
}
