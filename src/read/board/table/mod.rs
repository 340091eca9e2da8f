//! From the lines of one typed table to a rectangle of entries. Boards and tours share this.

mod columns;
mod frame;
mod labels;
mod lists;
mod split;

pub(crate) use lists::{has_brackets, nested_lists};

use super::lines::Line;
use super::{BoardOptions, Header};
use crate::Error;

/// The largest table that is read as people type it.
pub(crate) const MOST_CELLS: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry<'a> {
    Text(&'a str),
    /// A spreadsheet cell or a framed box with nothing in it.
    Empty,
    /// A place where nothing was typed at all.
    Blank,
}

impl<'a> Entry<'a> {
    fn of_field(field: &'a str) -> Self {
        match field.trim().trim_matches(['"', '\'']).trim() {
            "" => Self::Empty,
            text => Self::Text(text),
        }
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Empty | Self::Blank => None,
        }
    }

    pub(crate) fn number(self) -> Option<u64> {
        self.text().and_then(number)
    }
}

/// A whole number, also as programs write it: `7.0` or `7e+00`. One too large becomes the largest.
pub(crate) fn number(text: &str) -> Option<u64> {
    if text.starts_with(|c: char| c.is_ascii_digit()) && (text.contains("e+") || text.contains("E+")) {
        return text.parse().ok().filter(|value: &f64| value.fract() == 0.0).map(|value| value as u64);
    }
    let digits = match text.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => text,
    };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) entries: Vec<Entry<'a>>,
}

/// At least one row, all of one length, which is at least 1.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) notes: Vec<String>,
}

impl<'a> Table<'a> {
    /// Reads `lines`, of which there is at least one. `may_have_size` is false below a rule line,
    /// where a first row that happens to look like the size is a row.
    pub(crate) fn read(
        lines: &[Line<'a>],
        options: &BoardOptions,
        may_have_size: bool,
    ) -> Result<Self, Error> {
        let (first, rest) = (lines[0], &lines[1..]);
        let size = size_line(first.text);
        let indent = |line: Line| line.text.len() - line.text.trim_start().len();
        let wrong_size = |(rows, cols), table: &Self| {
            first.error(format_args!(
                "the size line says {rows}x{cols}, but {}x{} cells follow; if it is a row, use --header none",
                table.rows.len(),
                table.cols()
            ))
        };
        match (options.header, size) {
            (Some(Header::Names | Header::Size), _) if rest.is_empty() => {
                Err(first.error("nothing follows the header"))
            }
            (Some(Header::Names), _) => Self::without_size(rest, options),
            (Some(Header::Size), None) => Err(first.error("expected a size, such as 6 8")),
            (Some(Header::Size), Some(size)) => match Self::without_size(rest, options)? {
                table if table.has_size(size) => Ok(table),
                table => Err(wrong_size(size, &table)),
            },
            (None, Some(size)) if rest.first().is_some_and(|&next| indent(first) <= indent(next)) => {
                let whole = || Self::without_size(lines, options);
                let table = match Self::without_size(rest, options) {
                    Ok(table) => table,
                    Err(error) => return whole().map_err(|_| error),
                };
                let words = first.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).count();
                let could_be_row = words == table.cols() && !first.text.contains(['x', 'X', '×']);
                let repeats = (words == 2 && size.0 == size.1)
                    || table.entries().any(|entry| entry.number() == Some(size.0));
                if table.has_size(size) && (repeats || !could_be_row) {
                    Ok(table)
                } else if table.has_size(size) && may_have_size {
                    Err(first.error("this may be the size or a row: say --header size or --header none"))
                } else if !could_be_row
                    && !first.text.starts_with(' ')
                    && !table.entries().any(|entry| entry == Entry::Blank)
                    && ((words == 2 && size.0 == size.1) || [size.0, size.1].contains(&(table.cols() as u64)))
                    && may_have_size
                {
                    Err(wrong_size(size, &table))
                } else {
                    whole()
                }
            }
            (Some(Header::None) | None, _) => Self::without_size(lines, options),
        }
    }

