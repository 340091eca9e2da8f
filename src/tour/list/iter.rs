//! A listing as an iterator.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Batch, PathRecorder, check_listable, list_batches};
use crate::tour::{Obstacle, Outcome, Part, Problem, Tour};
use crate::{Budget, Cell, Error, GaveUp};

/// Every tour in move order, found a little ahead of their use. Dropping it stops the search.
///
/// If the budget runs out, the last item says so.
///
/// ```
/// use gridwalk::{Board, Budget, tour::{Part, Setup, Tours}};
///
/// let problem = Setup::new(Board::new(8, 8)?).start((0, 0)).closed(true).build()?;
/// for tour in Tours::new(&problem, Part::WHOLE, &Budget::new())?.take(3) {
///     assert!(tour?.is_closed());
/// }
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub struct Tours {
    problem: Problem,
    cells: Vec<Cell>,
    budget: Budget,
    batches: Receiver<Batch>,
    search: Option<JoinHandle<Outcome<u64>>>,
    batch: Batch,
    taken: usize,
    obstacle: Option<Obstacle>,
}

impl Tours {
    /// Starts the search. The board has at most 1,000,000 cells.
    pub fn new(problem: &Problem, part: Part, budget: &Budget) -> Result<Self, Error> {
        check_listable(problem.board())?;
        let (sender, batches) = sync_channel(1);
        let budget = budget.nested();
        let search = {
            let (problem, budget) = (problem.clone(), budget.clone());
            let send = move |batch: &Batch| {
                sender.send(batch.clone()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            thread::Builder::new()
                .spawn(move || list_batches(&problem, part, None, &budget, PathRecorder, send))?
        };
        Ok(Self {
            problem: problem.clone(),
            cells: problem.board().cells().collect(),
            budget,
            batches,
            search: Some(search),
            batch: Batch::default(),
            taken: 0,
            obstacle: None,
        })
    }

    /// Waits at most `patience`, and says whether `next` will now return without waiting.
    pub fn wait(&mut self, patience: Duration) -> bool {
        if self.taken == self.batch.len() {
            match self.batches.recv_timeout(patience) {
                Ok(batch) => (self.batch, self.taken) = (batch, 0),
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        true
    }

    /// Why there were no tours, once the iterator has ended without any.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.obstacle.as_ref()
    }
}

impl Iterator for Tours {
    type Item = Result<Tour, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.wait(Duration::MAX) {}
        if self.taken < self.batch.len() {
            self.taken += 1;
            return Some(Ok(PathRecorder::tour(&self.problem, &self.cells, self.batch.get(self.taken - 1))));
        }
        match self.search.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Outcome::GaveUp(limit) => return Some(Err(limit)),
            Outcome::Impossible(obstacle) => self.obstacle = Some(obstacle),
            Outcome::Found(_) => {}
        }
        None
    }
}

impl Drop for Tours {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
