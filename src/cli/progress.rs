//! A line of progress on standard error, if that is a terminal and the work lasts.
//!
//! Invariant: the line is wiped before anything else is printed.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::watch::Progress;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with the line out of the way.
pub(super) fn suspend<R>(print: impl FnOnce() -> R) -> R {
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub(super) fn clear() {
    // Whoever holds the lock is printing, perhaps into a full pipe, and has wiped the line already.
    if let Some(bar) = BAR.try_lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}

/// Shows the line until it is dropped.
pub(super) struct Ticker(Option<(Sender<()>, JoinHandle<()>)>);

impl Ticker {
    pub fn start(describe: impl Fn() -> String + Send + 'static) -> Self {
        let (start, (sender, dropped)) = (Instant::now(), mpsc::channel());
        let tick = move || {
            let mut wait = DELAY;
            while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = TICK;
                let style = || {
                    ProgressStyle::with_template("{spinner} {wide_msg}")
                        .expect("the template is valid")
                        .tick_chars("|/-\\ ")
                };
                let mut bar = bar();
                let bar = bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
                bar.set_message(format!(
                    "{} s, {} (Ctrl-C stops)",
                    start.elapsed().as_secs(),
                    describe()
                ));
                bar.tick();
            }
        };
        let thread = std::io::stderr()
            .is_terminal()
            .then(|| std::thread::Builder::new().spawn(tick).ok())
            .flatten();
        Self(thread.map(|thread| (sender, thread)))
    }

    /// Shows the bounds of a search.
    pub fn bounds(progress: Option<Arc<Progress>>) -> Self {
        Self::start(move || match progress.as_ref().and_then(|progress| progress.bounds()) {
            Some((lower, best)) => format!("searching: best {best}, at least {lower}"),
            None => "searching".into(),
        })
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            // A panic there has been reported already, and costs only the progress line.
            let _ = thread.join();
            clear();
        }
    }
}
