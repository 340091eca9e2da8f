use super::change::Change;
use crate::{BigUint, Cell, Grid, Number};

/// A path through a grid: one cell or more.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    cells: Vec<Cell>,
    change: Number,
}

impl Path {
    pub(super) fn new(grid: &Grid, cells: Vec<Cell>) -> Self {
        let change = Change::between(grid, cells[0], cells[cells.len() - 1]).size();
        Self { cells, change }
    }

    /// The cells, from the start.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of moves, which is one less than the number of cells.
    pub fn moves(&self) -> usize {
        self.cells.len() - 1
    }

    /// The values along the path, given the grid in which it was found.
    pub fn values<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Number> + 'a {
        self.cells.iter().filter_map(|&cell| grid.get(cell))
    }

    /// The total rise or drop, never negative. Decimals subtract as they print: 0.1 to 0.3 is 0.2.
    pub fn change(&self) -> Number {
        self.change
    }
}

/// Something for each cell, stored in the order of the grid's values.
#[derive(Clone, Debug)]
struct Entries<T> {
    rows: usize,
    cols: usize,
    by_columns: bool,
    entries: Vec<T>,
}

impl<T> Entries<T> {
    fn new(grid: &Grid, entries: Vec<T>) -> Self {
        Self { rows: grid.rows(), cols: grid.cols(), by_columns: grid.is_by_columns(), entries }
    }

    fn get(&self, Cell { row, col }: Cell) -> Option<&T> {
        let Self { rows, cols, by_columns, .. } = *self;
        (row < rows && col < cols)
            .then(|| &self.entries[if by_columns { col * rows + row } else { row * cols + col }])
    }
}

/// The most moves from each cell of a grid.
#[derive(Clone, Debug)]
pub struct Table(Entries<u32>);

impl Table {
    pub(super) fn new(grid: &Grid, lengths: Vec<u32>) -> Self {
        Self(Entries::new(grid, lengths))
    }

    /// The most moves from `cell`, or `None` if it has no data or is off the grid.
    pub fn get(&self, cell: Cell) -> Option<usize> {
        (*self.0.get(cell)? as usize).checked_sub(1)
    }
}

/// The number of paths from each cell of a grid.
#[derive(Clone, Debug)]
pub struct CountTable(Entries<Option<BigUint>>);

impl CountTable {
    pub(super) fn new(grid: &Grid, counts: Vec<Option<BigUint>>) -> Self {
        Self(Entries::new(grid, counts))
    }

    /// The number of paths from `cell`, or `None` if it has no data or is off the grid.
    pub fn get(&self, cell: Cell) -> Option<&BigUint> {
        self.0.get(cell)?.as_ref()
    }
}
