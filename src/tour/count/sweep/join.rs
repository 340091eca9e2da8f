//! Joins the two halves: counts the pairs of their states whose strands form a single loop.
//!
//! For one pattern, trying every pair would cost the product of the two sides' states. Instead the
//! right side's states are sorted by the mate of their last end. Those with the same mate all close
//! the same two ends of the left side, whose states then merge. That leaves the same question with
//! two ends fewer, and [`Product`] settles it once the ends are few.

use num_bigint::BigUint;

use super::bucket::Bucket;
use super::connectivity::{self, Product};
use super::pairing::{Change, RankMaps, code_words, ranks, without_last_strand};
use super::pattern::{HUB, Pattern};
use super::sums::Sums;
use crate::GaveUp;
use crate::tour::count::block::Block;
use crate::tour::count::store::Store;

/// The whole product is worth working out if the right side has one in this many of all pairings.
const SPARSEST_FOR_PRODUCT: usize = 512;
/// A pattern with this many states takes long enough to be worth a look at the clock.
const STATES_PER_CHECK: usize = 1 << 10;

/// One thread's working memory and total.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Joiner {
    sides: [Vec<u32>; 2],
    levels: Vec<Level>,
    product: Product,
    reversal: Sums,
    /// The loops that count once, and those that stand for their twins too. Each has 128 bits for each half of a
    /// 32-bit digit, so that carries can wait.
    totals: [Vec<u128>; 2],
}

/// What one depth of the recursion needs.
#[derive(Default)]
struct Level {
    left: Sums,
    /// The right side's states, by the mate of their last end.
    right: Vec<Vec<u32>>,
}

struct Context<'a> {
    rank_maps: &'a RankMaps,
    store: &'a Store<'a>,
    product: &'a mut Product,
    total: &'a mut Vec<u128>,
}

impl Joiner {
    /// Adds the loops of two shards, in which partners are filed under the same pattern.
    pub(super) fn join(
        &mut self,
        shards: [&[Block]; 2],
        rank_maps: &RankMaps,
        store: &Store,
    ) -> Result<(), GaveUp> {
        let buckets = shards.map(|blocks| Bucket::all(blocks).collect());
        self.join_buckets(buckets, None, rank_maps, store)
    }

    /// Adds the loops of a shard of one twin half with the same shard of the other.
    pub(super) fn join_twins(
        &mut self,
        shard: &[Block],
        cut: u64,
        rank_maps: &RankMaps,
        store: &Store,
    ) -> Result<(), GaveUp> {
        let [mut lefts, mut rights] = [Vec::new(), Vec::new()];
        for bucket in Bucket::all(shard) {
            let partner = bucket.pattern.partner(cut);
            lefts.extend((bucket.pattern <= partner).then_some(bucket));
            rights.extend((partner <= bucket.pattern).then_some(Bucket { pattern: partner, ..bucket }));
        }
        self.join_buckets([lefts, rights], Some(cut), rank_maps, store)
    }

    fn join_buckets(
        &mut self,
        mut buckets: [Vec<Bucket>; 2],
        twin_cut: Option<u64>,
        rank_maps: &RankMaps,
        store: &Store,
    ) -> Result<(), GaveUp> {
        buckets.iter_mut().for_each(|side| side.sort_unstable_by_key(|bucket| bucket.pattern));
        let [lefts, rights] = buckets.each_ref().map(|side| side.chunk_by(|a, b| a.pattern == b.pattern));
        let mut rights = rights.peekable();
        for left in lefts {
            let pattern = left[0].pattern;
            while rights.next_if(|right| right[0].pattern < pattern).is_some() {}
            let Some(right) = rights.next_if(|right| right[0].pattern == pattern) else { continue };
            let ends = pattern.ends.count_ones() as usize;
            self.levels.resize_with(self.levels.len().max(ends / 2), Level::default);
            let [left_words, right_words] = &mut self.sides;
            let (left, right) = (whole(left, left_words, store)?, whole(right, right_words, store)?);
            // The left side is worked through for every mate, so it had best be the smaller.
            let [mut left, right] = if left.states <= right.states { [left, right] } else { [right, left] };
            if ends == 0 {
                continue;
            }
            if twin_cut.is_some() {
                // A twin has the cells of the cut in reverse order, and the hub where it was.
                self.reversal.begin(ends, left.states, left.digits, store)?;
                self.reversal.add(left, Change::Reverse((pattern.ends & HUB) as u8), rank_maps, store);
                left = self.reversal.finish(pattern, store)?;
            }
            let total =
                &mut self.totals[usize::from(twin_cut.is_some_and(|cut| pattern.partner(cut) != pattern))];
            let mut context = Context { rank_maps, store, product: &mut self.product, total };
            context.loops(ends, left, right, &mut self.levels)?;
        }
        Ok(())
    }

