//! Routes a rectangle by halving it. Each kind of part is routed once and then shared, so the
//! work grows only with the logarithm of the board's size.

use std::sync::Arc;

use oorandom::Rand32;
use rustc_hash::FxHashMap;

use super::cut::{Cut, below};
use super::job::{Job, Miss, Walker};
use super::search::{MOST_CELLS, Search};
use crate::Cell;
use crate::tour::{Route, Stretch};

/// The choices after which a search is abandoned. A block usually takes fewer than it has cells.
const EFFORT: u64 = 100_000;
/// From this length, each half of four lines has a path between any two cells of opposite colour.
const SHORTEST_HALVED: usize = 7;

type Routed = Result<Arc<Route>, Miss>;

pub(super) struct Planner {
    known: FxHashMap<Job, Routed>,
    random: Rand32,
    is_seeded: bool,
    /// The moves that its searches have chosen.
    pub(super) choices: u64,
}

impl Planner {
    pub(super) fn new(seed: Option<u64>) -> Self {
        let random = seed.map_or_else(|| Rand32::new_inc(0, 0), Rand32::new);
        Self { known: FxHashMap::default(), random, is_seeded: seed.is_some(), choices: 0 }
    }

    /// The source of choices that only a seed should disturb.
    pub(super) fn variety(&mut self) -> Option<&mut Rand32> {
        self.is_seeded.then_some(&mut self.random)
    }

    pub(super) fn jobs(&self) -> u64 {
        self.known.len() as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        self.known.values().flatten().map(|route| route.bytes() as u64).sum()
    }

    pub(super) fn route(&mut self, job: Job) -> Routed {
        if !job.is_plausible() {
            return Err(Miss::Impossible);
        }
        if let Some(routed) = self.known.get(&job) {
            return routed.clone();
        }
        let routed = match self.divide(job) {
            Some(stretches) => Ok(Route::joined(job.rows, job.cols, stretches)),
            None => self.search(job),
        };
        self.known.entry(job).or_insert(routed.map(Arc::new)).clone()
    }

    fn search(&mut self, job: Job) -> Result<Route, Miss> {
        match job.rows * job.cols {
            1 => Ok(Route::block(1, 1, [job.start].into_iter())),
            ..=MOST_CELLS => {
                let mut search = Search::new(job);
                let path = search.run(EFFORT, &mut self.random);
                self.choices += search.choices;
                Ok(Route::block(job.rows, job.cols, path?.into_iter()))
            }
            _ => Err(Miss::Unsolved),
        }
    }

    fn divide(&mut self, job: Job) -> Option<Vec<Stretch>> {
        let (breadth, length) = (job.rows.min(job.cols), job.rows.max(job.cols));
        if job.walker == Walker::Knight && breadth == 4 && length >= SHORTEST_HALVED {
            return self.half_then_half(job);
        }
        let cuts = Cut::all(job, self.variety());
        cuts.iter().find_map(|cut| {
            if cut.far.contains(job.end) { self.cross(job, cut) } else { self.detour(job, cut) }
        })
    }

    /// The ends lie in different parts: covers the near part, crosses, and covers the far one.
    fn cross(&mut self, job: Job, cut: &Cut) -> Option<Vec<Stretch>> {
        cut.crossings(job).find_map(|(exit, entry)| {
            let (first, second) =
                (job.within(&cut.near, job.start, exit), job.within(&cut.far, entry, job.end));
            let [first, second] = self.both(first, second)?;
            Some(vec![Stretch::whole(first, cut.near.origin()), Stretch::whole(second, cut.far.origin())])
        })
    }

    /// The ends lie in the near part: covers it, but replaces one move by a trip round the far part.
    fn detour(&mut self, job: Job, cut: &Cut) -> Option<Vec<Stretch>> {
        // A trip that replaces a change of colour has an even number of cells.
        if job.walker != Walker::King && cut.far.size() % 2 == 1 {
            return None;
        }
        let host = self.route(job.within(&cut.near, job.start, job.end)).ok()?;
        let origin = cut.near.origin();
        let mut numbers = vec![0; cut.seam.size()];
        host.number(&cut.seam.seen_from(&cut.near), &mut numbers);
        let crossings: Vec<(usize, Cell)> =
            cut.crossings(job).map(|(from, to)| (numbers[cut.seam.index(from)] as usize, to)).collect();
        crossings.iter().find_map(|&(step, entry)| {
            let mut returns = crossings.iter().filter(|&&(next, _)| next == step + 1);
            let trip = returns.find_map(|&(_, exit)| self.route(job.within(&cut.far, entry, exit)).ok())?;
            let of_host = |steps| Stretch { route: host.clone(), origin, steps };
            Some(vec![of_host(0..step), Stretch::whole(trip, cut.far.origin()), of_host(step..host.len())])
        })
    }

    /// A knight on four lines changes halves once, by a move between the two inner lines.
    fn half_then_half(&mut self, job: Job) -> Option<Vec<Stretch>> {
        let half = Job { walker: Walker::HalfKnight, ..job };
        let (length, lies_down) = (job.rows.max(job.cols), job.rows < job.cols);
        let along = self.variety().map_or(0, |random| below(random, length - 2));
        let cell = |line, along| if lies_down { Cell::new(line, along) } else { Cell::new(along, line) };
        let (one, other) = (cell(1, along), cell(2, along + 2));
        let (exit, entry) = if half.holds(one) { (one, other) } else { (other, one) };
        let halves = self.both(Job { end: exit, ..half }, Job { start: entry, ..half })?;
        Some(halves.map(|route| Stretch::whole(route, Cell::default())).into())
    }

    fn both(&mut self, first: Job, second: Job) -> Option<[Arc<Route>; 2]> {
        if !second.is_plausible() {
            return None;
        }
        Some([self.route(first).ok()?, self.route(second).ok()?])
    }
}
