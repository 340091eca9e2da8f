//! The line of a tour or a climb, with its steps and its two ends.

use std::f32::consts::TAU;
use std::ops::Range;

use super::canvas::{Canvas, Point, Spot};
use super::colour::{Colour, FAINT_INK, INK, PAPER, STEPS};
use super::glyphs;
use crate::{Budget, Cell, GaveUp};

/// The smallest text that can be read, in pixels of height.
pub(super) const SMALLEST_TEXT: f32 = 6.5;
/// Steps between two looks at the budget.
const STRIDE: usize = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct Walk {
    pub(super) cells: Vec<Cell>,
    pub(super) is_closed: bool,
    /// What to write at each step, if not its number.
    pub(super) values: Option<Vec<String>>,
    /// The steps, from 1 and in order, that a puzzle gave.
    pub(super) given: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    First,
    Last,
}

impl End {
    /// A circle or a square, so that the ends differ in more than colour.
    pub(super) fn draw(self, canvas: &mut dyn Canvas, centre: Point, radius: f32, colour: Colour) {
        for (share, colour) in [(1.0, INK), (0.88, PAPER), (0.79, colour)] {
            match self {
                Self::First => canvas.disc(centre, share * radius, colour),
                Self::Last => canvas.square(centre, share * radius * 0.93, colour),
            }
        }
    }

    fn outline(self, canvas: &mut dyn Canvas, (x, y): Point, radius: f32, width: f32) {
        let corners: u8 = if matches!(self, Self::First) { 48 } else { 4 };
        let radius = if matches!(self, Self::First) { radius } else { radius * 1.25 };
        let corner = |corner: u8| (TAU * (f32::from(corner) + 0.5) / f32::from(corners)).sin_cos();
        let points: Vec<Point> =
            (0..=corners).map(corner).map(|(sin, cos)| (x + radius * cos, y + radius * sin)).collect();
        canvas.line(&points, width, INK);
    }
}

impl Walk {
    /// The colour of a step, counted from 0.
    pub(super) fn colour(&self, step: usize) -> Colour {
        STEPS.at(step as f32 / (self.cells.len().max(2) - 1) as f32)
    }

    pub(super) fn label(&self, step: usize) -> String {
        self.values.as_ref().map_or_else(|| (step + 1).to_string(), |values| values[step].clone())
    }

    pub(super) fn widest_label(&self) -> usize {
        match &self.values {
            Some(values) => values.iter().map(String::len).max().unwrap_or(1),
            None => self.cells.len().to_string().len(),
        }
    }

    /// Draws the moves that lead to `steps`. `unit` scales what must be seen when the whole is in view.
    pub(super) fn draw_line(
        &self,
        canvas: &mut dyn Canvas,
        spot: &Spot,
        unit: f32,
        steps: Range<usize>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        // A path that leaves most of the board empty needs weight to be seen, and has room for it.
        let is_sparse = self.values.is_some() && self.cells.len() < spot.rows * spot.cols / 8;
        let width = match spot.cell {
            _ if is_sparse => (spot.side() * 0.1).max(3.0 * unit),
            ..8 => 1.0,
            8..24 => spot.side() * 0.15,
            _ => spot.side() * 0.06 + 0.6,
        };
        let points = |steps: Range<usize>| -> Vec<Point> {
            self.cells[steps.start - 1..steps.end].iter().map(|&cell| spot.centre(cell)).collect()
        };
        let mut start = steps.start.max(1);
        if is_sparse && start < steps.end {
            canvas.line(&points(1..steps.end), width * 1.8, PAPER);
            start = 1;
        }
        while start < steps.end {
            budget.check()?;
            let colour = self.colour(start);
            let end = start
                + (start..steps.end).take(STRIDE).take_while(|&step| self.colour(step) == colour).count();
            canvas.line(&points(start..end), width, colour);
            start = end;
        }
        Ok(())
    }

    /// Draws what lies over the line, for the first `steps` steps.
    pub(super) fn draw_steps(&self, canvas: &mut dyn Canvas, spot: &Spot, unit: f32, steps: usize) {
        let side = spot.side();
        if let [first, .., last] = self.cells[..]
            && self.is_closed
            && steps == self.cells.len()
        {
            let (from, to) = (spot.centre(last), spot.centre(first));
            let dots = ((to.0 - from.0).hypot(to.1 - from.1) / (side * 0.13).max(3.0)) as usize;
            for share in (1..dots).map(|dot| dot as f32 / dots as f32) {
                let centre = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
                canvas.disc(centre, (side * 0.035).max(0.7), FAINT_INK);
            }
        }
        let digits = self.widest_label();
        let radius = side * [0.27, 0.27, 0.27, 0.33, 0.38, 0.42][digits.min(5)];
        let height = (1.56 * radius / glyphs::width(digits)).min(0.85 * radius);
        let has_labels = height >= SMALLEST_TEXT;
        let label = |canvas: &mut dyn Canvas, step: usize, ground: Colour| {
            if has_labels {
                canvas.text(&self.label(step), spot.centre(self.cells[step]), height, ground.contrast());
            }
        };
        let inner = if spot.cell >= 14 { 1..steps.min(self.cells.len().saturating_sub(1)) } else { 0..0 };
        for step in inner {
            let (centre, colour) = (spot.centre(self.cells[step]), self.colour(step));
            if has_labels && self.given.binary_search(&(step + 1)).is_ok() {
                canvas.disc(centre, radius * 1.14, INK);
                canvas.disc(centre, radius, PAPER);
                label(canvas, step, PAPER);
            } else {
                canvas.disc(centre, if has_labels { radius } else { side * 0.15 }, colour);
                label(canvas, step, colour);
            }
        }
        let end_radius = if has_labels { radius * 1.3 } else { (side * 0.42).max(9.0 * unit) };
        for (end, step) in [(End::Last, self.cells.len().saturating_sub(1)), (End::First, 0)] {
            if step < steps {
                // Among many numbered steps, an end needs a wide outline to be found.
                if has_labels && 12.0 * unit > 1.4 * end_radius {
                    end.outline(canvas, spot.centre(self.cells[step]), 12.0 * unit, 1.5 * unit);
                }
                end.draw(canvas, spot.centre(self.cells[step]), end_radius, self.colour(step));
                label(canvas, step, self.colour(step));
            }
        }
    }
}
