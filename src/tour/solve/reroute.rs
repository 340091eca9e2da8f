//! Local search for puzzles with several gaps and many solutions.
//!
//! Each gap is always a walk between its pins, but cells may be missed or shared and a walk may have
//! the wrong length. A move redraws a short stretch near one such fault. A fault that persists
//! grows in weight until it is worth trading for another, so faults wander until they cancel.

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::chain::{Chain, Gap};
use super::found::Found;
use super::graph::{Flood, Id, NONE};
use super::knob;
use crate::{Budget, GaveUp};

/// A gap's walk. It starts with a pin, and ends with one unless the tour ends there.
struct Strand {
    gap: Gap,
    cells: Vec<Id>,
}

impl Strand {
    fn is_loose(&self) -> bool {
        self.gap.before.is_none() || self.gap.after.is_none()
    }

    /// The index after the last cell that may move.
    fn end(&self) -> usize {
        self.cells.len() - usize::from(!self.is_loose())
    }

    fn surplus(&self) -> i64 {
        self.end() as i64 - 1 - self.gap.len as i64
    }
}

/// The search for the cheapest way to redraw a stretch.
#[derive(Default)]
struct Detour {
    /// The strand's surplus without the stretch, and the weight of that strand's length.
    surplus: i64,
    weight: i64,
    longest: usize,
    /// Whether the stretch may end anywhere.
    is_loose: bool,
    nodes_left: u32,
    old: Vec<Id>,
    trial: Vec<Id>,
    best: Vec<Id>,
    best_cost: Option<i64>,
    ties: u32,
}

pub struct Router<'a> {
    chain: &'a Chain<'a>,
    /// The free neighbours of each cell.
    near: Vec<Vec<Id>>,
    strands: Vec<Strand>,
    /// The strands on each cell, and how many they are.
    visitors: Vec<Vec<u32>>,
    visits: Vec<u32>,
    /// The cost of missing each cell, of each extra visit to it, and of each cell too many or few in a strand.
    missed: Vec<i64>,
    shared: Vec<i64>,
    misfit: Vec<i64>,
    /// The cells, then the strands, that are at fault, and where each is in that list.
    faults: Vec<u32>,
    fault_index: Vec<u32>,
    is_goal: Vec<bool>,
    detour: Detour,
    random: Rand32,
    moves: u64,
    k: [u64; 8],
}

const BASE: i64 = 8;

impl<'a> Router<'a> {
    pub fn new(chain: &'a Chain<'a>, open: &[u64], seed: u64, budget: &Budget) -> Result<Self, GaveUp> {
        let (graph, gaps) = (chain.graph, chain.gaps());
        let cells = graph.len();
        let free_neighbours = |id: Id| {
            let near = super::graph::ones(open[id as usize]).map(|way| graph.targets(id)[way]);
            near.filter(|&next| chain.is_free(next)).collect()
        };
        let mut router = Self {
            chain,
            near: graph.ids().map(free_neighbours).collect(),
            strands: Vec::new(),
            visitors: vec![Vec::new(); cells],
            visits: vec![0; cells],
            missed: vec![BASE; cells],
            shared: vec![BASE; cells],
            misfit: vec![BASE; gaps.len()],
            faults: Vec::new(),
            fault_index: vec![NONE; cells + gaps.len()],
            is_goal: vec![false; cells],
            detour: Detour::default(),
            random: Rand32::new(seed),
            moves: 0,
            k: [
                knob("WIN", 6),
                knob("NODES", 150),
                knob("DECAY", 20),
                knob("REV", 2),
                knob("BUMP", 1),
                knob("CROSS", 1),
                knob("QUAD", 0),
                knob("GROW", 2),
            ],
        };
        let mut flood = Flood::new(graph);
        for (index, gap) in gaps.into_iter().enumerate() {
            budget.check()?;
            let mut cells = Vec::from_iter(gap.before.or(gap.after));
            if let Some((mut at, goal)) = gap.before.zip(gap.after) {
                flood.spread(graph, goal, gap.len + 1, |id| chain.is_free(id));
                while !graph.joins(at, goal) {
                    let onward = graph.neighbours(at).filter_map(|id| Some((flood.distance(id)?, id)));
                    let best = onward.min_by_key(|&(distance, id)| (distance, router.visits[id as usize]));
                    at = best.expect("the ends of a gap are joined").1;
                    cells.push(at);
                    router.enter(at, index);
                }
                cells.push(goal);
            }
            router.strands.push(Strand { gap, cells });
            router.review_strand(index);
        }
        chain.free_cells().for_each(|id| router.review_cell(id));
        Ok(router)
    }

    fn enter(&mut self, id: Id, strand: usize) {
        self.visits[id as usize] += 1;
        self.visitors[id as usize].push(strand as u32);
        self.review_cell(id);
    }

    fn leave(&mut self, id: Id, strand: usize) {
        self.visits[id as usize] -= 1;
        let visitors = &mut self.visitors[id as usize];
        visitors.swap_remove(visitors.iter().position(|&other| other == strand as u32).expect("it entered"));
        self.review_cell(id);
    }

