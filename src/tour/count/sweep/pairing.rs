//! Which strand ends belong together, as a number, and what a new move does to that number.
//!
//! The ends on the frontier are counted from 0, whichever cells they are on. So one table of
//! "this pairing becomes that one" serves every pattern with as many ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use crate::tour::count::store::Store;

/// A pairing of up to this many ends is stored as its rank among all such pairings.
const MOST_RANKED: usize = 16;
const MOST_ENDS: usize = 64;
/// A table this long costs enough memory that it must be in much more demand.
const LARGE_TABLE: usize = 1 << 16;

/// A stored pairing: a rank in the first word or, with too many ends, a byte for each pair.
pub(in crate::tour::count) type Code = [u32; MOST_ENDS / 8];
/// For each end, the other end of its strand.
type Mates = [u8; MOST_ENDS];

/// How many pairings `ends` ends have, if they are ranked.
#[inline]
pub(in crate::tour::count) fn ranks(ends: usize) -> Option<usize> {
    [1, 1, 3, 15, 105, 945, 10_395, 135_135, 2_027_025].get(ends / 2).copied()
}

/// How many words of a [`Code`] are used.
#[inline]
pub(in crate::tour::count) fn code_words(ends: usize) -> usize {
    if ends <= MOST_RANKED { 1 } else { ends.div_ceil(8) }
}

/// Takes off the last end and its mate, whose number is the next digit, and fills the gap.
fn encode(ends: usize, mut mates: Mates) -> Code {
    let mut code = Code::default();
    for pair in (0..ends / 2).rev() {
        let (digit, filler) = (mates[2 * pair + 1], mates[2 * pair]);
        mates[usize::from(digit)] = filler;
        mates[usize::from(filler)] = digit;
        if ends <= MOST_RANKED {
            code[0] = code[0] * (2 * pair as u32 + 1) + u32::from(digit);
        } else {
            code[pair / 4] |= u32::from(digit) << (pair % 4 * 8);
        }
    }
    code
}

fn decode(ends: usize, code: &[u32]) -> Mates {
    let mut mates = [0; MOST_ENDS];
    let mut rank = code[0];
    for pair in 0..ends / 2 {
        let digit = if ends <= MOST_RANKED {
            let base = 2 * pair as u32 + 1;
            let digit = rank % base;
            rank /= base;
            digit as u8
        } else {
            (code[pair / 4] >> (pair % 4 * 8)) as u8
        };
        mates[2 * pair] = 2 * pair as u8;
        let displaced = mates[usize::from(digit)];
        mates[2 * pair] = displaced;
        mates[usize::from(displaced)] = 2 * pair as u8;
        mates[usize::from(digit)] = 2 * pair as u8 + 1;
        mates[2 * pair + 1] = digit;
    }
    mates
}

/// The mate of the last end, and the pairing of the rest as [`Change::Close`] numbers them.
#[inline]
pub(super) fn without_last_strand(ends: usize, code: &[u32]) -> (u8, Code) {
    let Some(rest) = ranks(ends).and(ranks(ends - 2)) else {
        let mut mates = decode(ends, code);
        let (mate, filler) = (mates[ends - 1], mates[ends - 2]);
        (mates[usize::from(mate)], mates[usize::from(filler)]) = (filler, mate);
        return (mate, encode(ends - 2, mates));
    };
    // That mate is a rank's leading digit.
    ((code[0] / rest as u32) as u8, [code[0] % rest as u32, 0, 0, 0, 0, 0, 0, 0])
}

/// What a step does to the ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tour::count) enum Change {
    Keep,
    /// A new strand, whose ends get these numbers, the lower first.
    Begin(u8, u8),
    /// A strand grows, so that its end leaves the first place and takes the second.
    Extend(u8, u8),
    /// These two ends meet, the lower first.
    Join(u8, u8),
    /// This end meets the last, and the last but one takes its number.
    Close(u8),
    /// The ends are numbered backwards, but for so many at the start.
    Reverse(u8),
}

impl Change {
    /// How many ends there were, if there are `ends` now.
    #[inline]
    pub(in crate::tour::count) fn ends_before(self, ends: usize) -> usize {
        match self {
            Self::Keep | Self::Extend(..) | Self::Reverse(_) => ends,
            Self::Begin(..) => ends - 2,
            Self::Join(..) | Self::Close(_) => ends + 2,
        }
    }

