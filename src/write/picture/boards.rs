//! The ground of a tour and of a puzzle.

use super::canvas::{Canvas, Spot};
use super::colour::{DARK_SQUARE, HIGHLIGHT, HOLE, INK, PAPER, PRINTED_HOLE, RULING};
use super::walk::SMALLEST_TEXT;
use super::{Ground, glyphs};
use crate::tour::Problem;
use crate::{Board, Cell};

/// A chessboard for a tour to cross.
#[derive(Debug)]
pub(super) struct Chessboard {
    pub(super) board: Board,
    /// In row order.
    pub(super) highlighted: Vec<Cell>,
}

impl Ground for Chessboard {
    fn draw(&self, canvas: &mut dyn Canvas, spot: &Spot) {
        canvas.tiles(spot, &|cell| {
            if !self.board.contains(cell) {
                HOLE
            } else if self.highlighted.binary_search(&cell).is_ok() {
                HIGHLIGHT
            } else if spot.cell >= 8 && cell.colour() == 1 {
                DARK_SQUARE
            } else {
                PAPER
            }
        });
        spot.outline(canvas, 1.0, RULING);
    }

    fn text(&self, cell: Cell) -> Option<String> {
        self.board.contains(cell).then(String::new)
    }
}

/// Black on white, with room to write in.
#[derive(Debug)]
pub(super) struct PuzzleGrid {
    board: Board,
    /// In row order.
    pins: Vec<(Cell, usize)>,
}

impl PuzzleGrid {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut pins: Vec<_> = problem.pins().iter().map(|&(step, cell)| (cell, step)).collect();
        pins.sort_unstable();
        Self { board: problem.board().clone(), pins }
    }

    /// Draws each stretch of the grid's lines that has `open` cells of the board beside it.
    fn rule(&self, canvas: &mut dyn Canvas, spot: &Spot, open: usize, width: f32) {
        for is_across in [true, false] {
            let (lines, length) = if is_across { (spot.rows, spot.cols) } else { (spot.cols, spot.rows) };
            let place = |line: usize, along: usize| if is_across { (line, along) } else { (along, line) };
            for line in 0..=lines {
                let is_open = |line, along| usize::from(self.board.contains(place(line, along).into()));
                let beside: Vec<usize> = (0..length)
                    .map(|along| is_open(line.wrapping_sub(1), along) + is_open(line, along))
                    .collect();
                let mut along = 0;
                for stretch in beside.chunk_by(|a, b| a == b) {
                    let ends = [along, along + stretch.len()].map(|along| place(line, along));
                    if stretch[0] == open {
                        let colour = if open == 1 { INK } else { HOLE };
                        canvas.line(&ends.map(|(row, col)| spot.corner(row, col)), width, colour);
                    }
                    along += stretch.len();
                }
            }
        }
    }
}

impl Ground for PuzzleGrid {
    fn draw(&self, canvas: &mut dyn Canvas, spot: &Spot) {
        let (side, last) = (spot.side(), self.board.cell_count());
        canvas.tiles(spot, &|cell| if self.board.contains(cell) { PAPER } else { PRINTED_HOLE });
        if spot.cell >= 8 {
            self.rule(canvas, spot, 2, (side / 40.0).max(1.0));
        }
        self.rule(canvas, spot, 1, (side / 18.0).max(1.0));
        let height = (0.66 * side / glyphs::width(last.to_string().len())).min(0.34 * side);
        for &(cell, step) in &self.pins {
            let centre = spot.centre(cell);
            if height < SMALLEST_TEXT {
                canvas.disc(centre, 0.4 * side, INK);
                continue;
            }
            if step == 1 || step == last {
                canvas.disc(centre, 0.44 * side, INK);
                canvas.disc(centre, 0.41 * side, PAPER);
            }
            canvas.text(&step.to_string(), centre, height, INK);
        }
    }

    fn text(&self, cell: Cell) -> Option<String> {
        let pin = self.pins.binary_search_by_key(&cell, |pin| pin.0).map(|at| self.pins[at].1.to_string());
        self.board.contains(cell).then(|| pin.unwrap_or_default())
    }
}
