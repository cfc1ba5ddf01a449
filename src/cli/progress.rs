//! A line of progress on standard error, if that is a terminal and the work lasts.
//!
//! Invariant: the line is wiped before anything else is printed.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthChar;

use crate::puzzle::Puzzle;
use crate::puzzle::answer::lower_bounds;
use crate::support::deadline::Progress;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(200);

/// Whether the line is on the screen. Whoever prints holds the lock.
static IS_SHOWN: Mutex<bool> = Mutex::new(false);

fn lock() -> MutexGuard<'static, bool> {
    IS_SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn can_draw() -> bool {
    std::io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb")
}

/// Replaces the line with `text`; an empty one wipes it.
fn draw(is_shown: &mut bool, text: &str) {
    if std::mem::replace(is_shown, !text.is_empty()) || !text.is_empty() {
        // Room is left for the terminal's `^C`, which would otherwise wrap and strand the line.
        let room = terminal_size::terminal_size_of(std::io::stderr())
            .map_or(80, |(width, _)| width.0.into());
        let mut used = 3;
        let fits = |c: &char| {
            used += c.width().unwrap_or(0);
            used <= room
        };
        let text: String = text.chars().take_while(fits).collect();
        // Progress is not worth an error.
        let _ = write!(std::io::stderr(), "\r{text}\x1b[K");
    }
}

/// Runs `print` with the line out of the way.
pub(super) fn suspend<R>(print: impl FnOnce() -> R) -> R {
    let mut is_shown = lock();
    draw(&mut is_shown, "");
    print()
}

pub(super) fn clear() {
    // Whoever holds the lock is printing, perhaps into a full pipe, and has wiped the line already.
    if let Ok(mut is_shown) = IS_SHOWN.try_lock() {
        draw(&mut is_shown, "");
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
                let line =
                    format!("{} s, {} (Ctrl-C stops)", start.elapsed().as_secs(), describe());
                draw(&mut lock(), &line);
            }
        };
        let thread = can_draw().then(|| std::thread::Builder::new().spawn(tick).ok()).flatten();
        Self(thread.map(|thread| (sender, thread)))
    }

    /// Shows the bounds of a search.
    pub fn bounds(puzzle: &Puzzle, progress: Option<Arc<Progress>>) -> Self {
        // The bound takes a pass over the board, which is wasted if nobody will see it.
        if !can_draw() {
            return Self(None);
        }
        let (_, floor) = lower_bounds(puzzle, 0);
        Self::start(move || match progress.as_ref().and_then(|progress| progress.bounds()) {
            Some((lower, best)) => format!("searching: best {best}, at least {}", lower.max(floor)),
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
