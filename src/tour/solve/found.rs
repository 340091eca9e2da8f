//! The distinct solutions met so far. Engines may offer the same one twice.

use super::chain::Chain;
use super::graph::Id;

pub struct Found<'a> {
    chain: &'a Chain<'a>,
    drops_reversals: bool,
    wanted: usize,
    paths: Vec<Vec<Id>>,
}

impl<'a> Found<'a> {
    pub fn new(chain: &'a Chain<'a>, drops_reversals: bool, wanted: usize) -> Self {
        Self { chain, drops_reversals, wanted, paths: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.paths.len() >= self.wanted
    }

    /// Each solution's cells, from step 1.
    pub fn paths(&self) -> &[Vec<Id>] {
        &self.paths
    }

    /// Takes the cell in each slot, and with it a second solution if one reversal makes one.
    pub fn add(&mut self, path: &[Id]) {
        self.keep(path.to_vec());
        if !self.is_full()
            && let Some((first, last)) = self.shortest_reversal(path)
        {
            let mut other = path.to_vec();
            other[first..=last].reverse();
            self.keep(other);
        }
    }

    fn keep(&mut self, mut path: Vec<Id>) {
        path.rotate_right(self.chain.offset);
        if self.drops_reversals {
            let last = path[path.len() - 1];
            if !self.chain.closed && last < path[0] {
                path.reverse();
            } else if self.chain.closed {
                let way_to = |id| self.chain.graph.neighbours(path[0]).position(|other| other == id);
                if way_to(last) < way_to(path[1]) {
                    path[1..].reverse();
                }
            }
        }
        if !self.is_full() && !self.paths.contains(&path) {
            self.paths.push(path);
        }
    }

    /// The shortest run of unpinned slots that can be walked backwards.
    fn shortest_reversal(&self, path: &[Id]) -> Option<(usize, usize)> {
        let graph = self.chain.graph;
        let mut slot_of = vec![0; path.len()];
        for (slot, &id) in (0u32..).zip(path) {
            slot_of[id as usize] = slot;
        }
        let mut best: Option<(usize, usize)> = None;
        for gap in self.chain.gaps() {
            let end = gap.first + gap.len;
            let mut consider = |first: usize, last: usize| {
                let fits = || {
                    let after = path.get(last + 1).copied().or(gap.after);
                    after.is_none_or(|after| graph.joins(path[first], after))
                };
                if first < last && last < end && best.is_none_or(|(a, b)| last - first < b - a) && fits() {
                    best = Some((first, last));
                }
            };
            for first in gap.first..end {
                match first.checked_sub(1) {
                    Some(before) => graph
                        .neighbours(path[before])
                        .for_each(|id| consider(first, slot_of[id as usize] as usize)),
                    None => (1..end).for_each(|last| consider(first, last)),
                }
            }
        }
        best
    }
}
