//! A board as a graph: numbered cells and the moves between them.

use super::store::Store;
use crate::{Board, Cell, GaveUp, Moves};

/// The cells of a board, numbered in some order.
pub(super) struct Graph {
    cells: Vec<Cell>,
    /// Where each cell's neighbours begin, and where the last cell's end.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// Charges for the graphs of `board` and the arrays that engines keep beside them.
    pub(super) fn charge(board: &Board, moves: &Moves, store: &Store) -> Result<(), GaveUp> {
        let per_cell = 2 * (size_of::<Cell>() + size_of::<usize>() + 4 * moves.steps().len()) + 32;
        let bytes =
            board.cell_count().saturating_mul(per_cell).saturating_add(board.area().saturating_mul(4));
        if u32::try_from(board.cell_count()).is_err() {
            return Err(GaveUp::Memory { needed: bytes as u64, limit: store.budget.max_memory() });
        }
        store.charge(bytes)
    }

    /// Numbers `cells`, which are all those of `board`, in the order given.
    pub(super) fn new(board: &Board, moves: &Moves, cells: Vec<Cell>, store: &Store) -> Result<Self, GaveUp> {
        let mut numbers = vec![0; board.area()];
        for (number, &cell) in (0..).zip(&cells) {
            numbers[board.index(cell)] = number;
        }
        let mut starts = Vec::with_capacity(cells.len() + 1);
        let mut neighbours = Vec::with_capacity(cells.len() * moves.steps().len());
        for batch in cells.chunks(1 << 12) {
            store.budget.check()?;
            for &cell in batch {
                starts.push(neighbours.len());
                neighbours.extend(board.neighbours(cell, moves).map(|next| numbers[board.index(next)]));
            }
        }
        starts.push(neighbours.len());
        Ok(Self { cells, starts, neighbours })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, number: usize) -> Cell {
        self.cells[number]
    }

    /// The number of a cell of the board. It takes a scan.
    pub(super) fn number(&self, cell: Cell) -> usize {
        self.cells.iter().position(|&other| other == cell).expect("pins are on the board")
    }

    #[inline]
    pub(super) fn neighbours(&self, number: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.neighbours[self.starts[number]..self.starts[number + 1]].iter().map(|&next| next as usize)
    }
}

/// The cells of `board`, column by column.
pub(super) fn by_columns(board: &Board) -> Vec<Cell> {
    let column = |col| (0..board.rows()).map(move |row| Cell::new(row, col));
    (0..board.cols()).flat_map(column).filter(|&cell| board.contains(cell)).collect()
}
