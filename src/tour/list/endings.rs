//! The ways to finish from some positions, as a graph of short runs of steps that they share.

use std::hint::select_unpredictable;

/// The ways to finish from a position: an index among the [`Runs`], or one of these two. It is a bare
/// number so that a table of them is zeroed by the system, a page at a time as it is used.
pub(super) type Endings = u32;
pub(super) const NO_ENDINGS: Endings = 0;
/// The board is already full.
pub(super) const FINISHED: Endings = 1;
const RESERVED: usize = 2;

/// With its length and its two indices, a run of this many steps fills 16 bytes.
const RUN: usize = 7;
/// Steps are copied so many at a time, since the end of a loop with fewer rounds is easier to foresee.
pub(super) const BLOCK: usize = RUN + 1;

/// The last steps of a tour, as cells of the bitboard. The last step is at index 63, and the rest is
/// padding, so that a block can be copied whole from any index.
pub(super) type Tail = [u8; 64 + RUN];

/// The first steps of some endings, with no choice among them.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The cells, a byte each from the lowest, and in the highest byte how many they are.
    cells: u64,
    /// The endings after these steps.
    pub(super) then: Endings,
    /// The endings that begin with a later move instead.
    pub(super) otherwise: Endings,
}

impl Run {
    const EMPTY: Self = Self { cells: 0, then: FINISHED, otherwise: NO_ENDINGS };

    /// Writes the steps from `place` on, and says where they end. Later places are spoilt.
    #[inline]
    pub(super) fn put(&self, tail: &mut Tail, place: usize) -> usize {
        tail[place % 64..][..BLOCK].copy_from_slice(&self.cells.to_le_bytes());
        place + self.len() as usize
    }

    #[inline]
    fn len(self) -> u64 {
        self.cells >> (8 * RUN)
    }

    /// A step to `cell` before the endings `next`, which begin with this run. It takes the run in if it can.
    #[inline]
    fn after(self, cell: u8, next: Endings, otherwise: Endings) -> Self {
        let can_lengthen = (self.otherwise == NO_ENDINGS) & (self.len() < RUN as u64);
        let rest = select_unpredictable(can_lengthen, self.cells, Self::EMPTY.cells);
        let cells = ((rest >> (8 * RUN)) + 1) << (8 * RUN) | rest << 8 | u64::from(cell);
        Self { cells, then: select_unpredictable(can_lengthen, self.then, next), otherwise }
    }
}

/// What lies past `len` is stale.
pub(super) struct Runs {
    runs: Vec<Run>,
    len: usize,
}

impl Runs {
    pub(super) fn with_capacity(runs: usize) -> Self {
        Self { runs: Vec::with_capacity(RESERVED + runs), len: RESERVED }
    }

    pub(super) fn clear(&mut self) {
        self.len = RESERVED;
    }

    #[inline]
    pub(super) fn first_of(&self, endings: Endings) -> Run {
        self.runs[endings as usize]
    }

    /// For each branch, puts a step to a cell and some endings that follow it before the endings of a position.
    #[inline]
    pub(super) fn prepend(
        &mut self,
        branches: impl ExactSizeIterator<Item = (usize, u8, Endings)>,
        positions: &mut [Endings],
    ) {
        let (first, end) = (self.len, self.len + branches.len());
        self.runs.resize(self.runs.len().max(end), Run::EMPTY);
        let (known, new) = self.runs[..end].split_at_mut(first);
        for ((position, cell, next), (run, number)) in branches.zip(new.iter_mut().zip(first..end)) {
            let otherwise = std::mem::replace(&mut positions[position], number as Endings);
            *run = known[next as usize].after(cell, next, otherwise);
        }
        self.len = end;
    }
}
