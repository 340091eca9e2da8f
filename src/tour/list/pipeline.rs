//! Shares openings among threads, and delivers their tours in order through bounded queues.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::cursor::Cursor;
use super::endgame::Endgame;
use super::graph::Graph;
use super::{Halt, parts};
use crate::Budget;
use crate::tour::{Part, Problem};

const BATCH_BYTES: usize = 1 << 17;
const BATCHES_PER_OPENING: usize = 12;
/// The memos of all threads together, unless that would leave each too small to help.
const MEMO_BYTES: usize = 32 << 20;
const SMALLEST_MEMO: usize = 1 << 20;
/// Less work than this is done before threads would have started.
const COST_WORTH_THREADS: u64 = 50_000;

/// Turns tours into bytes. Each thread has its own clone.
pub(crate) trait Recorder: Clone + Send {
    /// Appends the tour that visits `path`, whose numbers index the board's cells in row order.
    /// Its first `unchanged` steps are those of the tour that this recorder saw last.
    fn record(&mut self, path: &[u32], unchanged: usize, out: &mut Vec<u8>);
}

/// Some consecutive tours, as recorded.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub(super) fn truncate(&mut self, tours: usize) {
        self.ends.truncate(tours);
        self.bytes.truncate(self.ends.last().copied().unwrap_or(0));
    }

    #[inline]
    pub(super) fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    /// Whether another tour like the first would not fit.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() + self.ends.first().unwrap_or(&0) > BATCH_BYTES
    }
}

/// The reasons to stop: the budget, and a reader who has had enough.
pub(super) struct Watch<'a> {
    pub(super) budget: &'a Budget,
    is_over: AtomicBool,
}

impl Watch<'_> {
    pub(super) fn check(&self) -> Result<(), Halt> {
        if self.is_over.load(Relaxed) { Err(Halt::Enough) } else { Ok(self.budget.check()?) }
    }
}

/// Stops the workers however the reader leaves, a panic included.
struct Finally<'a>(&'a Watch<'a>);

impl Drop for Finally<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

type Deliver<'a> = &'a mut dyn FnMut(&mut Batch) -> ControlFlow<()>;
/// One opening's tours, or why they stop.
type Lane = Receiver<Result<Batch, Halt>>;

pub(super) fn run(
    problem: &Problem,
    part: Part,
    budget: &Budget,
    recorder: impl Recorder,
    deliver: Deliver,
) -> Result<(), Halt> {
    let (threads, memo_bytes) = plan(problem, budget)?;
    let watch = Watch { budget, is_over: AtomicBool::new(false) };
    let graph = Graph::new(problem);
    let mut cursor = Cursor::new(&graph, parts::bounds(&graph, part, budget)?);
    let mut flush = |batch: &mut Batch| {
        budget.check()?;
        let flow = deliver(batch);
        batch.truncate(0);
        if flow.is_break() { Err(Halt::Enough) } else { Ok(()) }
    };

    let mut endgames = vec![Endgame::new(&graph, &watch, recorder.clone(), memo_bytes)];
    let mut spent = 0;
    while threads == 1 || spent < COST_WORTH_THREADS {
        let Some(opening) = cursor.next(&watch)? else { return Ok(()) };
        let cost = endgames[0].play(opening, &mut flush)?;
        cursor.adapt(cost);
        spent += cost;
    }

    endgames.resize_with(threads, || Endgame::new(&graph, &watch, recorder.clone(), memo_bytes));
    let crew = Crew { cursor: Mutex::new(cursor), spare_batches: Mutex::default(), watch: &watch };
    thread::scope(|scope| {
        let _finally = Finally(&watch);
        let (queue, lanes) = sync_channel::<Lane>(lanes_for(threads));
        for (index, mut endgame) in endgames.into_iter().enumerate() {
            let (crew, queue) = (&crew, queue.clone());
            let spawned = thread::Builder::new().spawn_scoped(scope, move || crew.work(&mut endgame, &queue));
            // Fewer threads give the same tours, but with none the list would end early.
            if spawned.is_err() && index == 0 {
                return Err(crate::GaveUp::Memory { needed: memo_bytes as u64, limit: 0 }.into());
            }
        }
        drop(queue);
        lanes.into_iter().flatten().try_for_each(|batch| {
            let mut batch = batch?;
            flush(&mut batch)?;
            locked(&crew.spare_batches).push(batch);
            Ok(())
        })
    })
}

fn lanes_for(threads: usize) -> usize {
    2 * threads + 2
}

/// The threads and the size of each one's memo that fit the budget.
fn plan(problem: &Problem, budget: &Budget) -> Result<(usize, usize), Halt> {
    let cells = problem.board().area();
    let search = cells * (200 + 30 * problem.moves().steps().len());
    let batch = 2 * BATCH_BYTES.max(20 * cells);
    let needed = |threads: usize, memo: usize| {
        let queued = if threads == 1 { 0 } else { lanes_for(threads + 1) * BATCHES_PER_OPENING };
        (search + threads * (memo + 80 * cells) + (threads + queued) * batch) as u64
    };
    let mut threads = budget.threads();
    let mut memo = (MEMO_BYTES / threads).max(SMALLEST_MEMO);
    while let Err(limit) = budget.fits(needed(threads, memo)) {
        match (threads, memo > SMALLEST_MEMO) {
            (_, true) => memo /= 2,
            (1, false) => return Err(limit.into()),
            (_, false) => threads /= 2,
        }
    }
    Ok((threads, memo))
}

struct Crew<'a> {
    cursor: Mutex<Cursor<'a>>,
    spare_batches: Mutex<Vec<Batch>>,
    watch: &'a Watch<'a>,
}

/// A worker's panic reaches the caller when the scope ends, so its lock may be taken as it is.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Crew<'_> {
    fn work(&self, endgame: &mut Endgame<impl Recorder>, queue: &SyncSender<Lane>) {
        let mut cost = None;
        loop {
            let (sender, lane) = sync_channel(BATCHES_PER_OPENING);
            let opening = {
                let mut cursor = locked(&self.cursor);
                if let Some(cost) = cost {
                    cursor.adapt(cost);
                }
                // Queued under the lock, so that lanes are in the order of their openings.
                if queue.send(lane).is_err() {
                    return;
                }
                let Some(opening) = cursor.next(self.watch).transpose() else { return };
                opening.map(<[u32]>::to_vec)
            };
            let mut flush = |batch: &mut Batch| {
                let spare = locked(&self.spare_batches).pop().unwrap_or_default();
                sender.send(Ok(std::mem::replace(batch, spare))).map_err(|_| Halt::Enough)
            };
            match opening.and_then(|opening| endgame.play(&opening, &mut flush)) {
                Ok(spent) => cost = Some(spent),
                Err(halt) => return drop(sender.send(Err(halt))),
            }
        }
    }
}
