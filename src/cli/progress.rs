//! A progress bar on standard error. It is drawn only on a terminal, and wiped when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) struct Progress(ProgressBar);

impl Progress {
    /// `things` is what is counted, in the plural.
    pub fn new(things: &'static str) -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Progress(bar.with_message(things).with_finish(ProgressFinish::AndClear))
    }

    /// Updates the bar. Work that is already done at the first call, as by an earlier run, is left out of the
    /// estimate of the remaining time.
    pub fn show(&self, done: u64, total: u64) {
        let is_first = self.0.length().is_none();
        if is_first {
            self.0.set_length(total);
        }
        self.0.set_position(done);
        if is_first && !self.0.is_hidden() {
            self.0.reset_eta();
            self.0.enable_steady_tick(Duration::from_millis(500));
        }
    }
}
