//! Progress on standard error. It is drawn only on a terminal, and wiped when it is dropped.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(500);

pub(super) struct Progress {
    bar: ProgressBar,
    /// What was done at the first call, as by an earlier run. It tells nothing of the time that is left.
    done_at_first: OnceLock<u64>,
    has_estimate: OnceLock<()>,
}

impl Progress {
    /// `things` is what is counted, in the plural.
    pub fn new(things: &'static str) -> Progress {
        let bar =
            styled_bar("{wide_bar} {human_pos}/{human_len} {msg}, {elapsed} so far").with_message(things);
        Progress { bar, done_at_first: OnceLock::new(), has_estimate: OnceLock::new() }
    }

    pub fn show(&self, done: u64, total: u64) {
        let done_at_first = *self.done_at_first.get_or_init(|| {
            self.bar.set_length(total);
            self.bar.set_position(done);
            self.bar.reset_eta();
            keep_ticking(&self.bar);
            done
        });
        self.bar.set_position(done);
        if done > done_at_first && self.has_estimate.set(()).is_ok() {
            self.bar.set_style(style("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"));
        }
    }
}

/// How far work has come whose end is not known, such as the step that a match has reached.
pub(super) struct Counter(ProgressBar);

impl Counter {
    /// `label` stands before the count.
    pub fn new(label: &'static str) -> Counter {
        let bar =
            styled_bar("{spinner} {msg} {human_pos}, {elapsed} so far").with_message(label).with_position(1);
        keep_ticking(&bar);
        Counter(bar)
    }

    pub fn show(&self, count: u64) {
        self.0.set_position(count);
    }
}

fn styled_bar(template: &str) -> ProgressBar {
    ProgressBar::no_length().with_style(style(template)).with_finish(ProgressFinish::AndClear)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates here are valid")
}

/// Ticking takes a thread, which is wasted on a bar that nobody sees.
fn keep_ticking(bar: &ProgressBar) {
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
}
