//! The search through the last steps of a tour, where a set of cells is one machine word.

use std::sync::atomic::Ordering::Relaxed;

use super::Halt;
use super::graph::Graph;
use super::memo::{Endings, Memo};
use super::pipeline::{Batch, Recorder, Watch};

/// The most free cells that an endgame has. The piece's own cell takes the last bit.
pub(super) const MOST_CELLS: usize = 63;
const PLACEMENTS_BETWEEN_CHECKS: u64 = 1 << 16;

/// Takes a batch of tours, and leaves an empty one.
pub(super) type Flush<'a> = &'a mut dyn FnMut(&mut Batch) -> Result<(), Halt>;

/// The last 64 cells of an opening's tours, numbered afresh. Openings that share a frame share a memo.
struct Frame {
    /// The steps before those cells.
    before: Vec<u32>,
    cells: Vec<u32>,
    /// Where a tour may end.
    ends: u64,
    adjacent: [u64; 64],
    /// Each cell's neighbours, in move order.
    in_order: [[u8; 64]; 64],
    /// By the number of steps left: where the next may be, and where it or any later one may be.
    next_may_be: [u64; 65],
    any_may_be: [u64; 65],
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[inline]
fn without_lowest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

impl Frame {
    fn new(graph: &Graph, before: &[u32]) -> Self {
        let mut is_free = vec![true; graph.len()];
        before.iter().for_each(|&cell| is_free[cell as usize] = false);
        let mut frame = Self {
            before: before.to_vec(),
            cells: (0..graph.len() as u32).filter(|&cell| is_free[cell as usize]).collect(),
            ends: 0,
            adjacent: [0; 64],
            in_order: [[0; 64]; 64],
            next_may_be: [0; 65],
            any_may_be: [0; 65],
        };
        for (index, &cell) in frame.cells.iter().enumerate() {
            let inside =
                graph.neighbours(cell).iter().filter_map(|next| frame.cells.binary_search(next).ok());
            for (rank, next) in inside.enumerate() {
                frame.adjacent[index] |= 1 << next;
                frame.in_order[index][rank] = next as u8;
            }
        }
        frame
    }

    fn select(&self, wanted: impl Fn(u32) -> bool) -> u64 {
        (0..).zip(&self.cells).map(|(index, &cell)| u64::from(wanted(cell)) << index).sum()
    }

    /// Spreads the pins and `ends` forwards and backwards, one move a step.
    fn aim_at(&mut self, graph: &Graph, ends: u64) {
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

/// How many free neighbours each cell has, in binary: one word for each digit.
#[derive(Clone, Copy)]
struct Degrees<const DIGITS: usize>([u64; DIGITS]);

impl<const DIGITS: usize> Degrees<DIGITS> {
    fn new(frame: &Frame, free: u64) -> Self {
        Self(std::array::from_fn(|digit| {
            bits(free)
                .map(|cell| u64::from((frame.adjacent[cell] & free).count_ones() >> digit & 1) << cell)
                .sum()
        }))
    }

    #[inline]
    fn less_one(self, mut borrow: u64) -> Self {
        Self(self.0.map(|digit| {
            let lowered = digit ^ borrow;
            borrow &= lowered;
            lowered
        }))
    }

    #[inline]
    fn two_or_more(&self) -> u64 {
        self.0[1..].iter().fold(0, |any, digit| any | digit)
    }
}

pub(super) struct Endgame<'a, R> {
    graph: &'a Graph,
    watch: &'a Watch<'a>,
    frame: Option<Box<Frame>>,
    memo: Memo,
    recorder: R,
    batch: Batch,
    path: Vec<u32>,
    /// How many steps of `path` are as they were in the last tour recorded.
    unchanged: usize,
    unreported: u64,
    cost: u64,
}

impl<'a, R: Recorder> Endgame<'a, R> {
    pub(super) fn new(graph: &'a Graph, watch: &'a Watch, recorder: R, memo_bytes: usize) -> Self {
        let (memo, path, batch) = (Memo::new(memo_bytes), vec![0; graph.len()], Batch::default());
        Self { graph, watch, frame: None, memo, recorder, batch, path, unchanged: 0, unreported: 0, cost: 0 }
    }

