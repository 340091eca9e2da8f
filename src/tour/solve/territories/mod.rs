//! One solution for a few long gaps on a small board, or a proof that there is none.
//!
//! A gap's *territory* is the set of cells that it may still use. Two depth-first searches take turns. One walks
//! on from the end of a gap, and remembers the positions that fail. The other decides which gap owns a cell, and
//! so sees that a door is too narrow without trying every walk up to it. Both follow the conflicts so far, as
//! [`backtracking`](super::backtracking) does.

mod cell_sets;
mod claims;
mod rim;
mod rooms;
mod rules;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;
use rustc_hash::FxHashSet;

use self::cell_sets::{CellSet, MOST_CELLS, SmallGraph, members};
use self::claims::{GapSet, MOST_GAPS, Remnant, Remnants, Squeezed, Territories, award, disputed};
use self::rules::Rules;
use super::below;
use super::chain::{Chain, Gap};
use super::found::Found;
use crate::tour::graph::Id;
use crate::{Budget, GaveUp};

/// The failed positions that are remembered, and the room that their table takes while it grows.
const MOST_FAILURES: usize = 200_000;
const MEMO_BYTES: u64 = 24 << 20;
/// The shortest runs between restarts, in passes over a territory. Most questions are answered by walking.
const WALKING_RUN: u64 = 1000;
const OWNING_RUN: u64 = 10_000;
/// A gap with a loose end has more ways to go wrong later, so it waits as if it were this many times as large.
const LOOSE_END_FACTOR: u32 = 3;
/// The share of a cell's blame that outlasts a failed guess, and the most that chance adds to break ties.
const BLAME_KEPT: f32 = 0.999;
const BLAME_NOISE: f32 = 0.01;

const ALL_GAPS: GapSet = (1 << MOST_GAPS) - 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    free: CellSet,
    gaps: Remnants,
}

/// Why a search came back before it had tried everything.
enum Stop {
    Solved,
    OutOfWork,
}

/// One end of a gap: 0 for `from`, and 1 for `to`.
type End = (usize, usize);

pub struct TerritorySearch<'a> {
    chain: &'a Chain<'a>,
    rules: Rules,
    root: Position,
    territories: Territories,
    failures: FxHashSet<Position>,
    /// Whether failures are worth remembering: one that rests on a guessed owner holds nowhere else.
    remembers: bool,
    /// The moves made, in order.
    moves: Vec<(End, u8)>,
    /// How many conflicts each end of a gap, and each cell, has had a part in lately.
    blame: [[f32; 2]; MOST_GAPS],
    cell_blame: [f32; MOST_CELLS],
    walking_runs: u64,
    owning_runs: u64,
    work_limit: u64,
    /// The work at which the search by owners has its next turn.
    owners_due: u64,
    random: Rand32,
}

impl<'a> TerritorySearch<'a> {
    /// The search, if it can honour all that `chain` asks. The chain has several gaps and no plain fault.
    pub fn new(chain: &'a Chain<'a>, seed: u64, budget: &Budget) -> Option<Self> {
        let gaps = chain.gaps();
        let is_plain = chain.required().next().is_none() && !chain.is_ordered();
        if !is_plain || chain.len() > MOST_CELLS || gaps.len() > MOST_GAPS || budget.fits(MEMO_BYTES).is_err()
        {
            return None;
        }
        let free = chain.free_cells().fold(0, |set, id| set | 1 << id);
        let (mut root, mut territories) =
            (Position { free, gaps: Remnants::default() }, Territories::default());
        for (index, Gap { len, before, after, .. }) in gaps.into_iter().enumerate() {
            let (from, to) = (before.or(after)? as u8, before.and(after).map(|id| id as u8));
            (root.gaps[index], territories[index]) = (Remnant { from, to, len: len as u8 }, free);
        }
        Some(Self {
            chain,
            rules: Rules::new(SmallGraph::new(chain)),
            root,
            territories,
            failures: FxHashSet::default(),
            remembers: true,
            moves: Vec::new(),
            blame: [[1.0; 2]; MOST_GAPS],
            cell_blame: [0.0; MOST_CELLS],
            walking_runs: 0,
            owning_runs: 0,
            work_limit: 0,
            owners_due: OWNING_RUN,
            random: Rand32::new(seed),
        })
    }

