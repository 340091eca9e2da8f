//! The hot loop: runs of plainly written numbers. Whatever it leaves, the careful parsers read.
//!
//! Vector comparisons turn 64 bytes into bit sets, which show where numbers start and end and how
//! far they are well formed. Digits are then converted eight at a time, and short integers four
//! numbers at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64, u16x16, u32x8, u64x4};

use super::numbers::{Numbers, Slot, Slots};
use crate::read::split::value::EXACT_IN_F64;

const BLOCK: usize = 64;
const MOST_IN_A_BLOCK: usize = BLOCK / 2;
const LANES: usize = 4;
/// Any number of this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;

/// A block, and room to load a word from anywhere in it.
type Window = [u8; BLOCK + 8];

/// Room for the numbers of a block.
type Found<T> = [T; MOST_IN_A_BLOCK];

/// The punctuation of a run.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    /// Comes between two numbers, and may be followed by spaces.
    pub(crate) separator: u8,
    /// Ends the run, as a line end does too.
    pub(crate) closer: u8,
    pub(crate) point: u8,
}

/// Takes the numbers from `at` on, as far as they suit the type and the spare capacity of `numbers`.
/// Returns where the last one ends, if there was any.
pub(crate) fn take(text: &[u8], at: usize, marks: Marks, numbers: &mut Numbers) -> Option<usize> {
    dispatch!(Level::new(), simd => match &mut numbers.slots {
        Slots::I8(slots) => run(simd, text, at, marks, slots),
        Slots::I16(slots) => run(simd, text, at, marks, slots),
        Slots::I32(slots) => run(simd, text, at, marks, slots),
        Slots::I64(slots) => run(simd, text, at, marks, slots),
        Slots::F64(slots) => run(simd, text, at, marks, slots),
        Slots::U64(_) | Slots::Mixed(_) => None,
    })
}

#[inline(always)]
fn run<S: Simd, T: Plain>(
    simd: S,
    text: &[u8],
    mut at: usize,
    marks: Marks,
    slots: &mut Vec<T>,
) -> Option<usize> {
    let mut reached = None;
    while let Some(window) = text[at..].first_chunk()
        && slots.capacity() - slots.len() >= MOST_IN_A_BLOCK
    {
        let before = slots.len();
        slots.extend_from_slice(&[T::GAP; MOST_IN_A_BLOCK]);
        let Some(found) = slots.last_chunk_mut() else { break };
        let (taken, is_whole) = Block::new(simd, window, marks).read(simd, found);
        slots.truncate(before + taken.count_ones() as usize);
        let Some(last) = taken.checked_ilog2() else { break };
        let end = at + last as usize;
        reached = Some(end);
        if !is_whole || text[end] != marks.separator {
            break;
        }
        at = end + 1;
    }
    reached
}

