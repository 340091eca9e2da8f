//! The search that walks on from the end of a gap, and remembers the positions that fail.

use super::cell_sets::{CellSet, members};
use super::claims::{GapSet, Remnant, Squeezed, Territories, award};
use super::{End, MOST_FAILURES, Position, Stop, TerritorySearch};
use crate::Budget;
use crate::tour::solve::below;

/// A gap with a loose end has more ways to go wrong later, so it waits as if it were this many times as large.
const LOOSE_END_FACTOR: u32 = 3;

impl TerritorySearch<'_> {
    /// Tries every way on from `position`, and is `Ok` if none works.
    pub(super) fn walk(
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
}
