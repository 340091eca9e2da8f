//! Every way to finish from one position, found a whole step at a time.
//!
//! Paths that cover the same cells and stop on the same one have the same endings, so each layer holds
//! such a position once, as in the algorithm of Held and Karp (1962). Unlike a recursion, the loops over
//! a layer hardly ever branch on what they find, which the processor could not foresee: they write each
//! item in any case, and then count it or not.

use std::hint::select_unpredictable;
use std::mem::swap;

use super::bitboard::Bitboard;
use super::endings::{Endings, FINISHED, NO_ENDINGS, Run, Runs};
use super::pruning::{LANES, Pruner};
use crate::model::bits::without_lowest;

/// A position's place in its layer.
type Place = u16;
/// Any [`Place`] is an index, which spares a check. Only the start is ever touched, and so takes memory.
type Column<T> = Box<[T; 1 << Place::BITS]>;

fn column<T: Clone + Default>() -> Column<T> {
    vec![T::default(); 1 << Place::BITS].try_into().ok().expect("it has that length")
}

/// The first place of a layer is not used, so that a table of places can be emptied to it.
const NOWHERE: Place = 0;
const FIRST: usize = 1;
const MOST_CHOICES: usize = u64::BITS as usize;
/// The most moves from one layer. The table that finds equal positions has at least twice as many slots.
const WIDEST: usize = 1 << (Place::BITS - 1);
/// The widest layer has about one in this many of a search's moves.
const WIDEST_SHARE: usize = 8;

/// Aligned, so that it is copied as one word.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Move {
    from: Place,
    to: Place,
    cell: u8,
}

/// The positions that have equally many steps left.
struct Layer {
    len: usize,
    heads: Column<u8>,
    free: Column<u64>,
    endings: Column<Endings>,
}

impl Layer {
    fn new() -> Self {
        let mut layer = Self { len: FIRST, heads: column(), free: column(), endings: column() };
        // No position is like this, since the piece's own cell is never free.
        layer.free[usize::from(NOWHERE)] = u64::MAX;
        layer
    }
}

pub(super) struct Search {
    most_moves: usize,
    layer: Layer,
    /// The layer after it on the way out, and before it on the way back.
    other_layer: Layer,
    /// For each position of the layer, where it may go.
    choices: Column<u64>,
    /// Room for some places of one layer.
    places: Column<Place>,
    /// Layer by layer. Those of one position are together, and in move order.
    moves: Vec<Move>,
    /// For each layer that has been left, its length and the first of its moves.
    passed: Vec<(usize, usize)>,
    pub(super) runs: Runs,
}

impl Search {
    pub(super) fn within(bytes: usize) -> Self {
        let per_place = 2 * size_of::<(u8, u64, Endings)>() + size_of::<u64>() + 4 * size_of::<Place>();
        let per_move = size_of::<Move>() + size_of::<Run>() + per_place / WIDEST_SHARE;
        let most_moves = (bytes / per_move).min(WIDEST_SHARE * WIDEST);
        Self {
            most_moves,
            layer: Layer::new(),
            other_layer: Layer::new(),
            choices: column(),
            places: column(),
            moves: Vec::with_capacity(most_moves + MOST_CHOICES),
            passed: Vec::new(),
            runs: Runs::with_capacity(most_moves),
        }
    }