    /// Flushes every tour that begins with `opening`, and returns a measure of the work.
    pub(super) fn play(&mut self, opening: &[u32], flush: Flush) -> Result<u64, Halt> {
        let frame = self.frame_for(opening);
        let shared = self.path.iter().zip(opening).take_while(|(old, new)| old == new).count();
        self.unchanged = self.unchanged.min(shared);
        self.path[..opening.len()].copy_from_slice(opening);

        let played = &opening[frame.before.len()..];
        let free = frame.select(|cell| !played.contains(&cell));
        let head = frame.select(|cell| opening.last() == Some(&cell)).trailing_zeros() as usize;
        let left = self.graph.len() - opening.len();
        if left == 0 {
            self.record(flush)?;
        } else if frame.adjacent.iter().all(|cells| cells.count_ones() < 16) {
            self.search::<4>(&frame, head, free, &Degrees::new(&frame, free), left, flush)?;
        } else {
            self.search::<6>(&frame, head, free, &Degrees::new(&frame, free), left, flush)?;
        }
        self.frame = Some(frame);
        self.hand_over(flush)?;
        Ok(std::mem::take(&mut self.cost))
    }

    fn frame_for(&mut self, opening: &[u32]) -> Box<Frame> {
        let before = &opening[..self.graph.len().saturating_sub(MOST_CELLS + 1)];
        let kept = self.frame.take().filter(|frame| frame.before == before);
        let mut frame = kept.unwrap_or_else(|| Box::new(Frame::new(self.graph, before)));
        let ends = frame.select(|cell| self.graph.may_end(opening, cell));
        let is_aimed = frame.ends == ends && ends != 0;
        if !is_aimed {
            frame.aim_at(self.graph, ends);
        }
        if !is_aimed || self.memo.is_nearly_full() {
            self.memo.clear();
        }
        frame
    }

    /// The moves from `head` that strand no cell.
    ///
    /// A free cell with one free neighbour is entered next or is the last; there is no third way.
    #[inline]
    fn choices<const DIGITS: usize>(
        frame: &Frame,
        head: usize,
        free: u64,
        degrees: &Degrees<DIGITS>,
        left: usize,
    ) -> u64 {
        let moves = frame.adjacent[head % 64] & free & frame.next_may_be[left];
        if left == 1 {
            return moves;
        }
        let weak = free & !degrees.two_or_more();
        let ends = frame.ends & free;
        let (not_last, besides_one) = (weak & !ends, without_lowest(weak));
        let hopeless = (weak & !degrees.0[0])
            | without_lowest(besides_one)
            | without_lowest(not_last)
            | (free & !frame.any_may_be[left]);
        let keep_if = |condition: bool, set: u64| if condition { set } else { u64::MAX };
        moves
            & keep_if(hopeless != 0 || ends == 0, 0)
            & keep_if(not_last != 0, not_last)
            & keep_if(besides_one != 0, weak)
            & keep_if(without_lowest(ends) == 0, !ends)
    }

    fn search<const DIGITS: usize>(
        &mut self,
        frame: &Frame,
        head: usize,
        free: u64,
        degrees: &Degrees<DIGITS>,
        left: usize,
        flush: Flush,
    ) -> Result<Endings, Halt> {
        let (mut head, mut free, mut degrees, mut left) = (head, free, *degrees, left);
        let (mut forced, first_left) = ([0u8; 64], left);
        // Forced moves are cheaper to make than to look up.
        let endings = loop {
            if left == 0 {
                self.record(flush)?;
                break Endings::FINISHED;
            }
            let choices = Self::choices(frame, head, free, &degrees, left);
            if choices == 0 {
                self.unreported += (first_left - left) as u64;
                return Ok(Endings::NONE);
            }
            if without_lowest(choices) != 0 {
                break self.branch(frame, head, free, &degrees, (left, choices), flush)?;
            }
            head = choices.trailing_zeros() as usize;
            self.place(left, frame.cells[head]);
            left -= 1;
            forced[left % 64] = head as u8;
            free ^= choices;
            degrees = degrees.less_one(frame.adjacent[head % 64]);
        };
        self.unreported += (first_left - left) as u64;
        if endings == Endings::NONE {
            return Ok(endings);
        }
        Ok(forced[left..first_left].iter().fold(endings, |then, &cell| self.memo.prepend(cell.into(), then)))
    }

