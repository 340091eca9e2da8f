//! The memory that states are written to.
//!
//! Blocks are cut from large mappings, since the allocator's small pages are slow to fault in
//! from several threads and take seconds to give back when a large count is interrupted.

use std::ops::Deref;
use std::sync::Arc;
use std::{io, slice};

use crate::runtime::Pages;

/// Whole records, one after another, in a fixed capacity.
pub(super) struct Block {
    slab: Arc<Pages>,
    /// It alone owns the `capacity` words of the slab from `start`.
    start: usize,
    capacity: usize,
    len: usize,
}

impl Block {
    /// Its words, once they are in cache. Each record's place depends on the one before, so a walk through
    /// a cold block would wait for memory at every record, where these reads all wait together.
    #[inline]
    pub(super) fn warm(&self) -> &[u32] {
        const LINE_WORDS: usize = 16;
        std::hint::black_box(self.as_chunks::<LINE_WORDS>().0.iter().fold(0, |any, line| any | line[0]));
        self
    }

    /// Maps `blocks` empty blocks of `capacity` words each.
    pub(super) fn slab(blocks: usize, capacity: usize) -> io::Result<impl DoubleEndedIterator<Item = Self>> {
        let slab = Arc::new(Pages::new(blocks * capacity * size_of::<u32>())?);
        Ok((0..blocks).map(move |index| Self {
            slab: slab.clone(),
            start: index * capacity,
            capacity,
            len: 0,
        }))
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many more words fit.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.capacity - self.len
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(super) fn append(&mut self, words: &[u32]) {
        // SAFETY: the slab is alive, aligned and initialised, and no other block overlaps this one.
        let own = unsafe { slice::from_raw_parts_mut(self.address(), self.capacity) };
        own[self.len..][..words.len()].copy_from_slice(words);
        self.len += words.len();
    }

    #[inline]
    fn address(&self) -> *mut u32 {
        self.slab.words().wrapping_add(self.start)
    }
}

impl Deref for Block {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        // SAFETY: as in `append`, which alone writes, and keeps `len` within the capacity.
        unsafe { slice::from_raw_parts(self.address(), self.len) }
    }
}
