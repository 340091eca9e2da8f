//! The puzzles of release 0.1.0, whose seeds people have stored. Nothing here may change a result.
//!
//! They are graded by the solver's own deductions, which look any distance ahead.

use std::sync::atomic::Ordering::Relaxed;

use oorandom::{Rand32, Rand64};

use super::puzzle::Puzzle;
use crate::tour::graph::{Graph, Id};
use crate::tour::solve::candidates::{Candidates, Deducer, Deductions};
use crate::tour::solve::chain::Chain;
use crate::tour::solve::found::Found;
use crate::tour::solve::strategy::Wish;
use crate::tour::solve::{any_tour, shuffle, strategy};
use crate::tour::{Difficulty, Outcome, Problem, Tour};
use crate::{Budget, Cell, Error, GaveUp};

/// A hard puzzle should defeat the medium rules, but on some boards none does. This attempt is kept anyway.
const LAST_HARD_ATTEMPT: usize = 8;

/// The puzzle of `seed`, or none if all the `attempts` were too easy.
pub fn puzzle(
    problem: &Problem,
    difficulty: Difficulty,
    seed: u64,
    attempts: usize,
    budget: &Budget,
) -> Result<Outcome<Option<Puzzle>>, Error> {
    let cells = problem.board().cell_count();
    // Thinning holds a copy of the candidates for each halving of the clues.
    budget.fits(Candidates::bytes(cells).saturating_mul(u64::from(cells.ilog2()) + 4))?;
    let graph = Graph::new(problem.terms(), budget)?;
    let mut seeds = Rand64::new(seed.into());
    for attempt in 1..=attempts {
        let path: Vec<Cell> = match any_tour(problem, Wish::of_seed(seeds.rand_u64()), budget)?.settled()? {
            Ok(tour) => tour.cells().collect(),
            Err(obstacle) => return Ok(Outcome::Impossible(obstacle)),
        };
        let setup = problem.to_setup().undirected(false).start(path[0]).end(path[cells - 1]);
        let ends = setup.clone().build()?;
        let mut clues = Clues::new(&graph, &ends, &path, seeds.rand_u64(), budget);
        if clues.thin(difficulty)? || (difficulty == Difficulty::Hard && attempt == LAST_HARD_ATTEMPT) {
            let problem =
                clues.slots.iter().fold(setup, |setup, &slot| setup.pin(slot + 1, path[slot])).build()?;
            return Ok(Outcome::Found(Some(Puzzle::new(Tour::from_cells(&problem, path), difficulty))));
        }
    }
    Ok(Outcome::Found(None))
}

struct Clues<'a> {
    /// The clues that always stay.
    chain: Chain<'a>,
    solution: Vec<Id>,
    /// The slots of the other clues, in the order in which they are tried.
    slots: Vec<usize>,
    budget: &'a Budget,
}

impl<'a> Clues<'a> {
    /// Every step of `solution` as a clue. `problem` pins at least the first and last.
    fn new(graph: &'a Graph, problem: &'a Problem, solution: &[Cell], seed: u64, budget: &'a Budget) -> Self {
        let chain = Chain::new(graph, problem.terms());
        let mut slots: Vec<usize> = (0..chain.len()).filter(|&slot| chain.cell_in(slot).is_none()).collect();
        shuffle(&mut slots, &mut Rand32::new(seed));
        Self { chain, solution: solution.iter().map(|&cell| graph.id(cell)).collect(), slots, budget }
    }

    /// Drops the spare clues, and says whether what is left has the difficulty.
    fn thin(&mut self, difficulty: Difficulty) -> Result<bool, GaveUp> {
        self.thin_by(if difficulty == Difficulty::Easy { Deductions::Reach } else { Deductions::Links })?;
        match difficulty {
            Difficulty::Easy => Ok(true),
            Difficulty::Medium => Ok(!self.yield_to(Deductions::Reach)?),
            Difficulty::Hard => {
                self.thin_by_search()?;
                Ok(!self.yield_to(Deductions::Links)?)
            }
        }
    }