    /// Goes on for about `work`. True if the search ended, with a solution in `found` or a proof of none.
    pub fn search(&mut self, found: &mut Found, work: u64, budget: &Budget) -> Result<bool, GaveUp> {
        let limit = self.rules.work.saturating_add(work);
        while self.rules.work < limit {
            let (before, mut territories) = (self.rules.work, self.territories);
            self.moves.clear();
            self.remembers = before < self.owners_due;
            let ended = if self.remembers {
                self.walking_runs += 1;
                self.work_limit = before + WALKING_RUN * luby(self.walking_runs);
                self.blame.as_flattened_mut().iter_mut().for_each(|blame| *blame = 1.0 + *blame / 2.0);
                self.walk(self.root, territories, ALL_GAPS, budget)
            } else {
                self.owning_runs += 1;
                let run = OWNING_RUN * luby(self.owning_runs);
                (self.work_limit, self.owners_due) = (before + run, before + 2 * run);
                self.decide_owners(&mut territories, ALL_GAPS, budget).map(drop)
            };
            self.territories = territories;
            budget.meter().placements.fetch_add(self.rules.work - before, Relaxed);
            match ended {
                Ok(()) => return Ok(true),
                Err(Stop::Solved) => {
                    found.add(&self.path());
                    return Ok(true);
                }
                Err(Stop::OutOfWork) => budget.check()?,
            }
        }
        Ok(false)
    }

    /// The cell in each slot, once the moves fill them all.
    fn path(&self) -> Vec<Id> {
        let mut path = self.chain.path().to_vec();
        for (index, gap) in self.chain.gaps().into_iter().enumerate() {
            let from = |end| {
                self.moves.iter().filter(move |made| made.0 == (index, end)).map(|made| Id::from(made.1))
            };
            let slots = &mut path[gap.first..][..gap.len];
            slots.iter_mut().zip(from(0).chain(from(1).rev())).for_each(|(slot, id)| *slot = id);
            if gap.before.is_none() {
                slots.reverse();
            }
        }
        path
    }

    fn may_go_on(&self, budget: &Budget) -> Result<(), Stop> {
        let is_spent = self.rules.work > self.work_limit || budget.check().is_err();
        if is_spent { Err(Stop::OutOfWork) } else { Ok(()) }
    }

    /// Tries every way on from `position`, and is `Ok` if none works.
    fn walk(
        &mut self,
        position: Position,
        mut territories: Territories,
        changed: GapSet,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if position.free == 0 {
            return Err(Stop::Solved);
        }
        self.may_go_on(budget)?;
        if self.failures.contains(&position) {
            return Ok(());
        }
        if let Err(Squeezed(gap)) = self.rules.settle(&position.gaps, &mut territories, changed) {
            gap.into_iter().for_each(|gap| self.blame[gap].iter_mut().for_each(|blame| *blame += 1.0));
            return Ok(());
        }
        let ((gap, end), options) = self.most_urgent_end(&position, &territories);
        let mut untried = options;
        while untried != 0 {
            let pick = below(&mut self.random, untried.count_ones() as usize);
            let cell = members(untried).nth(pick).expect("it is below their number");
            untried &= !(1 << cell);
            let (mut next, mut left) = (position, territories);
            next.free &= !(1 << cell);
            let Remnant { from, to, len } = position.gaps[gap];
            let (from, to) = if end == 0 { (cell, to) } else { (from, Some(cell)) };
            next.gaps[gap] = Remnant { from, to, len: len - 1 };
            if len == 1 {
                (next.gaps[gap], left[gap]) = (Remnant::default(), 0);
            }
            let changed = award(&mut left, 1 << cell, 0) | 1 << gap;
            self.moves.push(((gap, end), cell));
            self.walk(next, left, changed, budget)?;
            self.moves.pop();
        }
        if options.count_ones() > 1 {
            self.blame[gap][end] += 1.0;
            if self.failures.len() == MOST_FAILURES {
                self.failures.clear();
            }
            self.failures.extend(self.remembers.then_some(position));
        }
        Ok(())
    }

