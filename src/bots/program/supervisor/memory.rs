//! Measures the memory of all of a bot's processes, from Linux's `/proc`.
//!
//! What counts is the memory that the processes have written to, in RAM or in swap. Address space that is only
//! reserved does not, so a JVM starts under a small limit. Nor do mapped files, which the system can drop at will.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::clock::TICK;

/// The fields of `status` that add up to a process's memory. They count a shared page in each process that has it.
const WHOLE_FIELDS: [&str; 3] = ["RssAnon", "RssShmem", "VmSwap"];
/// The same in `smaps_rollup`, which divides a shared page among its processes, but is slow to read.
const SHARE_FIELDS: [&str; 3] = ["Pss_Anon", "Pss_Shmem", "SwapPss"];
/// How long a sum must stay over the limit. A sum is briefly too high while a process exits, and while a child
/// of `vfork` still reports its parent's memory as its own.
const CONFIRMATION_DELAY: Duration = Duration::from_millis(25);
/// After a measurement, the next waits this many times as long as it took, which leaves the processor to the bots.
const REST_FACTOR: u32 = 10;
const MAX_REST: Duration = Duration::from_millis(250);

pub(crate) fn can_measure_memory() -> bool {
    Path::new("/proc/thread-self/children").exists() && kibibytes("self", "status", WHOLE_FIELDS).is_some()
}

pub(super) struct MemoryLimit {
    kibibytes: u64,
    next_check: Instant,
}

impl MemoryLimit {
    pub fn new(mebibytes: u32) -> MemoryLimit {
        MemoryLimit { kibibytes: u64::from(mebibytes) * 1024, next_check: Instant::now() }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next_check
    }

    /// Measures the supervisor's descendants, which are the bot's processes.
    pub fn is_exceeded(&mut self) -> bool {
        let start = Instant::now();
        let is_exceeded = self.is_exceeded_by(&descendants());
        self.next_check = start + (start.elapsed() * REST_FACTOR).clamp(TICK, MAX_REST);
        is_exceeded
    }

    fn is_exceeded_by(&self, processes: &[Process]) -> bool {
        let wholes: Vec<u64> = processes.iter().map(Process::whole).collect();
        if wholes.iter().any(|&whole| whole > self.kibibytes) {
            return true;
        }
        let are_shares_over = || processes.iter().map(Process::share).sum::<u64>() > self.kibibytes;
        if wholes.iter().sum::<u64>() <= self.kibibytes || !are_shares_over() {
            return false;
        }
        std::thread::sleep(CONFIRMATION_DELAY);
        are_shares_over()
    }
}

/// A process, as the folders of its threads within `/proc`. The first thread shows no memory once it has exited,
/// though the others run on.
struct Process {
    threads: Vec<String>,
}

impl Process {
    fn new(id: &str) -> Process {
        let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        Process {
            threads: entries.map(|entry| format!("{id}/task/{}", entry.file_name().display())).collect(),
        }
    }

    fn children(&self) -> Vec<Process> {
        let read = |thread| fs::read_to_string(format!("/proc/{thread}/children")).ok();
        let lists: String = self.threads.iter().filter_map(read).collect();
        lists.split_whitespace().map(Process::new).collect()
    }

    fn whole(&self) -> u64 {
        self.read("status", WHOLE_FIELDS).unwrap_or(0)
    }

    /// A process that hides its shares is charged in whole.
    fn share(&self) -> u64 {
        self.read("smaps_rollup", SHARE_FIELDS).unwrap_or_else(|| self.whole())
    }

    fn read(&self, file: &str, fields: [&str; 3]) -> Option<u64> {
        self.threads.iter().find_map(|thread| kibibytes(thread, file, fields))
    }
}

fn descendants() -> Vec<Process> {
    let mut found = Process::new("self").children();
    let mut visited = 0;
    while let Some(process) = found.get(visited) {
        found.extend(process.children());
        visited += 1;
    }
    found
}

/// The sum of some lines like `RssAnon:   112 kB`, or `None` if the process has gone or a line is missing.
fn kibibytes(folder: &str, file: &str, fields: [&str; 3]) -> Option<u64> {
    // The process's name is in the file, and may hold any bytes.
    let bytes = fs::read(format!("/proc/{folder}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let value = |field: &str| {
        let rest = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    fields.into_iter().map(value).sum()
}
