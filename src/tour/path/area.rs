use std::ops::Range;

use crate::Cell;

/// A rectangle within a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
}

impl Area {
    pub(crate) fn new(origin: Cell, rows: usize, cols: usize) -> Self {
        Self { rows: origin.row..origin.row + rows, cols: origin.col..origin.col + cols }
    }

    /// The top left cell.
    pub(crate) fn origin(&self) -> Cell {
        Cell::new(self.rows.start, self.cols.start)
    }

    pub(crate) fn size(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// `cell`, counted from this area's origin.
    pub(crate) fn local(&self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.rows.start, cell.col - self.cols.start)
    }

    /// This area, counted from the origin of one that encloses it.
    pub(crate) fn seen_from(&self, outer: &Self) -> Self {
        Self::new(outer.local(self.origin()), self.rows.len(), self.cols.len())
    }

    /// The place of `cell` in an array of this area, row by row.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        let Cell { row, col } = self.local(cell);
        row * self.cols.len() + col
    }

    /// The cells in row order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// The cells that both hold, which may be none.
    pub(crate) fn overlap(&self, other: &Self) -> Self {
        Self { rows: overlap(&self.rows, &other.rows), cols: overlap(&self.cols, &other.cols) }
    }
}

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}
