//! Tours on their way from the search to its caller.

use crate::GaveUp;

pub(super) const BATCH_BYTES: usize = 1 << 17;

/// Turns tours into bytes. Each thread has its own clone.
pub(crate) trait Recorder: Clone + Send {
    /// Appends the tour that visits `path`, whose numbers index the board's cells in row order.
    /// A recorder that appends nothing leaves the tour out.
    /// Its first `unchanged` steps are those of the tour that this recorder saw last.
    /// The numbers are bytes where they fit, which spares widening them.
    fn record(&mut self, path: &[impl Copy + Into<u32>], unchanged: usize, out: &mut Vec<u8>);
}

/// Some consecutive tours, as recorded.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub(super) fn truncate(&mut self, tours: usize) {
        self.ends.truncate(tours);
        self.bytes.truncate(self.ends.last().copied().unwrap_or(0));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let before = self.bytes.len();
        write(&mut self.bytes);
        if self.bytes.len() > before {
            self.ends.push(self.bytes.len());
        }
    }

    /// Whether another tour like the first would not fit.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() + self.ends.first().unwrap_or(&0) > BATCH_BYTES
    }
}

/// Why a listing ends before its last tour.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Enough,
    GaveUp(GaveUp),
}

impl From<GaveUp> for Halt {
    fn from(limit: GaveUp) -> Self {
        Self::GaveUp(limit)
    }
}