    /// How many moves the last search made, and how many positions it left.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.moves.len(), self.passed.iter().map(|layer| layer.0 - FIRST).sum())
    }

    /// The ways to visit the `free` cells from `head`. `None` if they take too much room to find.
    pub(super) fn endings(&mut self, bitboard: &Bitboard, head: usize, free: u64) -> Option<Endings> {
        let pruner = Pruner::new(bitboard, free | 1 << head);
        (self.layer.len, self.layer.heads[FIRST], self.layer.free[FIRST]) = (FIRST + 1, head as u8, free);
        self.moves.clear();
        self.passed.clear();
        for left in (1..=free.count_ones() as usize).rev() {
            let first_move = self.moves.len();
            self.passed.push((self.layer.len, first_move));
            self.choose(bitboard, &pruner, left);
            self.list_moves(bitboard)?;
            if self.moves.len() == first_move {
                return Some(NO_ENDINGS);
            }
            self.make_moves(first_move);
        }
        Some(self.gather())
    }

    #[inline(never)]
    fn choose(&mut self, bitboard: &Bitboard, pruner: &Pruner, left: usize) {
        // What the spare lanes come to is never read.
        let len = self.layer.len.next_multiple_of(LANES);
        let (heads, free, choices) =
            (&self.layer.heads[..len], &self.layer.free[..len], &mut self.choices[..len]);
        for ((choices, &head), &free) in choices.iter_mut().zip(heads).zip(free) {
            *choices = bitboard.moves(head.into(), free, left);
        }
        if left > 1 {
            pruner.prune(bitboard, heads.as_chunks().0, free.as_chunks().0, choices.as_chunks_mut().0, left);
        }
    }

    /// `None` if they are too many.
    #[inline(never)]
    fn list_moves(&mut self, bitboard: &Bitboard) -> Option<()> {
        let (first, choices) = (self.moves.len(), &self.choices[..self.layer.len]);
        let most = self.most_moves.min(first + self.most_moves / WIDEST_SHARE);
        if first + choices.len() > most {
            return None;
        }
        // Most positions have one choice or none, and need no ordering.
        self.moves.resize(first + choices.len(), Move::default());
        let (moves, forks) = (&mut self.moves[first..], &mut *self.places);
        let (mut forced, mut forked) = (0, 0);
        for (from, &choices) in (FIRST as Place..).zip(&choices[FIRST..]) {
            let is_fork = without_lowest(choices) != 0;
            moves[forced] = Move { from, to: NOWHERE, cell: choices.trailing_zeros() as u8 };
            forks[usize::from(forked)] = from;
            (forced, forked) =
                (forced + usize::from((choices != 0) & !is_fork), forked + Place::from(is_fork));
        }
        self.moves.truncate(first + forced);
        for &from in &forks[..forked.into()] {
            let (head, choices) = (self.layer.heads[usize::from(from)], self.choices[usize::from(from)]);
            let step = |cell: usize| Move { from, to: NOWHERE, cell: cell as u8 };
            match bitboard.pair_in_move_order(head.into(), choices) {
                Some(pair) => self.moves.extend(pair.map(step)),
                None => self.moves.extend(bitboard.in_move_order(head.into(), choices).map(step)),
            }
            if self.moves.len() > most {
                return None;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn make_moves(&mut self, first_move: usize) {
        let moves = &mut self.moves[first_move..];
        let slots = (2 * moves.len()).next_power_of_two().max(MOST_CHOICES);
        let (table, before) = (&mut *self.places, &*self.layer.free);
        table[..slots].fill(NOWHERE);
        let (heads, frees, mut len) =
            (&mut *self.other_layer.heads, &mut *self.other_layer.free, FIRST as Place);
        for step in moves {
            let free = before[usize::from(step.from)] ^ 1 << (step.cell % 64);
            // Equal free cells share a slot only if their heads are equal too. A newer position evicts an older.
            let slot = &mut table[usize::from((hash(free) ^ Place::from(step.cell)) & (slots - 1) as Place)];
            let is_new = frees[usize::from(*slot)] != free;
            step.to = select_unpredictable(is_new, len, *slot);
            (heads[usize::from(len)], frees[usize::from(len)], *slot) = (step.cell, free, step.to);
            len += Place::from(is_new);
        }
        self.other_layer.len = len.into();
        swap(&mut self.layer, &mut self.other_layer);
    }

    /// Works back from the last layer, where the board is full, to the first position.
    #[inline(never)]
    fn gather(&mut self) -> Endings {
        self.layer.endings[..self.layer.len].fill(FINISHED);
        self.runs.clear();
        let mut moves = &mut self.moves[..];
        for &(len, first_move) in self.passed.iter().rev() {
            let own;
            (moves, own) = moves.split_at_mut(first_move);
            let (after, before) = (&*self.layer.endings, &mut *self.other_layer.endings);
            let mut live = 0;
            for number in 0..own.len() {
                let step = own[number];
                own[live] = step;
                live += usize::from(after[usize::from(step.to)] != NO_ENDINGS);
            }
            before[..len].fill(NO_ENDINGS);
            let branch = |step: &Move| (step.from.into(), step.cell, after[usize::from(step.to)]);
            self.runs.prepend(own[..live].iter().rev().map(branch), before);
            swap(&mut self.layer, &mut self.other_layer);
        }
        self.layer.endings[FIRST]
    }
}

/// Fibonacci hashing, whose high bits are the good ones.
#[inline]
fn hash(free: u64) -> Place {
    ((free ^ free >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - Place::BITS)) as Place
}