    /// The loops found since this was last called.
    pub(super) fn take_total(&mut self) -> BigUint {
        let carried = |lanes: &mut Vec<u128>| {
            lanes.drain(..).rev().fold(BigUint::ZERO, |total, lane| (total << 16) + lane)
        };
        let [once, twice] = self.totals.each_mut().map(carried);
        once + twice * 2u8
    }
}

/// The pieces of one pattern, as one bucket.
fn whole<'a>(pieces: &[Bucket<'a>], words: &'a mut Vec<u32>, store: &Store) -> Result<Bucket<'a>, GaveUp> {
    if let [only] = pieces {
        return Ok(*only);
    }
    words.clear();
    for piece in pieces {
        store.reserve(words, piece.words.len())?;
        words.extend_from_slice(piece.words);
    }
    Ok(Bucket { states: pieces.iter().map(|piece| piece.states).sum(), words, ..pieces[0] })
}

impl Context<'_> {
    fn loops(
        &mut self,
        ends: usize,
        left: Bucket,
        right: Bucket,
        levels: &mut [Level],
    ) -> Result<(), GaveUp> {
        self.total.resize(self.total.len().max(2 * (left.digits + right.digits)), 0);
        if ends == 2 {
            (0..left.digits).for_each(|digit| {
                add_product(self.total, 2 * digit, left.words[1 + digit], &right.words[1..])
            });
            return Ok(());
        }
        if ends <= connectivity::MOST_ENDS && ranks(ends) <= Some(SPARSEST_FOR_PRODUCT * right.states) {
            self.loops_by_product(ends, left, right);
            return Ok(());
        }
        if left.states >= STATES_PER_CHECK {
            self.store.budget.check()?;
        }
        let (level, deeper) = levels.split_first_mut().expect("there is a level for each strand");
        let code_words = code_words(ends - 2);
        level.right.resize_with(level.right.len().max(ends - 1), Vec::new);
        level.right.iter_mut().for_each(Vec::clear);
        for state in right.words.chunks_exact(right.code_words + right.digits) {
            let (code, count) = state.split_at(right.code_words);
            let (mate, rest) = without_last_strand(ends, code);
            let words = &mut level.right[usize::from(mate)];
            self.store.reserve(words, state.len())?;
            words.extend(rest[..code_words].iter().chain(count));
        }
        for (mate, words) in (0..).zip(&level.right).filter(|(_, words)| !words.is_empty()) {
            level.left.begin(ends - 2, left.states, left.digits, self.store)?;
            level.left.add(left, Change::Close(mate), self.rank_maps, self.store);
            let left = level.left.finish(Pattern::default(), self.store)?;
            if left.states > 0 {
                let states = words.len() / (code_words + right.digits);
                self.loops(ends - 2, left, Bucket { code_words, states, words, ..right }, deeper)?;
            }
        }
        Ok(())
    }

    fn loops_by_product(&mut self, ends: usize, left: Bucket, right: Bucket) {
        for digit in 0..left.digits {
            let states =
                || left.words.chunks_exact(1 + left.digits).map(|state| (state[0], state[1 + digit]));
            let fits = states().map(|(_, weight)| u64::from(weight)).sum::<u64>() <= u32::MAX.into();
            // There are fewer than 2¹⁶ states, so half a digit at a time always fits.
            let passes: &[(usize, u32)] = if fits { &[(0, u32::MAX)] } else { &[(0, 0xffff), (1, 0xffff)] };
            for &(half, mask) in passes {
                self.product
                    .multiply(ends, states().map(|(rank, weight)| (rank, weight >> (16 * half) & mask)));
                for state in right.words.chunks_exact(1 + right.digits) {
                    add_product(self.total, 2 * digit + half, self.product.weight(state[0]), &state[1..]);
                }
            }
        }
    }
}

/// Adds `weight` times `count`, moved up by so many half digits.
#[inline]
fn add_product(total: &mut [u128], half_digits: usize, weight: u32, count: &[u32]) {
    for (lane, &digit) in total[half_digits..].iter_mut().step_by(2).zip(count) {
        *lane += u128::from(u64::from(weight) * u64::from(digit));
    }
}
