//! The supervisor: a process that runs one bot for one match.
//!
//! It has one thread, and waits only in `Supervisor::poll_pipes`, which serves all of the bot's pipes at once.

mod clock;
mod control_channel;
mod descendants;
mod log;
mod memory;
mod process;
mod replies;
mod scratch;

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::message::{self, Answer, Ending, LaunchRequest, Order, Report, SUPERVISOR_NAME, SupervisorError};
use crate::base::diagnostic::{Code, Diagnostic};
use clock::{Clock, TICK};
use control_channel::ControlChannel;
use log::Log;
use memory::MemoryLimit;
pub(crate) use memory::can_measure_memory;
use process::BotProcess;
use scratch::Scratch;

/// How long a per-move bot may run on after its reply, as it may have a file to save.
const GRACE_AFTER_REPLY: Duration = Duration::from_millis(500);
/// How long a bot that stays alive may run on after the match.
const GRACE_AFTER_MATCH: Duration = Duration::from_secs(1);
/// A batch system stops a job by signalling each of its processes, and may reach the bot first.
/// So a bot's death is reported only if the supervisor and the referee outlive it by this much.
const EXIT_REPORT_DELAY: Duration = Duration::from_millis(200);

/// Runs as a supervisor: carries out the orders on standard input, until a `Dismiss` or the referee's exit.
pub(crate) fn supervise() -> Result<(), Diagnostic> {
    match serve() {
        Err(cause) if !matches!(cause.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe) => {
            Err(Diagnostic::new(Code::BotNotStarted, format!("cannot look after a bot: {cause}")))
        }
        _ => Ok(()),
    }
}

fn serve() -> io::Result<()> {
    // A failure is ignored, because only Linux has `/proc/self/comm`.
    _ = std::fs::write("/proc/self/comm", SUPERVISOR_NAME);
    descendants::adopt_orphans();
    let mut control = ControlChannel::listen()?;
    let request = control.receive_request()?;
    let scratch = match Scratch::new(&request.launch.links) {
        Ok(scratch) => scratch,
        Err(cause) => {
            control.receive_order()?;
            return report(&Err(SupervisorError::NoScratchFolder(cause.to_string())));
        }
    };
    let log = Log::new(request.log.as_deref());
    let memory_limit = request.memory_mb.map(MemoryLimit::new);
    Supervisor { bot: None, scratch, log, memory_limit, control, request }.run()
}

fn report(report: &Report) -> io::Result<()> {
    message::send(&mut io::stdout(), report)
}

struct Supervisor {
    /// Fields are dropped in order, so the bot is killed before its scratch folder is removed.
    bot: Option<BotProcess>,
    scratch: Scratch,
    log: Log,
    memory_limit: Option<MemoryLimit>,
    control: ControlChannel,
    request: LaunchRequest,
}

impl Supervisor {
    fn run(&mut self) -> io::Result<()> {
        let outcome = self.handle_orders();
        self.stop_bot();
        outcome
    }

    fn handle_orders(&mut self) -> io::Result<()> {
        loop {
            while !self.control.has_order() && !self.poll_pipes(self.idle_timeout())? {}
            match self.control.receive_order()? {
                (Order::Ask { limit }, prompt) => report(&self.ask(prompt, limit)?)?,
                (Order::Dismiss, farewell) => return self.dismiss(farewell),
            }
        }
    }

    /// Between turns, the supervisor needs to wake only to measure a running bot's memory.
    fn idle_timeout(&self) -> Option<Duration> {
        (self.memory_limit.is_some() && self.bot.as_ref().is_some_and(BotProcess::is_running)).then_some(TICK)
    }