    /// The pairing of `ends` ends that `code` becomes, unless a strand meets itself.
    pub(in crate::tour::count) fn apply(self, ends: usize, code: &[u32]) -> Option<Code> {
        let before = self.ends_before(ends);
        let mut old = decode(before, code);
        let skip = |end: u8, gap: u8| end + u8::from(end >= gap);
        let close = |end: u8, gap: u8| end - u8::from(end > gap);
        let mut new = [0; MOST_ENDS];
        match self {
            Self::Keep => new = old,
            Self::Reverse(kept) => {
                let place = |end| if end < kept { end } else { ends as u8 - 1 - (end - kept) };
                renumber(&old, 0..ends as u8, &mut new, place);
            }
            Self::Begin(low, high) => {
                renumber(&old, 0..before as u8, &mut new, |end| skip(skip(end, low), high));
                (new[usize::from(low)], new[usize::from(high)]) = (high, low);
            }
            Self::Extend(from, to) => {
                let place = |end| if end == from { to } else { skip(close(end, from), to) };
                renumber(&old, 0..before as u8, &mut new, place);
            }
            Self::Join(low, high) => {
                let (a, b) = (old[usize::from(low)], old[usize::from(high)]);
                if a == high {
                    return None;
                }
                (old[usize::from(a)], old[usize::from(b)]) = (b, a);
                let others = (0..before as u8).filter(|&end| end != low && end != high);
                renumber(&old, others, &mut new, |end| close(close(end, high), low));
            }
            Self::Close(low) => {
                let (filler, high) = (before as u8 - 2, before as u8 - 1);
                let (a, b) = (old[usize::from(low)], old[usize::from(high)]);
                if a == high {
                    return None;
                }
                (old[usize::from(a)], old[usize::from(b)]) = (b, a);
                let others = (0..high).filter(|&end| end != low);
                renumber(&old, others, &mut new, |end| if end == filler { low } else { end });
            }
        }
        Some(encode(ends, new))
    }
}

#[inline]
fn renumber(old: &Mates, ends: impl Iterator<Item = u8>, new: &mut Mates, place: impl Fn(u8) -> u8) {
    for end in ends {
        new[usize::from(place(end))] = place(old[usize::from(end)]);
    }
}

/// For each change, the new rank by the old, shared by the threads and filled in as they ask.
pub(in crate::tour::count) struct RankMaps {
    maps: Vec<RankMap>,
    bytes: AtomicUsize,
}

#[derive(Default)]
struct RankMap {
    /// How many pairings have been changed without it.
    demand: AtomicUsize,
    ranks: OnceLock<Option<Box<[AtomicU32]>>>,
}

impl RankMaps {
    /// An entry that is not filled in yet is past the end of any array of ranks.
    const UNKNOWN: u32 = u32::MAX;

    pub(in crate::tour::count) fn new() -> Self {
        let maps = (MOST_RANKED / 2 + 1) * 3 * MOST_RANKED * MOST_RANKED;
        Self { maps: std::iter::repeat_with(RankMap::default).take(maps).collect(), bytes: 0.into() }
    }

    /// The table for a change that leaves `ends` ends, about to be used `uses` times. There is
    /// none until it has been wanted often enough to be worth its memory.
    #[inline(always)]
    pub(in crate::tour::count) fn get(
        &self,
        change: Change,
        ends: usize,
        uses: usize,
        store: &Store,
    ) -> Option<&[AtomicU32]> {
        let (len, _) = ranks(change.ends_before(ends)).zip(ranks(ends))?;
        let (kind, a, b) = match change {
            Change::Keep => (0, 0, 0),
            Change::Extend(a, b) => (0, a, b),
            Change::Begin(a, b) => (1, a, b),
            Change::Reverse(a) => (1, a, a),
            Change::Join(a, b) => (2, a, b),
            Change::Close(a) => (2, a, a),
        };
        let table =
            &self.maps[((ends / 2 * 3 + kind) * MOST_RANKED + usize::from(a)) * MOST_RANKED + usize::from(b)];
        table.ranks.get().map_or_else(|| self.ask_for(table, len, uses, store), Option::as_deref)
    }

    #[cold]
    fn ask_for<'a>(
        &self,
        table: &'a RankMap,
        len: usize,
        uses: usize,
        store: &Store,
    ) -> Option<&'a [AtomicU32]> {
        if table.demand.fetch_add(uses, Relaxed) + uses < len / if len < LARGE_TABLE { 16 } else { 2 } {
            return None;
        }
        let blank = || {
            let bytes = len * size_of::<u32>();
            // Tables only save time, so they leave most of the memory to the states.
            let is_allowed = store.budget.fits(4 * (self.bytes.load(Relaxed) + bytes) as u64).is_ok();
            (is_allowed && store.charge(bytes).is_ok()).then(|| {
                self.bytes.fetch_add(bytes, Relaxed);
                (0..len).map(|_| AtomicU32::new(Self::UNKNOWN)).collect()
            })
        };
        table.ranks.get_or_init(blank).as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_is_a_pairing_that_reads_back() {
        for ends in [0, 2, 4, 6, 8, 10] {
            for rank in 0..ranks(ends).unwrap() as u32 {
                let mates = decode(ends, &[rank]);
                let mate = |end: usize| usize::from(mates[end]);
                assert!((0..ends).all(|end| mate(end) != end && mate(mate(end)) == end));
                assert_eq!(encode(ends, mates)[0], rank);
            }
        }
    }

    #[test]
    fn nested_strands_pass_from_ranks_to_bytes() {
        let mut code = Code::default();
        for ends in (2..=MOST_ENDS).step_by(2) {
            code = Change::Begin(0, ends as u8 - 1).apply(ends, &code).unwrap();
            assert!(decode(ends, &code)[..ends].iter().rev().copied().eq(0..ends as u8));
            assert_eq!(Change::Join(0, ends as u8 - 1).apply(ends - 2, &code), None);
        }
    }
}
