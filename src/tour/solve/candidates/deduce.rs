//! The rules that narrow the candidates, run from a queue until none applies, as in Mackworth's AC-3
//! ("Consistency in networks of relations", 1977).

use std::collections::VecDeque;

use super::Candidates;
use crate::model::bits::{ones, without_lowest};
use crate::tour::graph::{Graph, Id};
use crate::{Budget, GaveUp};

/// Cells revised between looks at the clock.
const CHECK_EVERY: u64 = 1024;

/// Which rules to apply. Each set only ever gains from more pins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deductions {
    /// A step lies beside places for the steps before and after it; one with a single place goes there.
    Reach,
    /// Also: a cell with a single step takes it, and every cell needs a way in and a way out.
    Links,
    /// Also: a wall across the board decides what comes before it and after.
    Separators,
}

/// What was left with no candidate.
#[derive(Clone, Copy)]
pub enum Conflict {
    Cell(Id),
    Slot(usize),
}

/// Applies the rules. Changes are queued until [`Self::settle`] follows them up.
pub struct Deducer<'a> {
    graph: &'a Graph,
    rules: Deductions,
    budget: &'a Budget,
    queue: VecDeque<Id>,
    is_queued: Vec<bool>,
    once: Vec<u64>,
    twice: Vec<u64>,
    /// Cells revised: the measure of effort.
    pub work: u64,
}

impl<'a> Deducer<'a> {
    pub fn new(graph: &'a Graph, rules: Deductions, budget: &'a Budget) -> Self {
        let empty = vec![0; graph.len().div_ceil(64)];
        let is_queued = vec![false; graph.len()];
        Self {
            graph,
            rules,
            budget,
            queue: VecDeque::new(),
            is_queued,
            once: empty.clone(),
            twice: empty,
            work: 0,
        }
    }

    /// Queues every cell, as new candidates need.
    pub fn wake_all(&mut self) {
        self.graph.ids().for_each(|id| self.wake(id));
    }

    #[inline]
    fn wake(&mut self, id: Id) {
        if !std::mem::replace(&mut self.is_queued[id as usize], true) {
            self.queue.push_back(id);
        }
    }

    #[inline(always)]
    pub(super) fn wake_around(&mut self, state: &Candidates, id: Id) {
        state.neighbours(id).for_each(|next| self.wake(next));
        self.wake(id);
    }

    /// Puts a free cell in an empty slot.
    pub fn place(&mut self, state: &mut Candidates, id: Id, slot: usize) {
        let start = state.start(id);
        state.bits[start..][..state.words].fill(0);
        state.bits[start + slot / 64] = 1 << (slot % 64);
        state.taken[slot / 64] |= 1 << (slot % 64);
        state.chain.pin(slot, id);
        state.unfilled -= 1;
        self.wake_around(state, id);
    }

    pub fn forbid(&mut self, state: &mut Candidates, id: Id, slot: usize) {
        let at = state.start(id) + slot / 64;
        state.bits[at] &= !(1 << (slot % 64));
        self.wake_around(state, id);
    }

    /// Applies the rules until nothing changes, or until something has no candidate.
    pub fn settle(&mut self, state: &mut Candidates) -> Result<Option<Conflict>, GaveUp> {
        let conflict = loop {
            let step = match self.queue.pop_front() {
                Some(id) => {
                    self.is_queued[id as usize] = false;
                    self.work += 1;
                    if self.work.is_multiple_of(CHECK_EVERY) {
                        self.budget.check()?;
                    }
                    // With the width known, the usual sizes of puzzle compile to straight code.
                    match state.words {
                        1 => self.revise(state, id, 1),
                        2 => self.revise(state, id, 2),
                        words => self.revise(state, id, words),
                    }
                }
                None if self.keep_order(state) => Ok(Progress::More),
                None => match self.place_lone_steps(state) {
                    Ok(Progress::Settled) if self.rules == Deductions::Separators => self.separate(state),
                    progress => progress,
                },
            };
            match step {
                Err(conflict) => break Some(conflict),
                Ok(Progress::Settled) => break None,
                Ok(Progress::More) => {}
            }
        };
        for id in self.queue.drain(..) {
            self.is_queued[id as usize] = false;
        }
        Ok(conflict)
    }

