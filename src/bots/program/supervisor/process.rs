//! One run of a bot, and its three pipes. Nothing here waits for the bot to read or write.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::event::{PollFd, PollFlags};
use rustix::io::ioctl_fionbio;
use rustix::process::Pid;

use super::descendants;
use super::log::{Log, StderrTail};
use super::replies::Replies;
use crate::bots::program::message::{Answer, Ending, LaunchRequest};

/// A bot that leaves this many bytes of earlier prompts unread gets no more.
const MAX_BACKLOG: usize = 4 << 20;
const CHUNK: usize = 16 * 1024;
/// How many chunks are read after a bot is killed: enough to empty the largest pipe, of 1 MiB.
const MAX_CHUNKS_LEFT: usize = 64;

/// A running bot. Dropping it kills the bot, and every process that the bot has started.
pub(super) struct BotProcess {
    pub replies: Replies,
    /// Whether the bot was killed for using too much memory.
    pub is_over_memory: bool,
    ending: Option<Ending>,
    /// The id of the bot's process and of its process group. It is `None` once the group has been killed.
    id: Option<Pid>,
    input: Option<PipeWriter>,
    unsent: VecDeque<u8>,
    is_input_complete: bool,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    stderr_tail: StderrTail,
}

impl BotProcess {
    pub fn start(request: &LaunchRequest, folder: &Path) -> io::Result<BotProcess> {
        let (bot_input, input) = io::pipe()?;
        let (output, bot_output) = io::pipe()?;
        let (errors, bot_errors) = io::pipe()?;
        ioctl_fionbio(&input, true)?;
        ioctl_fionbio(&output, true)?;
        ioctl_fionbio(&errors, true)?;
        let child = Command::new(&request.launch.program)
            .args(&request.launch.arguments)
            .current_dir(folder)
            .env("PWD", folder)
            .stdin(bot_input)
            .stdout(bot_output)
            .stderr(bot_errors)
            .process_group(0)
            .spawn()?;
        Ok(BotProcess {
            replies: Replies::new(request.reply_bytes.clone(), folder),
            is_over_memory: false,
            ending: None,
            id: Some(Pid::from_child(&child)),
            input: Some(input),
            unsent: VecDeque::new(),
            is_input_complete: false,
            output: Some(output),
            errors: Some(errors),
            stderr_tail: StderrTail::default(),
        })
    }

    pub fn is_running(&self) -> bool {
        self.id.is_some()
    }

    /// Whether some of the bot's input has not yet fitted into its pipe.
    pub fn is_sending(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Queues text for the bot's standard input. If `is_last`, the input is closed once the text is written.
    pub fn send(&mut self, text: Vec<u8>, is_last: bool) {
        if self.unsent.len() > MAX_BACKLOG {
            self.input = None;
        }
        if self.is_sending() {
            self.unsent.extend(text);
        } else {
            // A prompt can be huge, so it is moved and not copied.
            self.unsent = text.into();
        }
        self.is_input_complete = is_last;
        self.write_input();
    }

    /// The bot's answer to the last prompt. A bot that has neither replied nor exited has timed out.
    pub fn answer(&mut self) -> Answer {
        self.replies.take_reply().unwrap_or_else(|| {
            let unfinished = self.replies.take_unfinished();
            let last_error = self.replies.text(self.stderr_tail.line());
            match self.ending {
                Some(ending) => Answer::Ended { unfinished, ending, last_error },
                None => Answer::TimedOut { unfinished },
            }
        })
    }

    /// The pipes to poll: the open outputs, and the input if text is waiting to be written.
    pub fn pipes(&self) -> impl Iterator<Item = PollFd<'_>> {
        let readers = self.output.iter().chain(&self.errors).map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writer = self.input.iter().filter(|_| self.is_sending());
        readers.chain(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    /// Serves each pipe once, so that none can starve the others. Returns whether anything was read.
    pub fn move_bytes(&mut self, log: &mut Log) -> bool {
        self.write_input();
        let mut chunk = [0; CHUNK];
        let output = read_some(&mut self.output, &mut chunk);
        self.replies.add(&chunk[..output]);
        let errors = read_some(&mut self.errors, &mut chunk);
        self.stderr_tail.add(&chunk[..errors]);
        log.add(&chunk[..errors]);
        output + errors > 0
    }

    /// Checks whether the bot's first process has exited. That ends the bot, even if others hold its pipes open.
    pub fn notice_ending(&mut self, log: &mut Log) {
        if let Some(ending) = descendants::reap(self.id) {
            self.ending = Some(ending);
            self.stop(log);
        }
    }

    /// Kills the bot, and reads what it left in its pipes.
    pub fn stop(&mut self, log: &mut Log) {
        self.kill();
        for _ in 0..MAX_CHUNKS_LEFT {
            if !self.move_bytes(log) {
                break;
            }
        }
    }

    fn kill(&mut self) {
        if let Some(group) = self.id.take() {
            descendants::kill_all(group);
        }
    }

    fn write_input(&mut self) {
        while let Some(pipe) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match pipe.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(cause) if is_transient(&cause) => return,
                // A bot may close its input, and still reply.
                Err(_) => self.input = None,
            }
        }
        self.unsent = VecDeque::new();
        if self.is_input_complete {
            self.input = None;
        }
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Reads without blocking, and returns the number of bytes. At the end of the pipe, or on an error, closes it.
fn read_some(pipe: &mut Option<PipeReader>, chunk: &mut [u8]) -> usize {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(count @ 1..)) => return count,
        Some(Err(cause)) if is_transient(&cause) => {}
        _ => *pipe = None,
    }
    0
}

fn is_transient(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
