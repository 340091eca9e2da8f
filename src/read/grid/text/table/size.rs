//! The line that gives a grid's size, as online judges write it.

use super::fields::{SPACES, Table};
use super::outline::Outline;
use crate::Error;
use crate::read::grid::counted;
use crate::read::grid::text::{Source, value};

/// `ROWS COLS`, on one line or two, or one number for a square.
pub(super) struct Size {
    at: usize,
    /// Where the rows start.
    pub(super) end: usize,
    rows: usize,
    cols: Option<usize>,
    grounds: Grounds,
}

/// Why a line is taken for a size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grounds {
    /// The user said so.
    Given,
    /// It is not as long as the rows.
    NotData,
    /// It fits both as a size and as data. A fault in the rows is reported before that is.
    Ambiguous,
}

impl Size {
    /// The size that `top` gives, unless it can only be data.
    pub(super) fn of(
        source: &Source,
        table: Table,
        top: &Outline,
        is_given: bool,
    ) -> Result<Option<Self>, Error> {
        let absent = |why: &str| {
            if is_given {
                Err(Error::input(format!("{} {why}", source.line(top.line.start))))
            } else {
                Ok(None)
            }
        };
        let Some((rows, cols)) = sides(table, top) else {
            return absent("is not a size, which is one or two whole numbers");
        };
        let below = table.rows(top.line.end);
        let mut outlines = below.clone().map(|line| Outline::of(table, line));
        let Some(second) = outlines.next() else { return absent("gives a size, but no rows follow") };
        let grounds = if is_given { Grounds::Given } else { Grounds::NotData };
        let size = Self { at: top.line.start, end: top.line.end, rows, cols, grounds };
        if let (None, Some((cols, None))) = (cols, sides(table, &second))
            && outlines.next().is_some_and(|third| !third.lines_up_with(top))
        {
            return Ok(Some(Self { cols: Some(cols), end: second.line.end, ..size }));
        }
        if is_given || !top.lines_up_with(&second) {
            return Ok(Some(size));
        }
        let cols = cols.unwrap_or(rows);
        let width = |line| {
            let filled = table.fields(line).enumerate().filter(|(_, field)| !field.text.is_empty()).last();
            filled.map_or(0, |(index, _)| (index + 1).saturating_sub(top.lead))
        };
        // No judge writes `1,2` above a lone row: that is the start of a CSV file.
        let fits = (table.separator == SPACES || rows > 1)
            && second.span() <= cols
            && below.clone().take(rows.saturating_add(1)).count() == rows
            && below.map(width).max() == Some(cols);
        Ok(fits.then_some(Self { grounds: Grounds::Ambiguous, ..size }))
    }

    /// The shape of the grid, given the shape of the rows that follow.
    pub(super) fn settle(
        &self,
        source: &Source,
        found: (usize, usize),
        notes: &mut Vec<String>,
    ) -> Result<(usize, usize), Error> {
        let (line, is_given) = (source.line(self.at), self.grounds == Grounds::Given);
        let (rows, cols) = (self.rows, self.cols.unwrap_or(if is_given { found.1 } else { self.rows }));
        if self.grounds == Grounds::Ambiguous {
            return Err(Error::input(format!(
                "{line} could be the size of a {rows}x{cols} grid, or data: the first of {} rows; \
                 say which with --header size or --header none",
                rows + 1
            )));
        }
        // With a side of 1, ragged rows would too easily pass for the looser forms.
        let is_loose = self.cols.is_some() && (is_given || rows.min(cols) > 1);
        let is_one_line = found.0 == 1 && Some(found.1) == rows.checked_mul(cols);
        let (shape, order) = if found == (rows, cols) || (is_loose && is_one_line) {
            ((rows, cols), "")
        } else if is_loose && found == (cols, rows) {
            (found, ", with the columns first")
        } else {
            let below = format!("below it the file has {} of {}", counted(found.0, "row"), found.1);
            let values = counted(1 + usize::from(self.cols.is_some()), "value");
            return Err(Error::input(if is_given {
                format!("{line} gives the size {rows}x{cols}, but {below}")
            } else {
                format!(
                    "ragged rows, or a wrong size: {line} has {values}, or gives the size {rows}x{cols}, but {below}"
                )
            }));
        };
        notes.push(format!("read {line} as the size of the grid, {}x{}{order}", shape.0, shape.1));
        Ok(shape)
    }
}

fn sides(table: Table, outline: &Outline) -> Option<(usize, Option<usize>)> {
    let mut fields = table.fields(outline.line.clone()).skip(outline.lead);
    let mut side = || usize::try_from(value::integer(fields.next()?.text)?).ok();
    match outline.span() {
        1 => Some((side()?, None)),
        2 => Some((side()?, Some(side()?))),
        _ => None,
    }
}
