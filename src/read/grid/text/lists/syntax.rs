//! The brackets, comments and strings of the languages that people paste lists from.

use crate::read::grid::text::{Fault, line_end, space_length};

pub(super) fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// The first place from `at` on that is not space, a comment or a code fence.
#[inline]
pub(super) fn after_gap(text: &[u8], mut at: usize) -> usize {
    loop {
        at = match &text[at..] {
            [b'#', b'N', b'/', b'A', ..] => return at,
            [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => line_end(text, at),
            [b'/', b'*', rest @ ..] => {
                memchr::memmem::find(rest, b"*/").map_or(text.len(), |length| at + length + 4)
            }
            rest => match space_length(rest) {
                0 => return at,
                length => at + length,
            },
        };
    }
}

/// The start of a row.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// Where its bracket is.
    pub(super) at: usize,
    pub(super) closer: u8,
    /// It is inside `array(`.
    pub(super) is_wrapped: bool,
}

/// The row that starts at `at`, with a bracket, `vec![`, `array([` or `new int[] {`.
#[inline]
pub(super) fn opening(text: &[u8], at: usize) -> Option<Opening> {
    const LONGEST_TYPE: usize = 24;
    let rest = &text[at..];
    let call = [&b"array("[..], b"np.array("].into_iter().find(|call| rest.starts_with(call));
    let skipped = match call {
        Some(call) => call.len(),
        None if rest.starts_with(b"vec!") => 4,
        None if rest.starts_with(b"new") => rest.iter().take(LONGEST_TYPE).position(|&byte| byte == b'{')?,
        None => 0,
    };
    Some(Opening { at: at + skipped, closer: closer_of(*rest.get(skipped)?)?, is_wrapped: call.is_some() })
}

/// The place after the string whose quote is at `start`.
pub(super) fn string_end(text: &[u8], start: usize) -> Result<usize, Fault> {
    let mut at = start + 1;
    loop {
        match text.get(at) {
            None => return Err(Fault::bad(start, "this quote is never closed; is the input cut off?")),
            Some(b'\\') => at += 2,
            Some(&byte) if byte == text[start] => return Ok(at + 1),
            Some(_) => at += 1,
        }
    }
}
