//! What kinds of field a line has, which is what tells titles, names and data apart.

use std::ops::Range;

use super::fields::{Field, Table};
use crate::read::grid::text::value::{self, Notation};

/// A longer line is judged by its start.
const MOST_READ: usize = 1024;
/// No worksheet has more columns.
const MOST_COUNTED: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct Outline<'a> {
    pub(super) line: Range<usize>,
    /// The first field that is not empty, or else the first.
    pub(super) first: Field<'a>,
    /// The number of empty fields before `first`.
    pub(super) lead: usize,
    /// The number of fields up to the last that is not empty.
    pub(super) filled: usize,
    pub(super) cells: usize,
    pub(super) numbers: usize,
    pub(super) words: usize,
}

impl<'a> Outline<'a> {
    pub(super) fn of(table: Table<'a>, line: Range<usize>) -> Self {
        let fields = table.fields(line.clone());
        let empty = (0, Field { text: b"", at: line.start });
        let (lead, first) =
            fields.clone().enumerate().find(|(_, field)| !field.text.is_empty()).unwrap_or(empty);
        let mut outline = Self { line, first, lead, filled: 0, cells: 0, numbers: 0, words: 0 };
        for field in fields.take(lead + MOST_COUNTED) {
            outline.cells += 1;
            if field.text.is_empty() {
                continue;
            }
            outline.filled = outline.cells;
            if outline.span() <= MOST_READ {
                outline.numbers += usize::from(value::is_number(field.text));
                outline.words += usize::from(is_word(field.text));
            }
        }
        outline
    }

    /// The number of fields from the first to the last that is not empty.
    pub(super) fn span(&self) -> usize {
        self.filled - self.lead
    }

    pub(super) fn starts_with_word(&self) -> bool {
        is_word(self.first.text)
    }

    /// Whether the two could be rows of one table.
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
        self.filled <= other.cells && other.filled <= self.cells
    }
}

fn is_word(text: &[u8]) -> bool {
    value::parse(text, Notation::Plain).is_err() && !value::is_number(text)
}

/// Integers that go up by one.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    pub(super) from: i128,
    pub(super) length: usize,
}

impl Counting {
    /// The run that `fields` are, if they are one. Empty fields may follow it.
    pub(super) fn of<'a>(mut fields: impl Iterator<Item = &'a [u8]>) -> Option<Self> {
        let mut run = Self { from: value::integer(fields.next()?)?, length: 1 };
        for field in fields.by_ref().take_while(|field| !field.is_empty()) {
            (value::integer(field)? == run.from + run.length as i128).then_some(())?;
            run.length += 1;
        }
        fields.all(<[u8]>::is_empty).then_some(run)
    }

    pub(super) fn starts_at_0_or_1(self) -> bool {
        self.from == 0 || self.from == 1
    }

    /// One number alone shows nothing, unless it is where counting starts.
    pub(super) fn could_be_labels(self) -> bool {
        self.length > 1 || self.starts_at_0_or_1()
    }
}
