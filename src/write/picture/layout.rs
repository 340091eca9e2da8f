//! How large a picture is, and where its boards, captions and key go.

use super::canvas::{Canvas, Spot};
use super::colour::{FAINT_INK, INK, Ramp, STEPS};
use super::glyphs;
use super::walk::End;
use crate::Error;

const MOST_CELLS: usize = 2048 * 2048;
const LONGEST_SIDE: usize = 7500;
/// Browsers open images up to this many pixels a side.
const LONGEST_EDGE: usize = 32_767;
const MOST_PIXELS: usize = 100_000_000;
const CAPTION_HEIGHT: f32 = 10.0;
const LINE_PITCH: f32 = 18.0;
const KEY_HEIGHT: f32 = 26.0;
/// Room for the key, or for the rules of a puzzle.
const NARROWEST: f32 = 340.0;

/// What a picture asks of its layout.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The most rows and columns of any board.
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) boards: usize,
    /// The side of a cell at best and at worst.
    pub(super) cell: usize,
    pub(super) least_cell: usize,
    pub(super) caption_lines: usize,
    /// The captions are no more than a number, so the boards can be small and close.
    pub(super) is_contact_sheet: bool,
    pub(super) has_key: bool,
}

/// The side of a cell that suits a board of this many cells.
pub(super) fn cell_for(area: usize) -> usize {
    match area.isqrt() {
        ..=12 => 64,
        13..=31 => 44,
        32..=50 => 40,
        side => (1600 / side).clamp(4, 20),
    }
}

pub(super) fn check_board(rows: usize, cols: usize) -> Result<(), Error> {
    if rows.max(cols) > LONGEST_SIDE || rows * cols > MOST_CELLS {
        return Err(Error::input(format!(
            "{rows}x{cols} is too large to draw: a picture holds {MOST_CELLS} cells (2048x2048), and {LONGEST_SIDE} a side"
        )));
    }
    Ok(())
}

impl Plan {
    /// The layout with the largest cells that fit.
    pub(super) fn layout(self) -> Option<Layout> {
        let fits = |layout: &Layout| {
            layout.width.max(layout.height) <= LONGEST_EDGE && layout.width * layout.height <= MOST_PIXELS
        };
        (self.least_cell..=self.cell).rev().map(|cell| self.with_cell(cell)).find(fits)
    }

    fn with_cell(self, cell: usize) -> Layout {
        let board = ((self.cols * cell) as f32, (self.rows * cell) as f32);
        let scale_for = |(width, height): (f32, f32)| {
            ((width * height).sqrt() / 640.0).min(width.min(height) / NARROWEST).max(1.0)
        };
        let unit = scale_for(board);
        let (narrowest, gap) = if self.is_contact_sheet { (40.0, 14.0) } else { (NARROWEST, 36.0) };
        let captions = self.caption_lines as f32 * LINE_PITCH + if self.is_contact_sheet { 0.0 } else { 8.0 };
        let slot = (board.0.max(narrowest * unit), board.1 + captions * unit);
        let pitch = (slot.0 + gap * unit, slot.1 + gap * unit);
        let across = ((self.boards as f32 * pitch.1 / pitch.0).sqrt().round() as usize).clamp(1, self.boards);
        let across = if self.boards == 2 && slot.0 < 2.0 * slot.1 { 2 } else { across };
        let down = self.boards.div_ceil(across);
        let all = (across as f32 * pitch.0 - gap * unit, down as f32 * pitch.1 - gap * unit);
        let page_unit = if self.boards == 1 { unit } else { (scale_for(all) / 1.5).max(unit) };
        let margin = 32.0 * page_unit;
        let key = if self.has_key { KEY_HEIGHT * page_unit } else { 0.0 };
        let width = all.0.max(NARROWEST * page_unit) + 2.0 * margin;
        let height = all.1 + key + 1.5 * margin;
        let origin = ((width - all.0) / 2.0, margin);
        Layout {
            width: width as usize,
            height: height as usize,
            cell,
            unit,
            page_unit,
            across,
            origin,
            slot,
            pitch,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) height: usize,
    cell: usize,
    /// How much larger than usual to draw what must be seen when one board fills the screen.
    pub(super) unit: f32,
    /// The same, for the whole picture.
    page_unit: f32,
    across: usize,
    origin: (f32, f32),
    slot: (f32, f32),
    pitch: (f32, f32),
}

/// What the colours of a picture mean.
#[derive(Debug)]
pub(super) enum Key {
    /// From the first step to the last.
    Steps,
    Values(Ramp, String, String),
}

impl Layout {
    pub(super) fn spot(&self, index: usize, rows: usize, cols: usize) -> Spot {
        let centring = (self.slot.0 - (cols * self.cell) as f32) / 2.0;
        let left = self.origin.0 + (index % self.across) as f32 * self.pitch.0 + centring;
        let top = self.origin.1 + (index / self.across) as f32 * self.pitch.1;
        Spot { left: left as usize, top: top as usize, cell: self.cell, rows, cols }
    }

