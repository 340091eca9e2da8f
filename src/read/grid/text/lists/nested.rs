//! The rows of a nested list.

use std::borrow::Cow;
use std::ops::Range;

use super::syntax::{Opening, after_gap, closer_of, opening, string_end};
use crate::Number;
use crate::read::grid::quoted_bytes;
use crate::read::grid::text::quick::{self, Marks};
use crate::read::grid::text::rows::{self, Reached, RowFormat, Rows, Run};
use crate::read::grid::text::value::{self, Notation};
use crate::read::grid::text::{Fault, Source, space_length};

pub(super) struct Nested<'a> {
    source: &'a Source<'a>,
    text: &'a [u8],
    /// Where the bracket around the rows is, if there is one.
    outer: Option<usize>,
    row_closer: u8,
}

impl<'a> Nested<'a> {
    /// Reads the list whose bracket is at `at`, or the series of rows that starts there, to its end.
    pub(super) fn read(source: &'a Source<'a>, at: usize, is_nested: bool) -> Result<(Rows, usize), Fault> {
        let text = source.text;
        let start = if is_nested { after_gap(text, at + 1) } else { at };
        let row_closer =
            opening(text, start).map_or(b']', |row| if row.is_wrapped { b')' } else { row.closer });
        rows::read(source, start, &Self { source, text, outer: is_nested.then_some(at), row_closer })
    }

    /// Reads a row, and returns the place after it.
    fn row(&self, row: Opening, rows: &mut Rows) -> Result<usize, Fault> {
        let (text, budget, before) = (self.text, self.source.budget, rows.numbers.len());
        let mut at = after_gap(text, row.at + 1);
        // NumPy prints spaces between values. The first gap shows which this row has.
        let first_gap = text[at..].iter().find(|byte| !matches!(byte, b'0'..=b'9' | b'-' | b'.'));
        let mut separator = first_gap.copied().filter(|&byte| byte == b',');
        while text.get(at) != Some(&row.closer) {
            let marks = separator.map(|separator| Marks { separator, closer: row.closer, point: b'.' });
            let end = match marks.and_then(|marks| quick::take(text, at, marks, &mut rows.numbers)) {
                Some(end) => end,
                None => {
                    let (cell, end) = self.value(at, row)?;
                    rows.numbers.push(cell, budget)?;
                    end
                }
            };
            at = after_gap(text, end);
            let found = match text.get(at) {
                Some(b',') => b',',
                Some(b']' | b'}' | b')' | b'[' | b'{' | b'(' | b';') | None => continue,
                Some(_) => b' ',
            };
            if *separator.get_or_insert(found) != found {
                return Err(Fault::bad(
                    end,
                    "some values of this row have a comma between them, and some have none",
                ));
            }
            at = after_gap(text, at + usize::from(found == b','));
        }
        let cells = rows.numbers.len() - before;
        if cells == 0 {
            return Err(Fault::bad(row.at, "this list is empty"));
        }
        rows.add(Run { at: row.at, rows: 1, filled: cells, cells }, budget)?;
        if row.is_wrapped {
            at += memchr::memchr2(b')', b'[', &text[at..])
                .filter(|length| text[at + length] == b')')
                .ok_or_else(|| self.unclosed(row.at - 1))?;
        }
        Ok(at + 1)
    }

    /// The value at `at`, and the place after it.
    fn value(&self, at: usize, row: Opening) -> Result<(Option<Number>, usize), Fault> {
        let text = self.text;
        let read = |word: Range<usize>| value::read(&unadorned(&text[word]), at, Notation::Plain);
        match text.get(at) {
            None => Err(self.unclosed(row.at)),
            Some(b',') => {
                Err(Fault::bad(at, "a number is missing before this comma; write null for no data"))
            }
            Some(b'[' | b'{' | b'(') if self.outer.is_some() => Err(Fault::bad(
                at,
                "the brackets are nested too deeply: a grid is a list of lists of numbers",
            )),
            Some(b'"' | b'\'') => {
                let end = string_end(text, at)?;
                Ok((value::read(text[at + 1..end - 1].trim_ascii(), at, Notation::Plain)?, end))
            }
            Some(_) => {
                let end = self.word_end(at);
                if end == at {
                    return Err(self.unexpected(at, &format!("a number or \"{}\"", char::from(row.closer))));
                }
                // NumPy 2 shows its scalars as np.int64(5).
                if text[at..end].starts_with(b"np.") && text.get(end) == Some(&b'(') {
                    let inner = end + 1..self.word_end(end + 1);
                    if text.get(inner.end) == Some(&b')') && !inner.is_empty() {
                        return Ok((read(inner.clone())?, inner.end + 1));
                    }
                }
                Ok((read(at..end)?, end))
            }
        }
    }

    fn word_end(&self, start: usize) -> usize {
        let ends = |&at: &usize| match &self.text[at..] {
            [b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')', ..] | [b'/', b'/' | b'*', ..] => true,
            rest => space_length(rest) > 0,
        };
        (start..self.text.len()).find(ends).unwrap_or(self.text.len())
    }

    fn unclosed(&self, at: usize) -> Fault {
        Fault::bad(
            at,
            format!("unclosed bracket: this {} is never closed", quoted_bytes(&self.text[at..=at])),
        )
    }

    fn unexpected(&self, at: usize, wanted: &str) -> Fault {
        let word = &self.text[at..self.word_end(at).max(at + 1)];
        match value::read(word, at, Notation::Plain) {
            Err(shortened) if word == b"..." => shortened,
            _ => Fault::bad(at, format!("expected {wanted}, but found {}", quoted_bytes(word))),
        }
    }
}

impl RowFormat for Nested<'_> {
    fn boundary(&self, at: usize) -> usize {
        memchr::memchr(self.row_closer, &self.text[at..]).map_or(self.text.len(), |length| at + length + 1)
    }

    fn parse(&self, range: Range<usize>, rows: &mut Rows) -> Result<Reached, Fault> {
        let text = self.text;
        let mut end = range.start;
        while end < range.end || range.end == text.len() {
            let mut at = after_gap(text, end);
            if text.get(at) == Some(&b',') {
                at = after_gap(text, at + 1);
            }
            end = match (opening(text, at), self.outer) {
                (Some(row), _) => self.row(row, rows)?,
                (None, None) => return Ok(Reached::Break(end)),
                (None, Some(outer)) if at == text.len() => return Err(self.unclosed(outer)),
                (None, Some(outer)) if Some(text[at]) == closer_of(text[outer]) => {
                    return Ok(Reached::Break(at + 1));
                }
                (None, Some(_)) => {
                    return Err(self.unexpected(at, "a row in brackets, or the end of the list"));
                }
            };
        }
        Ok(Reached::Continue(end))
    }
}

/// A literal without its type suffix and underscores: `1_000L`, `2.5f`.
fn unadorned(word: &[u8]) -> Cow<'_, [u8]> {
    let word = match word {
        [.., b'0'..=b'9' | b'.', b'L' | b'l' | b'f' | b'F' | b'd' | b'u' | b'U'] => &word[..word.len() - 1],
        [.., b'0'..=b'9', b'L', b'L'] => &word[..word.len() - 2],
        _ => word,
    };
    let is_grouped = word.contains(&b'_') && word.last().is_some_and(u8::is_ascii_digit) && word[0] != b'_';
    if is_grouped { word.iter().copied().filter(|&byte| byte != b'_').collect() } else { word.into() }
}
