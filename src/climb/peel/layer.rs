//! The inner loops of peeling: from one layer of cells to the next.

use std::ops::Range;

/// A list with spare slots past its end, so that a cell can be written first and counted only if wanted.
#[derive(Default)]
pub(super) struct Layer {
    slots: Vec<u32>,
    pub(super) len: usize,
}

impl From<Vec<u32>> for Layer {
    fn from(slots: Vec<u32>) -> Self {
        Self { len: slots.len(), slots }
    }
}

impl Layer {
    pub(super) fn cells(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    pub(super) fn extend(&mut self, cells: &[u32]) {
        self.slots.truncate(self.len);
        self.slots.extend_from_slice(cells);
        self.len = self.slots.len();
    }

    pub(super) fn remove_outside(&mut self, range: Range<usize>) -> Vec<u32> {
        self.slots.truncate(self.len);
        let outside = self.slots.extract_if(.., |cell| !range.contains(&(*cell as usize))).collect();
        self.len = self.slots.len();
        outside
    }
}

/// Clears the bits of the moves into `cells`, and adds to `next` the cells that lose their last.
#[inline(always)]
pub(super) fn release<const MOVES: usize>(
    cells: &[u32],
    pending: &mut [u8],
    first: usize,
    reach: usize,
    sources: [usize; MOVES],
    next: &mut Layer,
) {
    for cells in cells.chunks(512) {
        let room = next.len + cells.len() * MOVES;
        if next.slots.len() < room {
            next.slots.resize(room, 0);
        }
        let (slots, mut len) = (&mut next.slots[..], next.len);
        for &cell in cells {
            let corner = cell as usize - reach;
            let window = &mut pending[corner - first..][..2 * reach + 1];
            let slots = &mut slots[len..][..MOVES];
            let mut freed = 0;
            for (bit, source) in sources.into_iter().enumerate() {
                let bits = window[source];
                window[source] = bits & !(1 << bit);
                slots[freed] = (corner + source) as u32;
                freed += usize::from(bits == 1 << bit);
            }
            len += freed;
        }
        next.len = len;
    }
}

/// Adds the places of the zeros in `bytes`, which start at `first`.
pub(super) fn push_zeros(bytes: &[u8], first: u32, places: &mut Vec<u32>) {
    const BLOCK: usize = 64;
    for (block, first) in bytes.chunks(BLOCK).zip((first..).step_by(BLOCK)) {
        if block.iter().fold(false, |any, &byte| any | (byte == 0)) {
            let (mut found, mut len) = ([0; BLOCK], 0);
            for (&byte, place) in block.iter().zip(first..) {
                found[len % BLOCK] = place;
                len += usize::from(byte == 0);
            }
            places.extend_from_slice(&found[..len]);
        }
    }
}
