//! One stage of a long search. Its jobs are cut into work units, which can be done in any order, by
//! any run that shares the checkpoint.
//!
//! Invariant: a stage succeeds only once the results of all its work units have been absorbed.

use std::sync::{Arc, Mutex, Weak};

use itertools::Itertools;
use web_time::Instant;

use super::Nanos;
use super::tuning::split::{MAX_UNITS, PRIOR_SECONDS};
use crate::algebra::Context;
use crate::support::checkpoint::{Checkpoint, Ending, UnitName};
use crate::support::deadline::{Deadline, Stopped};
use crate::support::forecast::Prediction;

pub(super) trait Job: Sync {
    /// What the job's work units share. It is made when the first needs it, and freed after the last.
    type Prepared: Send + Sync;

    /// The stage's name: one word, which also names the files of a checkpoint.
    const STAGE: &'static str;

    /// All that the job's results depend on, besides the stage's `subject`.
    fn fingerprint(&self) -> Vec<u64>;

    fn nanos(&self) -> Nanos;

    /// The most work units that the job is worth cutting into, given the cost of `prepare`.
    fn most_units(&self) -> u64;

    fn prepare(&self, deadline: Deadline) -> Result<Self::Prepared, Stopped>;

    /// Does one work unit, and returns its result as words, which a checkpoint can save.
    fn work(
        &self,
        prepared: &Self::Prepared,
        unit: WorkUnit,
        deadline: Deadline,
    ) -> Result<Vec<u64>, Stopped>;

    fn absorb(&self, found: &[u64]) -> Result<(), Stopped>;
}

/// One of `count` equal shares of a job.
#[derive(Clone, Copy)]
pub(super) struct WorkUnit {
    index: u64,
    count: u64,
}

impl WorkUnit {
    /// This work unit's share of the numbers below `end`.
    pub fn of(self, end: u64) -> std::ops::Range<u64> {
        end * self.index / self.count..end * (self.index + 1) / self.count
    }
}

/// A work unit of a job, numbered within the stage.
#[derive(Clone, Copy)]
struct Task {
    number: usize,
    job: usize,
    unit: WorkUnit,
}

pub(super) struct Stage<'a, J> {
    pub jobs: &'a [J],
    /// Describes the problem in full. It is called only if there is a checkpoint.
    pub subject: &'a (dyn Fn() -> Vec<u64> + Sync),
    /// The least time that a work unit is meant to take.
    pub shortest_unit: Nanos,
    /// What the search expects to need after this stage.
    pub later: Nanos,
    /// A callback for the start of the stage, and for the end of each work unit.
    pub on_unit: &'a (dyn Fn() + Sync),
}

/// A stage's work units in a checkpoint.
#[derive(Clone, Copy)]
struct Saved<'a> {
    checkpoint: &'a Checkpoint<'a>,
    stage: &'static str,
    plan: u128,
}

impl Saved<'_> {
    fn name(&self, task: Task) -> UnitName {
        UnitName { stage: self.stage, plan: self.plan, number: task.number }
    }

    fn load(&self, task: Task) -> Option<Vec<u64>> {
        self.checkpoint.store.load(self.name(task))
    }

    fn save(&self, task: Task, found: &[u64]) -> Result<(), Stopped> {
        let saved = self.checkpoint.store.save(self.name(task), found);
        saved.map_err(|error| self.checkpoint.end(Ending::Unsaved(error)))
    }
}

