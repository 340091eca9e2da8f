//! The slots that each cell may still take.
//!
//! A cell's slots are a row of bits, so one shift asks "could this neighbour come just before?"
//! for every gap at once.

mod deduce;

pub use deduce::{Conflict, Deducer, Rules};

use super::chain::Chain;
use super::graph::{Id, ones};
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

    /// Everything that the pins and colours allow, before any rule.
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
            bits.extend(&by_colour[usize::from(graph.colour(id) == graph.colour(0))]);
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
        let (open, forced) = (graph.exits().to_vec(), vec![0; cells]);
        Ok(Self { chain: chain.clone(), words, bits, taken, unfilled, open, forced })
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
    pub fn neighbours(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        let targets = self.chain.graph.targets(id);
        ones(self.open[id as usize]).map(|way| targets[way])
    }

    /// The slots in the word at `at` that come just after, and just before, one that is set.
    #[inline]
    fn shifted(&self, at: usize) -> (u64, u64) {
        let near = &self.bits[at - 1..at + 2];
        (near[1] << 1 | near[0] >> 63, near[1] >> 1 | near[2] << 63)
    }
}
