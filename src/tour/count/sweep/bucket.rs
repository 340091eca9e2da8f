//! The sweep's record: states that share a pattern, each a pairing and a count.

use super::pattern::Pattern;
use crate::GaveUp;
use crate::tour::count::block::Block;
use crate::tour::count::layer::Writer;

const HEADER_WORDS: usize = 6;
/// A bucket is split across blocks, but not into pieces smaller than this.
const LEAST_PIECE_WORDS: usize = 512;

/// States of one pattern. A pattern with very many has several buckets.
#[derive(Clone, Copy)]
pub(super) struct Bucket<'a> {
    pub(super) pattern: Pattern,
    /// How many words each pairing's code has.
    pub(super) code_words: usize,
    /// How many 32-bit digits each count has: one, until some count here needs more.
    pub(super) digits: usize,
    pub(super) states: usize,
    /// For each state its code, then its count from the lowest digit.
    pub(super) words: &'a [u32],
}

impl<'a> Bucket<'a> {
    /// The bucket at the start of `words`.
    #[inline]
    pub(super) fn read(words: &'a [u32]) -> Self {
        let (header, rest) = words.split_first_chunk::<HEADER_WORDS>().expect("blocks hold whole buckets");
        let wide = |at: usize| u64::from(header[at]) | u64::from(header[at + 1]) << 32;
        let (code_words, states, digits) =
            (header[4] as usize & 0xff, header[4] as usize >> 8, header[5] as usize);
        let words = &rest[..states * (code_words + digits)];
        Self { pattern: Pattern { ends: wide(0), full: wide(2) }, code_words, digits, states, words }
    }

    pub(super) fn all(blocks: &'a [Block]) -> impl Iterator<Item = Self> {
        blocks.iter().flat_map(|block| {
            let mut words = block.warm();
            std::iter::from_fn(move || {
                let bucket = (!words.is_empty()).then(|| Self::read(words))?;
                words = &words[bucket.stored_len()..];
                Some(bucket)
            })
        })
    }

    /// The words that it takes in a block.
    #[inline]
    pub(super) fn stored_len(&self) -> usize {
        HEADER_WORDS + self.words.len()
    }

    /// Writes it to the shard for `hash`.
    #[inline(always)]
    pub(super) fn write(mut self, hash: u64, writer: &mut Writer) -> Result<(), GaveUp> {
        writer.states += self.states as u64;
        let Pattern { ends, full } = self.pattern;
        let stride = self.code_words + self.digits;
        while self.states > 0 {
            let block =
                writer.room(hash, HEADER_WORDS + self.words.len().min(LEAST_PIECE_WORDS.max(stride)))?;
            let room = block.room() - HEADER_WORDS;
            let states = if self.words.len() <= room { self.states } else { room / stride };
            let (piece, rest) = self.words.split_at(states * stride);
            let shape = (states << 8 | self.code_words) as u32;
            block.append(&[
                ends as u32,
                (ends >> 32) as u32,
                full as u32,
                (full >> 32) as u32,
                shape,
                self.digits as u32,
            ]);
            block.append(piece);
            (self.states, self.words) = (self.states - states, rest);
        }
        Ok(())
    }
}
