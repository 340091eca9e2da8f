//! The frontier sweep: chooses links one cell at a time, and merges the partial tours that look
//! alike from the cells still to come. A single board is swept from both sides, to meet in the middle.
//!
//! A state is a pattern (how many links each frontier cell has) and a pairing (which strand ends
//! belong together). What a step may do depends on the pattern alone, so it is decided once for
//! all of a pattern's pairings, and each of them then costs a table look-up and an addition.
//!
//! The states are those of Knuth's dynamic enumeration, in The Art of Computer Programming, pre-fascicle 8a.

mod bucket;
mod connectivity;
mod course;
mod division;
mod ends;
mod frontier;
mod join;
mod ledger;
mod orbits;
mod outlook;
mod packing;
pub(super) mod pairing;
mod pattern;
mod pile;
mod settling;
mod share;
mod shelf;
mod sieve;
mod stages;
mod step;
mod sums;
mod survey;
#[cfg(test)]
mod tests;
mod window;
mod worker;

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::layer::mix;
use super::needs::Forecast;
use super::order;
use super::store::Store;
use crate::GaveUp;
use crate::tour::Part;
use crate::tour::graph::{Graph, Id, Terms};
pub(super) use course::WIDEST;
use course::{Course, FORWARD};
use ends::Ends;
use ledger::Ledger;
use outlook::{CAREFUL_SURVEY, QUICK_SURVEY, Size, Surveyed};
use share::Share;
use shelf::Shelf;
use stages::Stages;

/// With fewer states than this in its forecast, a sweep is over before a join would pay.
const LEAST_FOR_HALVES: f64 = 1e9;
/// With more, it may be long enough to want the time left, or too large to be worth starting.
const LEAST_FOR_OUTLOOK: f64 = 1e10;
/// Bounds on the largest layer that an outlook makes for real.
const MOST_MADE_STATES: f64 = 1.2e7;
const LEAST_MADE_STATES: f64 = 1e5;
/// An outlook makes one state for so many of the rough forecast's, so that its cost keeps in step with the count's.
const COST_PER_MADE_STATE: f64 = 2e5;
/// Few outlooks are too high by this much.
const OUTLOOK_MARGIN: f64 = 5.0;

/// For each of `sizes`, in rising order, reports the tours of the first so many cells of `graph`.
/// The last size is the whole graph, and the first is at least 2 and takes in the pinned ends.
pub(super) fn run(
    terms: &Terms,
    graph: &Graph,
    sizes: &[usize],
    part: Part,
    store: &Store,
    mut report: impl FnMut(BigUint) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, GaveUp> {
    let reordered = OnceCell::new();
    let (course, numberings) = planned(terms, (graph, &reordered), sizes, part, store)?;
    follow(&course, part, store, &mut |count| report(count * numberings))
}

/// The course, and how many tours each set of links that it finds stands for. If it takes the cells of `graph`
/// in another order, that is kept in `reordered`.
fn planned<'a>(
    terms: &Terms,
    (graph, reordered): (&'a Graph, &'a OnceCell<Graph>),
    sizes: &'a [usize],
    part: Part,
    store: &Store,
) -> Result<(Course<'a>, u32), GaveUp> {
    let widest = order::widest(graph);
    if widest > WIDEST {
        return Err(too_wide(store));
    }
    let is_small = part == Part::WHOLE && order::cost(graph, store.budget)? < LEAST_FOR_HALVES;
    let middle = if sizes.len() > 1 || is_small { graph.len() as Id } else { order::middle(graph) };
    let (ends, numberings) = Ends::of(terms, graph);
    let course = Course::new(graph, ends, sizes, middle);
    if !course.has_two_halves() {
        return Ok((course, numberings));
    }
    // A symmetry can save work in three ways, of which the best comes first.
    let from_starts = |starts: Ends| {
        let pays = widest + starts.pinned().len() <= WIDEST && orbits::save_work(&starts, &course);
        pays.then(|| Course::new(graph, starts, sizes, middle))
    };
    let mut better = orbits::starts_of_one_colour(terms, &course).into_iter().find_map(from_starts);
    // A part owns some patterns of the cut, but not their partners.
    if better.is_none() && part == Part::WHOLE && course.ends.pinned().is_empty() {
        let twinned =
            order::twinned(terms, graph, store.budget)?.map(|graph| reordered.get_or_init(|| graph));
        better = twinned.map(|graph| Course::twinned(graph, course.ends.clone(), sizes));
        better = better.filter(|twins| twins.widest(FORWARD) <= WIDEST);
    }
    let better = better.or_else(|| orbits::starts_of_any_colour(terms, &course).and_then(from_starts));
    Ok((course_for(better.unwrap_or(course), part), numberings))
}

fn course_for(mut course: Course, part: Part) -> Course {
    // A cell has three numbers of links, so this many tell the parts apart.
    if let Some(digits) = (part.out_of() - 1).checked_ilog(3).filter(|_| course.has_two_halves()) {
        settling::settle_some(&mut course, digits as usize + 1);
    }
    course
}

