//! A buffer that is quick to fill with numbers.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Budget, Error};

/// The buffer is emptied once it holds this much, which is what a pipe takes at a time.
const FULL: usize = 1 << 16;
/// The most text that one item may make.
const SLACK: usize = 128;

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

/// The four digits of each number below 10,000, one to a byte, the first in the lowest.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut number = 0;
    while number < 10_000 {
        quads[number as usize] =
            (number / 1000) | (number / 100 % 10) << 8 | (number / 10 % 10) << 16 | (number % 10) << 24;
        number += 1;
    }
    quads
};

/// Text on its way to a writer.
pub(super) struct Text<'a> {
    bytes: Box<[u8; FULL + SLACK]>,
    len: usize,
    /// The items spelt so far, which are the progress.
    items: u64,
    budget: &'a Budget,
    out: &'a mut dyn Write,
}

impl<'a> Text<'a> {
    pub(super) fn new(budget: &'a Budget, out: &'a mut dyn Write) -> Self {
        Self { bytes: Box::new([0; FULL + SLACK]), len: 0, items: 0, budget, out }
    }

    /// Adds what `spell` writes for each item.
    #[inline]
    pub(super) fn extend<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        spell: impl Fn(&mut Pen, T),
    ) -> Result<(), Error> {
        let mut items = items.into_iter();
        loop {
            // The pen is a local so that its place stays in a register.
            let mut pen = Pen { bytes: &mut self.bytes, len: self.len };
            while pen.len < FULL {
                let Some(item) = items.next() else {
                    self.len = pen.len;
                    return Ok(());
                };
                spell(&mut pen, item);
                self.items += 1;
            }
            // The last byte waits, in case it is taken back.
            let last = pen.len - 1;
            self.len = last;
            self.flush()?;
            (self.bytes[0], self.len) = (self.bytes[last], 1);
        }
    }

    /// Adds a phrase, which is far shorter than the buffer.
    #[inline]
    pub(super) fn words(&mut self, words: &str) -> Result<(), Error> {
        if self.len + words.len() > FULL {
            self.flush()?;
        }
        self.bytes[self.len..][..words.len()].copy_from_slice(words.as_bytes());
        self.len += words.len();
        Ok(())
    }

    /// Takes back the separator that was just added.
    pub(super) fn back_up(&mut self) {
        self.len -= 1;
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        self.budget.check()?;
        self.budget.meter().done.store(self.items, Relaxed);
        Ok(self.out.write_all(&self.bytes[..std::mem::take(&mut self.len)])?)
    }
}

/// Writes one item's text.
pub(super) struct Pen<'a> {
    bytes: &'a mut [u8; FULL + SLACK],
    len: usize,
}

impl Pen<'_> {
    #[inline(always)]
    pub(super) fn byte(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    /// Adds up to 16 spaces.
    #[inline(always)]
    pub(super) fn spaces(&mut self, count: usize) {
        self.bytes[self.len..][..16].fill(b' ');
        self.len += count;
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: u32) {
        let quad = |number: u32| u64::from(QUADS[number as usize]);
        let eight = |number: u32| quad(number / 10_000) | quad(number % 10_000) << 32;
        match number {
            ..10_000 => self.significant(quad(number) << 32),
            10_000..100_000_000 => self.significant(eight(number)),
            _ => {
                self.significant(quad(number / 100_000_000) << 32);
                self.digits(eight(number % 100_000_000), 8);
            }
        }
    }

    /// Adds eight digits, less their leading zeros. The last stays even if it is one.
    #[inline(always)]
    fn significant(&mut self, digits: u64) {
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        self.digits(digits >> (8 * zeros), 8 - zeros);
    }

    #[inline(always)]
    fn digits(&mut self, digits: u64, count: usize) {
        self.bytes[self.len..][..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
        self.len += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library() {
        let around_powers = (0..10).map(|power| 10u32.pow(power)).flat_map(|ten| [ten - 1, ten, ten + 1]);
        let numbers: Vec<u32> =
            around_powers.chain((0..u32::MAX).step_by(99_991)).chain([u32::MAX]).collect();
        let (budget, mut out) = (Budget::new(), Vec::new());
        let mut text = Text::new(&budget, &mut out);
        let spell = |pen: &mut Pen, &number| {
            pen.number(number);
            pen.byte(b' ');
        };
        text.extend(&numbers, spell).unwrap();
        text.flush().unwrap();
        let expected: String = numbers.iter().map(|number| format!("{number} ")).collect();
        assert!(out == expected.as_bytes());
    }
}
