//! Progress on standard error, for work that takes a while.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use crate::terminal;

/// Work that is quicker than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

/// A bar on a terminal, which goes when this is dropped. A log gets a plain line now and then.
pub struct ProgressMeter {
    label: String,
    /// When it next shows something, and its bar.
    state: Mutex<(Instant, Option<ProgressBar>)>,
}

impl ProgressMeter {
    pub fn new(label: String) -> Self {
        Self { label, state: Mutex::new((Instant::now() + PROGRESS_DELAY, None)) }
    }

    pub fn show_bytes(&self, done: u64, total: Option<u64>) {
        let of_total = || total.map(|total| format!(" of {}", HumanBytes(total))).unwrap_or_default();
        self.show(done, total, || format!("{}{}", HumanBytes(done), of_total()));
    }

    /// From 0 to 1.
    pub fn show_share(&self, share: f32) {
        let percent = (100.0 * share) as u64;
        self.show(percent, Some(100), || format!("{percent}%"));
    }

    fn show(&self, done: u64, total: Option<u64>, amount: impl FnOnce() -> String) {
        let (due, bar) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() < *due {
            return;
        }
        if !io::stderr().is_terminal() {
            terminal::note(format_args!("{}: {}", self.label, amount()));
            *due = Instant::now() + 2 * PROGRESS_DELAY;
            return;
        }
        let bar = bar.get_or_insert_with(|| {
            let template = if total.is_some() { "{prefix} {wide_bar} {msg}" } else { "{prefix} {msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(total.unwrap_or(0)).with_style(style).with_prefix(self.label.clone())
        });
        bar.set_message(amount());
        bar.set_position(done);
    }
}
