//! Many tours as text. Consecutive tours share most of their steps, so each is patched from the last.

mod numbered;
mod squares;
mod trace;

use std::io::Write;
use std::ops::ControlFlow;

pub use trace::tour_event;

use super::Format;
use crate::tour::{Batch, Outcome, Part, Problem, check_listable, list_batches};
use crate::{Budget, Error};

/// Writes the tours that [`tour::list`](crate::tour::list) gives, or the first `limit` of them,
/// each as [`tour`](super::tour) would but many times faster. Only whole tours are written.
///
/// ```
/// use gridwalk::{Board, Budget, tour::{Part, Setup}, write::{self, Format}};
///
/// let problem = Setup::new(Board::new(3, 4)?).start((0, 0)).build()?;
/// let mut text = Vec::new();
/// let _ = write::tours(&problem, Part::WHOLE, Some(1), Format::Plain, &Budget::new(), &mut text)?;
/// assert_eq!(text, b"1 4 7 10 \n12 9 2 5 \n3 6 11 8 \n\n");
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn tours(
    problem: &Problem,
    part: Part,
    limit: Option<u64>,
    format: Format,
    budget: &Budget,
    out: &mut dyn Write,
) -> Result<Outcome<u64>, Error> {
    check_listable(problem.board())?;
    format.check(problem.board())?;
    let mut written = Ok(());
    let deliver = |batch: &Batch| {
        written = out.write_all(batch.bytes()).and_then(|()| out.flush());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = match format {
        Format::Plain | Format::Grid | Format::Csv => list_batches(
            problem,
            part,
            limit,
            budget,
            numbered::Numbered::new(problem.board(), format),
            deliver,
        ),
        Format::Cells | Format::Chess | Format::Json => {
            list_batches(problem, part, limit, budget, squares::Squares::new(problem, format), deliver)
        }
    };
    written?;
    Ok(outcome)
}

/// A short text that is copied whole, in one instruction, and then cut to length.
#[derive(Clone, Copy)]
struct Word {
    bytes: [u8; Word::SIZE],
    len: usize,
}

impl Word {
    /// Enough for the longest square of a board that can be listed, in JSON.
    const SIZE: usize = 16;

    fn new(text: &str) -> Self {
        let mut bytes = [0; Self::SIZE];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, len: text.len() }
    }

    /// Returns where it ends. `text` needs [`Self::SIZE`] bytes of room.
    #[inline]
    fn put(&self, text: &mut [u8], at: usize) -> usize {
        text[at..at + Self::SIZE].copy_from_slice(&self.bytes);
        at + self.len
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tour::Setup;
    use crate::{Board, Cell};

    #[test]
    fn every_format_matches_the_writer_of_single_tours() {
        let size = |size: &str| Setup::new(size.parse().unwrap());
        let holed = Board::new(4, 4).unwrap().with_holes([Cell::new(3, 3), Cell::new(0, 0)]).unwrap();
        let king = crate::Moves::king;
        let setups = [
            size("1"),
            size("3").moves(king()),
            size("6"),
            size("10"),
            size("5x21"),
            Setup::new(holed).moves(king()),
        ];
        for problem in setups.map(|setup| setup.build().unwrap()) {
            for format in
                [Format::Plain, Format::Grid, Format::Csv, Format::Cells, Format::Chess, Format::Json]
            {
                let (budget, mut one_by_one, mut patched, mut left) =
                    (Budget::new(), Vec::new(), Vec::new(), 1500);
                let listed = crate::tour::list(&problem, Part::WHOLE, &budget, |tour| {
                    crate::write::tour(tour, format, &budget, &mut one_by_one).unwrap();
                    left -= 1;
                    if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                let written = tours(&problem, Part::WHOLE, Some(1500), format, &budget, &mut patched);
                assert_eq!(written.unwrap(), listed.unwrap());
                assert!(!patched.is_empty() && patched == one_by_one, "{} {format:?}", problem.board());
            }
        }
    }
}
