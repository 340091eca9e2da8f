//! The few shapes that every picture is made of. Lengths are pixels.

use super::colour::Colour;
use crate::Cell;

pub(super) type Point = (f32, f32);

/// Where a board lies in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) left: usize,
    pub(super) top: usize,
    /// The side of a cell.
    pub(super) cell: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl Spot {
    /// The top left corner of a cell, which may be just past the board.
    pub(super) fn corner(&self, row: usize, col: usize) -> Point {
        ((self.left + col * self.cell) as f32, (self.top + row * self.cell) as f32)
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.corner(cell.row, cell.col);
        (x + self.side() / 2.0, y + self.side() / 2.0)
    }

    pub(super) fn side(&self) -> f32 {
        self.cell as f32
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub(super) fn outline(&self, canvas: &mut dyn Canvas, width: f32, colour: Colour) {
        let ((left, top), (right, bottom)) = (self.corner(0, 0), self.corner(self.rows, self.cols));
        let (left, top, right, bottom) =
            (left - width / 2.0, top - width / 2.0, right + width / 2.0, bottom + width / 2.0);
        canvas.line(
            &[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
            width,
            colour,
        );
    }
}

pub(super) trait Canvas {
    /// Fills each cell of a board.
    fn tiles(&mut self, spot: &Spot, colour: &dyn Fn(Cell) -> Colour);

    fn rectangle(&mut self, corner: Point, size: Point, colour: Colour);

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour);

    /// Joins the points, with round ends and corners.
    fn line(&mut self, points: &[Point], width: f32, colour: Colour);

    /// Writes one line, centred on a point.
    fn text(&mut self, text: &str, centre: Point, height: f32, colour: Colour);

    fn square(&mut self, (x, y): Point, half: f32, colour: Colour) {
        self.rectangle((x - half, y - half), (2.0 * half, 2.0 * half), colour);
    }
}
