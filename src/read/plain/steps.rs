//! The quick way through a block that is nothing but numbers, as programs write them.

use rustc_hash::FxHashSet;

use super::simd::value_of_digits;
use crate::read::split::{Size, Span, is_void, line_lengths};
use crate::tour::{Claim, Numbers};
use crate::{Budget, Error};

/// A block this large is taken as it stands. A smaller one that does not add up to a numbering
/// gets the closer look that finds labels, a size line or blanks for holes.
const LARGE: usize = 1 << 16;
/// Numbers between two looks at the budget.
const STRIDE: usize = 1 << 20;

pub(crate) struct Block {
    pub(crate) claim: Claim,
    pub(crate) bytes: usize,
    /// It lists too few cells for a rectangle, so the empty line after it may be a stray one.
    pub(crate) may_go_on: bool,
}

/// Reads up to the next empty line, or gives `None` if anything there needs a closer look.
/// Rows of hexagons may be staggered, which only the closer look sees.
pub(crate) fn block(text: &[u8], is_hex: bool, budget: &Budget) -> Result<Option<Block>, Error> {
    // Room for a chessboard, so that a file of many small tours is not spent in growing lists.
    let mut values = Vec::with_capacity(64);
    let (mut at, mut lines, mut cols, mut next_look) = (0, 0, 0, 0);
    let (mut size, mut first_spacing) = (None, None);
    let (mut is_padded, mut is_aligned) = (false, true);
    while at < text.len() {
        if values.len() >= next_look {
            next_look = values.len() + STRIDE;
            budget.check()?;
            budget.fits(4 * values.len() as u64)?;
        }
        let (length, with_ending) = line_lengths(&text[at..]);
        let before = values.len();
        let spacing = match row(&text[at..], length, &mut values) {
            Some(spacing) => spacing,
            None if is_void(&text[at..at + length]) => break,
            None => return Ok(None),
        };
        let count = values.len() - before;
        if count == 0 {
            break;
        }
        if lines == 1 && count != cols && cols <= 2 {
            size = Size::on(Span { text: &text[..at], at: 0 });
            values.drain(..cols);
            first_spacing = None;
        }
        if lines > 0 && count != cols && (lines > 1 || size.is_none()) {
            return Ok(None);
        }
        is_padded |= spacing.is_padded;
        is_aligned &= *first_spacing.get_or_insert(spacing.ends) == spacing.ends;
        (at, lines, cols) = (at + with_ending, lines + 1, count);
    }
    if values.is_empty() {
        return Ok(None);
    }
    let shape = (values.len() / cols, cols);
    let numbers = Numbers { cols, values };
    let is_sure = !(is_hex && is_padded)
        && size.is_none_or(|size| size.is_of(shape))
        && (numbers.values.len() >= LARGE
            || (adds_up(&numbers.values) && (is_aligned || !is_padded))
            || (lists_cells(&numbers) && numbers.values[..2] != [shape.0 as u32 - 1, 2]));
    if !is_sure {
        return Ok(None);
    }
    let claim = claim(numbers)?;
    let may_go_on = lines < LARGE && claim.is_unfinished_list();
    Ok(Some(Block { claim, bytes: at, may_go_on }))
}

/// Where the numbers of a line stand.
struct Spacing {
    /// The sum of the places where they end, which is the same for rows in aligned columns.
    ends: usize,
    /// It has more spaces than the one that divides two numbers.
    is_padded: bool,
}

/// Appends the numbers in `text[..length]`. The bytes after them are there to be loaded in words.
fn row(text: &[u8], length: usize, values: &mut Vec<u32>) -> Option<Spacing> {
    let line = &text[..length];
    let mut spacing = Spacing { ends: 0, is_padded: false };
    // A bit for each byte that has followed a number.
    let (mut at, mut separators) = (0, 0u64);
    while let Some(&byte) = line.get(at) {
        let (value, width) = match byte {
            b'0'..=b'9' => number(&text[at..]),
            b'#' => (Numbers::HOLE, 1),
            b' ' => {
                spacing.is_padded = true;
                at += 1;
                continue;
            }
            _ => return None,
        };
        values.push(value);
        at += width;
        spacing.ends += at;
        match line.get(at) {
            Some(&separator @ ..64) => separators |= 1 << separator,
            Some(_) => return None,
            None => {}
        }
        at += 1;
    }
    (separators == 0 || b" ,;\t".iter().any(|&separator| separators == 1 << separator)).then_some(spacing)
}

/// The number that `text` starts with, and its width. Up to eight digits are converted at once.
#[inline]
fn number(text: &[u8]) -> (u32, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    if let Some((&word, [next, ..])) = text.split_first_chunk() {
        let digits = u64::from_le_bytes(word) ^ (EACH_BYTE * 0x30);
        let over_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
        let width = over_nine.trailing_zeros() as usize / 8;
        if width < 8 || !next.is_ascii_digit() {
            return (value_of_digits(digits, width) as u32, width);
        }
    }
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, width), digit| {
        (Numbers::value(u64::from(value) * 10 + u64::from(digit - b'0')), width + 1)
    })
}

/// Whether the numbers have the sum of a numbering from 0 or from 1.
pub(crate) fn adds_up(values: &[u32]) -> bool {
    let steps = values.iter().filter(|&&value| value != Numbers::HOLE);
    let (count, sum) = steps.fold((0u64, 0), |(count, sum), &value| (count + 1, sum + u64::from(value)));
    count > 0 && [count * (count + 1), count * (count - 1)].contains(&(2 * sum))
}

/// Two columns are either `ROW,COL` pairs, whose values recur, or step numbers, which do not.
fn lists_cells(numbers: &Numbers) -> bool {
    let (values, rows) = (&numbers.values, numbers.values.len() / 2);
    if numbers.cols != 2 {
        return false;
    }
    let largest = values.iter().copied().max().unwrap_or(0);
    if largest >= Numbers::UNVISITED || largest as usize <= rows {
        // `1,0` could be either, but as a cell it is no more than a board of one.
        return largest < Numbers::UNVISITED && (rows > 1 || values[0] == values[1]);
    }
    let distinct = values.iter().take(LARGE).collect::<FxHashSet<_>>().len();
    let sampled = rows.min(LARGE / 2);
    distinct <= sampled + usize::from(rows > 3) || (2 * distinct <= 3 * sampled && values.contains(&0))
}

pub(crate) fn claim(numbers: Numbers) -> Result<Claim, Error> {
    if lists_cells(&numbers) {
        let places = numbers.values.as_chunks().0.iter().map(|&[row, col]| (row, col)).collect();
        Ok(Claim::from_places(places, false)?.allowing_return())
    } else {
        Claim::from_grid(numbers)
    }
}
