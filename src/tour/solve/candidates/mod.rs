//! The slots that each cell may still take.
//!
//! A cell's slots are a row of bits, so one shift asks "could this neighbour come just before?"
//! for every gap at once.

mod deduce;
mod separators;

pub use deduce::{Conflict, Deducer, Deductions};

use std::ops::Range;

use super::chain::Chain;
use crate::model::bits::ones;
use crate::tour::graph::Id;
use crate::{Budget, GaveUp};

#[derive(Clone)]
pub struct Candidates<'a> {
    /// The pins, given and deduced.
    pub chain: Chain<'a>,
    words: usize,
    /// A row for each cell. A zero word on each side of it spares the shifts a special case.
    bits: Vec<u64>,
    /// The slots that are filled.
    taken: Vec<u64>,
    unfilled: usize,
    /// For each cell, the ways that the tour may use and those that it must.
    open: Vec<u64>,
    forced: Vec<u64>,
}

impl<'a> Candidates<'a> {
    /// The size of the candidates for `cells` cells.
    pub fn bytes(cells: usize) -> u64 {
        (cells as u64).saturating_mul(cells.div_ceil(64) as u64 + 4).saturating_mul(8)
    }

    /// Everything that the pins, links and colours allow, before any rule.
    pub fn new(chain: &Chain<'a>, budget: &Budget) -> Result<Self, GaveUp> {
        let (graph, cells) = (chain.graph, chain.len());
        let words = cells.div_ceil(64);
        let mut taken = vec![0; words];
        let mut by_colour = [vec![0; words], vec![0; words]];
        for slot in 0..cells {
            let row = match chain.cell_in(slot) {
                Some(_) => &mut taken,
                None => &mut by_colour[usize::from(chain.suits(slot, 0))],
            };
            row[slot / 64] |= 1 << (slot % 64);
        }
        let mut bits = Vec::with_capacity(cells * (words + 1) + 1);
        for id in graph.ids() {
            budget.check()?;
            bits.push(0);
            let start = bits.len();
            bits.extend(&by_colour[usize::from(chain.colour(id) == chain.colour(0))]);
            let row = &mut bits[start..];
            if let Some(slot) = chain.slot_of(id) {
                row.fill(0);
                row[slot / 64] = 1 << (slot % 64);
            } else if chain.closed && !graph.joins(id, chain.path()[0]) {
                row[words - 1] &= !(1 << ((cells - 1) % 64));
            }
        }
        bits.push(0);
        let unfilled = chain.free_cells().count();
        let (open, forced) = (chain.all_ways(), graph.ids().map(|id| graph.required_ways(id)).collect());
        let mut state = Self { chain: chain.clone(), words, bits, taken, unfilled, open, forced };
        // A forced way joins two slots in a row, which the move that closes a loop does not.
        if let Some(start) = chain.loop_start() {
            state.forced[start as usize] = 0;
            for partner in graph.required(start) {
                state.forced[partner as usize] &= !graph.way_bit(partner, start);
                state.remove(partner, 2..cells - 1);
            }
        }
        Ok(state)
    }

    /// Rules `slots` out for `id`, and says whether that is news.
    fn remove(&mut self, id: Id, slots: Range<usize>) -> bool {
        let (start, mut changed) = (self.start(id), false);
        for (word, bits) in self.bits[start..][..self.words].iter_mut().enumerate() {
            // The word's bits for the slots from `slot` on.
            let from = |slot: usize| u64::MAX.unbounded_shl(slot.saturating_sub(64 * word) as u32);
            let removed = *bits & from(slots.start) & !from(slots.end);
            changed |= removed != 0;
            *bits ^= removed;
        }
        changed
    }

    pub fn is_solved(&self) -> bool {
        self.unfilled == 0
    }

    #[inline]
    fn start(&self, id: Id) -> usize {
        id as usize * (self.words + 1) + 1
    }

    #[inline]
    fn row(&self, id: Id) -> &[u64] {
        &self.bits[self.start(id)..][..self.words]
    }

    #[inline]
    pub fn allows(&self, id: Id, slot: usize) -> bool {
        self.bits[self.start(id) + slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline]
    pub fn count(&self, id: Id) -> u32 {
        self.row(id).iter().map(|word| word.count_ones()).sum()
    }

    pub fn slots(&self, id: Id) -> impl Iterator<Item = usize> + '_ {
        self.row(id).iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }

    /// For each cell, the ways that the tour may still use.
    pub fn open(&self) -> &[u64] {
        &self.open
    }

    /// The cells that may come just before or after `id`.
    #[inline]
    pub fn neighbours(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        self.chain.graph.along(id, self.open[id as usize])
    }

    /// The slots in the word at `at` that come just after, and just before, one that is set.
    /// A shift by one moves every slot on, and the next word's end bit is carried in.
    #[inline]
    fn shifted(&self, at: usize) -> (u64, u64) {
        let near = &self.bits[at - 1..at + 2];
        (near[1] << 1 | near[0] >> 63, near[1] >> 1 | near[2] << 63)
    }
}