    fn ask(&mut self, prompt: Vec<u8>, limit: Duration) -> io::Result<Report> {
        let bot = match &mut self.bot {
            Some(bot) => bot,
            None => match BotProcess::start(&self.request, self.scratch.path()) {
                Ok(bot) => self.bot.insert(bot),
                Err(cause) => return Ok(Err(SupervisorError::NotStarted(cause.to_string()))),
            },
        };
        let mut answer = match bot.replies.unasked() {
            Some(text) => Answer::Unasked(text),
            None => {
                let clock = Clock::for_prompt(limit, prompt.len());
                bot.send(prompt, !self.request.stays_alive);
                self.await_answer(clock)?
            }
        };
        self.check_memory();
        if matches!(answer, Answer::Reply(_)) && !self.request.stays_alive {
            self.let_bot_end(GRACE_AFTER_REPLY)?;
        }
        if self.bot.as_ref().is_some_and(|bot| bot.is_over_memory) {
            answer = Answer::OverMemory;
        }
        // A bot that should stay alive is kept even if it has ended, so that it is never started a second time.
        if !self.request.stays_alive || !matches!(answer, Answer::Reply(_) | Answer::Ended { .. }) {
            self.stop_bot();
        }
        Ok(match self.log.take_failure() {
            Some(cause) => Err(SupervisorError::UnwritableLog(cause.to_string())),
            None => Ok(answer),
        })
    }

    fn await_answer(&mut self, clock: Clock) -> io::Result<Answer> {
        self.wait(clock, |bot| bot.replies.has_reply() || !bot.is_running())?;
        let answer = self.bot.as_mut().ok_or(io::ErrorKind::NotFound)?.answer();
        // A per-move bot that leaves out the newline exits with unfinished text at every move, so it gets no delay.
        if let Answer::Ended { unfinished, ending, .. } = &answer
            && (unfinished.is_empty() || matches!(ending, Ending::Signal(_)))
        {
            self.wait(Clock::new(EXIT_REPORT_DELAY), |_| false)?;
        }
        Ok(answer)
    }

    fn dismiss(&mut self, farewell: Vec<u8>) -> io::Result<()> {
        if let Some(bot) = &mut self.bot {
            bot.send(farewell, true);
        }
        self.let_bot_end(GRACE_AFTER_MATCH)
    }

    fn let_bot_end(&mut self, grace: Duration) -> io::Result<()> {
        self.wait(Clock::new(grace), |bot| !bot.is_running())
    }

    fn check_memory(&mut self) {
        if let (Some(bot), Some(limit)) = (&mut self.bot, &mut self.memory_limit)
            && bot.is_running()
            && limit.is_exceeded()
        {
            bot.is_over_memory = true;
            bot.stop(&mut self.log);
        }
    }

    fn stop_bot(&mut self) {
        if let Some(mut bot) = self.bot.take() {
            bot.stop(&mut self.log);
        }
    }

    /// Waits until `is_done`, or until the clock runs out. The referee sends no order meanwhile, so activity on its pipe
    /// means that it has hung up.
    fn wait(&mut self, mut clock: Clock, is_done: impl Fn(&BotProcess) -> bool) -> io::Result<()> {
        while let Some(bot) = self.bot.as_ref().filter(|bot| !is_done(bot)) {
            let (left, is_sending) = (clock.left(), bot.is_sending());
            if self.poll_pipes(Some(left.min(TICK)))? {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if left.is_zero() {
                break;
            }
            clock.tick(is_sending);
        }
        Ok(())
    }

    /// Waits for any event, and serves the bot's pipes. Returns whether the referee has sent an order or hung up.
    fn poll_pipes(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        let timeout = timeout.map(Timespec::try_from).transpose().map_err(io::Error::other)?;
        let mut watched =
            Vec::from(self.control.pipes().map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::IN)));
        watched.extend(self.bot.iter().flat_map(BotProcess::pipes));
        match poll(&mut watched, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(cause) => return Err(cause.into()),
        }
        let [has_order, must_stop, has_child_ended] = [0, 1, 2].map(|at| !watched[at].revents().is_empty());
        if must_stop {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if has_child_ended {
            self.control.clear_child_signals();
        }
        if let Some(bot) = &mut self.bot {
            bot.move_bytes(&mut self.log);
            if has_child_ended {
                bot.notice_ending(&mut self.log);
            }
        }
        if self.memory_limit.as_ref().is_some_and(MemoryLimit::is_due) {
            self.check_memory();
        }
        Ok(has_order)
    }
}
