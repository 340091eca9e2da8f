//! Puzzles: one solution, and whether it is the only one, for any board, piece and rules.
//!
//! A *slot* is a place in the tour, and a *gap* a run of empty slots between pins. A *leg* is the part
//! between two ordered numbers, a *segment* any run of a walk, and a *strand* a run of links that are certain.

mod backtracking;
mod bottlenecks;
pub(super) mod candidates;
pub(super) mod chain;
mod cover;
mod cycle_patching;
mod detour;
mod formula;
pub(super) mod found;
mod links;
mod local_search;
mod matching;
mod negotiated_routing;
mod ordered;
mod reasons;
mod sat;
mod segment_exchange;
pub(super) mod strategy;
mod territories;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use self::chain::Chain;
use self::found::Found;
use self::strategy::Wish;
use super::graph::{Graph, Id};
use super::{Obstacle, Outcome, Problem, Tour};
use crate::{Budget, Error, GaveUp};

/// Cells are numbered in 32 bits, with a few numbers to spare.
const MOST_CELLS: usize = 4_000_000_000;
/// What the graph, the links and the matching hold between them, for each cell and for each move from it.
const BYTES_PER_CELL: u64 = 128;
const BYTES_PER_MOVE: u64 = 12;

/// How many solutions a puzzle has. Its solutions are the tours that [`list`](super::list()) gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// Exactly one.
    Unique(Tour),
    /// At least these two.
    Multiple(Tour, Tour),
    /// None, for this reason.
    Impossible(Obstacle),
    /// The budget ran out, perhaps after a first solution.
    Unknown(Option<Tour>, GaveUp),
}

impl Verdict {
    /// The solutions found: none, one or two.
    pub fn solutions(&self) -> impl Iterator<Item = &Tour> {
        let (first, second) = match self {
            Self::Unique(tour) => (Some(tour), None),
            Self::Multiple(first, second) => (Some(first), Some(second)),
            Self::Impossible(_) => (None, None),
            Self::Unknown(first, _) => (first.as_ref(), None),
        };
        first.into_iter().chain(second)
    }

    /// `unique`, `multiple`, `none` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::Impossible(_) => "none",
            Self::Unknown(..) => "unknown",
        }
    }

    /// The cells to which two solutions give different steps, in row order.
    pub fn differences(&self) -> Vec<crate::Cell> {
        let Self::Multiple(first, second) = self else { return Vec::new() };
        let mut cells: Vec<_> =
            first.cells().zip(second.cells()).filter(|(a, b)| a != b).map(|pair| pair.0).collect();
        cells.sort_unstable();
        cells
    }
}

/// Solves a puzzle, and says whether the solution is the only one.
///
/// ```
/// use gridwalk::tour::{Setup, Verdict, solve};
/// use gridwalk::{Board, Budget, Moves};
///
/// // 1 _ _
/// // _ _ 4
/// // _ _ 9
/// let puzzle = Setup::new(Board::new(3, 3)?).moves(Moves::wazir()).start((0, 0)).pin(4, (1, 2)).end((2, 2));
/// let Verdict::Unique(tour) = solve(&puzzle.build()?, &Budget::new())? else { panic!() };
/// assert_eq!(tour.numbers(), [1, 2, 3, 6, 5, 4, 7, 8, 9]);
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn solve(problem: &Problem, budget: &Budget) -> Result<Verdict, Error> {
    let verdict = verdict(problem, budget)?;
    budget.meter().found.fetch_add(verdict.solutions().count() as u64, Relaxed);
    Ok(verdict)
}

/// As [`solve`], for solutions that are not themselves the answer.
pub(super) fn verdict(problem: &Problem, budget: &Budget) -> Result<Verdict, Error> {
    let (tours, end) = search(problem, 2, Wish::Usual, budget)?;
    let mut tours = tours.into_iter();
    Ok(match (tours.next(), tours.next(), end) {
        (Some(first), Some(second), _) => Verdict::Multiple(first, second),
        (first, _, Err(limit)) => Verdict::Unknown(first, limit),
        (Some(only), _, Ok(_)) => Verdict::Unique(only),
        (None, _, Ok(obstacle)) => Verdict::Impossible(obstacle),
    })
}

