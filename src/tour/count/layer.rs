//! The states of one step, held in shards that threads work through without sharing anything.
//!
//! An engine gives each record a hash that is equal for any two records whose successors could
//! merge. A shard then holds all that its successors depend on, and fits in a core's cache.

use std::cmp::Reverse;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::{Budget, GaveUp};

const BLOCK_WORDS: usize = 8 << 10;
/// About what a core's second-level cache holds beside the engine's own tables.
const SHARD_WORDS: usize = 32 << 10;
const MOST_SHARDS: usize = 2048;

/// Whole records, one after another. It never grows past its first capacity.
pub(super) type Block = Vec<u32>;

/// Keeps the account of a count's memory, and recycles its blocks.
pub(super) struct Store<'a> {
    pub(super) budget: &'a Budget,
    held: AtomicU64,
    spare: Mutex<Vec<Block>>,
}

impl<'a> Store<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { budget, held: AtomicU64::new(0), spare: Mutex::default() }
    }

    /// Runs `work` on the memory that is left, all of which it gives back.
    pub(super) fn borrowed<T>(&self, work: impl FnOnce(&Store) -> T) -> T {
        work(&Self { held: self.held.load(Relaxed).into(), ..Self::new(self.budget) })
    }

    /// Call before allocating `bytes`.
    pub(super) fn charge(&self, bytes: usize) -> Result<(), GaveUp> {
        let held = self.held.fetch_add(bytes as u64, Relaxed).saturating_add(bytes as u64);
        self.budget.fits(held).inspect_err(|_| self.refund(bytes))?;
        self.budget.meter().memory.store(held, Relaxed);
        Ok(())
    }

    pub(super) fn refund(&self, bytes: usize) {
        self.held.fetch_sub(bytes as u64, Relaxed);
    }

    /// Makes `buffer` at least `len` long, padding it with zeros.
    #[inline]
    pub(super) fn lengthen<T: Copy + Default>(&self, buffer: &mut Vec<T>, len: usize) -> Result<(), GaveUp> {
        if buffer.len() < len {
            self.reserve(buffer, len - buffer.len())?;
            buffer.resize(len, T::default());
        }
        Ok(())
    }

    /// Makes room in `buffer` for `more` items.
    #[inline]
    pub(super) fn reserve<T>(&self, buffer: &mut Vec<T>, more: usize) -> Result<(), GaveUp> {
        if buffer.capacity() - buffer.len() >= more { Ok(()) } else { self.grow(buffer, more) }
    }

    #[cold]
    fn grow<T>(&self, buffer: &mut Vec<T>, more: usize) -> Result<(), GaveUp> {
        let capacity = (buffer.len() + more).max(buffer.capacity() * 2);
        let bytes = (capacity - buffer.capacity()) * size_of::<T>();
        self.charge(bytes)?;
        buffer.try_reserve_exact(capacity - buffer.len()).map_err(|_| {
            let needed = self.held.load(Relaxed);
            GaveUp::Memory { needed, limit: needed - bytes as u64 }
        })
    }

    fn block(&self, words: usize) -> Result<Block, GaveUp> {
        let spare = if words <= BLOCK_WORDS { locked(&self.spare).pop() } else { None };
        let mut block = spare.unwrap_or_default();
        self.reserve(&mut block, words.max(BLOCK_WORDS))?;
        Ok(block)
    }

    fn recycle(&self, blocks: Vec<Block>) {
        let mut spare = locked(&self.spare);
        for mut block in blocks {
            if block.capacity() == BLOCK_WORDS {
                block.clear();
                spare.push(block);
            } else {
                self.refund(block.capacity() * size_of::<u32>());
            }
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
        self.blocks().map(Vec::len).sum()
    }

    /// The next layer: `work` turns each shard into its successors. Each thread has one of
    /// `workers` to itself. A shard's blocks are reused as soon as it is done.
    pub(super) fn advance<W: Default + Send>(
        mut self,
        store: &Store,
        workers: &mut Vec<W>,
        work: impl Fn(&mut W, &[Block], &mut Writer) -> Result<(), GaveUp> + Sync,
    ) -> Result<Self, GaveUp> {
        let threads = if self.shards.len() == 1 { 1 } else { store.budget.threads().min(self.shards.len()) };
        // Every thread keeps a block open for every shard, so many threads get fewer shards.
        let words = self.words();
        let for_cache = words / SHARD_WORDS.max(2 * threads * BLOCK_WORDS);
        let for_threads = (words / BLOCK_WORDS).min(4 * threads);
        let shards = for_cache.max(for_threads).clamp(1, MOST_SHARDS);
        if workers.len() < threads {
            workers.resize_with(threads, W::default);
        }
        // The largest go first, so that the threads finish together.
        self.shards.sort_by_cached_key(|blocks| Reverse(blocks.iter().map(Vec::len).sum::<usize>()));
        let queue = Mutex::new(self.shards.into_iter());
        let next_shard = || locked(&queue).next();
        let drain = |worker: &mut W| {
            let mut writer = Writer::new(store, shards);
            while let Some(blocks) = next_shard() {
                let done = store.budget.check().and_then(|()| work(worker, &blocks, &mut writer));
                done.inspect_err(|_| *locked(&queue) = Vec::new().into_iter())?;
                store.recycle(blocks);
            }
            Ok(writer)
        };
        let (own, others) = workers[..threads].split_at_mut(1);
        let writers: Result<Vec<Writer>, GaveUp> = thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            let spawn = |worker| thread::Builder::new().spawn_scoped(scope, || drain(worker)).ok();
            let helpers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let joined = helpers.into_iter().map(|helper| helper.join());
            let theirs = joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [drain(&mut own[0])].into_iter().chain(theirs).collect()
        });
        let next = Self::collect(writers?, shards);
        store.budget.meter().states.fetch_max(next.states, Relaxed);
        Ok(next)
    }

    fn collect(writers: Vec<Writer>, shards: usize) -> Self {
        let mut layer = Self { shards: vec![Vec::new(); shards], states: 0 };
        for writer in writers {
            layer.states += writer.states;
            for (shard, block) in writer.filled.into_iter().chain(writer.open.into_iter().enumerate()) {
                if block.capacity() > 0 {
                    layer.shards[shard].push(block);
                }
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
    open: Vec<Block>,
    filled: Vec<(usize, Block)>,
}

impl<'a> Writer<'a> {
    fn new(store: &'a Store<'a>, shards: usize) -> Self {
        Self { store, states: 0, open: vec![Block::new(); shards], filled: Vec::new() }
    }

    /// A block of the shard for `hash`, with room for at least `words` more.
    #[inline]
    pub(super) fn room(&mut self, hash: u64, words: usize) -> Result<&mut Block, GaveUp> {
        let shard = share(hash, self.open.len() as u64) as usize;
        let block = &mut self.open[shard];
        if block.capacity() - block.len() < words {
            self.filled.push((shard, mem::replace(block, self.store.block(words)?)));
        }
        Ok(block)
    }
}
