//! The one place that says which cells are joined.

use std::ops::ControlFlow;

use crate::{Board, Cell, Link, Moves, Wrap};

/// A board, a piece, the edges that wrap, and the walls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology {
    board: Board,
    moves: Moves,
    wrap: Wrap,
    /// Sorted.
    walls: Vec<Link>,
    steps: Vec<(i32, i32)>,
    /// The rows and columns, if nothing but its edges ever stops a move.
    bare_size: Option<(usize, usize)>,
}

/// Why a step leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    Edge,
    Hole(Cell),
    Wall(Cell),
}

impl Topology {
    /// `moves` can all be undone.
    pub(crate) fn new(board: Board, moves: Moves, wrap: Wrap) -> Self {
        let steps = wrap.distinct(&moves, board.rows(), board.cols());
        Self { board, moves, wrap, walls: Vec::new(), steps, bare_size: None }.with_walls(Vec::new())
    }

    /// `walls` are sorted.
    pub(crate) fn with_walls(self, walls: Vec<Link>) -> Self {
        let is_bare = self.is_flat_rectangle() && walls.is_empty();
        Self { bare_size: is_bare.then(|| (self.board.rows(), self.board.cols())), walls, ..self }
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn moves(&self) -> &Moves {
        &self.moves
    }

    pub(crate) fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub(crate) fn walls(&self) -> &[Link] {
        &self.walls
    }

    /// The steps to try from any cell, in move order. No two land on one cell, and none stays put.
    #[inline]
    pub(crate) fn steps(&self) -> &[(i32, i32)] {
        &self.steps
    }

    /// Where one of [`Self::steps`] leads.
    #[inline(always)]
    pub(crate) fn target(&self, from: Cell, step: (i32, i32)) -> Result<Cell, Barrier> {
        // The plain searches ask this for every call, and mostly on a bare rectangle.
        match self.bare_size {
            Some((rows, cols)) => from.moved(step, rows, cols).ok_or(Barrier::Edge),
            None => self.target_by_every_rule(from, step),
        }
    }

    /// Hands `visit` each of the steps after the first `skipped`, and its [target](Self::target), until it breaks.
    /// A bare rectangle has a loop of its own, in which no call takes the registers.
    #[inline(always)]
    pub(crate) fn try_steps(
        &self,
        from: Cell,
        skipped: usize,
        mut visit: impl FnMut((i32, i32), Result<Cell, Barrier>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut steps = self.steps[skipped.min(self.steps.len())..].iter();
        let Some((rows, cols)) = self.bare_size else {
            return steps.try_for_each(|&step| visit(step, self.target_by_every_rule(from, step)));
        };
        for &step in steps {
            visit(step, from.moved(step, rows, cols).ok_or(Barrier::Edge))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn target_by_every_rule(&self, from: Cell, step: (i32, i32)) -> Result<Cell, Barrier> {
        let Self { board, wrap, walls, moves: _, steps: _, bare_size: _ } = self;
        let to = wrap.moved(from, step, board.rows(), board.cols()).ok_or(Barrier::Edge)?;
        if !board.holes().is_empty() && !board.contains(to) {
            Err(Barrier::Hole(to))
        } else if !walls.is_empty() && walls.binary_search(&Link::new(from, to)).is_ok() {
            Err(Barrier::Wall(to))
        } else {
            Ok(to)
        }
    }

    /// The cells one move from `cell`, in move order.
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.steps.iter().filter_map(move |&step| self.target(cell, step).ok())
    }

    /// The first step that leads from `from` to `to`.
    pub(crate) fn step_between(&self, from: Cell, to: Cell) -> Option<(i32, i32)> {
        self.steps.iter().copied().find(|&step| self.target(from, step) == Ok(to))
    }

    /// Whether one move leads from `from` to `to`, and so also back.
    pub(crate) fn joins(&self, from: Cell, to: Cell) -> bool {
        self.step_between(from, to).is_some()
    }

    /// Whether the board is a whole, flat rectangle. It may have walls, which only take moves away.
    pub(crate) fn is_flat_rectangle(&self) -> bool {
        let Self { board, wrap, walls: _, moves: _, steps: _, bare_size: _ } = self;
        board.holes().is_empty() && *wrap == Wrap::None
    }

    /// Whether no two moves cross, so that the move order, which is clockwise, draws the graph in the plane.
    pub(crate) fn is_planar(&self) -> bool {
        self.wrap == Wrap::None
            && self
                .steps
                .iter()
                .all(|&(down, right)| down.abs().max(right.abs()).max((down + right).abs()) == 1)
    }

    /// For each move that fits on the board, every number of rows and of columns by which it can
    /// change a cell's place. Across a joined edge that is not the move's own length.
    pub(crate) fn shifts(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let along = |by: i32, side: usize, wraps: bool| {
            let length = by.unsigned_abs() as usize;
            if wraps {
                [Some(length % side), (!length.is_multiple_of(side)).then(|| side - length % side)]
            } else {
                [(length < side).then_some(length), None]
            }
        };
        self.steps.iter().flat_map(move |&(down, right)| {
            let rows = along(down, self.board.rows(), self.wrap.joins_rows()).into_iter().flatten();
            let cols = along(right, self.board.cols(), self.wrap.joins_columns());
            rows.flat_map(move |rows| cols.into_iter().flatten().map(move |cols| (rows, cols)))
        })
    }

    /// Whether every move changes the chessboard colour.
    pub(crate) fn alternates_colours(&self) -> bool {
        let is_odd = |&(down, right): &(i32, i32)| (down + right) % 2 != 0;
        self.steps.iter().all(is_odd) && self.shifts().all(|(rows, cols)| (rows + cols) % 2 == 1)
    }

    /// False only if the cells are too far apart for `moves` moves.
    pub(crate) fn may_reach(&self, from: Cell, to: Cell, moves: usize) -> bool {
        if moves == 1 {
            return self.joins(from, to);
        }
        let apart = |a: usize, b: usize, side: usize, wraps: bool| {
            if wraps { a.abs_diff(b).min(side - a.abs_diff(b)) } else { a.abs_diff(b) }
        };
        let down = apart(from.row, to.row, self.board.rows(), self.wrap.joins_rows());
        let right = apart(from.col, to.col, self.board.cols(), self.wrap.joins_columns());
        let reach = |measure: fn(&(i32, i32)) -> i32| {
            (self.steps.iter().map(measure).max().unwrap_or(0) as usize).saturating_mul(moves)
        };
        down <= reach(|step| step.0.abs())
            && right <= reach(|step| step.1.abs())
            && down + right <= reach(|step| step.0.abs() + step.1.abs())
    }
}
