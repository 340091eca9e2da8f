//! Which engine runs when. Effort is counted in steps, never in seconds, so results are repeatable.

use std::sync::atomic::Ordering::Relaxed;

use super::backtracking::Guesser;
use super::candidates::{Candidates, Deducer, Deductions};
use super::chain::Chain;
use super::cover::{Completion, Cover};
use super::formula::Formula;
use super::found::Found;
use super::links::Links;
use super::local_search::Router;
use super::ordered::OrderedSearch;
use super::territories::TerritorySearch;
use super::{bottlenecks, reasons, segment_exchange};
use crate::tour::Obstacle;
use crate::{Budget, GaveUp};

/// Above this many cells, deduction is dear enough that local search goes first.
const MANY_CELLS: usize = 1024;
/// Above this many, local search takes seconds to place a few pins.
const LARGE_BOARD: usize = 2500;
/// The first turn of each engine: a few milliseconds.
const FIRST_EFFORT: u64 = 50_000;
/// What the SAT solver holds for each clause written, with room for those that it learns.
const BYTES_PER_CLAUSE: u64 = 160;
/// Local search goes first only where the gaps are longer than this on average.
const LONG_GAP: usize = 16;
/// Its turn is then this many moves for each cell, or one for each word that deduction would hold.
const FIRST_MOVES_PER_CELL: u64 = 200;
/// Patching usually succeeds within this much effort for each cell, and the bottlenecks cost more.
const FIRST_PATCHING_PER_CELL: u64 = 16;
/// It nearly always does within this much.
const PATCHING_PER_CELL: u64 = 400;
/// The effort charged for a move of local search. Once there is a solution, what is left is more
/// often a proof, which local search cannot give.
const EFFORT_PER_MOVE: u64 = 3;
const EFFORT_PER_LATER_MOVE: u64 = 12;
/// Backtracking gets this share of the effort, divided by the square of the empty cells (counted as
/// at least `FEW_CELLS`): the more there are, the likelier it is to have gone wrong near its root.
const BACKTRACKING_SHARE: u64 = 20_000;
const FEW_CELLS: u64 = 64;
/// It gets this many times as much when it is the only engine that sees a wall cut the board in two.
const SEPARATING_FAVOUR: u64 = 8;
/// The passes that the search by territories makes before any other engine starts, and for each unit of effort.
const FIRST_PASSES: u64 = 20_000;
const PASSES_PER_EFFORT: u64 = 2;
/// The SAT solver's first turn. Each is half as long again as the last.
const FIRST_CONFLICTS: u64 = 1000;

/// Tours whose pins are shifted into place, before other engines take over.
const SHIFTED_TOURS: u64 = 4;

/// Which solutions a search should give, where there are many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    /// Those that release 0.1.0 gave for this seed. People have stored seeds, so no new engine may come first.
    Seeded(u64),
    /// Those that the release gave without a seed, except on a board so large that it took seconds.
    Usual,
    /// Any, as when the question is only whether there is one.
    Any(u64),
}

impl Wish {
    /// A user's seed. The engines' seed 0 is that of no seed at all.
    pub fn of_seed(seed: u64) -> Self {
        Self::Seeded(seed.wrapping_add(1))
    }
}

/// Searches until `found` is full or holds every solution. If none exists, the result is the reason.
pub fn search(chain: &Chain, found: &mut Found, wish: Wish, budget: &Budget) -> Result<Obstacle, GaveUp> {
    let (seed, rules, shifts) = match wish {
        Wish::Seeded(seed) => (seed, Deductions::Links, false),
        Wish::Usual => (0, Deductions::Links, chain.len() > LARGE_BOARD),
        Wish::Any(seed) => (seed, Deductions::Separators, true),
    };
    if let Some(obstacle) = reasons::plain_fault(chain, budget)? {
        return Ok(obstacle);
    }
    let gaps = chain.gaps().len();
    if gaps == 0 {
        found.add(chain.path());
        return Ok(Obstacle::searched());
    }
    if gaps == 1 && chain.is_ordered() {
        return follow_order(chain, found, seed, budget);
    }
    if gaps == 1 {
        return fill_one_gap(chain, found, seed, budget);
    }
    let cells = chain.len();
    if cells > MANY_CELLS && cells > LONG_GAP * gaps {
        if shifts && !chain.is_ordered() {
            shift_pins(chain, found, seed, budget)?;
        }
        if found.is_full() {
            return Ok(Obstacle::searched());
        }
        let moves =
            (cells as u64 * FIRST_MOVES_PER_CELL).max(Candidates::bytes(cells) / size_of::<u64>() as u64);
        Router::new(chain, &chain.all_ways(), seed, budget)?.search(found, moves, budget)?;
        if found.is_full() {
            return Ok(Obstacle::searched());
        }
    }
    let mut territories =
        matches!(wish, Wish::Any(_)).then(|| TerritorySearch::new(chain, seed, budget)).flatten();
    if let Some(territories) = &mut territories
        && territories.search(found, FIRST_PASSES, budget)?
    {
        return Ok(Obstacle::searched());
    }
    budget.fits(2 * Candidates::bytes(cells))?;
    let mut candidates = Candidates::new(chain, budget)?;
    let mut deducer = Deducer::new(chain.graph, rules, budget);
    deducer.wake_all();
    match deducer.settle(&mut candidates)? {
        Some(conflict) => Ok(reasons::of_conflict(chain, conflict)),
        None => search_settled(&candidates, territories, found, rules, seed, budget),
    }
}

