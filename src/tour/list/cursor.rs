//! The search through the opening steps, which hands out openings in move order.

use std::sync::atomic::Ordering::Relaxed;

use super::constraints::Constraints;
use super::endgame::{Cost, MOST_CELLS};
use super::feasibility::Feasibility;
use super::parts::Bounds;
use super::solver_fallback::SolverFallback;
use crate::{Budget, GaveUp};

/// Small, so that the first tour does not wait for others.
const FIRST_ENDGAME: f64 = 12.0;

/// The cells by which one opening changes the endgame. Once one has cost too much it grows slowly, since a run
/// of cheap openings is no sign that the next is cheap.
const FIRST_GROWTH: f64 = 1.0 / 2.0;
const LATER_GROWTH: f64 = 1.0 / 32.0;
const SHRINKING: f64 = 1.0 / 16.0;

/// Openings that fail at once on a pin are cheap, and say nothing of what a longer endgame would cost.
const BLIND_ENDGAME: f64 = 20.0;

/// This much work without a tour calls in the [`SolverFallback`].
const STALLED: u64 = 1_000_000;
const WORK_OF_A_STEP: u64 = 50;

/// The choices for one place in the path.
struct Level {
    /// The next to try: a cell for the first place, else a rank among the neighbours.
    next: u32,
    /// The feasibility check as it was before any choice here.
    mark: usize,
    /// Whether the path before this place is the beginning of the lower or upper bound.
    on_lower: bool,
    on_upper: bool,
}