/// Bit `n` of each set stands for byte `n`.
struct Block<'a> {
    window: &'a Window,
    /// The bytes between separators.
    words: u64,
    /// The byte after each word, as far as the words are properly separated and the run goes.
    ends: u64,
    digits: u64,
    /// The minus signs that start a word.
    signs: u64,
    points: u64,
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, window: &'a Window, marks: Marks) -> Self {
        let bytes = u8x64::from_slice(simd, &window[..BLOCK]);
        let stops = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(marks.closer)).to_bitmask();
        let (separators, spaces) =
            (bytes.simd_eq(marks.separator).to_bitmask(), bytes.simd_eq(b' ').to_bitmask());
        let words = !(stops | separators | spaces);
        let ends = !words & words << 1;
        let misplaced = (ends & spaces & !separators) | (separators & !spaces & !ends);
        Self {
            window,
            words,
            ends: ends & below_first(misplaced | stops << 1),
            digits: (bytes - b'0').simd_le(9).to_bitmask(),
            signs: bytes.simd_eq(b'-').to_bitmask() & !(words << 1),
            points: bytes.simd_eq(marks.point).to_bitmask() & words,
        }
    }

    /// Reads numbers into `found`. Gives their ends, and whether every well-formed one suited the type.
    #[inline(always)]
    fn read<S: Simd, T: Plain>(&self, simd: S, found: &mut Found<T>) -> (u64, bool) {
        let (mut starts, all) = T::bounds(self);
        if self.is_short() && T::read_short(simd, self, all, found) {
            return (all, true);
        }
        let mut ends = all;
        for slot in found.iter_mut().take(all.count_ones() as usize) {
            let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
            let Some(number) = T::read(self, start, end) else { break };
            *slot = number;
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & (ends - 1));
        }
        (all ^ ends, ends == 0)
    }

    /// Whether no word is longer than eight bytes.
    #[inline(always)]
    fn is_short(&self) -> bool {
        [1, 2, 4, 1].iter().fold(self.words, |runs, shift| runs & runs >> shift) == 0
    }

    /// Takes the first short word of `starts` and `ends`, shifted to end with the top byte.
    #[inline(always)]
    fn next_word(&self, starts: &mut u64, ends: &mut u64) -> u64 {
        let (start, end) = (starts.trailing_zeros(), ends.trailing_zeros());
        (*starts, *ends) = (*starts & starts.wrapping_sub(1), *ends & ends.wrapping_sub(1));
        self.eight_bytes(start as usize).wrapping_shl(start.wrapping_sub(end).wrapping_mul(8))
    }

    #[inline(always)]
    fn eight_bytes(&self, start: usize) -> u64 {
        u64::from_le(bytemuck::pod_read_unaligned(&self.window[start.min(BLOCK)..][..8]))
    }

    /// The value of the 1 to [`MOST_DIGITS`] digits from `start` to `end`.
    #[inline(always)]
    fn value(&self, start: usize, end: usize) -> u64 {
        let head = (end - start - 1) % 8 + 1;
        let mut value = self.up_to_eight(start, head);
        let mut at = start + head;
        while at < end {
            value = value * 100_000_000 + self.up_to_eight(at, 8);
            at += 8;
        }
        value
    }

    #[inline(always)]
    fn up_to_eight(&self, start: usize, length: usize) -> u64 {
        value_of_digits(self.eight_bytes(start), length)
    }
}