    /// Keeps the slots of `id` for which neighbours can take the slots before and after.
    #[inline(always)]
    fn revise(&mut self, state: &mut Candidates, id: Id, words: usize) -> Result<Progress, Conflict> {
        let (open, forced) = (state.open[id as usize], state.forced[id as usize]);
        let (targets, start) = (self.graph.neighbours(id), state.start(id));
        let last = self.graph.len() - 1;
        let is_free = state.chain.is_free(id);
        // A cell with two forced links lies between them.
        let may_end = without_lowest(forced) == 0;
        let (mut ways_in, mut ways_out) = (0u64, 0u64);
        let (mut changed, mut left, mut lowest) = (false, 0, 0);
        for word in 0..words {
            let old = state.bits[start + word];
            if old == 0 {
                continue;
            }
            let mut own = if is_free { old & !state.taken[word] } else { old };
            // The slots with a way in, and those with a way out. The first needs none in, and the last none out.
            let mut entered = u64::from(may_end && word == 0);
            let mut exited = u64::from(may_end && word == last / 64) << (last % 64);
            // Slots with a way in and a different way out: each way is paired only with earlier ones.
            let mut passed = entered & exited;
            for way in ones(open) {
                let (after, before) = state.shifted(state.start(targets[way]) + word);
                ways_in |= u64::from(after & own != 0) << way;
                ways_out |= u64::from(before & own != 0) << way;
                passed |= entered & before | exited & after;
                entered |= after;
                exited |= before;
                // A forced neighbour must be just before or after. For any other, 0 - 1 is a mask that keeps all.
                own &= (after | before) | (forced >> way & 1).wrapping_sub(1);
            }
            own &= if self.rules >= Deductions::Links { passed } else { entered & exited };
            changed |= own != old;
            state.bits[start + word] = own;
            if own != 0 {
                // Only none, one and more than one need telling apart.
                left += if own.is_power_of_two() { 1 } else { 2 };
                lowest = 64 * word + own.trailing_zeros() as usize;
            }
        }
        if left == 0 || forced.count_ones() > 2 {
            return Err(state.chain.slot_of(id).map_or(Conflict::Cell(id), |slot| {
                let side = if ways_in == 0 && slot > 0 { slot - 1 } else { (slot + 1).min(last) };
                if state.chain.cell_in(side).is_none() { Conflict::Slot(side) } else { Conflict::Cell(id) }
            }));
        }
        let usable = if may_end { ways_in | ways_out } else { forced };
        for way in ones(open & !usable) {
            state.open[id as usize] &= !(1 << way);
            state.open[targets[way] as usize] &= !self.graph.way_bit(targets[way], id);
            self.wake(targets[way]);
        }
        if changed || (!may_end && open != forced) {
            self.wake_around(state, id);
        }
        if self.rules >= Deductions::Links {
            if left == 1 && is_free {
                self.place(state, id, lowest);
            }
            self.force_links(state, id, ways_in & usable, ways_out & usable);
        }
        Ok(Progress::More)
    }

    /// Commits a cell to its only way in, its only way out, or its only two ways.
    #[inline(always)]
    fn force_links(&mut self, state: &mut Candidates, id: Id, ways_in: u64, ways_out: u64) {
        let targets = self.graph.neighbours(id);
        let (has_in, has_out) = (!state.allows(id, 0), !state.allows(id, self.graph.len() - 1));
        let both = ways_in | ways_out;
        let mut needed = if has_in && has_out && both.count_ones() == 2 { both } else { 0 };
        for (ways, is_needed, is_out) in [(ways_in, has_in, false), (ways_out, has_out, true)] {
            if !is_needed || !ways.is_power_of_two() {
                continue;
            }
            needed |= ways;
            let other = targets[ways.trailing_zeros() as usize];
            let (start, other_start) = (state.start(id), state.start(other));
            let mut changed = false;
            for word in 0..state.words {
                let (after, before) = state.shifted(start + word);
                let old = state.bits[other_start + word];
                let new = old & if is_out { after } else { before };
                changed |= new != old;
                state.bits[other_start + word] = new;
            }
            if changed {
                self.wake_around(state, other);
            }
        }
        for way in ones(needed & !state.forced[id as usize]) {
            state.forced[id as usize] |= 1 << way;
            state.forced[targets[way] as usize] |= self.graph.way_bit(targets[way], id);
            self.wake(targets[way]);
            self.wake(id);
        }
    }

    /// Keeps each checkpoint after the earliest slot of the one before, and before the latest of the
    /// next. It says whether anything changed.
    fn keep_order(&mut self, state: &mut Candidates) -> bool {
        let cells = self.graph.len();
        for (earlier, later) in state.chain.checkpoints().zip(state.chain.checkpoints().skip(1)) {
            let earliest = state.slots(earlier).next().unwrap_or(0);
            let latest = state.slots(later).last().unwrap_or(cells);
            for (id, slots) in [(later, 0..earliest + 1), (earlier, latest..cells)] {
                if state.remove(id, slots) {
                    self.wake_around(state, id);
                }
            }
        }
        !self.queue.is_empty()
    }

    /// Fills each slot that only one cell can take.
    fn place_lone_steps(&mut self, state: &mut Candidates) -> Result<Progress, Conflict> {
        // The slots that at least one cell can take, and those that at least two can.
        self.once.copy_from_slice(&state.taken);
        self.twice.copy_from_slice(&state.taken);
        for id in state.chain.free_cells() {
            for ((&word, once), twice) in state.row(id).iter().zip(&mut self.once).zip(&mut self.twice) {
                *twice |= *once & word;
                *once |= word;
            }
        }
        let cells = self.graph.len();
        for word in 0..state.words {
            if let Some(slot) = ones(!self.once[word]).map(|bit| 64 * word + bit).find(|&slot| slot < cells) {
                return Err(Conflict::Slot(slot));
            }
            let lone = self.once[word] & !self.twice[word];
            for id in if lone == 0 { 0..0 } else { self.graph.ids() } {
                let own = state.bits[state.start(id) + word] & lone;
                if own != 0 {
                    self.place(state, id, 64 * word + own.trailing_zeros() as usize);
                }
            }
        }
        // A slot filled here or elsewhere may linger in cells far from the change.
        for id in self.graph.ids() {
            if state.chain.is_free(id) && state.row(id).iter().zip(&state.taken).any(|(a, b)| a & b != 0) {
                self.wake(id);
            }
        }
        Ok(if self.queue.is_empty() { Progress::Settled } else { Progress::More })
    }
}

pub(super) enum Progress {
    More,
    Settled,
}