pub(super) struct Cursor<'a> {
    constraints: &'a Constraints,
    bounds: Bounds,
    feasibility: Option<Feasibility>,
    levels: Vec<Level>,
    path: Vec<u32>,
    visited: Vec<bool>,
    /// How many cells' worth to leave to the endgame. It follows the cost of recent openings.
    endgame_cells: f64,
    has_overshot: bool,
    /// The work since the last tour.
    fruitless_work: u64,
    solver: Option<SolverFallback>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(constraints: &'a Constraints, bounds: Bounds) -> Self {
        let next = bounds.lower.first().copied().unwrap_or(0);
        let root = Level { next, mark: 0, on_lower: true, on_upper: bounds.upper.is_some() };
        let visited = vec![false; constraints.len()];
        Self {
            constraints,
            bounds,
            feasibility: None,
            levels: vec![root],
            path: Vec::new(),
            visited,
            endgame_cells: FIRST_ENDGAME,
            has_overshot: false,
            fruitless_work: 0,
            solver: None,
        }
    }

    /// Takes note of what an opening cost, against what would have been best.
    pub(super) fn adapt(&mut self, cost: Cost, ideal: u64) {
        self.fruitless_work = if cost.found_tours { 0 } else { self.fruitless_work + cost.work };
        let shortfall = 1.0 - (cost.work as f64 / ideal as f64).min(12.0);
        let is_blind = !cost.found_tours && !self.constraints.is_about_links_alone;
        let most = MOST_CELLS.min(self.constraints.len()) as f64;
        let most = if is_blind { most.min(self.endgame_cells.max(BLIND_ENDGAME)) } else { most };
        self.has_overshot |= shortfall < 0.0;
        let pace = match (shortfall < 0.0, self.has_overshot) {
            (true, _) => SHRINKING,
            (false, false) => FIRST_GROWTH,
            (false, true) => LATER_GROWTH,
        };
        self.endgame_cells = (self.endgame_cells + shortfall * pace).min(most).max(1.0);
    }

    /// The next opening that may lead to a tour.
    pub(super) fn next(&mut self, budget: &Budget) -> Result<Option<&[u32]>, GaveUp> {
        while let Some(place) = self.levels.len().checked_sub(1) {
            budget.check()?;
            self.retreat_to(place);
            let is_stalled = self.fruitless_work > STALLED && !self.constraints.is_about_links_alone;
            if is_stalled && self.solver.is_none() {
                self.call_in_solver(budget)?;
                continue;
            }
            let level = &mut self.levels[place];
            let rank = level.next;
            level.next += 1;
            let choice = match self.path.last() {
                None => (rank < self.constraints.len() as u32).then_some(rank),
                Some(&head) => self.constraints.graph.neighbours(head).get(rank as usize).copied(),
            };
            let on_lower = level.on_lower && self.bounds.lower.get(place) == Some(&rank);
            let mut on_upper = false;
            if let Some(upper) = self.bounds.upper.as_ref().filter(|_| level.on_upper) {
                on_upper = rank == upper[place];
                if rank > upper[place] || (on_upper && place + 1 == upper.len()) {
                    break;
                }
            }
            let Some(cell) = choice else {
                self.levels.pop();
                continue;
            };
            if !self.advance(cell, budget)? {
                continue;
            }
            let lower_next = self.bounds.lower.get(place + 1).copied().filter(|_| on_lower);
            let left = self.constraints.len() - self.path.len();
            // The endgame needs the second cell, which decides the direction of a loop.
            let is_deep_enough = left == 0 || (place > 0 && self.suits_an_endgame(left));
            if is_deep_enough && lower_next.is_none() && !on_upper {
                return Ok(Some(&self.path));
            }
            let mark = self.feasibility.as_ref().map_or(0, Feasibility::mark);
            self.levels.push(Level { next: lower_next.unwrap_or(0), mark, on_lower, on_upper });
        }
        self.levels.clear();
        Ok(None)
    }

    /// With as many cells `left`, endgames differ a hundredfold in cost, and a large one leaves the other
    /// threads idle. Where only links matter, those that are undecided tell the cost far better.
    fn suits_an_endgame(&self, left: usize) -> bool {
        let cells = match self.feasibility.as_ref().filter(|_| self.constraints.is_about_links_alone) {
            Some(links) => links.undecided() * self.constraints.len() as f64,
            None => left as f64,
        };
        left <= MOST_CELLS && cells <= self.endgame_cells
    }

    /// Abandons the path from the first step that the solver refutes.
    fn call_in_solver(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        let solver = self.solver.insert(SolverFallback::default());
        for length in 0..=self.path.len() {
            if !solver.allows(self.constraints, &self.path[..length], budget)? {
                self.levels.truncate(length);
                break;
            }
        }
        Ok(())
    }

    fn retreat_to(&mut self, place: usize) {
        for cell in self.path.drain(place..) {
            self.visited[cell as usize] = false;
        }
        if let Some(feasibility) = self.feasibility.as_mut().filter(|_| place > 0) {
            feasibility.undo(self.levels[place].mark);
        }
    }

    /// Steps to `cell`, and says whether a tour may follow.
    fn advance(&mut self, cell: u32, budget: &Budget) -> Result<bool, GaveUp> {
        let is_ruled_out = |(feasibility, &head): (&Feasibility, &u32)| !feasibility.permits(head, cell);
        if !self.constraints.may_follow(&self.path, &self.visited, cell)
            || self.feasibility.as_ref().zip(self.path.last()).is_some_and(is_ruled_out)
        {
            return Ok(false);
        }
        self.path.push(cell);
        self.visited[cell as usize] = true;
        budget.meter().placements.fetch_add(1, Relaxed);
        self.fruitless_work += WORK_OF_A_STEP;
        let may_finish = match &mut self.feasibility {
            Some(feasibility) if self.path.len() > 1 => {
                feasibility.step(self.constraints, &self.path, budget)?
            }
            feasibility => {
                // Dropped first, so that there are never two in memory.
                *feasibility = None;
                *feasibility = Feasibility::new(self.constraints, cell, budget)?;
                feasibility.is_some()
            }
        };
        match &mut self.solver {
            Some(solver) if may_finish => solver.allows(self.constraints, &self.path, budget),
            _ => Ok(may_finish),
        }
    }
}
