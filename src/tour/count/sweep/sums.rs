//! Adds up the states of one new pattern, in an array indexed by the pairing's rank.

use std::mem;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::bucket::Bucket;
use super::pairing::{Change, Code, RankMaps, code_words, ranks};
use super::pattern::Pattern;
use crate::GaveUp;
use crate::tour::count::store::Store;

/// Compiles `work` once for each usual number of digits, so that its loops over them are unrolled.
macro_rules! unrolled {
    ($number:expr, |$digits:ident| $work:expr) => {
        unrolled!($number, $digits, $work, 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($number:expr, $digits:ident, $work:expr, $($usual:literal)*) => {
        match $number {
            $($usual => {
                let $digits = $usual;
                $work
            })*
            $digits => $work,
        }
    };
}

/// Use it as `begin`, `add` for each source, `finish`.
#[derive(Default)]
pub(super) struct Sums {
    ends: usize,
    digits: usize,
    /// The slot past the real ones, where strands that meet themselves are dropped.
    bin: usize,
    /// For each slot, its [`limbs`] from the lowest. All zero between uses.
    sums: Vec<u64>,
    /// Whether so few slots will be used that noting them beats scanning them all.
    sparse: bool,
    noted: Vec<u32>,
    noted_len: usize,
    /// Pairings too long to rank get their slots in order of arrival.
    slots: FxHashMap<Code, u32>,
    codes: Vec<Code>,
    words: Vec<u32>,
    carries: Vec<u32>,
    widened: Vec<u32>,
}

impl Sums {
    /// Starts on a pattern with `ends` ends, whose sources have `states` states of at most `digits` digits.
    #[inline]
    pub(super) fn begin(
        &mut self,
        ends: usize,
        states: usize,
        digits: usize,
        store: &Store,
    ) -> Result<(), GaveUp> {
        (self.ends, self.digits, self.noted_len) = (ends, digits, 0);
        self.bin = ranks(ends).unwrap_or(states);
        self.sparse = self.bin > 2 * states + 8;
        let most = self.bin.min(states) + 1;
        store.lengthen(&mut self.sums, (self.bin + 1) * limbs(digits))?;
        store.lengthen(&mut self.words, most * (code_words(ends) + digits))?;
        store.lengthen(&mut self.carries, most)?;
        if self.sparse {
            store.lengthen(&mut self.noted, states + 1)?;
        }
        if ranks(ends).is_none() {
            self.slots = FxHashMap::default();
            self.codes.clear();
            // Three times over, to stand for the map as well.
            store.reserve(&mut self.codes, 3 * states)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add(&mut self, source: Bucket, change: Change, rank_maps: &RankMaps, store: &Store) {
        let Some(table) = rank_maps.get(change, self.ends, source.states, store) else {
            return self.add_without_table(source, change);
        };
        let (words, limbs) = (source.words, limbs(self.digits));
        match (source.digits, limbs, self.sparse) {
            (1, 1, false) => self.add_by_table(words, change, table, (1, 1), false),
            (1, 1, true) => self.add_by_table(words, change, table, (1, 1), true),
            (_, _, sparse) => {
                unrolled!(source.digits, |digits| self.add_by_table(
                    words,
                    change,
                    table,
                    (digits, limbs),
                    sparse
                ))
            }
        }
    }

    #[inline(always)]
    fn add_by_table(
        &mut self,
        words: &[u32],
        change: Change,
        table: &[AtomicU32],
        (source_digits, limbs): (usize, usize),
        sparse: bool,
    ) {
        let (ends, bin, mut noted_len) = (self.ends, self.bin, self.noted_len);
        let (sums, noted) = (&mut self.sums[..(bin + 1) * limbs], &mut self.noted[..]);
        for state in words.chunks_exact(1 + source_digits) {
            let entry = &table[state[0] as usize];
            let mut slot = entry.load(Relaxed) as usize;
            if slot > bin {
                slot = fill_in(entry, change, ends, state[0], bin);
            }
            let sum = &mut sums[slot * limbs..][..limbs];
            if sparse {
                // A slot may be noted twice; it is empty by the second visit.
                noted[noted_len] = slot as u32;
                noted_len += usize::from(sum[0] == 0);
            }
            add_digits(sum, &state[1..]);
        }
        self.noted_len = noted_len;
    }

    #[inline(never)]
    fn add_without_table(&mut self, source: Bucket, change: Change) {
        for state in source.words.chunks_exact(source.code_words + source.digits) {
            let (code, count) = state.split_at(source.code_words);
            let Some(code) = change.apply(self.ends, code) else { continue };
            let slot = match ranks(self.ends) {
                Some(_) => code[0],
                None => *self.slots.entry(code).or_insert_with(|| {
                    self.codes.push(code);
                    self.codes.len() as u32 - 1
                }),
            };
            if self.sparse {
                self.noted[self.noted_len] = slot;
                self.noted_len += 1;
            }
            let limbs = limbs(self.digits);
            add_digits(&mut self.sums[slot as usize * limbs..][..limbs], count);
        }
    }

    /// The sums, as a bucket for `pattern`.
    #[inline]
    pub(super) fn finish(&mut self, pattern: Pattern, store: &Store) -> Result<Bucket<'_>, GaveUp> {
        for limb in &mut self.sums[self.bin * limbs(self.digits)..][..limbs(self.digits)] {
            *limb = 0;
        }
        let (code_words, digits) = (code_words(self.ends), self.digits);
        let (states, overflowed) = match (code_words, digits, self.sparse) {
            (1, 1, false) if self.sums[..self.bin].iter().fold(0, |any, sum| any | sum) >> u32::BITS == 0 => {
                (self.collect_small(), false)
            }
            (1, 1, true) => self.collect(1, 1, true),
            (1, _, sparse) => unrolled!(digits, |digits| self.collect(1, digits, sparse)),
            (_, _, sparse) => self.collect(code_words, digits, sparse),
        };
        let words = &self.words[..states * (code_words + digits)];
        if !overflowed {
            return Ok(Bucket { pattern, code_words, digits, states, words });
        }
        self.widened.clear();
        store.reserve(&mut self.widened, words.len() + states)?;
        for (state, &carry) in words.chunks_exact(code_words + digits).zip(&self.carries) {
            self.widened.extend(state.iter().copied().chain([carry]));
        }
        Ok(Bucket { pattern, code_words, digits: digits + 1, states, words: &self.widened })
    }

    /// As [`Self::collect`], in the commonest case: all the slots are scanned, and each sum has one digit.
    #[inline]
    fn collect_small(&mut self) -> usize {
        let (pairs, mut states) = (self.words.as_chunks_mut().0, 0);
        for (rank, sum) in (0..).zip(&mut self.sums[..self.bin]) {
            let count = mem::take(sum) as u32;
            pairs[states] = [rank, count];
            states += usize::from(count != 0);
        }
        states
    }

    /// Moves the sums to `words` and `carries`. Returns how many, and whether any has a carry.
    #[inline(always)]
    fn collect(&mut self, code_words: usize, digits: usize, sparse: bool) -> (usize, bool) {
        let (sums, words, carries) = (&mut self.sums[..], &mut self.words[..], &mut self.carries[..]);
        let visits = if sparse {
            self.noted_len
        } else if code_words == 1 {
            self.bin
        } else {
            self.codes.len()
        };
        let noted = &self.noted[..];
        let (mut states, mut all_carries) = (0, 0);
        for slot in (0..visits).map(|visit| if sparse { noted[visit] as usize } else { visit }) {
            let state = &mut words[states * (code_words + digits)..][..code_words + digits];
            let (code, count) = state.split_at_mut(code_words);
            match code {
                [rank] => *rank = slot as u32,
                _ => code.copy_from_slice(&self.codes[slot][..code_words]),
            }
            let sum = &mut sums[slot * limbs(digits)..][..limbs(digits)];
            let ((pairs, odd), (low, top)) = (count.as_chunks_mut(), sum.split_at_mut(digits / 2));
            let mut any = top[0];
            for (pair, limb) in pairs.iter_mut().zip(low) {
                any |= *limb;
                *pair = halves(mem::take(limb));
            }
            let top = halves(mem::take(&mut top[0]));
            odd.iter_mut().for_each(|digit| *digit = top[0]);
            carries[states] = top[digits % 2];
            all_carries |= top[digits % 2];
            states += usize::from(any != 0);
        }
        (states, all_carries != 0)
    }
}

/// How many 64-bit limbs a sum of counts has. That leaves room for one digit more, so for 2³² counts.
#[inline(always)]
fn limbs(digits: usize) -> usize {
    digits / 2 + 1
}

#[inline(always)]
fn add_digits(sum: &mut [u64], digits: &[u32]) {
    let (pairs, odd) = digits.as_chunks();
    let ((low, high), mut carry) = (sum.split_at_mut(pairs.len()), false);
    for (limb, &[lower, upper]) in low.iter_mut().zip(pairs) {
        (*limb, carry) = limb.carrying_add(u64::from(lower) | u64::from(upper) << 32, carry);
    }
    (high[0], carry) = high[0].carrying_add(odd.first().map_or(0, |&digit| digit.into()), carry);
    if carry {
        carry_on(&mut high[1..]);
    }
}

#[inline(always)]
fn halves(limb: u64) -> [u32; 2] {
    [limb as u32, (limb >> 32) as u32]
}

#[cold]
fn carry_on(limbs: &mut [u64]) {
    let mut carry = true;
    limbs.iter_mut().for_each(|limb| (*limb, carry) = limb.carrying_add(0, carry));
}

/// Threads that race here store the same value.
#[cold]
fn fill_in(entry: &AtomicU32, change: Change, ends: usize, rank: u32, bin: usize) -> usize {
    let slot = change.apply(ends, &[rank]).map_or(bin as u32, |code| code[0]);
    entry.store(slot, Relaxed);
    slot as usize
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::Budget;

    #[test]
    fn counts_of_any_two_lengths_add_up_with_every_carry() {
        let budget = Budget::new();
        let (store, rank_maps, mut sums) = (Store::new(&budget), RankMaps::new(), Sums::default());
        let pattern = Pattern { ends: 0b110, full: 0 };
        for (long, short) in (1..=15).flat_map(|long| (1..=long).map(move |short| (long, short))) {
            sums.begin(2, 3, long, &store).unwrap();
            let mut expected = BigUint::ZERO;
            for digits in [long, short, short] {
                let words = &[vec![0], vec![u32::MAX; digits]].concat();
                let source = Bucket { pattern, code_words: 1, digits, states: 1, words };
                sums.add(source, Change::Keep, &rank_maps, &store);
                expected += BigUint::from_slice(&words[1..]);
            }
            let sum = sums.finish(pattern, &store).unwrap();
            assert_eq!((sum.states, sum.digits), (1, long + 1));
            assert_eq!(BigUint::from_slice(&sum.words[1..]), expected, "{long} {short}");
        }
    }
}
