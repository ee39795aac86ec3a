//! Doing a command's work again whenever a file that it read is saved.

use std::io::{self, IsTerminal, Write};
use std::thread::sleep;
use std::time::Duration;

use super::output::{Failure, Outcome, is_closed, remark};
use crate::base::diagnostic::wording::counted;
use crate::engine::catalog::FileStamps;
use crate::view::style::{DIM, paint};

/// Polling by path, unlike a subscription, survives editors that save by replacing the file.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// Runs `work` after every save. Returns only when the output is closed, or if `work` reads no file.
pub(super) fn repeat(work: impl Fn() -> Outcome) -> Outcome {
    loop {
        let (outcome, files) = FileStamps::record(&work);
        match outcome {
            Err(Failure::Output(_)) => return outcome,
            _ if is_closed() => return outcome,
            _ if files.count() == 0 => {
                remark("there is no file to watch: a shipped game never changes\n");
                return outcome;
            }
            Err(failure) => _ = failure.report(),
            Ok(()) => {}
        }
        let waiting = format!("watching {}; press Ctrl-C to stop", counted(files.count(), "file"));
        remark(&format!("\n{}\n", paint(DIM, &waiting)));
        wait_for_save(files);
        clear_screen().map_err(Failure::Output)?;
    }
}

fn wait_for_save(mut files: FileStamps) {
    while files.refreshed() == files {
        sleep(POLL_INTERVAL);
    }
    // A save may take several writes, so let the files settle.
    loop {
        files = files.refreshed();
        sleep(POLL_INTERVAL);
        if files.refreshed() == files {
            return;
        }
    }
}

fn clear_screen() -> io::Result<()> {
    let mut output = io::stdout();
    if output.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb") {
        output.write_all(CLEAR_SCREEN)?;
    }
    output.flush()
}
