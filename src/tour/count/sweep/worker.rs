//! Takes one shard through one step: first its patterns, then the pairings of each.

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::bucket::Bucket;
use super::pairing::{Change, RankMaps};
use super::pattern::Pattern;
use super::step::Step;
use super::sums::Sums;
use crate::GaveUp;
use crate::tour::count::block::Block;
use crate::tour::count::layer::{Layer, Writer};
use crate::tour::count::store::Store;

/// How many words are added up between looks at the clock.
const WORDS_PER_CHECK: usize = 1 << 18;

/// What all threads know about the step.
struct Task<'a> {
    step: &'a Step,
    next_step: &'a Step,
    rank_maps: &'a RankMaps,
}

/// The layer before the first `step`, of patterns whose ends can pair only one way.
pub(super) fn first_layer(step: &Step, states: &[(Pattern, u32)], store: &Store) -> Result<Layer, GaveUp> {
    Layer::first(store, |writer| {
        states.iter().try_for_each(|&(pattern, count)| {
            let (pattern, words) = (step.admit(pattern), &[0, count]);
            Bucket { pattern, code_words: 1, digits: 1, states: 1, words }.write(0, writer)
        })
    })
}

/// A pattern of the next layer.
#[derive(Clone, Copy)]
struct Target {
    pattern: Pattern,
    viable: bool,
    /// The states of all its sources, and the most digits among them.
    states: usize,
    digits: u32,
    last_inflow: Option<u32>,
}

/// A bucket that leads to a target.
#[derive(Clone, Copy)]
struct Inflow {
    block: u32,
    offset: u32,
    change: Change,
    previous: Option<u32>,
}

/// One thread's working memory, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    /// Tours that this thread has seen close, by board.
    pub(super) finished: Vec<(usize, BigUint)>,
    targets: Vec<Target>,
    /// An open-addressed table of the targets, each by its number from 1.
    index: Vec<u32>,
    inflows: Vec<Inflow>,
    sums: Sums,
}

impl Worker {
    /// Takes `layer` through a step, and leaves it ready for the next.
    pub(super) fn step(
        layer: Layer,
        [step, next_step]: [&Step; 2],
        rank_maps: &RankMaps,
        workers: &mut Vec<Self>,
        store: &Store,
    ) -> Result<Layer, GaveUp> {
        let task = Task { step, next_step, rank_maps };
        layer.advance(store, workers, |worker, shard, writer| worker.advance(&task, shard, writer))
    }

    fn advance(&mut self, task: &Task, blocks: &[Block], writer: &mut Writer) -> Result<(), GaveUp> {
        // Numbering the ends counts bits, which is one instruction on all but the oldest processors.
        dispatch!(Level::new(), _simd => self.find_targets(task, blocks, writer.store))?;
        let store = writer.store;
        let source = |inflow: &Inflow| Bucket::read(&blocks[inflow.block as usize][inflow.offset as usize..]);
        let mut unchecked = 0;
        for target in &self.targets {
            let Some(last) = target.last_inflow.map(|inflow| &self.inflows[inflow as usize]) else {
                continue;
            };
            let pattern = task.next_step.admit(target.pattern);
            let bucket = if last.previous.is_none() && last.change == Change::Keep {
                Bucket { pattern, ..source(last) }
            } else {
                self.sums.begin(
                    pattern.ends.count_ones() as usize,
                    target.states,
                    target.digits as usize,
                    store,
                )?;
                let mut next = target.last_inflow;
                while let Some(inflow) = next.map(|inflow| &self.inflows[inflow as usize]) {
                    let source = source(inflow);
                    self.sums.add(source, inflow.change, task.rank_maps, store);
                    next = inflow.previous;
                    unchecked += source.stored_len();
                    if unchecked > WORDS_PER_CHECK {
                        store.budget.check()?;
                        unchecked = 0;
                    }
                }
                self.sums.finish(pattern, store)?
            };
            bucket.write(task.next_step.shard_hash(pattern), writer)?;
        }
        Ok(())
    }

    /// Finds the targets of a shard, and the sources of each.
    #[inline(always)]
    fn find_targets(&mut self, task: &Task, blocks: &[Block], store: &Store) -> Result<(), GaveUp> {
        let expected = self.targets.len();
        self.targets.clear();
        self.inflows.clear();
        self.reindex(expected, store)?;
        let mut successors = Vec::new();
        for (block, words) in (0..).zip(blocks.iter().map(Block::warm)) {
            store.budget.check()?;
            let mut offset = 0;
            while offset < words.len() {
                let bucket = Bucket::read(&words[offset..]);
                let inflow = Inflow { block, offset: offset as u32, change: Change::Keep, previous: None };
                offset += bucket.stored_len();
                successors.clear();
                task.step.successors(bucket.pattern, |pattern, change| successors.push((pattern, change)));
                store.reserve(&mut self.targets, successors.len())?;
                store.reserve(&mut self.inflows, successors.len())?;
                if 3 * (self.targets.len() + successors.len()) > self.index.len() {
                    self.reindex(self.targets.len() + successors.len(), store)?;
                }
                for &(pattern, change) in &successors {
                    if pattern.ends == 0 && change != Change::Keep {
                        self.close_loop(task.step, pattern, bucket);
                    } else {
                        self.attach(task.step, pattern, bucket, Inflow { change, ..inflow });
                    }
                }
            }
        }
        Ok(())
    }

    /// Two ends have one pairing, so `source` has one state.
    fn close_loop(&mut self, step: &Step, pattern: Pattern, source: Bucket) {
        if let Some(board) = step.finished_board(pattern) {
            self.finished.push((board, BigUint::from_slice(&source.words[source.code_words..])));
        }
    }

    #[inline(always)]
    fn attach(&mut self, step: &Step, pattern: Pattern, source: Bucket, inflow: Inflow) {
        let place = self.place(pattern);
        if self.index[place] == 0 {
            let viable = step.is_viable(pattern);
            self.targets.push(Target { pattern, viable, states: 0, digits: 0, last_inflow: None });
            self.index[place] = self.targets.len() as u32;
        }
        let target = &mut self.targets[self.index[place] as usize - 1];
        if target.viable {
            target.states += source.states;
            target.digits = target.digits.max(source.digits as u32);
            let previous = target.last_inflow.replace(self.inflows.len() as u32);
            self.inflows.push(Inflow { previous, ..inflow });
        }
    }

    /// Where in the index `pattern` is, or would go.
    #[inline]
    fn place(&self, pattern: Pattern) -> usize {
        let mask = self.index.len() - 1;
        let mut place = (pattern.hash_within(u64::MAX) >> 24) as usize & mask;
        while self.index[place] != 0 && self.targets[self.index[place] as usize - 1].pattern != pattern {
            place = (place + 1) & mask;
        }
        place
    }

    fn reindex(&mut self, targets: usize, store: &Store) -> Result<(), GaveUp> {
        self.index.clear();
        store.lengthen(&mut self.index, (4 * targets).next_power_of_two())?;
        for number in 0..self.targets.len() {
            let place = self.place(self.targets[number].pattern);
            self.index[place] = number as u32 + 1;
        }
        Ok(())
    }
}
