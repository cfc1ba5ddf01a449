//! Lets several threads write their parts of the output in a fixed order.
//!
//! Invariant: part n is written whole before part n + 1 begins, and a waiting part holds at most
//! about `MAX_HELD` bytes.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::exit::print_to_stderr;
use super::progress;

const MAX_HELD: usize = 1 << 20;

pub(super) struct Ordered<'a> {
    state: Mutex<State<'a>>,
    turn_changed: Condvar,
}

struct State<'a> {
    out: &'a mut (dyn Write + Send),
    turn: u64,
    /// Once a part is cut short, nothing after it may be written.
    is_closed: bool,
    error: Option<io::Error>,
}

/// One part of the output. Dropping it unfinished closes the output after what it has written.
pub(super) struct Part<'o, 'a> {
    ordered: &'o Ordered<'a>,
    number: u64,
    bytes: Vec<u8>,
    /// The part's text for standard error.
    pub remarks: String,
    is_finished: bool,
}

impl<'a> Ordered<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self {
            state: Mutex::new(State { out, turn: 0, is_closed: false, error: None }),
            turn_changed: Condvar::new(),
        }
    }

    /// The part with this `number`. Each number from 0 up must be asked for once.
    pub fn part(&self, number: u64) -> Part<'_, 'a> {
        Part {
            ordered: self,
            number,
            bytes: Vec::new(),
            remarks: String::new(),
            is_finished: false,
        }
    }

    /// The first error in writing, if there was one.
    pub fn finish(self) -> io::Result<()> {
        self.state.into_inner().expect("no writer panics").error.map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("no writer panics")
    }
}

impl Part<'_, '_> {
    /// Writes the buffered output if it is this part's turn, and otherwise returns without waiting.
    pub fn offer(&mut self) -> io::Result<()> {
        let state = self.ordered.lock();
        let is_due = state.turn == self.number || state.is_closed;
        drop(state);
        if is_due { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.is_finished = true;
        Ok(())
    }
}

impl Write for Part<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > MAX_HELD { self.flush() } else { Ok(()) }
    }

    /// Waits for this part's turn. Fails once the output is closed.
    fn flush(&mut self) -> io::Result<()> {
        let is_early = |state: &mut State| state.turn != self.number && !state.is_closed;
        let mut state = self
            .ordered
            .turn_changed
            .wait_while(self.ordered.lock(), is_early)
            .expect("no writer panics");
        if !state.is_closed {
            state.error = progress::suspend(|| {
                state.out.write_all(&self.bytes).and_then(|()| state.out.flush())
            })
            .err();
            state.is_closed = state.error.is_some();
        }
        if state.is_closed {
            return Err(io::Error::other("the output is closed"));
        }
        if !self.remarks.is_empty() {
            print_to_stderr(&std::mem::take(&mut self.remarks));
        }
        self.bytes.clear();
        Ok(())
    }
}

impl Drop for Part<'_, '_> {
    fn drop(&mut self) {
        // A failure is in `State::error` already.
        let _ = self.flush();
        let mut state = self.ordered.lock();
        state.turn += 1;
        state.is_closed |= !self.is_finished;
        self.ordered.turn_changed.notify_all();
    }
}
