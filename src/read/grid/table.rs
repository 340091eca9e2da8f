//! The values of a table.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{GridFile, GridOptions, doubts, raster};
use crate::Error;
use crate::model::counted;
use crate::read::Header;
use crate::read::plain::numbers::Numbers;
use crate::read::plain::pieces::{self, Release, RowFormat, Rows, Run};
use crate::read::plain::simd::{self, Marks};
use crate::read::split::value::{self, Notation};
use crate::read::split::{Index, Layout, Part, Reached, SPACES, Size, Span, Table, Text, shown};

/// How many cells are looked at for a doubt about the notation.
const SAMPLE: usize = 1000;

pub(super) fn read(
    table: Table,
    options: &GridOptions,
    release: Release,
) -> Result<GridFile<'static>, Error> {
    let (text, mut layout) = (table.text, Layout::of(table, options.header, options.index, true)?);
    let top =
        layout.top().ok_or_else(|| Error::input("the input has no values; a grid is rows of numbers"))?;
    let mut notes = doubts::about_labels(&layout, options);
    notes.splice(..0, layout.notes.drain(..));
    if options.index == Some(false) {
        layout.margin = 0;
    } else if layout.margin > 0 {
        let columns = counted(layout.margin, "empty column");
        notes.push(format!("skipped {columns} on the left; `index=no` keeps them as no data"));
    }
    let mut body = Body { margin: layout.margin, index: layout.index, ..Body::new(layout.body) };
    body.keeps_blanks_to = if options.header == Some(Header::None) { top.line.at } else { 0 };
    body.check_separators()?;
    let mut found = body.read(release, &mut notes)?;
    let mut shape = (found.count(), width(text, &found, layout.named_columns())?);
    raster::claimed(shape.0 as u64, shape.1 as u64)?;
    if found.numbers.len() < shape.0 * shape.1 {
        let lengths = found.runs.iter().rev().flat_map(|run| std::iter::repeat_n(run.filled, run.rows));
        found.numbers.pad_rows(shape.0, shape.1, lengths, &text.budget)?;
    }
    if let Some(size) = layout.size {
        shape = sized(text, size, shape)?;
        notes.push(size.note(text, shape));
    }
    // A sheet's text ends with an empty row of its own.
    if let Some(blank) = found.first_blank.filter(|&blank| blank < found.last || !text.is_sheet) {
        let keep = if blank < top.line.at { "give `header=none`" } else { "write NA in them" };
        let first = text.line_name(blank);
        notes.push(format!("skipped the empty rows, from {first} on; to keep them as no data, {keep}"));
    }
    let grid = found.numbers.into_grid(shape.0, shape.1, &text.budget)?;
    notes.extend(doubts::about_points(&grid));
    Ok(GridFile { grid, notes })
}

/// Reads the values of a grid whose size is known, from `start` on, however the lines are wrapped.
pub(super) fn values(
    text: &Text,
    start: usize,
    (rows, cols): (usize, usize),
    release: Release,
) -> Result<Numbers, Error> {
    let table = Table::divided_by(SPACES, text, start..text.bytes.len());
    let found = Body { is_raster: true, ..Body::new(table) }.read(release, &mut Vec::new())?;
    let (count, last) = (found.numbers.len(), found.last.max(start));
    if count == rows * cols {
        return Ok(found.numbers);
    }
    let has = if count < rows * cols { "is cut off: it has only" } else { "has" };
    let (wanted, last) = (counted(rows * cols, "value"), text.line_name(last));
    Err(Error::input(format!(
        "the header gives {rows}x{cols}, or {wanted}, but the file {has} {count} by {last}"
    )))
}

/// The shape of the grid, given that of the rows below its size.
fn sized(text: &Text, size: Size, found: (usize, usize)) -> Result<(usize, usize), Error> {
    let stated = (size.rows, size.cols.unwrap_or(size.rows));
    // With a side of 1, ragged rows would too easily pass for the looser forms.
    let is_loose = size.is_certain || (size.cols.is_some() && stated.0.min(stated.1) > 1);
    if size.could_be_row {
        Err(size.ambiguous(text))
    } else if found == stated || (is_loose && size.is_of(found)) {
        Ok(found)
    } else if is_loose && size.cols.is_some() && (1, stated.0.saturating_mul(stated.1)) == found {
        Ok(stated)
    } else {
        Err(size.mismatch(text, found))
    }
}

