//! A line of progress on standard error, if that is a terminal and the work lasts.
//!
//! Invariant: the line is wiped before anything else is printed.

use std::fmt;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthChar;

use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, LowerBounds};
use crate::report::Screen;
use crate::solve::Solver;
use crate::support::checkpoint::Checkpoint;
use crate::support::error::Error;
use crate::support::forecast::{Forecast, Prediction};
use crate::support::hooks::Hooks;
use crate::support::progress::Progress;
use crate::support::text::rough_time;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(200);

/// Whether the progress line is on the screen. Whoever prints holds the lock.
static IS_SHOWN: Mutex<bool> = Mutex::new(false);

fn lock() -> MutexGuard<'static, bool> {
    IS_SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn can_draw() -> bool {
    // Windows sets no `TERM`, and its terminals can all move the cursor.
    let is_capable = std::env::var_os("TERM").map_or(cfg!(windows), |term| term != "dumb");
    std::io::stderr().is_terminal() && is_capable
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
        let _ = write!(anstream::AutoStream::always(std::io::stderr()), "\r{text}\x1b[K");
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
pub(super) struct ProgressLine {
    status: Arc<Mutex<String>>,
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressLine {
    pub fn start(status: &str) -> Self {
        let (start, (sender, dropped)) = (Instant::now(), mpsc::channel());
        let status = Arc::new(Mutex::new(status.to_owned()));
        let shown = status.clone();
        let tick = move || {
            let mut wait = DELAY;
            while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = TICK;
                let status = shown.lock().map(|status| status.clone()).unwrap_or_default();
                draw(
                    &mut lock(),
                    &format!("{} s, {status} (Ctrl-C stops)", start.elapsed().as_secs()),
                );
            }
        };
        let thread = can_draw().then(|| std::thread::Builder::new().spawn(tick).ok()).flatten();
        Self { status, thread: thread.map(|thread| (sender, thread)) }
    }

    /// Changes what the line says, if anybody can see it.
    pub fn show(&self, status: fmt::Arguments) {
        if let (Some(_), Ok(mut shown)) = (&self.thread, self.status.lock()) {
            *shown = status.to_string();
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            // A panic there has been reported already, and costs only the progress line.
            let _ = thread.join();
            clear();
        }
    }
}

/// Solves one puzzle, showing its stage and its bounds meanwhile. Also gives its forecast.
pub(super) fn solve(
    solver: &mut Solver,
    puzzle: &Puzzle,
    checkpoint: Option<&Checkpoint>,
) -> Result<(Answer, Forecast), Error> {
    let forecast = Forecast::default();
    let hooks = Hooks { forecast: Some(&forecast), checkpoint, ..Hooks::default() };
    if !can_draw() {
        return solver.solve_with_hooks(puzzle, &hooks).map(|answer| (answer, forecast));
    }
    let (progress_line, lower_bound) =
        (ProgressLine::start("searching"), LowerBounds::of(puzzle, 0).cost);
    let known = Mutex::new(Progress { lower_bound, best: u64::MAX });
    let show = |heard: Progress| {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        *known = heard.tightest(*known);
        let Progress { lower_bound: lower, best } = *known;
        match forecast.now() {
            None => progress_line.show(format_args!("searching: best {best}, at least {lower}")),
            Some(Prediction { stage, seconds_left, .. }) => progress_line.show(format_args!(
                "{stage}: best {best}, at least {lower}, about {} left",
                rough_time(seconds_left)
            )),
        }
    };
    let hooks = Hooks { listener: Some(&show), ..hooks };
    solver.solve_with_hooks(puzzle, &hooks).map(|answer| (answer, forecast))
}

/// What standard output can show.
pub(super) fn screen() -> Screen {
    let stdout = std::io::stdout();
    Screen {
        has_colour: anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
        width: terminal_size::terminal_size_of(stdout).map(|(width, _)| width.0.into()),
    }
}
