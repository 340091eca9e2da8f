//! The rows of a table below its header.

use std::ops::Range;

use super::fields::{Field, LineKind, SPACES, Table};
use crate::Error;
use crate::read::grid::quoted_bytes;
use crate::read::grid::text::rows::{self, Reached, RowFormat, Rows, Run};
use crate::read::grid::text::value::{self, Notation};
use crate::read::grid::text::{Fault, Source};

/// How many cells are looked at for a doubt about the notation.
const SAMPLE: usize = 1000;

/// What the first column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    None,
    /// Labels, as far as the rows at the ends show. A number among them puts that in doubt.
    Words,
    Any,
}

#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) table: Table<'a>,
    pub(super) start: usize,
    /// The number of empty columns on the left.
    pub(super) margin: usize,
    pub(super) labels: Labels,
    pub(super) notation: Notation,
}

impl<'a> Body<'a> {
    pub(super) fn new(source: &'a Source<'a>, table: Table<'a>, start: usize) -> Self {
        Self { source, table, start, margin: 0, labels: Labels::None, notation: Notation::Plain }
    }

    pub(super) fn read(mut self, notes: &mut Vec<String>) -> Result<Rows, Error> {
        let mut outcome = rows::read(self.source, self.start, &self);
        if let Err(Fault::Comma { at, .. }) = outcome {
            self.notation = self.notation_shown(at, notes).map_err(|fault| self.source.error(fault))?;
            outcome = rows::read(self.source, self.start, &self);
        } else if self.table.separator == b';' {
            notes.extend(self.doubt_about_points());
        }
        outcome.map(|(rows, _)| rows).map_err(|fault| self.source.error(fault))
    }

    /// `1,2 3` may be two cells or three. Only `1,2 3,4`, with a comma in each, is taken for decimals.
    pub(super) fn check_separators(&self) -> Result<(), Error> {
        let numbers = || self.cells().take(SAMPLE).filter(|cell| value::is_number(cell.text));
        match numbers().find(|cell| self.table.separator == SPACES && cell.text.contains(&b',')) {
            Some(cell) if !numbers().all(|cell| cell.text.contains(&b',')) => {
                let why =
                    "is in a row split by both spaces and commas; use one, or semicolons with decimal commas";
                Err(self.source.error(Fault::bad(cell.at, format!("{} {why}", quoted_bytes(cell.text)))))
            }
            _ => Ok(()),
        }
    }

    fn cells(&self) -> impl Iterator<Item = Field<'a>> {
        let skipped = self.margin + usize::from(self.labels != Labels::None);
        self.table.rows(self.start).flat_map(move |line| self.table.fields(line).skip(skipped))
    }

    /// The notation of a file in which the number at `at` is not plain: the first that only one explains.
    fn notation_shown(&self, at: usize, notes: &mut Vec<String>) -> Result<Notation, Fault> {
        let mut shown = None;
        for (index, cell) in self.cells().enumerate() {
            if index % (1 << 16) == 0 {
                self.source.budget.check()?;
            }
            let reads = |notation| value::parse(cell.text, notation).is_ok();
            if reads(Notation::Grouped) != reads(Notation::DecimalComma) {
                shown =
                    Some(if reads(Notation::Grouped) { Notation::Grouped } else { Notation::DecimalComma });
                break;
            }
        }
        let example = quoted_bytes(self.cells().find(|cell| cell.at >= at).map_or(b"", |cell| cell.text));
        let notation = match (shown, self.table.separator) {
            (Some(notation), _) => notation,
            (None, b';') => Notation::DecimalComma,
            (None, _) => {
                let why = "may have a decimal comma or a thousands comma; save the numbers without commas";
                return Err(Fault::bad(at, format!("{example} {why}")));
            }
        };
        let meaning = if notation == Notation::Grouped { "thousands marks" } else { "decimal commas" };
        notes.push(format!("read numbers such as {example} as having {meaning}"));
        Ok(notation)
    }

    /// Where semicolons separate, `1.234` is often 1234.
    fn doubt_about_points(&self) -> Option<String> {
        let mut pointed = self.cells().take(SAMPLE).filter(|cell| cell.text.contains(&b'.')).peekable();
        let example = quoted_bytes(pointed.peek()?.text);
        pointed
            .all(|cell| {
                !value::has_exponent(cell.text) && value::parse(cell.text, Notation::DecimalComma).is_ok()
            })
            .then(|| {
                format!(
                    "read the point in numbers such as {example} as a decimal point, not a thousands mark"
                )
            })
    }

    #[inline]
    fn row(&self, line: Range<usize>, rows: &mut Rows) -> Result<(), Fault> {
        let (budget, at, before) = (self.source.budget, line.start, rows.numbers.len());
        let mut fields = self.table.fields(line);
        fields.by_ref().take(self.margin).for_each(drop);
        if self.labels != Labels::None
            && let Some(label) = fields.next()
        {
            self.check_label(label)?;
        }
        let point = if self.notation == Notation::DecimalComma { b',' } else { b'.' };
        let mut empty = 0;
        loop {
            if empty == 0 {
                fields.take_plain(point, &mut rows.numbers);
            }
            let Some(field) = fields.next() else { break };
            if field.text.is_empty() && self.table.separator != SPACES {
                empty += 1;
                continue;
            }
            for _ in 0..std::mem::take(&mut empty) {
                rows.numbers.push(None, budget)?;
            }
            rows.numbers.push(value::read(field.text, field.at, self.notation)?, budget)?;
        }
        let filled = rows.numbers.len() - before;
        Ok(rows.add(Run { at, rows: 1, filled, cells: filled + empty }, budget)?)
    }

    fn check_label(&self, label: Field) -> Result<(), Fault> {
        const TOTALS: [&[u8]; 5] = [b"total", b"totals", b"grand total", b"sum", b"average"];
        let why = if TOTALS.iter().any(|word| word.eq_ignore_ascii_case(label.text)) {
            "marks a row that sums up the others; remove it"
        } else if self.labels == Labels::Words && value::is_number(label.text) {
            "is a number, in a column that ends in words; if they are all labels, give --index yes"
        } else {
            return Ok(());
        };
        Err(Fault::bad(label.at, format!("{} {why}", quoted_bytes(label.text))))
    }
}

impl RowFormat for Body<'_> {
    fn boundary(&self, at: usize) -> usize {
        self.table.next_line(at)
    }

    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Fault> {
        let mut at = range.start;
        while at < range.end {
            let line = self.table.line(at);
            at = line.end + 1;
            match self.table.kind(line.clone()) {
                LineKind::Row => self.row(line, rows)?,
                LineKind::Blank => rows.first_blank = rows.first_blank.or(Some(line.start)),
                LineKind::Ignored => {}
            }
        }
        let length = self.table.text.len();
        Ok(if at < length { Reached::Continue(at) } else { Reached::Break(length) })
    }
}
