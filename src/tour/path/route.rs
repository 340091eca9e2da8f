//! A path held as stretches of smaller paths. They are shared, so a board of billions of cells
//! takes a few megabytes, and any part of it can be read without walking the rest.

use std::ops::Range;
use std::sync::Arc;

use super::area::{Area, overlap};
use crate::Cell;

/// A route of up to this area is spelt out, which makes reading it quick.
const LARGEST_BLOCK: usize = 1600;

/// A path within a rectangle whose top left cell is 0,0.
pub(crate) struct Route {
    rows: usize,
    cols: usize,
    len: usize,
    body: Body,
}

enum Body {
    Block(Block),
    Joined(Vec<Stretch>),
}

struct Block {
    /// The row and column of each step.
    cells: Vec<[u16; 2]>,
    /// The step on each cell, from 0, or one past the last if the path misses the cell.
    steps: Vec<u16>,
}

/// Some consecutive steps of a route, placed within a larger one.
pub(crate) struct Stretch {
    pub(crate) route: Arc<Route>,
    pub(crate) origin: Cell,
    pub(crate) steps: Range<usize>,
}

impl Stretch {
    pub(crate) fn whole(route: Arc<Route>, origin: Cell) -> Self {
        Self { steps: 0..route.len, route, origin }
    }
}

impl Route {
    /// The path `cells`, in a rectangle of at most 1600 cells.
    pub(crate) fn block(rows: usize, cols: usize, cells: impl Iterator<Item = Cell>) -> Self {
        assert!(rows * cols <= LARGEST_BLOCK);
        let mut spelt = Vec::with_capacity(rows * cols);
        spelt.extend(cells.map(|cell| [cell.row as u16, cell.col as u16]));
        let mut steps = vec![spelt.len() as u16; rows * cols];
        for (step, &[row, col]) in (0..).zip(&spelt) {
            steps[usize::from(row) * cols + usize::from(col)] = step;
        }
        Self { rows, cols, len: spelt.len(), body: Body::Block(Block { cells: spelt, steps }) }
    }

    /// The path through `stretches` in turn.
    pub(crate) fn joined(rows: usize, cols: usize, stretches: Vec<Stretch>) -> Self {
        let len = stretches.iter().map(|stretch| stretch.steps.len()).sum();
        let joined = Self { rows, cols, len, body: Body::Joined(stretches) };
        if rows * cols <= LARGEST_BLOCK { Self::block(rows, cols, joined.cells_from(0)) } else { joined }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The memory that it takes, apart from the routes that it shares.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.body {
                Body::Block(block) => size_of_val(&*block.cells) + size_of_val(&*block.steps),
                Body::Joined(stretches) => size_of_val(&**stretches),
            }
    }

    /// The cells from `step`, counted from 0, to the last.
    pub(super) fn cells_from(&self, step: usize) -> Walk<'_> {
        Walk { route: self, run: [].iter(), origin: Cell::default(), after_run: step }
    }

    /// The cells from `step` to where the path leaves its block, and that block's origin.
    fn run_at(&self, mut step: usize) -> Option<(&[[u16; 2]], Cell)> {
        match &self.body {
            Body::Block(block) => (step < self.len).then(|| (&block.cells[step..], Cell::default())),
            Body::Joined(stretches) => {
                for Stretch { route, origin, steps } in stretches {
                    if step < steps.len() {
                        let (run, inner) = route.run_at(steps.start + step)?;
                        return Some((&run[..run.len().min(steps.len() - step)], shifted(inner, *origin)));
                    }
                    step -= steps.len();
                }
                None
            }
        }
    }

    /// Writes the step number, from 1, of each cell of `window` that the path visits.
    pub(crate) fn number(&self, window: &Area, numbers: &mut [u32]) {
        self.number_steps(Cell::default(), 0..self.len, 1, window, numbers);
    }

    /// Numbers `wanted` from `first`, for this route placed at `origin`.
    fn number_steps(
        &self,
        origin: Cell,
        wanted: Range<usize>,
        first: u32,
        window: &Area,
        numbers: &mut [u32],
    ) {
        let area = Area::new(origin, self.rows, self.cols);
        let seen = area.overlap(window);
        if seen.size() == 0 {
            return;
        }
        match &self.body {
            Body::Block(block) => {
                let (skipped, count) = (wanted.start as u32, wanted.len() as u32);
                for left in seen.rows.map(|row| Cell::new(row, seen.cols.start)) {
                    let steps = &block.steps[area.index(left)..][..seen.cols.len()];
                    for (number, &step) in numbers[window.index(left)..].iter_mut().zip(steps) {
                        let offset = u32::from(step).wrapping_sub(skipped);
                        // A mask, where a branch would stop the loop from being vectorised.
                        let is_wanted = u32::from(offset < count).wrapping_neg();
                        *number = (first.wrapping_add(offset) & is_wanted) | (*number & !is_wanted);
                    }
                }
            }
            Body::Joined(stretches) => {
                let mut before = 0;
                for Stretch { route, origin: inner, steps } in stretches {
                    let part = overlap(&wanted, &(before..before + steps.len()));
                    if !part.is_empty() {
                        let from = steps.start + (part.start - before);
                        let first = first + (part.start - wanted.start) as u32;
                        route.number_steps(
                            shifted(*inner, origin),
                            from..from + part.len(),
                            first,
                            window,
                            numbers,
                        );
                    }
                    before += steps.len();
                }
            }
        }
    }
}

#[inline]
fn shifted(cell: Cell, by: Cell) -> Cell {
    Cell::new(cell.row + by.row, cell.col + by.col)
}

/// The cells of a route, in order.
pub(super) struct Walk<'a> {
    route: &'a Route,
    run: std::slice::Iter<'a, [u16; 2]>,
    origin: Cell,
    after_run: usize,
}

impl Iterator for Walk<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.run.len() == 0 {
            let (run, origin) = self.route.run_at(self.after_run)?;
            self.after_run += run.len();
            (self.run, self.origin) = (run.iter(), origin);
        }
        self.run.next().map(|&[row, col]| shifted(Cell::new(row.into(), col.into()), self.origin))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.route.len - self.after_run + self.run.len();
        (left, Some(left))
    }
}
