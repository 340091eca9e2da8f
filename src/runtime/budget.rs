use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::clock::Instant;
use super::machine;
use super::work_dir::WorkDir;
use crate::{Error, GaveUp};

/// What a call may spend, a way to stop it, and a view of how far it is.
///
/// The default is every core, no time limit and most of the free memory. Clones share their
/// cancellation and progress, so one thread can watch or stop another's work.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    threads: Option<NonZeroUsize>,
    deadline: Option<Instant>,
    max_memory: Option<u64>,
    /// Bytes of the limit that the caller has already taken.
    held: u64,
    work_path: Option<Arc<Path>>,
    max_disk: Option<u64>,
    /// The folder at `work_path`, while a job has it open.
    work_dir: Option<Arc<WorkDir>>,
    cancellation: Arc<Cancellation>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Cancellation {
    is_set: AtomicBool,
    outer: Option<Arc<Cancellation>>,
}

impl Cancellation {
    fn applies(&self) -> bool {
        self.is_set.load(Relaxed) || self.outer.as_ref().is_some_and(|outer| outer.applies())
    }
}

#[derive(Debug, Default)]
struct Shared {
    usable_memory: OnceLock<u64>,
    cores: OnceLock<usize>,
    meter: Meter,
}

/// The counters behind [`Progress`]. Engines update them in batches.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) placements: AtomicU64,
    pub(crate) states: AtomicU64,
    pub(crate) found: AtomicU64,
    pub(crate) done: AtomicU64,
    pub(crate) total: AtomicU64,
    pub(crate) memory: AtomicU64,
    pub(crate) millionths: AtomicU64,
}

/// The work done so far. A figure that an engine has no use for stays 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How often a search has put the piece on a cell.
    pub placements: u64,
    /// The most states that have been held at once.
    pub states: u64,
    /// Tours, solutions or puzzles delivered.
    pub found: u64,
    /// Cells finished, out of `total`.
    pub done: u64,
    /// Cells to finish.
    pub total: u64,
    /// Bytes in the engine's tables.
    pub memory: u64,
    /// How far a long count is, in millionths of the time that was forecast for it.
    pub millionths: u64,
}

impl Budget {
    /// More threads than this and than there are cores only get in each other's way.
    const HARMLESS_THREADS: usize = 32;
    /// Asking the system about memory costs more than a job of this many bytes does.
    const ALWAYS_FITS: u64 = 8 << 20;

