//! The hot loop: runs of plainly written numbers. Whatever it leaves, the careful parsers read.

use crate::read::grid::numbers::{EXACT_IN_F64, Numbers, Slot};

/// The bytes that may follow a number in a run.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    /// Comes between two numbers, and may be followed by spaces.
    pub(super) separator: u8,
    /// Ends the run, as a line end does too.
    pub(super) closer: u8,
}

/// Takes the numbers from `at` on, as far as they suit the type and the spare capacity of `numbers`.
/// Returns where the last one ends, if there was any.
#[inline]
pub(super) fn take(text: &[u8], at: usize, marks: Marks, numbers: &mut Numbers) -> Option<usize> {
    match numbers {
        Numbers::I8(slots) => run(text, at, marks, slots, integer),
        Numbers::I16(slots) => run(text, at, marks, slots, integer),
        Numbers::I32(slots) => run(text, at, marks, slots, integer),
        Numbers::I64(slots) => run(text, at, marks, slots, integer),
        Numbers::F64(slots) => run(text, at, marks, slots, decimal),
        Numbers::U64(_) | Numbers::Mixed(_) => None,
    }
}

#[inline]
fn run<T>(
    text: &[u8],
    mut at: usize,
    marks: Marks,
    slots: &mut Vec<T>,
    number: impl Fn(&[u8]) -> Option<(T, usize)>,
) -> Option<usize> {
    let mut reached = None;
    while slots.len() < slots.capacity() {
        while text.get(at) == Some(&b' ') {
            at += 1;
        }
        let Some((slot, length)) = number(&text[at..]) else { break };
        let Some(&next) = text.get(at + length) else { break };
        if next != marks.separator && next != marks.closer && !matches!(next, b'\n' | b'\r') {
            break;
        }
        slots.push(slot);
        reached = Some(at + length);
        if next != marks.separator {
            break;
        }
        at += length + 1;
    }
    reached
}

const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
/// Any number of this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;

#[inline(always)]
fn integer<T: Slot + TryFrom<i64> + PartialEq>(text: &[u8]) -> Option<(T, usize)> {
    let text: &[u8; 32] = text.first_chunk()?;
    let sign = usize::from(text[0] == b'-');
    let (mut size, mut digits) = leading_digits(&text[sign..])?;
    if digits == 8 {
        while let Some((low, more @ 1..)) = leading_digits(&text[sign + digits..]) {
            digits += more;
            if digits > MOST_DIGITS {
                return None;
            }
            size = size * POWERS_OF_TEN[more] + low;
            if more < 8 {
                break;
            }
        }
    }
    let size = i64::try_from(size).ok()?;
    let value = T::try_from(if sign == 1 { -size } else { size }).ok()?;
    (value != T::GAP).then_some((value, sign + digits))
}

/// The value and the number of the digits, up to eight, that `text` starts with.
#[inline(always)]
fn leading_digits(text: &[u8]) -> Option<(u64, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH * u64::from(b'0'));
    // A byte above 9 gets its top bit set. A carry spoils only bytes after the first of those.
    let others = (word.wrapping_add(EACH * (0x80 - 10)) | word) & (EACH * 0x80);
    let digits = others.trailing_zeros() / 8;
    let word = word.checked_shl(64 - 8 * digits)?;
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, digits as usize))
}

#[inline(always)]
fn decimal(text: &[u8]) -> Option<(f64, usize)> {
    // A larger one may be an integer that must stay exact.
    fast_float2::parse_partial(text).ok().filter(|(value, _): &(f64, _)| value.abs() < EXACT_IN_F64 as f64)
}
