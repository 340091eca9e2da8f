//! Where one part of a listing ends and the next begins.
//!
//! A bounded sample of openings is grown a step at a time and thinned evenly, always in move order.
//! It ends as a near-uniform sample of the tours, whose quantiles are the borders. Any borders in
//! order give a correct split; the sample only makes it even. It uses no clock and no floating point.

use oorandom::Rand32;

use super::graph::Graph;
use crate::tour::Part;
use crate::{Budget, GaveUp};

const DEEPEST: usize = 64;

/// A stretch of the listing. Each border is an opening: a start, then each move's rank among its cell's neighbours.
#[derive(Default)]
pub(super) struct Bounds {
    /// The tours that begin so are the first inside.
    pub(super) lower: Vec<u32>,
    /// The tours that begin so are the first beyond.
    pub(super) upper: Option<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct Opening {
    start: u32,
    /// The cell that has to be last, once one has been passed by.
    last: Option<u32>,
    /// Entry 0 is unused, so that a move's index is its place in the path.
    ranks: [u8; DEEPEST],
}

pub(super) fn bounds(graph: &Graph, part: Part, budget: &Budget) -> Result<Bounds, GaveUp> {
    if part == Part::WHOLE {
        return Ok(Bounds::default());
    }
    let size = (64 * part.out_of() as usize).clamp(1 << 10, 1 << 20);
    let (sample, depth) = sample(graph, size, budget)?;
    let border = |index: u64| {
        let opening = sample.get((index * sample.len() as u64 / part.out_of()) as usize);
        // With no opening at all, the first part is the whole, empty, listing.
        opening.map_or(vec![graph.len() as u32], |opening| {
            std::iter::once(opening.start)
                .chain(opening.ranks[1..depth].iter().map(|&rank| rank.into()))
                .collect()
        })
    };
    Ok(Bounds {
        lower: if part.index() == 0 { Vec::new() } else { border(part.index()) },
        upper: (part.index() + 1 < part.out_of()).then(|| border(part.index() + 1)),
    })
}

/// At most `size` openings in move order, and how many cells each has.
fn sample(graph: &Graph, size: usize, budget: &Budget) -> Result<(Vec<Opening>, usize), GaveUp> {
    let starts = (0..graph.len() as u32).filter(|&cell| graph.allows(0, cell));
    let mut openings: Vec<Opening> =
        starts.map(|start| Opening { start, last: None, ranks: [0; DEEPEST] }).collect();
    let mut walker = Walker { graph, path: Vec::new(), visited: vec![false; graph.len()] };
    let mut random = Rand32::new(0);
    for depth in 1..DEEPEST.min(graph.len()) {
        budget.fits((openings.len() * size_of::<Opening>() * 3) as u64)?;
        let mut children = Vec::new();
        for (parent, opening) in openings.iter().enumerate() {
            if parent.is_multiple_of(1024) {
                budget.check()?;
            }
            walker.moves(opening, depth, |rank, last| children.push((parent as u32, rank, last)));
        }
        if children.is_empty() {
            return Ok((openings, depth));
        }
        let (total, kept) = (children.len() as u64, size.min(children.len()) as u64);
        let survivor = |index: u64| {
            // One from each of `kept` equal stretches; every one when there is room for all.
            let jitter = if total > kept { random.rand_range(0..total as u32) } else { 0 };
            let (parent, rank, last) = children[((index * total + u64::from(jitter)) / kept) as usize];
            let mut child = Opening { last, ..openings[parent as usize] };
            child.ranks[depth] = rank;
            child
        };
        openings = (0..kept).map(survivor).collect();
    }
    Ok((openings, DEEPEST.min(graph.len())))
}

struct Walker<'a> {
    graph: &'a Graph,
    path: Vec<u32>,
    visited: Vec<bool>,
}

impl Walker<'_> {
    /// Reports each move from the end of `opening` that leaves at most one dead end behind.
    fn moves(&mut self, opening: &Opening, depth: usize, mut report: impl FnMut(u8, Option<u32>)) {
        let Self { graph, path, visited } = self;
        path.drain(..).for_each(|cell| visited[cell as usize] = false);
        let mut head = opening.start;
        path.push(head);
        for &rank in &opening.ranks[1..depth] {
            head = graph.neighbours(head)[usize::from(rank)];
            path.push(head);
        }
        path.iter().for_each(|&cell| visited[cell as usize] = true);

        let free_around =
            |cell: u32| graph.neighbours(cell).iter().copied().filter(|&next| !visited[next as usize]);
        let weak: Vec<u32> = free_around(head).filter(|&cell| free_around(cell).count() < 2).collect();
        for (rank, &next) in (0..).zip(graph.neighbours(head)) {
            let mut passed_by = weak.iter().copied().filter(|&cell| cell != next);
            let last = opening.last.or_else(|| passed_by.next());
            let is_viable =
                passed_by.all(|cell| Some(cell) == last) && last.is_none_or(|cell| graph.may_end(path, cell));
            let is_too_soon = last == Some(next) && depth + 1 < graph.len();
            if is_viable && !is_too_soon && !visited[next as usize] && graph.allows(depth, next) {
                report(rank, last);
            }
        }
    }
}
