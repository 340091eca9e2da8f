//! The stretches of a tour between its pinned steps: where each can go, and which to lay next.
//!
//! Legs affect each other only through the cells that they take, so any order gives the same count.

use std::collections::VecDeque;

use super::graph::Graph;
use super::store::Store;
use crate::{Budget, GaveUp};

/// A set of cell numbers.
#[derive(Clone)]
pub(super) struct CellSet(Vec<u32>);

#[inline]
pub(super) fn contains(set: &[u32], cell: usize) -> bool {
    set[cell / 32] >> (cell % 32) & 1 != 0
}

impl CellSet {
    pub(super) fn new(cells: usize) -> Self {
        Self(vec![0; cells.div_ceil(32)])
    }

    fn of(cells: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::new(cells);
        members.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.0
    }

    pub(super) fn assign(&mut self, words: &[u32]) {
        self.0.copy_from_slice(words);
    }

    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 32] |= 1 << (cell % 32);
    }

    #[inline]
    fn has(&self, cell: usize) -> bool {
        contains(&self.0, cell)
    }

    /// The members that are not in `other`.
    #[inline]
    fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        self.0.iter().zip(&other.0).enumerate().flat_map(|(index, (own, other))| {
            let mut word = own & !other;
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some(index * 32 + bit as usize)
            })
        })
    }
}

/// A leg that is still to lay.
struct Gap {
    from: Option<usize>,
    to: Option<usize>,
    cells: usize,
    /// The cells that it could take.
    region: Vec<usize>,
}

/// The leg being laid.
pub(super) struct Leg {
    /// The pin that it leaves, unless the tour has none.
    pub(super) from: Option<usize>,
    /// How many cells it takes.
    pub(super) cells: usize,
    /// The pin that it makes for, and the moves from each cell to there.
    to: Option<(usize, Vec<u32>)>,
    /// The cells that no later leg can take.
    due: CellSet,
    /// The cells that it could leave without a way in and out.
    watched: CellSet,
    /// The pins at which a later leg begins or ends.
    later_pins: CellSet,
    /// The later legs that end at no pin.
    later_tails: usize,
}

impl Leg {
    /// Whether the pin ahead is within `moves` moves of `cell`.
    #[inline]
    pub(super) fn arrives(&self, cell: usize, moves: usize) -> bool {
        self.to.as_ref().is_none_or(|(_, distances)| distances[cell] as usize <= moves)
    }

    /// False only if no tour continues from `head`, with `left` more cells to take on this leg.
    pub(super) fn is_viable(&self, graph: &Graph, covered: &CellSet, head: usize, left: usize) -> bool {
        if self
            .due
            .without(covered)
            .enumerate()
            .any(|(taken, cell)| taken == left || !self.arrives(cell, left))
        {
            return false;
        }
        let goal = self.to.as_ref().map(|to| to.0);
        let is_open = |cell: usize| {
            !covered.has(cell)
                || self.later_pins.has(cell)
                || (left > 0 && (cell == head || Some(cell) == goal))
        };
        let mut tails = self.later_tails + usize::from(goal.is_none() && left > 0);
        self.watched.without(covered).all(|cell| {
            match graph.neighbours(cell).filter(|&next| is_open(next)).take(2).count() {
                1 if tails > 0 => tails -= 1,
                0 | 1 => return false,
                _ => {}
            }
            true
        })
    }
}

/// The legs still to lay.
pub(super) struct Plan<'a> {
    graph: &'a Graph,
    pinned: CellSet,
    gaps: Vec<Gap>,
    /// For each cell, how many of the gaps could take it.
    claims: Vec<u32>,
    /// The cells that some leg already laid could have taken.
    touched: CellSet,
}

