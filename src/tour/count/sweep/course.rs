//! The course of a sweep: which links each step chooses, and in which half.
//!
//! A cell's *star* is its moves to later cells, and to the hub if it may be an end. A step chooses
//! the links of one star. The first half takes the early stars forwards, and the second half takes
//! the rest backwards. The cells that have moves in both halves are the *cut*.
//!
//! Where a symmetry reverses the order, a move can instead belong to the star of whichever cell is farther from
//! the middle. The halves are then *twins*, and the first one's sweep serves for both.

use super::ends::Ends;
use crate::tour::graph::{Graph, Id};

/// The most cells of a frontier: a bit each, beside the hub's and those of two pinned ends.
pub(in crate::tour::count) const WIDEST: usize = 61;

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

#[cfg_attr(test, derive(Clone))]
pub(super) struct Course<'a> {
    pub(super) graph: &'a Graph,
    pub(super) ends: Ends,
    /// The boards are the first so many cells, for each of these sizes, in rising order.
    pub(super) sizes: &'a [usize],
    /// The least and greatest lead of light cells over dark, if every move changes colour.
    pub(super) leads: Option<[i64; 2]>,
    /// The first cell whose star is in the second half.
    pub(super) middle: Id,
    pub(super) has_twin_halves: bool,
    /// The centres of each half's steps, in turn. A twin has none of its own.
    pub(super) halves: [Vec<Id>; 2],
    /// By centre, its place in its half.
    turns: Vec<u32>,
}

impl<'a> Course<'a> {
    /// A range has only a first half, so its `middle` is past the last cell.
    pub(super) fn new(graph: &'a Graph, ends: Ends, sizes: &'a [usize], middle: Id) -> Self {
        Self::laid_out(graph, ends, sizes, middle, false)
    }

    /// For a graph that is the same in reverse order, with no move between two twins, and no pinned end.
    pub(super) fn twinned(graph: &'a Graph, ends: Ends, sizes: &'a [usize]) -> Self {
        Self::laid_out(graph, ends, sizes, graph.len() as Id / 2, true)
    }

    fn laid_out(graph: &'a Graph, ends: Ends, sizes: &'a [usize], middle: Id, has_twin_halves: bool) -> Self {
        let mut course = Self {
            graph,
            ends,
            sizes,
            leads: None,
            middle,
            has_twin_halves,
            halves: Default::default(),
            turns: vec![0; graph.len()],
        };
        let alternates =
            |cell| graph.neighbours(cell).iter().all(|&next| course.sign(next) != course.sign(cell));
        if graph.ids().all(alternates) {
            let (mut lead, mut leads) = (0, [i64::MAX, i64::MIN]);
            for cell in graph.ids() {
                lead += course.sign(cell);
                if sizes.binary_search(&(cell as usize + 1)).is_ok() {
                    leads = [leads[0].min(lead), leads[1].max(lead)];
                }
            }
            course.leads = Some(leads);
        }
        // A cell with no moves at all gets a step too, which finds that it has no links.
        let needs_a_step = |&cell: &Id| {
            let has_a_star = course.later(cell).next().is_some() || course.may_end(cell);
            course.is_range() || has_a_star || graph.neighbours(cell).is_empty()
        };
        let (early, late) = (0..middle, (middle..graph.len() as Id).rev().filter(|_| !has_twin_halves));
        course.halves = [early.filter(needs_a_step).collect(), late.filter(needs_a_step).collect()];
        if course.has_two_halves() {
            course.halves[FORWARD] = course.with_lone_stars_early();
        }
        [FORWARD, BACKWARD].into_iter().for_each(|half| course.reorder(half, &[]));
        course
    }

    /// The first half's centres. A star that has only the move to the hub adds few states but copies them all,
    /// so it is taken as soon as its centre is reached, when the layers are smaller.
    fn with_lone_stars_early(&self) -> Vec<Id> {
        let mut centres = self.halves[FORWARD].clone();
        centres.sort_by_cached_key(|&centre| match self.later(centre).next() {
            Some(_) => (centre, true),
            None => (self.stars_at(centre).min().unwrap_or(centre), false),
        });
        centres
    }

