//! The line that gives a table's size, as online judges write it.

use super::{Span, Text, value};
use crate::Error;
use crate::model::counted;

/// `ROWS COLS`, `ROWSxCOLS`, or one number for a square.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    at: usize,
    pub(crate) rows: usize,
    pub(crate) cols: Option<usize>,
    /// The user said that it is the size, or an `x` shows it.
    pub(crate) is_certain: bool,
    /// It is as long as the row below it, so it may be a row too.
    pub(crate) could_be_row: bool,
}

impl Size {
    pub(crate) fn on(line: Span) -> Option<Self> {
        let text = str::from_utf8(line.head()).ok().filter(|text| !text.contains(['|', '.']))?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let is_certain = text.contains(['x', 'X', '×']);
        let side = |word: &str| {
            usize::try_from(value::step(word.as_bytes())?).ok().filter(|_| !word.starts_with('0'))
        };
        let sides: Option<Vec<_>> = if is_certain {
            text.split(['x', 'X', '×']).take(3).map(|word| side(word.trim_matches(' '))).collect()
        } else {
            text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).take(3).map(side).collect()
        };
        let sides = sides.filter(|sides| sides.len() < 3)?;
        Some(Self {
            at: line.at,
            rows: *sides.first()?,
            cols: sides.get(1).copied(),
            is_certain,
            could_be_row: false,
        })
    }

    /// Sources differ on whether rows or columns come first.
    pub(crate) fn is_of(self, (rows, cols): (usize, usize)) -> bool {
        match self.cols {
            Some(stated) => (self.rows, stated) == (rows, cols) || (self.rows, stated) == (cols, rows),
            None => self.rows == rows && (self.is_certain || rows == cols),
        }
    }

    pub(crate) fn note(self, text: &Text, (rows, cols): (usize, usize)) -> String {
        let order = if rows == self.rows { "" } else { ", with the columns first" };
        format!("read {} as the size, {rows}x{cols}{order}", text.line_name(self.at))
    }

    pub(crate) fn ambiguous(self, text: &Text) -> Error {
        text.ambiguous(
            self.at,
            "this may be the size or a row: say which with `header=size` or `header=none`",
        )
    }

    pub(crate) fn mismatch(self, text: &Text, (rows, cols): (usize, usize)) -> Error {
        let stated = format!("{}x{}", self.rows, self.cols.unwrap_or(self.rows));
        let other =
            if self.is_certain { "" } else { "; if it is a row, these are ragged rows (see `header=none`)" };
        let found = counted(rows, "row");
        text.error(
            self.at,
            format!("this gives the size {stated}, but below it the file has {found} of {cols}{other}"),
        )
    }
}
