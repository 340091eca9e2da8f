//! The states of one step, held in shards that threads work through without sharing anything.
//!
//! An engine gives each record a hash that is equal for any two records whose successors could
//! merge. A shard then holds all that its successors depend on, and fits in a core's cache.

use std::cmp::Reverse;
use std::iter::repeat_with;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::block::Block;
use super::store::{BLOCK_WORDS, Store};
use crate::GaveUp;
use crate::runtime::locked;
use crate::tour::Part;

/// About what a core's second-level cache holds beside the engine's own tables.
const SHARD_WORDS: usize = 32 << 10;
const LEAST_SHARD_STATES: u64 = 1 << 10;
const MOST_SHARDS: usize = 2048;

/// Mixes `word` into `hash`, alike on every machine. The high bits are the good ones.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// Which of `shares` equal shares `hash` falls in.
#[inline]
pub(super) fn share(hash: u64, shares: u64) -> u64 {
    ((hash >> 32) * shares) >> 32
}

/// Whether a state with this hash is one of `part`'s.
#[inline]
pub(super) fn falls_to(part: Part, hash: u64) -> bool {
    // Mixed again, or a part's states would all be in the same few shards.
    share(mix(hash, 0), part.out_of()) == part.index()
}

/// Every state after some number of steps.
pub(super) struct Layer {
    shards: Vec<Vec<Block>>,
    pub(super) states: u64,
}

impl Layer {
    /// The layer that `fill` writes.
    pub(super) fn first(
        store: &Store,
        fill: impl FnOnce(&mut Writer) -> Result<(), GaveUp>,
    ) -> Result<Self, GaveUp> {
        let mut writer = Writer::new(store, 1);
        fill(&mut writer)?;
        Ok(Self::collect(vec![writer], 1))
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.shards.iter().flatten()
    }

    pub(super) fn words(&self) -> usize {
        self.blocks().map(|block| block.len()).sum()
    }

    /// The next layer: `work` turns each shard into its successors. Each thread has one of
    /// `workers` to itself. A shard's blocks are reused as soon as it is done.
    pub(super) fn advance<W: Default + Send>(
        mut self,
        store: &Store,
        workers: &mut Vec<W>,
        work: impl Fn(&mut W, &[Block], &mut Writer) -> Result<(), GaveUp> + Sync,
    ) -> Result<Self, GaveUp> {
        let shards = Self::shards_for(self.words(), self.states, store);
        // The largest go first, so that the threads finish together.
        self.shards
            .sort_by_cached_key(|blocks| Reverse(blocks.iter().map(|block| block.len()).sum::<usize>()));
        let work = |worker: &mut W, blocks: Vec<Block>, writer: &mut Writer| {
            work(worker, &blocks, writer).map(|()| store.recycle(blocks))
        };
        Self::built(store, shards, self.shards.len(), self.shards.into_iter(), workers, work)
    }

    /// Hands `work` each shard with the same shard of `other`, which has as many.
    pub(super) fn consume_with<W: Default + Send>(
        self,
        other: Self,
        store: &Store,
        workers: &mut Vec<W>,
        work: impl Fn(&mut W, [&[Block]; 2]) -> Result<(), GaveUp> + Sync,
    ) -> Result<(), GaveUp> {
        let work = |worker: &mut W, pair: (Vec<Block>, Vec<Block>), _: &mut Writer| {
            work(worker, [&pair.0, &pair.1])
                .map(|()| [pair.0, pair.1].into_iter().for_each(|blocks| store.recycle(blocks)))
        };
        Self::built(store, 1, self.shards.len(), self.shards.into_iter().zip(other.shards), workers, work)
            .map(drop)
    }

    /// A layer of so many shards, which `work` writes as the threads share out `jobs`.
    pub(super) fn built<J, W: Default + Send>(
        store: &Store,
        shards: usize,
        most_threads: usize,
        jobs: impl Iterator<Item = J> + Send,
        workers: &mut Vec<W>,
        work: impl Fn(&mut W, J, &mut Writer) -> Result<(), GaveUp> + Sync,
    ) -> Result<Self, GaveUp> {
        let threads = if most_threads == 1 { 1 } else { store.budget.threads().min(most_threads) };
        if workers.len() < threads {
            workers.resize_with(threads, W::default);
        }
        let queue = Mutex::new(Some(jobs));
        let next_job = || locked(&queue).as_mut()?.next();
        let drain = |(_, worker): (usize, &mut W)| {
            let mut writer = Writer::new(store, shards);
            while let Some(job) = next_job() {
                let done = store.budget.check().and_then(|()| work(worker, job, &mut writer));
                done.inspect_err(|_| *locked(&queue) = None)?;
            }
            Ok(writer)
        };
        let writers: Result<Vec<Writer>, GaveUp> = store.pool.map(true, &mut workers[..threads], drain);
        let next = Self::collect(writers?, shards);
        store.budget.meter().states.fetch_max(next.states, Relaxed);
        Ok(next)
    }

    /// Enough for each shard of such a layer to fit in cache, and for the threads to share out evenly.
    pub(super) fn shards_for(words: usize, states: u64, store: &Store) -> usize {
        let worth_a_thread = (states / LEAST_SHARD_STATES) as usize;
        if worth_a_thread < 2 && words < 2 * SHARD_WORDS {
            return 1;
        }
        let threads = store.budget.threads();
        let wanted = (words / SHARD_WORDS).max(worth_a_thread.min(16 * threads));
        // Every thread at work keeps a block open for every shard.
        let open_blocks = (words / BLOCK_WORDS / 2).max(128);
        wanted.min((open_blocks / threads).max(open_blocks.isqrt())).min(MOST_SHARDS)
    }

    fn collect(writers: Vec<Writer>, shards: usize) -> Self {
        let mut layer = Self { shards: repeat_with(Vec::new).take(shards).collect(), states: 0 };
        for writer in writers {
            layer.states += writer.states;
            let open = writer.open.into_iter().enumerate().filter_map(|(shard, block)| Some((shard, block?)));
            for (shard, block) in writer.filled.into_iter().chain(open) {
                layer.shards[shard].push(block);
            }
        }
        layer
    }
}

/// One thread's share of the layer being made.
pub(super) struct Writer<'a> {
    pub(super) store: &'a Store<'a>,
    /// The engine adds the states that it writes.
    pub(super) states: u64,
    open: Vec<Option<Block>>,
    filled: Vec<(usize, Block)>,
}

impl<'a> Writer<'a> {
    fn new(store: &'a Store<'a>, shards: usize) -> Self {
        Self { store, states: 0, open: repeat_with(|| None).take(shards).collect(), filled: Vec::new() }
    }

    /// A block of the shard for `hash`, with room for at least `words` more.
    #[inline(always)]
    pub(super) fn room(&mut self, hash: u64, words: usize) -> Result<&mut Block, GaveUp> {
        let shard = share(hash, self.open.len() as u64) as usize;
        if self.open[shard].as_ref().is_none_or(|block| block.room() < words) {
            self.open_another(shard, words)?;
        }
        Ok(self.open[shard].as_mut().expect("a block was just opened"))
    }

    #[cold]
    fn open_another(&mut self, shard: usize, words: usize) -> Result<(), GaveUp> {
        let filled = self.open[shard].replace(self.store.block(words)?);
        self.filled.extend(filled.map(|block| (shard, block)));
        Ok(())
    }
}
