//! Lines and fields of a table, and which separator it uses.

use std::iter;
use std::ops::Range;

use crate::read::grid::numbers::Numbers;
use crate::read::grid::text::quick::{self, Marks};
use crate::read::grid::text::{line_end, line_start, space_length};

/// The separator that stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';
/// A quote that is not closed within this many bytes is an ordinary character.
const LONGEST_QUOTED: usize = 4096;

/// Delimited text.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) text: &'a [u8],
    pub(super) separator: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Nothing, a comment, or the fence around pasted code.
    Ignored,
    /// Separators with nothing between them.
    Blank,
    Row,
}

impl<'a> Table<'a> {
    /// Works out the separator from the last line with a digit, and the unworded lines near either end.
    pub(super) fn new(text: &'a [u8]) -> Self {
        const SAMPLE_LINES: usize = 16;
        const SAMPLE_BYTES: usize = 4096;
        if let [b's', b'e', b'p', b'=', separator @ (b',' | b';' | b'\t' | b'|'), b'\r' | b'\n', ..] = *text {
            return Self { text, separator };
        }
        let spaced = Self { text, separator: SPACES };
        let sample =
            |line: Range<usize>| text[line.start..line.end.min(line.start + SAMPLE_BYTES)].trim_ascii();
        let last = spaced.rows_backwards().map(sample).find(|line| line.iter().any(u8::is_ascii_digit));
        let near_ends = spaced.rows(0).take(SAMPLE_LINES).chain(spaced.rows_backwards().take(SAMPLE_LINES));
        let found: Vec<_> =
            near_ends.map(sample).filter(|line| !has_words(line)).chain(last).map(separator_of).collect();
        let separator =
            [b';', b'|', SPACES, b'\t', b','].into_iter().find(|&byte| found.contains(&Some(byte)));
        Self { text, separator: separator.unwrap_or(SPACES) }
    }

    /// The line that starts at `start`. A line end in quotes is part of its field.
    #[inline]
    pub(super) fn line(&self, start: usize) -> Range<usize> {
        let mut at = start;
        while let Some(length) = memchr::memchr3(b'\n', b'\r', b'"', &self.text[at..]) {
            at += length;
            if self.text[at] != b'"' {
                return start..at;
            }
            let opens = at == start || self.text[at - 1] == self.separator;
            at = closing_quote(self.text, at).filter(|_| opens).unwrap_or(at) + 1;
        }
        start..self.text.len()
    }

    #[inline]
    pub(super) fn kind(&self, line: Range<usize>) -> LineKind {
        let line = &self.text[line];
        match line.trim_ascii_start() {
            [b'0'..=b'9', ..] | b"\"\"" => LineKind::Row,
            [b'`', b'`', b'`', ..] | [b'/', b'/', ..] => LineKind::Ignored,
            [b'#', rest @ ..] if self.is_comment(rest) => LineKind::Ignored,
            _ if !self.fields_of(line, 0..line.len()).all(|field| field.text.is_empty()) => LineKind::Row,
            _ if self.separator != SPACES && line.contains(&self.separator) => LineKind::Blank,
            _ => LineKind::Ignored,
        }
    }

    /// `#N/A`, `#DIV/0!` and a column named `#` are cells. `# 1 2` is too doubtful to pass over.
    fn is_comment(&self, after_hash: &[u8]) -> bool {
        let word =
            after_hash.split(|&byte| byte == self.separator).next().unwrap_or_default().trim_ascii_end();
        let is_cell = word == b"N/A" || word.ends_with(b"!") || word.ends_with(b"?");
        let is_name = word.is_empty() && self.separator != SPACES && !after_hash.is_empty();
        !is_cell && !is_name && (has_words(after_hash) || !after_hash.iter().any(u8::is_ascii_digit))
    }