impl<J: Job> Stage<'_, J> {
    pub fn run(&self, context: &Context) -> Result<(), Stopped> {
        let (tasks, deadline) = (self.tasks(), context.deadline);
        let Some(checkpoint) = context.hooks.checkpoint else {
            return self.work(&tasks, &[], None, context);
        };
        let jobs = self.jobs.iter().flat_map(J::fingerprint);
        let cuts = tasks.iter().flat_map(|task| [task.job as u64, task.unit.count]);
        let plan = checkpoint
            .store
            .digest(&(self.subject)().into_iter().chain(jobs).chain(cuts).collect_vec());
        let saved = Saved { checkpoint, stage: J::STAGE, plan };
        let open = self.absorb_saved(&tasks, saved, deadline)?;
        if open.is_empty() {
            return Ok(());
        }
        let is_assigned = checkpoint.claim();
        let (assigned, others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|task| is_assigned(task.number));
        self.work(&assigned, &others, Some(saved), context)?;
        match self.absorb_saved(&others, saved, deadline)?.len() {
            0 => Ok(()),
            left => {
                Err(checkpoint.end(Ending::Share { stage: J::STAGE, left, units: tasks.len() }))
            }
        }
    }

    fn tasks(&self) -> Vec<Task> {
        let total: Nanos = self.jobs.iter().map(J::nanos).sum();
        let each = (total / MAX_UNITS).max(self.shortest_unit);
        let cut = |(job, work): (usize, &J)| {
            let count = ((work.nanos() / each) as u64).min(work.most_units()).max(1);
            (0..count).map(move |index| (job, WorkUnit { index, count }))
        };
        let units = self.jobs.iter().enumerate().flat_map(cut);
        units.enumerate().map(|(number, (job, unit))| Task { number, job, unit }).collect()
    }

    /// Gives the tasks that have not been saved.
    fn absorb_saved(
        &self,
        tasks: &[Task],
        saved: Saved,
        deadline: Deadline,
    ) -> Result<Vec<Task>, Stopped> {
        let mut open = Vec::new();
        for &task in tasks {
            deadline.check()?;
            match saved.load(task) {
                Some(found) => self.jobs[task.job].absorb(&found)?,
                None => open.push(task),
            }
        }
        Ok(open)
    }

    /// Does `tasks`. The `others` are left to other shards, and count only in the forecast.
    fn work(
        &self,
        tasks: &[Task],
        others: &[Task],
        saved: Option<Saved>,
        context: &Context,
    ) -> Result<(), Stopped> {
        let Context { threads, deadline, .. } = *context;
        let slots = self.jobs.iter().map(|_| Mutex::default()).collect_vec();
        let nanos = |task: &Task| self.jobs[task.job].nanos() / task.unit.count as f64;
        let total = tasks.iter().chain(others).map(nanos).sum::<Nanos>() + self.later;
        let (start, done_and_left) = (Instant::now(), Mutex::new((0.0, total)));
        // Work is `skipped` if another run has done it. The forecast goes by how fast the rest went.
        let advance = |done: Nanos, skipped: Nanos| {
            if let Some(forecast) = context.hooks.forecast {
                let mut work = done_and_left.lock().expect("no search panics");
                *work = (work.0 + done, work.1 - done - skipped);
                let trusted = PRIOR_SECONDS * 1e9 * threads.count() as f64;
                let seconds_left =
                    work.1 * (start.elapsed().as_secs_f64() + PRIOR_SECONDS) / (work.0 + trusted);
                forecast.set(Prediction { stage: J::STAGE, seconds_left, can_be_saved: true });
            }
            (self.on_unit)();
        };
        advance(0.0, 0.0);
        threads.each(
            tasks.len() as u64,
            deadline,
            || None,
            |held, index| {
                let task = tasks[index as usize];
                let job = &self.jobs[task.job];
                // Another run may have done it meanwhile.
                if let Some(found) = saved.and_then(|saved| saved.load(task)) {
                    advance(0.0, nanos(&task));
                    return job.absorb(&found);
                }
                // A thread keeps a job's prepared data between units, and drops it before it
                // prepares the next job's, to save memory.
                let prepared = match held.take().filter(|&(owner, _)| owner == task.job) {
                    Some((_, prepared)) => prepared,
                    None => take_or_make(&slots[task.job], || job.prepare(deadline))?,
                };
                let found = job.work(&prepared, task.unit, deadline)?;
                *held = Some((task.job, prepared));
                saved.map_or(Ok(()), |saved| saved.save(task, &found))?;
                job.absorb(&found)?;
                advance(nanos(&task), 0.0);
                Ok(())
            },
        )
    }
}

fn take_or_make<T>(
    slot: &Mutex<Weak<T>>,
    make: impl FnOnce() -> Result<T, Stopped>,
) -> Result<Arc<T>, Stopped> {
    let mut slot = slot.lock().expect("no search panics");
    let prepared = slot.upgrade().map_or_else(|| make().map(Arc::new), Ok)?;
    *slot = Arc::downgrade(&prepared);
    Ok(prepared)
}