fn follow(
    course: &Course,
    part: Part,
    store: &Store,
    report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, GaveUp> {
    let budget = store.budget;
    budget.meter().total.store(course.graph.len() as u64, Relaxed);
    let work_dir = budget.open_work_dir();
    let (ledger, finished) = Ledger::open(work_dir.map_or(0, |_| name(course, part)), work_dir)?;
    let flow = finished.into_iter().try_for_each(&mut *report);
    if flow.is_break() || ledger.reported == course.sizes.len() {
        return Ok(flow);
    }
    if let Some(work_dir) = work_dir.filter(|_| !ledger.is_begun()) {
        Ledger::discard_layers(work_dir);
        work_dir.commit(&ledger)?;
    }
    let share = division::share_of(course, part, budget)?;
    let cost = order::cost(course.graph, budget)?;
    let seconds = if cost < LEAST_FOR_OUTLOOK {
        Vec::new()
    } else {
        look_ahead(course, &share, cost, ledger.is_begun(), store)?
    };
    Stages::new(course, &share, Shelf::new(work_dir), ledger, seconds).run(store, report)
}

/// How long each step will take. It gives up at once if the layers cannot fit, unless the sweep is
/// already under way, or is a range, whose shorter boards may still be finished.
fn look_ahead(
    course: &Course,
    share: &Share,
    cost: f64,
    is_begun: bool,
    store: &Store,
) -> Result<Vec<f64>, GaveUp> {
    const BYTES_PER_MADE_STATE: f64 = 100.0;
    let most = (cost / COST_PER_MADE_STATE).min(store.budget.max_memory() as f64 / BYTES_PER_MADE_STATE);
    // A hopeless count is refused on a first glance, which takes little time or memory.
    let glance = (LEAST_MADE_STATES, OUTLOOK_MARGIN * OUTLOOK_MARGIN);
    let (surveyed, mut seconds) = (Surveyed::new(course, share, QUICK_SURVEY, store.budget)?, Vec::new());
    for (most, margin) in [glance, (most.clamp(LEAST_MADE_STATES, MOST_MADE_STATES), OUTLOOK_MARGIN)] {
        // With little memory even the first layers need batches, which an outlook does not have.
        let Ok(outlook) = surveyed.outlook(most, store) else { break };
        let needed = if is_begun || course.is_range() { 0 } else { (outlook.packed_bytes() / margin) as u64 };
        match store.budget.open_work_dir().map(|work_dir| work_dir.limit()) {
            Some(limit) if needed > limit => return Err(GaveUp::Disk { needed, limit }),
            Some(_) => {}
            None => store.budget.fits(needed)?,
        }
        seconds = outlook.seconds();
    }
    store.budget.check().map(|()| seconds)
}

/// What [`run`] will need.
pub(super) fn forecast(
    terms: &Terms,
    graph: &Graph,
    sizes: &[usize],
    part: Part,
    store: &Store,
) -> Result<Forecast, GaveUp> {
    // Beside its piles a sweep holds a batch or two, and its tables. A work folder holds parts of two piles.
    const SPARE_MEMORY: [f64; 2] = [8e6, 120e6];
    const SPARE_DISK: f64 = 1.2;
    let reordered = OnceCell::new();
    let (course, _) = planned(terms, (graph, &reordered), sizes, part, store)?;
    let share = division::share_of(&course, part, store.budget)?;
    let outlook =
        Surveyed::new(&course, &share, CAREFUL_SURVEY, store.budget)?.outlook(MOST_MADE_STATES, store)?;
    let largest =
        |figure: fn(Size) -> f64| outlook.layers.iter().flatten().copied().map(figure).fold(0.0, f64::max);
    let (packed, unpacked) = (outlook.packed_bytes(), largest(Size::unpacked_bytes));
    // A sweep from one side packs nothing while it has room, and holds a layer with part of the next.
    let whole = 1.5 * unpacked;
    let batches = (unpacked / 6.0).max(SPARE_MEMORY[1]).min(whole);
    let memory = if course.has_two_halves() { packed + batches } else { whole };
    Ok(Forecast {
        states: largest(|size| size.states).round(),
        memory: (memory + SPARE_MEMORY[0]).round(),
        disk: (packed * SPARE_DISK).round(),
        seconds: outlook.seconds().iter().sum(),
    })
}

/// Differs for any two sweeps whose layers could not stand in for each other.
fn name(course: &Course, part: Part) -> u64 {
    let Course { graph, ends, sizes, halves, .. } = course;
    let cell = |id: Id| {
        graph.neighbours(id).iter().map(|&next| next.into()).chain([graph.required_ways(id), u64::MAX])
    };
    let centres = halves.iter().flat_map(|half| half.iter().map(|&id| id.into()).chain([u64::MAX]));
    let rest = format!("{ends:?} {part} {sizes:?}").into_bytes().into_iter().map(u64::from);
    graph.ids().flat_map(cell).chain(centres).chain(rest).fold(0, mix)
}

/// The states of a frontier past [`WIDEST`] outnumber the addresses of any memory.
pub(super) fn too_wide(store: &Store) -> GaveUp {
    GaveUp::Memory { needed: u64::MAX, limit: store.budget.max_memory() }
}