    fn without_size(lines: &[Line<'a>], options: &BoardOptions) -> Result<Self, Error> {
        let cells = |line: &Line| {
            line.text.split_whitespace().count().max(line.text.matches([',', ';', '\t', '|']).count())
        };
        // Labels and separators at the edges are counted too, hence the slack.
        if lines.iter().map(cells).sum::<usize>() > MOST_CELLS + MOST_CELLS / 8 {
            return Err(lines[0].error(format_args!("this table is past the limit of {MOST_CELLS} cells")));
        }
        let mut notes = Vec::new();
        let rows = if has_brackets(lines) {
            let mut lists = nested_lists(lines)?;
            match (lists.pop(), lists.is_empty()) {
                (Some(rows), true) => rows,
                (Some(rows), false) => {
                    return Err(rows[0].line.error("expected one list of rows, not several"));
                }
                (None, _) => Vec::new(),
            }
        } else {
            split::rows(lines, options, &mut notes)?
        };
        Self::of_rows(rows, notes, lines[0])
    }

    pub(crate) fn of_rows(rows: Vec<Row<'a>>, notes: Vec<String>, start: Line) -> Result<Self, Error> {
        match rows.first().map(|row| row.entries.len()) {
            None | Some(0) => Err(start.error("found no cells here")),
            Some(cols) if rows.iter().any(|row| row.entries.len() != cols) => {
                Err(ragged(rows.iter().map(|row| (row.line, row.entries.len()))))
            }
            Some(cols) => check_area(rows.len(), cols).map(|()| Self { rows, notes }),
        }
    }

    pub(crate) fn cols(&self) -> usize {
        self.rows[0].entries.len()
    }

    /// Row by row.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'a>> + '_ {
        self.rows.iter().flat_map(|row| row.entries.iter().copied())
    }

    /// Sources differ on whether rows or columns come first.
    fn has_size(&self, size: (u64, u64)) -> bool {
        let (rows, cols) = (self.rows.len() as u64, self.cols() as u64);
        size == (rows, cols) || size == (cols, rows)
    }
}

/// `8`, `6 8`, `6,8` or `6x8`.
pub(crate) fn size_line(text: &str) -> Option<(u64, u64)> {
    let text = text.trim().trim_end_matches([',', ';']);
    let words = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let is_digit = |c: char| c.is_ascii_digit();
    let sides = words.take(3).map(|word| number(word).filter(|_| !word.starts_with('0')));
    match sides.collect::<Option<Vec<u64>>>()?[..] {
        _ if !text.starts_with(is_digit) || !text.ends_with(is_digit) => None,
        [side] => Some((side, side)),
        [rows, cols] => Some((rows, cols)),
        _ => None,
    }
}

fn check_area(rows: usize, cols: usize) -> Result<(), Error> {
    if rows.saturating_mul(cols) > MOST_CELLS {
        return Err(Error::input(format!(
            "a table of {rows}x{cols} is past the limit of {MOST_CELLS} cells"
        )));
    }
    Ok(())
}

/// Blames the first row whose length is not the median.
fn ragged<'a>(rows: impl Iterator<Item = (Line<'a>, usize)>) -> Error {
    let rows: Vec<_> = rows.collect();
    let mut by_length = rows.clone();
    by_length.sort_by_key(|&(_, length)| length);
    let usual = by_length[rows.len() / 2].1;
    let first = |is_usual| *rows.iter().find(|row| (row.1 == usual) == is_usual).unwrap_or(&rows[0]);
    let ((odd, length), (other, _)) = (first(false), first(true));
    odd.error(format_args!(
        "this row has {length} {}, but line {} has {usual}; mark each hole with #",
        if length == 1 { "cell" } else { "cells" },
        other.number
    ))
}