/// The value of the first 1 to 8 bytes of `word`, which are digits. Neighbours are joined into pairs, then
/// fours, then all eight, by a multiplication each.
#[inline(always)]
pub(super) fn value_of_digits(word: u64, length: usize) -> u64 {
    let digits = (word << (64 - 8 * length)) & 0x0F0F_0F0F_0F0F_0F0F;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The sizes of four short integers, as in [`value_of_digits`], and the integers in two's complement.
#[inline(always)]
fn four_integers<S: Simd>(simd: S, words: &[u64; LANES]) -> (u64x4<S>, u64x4<S>) {
    let bytes: u8x32<S> = u64x4::from_slice(simd, words).bitcast();
    let digits: u16x16<S> = bytes.saturating_sub(u8x32::splat(simd, b'0')).bitcast();
    let pairs: u32x8<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    let fours: u64x4<S> = ((pairs * (100 << 16 | 1)) >> 16).bitcast();
    let sizes = (fours & 0xFFFF_FFFF) * 10_000 + (fours >> 32);
    let signs: u64x4<S> = bytes.simd_eq(b'-').select(bytes, u8x32::splat(simd, 0)).bitcast();
    (sizes, signs.simd_eq(0).select(sizes, u64x4::splat(simd, 0) - sizes))
}

/// The bits below the lowest that is set, or all if none is.
#[inline(always)]
fn below_first(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}

/// A type that numbers can be read straight into.
trait Plain: Slot {
    /// Where the block's numbers start, for [`read`](Self::read), and the bytes after them.
    fn bounds(block: &Block) -> (u64, u64);

    fn read(block: &Block, start: usize, end: usize) -> Option<Self>;

    /// Reads the numbers of a [short](Block::is_short) block all at once, and says whether it could.
    #[inline(always)]
    fn read_short<S: Simd>(_: S, _: &Block, _ends: u64, _: &mut Found<Self>) -> bool {
        false
    }
}

macro_rules! plain_integers {
    ($($integer:ty),*) => {$(
        impl Plain for $integer {
            #[inline(always)]
            fn bounds(block: &Block) -> (u64, u64) {
                let faults = (block.words & !block.digits & !block.signs) | (block.signs << 1 & !block.digits);
                (block.digits & !(block.digits << 1), block.ends & below_first(faults))
            }

            #[inline(always)]
            fn read(block: &Block, start: usize, end: usize) -> Option<Self> {
                let size = match end - start {
                    length @ ..=8 => block.up_to_eight(start, length),
                    9..=MOST_DIGITS => block.value(start, end),
                    _ => return None,
                };
                // The least value, which stands for no data, is the one whose size does not fit.
                let size = Self::try_from(size).ok()?;
                let sign = -((block.signs << 1 >> start & 1) as Self);
                Some((size ^ sign) - sign)
            }

            #[inline(always)]
            fn read_short<S: Simd>(simd: S, block: &Block, mut ends: u64, found: &mut Found<Self>) -> bool {
                const FITS_ALL: bool = <$integer>::MAX.ilog10() >= 8;
                let mut starts = block.words & !(block.words << 1);
                let mut bits = u64x4::splat(simd, 0);
                let groups = (ends.count_ones() as usize).div_ceil(LANES);
                for found in found.as_chunks_mut::<LANES>().0.iter_mut().take(groups) {
                    let mut words = [0; LANES];
                    for word in &mut words {
                        // What follows the last word is never kept, but must not look too large.
                        if FITS_ALL || ends != 0 {
                            *word = block.next_word(&mut starts, &mut ends);
                        }
                    }
                    let (sizes, integers) = four_integers(simd, &words);
                    bits |= sizes;
                    *found = std::array::from_fn(|lane| integers[lane] as Self);
                }
                FITS_ALL || bits.simd_le(Self::MAX as u64).all_true()
            }
        }
    )*};
}

plain_integers!(i8, i16, i32, i64);

impl Plain for f64 {
    #[inline(always)]
    fn bounds(block: &Block) -> (u64, u64) {
        (block.words & !(block.words << 1), block.ends)
    }

    #[inline(always)]
    fn read(block: &Block, start: usize, end: usize) -> Option<Self> {
        /// This many digits are exact as an `f64`, so one division rounds them correctly.
        const EXACT_DIGITS: usize = 15;
        const POWERS_OF_TEN: [f64; EXACT_DIGITS] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
        let sign = block.signs >> start & 1;
        let first = start + sign as usize;
        let others = !block.digits & ((1 << end) - (1 << first));
        let point = (others | 1 << end).trailing_zeros() as usize;
        let is_short = others & others.wrapping_sub(1) == 0
            && first < point
            && point + 1 != end
            && end - first <= EXACT_DIGITS;
        if is_short && others & !block.points == 0 {
            let mut size = block.value(first, point) as i64 as f64;
            if point < end {
                let scale = POWERS_OF_TEN[end - point - 1];
                size = (size * scale + block.value(point + 1, end) as i64 as f64) / scale;
            }
            return Some(Self::from_bits(size.to_bits() | sign << 63));
        }
        // The general parser knows only the decimal point, and a larger value may be an integer that must stay exact.
        let has_point_mark = others & block.points != 0 && block.window[point] == b'.';
        let value: f64 = fast_float2::parse(&block.window[start..end]).ok().filter(|_| has_point_mark)?;
        (value.abs() < EXACT_IN_F64 as f64).then_some(value)
    }
}
