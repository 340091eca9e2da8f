//! How the parts share a sweep, with no word between them.
//!
//! Every tour has one pattern on the cut. Read as a number, that is its *key*, and each part owns a
//! run of keys. A state is dropped as soon as it can reach none of them, so the leading digits are
//! the cells whose links are settled longest before the middle.

use super::course::{BACKWARD, Course};
use super::pattern::{Pattern, bit};
use super::sieve::{Digit, Sieve};
use super::step::Step;
use crate::tour::Part;
use crate::tour::graph::Id;

/// A key has two bits for each cell: how many links the first half gives it.
pub(super) const MOST_DIGITS: usize = 31;

/// What one part owns.
pub(super) enum Share {
    Whole,
    /// The cells that spell a key, the first and last key, and how many parts have such a run.
    Keys {
        cells: Vec<Id>,
        keys: [u64; 2],
        parts: u64,
    },
    /// The states of this part's hash, after this step.
    Early(usize, Part),
}

impl Share {
    /// Makes the `turn`th step of `half` keep to this share.
    pub(super) fn restrict(&self, course: &Course, half: usize, turn: usize, step: &mut Step) {
        match *self {
            Self::Whole => {}
            Self::Early(cut, part) => {
                if turn == cut {
                    step.sieve = Sieve::Hashes(part);
                }
                if turn <= cut && part.index() > 0 {
                    step.finishes.clear();
                }
            }
            Self::Keys { ref cells, keys, .. } => {
                let digit = |&cell: &Id| {
                    let open = course.turns_at(half, cell).filter(|&later| later > turn).count();
                    Digit { bit: bit(&step.cells, cell), open: open.min(2) as u8 }
                };
                let digits = cells.iter().map(digit).collect();
                step.sieve = Sieve::Keys { digits, is_backward: half == BACKWARD, keys };
                // A tour that the first half finishes alone has filled the cut.
                let filled = cells.iter().fold(0, |key, _| key << 2 | 2);
                if !(keys[0]..=keys[1]).contains(&filled) {
                    step.finishes.clear();
                }
            }
        }
    }
}

/// The key of a pattern that `half` leaves on a frontier of `cells`.
pub(super) fn key(key_cells: &[Id], cells: &[Id], pattern: Pattern, half: usize) -> u64 {
    let links = key_cells.iter().map(|&cell| pattern.links_at(bit(cells, cell)));
    links.fold(0, |key, links| key << 2 | u64::from(if half == BACKWARD { 2 - links } else { links }))
}