/// The number of columns. Empty cells beyond the last value or name are trailing separators.
fn width(text: &Text, found: &Rows, named_columns: usize) -> Result<usize, Error> {
    let filled = found.runs.iter().map(|run| run.filled).max().filter(|&filled| filled > 0);
    let filled = filled.ok_or_else(|| Error::input("the table has labels, but no values"))?;
    let runs = || found.runs.iter().filter(|run| run.cells > 0);
    // Where every full row has trailing separators, a shorter row must not lean on its own.
    let least = runs().filter(|run| run.filled == filled).map(|run| run.cells).min().unwrap_or(filled);
    let (Some(first), Some(short)) = (runs().next(), runs().find(|run| run.cells < least)) else {
        return Ok(if named_columns <= least { filled.max(named_columns) } else { filled });
    };
    let other = runs().find(|run| first.cells < least && run.filled > first.filled).unwrap_or(short);
    let cells =
        |run: &Run| if first.cells < least || least > filled { run.filled } else { run.cells.min(filled) };
    let (values, line) = (counted(cells(other), "value"), text.line_name(first.at));
    Err(text.error(other.at, format!("ragged rows: this row has {values}, but {line} has {}", cells(first))))
}

/// The rows of a table below its header.
struct Body<'a> {
    table: Table<'a>,
    margin: usize,
    index: Index,
    /// Rows of bare separators above this place are rows without data.
    keeps_blanks_to: usize,
    /// No program writes thousands marks in a raster.
    is_raster: bool,
    notation: Notation,
    /// Some number was not in that notation.
    has_other_notation: AtomicBool,
}

impl<'a> Body<'a> {
    fn new(table: Table<'a>) -> Self {
        let (index, notation, has_other_notation) = (Index::Cells, Notation::Plain, false.into());
        Self { table, margin: 0, index, keeps_blanks_to: 0, is_raster: false, notation, has_other_notation }
    }

    fn read(mut self, release: Release, notes: &mut Vec<String>) -> Result<Rows, Error> {
        let Table { text, start, separator, .. } = self.table;
        let mut found = pieces::read(text, start, &self, release);
        if found.is_err() && self.has_other_notation.load(Relaxed) {
            self.notation = self.notation_shown(notes)?;
            found = pieces::read(text, start, &self, release);
        } else if separator == b';' {
            notes.extend(self.doubt_about_points());
        }
        Ok(found?.0)
    }

