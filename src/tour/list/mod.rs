//! Every tour, in move order.
//!
//! A [`cursor`] walks the opening steps with strong, costly proofs that an opening can be finished.
//! Workers search the [`endgame`] of each opening [`breadth_first`], on bit sets, and the [`pipeline`] puts
//! their tours in order.

mod batch;
mod bitboard;
mod breadth_first;
mod constraints;
mod cover;
mod cursor;
mod endgame;
mod endings;
mod feasibility;
mod iter;
mod parts;
mod pipeline;
mod pruning;
mod selected;
mod solver_fallback;
mod symmetric;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use batch::Halt;
pub(crate) use batch::{Batch, Recorder};
pub use iter::Tours;
pub(crate) use parts::Portion;

use super::{Obstacle, Outcome, Part, Problem, Symmetry, Tour, proof_of_none};
use crate::{Board, Budget, Cell, Error, GaveUp};

const MOST_CELLS: usize = 1_000_000;

/// Hands every tour to `sink`, in move order, until it breaks. The answer is how many it was given.
///
/// The board has at most 1,000,000 cells. A [`Part`] that holds none of the tours is `Found(0)`.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridwalk::{Board, Budget, tour::{self, Outcome, Part, Setup}};
///
/// let problem = Setup::new(Board::new(5, 5)?).start((2, 0)).build()?;
/// let outcome = tour::list(&problem, Part::WHOLE, &Budget::new(), |tour| {
///     assert_eq!(tour.numbers()[10], 1);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(outcome, Outcome::Found(56));
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn list(
    problem: &Problem,
    part: Part,
    budget: &Budget,
    mut sink: impl FnMut(&Tour) -> ControlFlow<()>,
) -> Result<Outcome<u64>, Error> {
    check_listable(problem.board())?;
    let cells: Vec<Cell> = problem.board().cells().collect();
    let mut given = 0;
    let outcome = list_batches(problem, part.into(), None, budget, PathRecorder, |batch| {
        (0..batch.len()).try_for_each(|index| {
            given += 1;
            sink(&PathRecorder::tour(problem, &cells, batch.get(index)))
        })
    });
    Ok(outcome.map(|batched| {
        budget.meter().found.fetch_sub(batched - given, Relaxed);
        given
    }))
}

/// The number of tours, if it is at most `most`. The board must have passed [`check_listable`].
pub(super) fn count_up_to(problem: &Problem, most: usize, budget: &Budget) -> Result<Option<usize>, GaveUp> {
    let mut tours = 0;
    let ended = selected::run(problem, Part::WHOLE.into(), budget, PathRecorder, &mut |batch| {
        tours += batch.len();
        if tours > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match ended {
        Ok(()) => Ok(Some(tours)),
        Err(Halt::Enough) => Ok(None),
        Err(Halt::GaveUp(limit)) => Err(limit),
    }
}

/// How many tours of `problem`, its selection aside, `group` leaves unchanged.
pub(super) fn count_symmetric(problem: &Problem, group: &[Symmetry], budget: &Budget) -> Result<u64, GaveUp> {
    let mut tours = 0;
    let ended = symmetric::run(
        &problem.unselected(),
        group,
        Part::WHOLE.into(),
        budget,
        PathRecorder,
        &mut |batch| {
            tours += batch.len() as u64;
            ControlFlow::Continue(())
        },
    );
    if let Err(Halt::GaveUp(limit)) = ended { Err(limit) } else { Ok(tours) }
}

/// Shows `visit` each tour from the first that begins with `opening` on, without counting it as found.
/// The board must have passed [`check_listable`].
pub(crate) fn each_tour(
    problem: &Problem,
    opening: &[Cell],
    budget: &Budget,
    mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
) -> Result<(), GaveUp> {
    let (cells, mut path): (Vec<Cell>, _) = (problem.board().cells().collect(), Vec::new());
    let ended = selected::run(problem, Portion::From(opening), budget, PathRecorder, &mut |batch| {
        (0..batch.len()).try_for_each(|index| {
            path.clear();
            path.extend(PathRecorder::path(&cells, batch.get(index)));
            visit(&path)
        })
    });
    if let Err(Halt::GaveUp(limit)) = ended { Err(limit) } else { Ok(()) }
}

pub(crate) fn check_listable(board: &Board) -> Result<(), Error> {
    if board.area() <= MOST_CELLS {
        return Ok(());
    }
    Err(Error::too_large(format!(
        "a {board} board is past the limit of {MOST_CELLS} cells for listing, but one tour can be found at any size"
    )))
}

/// Delivers the first `limit` tours, in batches of whatever `recorder` makes of them.
/// The board must have passed [`check_listable`].
pub(crate) fn list_batches(
    problem: &Problem,
    portion: Portion,
    limit: Option<u64>,
    budget: &Budget,
    recorder: impl Recorder,
    mut deliver: impl FnMut(&Batch) -> ControlFlow<()>,
) -> Outcome<u64> {
    match proof_of_none(problem, budget) {
        Ok(None) => {}
        Ok(Some(obstacle)) => return Outcome::Impossible(obstacle),
        Err(limit) => return Outcome::GaveUp(limit),
    }
    if limit == Some(0) {
        return Outcome::Found(0);
    }
    let mut found = 0;
    let ended = selected::run(problem, portion, budget, recorder, &mut |batch| {
        if let Some(limit) = limit {
            batch.truncate(usize::try_from(limit - found).unwrap_or(usize::MAX));
        }
        found += batch.len() as u64;
        budget.meter().found.fetch_add(batch.len() as u64, Relaxed);
        deliver(batch)?;
        if limit == Some(found) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match ended {
        Err(Halt::GaveUp(limit)) => Outcome::GaveUp(limit),
        Ok(()) if found == 0 && matches!(portion, Portion::Part(Part::WHOLE)) => {
            Outcome::Impossible(Obstacle::searched())
        }
        Ok(()) | Err(Halt::Enough) => Outcome::Found(found),
    }
}

/// Records a tour as it is, for callers that want a [`Tour`].
#[derive(Clone)]
struct PathRecorder;

impl PathRecorder {
    fn tour(problem: &Problem, cells: &[Cell], record: &[u8]) -> Tour {
        Tour::from_cells(problem, Self::path(cells, record))
    }

    fn path(cells: &[Cell], record: &[u8]) -> impl Iterator<Item = Cell> {
        record.as_chunks().0.iter().map(|&id| cells[u32::from_ne_bytes(id) as usize])
    }
}

impl Recorder for PathRecorder {
    fn record(&mut self, path: &[impl Copy + Into<u32>], _unchanged: usize, out: &mut Vec<u8>) {
        out.extend(path.iter().flat_map(|&cell| cell.into().to_ne_bytes()));
    }
}
