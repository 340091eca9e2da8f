//! Which engine runs when. Effort is counted in steps, never in seconds, so results are repeatable.

use std::sync::atomic::Ordering::Relaxed;

use super::candidates::{Candidates, Deducer, Rules};
use super::chain::Chain;
use super::cover::{Completion, Cover};
use super::formula::Formula;
use super::found::Found;
use super::guess::Guesser;
use super::links::Links;
use super::reroute::Router;
use super::{bottlenecks, reasons};
use crate::tour::Obstacle;
use crate::{Budget, GaveUp};

/// Above this many cells, deduction is dear enough that local search goes first.
const MANY_CELLS: usize = 1024;
/// The first turn of each engine: a few milliseconds.
const FIRST_EFFORT: u64 = 50_000;
/// What the SAT solver holds for each clause written, with room for those that it learns.
const BYTES_PER_CLAUSE: u64 = 160;

/// Searches until `found` is full or holds every solution. If none exists, the result is the reason.
pub fn search(chain: &Chain, found: &mut Found, seed: u64, budget: &Budget) -> Result<Obstacle, GaveUp> {
    if let Some(obstacle) = reasons::plain_fault(chain, budget)? {
        return Ok(obstacle);
    }
    let gaps = chain.gaps().len();
    if gaps == 0 {
        found.add(chain.path());
        return Ok(Obstacle::searched());
    }
    if gaps == 1 {
        return fill_one_gap(chain, found, seed, budget);
    }
    let cells = chain.len();
    if cells > MANY_CELLS && cells > 16 * gaps {
        let moves = (cells as u64 * 200).max(Candidates::bytes(cells) / 8);
        Router::new(chain, chain.graph.exits(), seed, budget)?.search(found, moves, budget)?;
        if found.is_full() {
            return Ok(Obstacle::searched());
        }
    }
    budget.fits(2 * Candidates::bytes(cells))?;
    let mut candidates = Candidates::new(chain, budget)?;
    let mut deducer = Deducer::new(chain.graph, Rules::Links, budget);
    deducer.wake_all();
    match deducer.settle(&mut candidates)? {
        Some(conflict) => Ok(reasons::of_conflict(chain, conflict)),
        None => search_settled(&candidates, found, seed, budget),
    }
}

/// With one gap only the links matter. Merging loops finds a tour where there are any number of them.
fn fill_one_gap(chain: &Chain, found: &mut Found, seed: u64, budget: &Budget) -> Result<Obstacle, GaveUp> {
    let mut links = Links::new(chain, chain.graph.exits(), |id, slot| chain.suits(slot, id));
    let mut cover = Cover::new(&links, seed);
    if matches!(cover.complete(budget)?, Completion::Complete) {
        cover.search(chain, found, 16 * links.len() as u64, budget)?;
    }
    if found.is_full() {
        return Ok(Obstacle::searched());
    }
    drop(cover);
    if let Some(obstacle) = bottlenecks::tighten(chain, &mut links, budget)? {
        return Ok(obstacle);
    }
    let mut cover = Cover::new(&links, seed);
    let is_covered = matches!(cover.complete(budget)?, Completion::Complete);
    take_turns(chain, &links, None, found, budget, |found, effort| {
        if is_covered {
            cover.search(chain, found, effort, budget)?;
        }
        Ok(found.is_full())
    })
}

/// As [`search`], from candidates that the rules cannot narrow.
pub fn search_settled(
    candidates: &Candidates,
    found: &mut Found,
    seed: u64,
    budget: &Budget,
) -> Result<Obstacle, GaveUp> {
    let chain = &candidates.chain;
    let mut guesser = Guesser::new(candidates, seed, budget);
    if guesser.search(found, FIRST_EFFORT)? {
        return Ok(Obstacle::searched());
    }
    let mut links = Links::new(chain, candidates.open(), |id, slot| candidates.allows(id, slot));
    if let Some(obstacle) = bottlenecks::tighten(chain, &mut links, budget)? {
        return Ok(obstacle);
    }
    let mut router = Router::new(chain, candidates.open(), seed, budget)?;
    // The more cells there are to fill, the likelier it is that guessing has gone wrong near its root.
    let free = chain.free_cells().count() as u64;
    take_turns(chain, &links, Some(candidates), found, budget, |found, effort| {
        // A move takes several units. Once there is a solution, what is left is more often a proof.
        router.search(found, effort / if found.paths().is_empty() { 3 } else { 12 }, budget)?;
        Ok(found.is_full() || guesser.search(found, effort * 20_000 / free.max(64).pow(2))?)
    })
}

/// Alternates `other` with the SAT solver, in ever longer turns, until one says that it has ended.
/// The unit of effort is the time that the solver takes to deduce one value.
fn take_turns(
    chain: &Chain,
    links: &Links,
    candidates: Option<&Candidates>,
    found: &mut Found,
    budget: &Budget,
    mut other: impl FnMut(&mut Found, u64) -> Result<bool, GaveUp>,
) -> Result<Obstacle, GaveUp> {
    let clauses = Formula::size(links, candidates);
    let mut effort = FIRST_EFFORT;
    // The formula is written only once the other engines have had as long as that takes.
    loop {
        if other(found, effort)? {
            return Ok(Obstacle::searched());
        }
        if effort >= clauses.saturating_mul(2) {
            break;
        }
        effort *= 2;
    }
    let bytes = clauses.saturating_mul(BYTES_PER_CLAUSE);
    budget.fits(bytes)?;
    budget.meter().memory.fetch_max(bytes, Relaxed);
    let mut formula = Formula::new(links, candidates, budget)?;
    let mut conflicts = 1000u64;
    loop {
        let before = formula.work();
        if formula.search(chain, found, conflicts)? || other(found, formula.work() - before)? {
            return Ok(Obstacle::searched());
        }
        conflicts = conflicts.saturating_add(conflicts / 2);
    }
}