    /// Ends `half` with the same steps as before, but in the order of `last`.
    /// It stays as it was if that would make a frontier too wide.
    pub(super) fn try_order(&mut self, half: usize, last: &[Id]) {
        let before = self.halves[half][self.halves[half].len() - last.len()..].to_vec();
        self.reorder(half, last);
        if self.widest(half) + self.ends.pinned().len().saturating_sub(2) > WIDEST {
            self.reorder(half, &before);
        }
    }

    fn reorder(&mut self, half: usize, last: &[Id]) {
        let centres = &mut self.halves[half];
        centres.splice(centres.len() - last.len().., last.iter().copied());
        for (turn, &centre) in (0..).zip(&*centres) {
            self.turns[centre as usize] = turn;
        }
    }

    /// The most cells that a frontier holds at once.
    pub(super) fn widest(&self, half: usize) -> usize {
        let mut changes = vec![0isize; self.halves[half].len() + 1];
        for cell in self.graph.ids() {
            let turns = || self.turns_at(half, cell);
            let Some((first, last)) = turns().min().zip(turns().max()) else { continue };
            changes[first] += 1;
            changes[last + 1] -= isize::from(turns().count() == self.stars_at(cell).count());
        }
        changes.into_iter().fold((0, 0), |(now, most), change| (now + change, most.max(now + change))).1
            as usize
    }

    pub(super) fn is_range(&self) -> bool {
        self.sizes.len() > 1
    }

    pub(super) fn has_two_halves(&self) -> bool {
        (self.middle as usize) < self.graph.len()
    }

    /// 1 for a light cell and -1 for a dark one.
    pub(super) fn sign(&self, cell: Id) -> i64 {
        1 - 2 * self.graph.cell(cell).colour() as i64
    }

    pub(super) fn may_end(&self, cell: Id) -> bool {
        // The signs of a tour's two ends add up to twice its board's lead.
        let suits = |other: i64| {
            self.leads.is_none_or(|[least, most]| (2 * least..=2 * most).contains(&(self.sign(cell) + other)))
        };
        match self.ends {
            Ends::Loop | Ends::Both(..) | Ends::Closing(..) => false,
            Ends::Free => suits(1) || suits(-1),
            Ends::Among(ref starts, barred) => {
                barred != Some(cell)
                    && starts.iter().any(|&(start, _)| start != cell && suits(self.sign(start)))
            }
        }
    }

    /// The centre of the star that has the move between two cells.
    pub(super) fn centre_of(&self, a: Id, b: Id) -> Id {
        if self.has_twin_halves && a + b >= self.graph.len() as Id { a.max(b) } else { a.min(b) }
    }

    /// The cells of `centre`'s star but itself.
    pub(super) fn later(&self, centre: Id) -> impl Iterator<Item = Id> {
        self.graph
            .neighbours(centre)
            .iter()
            .copied()
            .filter(move |&next| self.centre_of(centre, next) == centre)
    }

    /// The cells that `cell` must be linked to. A closing move is made from the start.
    pub(super) fn required(&self, cell: Id) -> impl Iterator<Item = Id> {
        let is_made =
            move |mate: Id| [Ends::Closing(cell, mate), Ends::Closing(mate, cell)].contains(&self.ends);
        self.graph.required(cell).filter(move |&mate| !is_made(mate))
    }

    /// For each move of `cell`, that to the hub among them, the centre of the star that it is in.
    pub(super) fn stars_at(&self, cell: Id) -> impl Iterator<Item = Id> {
        let moves = self.graph.neighbours(cell).iter().map(move |&next| self.centre_of(cell, next));
        moves.chain(self.may_end(cell).then_some(cell))
    }

    /// For each move of `cell` that is in `half`, the step that decides it.
    pub(super) fn turns_at(&self, half: usize, cell: Id) -> impl Iterator<Item = usize> {
        let stars = self.stars_at(cell).filter(move |&centre| usize::from(centre >= self.middle) == half);
        stars.map(|centre| self.turns[centre as usize] as usize)
    }

    /// The cut, from the latest cell.
    pub(super) fn cut(&self) -> Vec<Id> {
        let pinned = self.ends.pinned();
        let is_shared = |&cell: &Id| {
            self.stars_at(cell).any(|centre| centre >= self.middle)
                && (pinned.contains(&cell) || self.stars_at(cell).any(|centre| centre < self.middle))
        };
        self.graph.ids().rev().filter(is_shared).collect()
    }
}