/// Solves each of `problems`, on the budget's threads. The verdicts are those of [`solve`], in order.
pub fn solve_all(problems: &[Problem], budget: &Budget) -> Result<Vec<Verdict>, Error> {
    let lacked_memory = |verdict: &Result<Verdict, Error>| {
        let Ok(Verdict::Unknown(first, GaveUp::Memory { .. })) = verdict else { return false };
        // The second attempt will find it again.
        budget.meter().found.fetch_sub(first.is_some().into(), Relaxed);
        true
    };
    budget.share_among(problems, solve, lacked_memory).into_iter().collect()
}

/// One tour of any board, by search.
pub(crate) fn search_one(
    problem: &Problem,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Outcome<Tour>, Error> {
    let outcome = any_tour(problem, seed.map_or(Wish::Usual, Wish::of_seed), budget)?;
    budget.meter().found.fetch_add(matches!(outcome, Outcome::Found(_)).into(), Relaxed);
    Ok(outcome)
}

/// As [`search_one`], for a tour that is not itself the answer.
pub(super) fn any_tour(problem: &Problem, wish: Wish, budget: &Budget) -> Result<Outcome<Tour>, Error> {
    let (mut tours, end) = search(problem, 1, wish, budget)?;
    Ok(match (tours.pop(), end) {
        (Some(tour), _) => Outcome::Found(tour),
        (None, Ok(obstacle)) => Outcome::Impossible(obstacle),
        (None, Err(limit)) => Outcome::GaveUp(limit),
    })
}

/// One tour of a graph that may be numbered in any order.
pub(super) fn any_path(
    chain: &Chain,
    seed: u64,
    budget: &Budget,
) -> Result<Result<Vec<Id>, Obstacle>, GaveUp> {
    let mut found = Found::new(chain, 1);
    let obstacle = strategy::search(chain, &mut found, Wish::Any(seed), budget)?;
    Ok(found.paths().first().cloned().ok_or(obstacle))
}

/// Why a search ended: the reason to give if it found nothing, or the limit that it met.
type End = Result<Obstacle, GaveUp>;

fn search(problem: &Problem, wanted: usize, wish: Wish, budget: &Budget) -> Result<(Vec<Tour>, End), Error> {
    problem.terms().selection.refuse("a puzzle")?;
    if let Some(obstacle) = super::obstacle(problem) {
        return Ok((Vec::new(), Ok(obstacle)));
    }
    let (board, steps) = (problem.board(), problem.topology().steps());
    if board.cell_count() > MOST_CELLS {
        return Err(Error::input(format!(
            "the {board} board is past the search's limit of {MOST_CELLS} cells"
        )));
    }
    let bytes = board.area() as u64 * (BYTES_PER_CELL + BYTES_PER_MOVE * steps.len() as u64);
    let graph = match budget.fits(bytes).and_then(|()| Graph::new(problem.terms(), budget)) {
        Ok(graph) => graph,
        Err(limit) => return Ok((Vec::new(), Err(limit))),
    };
    let chain = Chain::new(&graph, problem.terms());
    let mut found = Found::new(&chain, wanted);
    let end = strategy::search(&chain, &mut found, wish, budget);
    let tour = |path: &Vec<_>| Tour::from_cells(problem, path.iter().map(|&id| graph.cell(id)));
    Ok((found.paths().iter().map(tour).collect(), end))
}

/// A random number below `bound`, or 0 if that is 0.
#[inline]
pub(super) fn below(random: &mut Rand32, bound: usize) -> usize {
    ((u64::from(random.rand_u32()) * bound as u64) >> 32) as usize
}

/// Shuffles in the same way on every machine.
pub(super) fn shuffle<T>(items: &mut [T], random: &mut Rand32) {
    for last in 1..items.len() {
        items.swap(last, below(random, last + 1));
    }
}