impl<'a> Plan<'a> {
    /// None if the pins plainly allow no tour.
    pub(super) fn new(
        graph: &'a Graph,
        pins: &[(usize, usize)],
        closed: bool,
        store: &Store,
    ) -> Result<Option<Self>, GaveUp> {
        let len = graph.len();
        let mut spans: Vec<_> =
            pins.array_windows().map(|[a, b]| (Some(a.1), Some(b.1), b.0 - a.0 - 1)).collect();
        match pins.first().zip(pins.last()) {
            Some((first, last)) if closed => {
                spans.push((Some(last.1), Some(first.1), len - last.0 + first.0 - 1))
            }
            Some((first, last)) => {
                spans.extend([(Some(first.1), None, first.0 - 1), (Some(last.1), None, len - last.0)])
            }
            None => spans.push((None, None, len)),
        }
        let pinned = CellSet::of(len, pins.iter().map(|pin| pin.1));
        let mut plan =
            Self { graph, pinned, gaps: Vec::new(), claims: vec![0; len], touched: CellSet::new(len) };
        for (from, to, cells) in spans {
            store.budget.check()?;
            if cells == 0 {
                if from.zip(to).is_some_and(|(from, to)| graph.neighbours(from).all(|next| next != to)) {
                    return Ok(None);
                }
                continue;
            }
            let [out, back] = [from, to].map(|pin| pin.map(|pin| plan.distances(pin, cells)));
            let moves = |distances: &Option<Vec<u32>>, cell: usize| {
                distances.as_ref().map_or(1, |all| all[cell].into())
            };
            let in_reach = |&cell: &usize| moves(&out, cell) + moves(&back, cell) <= cells as u64 + 1;
            let region: Vec<usize> =
                (0..len).filter(|&cell| !plan.pinned.has(cell)).filter(in_reach).collect();
            store.charge(size_of_val(&region[..]))?;
            region.iter().for_each(|&cell| plan.claims[cell] += 1);
            plan.gaps.push(Gap { from, to, cells, region });
        }
        Ok((0..len).all(|cell| plan.pinned.has(cell) || plan.claims[cell] > 0).then_some(plan))
    }

    pub(super) fn pinned(&self) -> &CellSet {
        &self.pinned
    }

    /// The moves from `pin` to each cell, around other pins; past `limit` they are all the largest number.
    fn distances(&self, pin: usize, limit: usize) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.graph.len()];
        let mut queue = VecDeque::from([(pin, 0)]);
        while let Some((cell, moves)) = queue.pop_front().filter(|&(_, moves)| (moves as usize) < limit) {
            for next in self.graph.neighbours(cell) {
                if !self.pinned.has(next) && distances[next] == u32::MAX {
                    distances[next] = moves + 1;
                    queue.push_back((next, moves + 1));
                }
            }
        }
        distances
    }

    /// States differ only in cells that both laid and later legs could take, so the next leg is
    /// the one that adds the fewest such cells for its length.
    pub(super) fn next_leg(&mut self, budget: &Budget) -> Result<Option<Leg>, GaveUp> {
        budget.check()?;
        let contested = |gap: &Gap| -> i64 {
            let change = |&cell: &usize| i64::from(self.claims[cell] > 1) - i64::from(self.touched.has(cell));
            gap.region.iter().map(change).sum()
        };
        let rank = |index: &usize| {
            let gap = &self.gaps[*index];
            contested(gap) + 2 * gap.cells as i64
        };
        let Some(best) = (0..self.gaps.len()).min_by_key(rank) else { return Ok(None) };
        let Gap { from, to, cells, region } = self.gaps.swap_remove(best);
        for &cell in &region {
            self.claims[cell] -= 1;
            self.touched.insert(cell);
        }
        let (graph, len) = (self.graph, self.graph.len());
        let used = region.iter().copied().chain(from).chain(to);
        Ok(Some(Leg {
            from,
            cells,
            to: to.map(|pin| (pin, self.distances(pin, cells))),
            due: CellSet::of(len, region.iter().copied().filter(|&cell| self.claims[cell] == 0)),
            watched: CellSet::of(len, used.flat_map(|cell| graph.neighbours(cell))),
            later_pins: CellSet::of(len, self.gaps.iter().flat_map(|gap| [gap.from, gap.to]).flatten()),
            later_tails: self.gaps.iter().filter(|gap| gap.to.is_none()).count(),
        }))
    }
}
