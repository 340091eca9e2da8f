//! The last steps of a tour, where a set of cells is one machine word, and the rules that prune them.

use std::hint::select_unpredictable;

use super::graph::Graph;

/// The last 64 cells of an opening's tours, numbered afresh. Openings that share a frame share a memo.
pub(super) struct Frame {
    /// The steps before those cells.
    pub(super) before: Vec<u32>,
    pub(super) cells: Vec<u32>,
    /// Where a tour may end.
    pub(super) ends: u64,
    pub(super) adjacent: [u64; 64],
    /// Each cell's neighbours, in move order.
    pub(super) in_order: [[u8; 64]; 64],
    /// The inverse: each neighbour's place in that order.
    pub(super) rank: [[u8; 64]; 64],
    /// By the number of steps left: where the next may be, and where it or any later one may be.
    next_may_be: [u64; 65],
    any_may_be: [u64; 65],
}

#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(super) fn without_lowest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

impl Frame {
    pub(super) fn new(graph: &Graph, before: &[u32]) -> Self {
        let mut is_free = vec![true; graph.len()];
        before.iter().for_each(|&cell| is_free[cell as usize] = false);
        let mut frame = Self {
            before: before.to_vec(),
            cells: (0..graph.len() as u32).filter(|&cell| is_free[cell as usize]).collect(),
            ends: 0,
            adjacent: [0; 64],
            in_order: [[0; 64]; 64],
            rank: [[0; 64]; 64],
            next_may_be: [0; 65],
            any_may_be: [0; 65],
        };
        for (index, &cell) in frame.cells.iter().enumerate() {
            let inside =
                graph.neighbours(cell).iter().filter_map(|next| frame.cells.binary_search(next).ok());
            for (rank, next) in inside.enumerate() {
                frame.adjacent[index] |= 1 << next;
                frame.in_order[index][rank] = next as u8;
                frame.rank[index][next] = rank as u8;
            }
        }
        frame
    }

    pub(super) fn select(&self, wanted: impl Fn(u32) -> bool) -> u64 {
        (0..).zip(&self.cells).map(|(index, &cell)| u64::from(wanted(cell)) << index).sum()
    }

    /// Spreads the pins and `ends` forwards and backwards, one move a step.
    pub(super) fn aim_at(&mut self, graph: &Graph, ends: u64) {
        let (steps, adjacent) = (self.cells.len(), self.adjacent);
        let around = |set: u64| bits(set).fold(0, |all, cell| all | adjacent[cell]);
        let mut reach = u64::MAX;
        for left in (1..=steps).rev() {
            self.next_may_be[left] = reach & self.select(|cell| graph.allows(graph.len() - left, cell));
            reach = around(self.next_may_be[left]);
        }
        (self.ends, reach) = (ends, ends);
        for left in 1..=steps {
            self.next_may_be[left] &= reach;
            self.any_may_be[left] = self.any_may_be[left - 1] | self.next_may_be[left];
            reach = around(self.next_may_be[left]);
        }
    }
}

/// A small count for every cell, in binary: one word for each digit.
#[derive(Clone, Copy)]
struct Degrees<const DIGITS: usize>([u64; DIGITS]);

impl<const DIGITS: usize> Degrees<DIGITS> {
    #[inline]
    fn less_one(self, mut borrow: u64) -> Self {
        Self(self.0.map(|digit| {
            let lowered = digit ^ borrow;
            borrow &= lowered;
            lowered
        }))
    }

    #[inline]
    fn plus_one(self, mut carry: u64) -> Self {
        Self(self.0.map(|digit| {
            let raised = digit ^ carry;
            carry &= digit;
            raised
        }))
    }

    #[inline]
    fn at_least_two(&self) -> u64 {
        self.0[1..].iter().fold(0, |any, digit| any | digit)
    }

    #[inline]
    fn exactly_two(&self) -> u64 {
        self.0[2..].iter().fold(self.0[1] & !self.0[0], |two, digit| two & !digit)
    }
}

/// The cells that have been given at least one, two and three links.
#[derive(Default)]
struct Load {
    one: u64,
    two: u64,
    three: u64,
}

