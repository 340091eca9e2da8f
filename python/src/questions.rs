//! The questions that have one answer: a tour, a count, a verdict, a puzzle.

use std::ops::ControlFlow;

use gridwalk::tour::{self, Attempt, Check, Claim, Verdict};
use gridwalk::{BigUint, Budget, Error, read};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::limits::{GaveUp, Limits, NoTour, found, raise, settled};
use crate::problem::{Marks, Pair, Problem, Rules, Setup, pair};
use crate::tour::Tour;

#[pyfunction]
pub fn find(py: Python<'_>, problem: &Problem, seed: Option<u64>, limits: &Limits) -> PyResult<Tour> {
    found(limits.run(py, |budget| tour::find(&problem.0, seed, budget))?).map(Tour)
}

#[pyfunction]
pub fn warnsdorff(py: Python<'_>, problem: &Problem, seed: Option<u64>, limits: &Limits) -> PyResult<Tour> {
    match limits.run(py, |budget| tour::warnsdorff(&problem.0, seed, budget))? {
        Attempt::Finished(tour) => Ok(Tour(tour)),
        Attempt::Stuck(dead_end) => Err(match dead_end.obstacle() {
            Some(obstacle) => NoTour::new_err(obstacle.to_string()),
            None => GaveUp::new_err(dead_end.to_string()),
        }),
    }
}

#[pyfunction]
pub fn count(py: Python<'_>, problem: &Problem, part: &str, limits: &Limits) -> PyResult<BigUint> {
    Ok(settled(limits.run(py, |budget| tour::count(&problem.0, part.parse()?, budget))?)?.unwrap_or_default())
}

/// Row by row, or nothing if there are no tours.
#[pyfunction]
pub fn count_by_start(
    py: Python<'_>,
    problem: &Problem,
    part: &str,
    limits: &Limits,
) -> PyResult<Option<Vec<BigUint>>> {
    Ok(settled(limits.run(py, |budget| tour::count_by_start(&problem.0, part.parse()?, budget))?)?.ok())
}

#[pyfunction]
pub fn count_range(
    py: Python<'_>,
    longest: &Problem,
    shortest: usize,
    part: &str,
    limits: &Limits,
) -> PyResult<Vec<(usize, BigUint)>> {
    let mut counts = Vec::new();
    let keep = |cols, count| {
        counts.push((cols, count));
        ControlFlow::Continue(())
    };
    limits.run(py, |budget| tour::count_range(&longest.0, shortest, part.parse()?, budget, keep))?;
    Ok(counts)
}

/// The status, the solutions, where they differ, and the reason for `none` or `unknown`.
type Solved = (&'static str, Vec<Tour>, Vec<Pair>, Option<String>);

#[pyfunction]
pub fn solve(py: Python<'_>, problem: &Problem, limits: &Limits) -> PyResult<Solved> {
    let verdict = limits.run(py, |budget| tour::solve(&problem.0, budget))?;
    let reason = match &verdict {
        Verdict::Unknown(None, limit) => return Err(raise(*limit)),
        Verdict::Unknown(Some(_), limit) => Some(limit.to_string()),
        Verdict::Impossible(obstacle) => Some(obstacle.to_string()),
        Verdict::Unique(_) | Verdict::Multiple(..) => None,
    };
    let differences = verdict.differences().into_iter().map(pair).collect();
    Ok((verdict.status(), verdict.solutions().cloned().map(Tour).collect(), differences, reason))
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    problem: &Problem,
    difficulty: &str,
    seed: u64,
    number: usize,
    limits: &Limits,
) -> PyResult<Vec<(Problem, Tour)>> {
    let puzzles = found(
        limits
            .run(py, |budget| tour::generate_many(&problem.0, difficulty.parse()?, seed, number, budget))?,
    )?;
    Ok(puzzles
        .iter()
        .map(|puzzle| (Problem(puzzle.problem().clone()), Tour(puzzle.solution().clone())))
        .collect())
}

/// The tour if it is one, its magic, and the line that the command line prints.
type Checked = (Option<Tour>, Option<String>, String);

fn judge(claim: Claim, board: Option<&Setup>, rules: &Rules, budget: &Budget) -> Result<Checked, Error> {
    let claim = board.into_iter().fold(claim, |claim, board| claim.on(board.0.clone()));
    let check = tour::verify(&claim, &rules.apply(claim.setup()?)?, budget)?;
    Ok(match &check {
        Check::Valid(valid) => {
            (Some(Tour(valid.tour())), valid.magic().map(|magic| magic.to_string()), check.to_string())
        }
        Check::Invalid(_) => (None, None, check.to_string()),
    })
}

#[pyfunction]
pub fn check_cells(
    cells: PyReadonlyArray2<'_, i64>,
    board: Option<&Setup>,
    rules: Rules,
    limits: &Limits,
) -> PyResult<Checked> {
    let pairs = cells.as_slice()?.as_chunks().0.iter().map(|&[row, col]| (row as usize, col as usize));
    limits.run(cells.py(), |budget| judge(Claim::from_cells(pairs)?, board, &rules, budget))
}

/// A negative number is a hole.
#[pyfunction]
pub fn check_numbers(
    numbers: PyReadonlyArray2<'_, i64>,
    board: Option<&Setup>,
    rules: Rules,
    limits: &Limits,
) -> PyResult<Checked> {
    let (rows, cols) = numbers.as_array().dim();
    let steps = numbers.as_slice()?.iter().map(|&number| u64::try_from(number).ok());
    limits.run(numbers.py(), |budget| judge(Claim::from_numbers(rows, cols, steps)?, board, &rules, budget))
}

/// Each tour's verdict, and notes on how the text was read.
#[pyfunction]
pub fn check_text(
    py: Python<'_>,
    text: &[u8],
    marks: Marks,
    board: Option<&Setup>,
    rules: Rules,
    limits: &Limits,
) -> PyResult<(Vec<Checked>, Vec<String>)> {
    let options = marks.options()?;
    limits.run(py, |budget| {
        let mut reader = read::tours(text, &options, budget)?;
        let checks =
            reader.by_ref().map(|claim| judge(claim?, board, &rules, budget)).collect::<Result<_, _>>()?;
        Ok((checks, reader.notes().to_vec()))
    })
}
