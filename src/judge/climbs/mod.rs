//! What exercises about increasing paths share: a grid as input, a number as the answer.

mod limits;
pub(super) mod rightward;
mod search;

use std::ops::Range;

use oorandom::Rand32;

use super::output::{opening, printable};
use super::report::Difference;
use super::run::{Case, Input};
use crate::model::counted;
use crate::{Budget, Cell, Grid, climb};

pub(super) use limits::Limits;
pub(super) use search::{Greed, most_moves, orders};

/// The most rows and columns that are shown.
const WINDOW: usize = 10;

/// The input `rows cols`, then the rows of values.
pub(super) fn grid(rows: usize, cols: usize, mut value: impl FnMut(usize, usize) -> u32) -> Input {
    let values: Vec<u32> = (0..rows * cols).map(|index| value(index / cols, index % cols)).collect();
    Input::from_lines([&[rows as u32, cols as u32][..]].into_iter().chain(values.chunks(cols)))
}

pub(super) fn from_rows<const COLS: usize>(rows: &[[u32; COLS]]) -> Input {
    grid(rows.len(), COLS, |row, col| rows[row][col])
}

/// A number from `range`. Tests are seeded, so that they are the same everywhere.
pub(super) fn pick(random: &mut Rand32, range: Range<usize>) -> usize {
    random.rand_range(range.start as u32..range.end as u32) as usize
}

/// An input, seen as its grid.
#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) values: &'a [u32],
}

impl<'a> Matrix<'a> {
    pub(super) fn of(input: &'a Input) -> Self {
        let (size, values) = input.numbers().split_at(2);
        Self { rows: size[0] as usize, cols: size[1] as usize, values }
    }

    pub(super) fn at(self, cell: Cell) -> u32 {
        self.values[cell.row * self.cols + cell.col]
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + use<'a> {
        (0..self.values.len()).map(move |index| Cell::new(index / self.cols, index % self.cols))
    }

    /// The first of the longest paths, by the exact engine.
    pub(super) fn longest(self, rules: &climb::Rules) -> Vec<Cell> {
        let path = Grid::new(self.rows, self.cols, self.values)
            .and_then(|grid| climb::longest(&grid, rules, &Budget::new().with_threads(1)));
        path.expect("a grid within an exercise's limits has a path").cells().to_vec()
    }

    /// The values around `focus`, with those on `path` in brackets.
    pub(super) fn draw(self, path: &[Cell], focus: Cell) -> String {
        let window = |focus: usize, length: usize| {
            let first = focus.saturating_sub(WINDOW / 2).min(length.saturating_sub(WINDOW));
            first..length.min(first + WINDOW)
        };
        let (rows, cols) = (window(focus.row, self.rows), window(focus.col, self.cols));
        let line = |row: usize| cols.clone().map(move |col| Cell::new(row, col));
        let width =
            rows.clone().flat_map(line).map(|cell| self.at(cell).to_string().len()).max().unwrap_or(1);
        let field = |cell: Cell| match self.at(cell) {
            value if path.contains(&cell) => format!("[{value:width$}]"),
            value => format!(" {value:width$} "),
        };
        let mut lines: Vec<String> = rows.clone().map(|row| line(row).map(field).collect()).collect();
        if rows.len() * cols.len() < self.values.len() {
            let span = |range: &Range<usize>| format!("{} to {}", range.start, range.end - 1);
            lines.push(format!(
                "(rows {} and columns {} of {}×{})",
                span(&rows),
                span(&cols),
                self.rows,
                self.cols
            ));
        }
        lines.join("\n")
    }
}

/// A small grid as the list that a function is given, to paste into a call; else its top left corner.
pub(super) fn show(input: &Input) -> String {
    let matrix = Matrix::of(input);
    if matrix.rows > WINDOW || matrix.cols > WINDOW {
        return matrix.draw(&[], Cell::new(0, 0));
    }
    let rows: Vec<String> = matrix.values.chunks(matrix.cols).map(|row| format!("{row:?}")).collect();
    format!("[{}]", rows.join(",\n "))
}

/// The two answers, and a longest `path`, whose length is counted in `unit`s.
pub(super) fn difference(case: &Case, output: &str, path: &[Cell], unit: &str) -> Difference {
    let expected: usize = case.expected.parse().unwrap_or_default();
    let (first, last) = (path[0], path[path.len() - 1]);
    let length = counted(expected, unit);
    let headline = match output.parse::<i64>() {
        _ if output.is_empty() => {
            return Difference::new(format!("You give no answer. It is {expected}."), "");
        }
        Ok(got) if got < expected as i64 && path.len() > 1 => {
            format!("You answer {got}, but this path from {first} to {last} has {length}.")
        }
        Ok(got) if got != expected as i64 && path.len() > 1 => {
            format!("You answer {got}, but no path is longer than this one, which has {length}.")
        }
        Ok(got) if got != expected as i64 => {
            let headline =
                format!("You answer {got}, but no move can be made, so the longest path has {length}.");
            return Difference::new(headline, "");
        }
        _ if output.contains('\n') => {
            let headline = format!("The output should be the number {expected} alone, but it is this.");
            return Difference::new(headline, opening(output).join("\n"));
        }
        _ => {
            let got = printable(output, 60);
            return Difference::new(
                format!("You answer \"{got}\", where the number {expected} alone is wanted."),
                "",
            );
        }
    };
    Difference::new(headline, Matrix::of(&case.input).draw(path, last))
}
