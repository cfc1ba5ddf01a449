//! Solves many boards on all cores, in input order and constant memory.
//!
//! Each worker reads a run of boards while it holds the input, solves them, and writes them when
//! its turn comes. A bad board affects only its own answer.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::exit::{Exit, Failure, error_line};
use super::input::{Entries, Input};
use super::interrupt::Busy;
use super::ordered::{Ordered, Part};
use super::progress::{self, ProgressLine};
use super::remarks::{stats_lines, stop_line};
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Status, Wanted};
use crate::read::Entry;
use crate::report::{Format, Label, Report};
use crate::solve::{Options, Solver};
use crate::support::error::Error;
use crate::support::threads::Threads;

/// How much work a thread takes at once, counted in boards that are solved by look-up.
const RUN_WEIGHT: usize = 4096;

struct Batch<'a> {
    input: &'a Input,
    feed: Mutex<Feed<'a>>,
    output: Ordered<'a>,
    /// The lock that is held while solving a board that needs much memory, or every core.
    heavy: Mutex<()>,
    options: &'a Options,
    threads: Threads,
    format: &'static Format,
    names_files: bool,
    with_stats: bool,
    done: AtomicU64,
    progress_line: Option<ProgressLine>,
}

struct Feed<'a> {
    entries: Entries<'a>,
    runs: u64,
    boards: u64,
}

pub(super) fn run<'a>(
    input: &'a Input,
    files: &'a [PathBuf],
    options: &'a Options,
    format: &'static Format,
    with_stats: bool,
    out: &'a mut (dyn Write + Send),
) -> Result<Exit, Failure> {
    let entries = input.entries(files);
    // A progress line would get in the way of someone typing boards.
    let is_typed = io::stdin().is_terminal() && entries.reads_stdin();
    let batch = Batch {
        input,
        feed: Mutex::new(Feed { entries, runs: 0, boards: 0 }),
        output: Ordered::new(out),
        heavy: Mutex::new(()),
        options,
        threads: Threads::new(options.threads),
        format,
        names_files: files.len() > 1,
        with_stats,
        done: AtomicU64::new(0),
        progress_line: (!is_typed).then(|| ProgressLine::start("0 boards done")),
    };

    let exit = std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..batch.threads.count())
            .flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, || batch.work()))
            .collect();
        let exit = batch.work();
        helpers.into_iter().map(|helper| helper.join().unwrap_or(Exit::Error)).fold(exit, Exit::max)
    });
    drop(batch.progress_line);
    batch.output.finish()?;
    batch.feed.into_inner().into_iter().for_each(|feed| feed.entries.finish());
    Ok(if options.cancel.is_cancelled() { exit.max(Exit::Stopped) } else { exit })
}

impl<'a> Batch<'a> {
    /// Returns the worst exit status among the boards that it solved.
    fn work(&self) -> Exit {
        let (mut solver, mut run, mut worst) =
            (Solver::on(self.threads.clone(), self.options.clone()), Vec::new(), Exit::Done);
        while let Some((number, first_board)) = self.take_run(&mut run) {
            let (_busy, mut part, count) =
                (Busy::start(), self.output.part(number), run.len() as u64);
            let solved = (first_board..).zip(&run).try_for_each(|(board, (path, entry))| {
                worst = worst.max(self.solve(&mut solver, board, path, entry, &mut part)?);
                if self.options.cancel.is_cancelled() {
                    Err(io::ErrorKind::Interrupted.into())
                } else {
                    Ok(())
                }
            });
            if solved.and_then(|()| part.finish()).is_err() {
                break;
            }
            let done = self.done.fetch_add(count, Relaxed) + count;
            if let Some(progress_line) = &self.progress_line {
                progress_line.show(format_args!("{done} boards done"));
            }
        }
        worst
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        puzzle.size.cells() <= 64 && puzzle.has_classic_presses() && !self.options.uses_sat(puzzle)
    }

    /// Refills `run`, and returns its number and that of its first board.
    fn take_run(&self, run: &mut Vec<(&'a Path, Entry)>) -> Option<(u64, u64)> {
        run.clear();
        let (mut feed, mut weight) = (self.feed.lock().ok()?, 0);
        while weight < RUN_WEIGHT && !self.options.cancel.is_cancelled() {
            let Some((path, entry)) = feed.entries.next() else { break };
            weight += match &entry.puzzle {
                Ok(puzzle) if self.is_quick(puzzle) => 1,
                Ok(puzzle) => 16 + puzzle.size.cells() / 2,
                Err(_) => 16,
            };
            run.push((path, entry));
            // What has arrived through a pipe is answered before waiting for more.
            if feed.entries.is_drained() {
                break;
            }
        }
        let numbers = (feed.runs, feed.boards + 1);
        (feed.runs, feed.boards) = (feed.runs + 1, feed.boards + run.len() as u64);
        (!run.is_empty()).then_some(numbers)
    }

    #[inline]
    fn solve(
        &self,
        solver: &mut Solver,
        number: u64,
        path: &Path,
        entry: &Entry,
        part: &mut Part,
    ) -> io::Result<Exit> {
        let label = Label {
            id: None,
            number: Some(number),
            title: entry.title.as_deref(),
            file: self.names_files.then_some(path),
        };
        let puzzle = match &entry.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => return self.fail(label, path, entry, error, part),
        };
        if !entry.notes.is_empty() {
            part.remarks += &self.input.note(path, entry);
        }
        let start = self.with_stats.then(Instant::now);
        let answer = self.format.check(puzzle).and_then(|()| {
            if self.is_quick(puzzle) {
                solver.solve(puzzle)
            } else {
                solver.solve_among_others(puzzle, &self.heavy)
            }
        });
        let answer = match &answer {
            Ok(answer) => answer,
            Err(error) => return self.fail(label, path, entry, error, part),
        };
        if let Some(start) = start {
            part.remarks += &stats_lines(puzzle, answer, solver.stats(), start.elapsed());
            part.remarks += &format!("board: {number}\n");
        }
        if answer.status() == Status::Stopped || answer.ties().is_some() {
            part.remarks.extend(stop_line(
                puzzle,
                answer,
                self.options,
                &format!("board {number}: "),
                None,
            ));
        }
        self.format.write(
            &Report {
                puzzle: &self.input.numbered(puzzle),
                answer,
                label,
                lists_all: matches!(self.options.wanted, Wanted::All(_)),
                screen: progress::screen,
            },
            part,
        )?;
        if answer.status() == Status::Stopped || puzzle.size.cells() > 1000 {
            part.offer()?;
        }
        Ok(Exit::of(answer, self.options))
    }

    #[cold]
    fn fail(
        &self,
        label: Label,
        path: &Path,
        entry: &Entry,
        error: &Error,
        part: &mut Part,
    ) -> io::Result<Exit> {
        let (message, line) = self.input.entry_error(path, entry, error);
        part.remarks += &error_line(&message);
        self.format.write_error(label, message.lines().next().unwrap_or_default(), line, part)?;
        Ok(Exit::Error)
    }
}