    fn cells(&self) -> impl Iterator<Item = Span<'a>> {
        let skipped = self.margin + usize::from(self.index != Index::Cells);
        self.table.rows().flat_map(move |line| self.table.fields(line).skip(skipped))
    }

    /// `1,2 3` may be two cells or three. Only `1,2 3,4`, with a comma in each, is taken for decimals.
    fn check_separators(&self) -> Result<(), Error> {
        let numbers = || self.cells().take(SAMPLE).filter(|cell| value::is_number(cell.text));
        match numbers().find(|cell| self.table.separator == SPACES && cell.text.contains(&b',')) {
            Some(cell) if !numbers().all(|cell| cell.text.contains(&b',')) => {
                let why =
                    "is in a row split by both spaces and commas; use one, or semicolons with decimal commas";
                Err(self.table.text.ambiguous(cell.at, format!("{} {why}", shown(cell.text))))
            }
            _ => Ok(()),
        }
    }

    /// The notation of the first number that only one explains.
    fn notation_shown(&self, notes: &mut Vec<String>) -> Result<Notation, Error> {
        let reads = |cell: &Span, notation| value::parse(cell.text, notation).is_ok();
        let Some(example) = self.cells().find(|cell| !reads(cell, Notation::Plain)) else {
            return Ok(Notation::Plain);
        };
        let is_telling = |cell: &Span| reads(cell, Notation::Grouped) != reads(cell, Notation::DecimalComma);
        let (notation, meaning) = match self.cells().find(is_telling) {
            Some(telling) if reads(&telling, Notation::Grouped) => (Notation::Grouped, "thousands marks"),
            None if self.table.separator != b';' && !self.is_raster => {
                let why = "may have a decimal comma or a thousands comma; save the numbers without commas";
                return Err(self.table.text.ambiguous(example.at, format!("{} {why}", shown(example.text))));
            }
            _ => (Notation::DecimalComma, "decimal commas"),
        };
        notes.push(format!("read numbers such as {} as having {meaning}", shown(example.text)));
        Ok(notation)
    }

    /// Where semicolons separate, `1.234` is often 1234.
    fn doubt_about_points(&self) -> Option<String> {
        let mut pointed = self.cells().take(SAMPLE).filter(|cell| cell.text.contains(&b'.')).peekable();
        let example = shown(pointed.peek()?.text);
        let is_grouped =
            |text| !value::has_exponent(text) && value::parse(text, Notation::DecimalComma).is_ok();
        let note =
            format!("read the point in numbers such as {example} as a decimal point, not a thousands mark");
        pointed.all(|cell| is_grouped(cell.text)).then_some(note)
    }

    #[inline]
    fn row(&self, line: Span<'a>, rows: &mut Rows) -> Result<(), Error> {
        let (text, mut fields) = (self.table.text, self.table.fields(line));
        fields.by_ref().take(self.margin).for_each(drop);
        if self.index != Index::Cells
            && let Some(label) = fields.next()
        {
            self.check_label(label, fields.clone().next().is_none())?;
        }
        let point = if self.notation == Notation::DecimalComma { b',' } else { b'.' };
        let mut empty = 0;
        loop {
            if empty == 0 {
                fields.hand_over(|bytes, at, separator| {
                    simd::take(bytes, at, Marks { separator, closer: b'\n', point }, &mut rows.numbers)
                });
            }
            let Some(field) = fields.next() else {
                return Ok(rows.finish_row(line.at, empty, &text.budget)?);
            };
            if field.text.is_empty() && self.table.separator != SPACES {
                empty += 1;
                continue;
            }
            for _ in 0..std::mem::take(&mut empty) {
                rows.numbers.push(None, &text.budget)?;
            }
            let value = value::parse(field.text, self.notation).map_err(|why| {
                let is_other = why == value::Unreadable::Word && value::is_number(field.text);
                self.has_other_notation.fetch_or(is_other, Relaxed);
                text.blame(field.at, value::not_a_number(field.text))
            })?;
            rows.numbers.push(value, &text.budget)?;
        }
    }

    fn check_label(&self, label: Span, is_alone: bool) -> Result<(), Error> {
        const TOTALS: [&[u8]; 5] = [b"total", b"totals", b"grand total", b"sum", b"average"];
        let why = if TOTALS.iter().any(|word| word.eq_ignore_ascii_case(label.text)) {
            "marks a row that sums up the others; remove it"
        } else if is_alone && self.table.text.is_word(label.text) {
            "is not a row of values; remove it, or start it with #"
        } else if self.index == Index::Words && value::is_number(label.text) {
            "is a number, in a column that ends in words; if they are all labels, give `index=yes`"
        } else {
            return Ok(());
        };
        Err(self.table.text.error(label.at, format!("{} {why}", shown(label.text))))
    }
}

impl RowFormat for Body<'_> {
    fn boundary(&self, at: usize) -> usize {
        self.table.text.next_line(at)
    }

    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Error> {
        let (mut at, Table { text, end, .. }) = (range.start, self.table);
        while at < range.end.min(end) {
            let line;
            (line, at) = text.line(at);
            match self.table.part(line) {
                Part::Row => self.row(line, rows)?,
                Part::Blank if line.at < self.keeps_blanks_to => rows.finish_row(line.at, 0, &text.budget)?,
                Part::Blank => rows.first_blank = rows.first_blank.or(Some(line.at)),
                Part::Gap | Part::Comment | Part::Edge => {}
            }
        }
        Ok(if at < end { Reached::Continue(at) } else { Reached::Break(end) })
    }
}
