//! The last steps of a tour, where a set of cells is one machine word.

use std::hint::select_unpredictable;

use super::constraints::Constraints;
use crate::model::bits::{ones, without_lowest};

/// The last 64 cells of an opening's tours, numbered afresh.
pub(super) struct Bitboard {
    /// The steps before those cells.
    pub(super) before: Vec<u32>,
    pub(super) cells: Vec<u32>,
    /// The same, padded so that any byte is an index.
    pub(super) cell_of: [u32; 256],
    /// Where a tour may end.
    pub(super) ends: u64,
    pub(super) adjacent: [u64; 64],
    /// Each cell's neighbours, in move order.
    in_order: [[u8; 64]; 64],
    /// The inverse: each neighbour's place in that order.
    rank: [[u8; 64]; 64],
    /// By the number of steps left: where the next may be, and where it or any later one may be.
    next_may_be: [u64; 65],
    pub(super) any_may_be: [u64; 65],
    /// Only where there are required links or checkpoints.
    demands: Option<Box<Demands>>,
}

/// Each depends on the piece's cell and the free cells alone, so equal positions still have equal endings.
struct Demands {
    partners: [u64; 64],
    checkpoints: u64,
    /// By how many checkpoints are free: those whose turn has not come.
    too_early: [u64; 65],
}

impl Demands {
    fn new(constraints: &Constraints, cells: &[u32]) -> Self {
        let bit = |cell: u32| cells.binary_search(&cell).map_or(0, |index| 1 << index);
        let mut demands = Self { partners: [0; 64], checkpoints: 0, too_early: [0; 65] };
        for (partners, &cell) in demands.partners.iter_mut().zip(cells) {
            *partners = constraints.graph.required(cell).map(bit).sum();
        }
        let last_first = constraints.checkpoints.iter().rev().map(|&cell| bit(cell));
        for (free, checkpoint) in (1..).zip(last_first.take_while(|&bit| bit != 0)) {
            demands.too_early[free] = demands.checkpoints;
            demands.checkpoints |= checkpoint;
        }
        demands
    }

    /// Where the piece may go from `head`: to the free cell that it must be linked to, if there is one.
    #[inline]
    fn allow(&self, head: usize, free: u64) -> u64 {
        let owed = self.partners[head % 64] & free;
        let linked = if owed == 0 {
            u64::MAX
        } else if without_lowest(owed) == 0 {
            owed
        } else {
            0
        };
        linked & !self.too_early[(self.checkpoints & free).count_ones() as usize]
    }
}

impl Bitboard {
    pub(super) fn new(constraints: &Constraints, before: &[u32]) -> Self {
        let mut is_free = vec![true; constraints.len()];
        before.iter().for_each(|&cell| is_free[cell as usize] = false);
        let mut bitboard = Self {
            before: before.to_vec(),
            cells: (0..constraints.len() as u32).filter(|&cell| is_free[cell as usize]).collect(),
            cell_of: [0; 256],
            ends: 0,
            adjacent: [0; 64],
            in_order: [[0; 64]; 64],
            rank: [[0; 64]; 64],
            next_may_be: [0; 65],
            any_may_be: [0; 65],
            demands: None,
        };
        if constraints.graph.has_required() || !constraints.checkpoints.is_empty() {
            bitboard.demands = Some(Box::new(Demands::new(constraints, &bitboard.cells)));
        }
        for (index, &cell) in bitboard.cells.iter().enumerate() {
            bitboard.cell_of[index] = cell;
            let inside = constraints
                .graph
                .neighbours(cell)
                .iter()
                .filter_map(|next| bitboard.cells.binary_search(next).ok());
            for (rank, next) in inside.enumerate() {
                bitboard.adjacent[index] |= 1 << next;
                bitboard.in_order[index][rank] = next as u8;
                bitboard.rank[index][next] = rank as u8;
            }
        }
        bitboard
    }

    pub(super) fn select(&self, wanted: impl Fn(u32) -> bool) -> u64 {
        (0..).zip(&self.cells).map(|(index, &cell)| u64::from(wanted(cell)) << index).sum()
    }

    /// The moves from `head` that the rules allow, when so many steps are `left`.
    #[inline]
    pub(super) fn moves(&self, head: usize, free: u64, left: usize) -> u64 {
        let moves = self.adjacent[head % 64] & free & self.next_may_be[left];
        self.demands.as_ref().map_or(moves, |demands| moves & demands.allow(head, free))
    }

    /// Some of the neighbours of `head`, in move order.
    #[inline]
    pub(super) fn in_move_order(&self, head: usize, cells: u64) -> impl Iterator<Item = usize> {
        let ranks = ones(cells).fold(0, |ranks, cell| ranks | 1 << self.rank[head % 64][cell % 64]);
        ones(ranks).map(move |rank| self.in_order[head % 64][rank % 64].into())
    }

    /// The same with no loop, if two or more `cells` are just two.
    #[inline]
    pub(super) fn pair_in_move_order(&self, head: usize, cells: u64) -> Option<[usize; 2]> {
        let (rank, others) = (&self.rank[head % 64], without_lowest(cells));
        let [low, high] = [cells, others].map(|set| set.trailing_zeros() as usize % 64);
        let first = select_unpredictable(rank[low] < rank[high], low, high);
        (without_lowest(others) == 0).then_some([first, low + high - first])
    }

    /// Spreads the pins and `ends` forwards and backwards, one move a step.
    pub(super) fn aim_at(&mut self, constraints: &Constraints, ends: u64) {
        let (steps, adjacent) = (self.cells.len(), self.adjacent);
        let around = |set: u64| ones(set).fold(0, |all, cell| all | adjacent[cell]);
        let mut reach = u64::MAX;
        for left in (1..=steps).rev() {
            self.next_may_be[left] =
                reach & self.select(|cell| constraints.allows(constraints.len() - left, cell));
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