    /// The end with the fewest options, and those options. Runs weigh them in turn by the size of the gap and by
    /// its conflicts, since each way has boards on which it is hopeless.
    fn most_urgent_end(&self, position: &Position, territories: &Territories) -> (End, CellSet) {
        let mut best = (f32::MAX, (0, 0), 0);
        for (index, gap) in position.gaps.iter().enumerate().filter(|(_, gap)| gap.len > 0) {
            let size = territories[index].count_ones() + u32::from(gap.len);
            let size = if gap.to.is_some() { size } else { size * LOOSE_END_FACTOR };
            for (end, cell) in [gap.from].into_iter().chain(gap.to).enumerate() {
                let options = self.rules.graph.neighbours(cell) & territories[index];
                let weight =
                    if self.walking_runs % 2 == 1 { size as f32 } else { self.blame[index][end].recip() };
                let count = options.count_ones();
                let cost = if count > 1 { count as f32 * weight } else { 0.0 };
                if cost < best.0 {
                    best = (cost, (index, end), options);
                }
            }
        }
        (best.1, best.2)
    }

    /// Tries every way to share out the cells, and if none works returns how many guesses that took. What it rules
    /// out stays out of `territories`.
    fn decide_owners(
        &mut self,
        territories: &mut Territories,
        mut changed: GapSet,
        budget: &Budget,
    ) -> Result<u32, Stop> {
        let mut guesses = 0;
        while self.rules.settle(&self.root.gaps, territories, changed).is_ok() {
            self.may_go_on(budget)?;
            let Some((cell, owner)) = self.guess_owner(territories) else {
                return self.walk(self.root, *territories, 0, budget).map(|()| guesses + 1);
            };
            let mut guessed = *territories;
            let losers = award(&mut guessed, 1 << cell, 1 << owner);
            let tried = 1 + self.decide_owners(&mut guessed, losers | 1 << owner, budget)?;
            // A guess that fails at once was close to the cause.
            self.cell_blame.iter_mut().for_each(|blame| *blame *= BLAME_KEPT);
            self.cell_blame[usize::from(cell)] += (tried as f32 * tried as f32).recip();
            territories[owner] &= !(1 << cell);
            (guesses, changed) = (guesses + tried, 1 << owner);
        }
        Ok(guesses)
    }

    /// The disputed cell with the most blame for each gap that claims it, and one of those gaps.
    fn guess_owner(&mut self, territories: &Territories) -> Option<(u8, usize)> {
        let claimants = |cell: u8| (0..MOST_GAPS).filter(move |&gap| territories[gap] >> cell & 1 == 1);
        let urgencies = members(disputed(territories)).map(|cell| {
            let blame = self.cell_blame[usize::from(cell)] + BLAME_NOISE * self.random.rand_float();
            (blame / claimants(cell).count() as f32, cell)
        });
        let (_, cell) = urgencies.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((cell, claimants(cell).nth(below(&mut self.random, claimants(cell).count()))?))
    }
}

/// The lengths 1, 1, 2, 1, 1, 2, 4 and so on, which waste little whatever the best length of a run may be (Luby,
/// Sinclair and Zuckerman, "Optimal speedup of Las Vegas algorithms", 1993).
fn luby(run: u64) -> u64 {
    if (run + 1).is_power_of_two() { run.div_ceil(2) } else { luby(run + 1 - (1 << run.ilog2())) }
}