    fn review_cell(&mut self, id: Id) {
        self.mark(id as usize, self.visits[id as usize] != 1);
    }

    fn review_strand(&mut self, strand: usize) {
        self.mark(self.visits.len() + strand, self.strands[strand].surplus() != 0);
    }

    fn mark(&mut self, fault: usize, is_present: bool) {
        let index = self.fault_index[fault];
        if is_present && index == NONE {
            self.fault_index[fault] = self.faults.len() as u32;
            self.faults.push(fault as u32);
        } else if !is_present && index != NONE {
            self.faults.swap_remove(index as usize);
            if let Some(&moved) = self.faults.get(index as usize) {
                self.fault_index[moved as usize] = index;
            }
            self.fault_index[fault] = NONE;
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.random.rand_u32()) * bound as u64) >> 32) as usize
    }

    /// Offers `found` the solutions that turn up within `moves` moves.
    pub fn search(&mut self, found: &mut Found, moves: u64, budget: &Budget) -> Result<(), GaveUp> {
        for _ in 0..moves {
            self.moves += 1;
            if self.moves.is_multiple_of(256) {
                budget.check()?;
                budget.meter().placements.fetch_add(256, Relaxed);
            }
            if self.moves.is_multiple_of(self.k[2] * self.visits.len() as u64) {
                let weights = self.missed.iter_mut().chain(&mut self.shared).chain(&mut self.misfit);
                weights.for_each(|weight| *weight -= (*weight - BASE + 3) / 4);
            }
            if self.faults.is_empty() {
                found.add(&self.path());
                if found.is_full() {
                    break;
                }
                let strand = self.below(self.strands.len());
                let index = self.below(self.strands[strand].end());
                self.redraw(strand, index, i64::MAX);
            } else {
                let fault = self.below(self.faults.len());
                self.mend(self.faults[fault] as usize);
            }
        }
        if knob("LOG", 0) > 0 {
            eprintln!(
                "moves {} faults {} strands {}",
                self.moves,
                self.faults.len(),
                self.faults.iter().filter(|&&f| f as usize >= self.visits.len()).count()
            );
        }
        Ok(())
    }

    fn path(&self) -> Vec<Id> {
        let mut path = self.chain.path().to_vec();
        for Strand { gap, cells } in &self.strands {
            let slots = &mut path[gap.first..][..gap.len];
            slots.copy_from_slice(&cells[1..=gap.len]);
            if gap.before.is_none() {
                slots.reverse();
            }
        }
        path
    }

    fn mend(&mut self, fault: usize) {
        let site = match fault.checked_sub(self.visits.len()) {
            Some(strand) => Some((strand, self.below(self.strands[strand].end()))),
            None if self.visits[fault] > 0 => self.visit_to(fault as Id),
            None => {
                let pick = self.below(self.near[fault].len() + 1);
                match self.near[fault].get(pick) {
                    Some(&next) => self.visit_to(next),
                    None => self.pin_beside(fault as Id),
                }
            }
        };
        let Some((strand, index)) = site else { return };
        if self.below(self.k[3] as usize) == 0 {
            self.reverse_near(strand, index);
        } else if !self.redraw(strand, index, 0) {
            let bump = self.k[4] as i64;
            match fault.checked_sub(self.visits.len()) {
                Some(strand) => self.misfit[strand] += bump,
                None if self.visits[fault] > 0 => self.shared[fault] += bump,
                None => self.missed[fault] += bump,
            }
        }
    }

    /// One of the visits to a cell, as a strand and an index into it.
    fn visit_to(&mut self, id: Id) -> Option<(usize, usize)> {
        let pick = self.below(self.visitors[id as usize].len());
        let strand = *self.visitors[id as usize].get(pick)? as usize;
        let mut cells = self.strands[strand].cells.iter();
        let index =
            if pick == 0 { cells.position(|&cell| cell == id) } else { cells.rposition(|&cell| cell == id) };
        Some((strand, index?))
    }

    /// The end of a strand at a pin one move from `id`.
    fn pin_beside(&mut self, id: Id) -> Option<(usize, usize)> {
        let targets = self.chain.graph.targets(id);
        let pin = Some(targets[self.below(targets.len())]).filter(|&pin| pin != NONE)?;
        let slot = self.chain.slot_of(pin)?;
        let next = self.strands.partition_point(|strand| strand.gap.first < slot);
        let strand = (next + self.strands.len() - self.below(2)) % self.strands.len();
        Some((strand, self.strands[strand].cells.iter().position(|&cell| cell == pin)?))
    }

    /// Walks part of a strand backwards, which costs nothing and opens new detours.
    fn reverse_near(&mut self, strand: usize, index: usize) {
        let graph = self.chain.graph;
        let end = self.strands[strand].end();
        let a = (index + self.below(4)).saturating_sub(2).min(end - 1);
        let pick = self.random.rand_u32() as usize;
        let cells = &mut self.strands[strand].cells;
        let near = &self.near[cells[a] as usize];
        let (early, late) = near.split_at(pick % near.len().max(1));
        for &other in late.iter().chain(early) {
            if !self.visitors[other as usize].contains(&(strand as u32)) {
                continue;
            }
            let Some(b) = cells.iter().position(|&cell| cell == other) else { continue };
            let (first, last) = (a.min(b) + 1, a.max(b));
            if first < last && cells.get(last + 1).is_none_or(|&after| graph.joins(cells[first], after)) {
                cells[first..=last].reverse();
                return;
            }
        }
    }

    /// What one more visit to `id` would cost.
    #[inline]
    fn price(&self, id: Id) -> i64 {
        if self.visits[id as usize] == 0 { -self.missed[id as usize] } else { self.shared[id as usize] }
    }

    /// Replaces a stretch around `index` with the best other one, if that costs at most `tolerance`
    /// more. Returns whether the cost fell.
    fn redraw(&mut self, strand: usize, index: usize, tolerance: i64) -> bool {
        let len = self.below(self.k[0] as usize + 1);
        let end = self.strands[strand].end();
        let first = (index + 1).saturating_sub(self.below(len + 2)).clamp(1, end);
        let stretch = first..(first + len).min(end);
        let mut detour = std::mem::take(&mut self.detour);
        let cells = &self.strands[strand].cells;
        let (mut from, mut goal) = (cells[first - 1], cells.get(stretch.end).copied());
        detour.old.clear();
        detour.old.extend(&cells[stretch.clone()]);
        // The search is cut short, so it must not always favour the same end.
        let is_backwards = goal.is_some() && self.below(2) == 0;
        if is_backwards {
            from = goal.replace(from).unwrap_or(from);
            detour.old.reverse();
        }
        detour.surplus = self.strands[strand].surplus() - stretch.len() as i64;
        detour.weight = self.misfit[strand];
        detour.longest = stretch.len() + self.k[7] as usize;
        detour.is_loose = goal.is_none();
        detour.nodes_left = self.k[1] as u32;
        detour.best_cost = None;
        let mut old_cost = self.length_cost(&detour, stretch.len());
        for &id in &detour.old {
            self.visits[id as usize] -= 1;
            old_cost += self.price(id);
        }
        let beside_goal = || goal.into_iter().flat_map(|goal| self.chain.graph.neighbours(goal));
        beside_goal().for_each(|id| self.is_goal[id as usize] = true);
        let crossings = self.k[5] as u32 + u32::from(len <= 2);
        self.explore(&mut detour, from, 0, crossings);
        let graph = self.chain.graph;
        goal.into_iter()
            .flat_map(|goal| graph.neighbours(goal))
            .for_each(|id| self.is_goal[id as usize] = false);
        detour.old.iter().for_each(|&id| self.visits[id as usize] += 1);
        let change = detour.best_cost.map(|cost| cost - old_cost).filter(|&change| change <= tolerance);
        if change.is_some() {
            if is_backwards {
                detour.best.reverse();
            }
            detour.best.iter().for_each(|&id| self.enter(id, strand));
            detour.old.iter().for_each(|&id| self.leave(id, strand));
            self.strands[strand].cells.splice(stretch, detour.best.iter().copied());
            self.review_strand(strand);
        }
        self.detour = detour;
        change.is_some_and(|change| change < 0)
    }

    fn length_cost(&self, detour: &Detour, len: usize) -> i64 {
        let error = (detour.surplus + len as i64).abs();
        detour.weight * error + self.k[6] as i64 * error * error
    }

    /// Extends the trial from `at`, through missed cells and at most `crossings` others.
    fn explore(&mut self, detour: &mut Detour, at: Id, cost: i64, crossings: u32) {
        if detour.is_loose || self.is_goal[at as usize] {
            let total = cost + self.length_cost(detour, detour.trial.len());
            if detour.best_cost.is_none_or(|best| total <= best) && detour.trial != detour.old {
                detour.ties = if detour.best_cost == Some(total) { detour.ties + 1 } else { 1 };
                if self.below(detour.ties as usize) == 0 {
                    detour.best_cost = Some(total);
                    detour.best.clone_from(&detour.trial);
                }
            }
        }
        if detour.trial.len() == detour.longest {
            return;
        }
        let count = self.near[at as usize].len();
        let start = self.below(count);
        for index in (start..count).chain(0..start) {
            let next = self.near[at as usize][index];
            let Some(crossings) = crossings.checked_sub(u32::from(self.visits[next as usize] > 0)) else {
                continue;
            };
            if detour.nodes_left == 0 {
                return;
            }
            detour.nodes_left -= 1;
            let price = self.price(next);
            self.visits[next as usize] += 1;
            detour.trial.push(next);
            self.explore(detour, next, cost + price, crossings);
            detour.trial.pop();
            self.visits[next as usize] -= 1;
        }
    }
}
