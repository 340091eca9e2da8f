//! The rules that hold from one step to the next, whatever form the tour came in.

use super::{Fault, FaultKind};
use crate::Cell;
use crate::tour::Problem;

pub(super) struct Referee<'a> {
    problem: &'a Problem,
    /// Each kind of move as (short side, long side). A tour's piece may turn and mirror every move.
    leaps: Vec<(usize, usize)>,
    pins_ahead: &'a [(usize, Cell)],
    first: Cell,
    last: Cell,
    steps: usize,
    /// The number that the claim gives to its first step.
    base: usize,
    /// Names a cell as the claim does.
    name: &'a dyn Fn(Cell) -> String,
}

impl<'a> Referee<'a> {
    pub(super) fn new(problem: &'a Problem, base: usize, name: &'a dyn Fn(Cell) -> String) -> Self {
        let steps = problem.moves().steps().iter().filter(|&&(short, long)| 0 <= short && short <= long);
        let leaps = steps.map(|&(short, long)| (short as usize, long as usize)).collect();
        let (first, last) = Default::default();
        Self { problem, leaps, pins_ahead: problem.pins(), first, last, steps: 0, base, name }
    }

    #[inline]
    fn joins(&self, from: Cell, to: Cell) -> bool {
        let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        self.leaps.contains(&(down.min(across), down.max(across)))
    }

    /// Takes the next step, to a cell of the board.
    #[inline]
    pub(super) fn step_to(&mut self, cell: Cell) -> Result<(), Fault> {
        self.steps += 1;
        if self.steps == 1 {
            self.first = cell;
        } else if !self.joins(self.last, cell) {
            return Err(self.illegal_move(cell));
        }
        if let [(step, pinned), later @ ..] = self.pins_ahead
            && *step == self.steps
        {
            if *pinned != cell {
                return Err(self.off_pin(cell, *pinned));
            }
            self.pins_ahead = later;
        }
        self.last = cell;
        Ok(())
    }

    /// Whether the finished tour is closed.
    pub(super) fn finish(&self, claims_to_close: bool) -> Result<bool, Fault> {
        let is_closed = self.steps >= 3 && self.joins(self.last, self.first);
        if is_closed || !(claims_to_close || self.problem.is_closed()) {
            return Ok(is_closed);
        }
        let why = if self.steps < 3 {
            "a closed tour needs 3 cells or more".into()
        } else {
            let (last, first) = (self.at(self.steps, self.last), self.at(1, self.first));
            format!("{last} is not one {} move from {first}", self.problem.moves())
        };
        let sentence = format!("the tour is not closed: {why}");
        Err(Fault::new(FaultKind::NotClosed, Some(self.steps), &[self.last, self.first], sentence))
    }

    fn at(&self, step: usize, cell: Cell) -> String {
        format!("step {} at {}", step - 1 + self.base, (self.name)(cell))
    }

    #[cold]
    fn illegal_move(&self, cell: Cell) -> Fault {
        let (from, to) = (self.at(self.steps - 1, self.last), self.at(self.steps, cell));
        let sentence = format!("illegal move from {from} to {to}: it is not a {} move", self.problem.moves());
        Fault::new(FaultKind::IllegalMove, Some(self.steps), &[self.last, cell], sentence)
    }

    #[cold]
    fn off_pin(&self, cell: Cell, pinned: Cell) -> Fault {
        let sentence = format!("{} must be at {}", self.at(self.steps, cell), (self.name)(pinned));
        Fault::new(FaultKind::Pin, Some(self.steps), &[cell, pinned], sentence)
    }
}

/// `first` is one of `count` cells that the walk never visits.
pub(super) fn left_out(first: Cell, name: &str, count: usize, advice: &str) -> Fault {
    let sentence = match count {
        1 => format!("the cell {name} is left out{advice}"),
        _ => format!("{count} cells are left out, and the first is {name}{advice}"),
    };
    Fault::new(FaultKind::LeftOut, None, &[first], sentence)
}
