//! The moves that strand no cell, worked out for several positions at once.
//!
//! A cell that a tour passes through, and that has just two neighbours, uses both. A cell that has been
//! given two links is no longer a neighbour of any other, which may force those in turn.
//!
//! It is all plain arithmetic on [`LANES`] positions side by side, which `dispatch!` compiles for each
//! set of vector instructions.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::bitboard::Bitboard;
use crate::model::bits::{ones, without_lowest};

pub(super) const LANES: usize = 8;
/// The steps left from which a first round of forced links, and a second, save more search than they cost.
const WORTH_A_ROUND: [usize; 2] = [14, 24];

/// A set of cells for each position.
type Sets = [u64; LANES];

/// Every cell or none, with no branch.
#[inline(always)]
fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// The cells that have been counted at least once, twice and three times.
#[derive(Clone, Copy, Default)]
struct Tally {
    one: Sets,
    two: Sets,
    three: Sets,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, cells: Sets) {
        self.three = from_fn(|lane| self.three[lane] | self.two[lane] & cells[lane]);
        self.two = from_fn(|lane| self.two[lane] | self.one[lane] & cells[lane]);
        self.one = from_fn(|lane| self.one[lane] | cells[lane]);
    }
}

pub(super) struct Pruner {
    level: Level,
    /// The links whose cells' numbers differ by so much, as the set of their lower cells. One shift
    /// follows them all. On a whole rectangle there is one for each direction that the piece can go.
    strides: Vec<(u32, u64)>,
}

impl Pruner {
    /// For positions whose piece and free cells are all among `cells`.
    pub(super) fn new(bitboard: &Bitboard, cells: u64) -> Self {
        let mut lower_cells = [0; 64];
        for cell in ones(cells) {
            ones((bitboard.adjacent[cell] & cells) >> cell)
                .for_each(|stride| lower_cells[stride] |= 1 << cell);
        }
        Self { level: Level::new(), strides: (0..).zip(lower_cells).filter(|stride| stride.1 != 0).collect() }
    }

    /// Takes from the `moves` of each position those that cannot lead to a tour. At least two steps are `left`.
    pub(super) fn prune(
        &self,
        bitboard: &Bitboard,
        heads: &[[u8; LANES]],
        free: &[Sets],
        moves: &mut [Sets],
        left: usize,
    ) {
        let rounds = WORTH_A_ROUND.iter().filter(|&&least| left >= least).count();
        dispatch!(self.level, _simd => {
            for ((moves, heads), free) in moves.iter_mut().zip(heads).zip(free) {
                let allowed = self.may_be_next(bitboard, heads.map(|head| 1 << (head % 64)), *moves, *free, left, rounds);
                *moves = from_fn(|lane| moves[lane] & allowed[lane]);
            }
        });
    }

    /// Counts each cell that is `among` some once for every neighbour that it has in `cells`.
    #[inline(always)]
    fn add_neighbours(&self, tally: &mut Tally, cells: Sets, among: Sets) {
        for &(stride, lower) in &self.strides {
            tally.add(from_fn(|lane| (cells[lane] & lower) << (stride % 64) & among[lane]));
            tally.add(from_fn(|lane| cells[lane] >> (stride % 64) & lower & among[lane]));
        }
    }

    /// The cells that may still be next after so many `rounds` of following forced links up.
    #[inline(always)]
    fn may_be_next(
        &self,
        bitboard: &Bitboard,
        head: Sets,
        moves: Sets,
        free: Sets,
        left: usize,
        rounds: usize,
    ) -> Sets {
        let (mut available, mut undecided): (Sets, _) = (from_fn(|lane| free[lane] | head[lane]), free);
        let (mut ends, mut known_end) = (free.map(|free| free & bitboard.ends), [0; LANES]);
        let mut next = free.map(|free| all_if(free & !bitboard.any_may_be[left] == 0));
        // The piece's cell, like the last, has room for one link only.
        let mut load = Tally { one: head, ..Tally::default() };
        for round in 0..=rounds {
            let (mut degrees, mut forced) = (Tally::default(), [0; LANES]);
            self.add_neighbours(&mut degrees, available, [u64::MAX; LANES]);
            for lane in 0..LANES {
                // A cell with one neighbour can only be the last.
                let weak = undecided[lane] & !degrees.two[lane];
                let stranded = weak & !(ends[lane] & degrees.one[lane]) | without_lowest(weak);
                ends[lane] &= weak | all_if(weak == 0);
                forced[lane] = undecided[lane] & !degrees.three[lane] & !ends[lane] | weak;
                // A forced cell beside the piece takes its one link.
                let claims = forced[lane] & moves[lane] & all_if(available[lane] & head[lane] != 0);
                let only = claims & all_if(without_lowest(claims) == 0) | all_if(claims == 0);
                next[lane] &= only & all_if(stranded == 0) & all_if(ends[lane] != 0);
            }
            let end = ends.map(|ends| ends & all_if(without_lowest(ends) == 0));
            next = from_fn(|lane| next[lane] & !end[lane]);
            if round == rounds {
                break;
            }
            load.add(from_fn(|lane| end[lane] & !known_end[lane]));
            known_end = end;
            self.add_neighbours(&mut load, forced, available);
            for lane in 0..LANES {
                undecided[lane] &= !forced[lane];
                let full = load.two[lane] & (undecided[lane] | head[lane]);
                available[lane] &= !full;
                undecided[lane] &= !full;
                ends[lane] &= !full | known_end[lane];
                next[lane] &= available[lane] & all_if(load.three[lane] == 0);
            }
        }
        next
    }
}
