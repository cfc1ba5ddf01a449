//! Ctrl-C, and requests to terminate.
//!
//! The first signal asks every search to stop, and lets the program print what it has. If there is
//! no work in progress, such as while waiting for input, it exits at once. A second signal always
//! does.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::exit::Exit;
use super::progress;
use crate::support::deadline::Cancel;

pub(super) static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// A guard that shows that there is work in hand, whose result should still be printed.
pub(super) struct Busy(());

impl Busy {
    pub fn start() -> Self {
        BUSY.fetch_add(1, SeqCst);
        Self(())
    }

    /// The program stays busy until it ends.
    pub fn until_exit() {
        std::mem::forget(Self::start());
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, SeqCst);
    }
}

fn exit_now() {
    progress::clear();
    std::process::exit(Exit::Stopped.code().into());
}

fn on_request_to_stop() {
    if CANCEL.is_cancelled() {
        exit_now();
    }
    CANCEL.cancel();
    std::thread::spawn(|| {
        // Exit only after two idle checks in a row, so that a program that is about to end anyway
        // keeps its own exit status.
        let mut idle = 0;
        while idle < 2 {
            std::thread::sleep(Duration::from_millis(25));
            idle = if BUSY.load(SeqCst) == 0 { idle + 1 } else { 0 };
        }
        exit_now();
    });
}

/// Installs the handlers. If that fails, each signal merely keeps its default effect.
#[cfg(unix)]
pub(super) fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // `nohup` ignores SIGHUP for us, and a handler would undo that. Only Linux says whether it has.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hang_up = ignored.filter(|mask| mask >> (SIGHUP - 1) & 1 == 0).map(|_| SIGHUP);
    // With SIGXFSZ caught, a write past a limit on file size fails, and what was written is
    // removed.
    let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))
    else {
        return;
    };
    let listen = move || {
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| on_request_to_stop())
    };
    let _ = std::thread::Builder::new().spawn(listen);
}

#[cfg(not(unix))]
pub(super) fn install() {
    let _ = ctrlc::set_handler(on_request_to_stop);
}
