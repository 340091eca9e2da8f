//! Rows of numbers as they are parsed, and the sharing of a long text among threads.

use std::mem;
use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

use super::{Fault, Source};
use crate::read::grid::numbers::{Numbers, make_room};
use crate::{Budget, GaveUp};

/// A piece and its numbers stay in a core's cache.
const PIECE_BYTES: usize = if cfg!(test) { 64 } else { 256 << 10 };
const PIECES_FOR_EACH_THREAD: usize = 4;
/// More threads would only wait for the one that joins the pieces.
const MOST_THREADS: usize = 8;

/// Consecutive rows of one shape.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Where the first of them starts.
    pub(super) at: usize,
    pub(super) rows: usize,
    /// The cells of each up to the last that is not empty. Only those are among the numbers.
    pub(super) filled: usize,
    /// All the cells of each.
    pub(super) cells: usize,
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) numbers: Numbers,
    pub(super) runs: Vec<Run>,
    /// Where the last row starts.
    pub(super) last: usize,
    /// Where the first row of bare separators starts.
    pub(super) first_blank: Option<usize>,
}

impl Rows {
    pub(super) fn count(&self) -> usize {
        self.runs.iter().map(|run| run.rows).sum()
    }

    #[inline]
    pub(super) fn add(&mut self, run: Run, budget: &Budget) -> Result<(), GaveUp> {
        self.last = run.at;
        match self.runs.last_mut() {
            Some(last) if (last.filled, last.cells) == (run.filled, run.cells) => last.rows += run.rows,
            _ => {
                make_room(&mut self.runs, 1, budget)?;
                self.runs.push(run);
            }
        }
        Ok(())
    }

    fn append(&mut self, later: &mut Self, expected: usize, budget: &Budget) -> Result<(), GaveUp> {
        self.numbers.append(&mut later.numbers, expected, budget)?;
        later.runs.iter().try_for_each(|&run| self.add(run, budget))?;
        self.last = self.last.max(later.last);
        self.first_blank = self.first_blank.or(later.first_blank);
        Ok(())
    }

    fn clear(&mut self) {
        self.numbers.clear();
        self.runs.clear();
        (self.last, self.first_blank) = (0, None);
    }
}

/// Where a piece stopped: `Break` at the end of the grid, else `Continue` after a row.
pub(super) type Reached = ControlFlow<usize, usize>;

/// A format whose rows can be parsed from any point between two of them.
pub(super) trait RowFormat: Sync {
    /// A guess at the first point between rows from `at` on. A wrong guess only costs time.
    fn boundary(&self, at: usize) -> usize;

    /// Parses rows from the start of `range` until its end, or the grid's, is reached or passed.
    /// A range that ends with the text must reach the end of the grid.
    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Fault>;
}

/// Parses the rows from `start` on, and says where they end.
///
/// The threads parse a wave of pieces while one of them joins the wave before to the result.
pub(super) fn read(source: &Source, start: usize, format: &impl RowFormat) -> Result<(Rows, usize), Fault> {
    let (text, budget) = (source.text, source.budget);
    let mut all = Rows::default();
    if text.len() - start <= PIECES_FOR_EACH_THREAD * PIECE_BYTES {
        let (Reached::Break(end) | Reached::Continue(end)) = format.parse(start..text.len(), &mut all)?;
        return Ok((all, end));
    }
    let threads = budget.threads().min(MOST_THREADS);
    let wave = || (0..threads * PIECES_FOR_EACH_THREAD).map(|_| Rows::default()).collect::<Vec<_>>();
    let join = |all: &mut Rows, pieces: &mut [Rows], done: Range<usize>| {
        let so_far = all.numbers.len() + pieces.iter().map(|piece| piece.numbers.len()).sum::<usize>();
        // Untouched capacity costs nothing, so the guess is a generous one.
        let scale = 1.25 * (text.len() - start) as f64 / (done.end - start).max(1) as f64;
        (source.release)(&text[done]);
        pieces.iter_mut().try_for_each(|piece| all.append(piece, (so_far as f64 * scale) as usize, budget))
    };
    budget.clone().with_threads(threads).in_pool(|| {
        let (mut parsing, mut parsed) = (wave(), wave());
        let (mut usable, mut done) = (0, start..start);
        loop {
            budget.check()?;
            let (joined, outcome) = rayon::join(
                || join(&mut all, &mut parsed[..usable], done.clone()),
                || parse_wave(text.len(), done.end, format, &mut parsing),
            );
            joined?;
            let reached;
            (usable, reached) = outcome?;
            mem::swap(&mut parsing, &mut parsed);
            match reached {
                Reached::Continue(end) => done = done.end..end,
                Reached::Break(end) => {
                    drop(parsing);
                    join(&mut all, &mut parsed[..usable], done.end..end)?;
                    return Ok((all, end));
                }
            }
        }
    })
}

/// Fills `pieces` from `start` on. Returns how many of them follow on from each other, and their end.
fn parse_wave(
    length: usize,
    mut start: usize,
    format: &impl RowFormat,
    pieces: &mut [Rows],
) -> Result<(usize, Reached), Fault> {
    let mut ranges = Vec::new();
    while ranges.len() < pieces.len() && (ranges.is_empty() || start < length) {
        let end = format.boundary((start + PIECE_BYTES).min(length));
        ranges.push(mem::replace(&mut start, end)..end);
    }
    let parse = |(range, piece): (&Range<usize>, &mut Rows)| {
        piece.clear();
        format.parse(range.clone(), piece)
    };
    let outcomes: Vec<_> = ranges.par_iter().zip(pieces).with_max_len(1).map(parse).collect();
    for (index, (outcome, range)) in outcomes.into_iter().zip(&ranges).enumerate() {
        let reached = outcome?;
        if reached != Reached::Continue(range.end) {
            return Ok((index + 1, reached));
        }
    }
    Ok((ranges.len(), Reached::Continue(start)))
}
