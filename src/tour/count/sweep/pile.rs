//! A layer at rest: packed, and filed in groups that can each go through several steps alone.
//!
//! The frontier cells that those steps leave alone are the *bystanders*. States that differ there
//! cannot merge, so a pattern's *lot* is a hash of its bystanders, and a group is a run of lots.

use std::ops::Range;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::bucket::Bucket;
use super::packing::{Packer, Unpacker};
use super::pattern::Pattern;
use super::shelf::Shelf;
use crate::GaveUp;
use crate::runtime::locked;
use crate::tour::count::layer::{Layer, Writer, mix};
use crate::tour::count::store::Store;

/// Lots are numbered from 0, below this.
pub(super) const LOTS: u64 = 1 << 32;
/// The most that a thread gathers for a group before it puts that on the shelf.
const LARGEST_RECORD: usize = 1 << 20;
const SMALLEST_RECORD: usize = 1 << 10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Pile {
    /// Its name on the shelf. Pile 0 has only the first state, and is not stored.
    pub(super) number: u64,
    /// It has taken this many steps, and its groups stay apart until they have taken that many.
    pub(super) taken: usize,
    pub(super) until: usize,
    pub(super) bystanders: u64,
    /// The cut, if this is the middle of twin halves, where each pattern must meet its partner.
    #[serde(default)]
    pub(super) twin_cut: Option<u64>,
    /// A power of two.
    pub(super) groups: u64,
    pub(super) states: u64,
    /// Its size when it is unpacked.
    pub(super) words: u64,
}

impl Pile {
    /// Equal for any two patterns that could meet before the next pile.
    pub(super) fn hash(&self, pattern: Pattern) -> u64 {
        self.twin_cut.map_or(pattern, |cut| pattern.min(pattern.partner(cut))).hash_within(self.bystanders)
    }

    fn lot(&self, pattern: Pattern) -> u64 {
        // Mixed again, or a group's states would all be in the same few shards.
        mix(self.hash(pattern), 1) >> 32
    }

    pub(super) fn lots_per_group(&self) -> u64 {
        LOTS / self.groups.max(1)
    }

    fn name(&self, group: u64) -> String {
        format!("layer-{}-{group}", self.number)
    }

    /// Adds `layer`, with each pattern as `filed` gives it.
    pub(super) fn add(
        &mut self,
        layer: Layer,
        filed: impl Fn(Pattern) -> Pattern + Sync,
        shelf: &Shelf,
        store: &Store,
    ) -> Result<(), GaveUp> {
        (self.states, self.words) = (self.states + layer.states, self.words + layer.words() as u64);
        let pile = &*self;
        // A sixteenth of the limit goes to what the threads have gathered.
        let packers = 16 * store.budget.threads() as u64 * pile.groups;
        let record =
            (store.budget.max_memory() / packers).clamp(SMALLEST_RECORD as u64, LARGEST_RECORD as u64);
        let put = |group: u64, packer: Packer| shelf.append(&pile.name(group), packer.finish(), store);
        let mut threads: Vec<Vec<Packer>> = Vec::new();
        layer.advance(store, &mut threads, |packers, blocks, _| {
            packers.resize_with(pile.groups as usize, Packer::default);
            for bucket in Bucket::all(blocks) {
                let pattern = filed(bucket.pattern);
                let group = pile.lot(pattern) / pile.lots_per_group();
                let packer = &mut packers[group as usize];
                packer.add(Bucket { pattern, ..bucket });
                if packer.len() as u64 >= record {
                    put(group, std::mem::take(packer))?;
                }
            }
            Ok(())
        })?;
        let rest = threads.into_iter().flat_map(|packers| (0..).zip(packers));
        rest.filter(|(_, packer)| !packer.is_empty()).try_for_each(|(group, packer)| put(group, packer))
    }

    /// The states of `lots`, in `shards` shards by `hash`. `seen` is widened to take in their lots.
    pub(super) fn load(
        &self,
        lots: Range<u64>,
        (shards, hash): (usize, impl Fn(Pattern) -> u64 + Sync),
        seen: &Mutex<Option<Range<u64>>>,
        shelf: &Shelf,
        store: &Store,
    ) -> Result<Layer, GaveUp> {
        let width = self.lots_per_group();
        let groups = lots.start / width..lots.end.div_ceil(width);
        let records = groups.flat_map(|group| shelf.records(&self.name(group)));
        let unpack = |words: &mut Vec<u32>, record: Result<_, GaveUp>, writer: &mut Writer| {
            let record: std::sync::Arc<[u8]> = record?;
            let (mut unpacker, mut here) = (Unpacker::new(&record), None);
            while let Some(bucket) = unpacker.next(words, |pattern| lots.contains(&self.lot(pattern))) {
                let lot = self.lot(bucket.pattern);
                widen(&mut here, lot..lot + 1);
                bucket
                    .write(hash(bucket.pattern), writer)
                    .inspect_err(|_| widen(&mut locked(seen), lots.clone()))?;
            }
            here.into_iter().for_each(|here| widen(&mut locked(seen), here));
            Ok(())
        };
        Layer::built(store, shards, shards, records, &mut Vec::new(), unpack)
    }

    /// Lets go of the groups that end within `lots`.
    pub(super) fn discard(&self, lots: Range<u64>, shelf: &Shelf, store: &Store) {
        let width = self.lots_per_group();
        (lots.start / width..lots.end / width).for_each(|group| shelf.discard(&self.name(group), store));
    }
}

fn widen(range: &mut Option<Range<u64>>, more: Range<u64>) {
    *range =
        Some(range.take().map_or(more.clone(), |range| range.start.min(more.start)..range.end.max(more.end)));
}
