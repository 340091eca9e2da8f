//! The ways to cut a job's rectangle in two.

use oorandom::Rand32;

use super::job::Job;
use crate::Cell;
use crate::tour::Area;

/// Cuts fall on multiples of this where they can, so that few kinds of part arise.
const PITCH: usize = 8;
/// A seed moves the cuts of sides up to this long. Moving longer ones would leave nothing to share.
const LONGEST_VARIED: usize = 32;
/// How many cuts are tried across each side.
const TRIES: usize = 8;
/// How much of a cut's length is examined for moves across it.
const SEAM: usize = 8;
/// No piece here moves further than this.
const REACH: usize = 2;

pub(super) struct Cut {
    /// The part that holds the start.
    pub(super) near: Area,
    pub(super) far: Area,
    /// The cells of the near part that the path may leave it from.
    pub(super) seam: Area,
}

impl Cut {
    /// The cuts worth trying, best first. There are none if the job is small enough to search.
    pub(super) fn all(job: Job, mut variety: Option<&mut Rand32>) -> Vec<Self> {
        let mut cuts = Vec::new();
        let upright_first = job.cols >= job.rows;
        for upright in [upright_first, !upright_first] {
            let (length, breadth) = if upright { (job.cols, job.rows) } else { (job.rows, job.cols) };
            let shortest = job.walker.shortest_part(breadth);
            if length < 2 * shortest {
                continue;
            }
            let last = length - shortest;
            let (best, seam_from) =
                match variety.as_deref_mut().filter(|_| length.max(breadth) <= LONGEST_VARIED) {
                    Some(random) => (
                        shortest + below(random, last - shortest + 1),
                        below(random, breadth.saturating_sub(SEAM) + 1),
                    ),
                    None => (((length + PITCH) / (2 * PITCH) * PITCH).clamp(shortest, last), 0),
                };
            let outwards =
                (0..TRIES).flat_map(|distance| [best + distance, best.saturating_sub(distance + 1)]);
            let places = outwards.filter(|at| (shortest..=last).contains(at)).take(TRIES);
            cuts.extend(places.map(|at| {
                let area = |along, across| match upright {
                    true => Area { rows: across, cols: along },
                    false => Area { rows: along, cols: across },
                };
                let (before, after) = (area(0..at, 0..breadth), area(at..length, 0..breadth));
                let (near, far) = if before.contains(job.start) { (before, after) } else { (after, before) };
                Self {
                    seam: near.overlap(&area(at - REACH..at + REACH, seam_from..seam_from + SEAM)),
                    near,
                    far,
                }
            }));
        }
        cuts
    }

    /// The moves from the seam to the far part.
    pub(super) fn crossings(&self, job: Job) -> impl Iterator<Item = (Cell, Cell)> {
        let moves_from = move |from: Cell| {
            job.walker
                .steps()
                .iter()
                .filter_map(move |&step| Some((from, from.moved(step, job.rows, job.cols)?)))
        };
        let moves = self.seam.cells().flat_map(moves_from);
        moves.filter(move |&(from, to)| self.far.contains(to) && job.holds(from) && job.holds(to))
    }
}

/// A number from 0 up to `bound`, which is at most a board's side.
pub(super) fn below(random: &mut Rand32, bound: usize) -> usize {
    random.rand_range(0..bound as u32) as usize
}