/// With one gap only the links matter. Merging loops finds a tour where there are any number of them.
fn fill_one_gap(chain: &Chain, found: &mut Found, seed: u64, budget: &Budget) -> Result<Obstacle, GaveUp> {
    let mut links = Links::new(chain, &chain.all_ways(), |id, slot| chain.suits(slot, id));
    let mut cover = Cover::new(&links, seed);
    if matches!(cover.complete(budget)?, Completion::Complete) {
        cover.search(chain, found, FIRST_PATCHING_PER_CELL * links.len() as u64, budget)?;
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

/// Patches together tours that obey only the pins at the ends, and shifts the others into place.
pub(super) fn shift_pins(chain: &Chain, found: &mut Found, seed: u64, budget: &Budget) -> Result<(), GaveUp> {
    for turn in 0..SHIFTED_TOURS {
        if found.is_full() {
            break;
        }
        let (mut ends, seed) = (chain.without_inner_pins(), seed.wrapping_add(turn));
        // A loose end is slow to find its way to a pin, so every other tour has it there from the start.
        if turn % 2 == 0 && !chain.closed {
            segment_exchange::tether_ends(chain, &mut ends);
        }
        let links = Links::new(&ends, &ends.all_ways(), |id, slot| ends.suits(slot, id));
        let (mut cover, mut loose) = (Cover::new(&links, seed), Found::new(&ends, 1));
        if matches!(cover.complete(budget)?, Completion::Complete) {
            cover.search(&ends, &mut loose, PATCHING_PER_CELL * links.len() as u64, budget)?;
        }
        let Some(mut path) = loose.paths().first().cloned() else { continue };
        path.rotate_left(chain.offset);
        if !chain.suits(0, path[0]) {
            path.reverse();
        }
        if let Some(path) = segment_exchange::shift_pins(chain, path, seed, budget)? {
            found.add(&path);
        }
    }
    Ok(())
}

/// With one gap and checkpoints, as in Zip, the links matter and so does the leg that each is on.
fn follow_order(chain: &Chain, found: &mut Found, seed: u64, budget: &Budget) -> Result<Obstacle, GaveUp> {
    let mut ordered = OrderedSearch::new(chain, seed);
    let has_ended = ordered.search(found, FIRST_EFFORT, budget)?;
    if has_ended && !found.paths().is_empty() {
        return Ok(Obstacle::searched());
    }
    let mut links = Links::new(chain, &chain.all_ways(), |id, slot| chain.suits(slot, id));
    let obstacle = bottlenecks::tighten(chain, &mut links, budget)?;
    if has_ended || obstacle.is_some() {
        return Ok(obstacle.unwrap_or_else(Obstacle::searched));
    }
    take_turns(chain, &links, None, found, budget, |found, effort| ordered.search(found, effort, budget))
}

/// As [`search`], from candidates that the rules cannot narrow.
pub fn search_settled(
    candidates: &Candidates,
    mut territories: Option<TerritorySearch>,
    found: &mut Found,
    rules: Deductions,
    seed: u64,
    budget: &Budget,
) -> Result<Obstacle, GaveUp> {
    let chain = &candidates.chain;
    let mut guesser = Guesser::new(candidates, rules, seed, budget);
    if guesser.search(found, FIRST_EFFORT)? {
        return Ok(Obstacle::searched());
    }
    let mut links = Links::new(chain, candidates.open(), |id, slot| candidates.allows(id, slot));
    if let Some(obstacle) = bottlenecks::tighten(chain, &mut links, budget)? {
        return Ok(obstacle);
    }
    let router = territories.is_none().then(|| Router::new(chain, candidates.open(), seed, budget));
    let mut router = router.transpose()?;
    let free = chain.free_cells().count() as u64;
    take_turns(chain, &links, Some(candidates), found, budget, |found, effort| {
        let mut share = BACKTRACKING_SHARE;
        if let Some(territories) = &mut territories
            && territories.search(found, effort * PASSES_PER_EFFORT, budget)?
        {
            return Ok(true);
        }
        if let Some(router) = &mut router {
            router.search(found, moves_for(effort, found), budget)?;
            if rules == Deductions::Separators {
                guesser.restart();
                share *= SEPARATING_FAVOUR;
            }
        }
        Ok(found.is_full() || guesser.search(found, effort * share / free.max(FEW_CELLS).pow(2))?)
    })
}

fn moves_for(effort: u64, found: &Found) -> u64 {
    effort / if found.paths().is_empty() { EFFORT_PER_MOVE } else { EFFORT_PER_LATER_MOVE }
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
    let clauses = Formula::size(chain, links, candidates);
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
    let mut formula = Formula::new(chain, links, candidates, budget)?;
    let mut conflicts = FIRST_CONFLICTS;
    loop {
        let before = formula.work();
        if formula.search(chain, found, conflicts, budget)? || other(found, formula.work() - before)? {
            return Ok(Obstacle::searched());
        }
        conflicts = conflicts.saturating_add(conflicts / 2);
    }
}
