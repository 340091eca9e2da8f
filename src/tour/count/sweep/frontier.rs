//! The frontier: the cells that have some of their moves decided, and some still to come.
//!
//! Following it through one half of a course gives that half's steps.

use super::course::{BACKWARD, Course};
use super::ends::Ends;
use super::pattern::{HUB, Pattern, bit};
use super::share::Share;
use super::step::{Colours, Step, Watch};
use crate::model::bits::ones;
use crate::tour::graph::Id;

/// Yields each step in turn, and then one with no centre, which only shows the frontier that is left.
pub(super) struct Frontier<'a> {
    course: &'a Course<'a>,
    half: usize,
    share: &'a Share,
    turn: usize,
    /// From the lowest bit but the hub's. Those at the bits of `retiring` have left.
    cells: Vec<Id>,
    retiring: u64,
    /// By centre, whether a star is decided.
    taken: Vec<bool>,
    /// The pinned ends, if their first link is the other half's.
    promised: Vec<Id>,
    /// No tour is finished while required links are still to come.
    links_owed: usize,
    retired: usize,
    retired_lead: i64,
}

impl<'a> Frontier<'a> {
    /// The frontier before any step, and its patterns with their counts.
    pub(super) fn new(course: &'a Course<'a>, half: usize, share: &'a Share) -> (Self, Vec<(Pattern, u32)>) {
        let pinned = course.ends.pinned();
        let (cells, promised) = if half == BACKWARD { (vec![], pinned) } else { (pinned, vec![]) };
        let states =
            if half == BACKWARD { vec![(course.ends.blank(), 1)] } else { course.ends.first_states() };
        let required: usize = course.graph.ids().map(|cell| course.required(cell).count()).sum();
        let frontier = Self {
            course,
            half,
            share,
            turn: 0,
            cells,
            retiring: 0,
            taken: vec![false; course.graph.len()],
            links_owed: required / 2 + promised.len(),
            promised,
            retired: 0,
            retired_lead: 0,
        };
        (frontier, states)
    }

    fn bit(&self, cell: Id) -> u64 {
        bit(&self.cells, cell) & !self.retiring
    }

    fn bits(&self, cells: impl Iterator<Item = Id>) -> u64 {
        cells.fold(0, |bits, cell| bits | self.bit(cell))
    }

    fn staying(&self) -> impl Iterator<Item = Id> {
        self.cells.iter().copied().filter(|&cell| self.bit(cell) != 0)
    }

    fn is_undecided(&self, a: Id, b: Id) -> bool {
        !self.taken[self.course.centre_of(a, b) as usize]
    }

    /// The cells to which `cell` may yet be linked.
    fn ahead(&self, cell: Id) -> impl Iterator<Item = Id> {
        self.course.graph.neighbours(cell).iter().copied().filter(move |&next| self.is_undecided(cell, next))
    }

    fn may_end(&self, cell: Id) -> bool {
        !self.taken[cell as usize] && self.course.may_end(cell)
    }

    fn links_owed_by(&self, cell: Id) -> usize {
        let required = self.course.required(cell).filter(|&mate| self.is_undecided(cell, mate));
        required.count() + usize::from(self.course.ends.are_certain() && self.promised.contains(&cell))
    }

    /// In a range, a cell waits for its own step: a shorter board may end without it.
    fn has_no_moves_left(&self, cell: Id) -> bool {
        (self.taken[cell as usize] || !self.course.is_range())
            && self.ahead(cell).next().is_none()
            && !self.may_end(cell)
            && !self.promised.contains(&cell)
    }

    /// Only cells of the smallest board that is still to finish are sure to need their links.
    fn watches(&self, smallest: usize) -> Vec<Watch> {
        let mut near: Vec<Id> = self.staying().flat_map(|cell| self.ahead(cell).chain([cell])).collect();
        near.sort_unstable();
        near.dedup();
        let watch = |cell: Id| {
            let neighbours = self.bits(self.ahead(cell));
            let beyond = self.ahead(cell).count() - neighbours.count_ones() as usize;
            let wants = 2usize.saturating_sub(beyond + usize::from(self.promised.contains(&cell))) as u8;
            (wants > 0).then(|| Watch {
                cell: self.bit(cell),
                neighbours,
                wants,
                may_end: self.may_end(cell),
            })
        };
        near.into_iter().filter(|&cell| (cell as usize) < smallest).filter_map(watch).collect()
    }

    fn colours(&self) -> Option<Colours> {
        let leads = self.course.leads.filter(|_| self.course.ends == Ends::Free)?;
        let of_sign = |sign| self.bits(self.staying().filter(|&cell| self.course.sign(cell) == sign));
        let allowed = leads.map(|lead| 2 * lead);
        Some(Colours { light: of_sign(1), dark: of_sign(-1), retired: 2 * self.retired_lead, allowed })
    }

    /// The boards from `first` on whose cells have all been reached, each with those that have not left.
    fn finishes(&self, first: usize) -> Vec<(usize, u64)> {
        let finish = |board: usize| {
            let size = self.course.sizes[board];
            let rest = self.bits(self.staying().filter(|&cell| (cell as usize) < size));
            let is_reached = self.retired + rest.count_ones() as usize == size;
            (is_reached && self.links_owed == 0).then_some((board, rest | HUB))
        };
        (first..self.course.sizes.len()).map_while(finish).collect()
    }

    /// Lets the retired cells go and `star` arrive, and gives the step that does so to patterns.
    fn rearranged(&mut self, star: &[Id]) -> Step {
        let mut departures: Vec<u64> = ones(self.retiring).map(|place| 1 << place).collect();
        departures.reverse();
        (self.cells, self.retiring) = (self.staying().collect(), 0);
        let arriving: Vec<Id> = star.iter().copied().filter(|&cell| self.bit(cell) == 0).collect();
        self.cells.extend(&arriving);
        self.cells.sort_unstable_by(|a, b| b.cmp(a));
        let arrivals = ones(self.bits(arriving.into_iter())).map(|place| 1 << place).collect();
        Step { cells: self.cells.clone(), departures, arrivals, ..Step::default() }
    }
}

impl Iterator for Frontier<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (course, turn) = (self.course, self.turn);
        let centres = &course.halves[self.half];
        self.turn += 1;
        let Some(&centre) = centres.get(turn) else {
            return (turn == centres.len()).then(|| self.rearranged(&[]));
        };
        let star: Vec<Id> = course.later(centre).chain([centre]).collect();
        let mut step = self.rearranged(&star);
        step.centre = self.bit(centre);
        step.neighbours = self.bits(course.later(centre)) | if course.may_end(centre) { HUB } else { 0 };
        step.required =
            self.bits(course.required(centre).filter(|&mate| course.centre_of(centre, mate) == centre));

        self.taken[centre as usize] = true;
        self.links_owed -= step.required.count_ones() as usize;
        for cell in star {
            if self.has_no_moves_left(cell) {
                self.retiring |= self.bit(cell);
                self.retired += 1;
                self.retired_lead += course.sign(cell);
            }
        }
        step.retiring = self.retiring;
        let first_board = course.sizes.partition_point(|&size| size <= centre as usize);
        step.finishes = self.finishes(first_board);
        (step.watches, step.colours) = (self.watches(course.sizes[first_board]), self.colours());
        step.owing =
            [1, 2].map(|links| self.bits(self.staying().filter(|&cell| self.links_owed_by(cell) >= links)));
        if !self.promised.is_empty() && course.ends.use_the_hub() {
            step.owing[0] |= HUB;
        }
        self.share.restrict(course, self.half, turn, &mut step);
        Some(step)
    }
}
