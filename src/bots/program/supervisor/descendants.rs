//! Finds, kills and reaps every process that a bot has started.
//!
//! On Linux an orphan becomes the supervisor's child, so a supervisor with no child has no descendant.
//! Elsewhere, only the bot's process group can be reached.

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait};

use crate::bots::program::message::Ending;

/// How long to keep trying to kill a process that now belongs to another user, or is stuck in the kernel.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(1);

pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// Reaps the children that have ended. Returns how `bot` ended, if it is one of them.
pub(super) fn reap(bot: Option<Pid>) -> Option<Ending> {
    let mut ending = None;
    while let Ok(Some((child, status))) = wait(WaitOptions::NOHANG) {
        if Some(child) == bot {
            ending =
                status.exit_status().map(Ending::Status).or(status.terminating_signal().map(Ending::Signal));
        }
    }
    ending
}

/// Kills the bot's process group, and then the processes that left the group, one generation at a time.
pub(super) fn kill_all(group: Pid) {
    _ = kill_process_group(group, Signal::KILL);
    let deadline = Instant::now() + KILL_TIMEOUT;
    while has_living_children() && Instant::now() < deadline {
        // A child's process id cannot be reused until the child is reaped, so no other process is hit.
        for child in children() {
            _ = kill_process_group(child, Signal::KILL);
            _ = kill_process(child, Signal::KILL);
        }
        std::thread::sleep(PAUSE);
    }
}

fn has_living_children() -> bool {
    reap(None);
    wait(WaitOptions::NOHANG).is_ok()
}

/// Not every kernel has `/proc/self/task/*/children`, so this asks each process for its parent.
fn children() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    let supervisor = getpid();
    processes.filter(move |&process| parent(process) == Some(supervisor))
}

fn parent(process: Pid) -> Option<Pid> {
    // "NUMBER (NAME) STATE PARENT …", where the name may hold any bytes.
    let status = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    let status = String::from_utf8_lossy(&status);
    Pid::from_raw(status.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?)
}
