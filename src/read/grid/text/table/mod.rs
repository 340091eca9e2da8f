//! Rows of numbers split by spaces, tabs, commas or semicolons, with whatever labels surround them.

mod body;
mod fields;
mod layout;
mod outline;
mod size;

use body::Body;
use fields::{SPACES, Table};
use layout::Layout;

use super::Source;
use super::rows::{Rows, Run};
use crate::read::grid::numbers::Numbers;
use crate::read::grid::{GridFile, GridOptions, claimed_cells, counted};
use crate::{Budget, Error};

pub(super) fn read(source: &Source, options: &GridOptions) -> Result<GridFile<'static>, Error> {
    read_table(source, Table::new(source.text), options)
}

/// Reads a worksheet that has been written out with a line for each row and tabs between columns.
pub(crate) fn read_sheet(
    text: &[u8],
    options: &GridOptions,
    budget: &Budget,
) -> Result<GridFile<'static>, Error> {
    let source = Source { is_sheet: true, ..Source::new(text, budget) };
    read_table(&source, Table { text, separator: b'\t' }, options)
}

/// Reads the values of a grid whose size is known, from `start` on, however the lines are wrapped.
pub(crate) fn read_values(source: &Source, start: usize, rows: usize, cols: usize) -> Result<Numbers, Error> {
    let body = Body::new(source, Table { text: source.text, separator: SPACES }, start);
    let found = body.read(&mut Vec::new())?;
    if found.numbers.len() != rows * cols {
        return Err(Error::input(format!(
            "the header gives {} of {cols}, which is {}, but the file {} {} by {}",
            counted(rows, "row"),
            counted(rows * cols, "value"),
            if found.numbers.len() < rows * cols { "is cut off: it has only" } else { "has" },
            found.numbers.len(),
            source.line(found.last.max(start)),
        )));
    }
    Ok(found.numbers)
}

fn read_table(source: &Source, table: Table, options: &GridOptions) -> Result<GridFile<'static>, Error> {
    let Layout { start, margin, labels, named_columns, size, mut notes } =
        Layout::of(source, table, options)?;
    let body = Body { margin, labels, ..Body::new(source, table, start) };
    body.check_separators()?;
    let mut found = body.read(&mut notes)?;
    let (mut rows, mut cols) = (found.count(), width(source, &found, named_columns)?);
    claimed_cells(rows as u64, cols as u64)?;
    if found.numbers.len() < rows * cols {
        let lengths = found.runs.iter().rev().flat_map(|run| std::iter::repeat_n(run.filled, run.rows));
        found.numbers.pad_rows(rows, cols, lengths, source.budget)?;
    }
    if let Some(size) = size {
        (rows, cols) = size.settle(source, (rows, cols), &mut notes)?;
    }
    if let Some(blank) = found.first_blank.filter(|&blank| blank < found.last) {
        let line = source.line(blank);
        notes
            .push(format!("skipped the empty rows, from {line} on; write NA in a row to keep it as no data"));
    }
    Ok(GridFile { grid: found.numbers.into_grid(rows, cols, source.budget)?, notes })
}

/// The number of columns. Empty cells beyond the last value or name are trailing separators.
fn width(source: &Source, found: &Rows, named_columns: usize) -> Result<usize, Error> {
    let runs = &found.runs;
    let filled = runs.iter().map(|run| run.filled).max().filter(|&filled| filled > 0);
    let filled = filled.ok_or_else(|| Error::input("the table has labels, but no values"))?;
    // Where every full row has trailing separators, a shorter row must not lean on its own.
    let least = runs.iter().filter(|run| run.filled == filled).map(|run| run.cells).min().unwrap_or(filled);
    let Some(short) = runs.iter().find(|run| run.cells < least) else {
        return Ok(if named_columns <= least { filled.max(named_columns) } else { filled });
    };
    let first = &runs[0];
    let other = if first.cells < least { runs.iter().find(|run| run.filled > first.filled) } else { None };
    let other = other.unwrap_or(short);
    let cells =
        |run: &Run| if first.cells < least || least > filled { run.filled } else { run.cells.min(filled) };
    Err(Error::input(format!(
        "ragged rows: {} has {}, but {} has {}",
        source.line(other.at),
        counted(cells(other), "value"),
        source.line(first.at),
        cells(first)
    )))
}