impl Load {
    #[inline]
    fn add(&mut self, cells: u64) {
        self.three |= self.two & cells;
        self.two |= self.one & cells;
        self.one |= cells;
    }
}

/// The piece's cell and the cells still free. No cell may have 2^`DIGITS` neighbours.
#[derive(Clone, Copy)]
pub(super) struct Position<const DIGITS: usize> {
    pub(super) head: usize,
    pub(super) free: u64,
    pub(super) left: usize,
    free_neighbours: Degrees<DIGITS>,
}

impl<const DIGITS: usize> Position<DIGITS> {
    pub(super) fn new(frame: &Frame, head: usize, free: u64) -> Self {
        let free_neighbours =
            bits(free).fold(Degrees([0; DIGITS]), |sum, cell| sum.plus_one(frame.adjacent[cell]));
        Self { head, free, left: free.count_ones() as usize, free_neighbours }
    }

    #[inline]
    pub(super) fn moved_to(&self, frame: &Frame, next: usize) -> Self {
        let free_neighbours = self.free_neighbours.less_one(frame.adjacent[next % 64]);
        Self { head: next, free: self.free ^ 1 << next, left: self.left - 1, free_neighbours }
    }

    /// The moves that strand no cell.
    ///
    /// A free cell with one free neighbour is entered next or is the last; there is no third way.
    #[inline]
    pub(super) fn choices(&self, frame: &Frame) -> u64 {
        let Self { head, free, left, free_neighbours } = *self;
        let moves = frame.adjacent[head % 64] & free & frame.next_may_be[left % 64];
        if left == 1 {
            return moves;
        }
        let (weak, ends) = (free & !free_neighbours.at_least_two(), frame.ends & free);
        let (not_last, besides_one) = (weak & !ends, without_lowest(weak));
        let isolated = weak & !free_neighbours.0[0];
        let overdue = free & !frame.any_may_be[left % 64];
        let hopeless = isolated | overdue | without_lowest(besides_one) | without_lowest(not_last);
        let only_if = |condition: bool, set: u64| select_unpredictable(condition, set, u64::MAX);
        moves
            & only_if(hopeless != 0, 0)
            & only_if(not_last != 0, not_last)
            & only_if(besides_one != 0, weak)
            & only_if(without_lowest(ends) == 0, only_if(ends == 0, 0) & !ends)
    }

    /// The cells that may still be next once every forced link is followed up.
    ///
    /// A cell that is passed through and has two neighbours uses both. A cell that has been given
    /// two links is no longer a neighbour of any other, which may force those in turn.
    #[inline]
    pub(super) fn after_forced_links(&self, frame: &Frame) -> u64 {
        let (head, near) = (1 << self.head, frame.adjacent[self.head % 64]);
        let mut degrees = self.free_neighbours.plus_one(near);
        let (mut available, mut undecided) = (self.free | head, self.free);
        let (mut ends, mut known_end, mut next) = (frame.ends & self.free, 0, u64::MAX);
        let mut load = Load { one: head, ..Load::default() };
        loop {
            let weak = undecided & !degrees.at_least_two();
            if (weak & !(ends & degrees.0[0])) | without_lowest(weak) != 0 || ends == 0 {
                return 0;
            }
            ends = select_unpredictable(weak != 0, weak, ends);
            // The last cell, like the piece's, has room for one link only.
            let end = select_unpredictable(without_lowest(ends) == 0, ends, 0);
            load.add(end & !known_end);
            known_end = end;

            let forced = (undecided & degrees.exactly_two() & !ends) | weak;
            bits(forced).for_each(|cell| load.add(frame.adjacent[cell % 64] & available));
            if load.three != 0 {
                return 0;
            }
            let claims_head = select_unpredictable(available & head != 0, forced & near, 0);
            next = select_unpredictable(claims_head != 0, claims_head, next);
            undecided &= !forced;

            let full = load.two & (undecided | (available & head));
            if full == 0 {
                return next & available;
            }
            (available, undecided, ends) =
                (available & !full, undecided & !full, ends & !(full & !known_end));
            degrees = bits(full).fold(degrees, |degrees, cell| degrees.less_one(frame.adjacent[cell % 64]));
        }
    }
}
