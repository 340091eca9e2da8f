//! Depth-first search over candidates: try a cell in a slot, deduce, and on a conflict rule it out.
//!
//! Choices follow the conflicts so far (Boussemart, Hemery, Lecoutre and Sais, "Boosting systematic
//! search by weighting constraints", 2004).

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::below;
use super::candidates::{Candidates, Conflict, Deducer, Deductions};
use super::found::Found;
use crate::tour::graph::Id;
use crate::{Budget, GaveUp};

/// The most that the states awaiting a second try may hold.
const STACK_BYTES: u64 = 32 << 20;
/// Binary places kept when blame is divided among options.
const PLACES: u32 = 16;

pub struct Guesser<'a> {
    state: Candidates<'a>,
    deducer: Deducer<'a>,
    /// Each guess still standing, and the state before it.
    waiting: Vec<(Candidates<'a>, Id, usize)>,
    /// How many conflicts each cell has had a part in.
    blame: Vec<u64>,
    random: Rand32,
    budget: &'a Budget,
}

impl<'a> Guesser<'a> {
    pub fn new(root: &Candidates<'a>, rules: Deductions, seed: u64, budget: &'a Budget) -> Self {
        let graph = root.chain.graph;
        let deducer = Deducer::new(graph, rules, budget);
        let (blame, random) = (vec![1; graph.len()], Rand32::new(seed));
        Self { state: root.clone(), deducer, waiting: Vec::new(), blame, random, budget }
    }

    /// Takes back every guess, but remembers where the conflicts were.
    pub fn restart(&mut self) {
        if let Some((root, ..)) = self.waiting.drain(..).next() {
            self.state = root;
        }
    }

    /// Goes on for `effort` revisions. True if the search ended, with `found` full or nothing left to try.
    pub fn search(&mut self, found: &mut Found, effort: u64) -> Result<bool, GaveUp> {
        let limit = self.deducer.work.saturating_add(effort);
        loop {
            let conflict = self.deducer.settle(&mut self.state)?;
            if conflict.is_none() && !self.state.is_solved() {
                let held = (self.waiting.len() as u64 + 2) * Candidates::bytes(self.blame.len());
                if self.deducer.work > limit || held > STACK_BYTES {
                    return Ok(false);
                }
                self.budget.fits(held)?;
                let (id, slot) = self.choose(found);
                self.waiting.push((self.state.clone(), id, slot));
                self.deducer.place(&mut self.state, id, slot);
                self.budget.meter().placements.fetch_add(1, Relaxed);
                continue;
            }
            match conflict {
                Some(Conflict::Cell(id)) => self.blame[id as usize] += 1,
                Some(Conflict::Slot(_)) => {}
                None => found.add(self.state.chain.path()),
            }
            let Some((earlier, id, slot)) = self.waiting.pop().filter(|_| !found.is_full()) else {
                return Ok(true);
            };
            self.blame[id as usize] += 1;
            self.state = earlier;
            self.deducer.forbid(&mut self.state, id, slot);
        }
    }

    /// Picks the cell, or the slot beside a filled one, with the fewest options for its conflicts.
    fn choose(&mut self, found: &Found) -> (Id, usize) {
        let (state, chain) = (&self.state, &self.state.chain);
        let urgency = |id: Id, options: u32| (self.blame[id as usize] << PLACES) / u64::from(options);
        let by_cell = chain.free_cells().map(|id| (urgency(id, state.count(id)), id)).max();
        let (mut best, id) = by_cell.expect("an unsolved puzzle has a free cell");
        let mut options: Vec<(Id, usize)> = state.slots(id).map(|slot| (id, slot)).collect();
        for (filled, pin) in chain.pins() {
            for slot in [filled.wrapping_sub(1), filled + 1] {
                if slot < chain.len() && chain.cell_in(slot).is_none() {
                    let cells = || state.neighbours(pin).filter(|&id| state.allows(id, slot));
                    let count = cells().count() as u32;
                    let score = cells().map(|id| urgency(id, count * count)).sum();
                    if score > best {
                        best = score;
                        options.clear();
                        options.extend(cells().map(|id| (id, slot)));
                    }
                }
            }
        }
        // A second solution is usually much like the first.
        let first = found.paths().first();
        let as_before =
            options.iter().find(|&&(id, slot)| first.is_some_and(|path| path[chain.step(slot) - 1] == id));
        as_before.copied().unwrap_or_else(|| options[below(&mut self.random, options.len())])
    }
}