    /// The lines from `start` on that hold something.
    pub(super) fn rows(self, start: usize) -> impl Iterator<Item = Range<usize>> + Clone + 'a {
        let line_from = move |start: usize| (start < self.text.len()).then(|| self.line(start));
        let lines = iter::successors(line_from(start), move |line| line_from(line.end + 1));
        lines.filter(move |line| self.kind(line.clone()) == LineKind::Row)
    }

    pub(super) fn rows_backwards(self) -> impl Iterator<Item = Range<usize>> + 'a {
        let line_to = move |end| line_start(self.text, end)..end;
        let lines = iter::successors(Some(line_to(self.text.len())), move |line| {
            line.start.checked_sub(1).map(line_to)
        });
        lines.filter(move |line| self.kind(line.clone()) == LineKind::Row)
    }

    /// The start of the line after the one that `at` is in.
    pub(super) fn next_line(&self, at: usize) -> usize {
        (line_end(self.text, at) + 1).min(self.text.len())
    }

    #[inline]
    pub(super) fn fields(&self, line: Range<usize>) -> Fields<'a> {
        self.fields_of(self.text, line)
    }

    #[inline]
    fn fields_of<'t>(&self, text: &'t [u8], line: Range<usize>) -> Fields<'t> {
        // A judge's size line, or a row typed in later, may have spaces where the others have commas.
        let is_spaced = text[line.clone()].iter().all(|&byte| {
            byte != self.separator && matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b' ' | b'\t')
        });
        let separator = if is_spaced { SPACES } else { self.separator };
        Fields { text, at: line.start, end: line.end, separator }
    }
}

/// Whether there are letters besides those of `1e5`, `NA` and `nan`.
fn has_words(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_alphabetic() && !b"eEnNaA".contains(byte))
}

/// The separator that a line shows. Numbers with only spaces between them show none, unless there
/// are tabs or commas too, which then cannot be the separator.
fn separator_of(line: &[u8]) -> Option<u8> {
    let unquoted: Vec<u8> = line.split(|&byte| byte == b'"').step_by(2).collect::<Vec<_>>().join(&b'_');
    let has = |byte| unquoted.contains(&byte);
    let words = || unquoted.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let is_spaced = !has_words(&unquoted)
        && words().zip(words().skip(1)).any(|(left, right)| {
            left.last().is_some_and(u8::is_ascii_digit) && matches!(right[0], b'0'..=b'9' | b'-')
        });
    if has(b';') {
        Some(b';')
    } else if has(b'|') {
        Some(b'|')
    } else if !has(b'\t') && !has(b',') {
        None
    } else if is_spaced {
        Some(SPACES)
    } else if has(b'\t') && !unquoted.windows(2).any(|pair| pair == b",\t") {
        Some(b'\t')
    } else {
        Some(b',')
    }
}

/// The quote that closes the one at `open`, if a field can end there. Two in a row stand for one.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let near = &text[..text.len().min(open + LONGEST_QUOTED)];
    let mut at = open + 1;
    loop {
        at += memchr::memchr(b'"', near.get(at..)?)?;
        match text.get(at + 1) {
            Some(b'"') => at += 2,
            None | Some(b',' | b';' | b'|' | b' ' | b'\t' | b'\r' | b'\n') => return Some(at),
            Some(_) => return None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// Without its quotes and the spaces around it.
    pub(super) text: &'a [u8],
    pub(super) at: usize,
}

#[derive(Clone)]
pub(super) struct Fields<'a> {
    text: &'a [u8],
    /// Past `end` once the last field is taken.
    at: usize,
    end: usize,
    separator: u8,
}

impl Fields<'_> {
    /// Moves the plainly written numbers that come next to `numbers`.
    #[inline]
    pub(super) fn take_plain(&mut self, point: u8, numbers: &mut Numbers) {
        let marks = Marks { separator: self.separator, closer: b'\n', point };
        if self.at < self.end
            && let Some(end) = quick::take(self.text, self.at, marks, numbers)
        {
            self.at = end + 1;
        }
    }

    fn skip_spaces(&mut self) {
        while self.at < self.end && (self.text[self.at] != self.separator || self.separator == SPACES) {
            match space_length(&self.text[self.at..self.end]) {
                0 => break,
                length => self.at += length,
            }
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    #[inline]
    fn next(&mut self) -> Option<Field<'a>> {
        self.skip_spaces();
        if self.at > self.end || (self.at == self.end && self.separator == SPACES) {
            return None;
        }
        let (line, at) = (&self.text[..self.end], self.at);
        let quoted_to = if line.get(at) == Some(&b'"') { closing_quote(line, at) } else { None };
        let ends_field = |&end: &usize| match self.separator {
            SPACES => space_length(&line[end..]) > 0,
            separator => line[end] == separator,
        };
        let end = (quoted_to.unwrap_or(at)..line.len()).find(ends_field).unwrap_or(line.len());
        self.at = if self.separator == SPACES { end } else { end + 1 };
        let text = match line[at..end].trim_ascii_end() {
            [b'"', inner @ .., b'"'] => inner.trim_ascii(),
            text => text,
        };
        Some(Field { text, at })
    }
}
