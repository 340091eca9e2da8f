//! The line that gives a grid's size, as online judges write it.

use super::fields::Table;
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
    /// The user said that this is a size.
    is_given: bool,
}

impl Size {
    /// The size that `top` gives, if that is the only way to read it or `is_given`.
    pub(super) fn of(
        source: &Source,
        table: Table,
        top: &Outline,
        is_given: bool,
    ) -> Result<Option<Self>, Error> {
        let line = || source.line(top.line.start);
        let Some((rows, cols)) = sides(table, top) else {
            let why = "is not a size, which is one or two whole numbers";
            return if is_given { Err(Error::input(format!("{} {why}", line()))) } else { Ok(None) };
        };
        let mut size = Self { at: top.line.start, end: top.line.end, rows, cols, is_given };
        let below = table.rows(size.end);
        let mut outlines = below.clone().map(|line| Outline::of(table, line));
        let Some(second) = outlines.next() else {
            let why = "gives a size, but no rows follow";
            return if is_given { Err(Error::input(format!("{} {why}", line()))) } else { Ok(None) };
        };
        if let (None, Some((cols, None))) = (cols, sides(table, &second))
            && outlines.next().is_some_and(|third| !third.lines_up_with(top))
        {
            (size.cols, size.end) = (Some(cols), second.line.end);
            return Ok(Some(size));
        }
        if is_given || !top.lines_up_with(&second) {
            return Ok(Some(size));
        }
        let cols = cols.unwrap_or(rows);
        let width = |line| {
            let filled = table.fields(line).enumerate().filter(|(_, field)| !field.text.is_empty()).last();
            filled.map_or(0, |(index, _)| (index + 1).saturating_sub(top.lead))
        };
        if second.span() <= cols
            && below.clone().take(rows.saturating_add(1)).count() == rows
            && below.map(width).max() == Some(cols)
        {
            return Err(Error::input(format!(
                "{} could be the size of a {rows}x{cols} grid, or the first row of data in a {}x{} one; \
                 say which with --header size or --header none",
                line(),
                rows + 1,
                cols.max(top.span())
            )));
        }
        Ok(None)
    }

    /// The shape of the grid, given the shape of the rows that follow.
    pub(super) fn settle(
        &self,
        source: &Source,
        found: (usize, usize),
        notes: &mut Vec<String>,
    ) -> Result<(usize, usize), Error> {
        let line = source.line(self.at);
        let any_width = if self.is_given { found.1 } else { self.rows };
        let (rows, cols) = (self.rows, self.cols.unwrap_or(any_width));
        // With a side of 1, ragged rows would too easily pass for the looser forms.
        let is_loose = self.cols.is_some() && (self.is_given || rows.min(cols) > 1);
        let is_one_line = found.0 == 1 && Some(found.1) == rows.checked_mul(cols);
        let (shape, order) = if found == (rows, cols) || (is_loose && is_one_line) {
            ((rows, cols), "")
        } else if is_loose && found == (cols, rows) {
            (found, ", with the columns first")
        } else {
            let follow = format!(
                "below it there {} {} of {}",
                if found.0 == 1 { "is" } else { "are" },
                counted(found.0, "row"),
                found.1
            );
            return Err(Error::input(if self.is_given {
                format!("{line} gives the size {rows}x{cols}, but {follow}")
            } else {
                let values = counted(1 + usize::from(self.cols.is_some()), "value");
                format!(
                    "ragged rows, or a wrong size: {line} has {values}, or gives the size {rows}x{cols}, but {follow}"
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
