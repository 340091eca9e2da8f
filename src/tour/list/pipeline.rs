//! Shares openings among threads, and delivers their tours in order through bounded queues.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::batch::{BATCH_BYTES, Batch, Halt, Recorder};
use super::constraints::Constraints;
use super::cursor::Cursor;
use super::endgame::Endgame;
use super::parts::{self, Portion};
use crate::runtime::{alongside, locked};
use crate::tour::Problem;
use crate::{Budget, GaveUp};

/// The batches that may wait for their turn, of all threads together.
const WAITING_BATCHES: usize = 192;
/// About the work that fills a batch.
const WORK_PER_BATCH: u64 = 7000;
/// The room for one thread's search, of which most openings touch little.
const SEARCH_BYTES: usize = 8 << 20;
const SMALLEST_SEARCH: usize = 1 << 19;
/// Less work than this is done before threads would have started.
const COST_WORTH_THREADS: u64 = 10_000;

/// Stops the workers however the reader leaves, a panic included.
struct Finally<'a>(&'a Budget);

impl Drop for Finally<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

type Deliver<'a> = &'a mut dyn FnMut(&mut Batch) -> ControlFlow<()>;
/// One opening's tours, or why they stop.
type Lane = Receiver<Result<Batch, Halt>>;

pub(super) fn run(
    problem: &Problem,
    portion: Portion,
    budget: &Budget,
    recorder: impl Recorder,
    deliver: Deliver,
) -> Result<(), Halt> {
    let allotment @ Allotment { threads, search_bytes } = Allotment::within(budget, problem)?;
    let budget = &budget.nested();
    let constraints = Constraints::new(problem, budget)?;
    let mut cursor = Cursor::new(&constraints, parts::bounds(&constraints, portion, budget)?);
    let mut flush = |batch: &mut Batch| {
        budget.check()?;
        let flow = deliver(batch);
        batch.truncate(0);
        if flow.is_break() { Err(Halt::Enough) } else { Ok(()) }
    };

    let mut first = Endgame::new(&constraints, budget, recorder, search_bytes);
    let mut spent = 0;
    while threads == 1 || spent < COST_WORTH_THREADS {
        let Some(opening) = cursor.next(budget)? else { return Ok(()) };
        let cost = first.play(opening, &mut flush)?;
        cursor.adapt(cost, allotment.ideal_cost());
        spent += cost.work;
    }

    let mut endgames = Vec::from_iter((1..threads).map(|_| first.another(search_bytes)));
    endgames.push(first);
    let crew = Crew { cursor: Mutex::new(cursor), spare_batches: Mutex::default(), budget, allotment };
    let (queue, lanes) = sync_channel::<Lane>(allotment.lanes());
    let crew = &crew;
    let workers = endgames.into_iter().map(move |mut endgame| {
        let queue = queue.clone();
        move || crew.work(&mut endgame, &queue)
    });
    alongside(workers, |started| {
        let _finally = Finally(budget);
        // Fewer threads give the same tours, but with none the list would end early.
        if started == 0 {
            return Err(GaveUp::Memory { needed: search_bytes as u64, limit: 0 }.into());
        }
        lanes.into_iter().flatten().try_for_each(|batch| {
            let mut batch = batch?;
            flush(&mut batch)?;
            locked(&crew.spare_batches).push(batch);
            Ok(())
        })
    })
}

/// How the threads and the memory are shared out.
#[derive(Clone, Copy)]
struct Allotment {
    threads: usize,
    search_bytes: usize,
}

impl Allotment {
    fn within(budget: &Budget, problem: &Problem) -> Result<Self, GaveUp> {
        let mut allotment = Self { threads: budget.threads(), search_bytes: SEARCH_BYTES };
        while let Err(limit) = budget.fits(allotment.bytes_needed(problem)) {
            match (allotment.threads, allotment.search_bytes > SMALLEST_SEARCH) {
                (_, true) => allotment.search_bytes /= 2,
                (1, false) => return Err(limit),
                (_, false) => allotment.threads /= 2,
            }
        }
        Ok(allotment)
    }

    fn lanes(self) -> usize {
        2 * self.threads + 12
    }

    fn batches_per_lane(self) -> usize {
        (WAITING_BATCHES / self.lanes()).max(4)
    }

    /// The work that an opening should bring: enough to hide its overhead, little enough that its tours fit its lane.
    fn ideal_cost(self) -> u64 {
        WORK_PER_BATCH * self.batches_per_lane() as u64
    }

    fn bytes_needed(self, problem: &Problem) -> u64 {
        let cells = problem.board().area();
        let search = cells * (200 + 30 * problem.topology().steps().len());
        let worker = self.search_bytes + 80 * cells;
        let waiting = if self.threads == 1 { 0 } else { (self.lanes() + 1) * self.batches_per_lane() };
        let batch = BATCH_BYTES.max(20 * cells) * 3 / 2;
        (search + self.threads * worker + (self.threads + waiting) * batch) as u64
    }
}

struct Crew<'a> {
    cursor: Mutex<Cursor<'a>>,
    spare_batches: Mutex<Vec<Batch>>,
    budget: &'a Budget,
    allotment: Allotment,
}

impl Crew<'_> {
    fn work(&self, endgame: &mut Endgame<impl Recorder>, queue: &SyncSender<Lane>) {
        let mut cost = None;
        loop {
            let (sender, lane) = sync_channel(self.allotment.batches_per_lane());
            let opening = {
                let mut cursor = locked(&self.cursor);
                if let Some(cost) = cost {
                    cursor.adapt(cost, self.allotment.ideal_cost());
                }
                // Queued under the lock, so that lanes are in the order of their openings.
                if queue.send(lane).is_err() {
                    return;
                }
                let Some(opening) = cursor.next(self.budget).transpose() else { return };
                opening.map(<[u32]>::to_vec)
            };
            let mut flush = |batch: &mut Batch| {
                let spare = locked(&self.spare_batches).pop().unwrap_or_default();
                sender.send(Ok(std::mem::replace(batch, spare))).map_err(|_| Halt::Enough)
            };
            match opening.map_err(Halt::from).and_then(|opening| endgame.play(&opening, &mut flush)) {
                Ok(spent) => cost = Some(spent),
                Err(halt) => return drop(sender.send(Err(halt))),
            }
        }
    }
}
