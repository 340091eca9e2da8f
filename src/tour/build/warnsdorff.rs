//! The rule that courses teach. It never takes a move back, so it can get stuck.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::cut::below;
use super::{admit, oriented};
use crate::tour::{Obstacle, Problem, Tour, obstacle};
use crate::{Board, Budget, Cell, Error};

/// Steps between looks at the budget.
const BATCH: usize = 1 << 14;

/// How a run of Warnsdorff's rule ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Attempt {
    /// It made a tour.
    Finished(Tour),
    /// It got stuck, which does not prove that there is no tour.
    Stuck(DeadEnd),
}

/// A walk that could not go on. It displays as a sentence that says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    problem: Problem,
    cells: Vec<Cell>,
}

impl DeadEnd {
    /// The board that it failed to tour.
    pub fn board(&self) -> &Board {
        self.problem.board()
    }

    /// The cells that it visited, in order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Why no rule could have done better, if a quick proof of that is known.
    pub fn obstacle(&self) -> Option<Obstacle> {
        obstacle(&self.problem)
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (step, steps) = (self.cells.len(), self.board().cell_count());
        let (first, last) = (self.cells[0], self.cells[step - 1]);
        write!(f, "Warnsdorff's rule is stuck on {last} at step {step} of {steps}: ")?;
        let pins = self.problem.fixed_steps();
        let mut ahead = pins.iter().filter(|pin| pin.0 > step);
        match ahead.clone().next() {
            _ if step == steps => write!(f, "it cannot return from there to {first}"),
            Some(&(next, cell)) if next == step + 1 => {
                write!(f, "step {next} is pinned to {cell}, which is not one move away")
            }
            _ if ahead.any(|pin| self.problem.moves().joins(last, pin.1)) => {
                f.write_str("every cell one move away is visited, or pinned to a later step")
            }
            _ => f.write_str("no unvisited cell is one move away"),
        }
    }
}

/// Walks by Warnsdorff's rule: always move to the cell with the fewest onward moves.
///
/// A tie goes to the first in move order, or with a `seed` to one at random. A pinned cell is kept
/// for its step. With no start given, the walk begins on the first cell that is not pinned.
///
/// ```
/// use gridwalk::Budget;
/// use gridwalk::tour::{Attempt, Setup, warnsdorff};
///
/// let from = |cell| warnsdorff(&Setup::new("8".parse()?).start(cell).build()?, None, &Budget::new());
/// assert!(matches!(from((0, 0))?, Attempt::Finished(_)));
/// assert!(matches!(from((5, 4))?, Attempt::Stuck(_)));
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn warnsdorff(problem: &Problem, seed: Option<u64>, budget: &Budget) -> Result<Attempt, Error> {
    let (board, moves, steps) = (problem.board(), problem.moves(), problem.board().cell_count());
    admit(board, budget)?;
    budget.fits(board.area() as u64 + steps as u64 * size_of::<Cell>() as u64)?;
    let mut walk = Walk::new(problem, seed);
    let mut pins = problem.fixed_steps().iter().peekable();
    let meter = budget.meter();
    meter.total.store(steps as u64, Relaxed);
    for step in 1..=steps {
        let next = match (pins.next_if(|pin| pin.0 == step), walk.cells.last()) {
            (Some(&(_, cell)), last) => last.is_none_or(|&last| moves.joins(last, cell)).then_some(cell),
            (None, Some(&last)) => walk.best_move(last),
            (None, None) => board.cells().find(|&cell| walk.marks[board.index(cell)] == Mark::Free),
        };
        let Some(next) = next else { break };
        walk.marks[board.index(next)] = Mark::Gone;
        walk.cells.push(next);
        if step % BATCH == 0 {
            meter.done.store(step as u64, Relaxed);
            budget.check()?;
        }
    }
    let cells = walk.cells;
    meter.placements.fetch_add(cells.len() as u64, Relaxed);
    let closes = matches!(cells[..], [first, _, .., last] if moves.joins(last, first));
    if cells.len() < steps || (problem.is_closed() && !closes) {
        return Ok(Attempt::Stuck(DeadEnd { problem: problem.clone(), cells }));
    }
    meter.found.fetch_add(1, Relaxed);
    Ok(Attempt::Finished(oriented(problem, cells)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Free,
    Pinned,
    /// Visited, or a hole.
    Gone,
}

struct Walk<'a> {
    problem: &'a Problem,
    marks: Vec<Mark>,
    cells: Vec<Cell>,
    random: Option<Rand32>,
}

impl<'a> Walk<'a> {
    fn new(problem: &'a Problem, seed: Option<u64>) -> Self {
        let board = problem.board();
        let mut marks = vec![Mark::Free; board.area()];
        for &hole in board.holes() {
            marks[board.index(hole)] = Mark::Gone;
        }
        for &(_, cell) in problem.fixed_steps() {
            marks[board.index(cell)] = Mark::Pinned;
        }
        Self { problem, marks, cells: Vec::with_capacity(board.cell_count()), random: seed.map(Rand32::new) }
    }

    fn best_move(&mut self, from: Cell) -> Option<Cell> {
        let (board, steps, marks) = (self.problem.board(), self.problem.moves().steps(), &self.marks);
        let around =
            |cell: Cell| steps.iter().filter_map(move |&step| cell.moved(step, board.rows(), board.cols()));
        let mark = |cell: Cell| marks[board.index(cell)];
        around(from).filter(|&cell| mark(cell) == Mark::Free).min_by_key(|&cell| {
            let onward = around(cell).filter(|&next| mark(next) != Mark::Gone).count();
            (onward, self.random.as_mut().map(|random| below(random, 1 << 16)))
        })
    }
}
