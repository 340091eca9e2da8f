//! The values of nested lists, in code, in a problem's examples or in JSON objects.

use std::ops::Range;

use bstr::ByteSlice;

use super::{GridFile, GridOptions};
use crate::Error;
use crate::model::counted;
use crate::read::plain::pieces::{self, Release, RowFormat, Rows};
use crate::read::plain::simd::{self, Marks};
use crate::read::split::value::{self, Notation};
use crate::read::split::{Kind, List, Reached, Sink, Span, Text, is_void, shown};

#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    List(List<'a>),
    /// The brace of a JSON object.
    Object(usize),
}

/// The list that comes next, unless a table does. Words before it are skipped.
pub(super) fn find<'a>(text: &'a Text<'a>, at: usize) -> Option<Start<'a>> {
    let first = text.after_gap(at);
    if text.bytes.get(first) == Some(&b'{')
        && matches!(text.bytes.get(text.after_gap(first + 1)), Some(b'"' | b'\''))
    {
        return Some(Start::Object(first));
    }
    let has_cells = |&line: &Span| matches!(text.kind(line), Kind::List | Kind::Row) && !is_void(line.text);
    let below_words = || List::on(text, text.lines(at).find(has_cells)?);
    // A list may fill one long line, whose end need not be looked for.
    List::nested(text, first).or_else(below_words).map(Start::List)
}

pub(super) fn read<'a>(
    text: &'a Text<'a>,
    mut start: Start<'a>,
    options: &GridOptions,
    release: Release,
    takes_several: bool,
) -> Result<Vec<GridFile<'static>>, Error> {
    /// The memory that a grid takes beside its values, at most.
    const BYTES_OF_A_GRID: usize = 1024;
    let (mut files, mut held) = (Vec::new(), 0);
    loop {
        options.suit("a nested list", false, matches!(start, Start::Object(_)))?;
        let (file, end) = match start {
            Start::Object(at) => in_object(text, at, options.sheet.as_deref(), release)?,
            Start::List(list) => in_code(list, release)?,
        };
        let cells = file.grid.rows() * file.grid.cols();
        files.push(file);
        let mut at = text.after_statement(end);
        // The rest of a LeetCode example.
        if text.bytes[at..].starts_with(b"Output") {
            at = text.bytes[at..].find("Input:").map_or(text.bytes.len(), |next| at + next);
        }
        start = match find(text, at) {
            _ if at == text.bytes.len() => return Ok(files),
            None | Some(Start::List(List { outer: None, .. })) => return Err(after_the_end(text, at)),
            Some(_) if !takes_several => {
                return Err(text.error(at, "a second grid starts here, but one is wanted"));
            }
            Some(next) => next,
        };
        held += 8 * cells + BYTES_OF_A_GRID;
        text.budget.check().and(text.budget.fits(held as u64))?;
    }
}

/// The grid, and the place after it.
fn in_code(list: List, release: Release) -> Result<(GridFile<'static>, usize), Error> {
    let (text, (rows, end)) = (list.text, pieces::read(list.text, list.start, &list, release)?);
    if list.outer.is_none() && rows.count() == 1 {
        let is_declared_2d = text.bytes[text.line_start(list.start)..list.start].contains_str("][");
        let row = &text.bytes[list.start..end];
        if is_declared_2d || (row.find_byteset("\r\n").is_some() && !row.contains(&b',')) {
            let why = "this list may be one row or several; put each row in its own brackets";
            return Err(text.ambiguous(list.start, why));
        }
    }
    if let [first, other, ..] = rows.runs[..] {
        let (row, values) = (first.rows + 1, counted(other.cells, "value"));
        let why =
            format!("ragged rows: row {row} of the list has {values}, but the first has {}", first.cells);
        return Err(text.error(other.at, why));
    }
    let (count, cols) = (rows.count(), rows.runs.first().map_or(0, |run| run.cells));
    Ok((rows.numbers.into_grid(count, cols, &text.budget)?.into(), end))
}

/// Reads the one list of lists in a JSON object, or the one under the key `wanted`.
fn in_object(
    text: &Text,
    start: usize,
    wanted: Option<&str>,
    release: Release,
) -> Result<(GridFile<'static>, usize), Error> {
    let (mut at, mut depth, mut key, mut keys) = (start, 0_usize, &b""[..], 0);
    let mut found: Option<(&[u8], GridFile)> = None;
    while at == start || depth > 0 {
        let mut next = at + 1;
        match text.bytes.get(at) {
            None => return Err(text.error(start, "this \"{\" is never closed; is the input cut off?")),
            Some(b'"' | b'\'') => {
                next = text.string_end(at)?;
                key = &text.bytes[at + 1..next - 1];
            }
            Some(b':') => {
                keys += 1;
                let value = text.after_gap(next);
                let list = List::nested(text, value)
                    .filter(|list| (text.bytes[value], text.bytes[list.start]) == (b'[', b'['));
                if let Some(list) = list.filter(|_| wanted.is_none_or(|wanted| wanted.as_bytes() == key)) {
                    if let Some((first, _)) = found {
                        let (first, key) = (shown(first), shown(key));
                        let why = format!("both {first} and {key} hold a grid; choose one with `sheet`");
                        return Err(text.ambiguous(value, why));
                    }
                    let (file, end) = in_code(list, release)?;
                    (found, next) = (Some((key, file)), text.after_gap(end));
                    if !matches!(text.bytes.get(next), None | Some(b',' | b'}')) {
                        return Err(after_the_end(text, next));
                    }
                }
            }
            Some(b'[' | b'{') => depth += 1,
            Some(b']' | b'}') => depth -= 1,
            Some(_) => {}
        }
        at = text.after_gap(next);
    }
    let under = wanted.map_or(String::new(), |key| format!(" under {}", shown(key.as_bytes())));
    let (key, mut file) =
        found.ok_or_else(|| text.error(start, format!("this object holds no list of lists{under}")))?;
    let note = || format!("read the grid under {}, and ignored the other keys", shown(key));
    file.notes.extend((keys > 1).then(note));
    Ok((file, at))
}

fn after_the_end(text: &Text, at: usize) -> Error {
    text.error(at, format!("{} comes after the end of the grid", shown(text.line(at).0.text)))
}

impl RowFormat for List<'_> {
    fn boundary(&self, at: usize) -> usize {
        self.between_rows(at)
    }

    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Error> {
        self.read(range, rows)
    }
}

impl Sink for Rows {
    #[inline]
    fn take_plain(&mut self, bytes: &[u8], at: usize, separator: u8, closer: u8) -> Option<usize> {
        simd::take(bytes, at, Marks { separator, closer, point: b'.' }, &mut self.numbers)
    }

    #[inline]
    fn field(&mut self, text: &Text, field: Span) -> Result<(), Error> {
        let value = value::parse(field.text.trim_ascii(), Notation::Plain);
        let value = value.map_err(|_| text.blame(field.at, value::not_a_number(field.text)))?;
        Ok(self.numbers.push(value, &text.budget)?)
    }

    #[inline]
    fn end_row(&mut self, text: &Text, at: usize) -> Result<(), Error> {
        Ok(self.finish_row(at, 0, &text.budget)?)
    }
}
