//! Rows of numbers as they are parsed, and the sharing of a long text among threads.

use std::ops::Range;
use std::{iter, mem};

use super::numbers::Numbers;
use crate::read::split::{Reached, Text};
use crate::runtime::Pool;
use crate::{Budget, Error, GaveUp};

/// A piece and its numbers stay in a core's cache.
const PIECE_BYTES: usize = if cfg!(test) { 64 } else { 256 << 10 };
const PIECES_FOR_EACH_THREAD: usize = 4;
/// More threads would only wait for the one that joins the pieces.
const MOST_THREADS: usize = 8;

/// Consecutive rows of one shape.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Where the first of them starts.
    pub(crate) at: usize,
    pub(crate) rows: usize,
    /// The cells of each up to the last that is not empty. Only those are among the numbers.
    pub(crate) filled: usize,
    /// All the cells of each.
    pub(crate) cells: usize,
}

#[derive(Default)]
pub(crate) struct Rows {
    pub(crate) numbers: Numbers,
    pub(crate) runs: Vec<Run>,
    /// Where the last row starts.
    pub(crate) last: usize,
    /// Where the first row of bare separators starts.
    pub(crate) first_blank: Option<usize>,
    /// How many of the numbers are in finished rows.
    finished: usize,
}

impl Rows {
    pub(crate) fn count(&self) -> usize {
        self.runs.iter().map(|run| run.rows).sum()
    }

    /// Makes a row of the numbers since the last one, and of `empty` cells after them.
    #[inline]
    pub(crate) fn finish_row(&mut self, at: usize, empty: usize, budget: &Budget) -> Result<(), GaveUp> {
        let filled = self.numbers.len() - mem::replace(&mut self.finished, self.numbers.len());
        self.add(Run { at, rows: 1, filled, cells: filled + empty }, budget)
    }

    #[inline]
    fn add(&mut self, run: Run, budget: &Budget) -> Result<(), GaveUp> {
        self.last = run.at;
        match self.runs.last_mut() {
            Some(last) if (last.filled, last.cells) == (run.filled, run.cells) => last.rows += run.rows,
            _ => {
                budget.make_room(&mut self.runs, 1)?;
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
        (self.last, self.first_blank, self.finished) = (0, None, 0);
    }
}

/// A format whose rows can be parsed from any point between two of them.
pub(crate) trait RowFormat: Sync {
    /// A guess at the first point between rows from `at` on. A wrong guess only costs time.
    fn boundary(&self, at: usize) -> usize;

    /// Parses rows from the start of `range` until its end, or the grid's, is reached or passed.
    /// A range that ends with the text must reach the end of the grid.
    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Error>;
}

/// Is handed each large part of the text that has been converted.
pub(crate) type Release<'a> = &'a (dyn Fn(&[u8]) + Sync);

enum Job<'a> {
    Join(&'a mut Rows, &'a mut [Rows]),
    Parse(Range<usize>, &'a mut Rows),
}

/// Parses the rows from `start` on, and says where they end.
///
/// The threads parse a wave of pieces while one of them joins the wave before to the result.
pub(crate) fn read(
    text: &Text,
    start: usize,
    format: &impl RowFormat,
    release: Release,
) -> Result<(Rows, usize), Error> {
    let (length, budget) = (text.bytes.len(), &text.budget);
    let piece_from = |start: usize| start..format.boundary((start + PIECE_BYTES).min(length));
    let mut all = Rows::default();
    // Most grids end within their first piece, and need no threads.
    let mut done = match format.parse(piece_from(start), &mut all)? {
        Reached::Continue(end) => start..end,
        Reached::Break(end) => return Ok((all, end)),
    };
    let threads = budget.threads().min(MOST_THREADS);
    let shared = budget.clone().with_threads(threads);
    let pool = Pool::new(&shared);
    let wave = || (0..threads * PIECES_FOR_EACH_THREAD).map(|_| Rows::default()).collect::<Vec<_>>();
    let join = |all: &mut Rows, pieces: &mut [Rows], done: Range<usize>| {
        let so_far = all.numbers.len() + pieces.iter().map(|piece| piece.numbers.len()).sum::<usize>();
        // Untouched capacity costs nothing, so the guess is a generous one.
        let scale = 1.25 * (length - start) as f64 / (done.end - start).max(1) as f64;
        release(&text.bytes[done]);
        pieces.iter_mut().try_for_each(|piece| all.append(piece, (so_far as f64 * scale) as usize, budget))
    };
    let (mut parsing, mut parsed, mut usable) = (wave(), wave(), 0);
    loop {
        budget.check()?;
        let next = |piece: &Range<usize>| (piece.end < length).then(|| piece_from(piece.end));
        let ranges: Vec<_> = iter::successors(Some(piece_from(done.end)), next).take(parsing.len()).collect();
        let mut jobs = vec![Job::Join(&mut all, &mut parsed[..usable])];
        jobs.extend(ranges.iter().zip(&mut parsing).map(|(range, piece)| Job::Parse(range.clone(), piece)));
        let outcomes: Vec<Result<Reached, Error>> = pool.map(true, &mut jobs, |(_, job)| match job {
            Job::Join(all, pieces) => {
                Ok(join(all, pieces, done.clone()).map(|()| Reached::Continue(done.end))?)
            }
            Job::Parse(range, piece) => {
                piece.clear();
                format.parse(range.clone(), piece)
            }
        });
        // A piece counts only if the one before it stopped where it starts.
        let mut reached = Reached::Continue(done.end);
        for (index, outcome) in outcomes.into_iter().enumerate() {
            if index == 0 || reached == Reached::Continue(ranges[index - 1].start) {
                (reached, usable) = (outcome?, index);
            } else {
                break;
            }
        }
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
}
