//! The last steps of the tours that share an opening: it has them found, and records them in move order.

use std::sync::atomic::Ordering::Relaxed;

use super::batch::{Batch, Halt, Recorder};
use super::bitboard::Bitboard;
use super::breadth_first::Search;
use super::constraints::Constraints;
use super::endings::{BLOCK, Endings, NO_ENDINGS, Runs, Tail};
use crate::Budget;
use crate::model::bits::without_lowest;

/// The most free cells that an endgame has. The piece's own cell takes the last bit.
pub(super) const MOST_CELLS: usize = 63;
/// Writing this much takes about as long as one placement.
const BYTES_PER_PLACEMENT: u64 = 48;

/// Takes a batch of tours, and leaves an empty one.
pub(super) type Flush<'a> = &'a mut dyn FnMut(&mut Batch) -> Result<(), Halt>;

/// What an opening came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// In placements, with the writing of tours converted.
    pub(super) work: u64,
    pub(super) found_tours: bool,
}

pub(super) struct Endgame<'a, R> {
    constraints: &'a Constraints,
    bitboard: Option<Box<Bitboard>>,
    search: Search,
    scribe: Scribe<'a, R>,
}

impl<'a, R: Recorder> Endgame<'a, R> {
    pub(super) fn new(constraints: &'a Constraints, budget: &'a Budget, recorder: R, bytes: usize) -> Self {
        let scribe = Scribe {
            budget,
            recorder,
            batch: Batch::default(),
            path: vec![0; constraints.len() + BLOCK - 1],
            steps: constraints.len(),
            unchanged: 0,
            cost: Cost::default(),
        };
        Self { constraints, bitboard: None, search: Search::within(bytes), scribe }
    }

    /// One for another thread.
    pub(super) fn another(&self, bytes: usize) -> Self {
        Self::new(self.constraints, self.scribe.budget, self.scribe.recorder.clone(), bytes)
    }

    /// Flushes every tour that begins with `opening`.
    pub(super) fn play(&mut self, opening: &[u32], flush: Flush) -> Result<Cost, Halt> {
        let (bitboard, scribe) = (self.bitboard_for(opening), &mut self.scribe);
        let shared = scribe.path.iter().zip(opening).take_while(|(old, new)| old == new).count();
        scribe.unchanged = scribe.unchanged.min(shared);
        scribe.path[..opening.len()].copy_from_slice(opening);

        let played = &opening[bitboard.before.len()..];
        let free = bitboard.select(|cell| !played.contains(&cell));
        let head = bitboard.select(|cell| opening.last() == Some(&cell)).trailing_zeros() as usize;
        scribe.finish(&mut self.search, &bitboard, head, free, flush)?;
        self.bitboard = Some(bitboard);
        scribe.hand_over(flush)?;
        Ok(std::mem::take(&mut scribe.cost))
    }

    fn bitboard_for(&mut self, opening: &[u32]) -> Box<Bitboard> {
        let before = &opening[..self.constraints.len().saturating_sub(MOST_CELLS + 1)];
        let kept = self.bitboard.take().filter(|bitboard| bitboard.before == before);
        let mut bitboard = kept.unwrap_or_else(|| Box::new(Bitboard::new(self.constraints, before)));
        let ends = bitboard.select(|cell| self.constraints.may_end(opening, cell));
        if bitboard.ends != ends || ends == 0 {
            bitboard.aim_at(self.constraints, ends);
        }
        bitboard
    }
}

/// Turns endings into recorded tours.
struct Scribe<'a, R> {
    budget: &'a Budget,
    recorder: R,
    batch: Batch,
    /// The steps of a tour, and room for the last [`BLOCK`] to run over.
    path: Vec<u32>,
    steps: usize,
    /// How many steps of `path` are as they were in the last tour recorded.
    unchanged: usize,
    cost: Cost,
}