    /// Whether `rules` alone solve the puzzle.
    fn yield_to(&self, rules: Deductions) -> Result<bool, GaveUp> {
        let mut deducer = Deducer::new(self.chain.graph, rules, self.budget);
        let mut state = Candidates::new(&self.chain, self.budget)?;
        deducer.wake_all();
        self.reveal(&mut deducer, &mut state, &self.slots)?;
        Ok(state.is_solved())
    }

    /// Drops each clue that `rules` can do without.
    fn thin_by(&mut self, rules: Deductions) -> Result<(), GaveUp> {
        let mut deducer = Deducer::new(self.chain.graph, rules, self.budget);
        let mut state = Candidates::new(&self.chain, self.budget)?;
        deducer.wake_all();
        self.reveal(&mut deducer, &mut state, &[])?;
        self.start_meter();
        self.slots = self.needed(&mut deducer, state, &self.slots)?;
        Ok(())
    }

    fn start_meter(&self) {
        self.budget.meter().total.store(self.slots.len() as u64, Relaxed);
        self.budget.meter().done.store(0, Relaxed);
    }

    /// Which of `slots` are needed, if each in turn is dropped where it can be. `state` holds every
    /// other clue. Halving the list lets all of one half share what follows from the other.
    fn needed(
        &self,
        deducer: &mut Deducer,
        mut state: Candidates,
        slots: &[usize],
    ) -> Result<Vec<usize>, GaveUp> {
        if state.is_solved() || slots.len() <= 1 {
            self.budget.meter().done.fetch_add(slots.len() as u64, Relaxed);
            return Ok(if state.is_solved() { Vec::new() } else { slots.to_vec() });
        }
        let (early, late) = slots.split_at(slots.len() / 2);
        let mut with_late = state.clone();
        self.reveal(deducer, &mut with_late, late)?;
        let mut kept = self.needed(deducer, with_late, early)?;
        self.reveal(deducer, &mut state, &kept)?;
        kept.extend(self.needed(deducer, state, late)?);
        Ok(kept)
    }

    fn reveal(&self, deducer: &mut Deducer, state: &mut Candidates, slots: &[usize]) -> Result<(), GaveUp> {
        for &slot in slots {
            if state.chain.cell_in(slot).is_none() {
                deducer.place(state, self.solution[slot], slot);
            }
        }
        assert!(deducer.settle(state)?.is_none(), "true clues cannot conflict");
        Ok(())
    }

    /// Drops each clue without which the solution is still the only one.
    fn thin_by_search(&mut self) -> Result<(), GaveUp> {
        self.start_meter();
        for slot in self.slots.clone() {
            let others: Vec<usize> = self.slots.iter().copied().filter(|&other| other != slot).collect();
            if !self.allows_another(&others, slot)? {
                self.slots = others;
            }
            self.budget.meter().done.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    /// Whether the clues in `slots` allow a solution with another cell in `dropped`.
    fn allows_another(&self, slots: &[usize], dropped: usize) -> Result<bool, GaveUp> {
        let mut chain = self.chain.clone();
        slots.iter().for_each(|&slot| chain.pin(slot, self.solution[slot]));
        let mut found = Found::new(&chain, 2);
        found.add(&self.solution);
        if found.is_full() {
            return Ok(true);
        }
        let mut state = Candidates::new(&chain, self.budget)?;
        let mut deducer = Deducer::new(chain.graph, Deductions::Links, self.budget);
        deducer.wake_all();
        deducer.forbid(&mut state, self.solution[dropped], dropped);
        if deducer.settle(&mut state)?.is_none() {
            strategy::search_settled(&state, None, &mut found, Deductions::Links, 0, self.budget)?;
        }
        Ok(found.is_full())
    }
}
