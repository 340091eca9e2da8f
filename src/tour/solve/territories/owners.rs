//! The search that decides which gap owns a cell, and so sees that a door is too narrow without trying every walk
//! up to it.

use super::cell_sets::members;
use super::claims::{GapSet, MOST_GAPS, Territories, award, disputed};
use super::{Stop, TerritorySearch};
use crate::Budget;
use crate::tour::solve::below;

/// The share of a cell's blame that outlasts a failed guess, and the most that chance adds to break ties.
const BLAME_KEPT: f32 = 0.999;
const BLAME_NOISE: f32 = 0.01;

impl TerritorySearch<'_> {
    /// Tries every way to share out the cells, and if none works returns how many guesses that took. What it rules
    /// out stays out of `territories`.
    pub(super) fn decide_owners(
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
