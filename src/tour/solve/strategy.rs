//! Which engine runs when. Effort is counted in steps, never in seconds, so results are repeatable.

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::candidates::{Candidates, Deducer, Rules};
use super::chain::Chain;
use super::cover::{Completion, Cover};
use super::formula::Formula;
use super::found::Found;
use super::links::Links;
use super::reroute::Router;
use super::{guess, knob, reasons};
use crate::tour::Obstacle;
use crate::{Budget, GaveUp};

/// Above this many cells, deduction is dear enough that local search goes first.
const MANY_CELLS: usize = 1024;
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
        return take_turns(chain, None, found, seed, budget);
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

/// As [`search`], from candidates that the rules cannot narrow.
pub fn search_settled(
    candidates: &Candidates,
    found: &mut Found,
    seed: u64,
    budget: &Budget,
) -> Result<Obstacle, GaveUp> {
    if guess::search(candidates, found, knob("GUESS", 50_000), &mut Rand32::new(seed), budget)? {
        return Ok(Obstacle::searched());
    }
    take_turns(&candidates.chain, Some(candidates), found, seed, budget)
}

/// Local search finds solutions where there are many; the SAT solver finds rare ones and proves
/// that there are no more. They take turns, each twice as long as the last.
fn take_turns(
    chain: &Chain,
    candidates: Option<&Candidates>,
    found: &mut Found,
    seed: u64,
    budget: &Budget,
) -> Result<Obstacle, GaveUp> {
    let links = match candidates {
        Some(state) => Links::new(chain, state.open(), |id, slot| state.allows(id, slot)),
        None => Links::new(chain, chain.graph.exits(), |id, slot| chain.suits(slot, id)),
    };
    let mut cover = Cover::new(&links, seed);
    let is_covered = match cover.complete(budget)? {
        Completion::Impossible(vertex) => {
            return Ok(reasons::too_few_links(chain, links.is_cell(vertex).then_some(vertex)));
        }
        Completion::Complete => true,
        Completion::Stalled => false,
    };
    let mut router = candidates.map(|state| Router::new(chain, state.open(), seed, budget)).transpose()?;
    let clauses = Formula::size(&links, candidates);
    let mut formula = None;
    let mut effort = knob("EFF", 1000);
    loop {
        match &mut router {
            Some(router) => router.search(found, effort * knob("LS", 4), budget)?,
            None if is_covered => cover.search(chain, found, effort * 16, budget)?,
            None => {}
        }
        if found.is_full() {
            return Ok(Obstacle::searched());
        }
        // Writing the formula down should cost no more than local search already has.
        if formula.is_none() && effort * knob("LAZY", 32) >= clauses {
            let bytes = clauses.saturating_mul(BYTES_PER_CLAUSE);
            budget.fits(bytes)?;
            budget.meter().memory.fetch_max(bytes, Relaxed);
            formula = Some(Formula::new(&links, candidates, budget)?);
            if knob("LOG", 0) > 0 {
                eprintln!("clauses {clauses}");
            }
        }
        if let Some(formula) = &mut formula
            && formula.search(chain, found, effort * knob("SAT", 4) / 4, budget)?
        {
            return Ok(Obstacle::searched());
        }
        effort = effort.saturating_mul(2).min(1 << 40);
    }
}