    #[inline]
    fn branch<const DIGITS: usize>(
        &mut self,
        frame: &Frame,
        head: usize,
        free: u64,
        degrees: &Degrees<DIGITS>,
        (left, mut choices): (usize, u64),
        flush: Flush,
    ) -> Result<Endings, Halt> {
        if let Some(endings) = self.memo.get(free, head) {
            if endings != Endings::NONE {
                self.replay(frame, endings, left, flush)?;
            }
            return Ok(endings);
        }
        if self.unreported >= PLACEMENTS_BETWEEN_CHECKS {
            self.hand_over(flush)?;
            self.watch.check()?;
        }
        let mut chain = (Endings::NONE, Endings::NONE);
        for &next in &frame.in_order[head % 64] {
            let next = usize::from(next) % 64;
            if choices >> next & 1 == 0 {
                continue;
            }
            self.unreported += 1;
            self.place(left, frame.cells[next]);
            let then = self.search(
                frame,
                next,
                free ^ 1 << next,
                &degrees.less_one(frame.adjacent[next]),
                left - 1,
                flush,
            )?;
            let endings = self.memo.prepend(next, then);
            chain = self.memo.append(chain, endings);
            choices ^= 1 << next;
            if choices == 0 {
                break;
            }
        }
        self.memo.set(free, head, chain.0);
        Ok(chain.0)
    }

    #[inline]
    fn place(&mut self, left: usize, cell: u32) {
        let place = self.path.len() - left;
        self.path[place] = cell;
        self.unchanged = self.unchanged.min(place);
    }

    /// Records each of some known endings, with no search.
    fn replay(&mut self, frame: &Frame, endings: Endings, left: usize, flush: Flush) -> Result<(), Halt> {
        let mut later = [(Endings::NONE, 0u32); 64];
        later[0] = (endings, (self.path.len() - left) as u32);
        let mut waiting = 1;
        while waiting > 0 {
            waiting -= 1;
            let (mut endings, from) = later[waiting % 64];
            self.unchanged = self.unchanged.min(from as usize);
            for (place, cell) in (from..).zip(&mut self.path[from as usize..]) {
                let step = self.memo.step(endings);
                *cell = frame.cells[step.cell as usize];
                later[waiting % 64] = (step.otherwise, place);
                waiting += usize::from(step.otherwise != Endings::NONE);
                endings = step.then;
            }
            self.record(flush)?;
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, flush: Flush) -> Result<(), Halt> {
        self.batch.push(|bytes| self.recorder.record(&self.path, self.unchanged, bytes));
        self.unchanged = self.path.len();
        if self.batch.is_full() { self.hand_over(flush) } else { Ok(()) }
    }

    /// Reports the work done, and passes on the tours so far.
    #[inline(never)]
    fn hand_over(&mut self, flush: Flush) -> Result<(), Halt> {
        let (meter, placements) = (self.watch.budget.meter(), std::mem::take(&mut self.unreported));
        meter.placements.fetch_add(placements, Relaxed);
        meter.states.fetch_max(self.memo.len() as u64, Relaxed);
        self.cost += placements + self.batch.bytes().len() as u64 / 48;
        if self.batch.len() > 0 { flush(&mut self.batch) } else { Ok(()) }
    }
}