    /// The default budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 is one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// Gives up this long from now.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.deadline = Instant::now().checked_add(timeout);
        self
    }

    /// Gives up rather than take more than this many bytes.
    #[must_use]
    pub fn with_max_memory(mut self, bytes: u64) -> Self {
        (self.max_memory, self.held) = (Some(bytes), 0);
        self
    }

    /// Lets a count keep in this folder what does not fit in memory, and enough to resume. Making
    /// the same call again goes on from there. Other work does not use the folder.
    #[must_use]
    pub fn with_work_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.work_path = Some(folder.as_ref().into());
        self
    }

    /// Gives up rather than keep more than this many bytes in the work folder. The default is most of
    /// what is free.
    #[must_use]
    pub fn with_max_disk(mut self, bytes: u64) -> Self {
        self.max_disk = Some(bytes);
        self
    }

    /// Runs `work` with the work folder open for `job`, if there is one.
    pub(crate) fn for_job<T>(
        &self,
        job: impl FnOnce() -> String,
        work: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(path) = self.work_path.as_ref().filter(|_| self.work_dir.is_none()) else {
            return work(self);
        };
        // Such a job fills its memory to the limit.
        super::pages::stop_hoarding();
        let work_dir = Arc::new(WorkDir::open(path, job(), self.max_disk)?);
        let result = work(&Self { work_dir: Some(work_dir.clone()), ..self.clone() });
        work_dir.take_fault().map_or(result, Err)
    }

    pub(crate) fn open_work_dir(&self) -> Option<&WorkDir> {
        self.work_dir.as_deref()
    }

    /// Asks all work under this budget and its clones to stop.
    pub fn cancel(&self) {
        self.cancellation.is_set.store(true, Relaxed);
    }

    /// The same budget, except that cancelling it leaves this one running.
    pub(crate) fn nested(&self) -> Self {
        let cancellation =
            Cancellation { is_set: AtomicBool::new(false), outer: Some(self.cancellation.clone()) };
        Self { cancellation: Arc::new(cancellation), ..self.clone() }
    }

    /// The same budget, except that it runs out after `turn` at the latest.
    pub(crate) fn for_at_most(&self, turn: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(turn)].into_iter().flatten().min();
        Self { deadline, ..self.clone() }
    }

    /// The moment when `pause` has passed, or half of the time that is left if that is sooner.
    pub(crate) fn well_in_time(&self, pause: Duration) -> Instant {
        let now = Instant::now();
        now + self.deadline.map_or(pause, |deadline| pause.min(deadline.saturating_duration_since(now) / 2))
    }

    /// The same budget, with `bytes` more of its memory taken.
    pub(crate) fn holding(&self, bytes: u64) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self.clone() }
    }

    /// Whether work may go on.
    #[inline]
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.cancellation.applies() {
            Err(GaveUp::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(GaveUp::Time)
        } else {
            Ok(())
        }
    }

    /// As [`Self::check`], in the `turn`th pass of a loop whose passes cost less than reading the clock.
    #[inline]
    pub(crate) fn check_every(&self, turn: usize) -> Result<(), GaveUp> {
        if turn.is_multiple_of(1 << 16) { self.check() } else { Ok(()) }
    }

    /// The work done so far under this budget and its clones.
    pub fn progress(&self) -> Progress {
        let meter = self.meter();
        Progress {
            placements: meter.placements.load(Relaxed),
            states: meter.states.load(Relaxed),
            found: meter.found.load(Relaxed),
            done: meter.done.load(Relaxed),
            total: meter.total.load(Relaxed),
            memory: meter.memory.load(Relaxed),
            millionths: meter.millionths.load(Relaxed),
        }
    }

    pub(crate) fn meter(&self) -> &Meter {
        &self.shared.meter
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || *self.shared.cores.get_or_init(machine::cores);
        match self.threads.map(NonZeroUsize::get) {
            Some(threads @ ..=Self::HARMLESS_THREADS) => threads,
            Some(threads) => threads.min(cores().max(Self::HARMLESS_THREADS)),
            None => cores(),
        }
    }

    /// The bytes left of the memory limit: the one given, but never more than the system can supply.
    pub(crate) fn max_memory(&self) -> u64 {
        let usable = *self.shared.usable_memory.get_or_init(machine::usable_memory);
        self.max_memory.map_or(usable, |given| given.min(usable)).saturating_sub(self.held)
    }

    /// Whether work that holds `needed` bytes in all is allowed.
    pub(crate) fn fits(&self, needed: u64) -> Result<(), GaveUp> {
        if self.max_memory.is_none() && needed < Self::ALWAYS_FITS {
            return Ok(());
        }
        let limit = self.max_memory();
        if needed <= limit {
            return Ok(());
        }
        Err(GaveUp::Memory { needed: needed.saturating_add(self.held), limit: limit + self.held })
    }

    /// Reserves room for `more` items in a list that is being read, if that is allowed.
    #[inline]
    pub(crate) fn make_room<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), GaveUp> {
        /// So few items are read in no time.
        const SHORT: usize = 4096;
        if items.capacity() - items.len() < more {
            let more = more.max(items.len() / 4).max(256);
            if items.len() > SHORT {
                self.check()?;
            }
            self.fits(((items.len() + more) as u64).saturating_mul(size_of::<T>() as u64))?;
            items.reserve_exact(more);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_ends_with_half_of_the_time_still_left() {
        let hours = |number: u64| Duration::from_secs(3600 * number);
        let pause = |budget: Budget, wanted| {
            let start = Instant::now();
            (budget.well_in_time(hours(wanted)) - start).as_secs_f64() / 3600.0
        };
        assert_eq!(pause(Budget::new(), 5).round(), 5.0);
        assert_eq!(pause(Budget::new().with_timeout(hours(20)), 5).round(), 5.0);
        assert_eq!(pause(Budget::new().with_timeout(hours(6)), 5).round(), 3.0);
    }
}
