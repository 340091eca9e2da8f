//! Walks a grid of step numbers.

use super::referee::{Referee, left_out};
use super::{Claim, Fault, FaultKind, Numbers, STRIDE, Stop};
use crate::tour::Problem;
use crate::{Board, Budget, Cell};

/// A grid's numbers, read on one board.
struct Numbering<'a> {
    values: &'a [u32],
    board: &'a Board,
    /// The number of the first step: 0 or 1.
    base: u32,
}

impl<'a> Numbering<'a> {
    /// It counts from 0 if just one cell has 0 and none has the last number from 1. Other zeros
    /// are cells that a program never reached.
    fn new(values: &'a [u32], board: &'a Board) -> Self {
        let mut zeros = values
            .iter()
            .enumerate()
            .filter(|&(index, &value)| value == 0 && board.contains(board.cell_at(index)));
        let from_zero = values.contains(&0)
            && zeros.next().is_some()
            && zeros.next().is_none()
            && !values.contains(&(board.cell_count() as u32));
        Self { values, board, base: u32::from(!from_zero) }
    }

    /// The cells of the board whose value passes `test`, with that value.
    fn cells(&self, test: impl Fn(u32) -> bool) -> impl Iterator<Item = (Cell, u32)> {
        let values = self.values.iter().copied().enumerate().filter(move |&(_, value)| test(value));
        values
            .map(|(index, value)| (self.board.cell_at(index), value))
            .filter(|&(cell, _)| self.board.contains(cell))
    }

    fn repeat(&self, number: u32) -> (Vec<Cell>, String) {
        let cells: Vec<Cell> = self.cells(|value| value == number).map(|(cell, _)| cell).take(2).collect();
        let sentence = format!("step {number} is repeated, at {} and {}", cells[0], cells[1]);
        (cells, sentence)
    }

    /// Why no cell has step `missing`, counted from 0: some cell has no number, or a wrong one.
    fn gap(&self, missing: usize, repeated: Option<u32>) -> Fault {
        let (number, count) = (missing as u32 + self.base, self.board.cell_count() as u32);
        let is_blank = |value| value < self.base || value > Numbers::TOO_LARGE;
        let is_too_large = |value| value >= count + self.base && !is_blank(value);
        let (cells, cause) = if let Some(repeated) = repeated {
            self.repeat(repeated)
        } else if let Some((cell, value)) = self.cells(is_too_large).next() {
            let shown = if value == Numbers::TOO_LARGE { "number".into() } else { value.to_string() };
            (vec![cell], format!("the {shown} at {cell} is too large for a board of {count} cells"))
        } else {
            let blanks = self.cells(is_blank).count();
            let cell = self.cells(is_blank).next().map_or_else(Cell::default, |(cell, _)| cell);
            if missing + blanks == count as usize {
                let advice = if missing == 0 {
                    String::new()
                } else {
                    format!("; the walk stops at step {}", number - 1)
                };
                return left_out(cell, &cell.to_string(), blanks, &advice);
            }
            (vec![cell], format!("the cell {cell} is left out"))
        };
        Fault::new(
            FaultKind::MissingNumber,
            Some(missing + 1),
            &cells,
            format!("step {number} is missing, and {cause}"),
        )
    }
}

/// The place of each step, and whether the tour is closed.
pub(super) fn walk(
    numbers: &Numbers,
    claim: &Claim,
    problem: &Problem,
    budget: &Budget,
) -> Result<(Vec<u32>, bool), Stop> {
    let (board, values) = (problem.board(), &numbers.values);
    if (numbers.rows(), numbers.cols) != (board.rows(), board.cols()) {
        let sentence = format!("the tour is {}x{}, but the board is {board}", numbers.rows(), numbers.cols);
        return Err(Fault::new(FaultKind::OffBoard, None, &[], sentence).into());
    }
    let on_holes = board.holes().iter().map(|&hole| (values[board.index(hole)], hole));
    if let Some((number, hole)) =
        on_holes.filter(|&(value, _)| (1..=Numbers::TOO_LARGE).contains(&value)).min()
    {
        let sentence = format!("step {number} at {hole} is on a hole");
        return Err(Fault::new(FaultKind::OffBoard, Some(number as usize), &[hole], sentence).into());
    }
    budget.fits(8 * values.len() as u64)?;
    let numbering = Numbering::new(values, board);

    // Indices are stored from 1, so that the system's zeroed pages mean "not seen".
    let mut indices = vec![0u32; board.cell_count()];
    let mut repeated: Option<u32> = None;
    for (chunk, start) in values.chunks(STRIDE).zip((0u32..).step_by(STRIDE)) {
        budget.check()?;
        for (&value, index) in chunk.iter().zip(start..) {
            let Some(slot) = indices.get_mut(value.wrapping_sub(numbering.base) as usize) else { continue };
            if value == 0 && !board.contains(board.cell_at(index as usize)) {
                continue;
            }
            if std::mem::replace(slot, index + 1) != 0 {
                repeated = Some(repeated.map_or(value, |least| least.min(value)));
            }
        }
    }

    let name = |cell: Cell| cell.to_string();
    let mut referee = Referee::new(problem, numbering.base as usize, &name);
    let sound = repeated.map_or(indices.len(), |number| (number - numbering.base) as usize);
    let cols = numbers.cols as u32;
    for (step, slot) in indices[..sound].iter_mut().enumerate() {
        if step % STRIDE == 0 {
            budget.check()?;
        }
        *slot = slot.checked_sub(1).ok_or_else(|| numbering.gap(step, repeated))?;
        referee.step_to(Cell::new((*slot / cols) as usize, (*slot % cols) as usize))?;
    }
    if let Some(number) = repeated {
        let (cells, mut sentence) = numbering.repeat(number);
        if let Some(missing) = indices[sound..].iter().position(|&index| index == 0) {
            sentence += &format!(", and step {} is missing", number as usize + missing);
        }
        return Err(Fault::new(FaultKind::Repeat, Some(sound + 1), &cells, sentence).into());
    }
    Ok((indices, referee.finish(claim.returns)?))
}
