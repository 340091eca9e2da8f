//! The formats that show a board of step numbers.

use std::sync::Arc;

use super::{Format, Word};
use crate::Board;
use crate::tour::Recorder;

/// Only a text this short is patched. Its offsets then have 16 bits, and need no checking as indices.
const PATCHABLE: usize = 1 << u16::BITS;
const DIGITS_ROOM: usize = 4;
const BLOCK: usize = 8;

struct Layout {
    /// Each step's number, then the hole's mark, each with the separator that follows it.
    words: Vec<Word>,
    /// For each place in the rectangle, its cell's number, or the number of cells for a hole.
    places: Vec<u32>,
    cols: usize,
    /// Whether a row's last separator is kept.
    keeps_separator: bool,
    /// The steps from this one, counted from 0, can be patched: they make whole blocks of numbers
    /// that are as wide as the last.
    first_patched: usize,
    last_numbers: Vec<[[u8; DIGITS_ROOM]; BLOCK]>,
}

#[derive(Clone)]
pub(crate) struct Numbered {
    layout: Arc<Layout>,
    text: Vec<u8>,
    len: usize,
    /// Where each cell's number is in a text that is patched.
    offsets: Box<[u16; PATCHABLE]>,
    /// By cell, with one more entry for the holes.
    steps: Vec<u32>,
}

impl Numbered {
    pub(crate) fn new(board: &Board, format: Format) -> Self {
        let cells = board.cell_count();
        let digits = cells.ilog10() as usize + 1;
        let (width, separator) =
            (if format == Format::Grid { digits } else { 0 }, if format == Format::Csv { ',' } else { ' ' });
        let labels = (1..=cells).map(|step| step.to_string()).chain(["#".into()]);
        let words: Vec<Word> =
            labels.map(|label| Word::new(&format!("{label:>width$}{separator}"))).collect();
        let mut places = vec![cells as u32; board.area()];
        for (number, cell) in (0..).zip(board.cells()) {
            places[board.index(cell)] = number;
        }
        let longest = board.area() * (digits + 1) + board.rows() + 1;
        let is_patchable = longest < PATCHABLE && (2..=DIGITS_ROOM).contains(&digits);
        let widest = words[..cells].iter().filter(|word| is_patchable && word.len > digits);
        let numbers = Vec::from_iter(widest.map(|word| std::array::from_fn(|digit| word.bytes[digit])));
        let last_numbers = numbers.as_rchunks().1.to_vec();
        Self {
            layout: Arc::new(Layout {
                words,
                places,
                cols: board.cols(),
                keeps_separator: format != Format::Csv,
                first_patched: cells - BLOCK * last_numbers.len(),
                last_numbers,
            }),
            text: vec![0; longest.max(PATCHABLE) + Word::SIZE],
            len: 0,
            offsets: Box::new([0; PATCHABLE]),
            steps: vec![cells as u32; cells + 1],
        }
    }

    fn lay_out(&mut self, path: &[impl Copy + Into<u32>]) {
        let (layout, text) = (&*self.layout, &mut self.text[..]);
        for (step, &cell) in (0..).zip(path) {
            self.steps[cell.into() as usize] = step;
        }
        let mut at = 0;
        for row in layout.places.chunks(layout.cols) {
            for &cell in row {
                self.offsets[usize::from(cell as u16)] = at as u16;
                at = layout.words[self.steps[cell as usize] as usize].put(text, at);
            }
            at += usize::from(layout.keeps_separator);
            text[at - 1] = b'\n';
        }
        text[at] = b'\n';
        self.len = at + 1;
    }

    /// Rewrites the last steps, in whole blocks, which is quicker even if some of them have not changed.
    #[inline(always)]
    fn patch<const DIGITS: usize>(&mut self, cells: &[[impl Copy + Into<u32>; BLOCK]], first_block: usize) {
        let text: &mut [u8; PATCHABLE + DIGITS_ROOM] = self.text.first_chunk_mut().expect("it is padded");
        for (cells, numbers) in cells[first_block..].iter().zip(&self.layout.last_numbers[first_block..]) {
            let offsets = cells.map(|cell| usize::from(self.offsets[usize::from(cell.into() as u16)]));
            for (at, number) in offsets.into_iter().zip(numbers) {
                text[at..at + DIGITS].copy_from_slice(&number[..DIGITS]);
            }
        }
    }
}

impl Recorder for Numbered {
    #[inline(always)]
    fn record(&mut self, path: &[impl Copy + Into<u32>], unchanged: usize, out: &mut Vec<u8>) {
        // Numbers of one width can trade places without moving anything else.
        let layout = &*self.layout;
        if let Some(spared) = unchanged.checked_sub(layout.first_patched).filter(|_| self.len > 0) {
            let (cells, first_block) = (path[layout.first_patched..].as_chunks().0, spared / BLOCK);
            match path.len() {
                ..100 => self.patch::<2>(cells, first_block),
                100..1000 => self.patch::<3>(cells, first_block),
                1000.. => self.patch::<4>(cells, first_block),
            }
        } else {
            self.lay_out(path);
        }
        out.extend_from_slice(&self.text[..self.len]);
    }
}
