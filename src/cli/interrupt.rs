//! Ctrl-C, and requests to terminate.
//!
//! The first asks every search to stop, and lets the program print what it has. If it has nothing
//! in hand, such as while waiting for input, it exits at once. The second always exits at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::exit::Exit;
use super::progress;
use crate::support::deadline::Cancel;

pub(super) static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// While one exists, there is work in hand whose result should still be printed.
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

pub(super) fn install() {
    // Without a handler, Ctrl-C merely keeps its default effect.
    let _ = ctrlc::set_handler(|| {
        if CANCEL.is_cancelled() {
            exit_now();
        }
        CANCEL.cancel();
        std::thread::spawn(|| {
            // Idle twice running, so that a program about to end can do so with its own status.
            let mut idle = 0;
            while idle < 2 {
                std::thread::sleep(Duration::from_millis(25));
                idle = if BUSY.load(SeqCst) == 0 { idle + 1 } else { 0 };
            }
            exit_now();
        });
    });
}
