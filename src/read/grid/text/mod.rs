//! The text formats, and what they share.

mod esri;
mod lists;
mod quick;
mod rows;
mod table;
mod value;

pub(super) use table::{read_sheet, read_values};
pub(super) use value::is_number;

use super::{GridFile, GridOptions};
use crate::read::text::unmarked;
use crate::{Budget, Error, GaveUp};

pub(super) fn read(
    bytes: &[u8],
    options: &GridOptions,
    budget: &Budget,
    release: &(dyn Fn(&[u8]) + Sync),
) -> Result<GridFile<'static>, Error> {
    let text = unmarked(bytes)?;
    // DOS ends a text file with Ctrl-Z.
    let text = text.strip_suffix(b"\x1A").unwrap_or(&text);
    let release_input = |part: &[u8]| {
        if bytes.as_ptr_range().contains(&part.as_ptr()) {
            release(part);
        }
    };
    let source = Source { release: &release_input, ..Source::new(text, budget) };
    if text.trim_ascii_start().is_empty() {
        Err(Error::input("the input is empty; a grid is rows of numbers, or a list such as [[1,2],[3,4]]"))
    } else if let Some(at) = memchr::memchr(0, &text[..text.len().min(1024)]) {
        Err(Error::input(format!(
            "byte {at} is zero: this is not text, nor .xlsx, .npy, GeoTIFF, PNG or PGM"
        )))
    } else if esri::recognises(text) {
        options.refuse_all("an ESRI ASCII grid")?;
        esri::read(&source)
    } else if let Some(start) = lists::find(text) {
        options.refuse_labels("a nested list")?;
        lists::read(&source, start, options)
    } else {
        options.refuse_sheet("text")?;
        table::read(&source, options)
    }
}

/// A text that is being read. Places in it are byte offsets.
pub(super) struct Source<'a> {
    text: &'a [u8],
    budget: &'a Budget,
    release: &'a (dyn Fn(&[u8]) + Sync),
    /// The text stands for a worksheet: a line for each row, with tabs between the columns.
    is_sheet: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a [u8], budget: &'a Budget) -> Self {
        Self { text, budget, release: &|_| (), is_sheet: false }
    }

    /// "line 3", or "row 3" of a sheet.
    fn line(&self, at: usize) -> String {
        let before = &self.text[..at];
        let bare_returns =
            memchr::memchr_iter(b'\r', before).filter(|&at| self.text.get(at + 1) != Some(&b'\n'));
        let number = 1 + memchr::memchr_iter(b'\n', before).count() + bare_returns.count();
        format!("{} {number}", if self.is_sheet { "row" } else { "line" })
    }

    fn place(&self, at: usize) -> String {
        let before = &self.text[line_start(self.text, at)..at];
        if self.is_sheet {
            return format!(
                "{}, column {}",
                self.line(at),
                column_name(memchr::memchr_iter(b'\t', before).count())
            );
        }
        let characters = before.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        format!("{}, column {}", self.line(at), characters + 1)
    }

    fn error(&self, fault: Fault) -> Error {
        match fault {
            Fault::Bad { at, why } | Fault::Comma { at, why } => {
                Error::input(format!("{}: {why}", self.place(at)))
            }
            Fault::GaveUp(limit) => limit.into(),
        }
    }
}

/// Why parsing stopped. The line is counted only if it is reported, as a thread's guess may fail.
enum Fault {
    Bad {
        at: usize,
        why: String,
    },
    /// A number with a comma in it, which another notation may explain.
    Comma {
        at: usize,
        why: String,
    },
    GaveUp(GaveUp),
}

impl Fault {
    fn bad(at: usize, why: impl Into<String>) -> Self {
        Self::Bad { at, why: why.into() }
    }
}

impl From<GaveUp> for Fault {
    fn from(limit: GaveUp) -> Self {
        Self::GaveUp(limit)
    }
}

/// A spreadsheet's name for the column with this index from 0.
pub(super) fn column_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", column_name(index / 26 - 1)) }
}

fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}

fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

/// The length of the space that `text` starts with, or 0. Web pages paste no-break spaces.
#[inline]
fn space_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | b'\n' | b'\r' | 0x0B | 0x0C, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        _ => 0,
    }
}
