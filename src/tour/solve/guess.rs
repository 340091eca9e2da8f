//! Depth-first search over candidates: try a cell in a slot, deduce, and on a conflict rule it out.

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::candidates::{Candidates, Conflict, Deducer, Rules};
use super::found::Found;
use super::graph::Id;
use crate::{Budget, GaveUp};

/// The most that the states awaiting a second try may hold.
const STACK_BYTES: u64 = 32 << 20;

/// Whether the search ended, with `found` full or nothing left to try, within `effort` revisions.
pub fn search(
    root: &Candidates,
    found: &mut Found,
    effort: u64,
    random: &mut Rand32,
    budget: &Budget,
) -> Result<bool, GaveUp> {
    let graph = root.chain.graph;
    let mut deducer = Deducer::new(graph, Rules::Links, budget);
    let mut blame = vec![1; graph.len()];
    let mut waiting = Vec::new();
    let mut state = root.clone();
    loop {
        let conflict = deducer.settle(&mut state)?;
        if conflict.is_none() && !state.is_solved() {
            let held = (waiting.len() as u64 + 2) * Candidates::bytes(graph.len());
            if deducer.work > effort || held > STACK_BYTES || budget.fits(held).is_err() {
                return Ok(false);
            }
            let (id, slot) = choose(&state, &blame, found, random);
            waiting.push((state.clone(), id, slot));
            deducer.place(&mut state, id, slot);
            budget.meter().placements.fetch_add(1, Relaxed);
            continue;
        }
        match conflict {
            Some(Conflict::Cell(id)) => blame[id as usize] += 1,
            Some(Conflict::Slot(_)) => {}
            None => found.add(state.chain.path()),
        }
        let Some((earlier, id, slot)) = waiting.pop().filter(|_| !found.is_full()) else { return Ok(true) };
        blame[id as usize] += 1;
        state = earlier;
        deducer.forbid(&mut state, id, slot);
    }
}

/// Picks the cell with the fewest slots for the conflicts that it has caused.
fn choose(state: &Candidates, blame: &[u64], found: &Found, random: &mut Rand32) -> (Id, usize) {
    let chain = &state.chain;
    let urgency = |&id: &Id| (blame[id as usize] << 16) / u64::from(state.count(id));
    let id = chain.free_cells().max_by_key(urgency).expect("an unsolved puzzle has a free cell");
    // A second solution is usually much like the first.
    let as_before =
        found.paths().first().and_then(|path| state.slots(id).find(|&slot| path[chain.step(slot) - 1] == id));
    let slot = as_before.or_else(|| state.slots(id).nth(random.rand_range(0..state.count(id)) as usize));
    (id, slot.expect("a settled cell has a slot"))
}
