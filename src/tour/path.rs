use crate::{Board, Cell, Moves};

/// A walk that visits every cell of its board once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    board: Board,
    moves: Moves,
    cells: Vec<Cell>,
}

impl Tour {
    /// The caller vouches that `cells` is a tour.
    pub(crate) fn from_cells(board: &Board, moves: &Moves, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { board: board.clone(), moves: moves.clone(), cells: cells.into_iter().collect() }
    }

    /// The board that it covers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves of the piece that walks it.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The cells, from the first step to the last.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.cells.iter().copied()
    }

    /// The step number of every cell, from 1, row by row. A hole has 0.
    pub fn numbers(&self) -> Vec<u32> {
        let mut numbers = vec![0; self.board.area()];
        for (step, cell) in (1..).zip(self.cells()) {
            numbers[self.board.index(cell)] = step;
        }
        numbers
    }

    /// Whether it has three cells or more, and the last is one move from the first.
    pub fn is_closed(&self) -> bool {
        matches!(self.cells[..], [first, _, .., last] if self.moves.joins(last, first))
    }
}
