//! One solution for a few long gaps on a small board, or a proof that there is none.
//!
//! A gap's *territory* is the set of cells that it may still use. Two depth-first searches take turns, [`walking`]
//! and [`owners`]. Both follow the conflicts so far, as [`backtracking`](super::backtracking) does.

mod cell_sets;
mod claims;
mod owners;
mod rim;
mod rooms;
mod rules;
#[cfg(test)]
mod tests;
mod walking;

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;
use rustc_hash::FxHashSet;

use self::cell_sets::{CellSet, MOST_CELLS, SmallGraph};
use self::claims::{GapSet, MOST_GAPS, Remnant, Remnants, Territories};
use self::rules::Rules;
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
}

/// The lengths 1, 1, 2, 1, 1, 2, 4 and so on, which waste little whatever the best length of a run may be (Luby,
/// Sinclair and Zuckerman, "Optimal speedup of Las Vegas algorithms", 1993).
fn luby(run: u64) -> u64 {
    if (run + 1).is_power_of_two() { run.div_ceil(2) } else { luby(run + 1 - (1 << run.ilog2())) }
}
