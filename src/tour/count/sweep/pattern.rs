//! How many links the frontier's cells have, as two sets of bits.
//!
//! Each frontier cell has a bit, and the earlier it comes in the order the higher the bit. An open
//! tour is counted as a loop through one extra cell, the hub, which is a move from every cell that
//! may be an end. The hub has the lowest bit.

use crate::tour::count::layer::mix;
use crate::tour::graph::Id;

pub(super) const HUB: u64 = 1;

/// How many links each frontier cell has so far: one (the end of a strand), two, or else none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub(super) ends: u64,
    pub(super) full: u64,
}

impl Pattern {
    #[inline]
    pub(super) fn hash_within(self, cells: u64) -> u64 {
        mix((self.ends & cells).wrapping_mul(0xa076_1d64_78bd_642f).rotate_left(29), self.full & cells)
    }

    #[inline]
    pub(super) fn links_at(self, cell: u64) -> u8 {
        u8::from(self.ends & cell != 0) + 2 * u8::from(self.full & cell != 0)
    }

    pub(super) fn links_within(self, cells: u64) -> i64 {
        i64::from((self.ends & cells).count_ones() + 2 * (self.full & cells).count_ones())
    }

    /// The pattern that brings each of `cells` up to two links.
    pub(super) fn complement(self, cells: u64) -> Self {
        Self { ends: self.ends, full: self.full ^ (cells & !self.ends) }
    }

    /// With twin halves, the first half's pattern whose twin completes this one on the `cut`.
    #[inline]
    pub(super) fn partner(self, cut: u64) -> Self {
        let Self { ends, full } = self.complement(cut);
        // A twin has the cut's cells in reverse order. The shifts bring them back down to just above the hub.
        let reversed =
            |bits: u64| bits & HUB | (bits & !HUB).reverse_bits() >> (cut | HUB).leading_zeros() << 1;
        Self { ends: reversed(ends), full: reversed(full) }
    }
}

/// The bit of `cell` in a frontier of `cells`, or none.
pub(super) fn bit(cells: &[Id], cell: Id) -> u64 {
    cells.binary_search_by(|other| cell.cmp(other)).map_or(0, |place| 2 << place)
}