    pub(super) fn draw_caption(&self, canvas: &mut dyn Canvas, spot: &Spot, lines: &[String]) {
        let (left, bottom) = spot.corner(spot.rows, 0);
        let middle = left + (spot.cols * spot.cell) as f32 / 2.0;
        let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(1);
        let height = (CAPTION_HEIGHT * self.unit).min(self.slot.0 / glyphs::width(widest));
        let first = if self.slot.0 < NARROWEST { 0.65 } else { 1.0 };
        for (index, line) in lines.iter().enumerate() {
            canvas.text(
                line,
                (middle, bottom + (index as f32 + first) * LINE_PITCH * self.unit),
                height,
                INK,
            );
        }
    }

    /// Numbers the rows and columns from 0: all of them, or every 2nd, 5th, 10th and so on.
    pub(super) fn draw_axes(&self, canvas: &mut dyn Canvas, spot: &Spot) {
        let height = 8.0 * self.unit;
        let room = glyphs::width(spot.rows.max(spot.cols).to_string().len() + 2) * height;
        let mut strides = [1, 10, 100, 1000].into_iter().flat_map(|ten| [ten, 2 * ten, 5 * ten]);
        let stride = strides.find(|stride| (stride * spot.cell) as f32 >= room).unwrap_or(LONGEST_SIDE);
        let (left, top) = spot.corner(0, 0);
        for row in (0..spot.rows).step_by(stride) {
            let x = left - height * (0.7 + glyphs::width(row.to_string().len()) / 2.0);
            canvas.text(&row.to_string(), (x, spot.centre((row, 0).into()).1), height * 0.9, FAINT_INK);
        }
        for col in (0..spot.cols).step_by(stride) {
            canvas.text(
                &col.to_string(),
                (spot.centre((0, col).into()).0, top - 1.5 * height),
                height * 0.9,
                FAINT_INK,
            );
        }
    }

    pub(super) fn draw_key(&self, canvas: &mut dyn Canvas, key: &Key) {
        const BANDS: usize = 48;
        let unit = self.page_unit;
        let (middle, y) = (self.width as f32 / 2.0, self.height as f32 - (14.0 + KEY_HEIGHT / 2.0) * unit);
        let (ramp, low, high, room) = match key {
            Key::Steps => (STEPS, "first", "last", 26.0 * unit),
            Key::Values(ramp, low, high) => (*ramp, low.as_str(), high.as_str(), 8.0 * unit),
        };
        let (half, height) = (72.0 * unit, 8.5 * unit);
        for band in 0..BANDS {
            // Each band reaches to the end, so that no seam shows.
            let done = 2.0 * half * band as f32 / BANDS as f32;
            let colour = ramp.at(band as f32 / (BANDS - 1) as f32);
            canvas.rectangle(
                (middle - half + done, (y - 4.0 * unit).round()),
                (2.0 * half - done, (8.0 * unit).round()),
                colour,
            );
        }
        for (side, text, end, fraction) in [(-1.0, low, End::First, 0.0), (1.0, high, End::Last, 1.0)] {
            let x = middle + side * (half + room + glyphs::width(text.len()) * height / 2.0);
            canvas.text(text, (x, y), height, FAINT_INK);
            if matches!(key, Key::Steps) {
                end.draw(canvas, (middle + side * (half + 12.0 * unit), y), 8.0 * unit, ramp.at(fraction));
            }
        }
    }
}