impl<R: Recorder> Scribe<'_, R> {
    /// Records every tour that goes on from `path`, which stops on `head`. If they take too much room to
    /// find at once, it finds them for each move in turn.
    fn finish(
        &mut self,
        search: &mut Search,
        bitboard: &Bitboard,
        head: usize,
        free: u64,
        flush: Flush,
    ) -> Result<(), Halt> {
        let left = free.count_ones() as usize;
        if left == 0 {
            return self.record(None, flush);
        }
        let choices = bitboard.moves(head, free, left);
        if without_lowest(choices) != 0 {
            self.hand_over(flush)?;
            self.budget.check()?;
            let endings = search.endings(bitboard, head, free);
            let (placements, positions) = search.size();
            self.count(placements as u64);
            self.budget.meter().states.fetch_max(positions as u64, Relaxed);
            match endings {
                Some(NO_ENDINGS) => return Ok(()),
                Some(endings) => return self.replay(&search.runs, bitboard, endings, left, flush),
                None => {}
            }
        }
        let place = self.steps - left;
        bitboard.in_move_order(head, choices).try_for_each(|next| {
            (self.path[place], self.unchanged) = (bitboard.cells[next], self.unchanged.min(place));
            self.count(1);
            self.finish(search, bitboard, next, free ^ 1 << next, flush)
        })
    }

    /// Records each of some known endings, with no search.
    #[inline(never)]
    fn replay(
        &mut self,
        runs: &Runs,
        bitboard: &Bitboard,
        endings: Endings,
        left: usize,
        flush: Flush,
    ) -> Result<(), Halt> {
        // Where it has still to branch off: the endings, and their place in the tail.
        let (mut branches, mut waiting) = ([(endings, (64 - left) as u32); 64], 1);
        let mut tail: Tail = [0; _];
        // A small board's cells have the same numbers on the bitboard, so the tail can hold the whole tour.
        let start = 64usize.checked_sub(self.steps);
        if let Some(start) = start {
            tail[start..].iter_mut().zip(&self.path).for_each(|(local, &cell)| *local = cell as u8);
        }
        while waiting > 0 {
            waiting -= 1;
            let (mut endings, first) = branches[waiting % 64];
            let (first, mut place) = (first as usize, first as usize);
            while place < 64 {
                let run = runs.first_of(endings);
                branches[waiting % 64] = (run.otherwise, place as u32);
                waiting += usize::from(run.otherwise != NO_ENDINGS);
                (place, endings) = (run.put(&mut tail, place), run.then);
            }
            let from = self.steps + first - 64;
            self.unchanged = self.unchanged.min(from);
            if let Some(start) = start {
                self.record(Some(&tail[start..64]), flush)?;
                continue;
            }
            let blocks = self.path[from..].as_chunks_mut::<BLOCK>().0.iter_mut();
            for (cells, locals) in blocks.zip(tail[first..].as_chunks::<BLOCK>().0) {
                *cells = locals.map(|local| bitboard.cell_of[usize::from(local)]);
            }
            self.record(None, flush)?;
        }
        Ok(())
    }

    /// Records the tour that is `whole` in a tail, or else the one in `path`.
    #[inline(always)]
    fn record(&mut self, whole: Option<&[u8]>, flush: Flush) -> Result<(), Halt> {
        self.batch.push(
            #[inline(always)]
            |bytes| match whole {
                Some(path) => self.recorder.record(path, self.unchanged, bytes),
                None => self.recorder.record(&self.path[..self.steps], self.unchanged, bytes),
            },
        );
        self.unchanged = self.steps;
        if self.batch.is_full() { self.hand_over(flush) } else { Ok(()) }
    }

    fn count(&mut self, placements: u64) {
        self.budget.meter().placements.fetch_add(placements, Relaxed);
        self.cost.work += placements;
    }

    /// Passes on the tours so far.
    #[inline(never)]
    fn hand_over(&mut self, flush: Flush) -> Result<(), Halt> {
        self.cost.found_tours |= self.batch.len() > 0;
        self.cost.work += self.batch.bytes().len() as u64 / BYTES_PER_PLACEMENT;
        if self.batch.len() > 0 { flush(&mut self.batch) } else { Ok(()) }
    }
}
