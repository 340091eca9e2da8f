//! A text, its lines, and what kind of line each is.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;
use std::sync::Mutex;

use bstr::ByteSlice;

use super::{List, value};
use crate::model::quoted;
use crate::runtime::locked;
use crate::{Budget, Error, GaveUp, Place};

/// A longer line is judged by its start.
pub(super) const JUDGED_BYTES: usize = 4096;
/// Facts that may stand above a board, and change nothing.
pub(crate) const FACTS: [&str; 6] = ["difficulty", "seed", "title", "name", "author", "source"];

/// A line or a field, and its offset in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) at: usize,
}

impl<'a> Span<'a> {
    /// As much of a line as shows what kind it is.
    pub(crate) fn head(self) -> &'a [u8] {
        trimmed(&self.text[..self.text.len().min(JUDGED_BYTES)])
    }

    pub(crate) fn end(self) -> usize {
        self.at + self.text.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Gap,
    /// Marked as a remark, so it is skipped without a note.
    Comment,
    /// Unmarked words, such as a title.
    Prose,
    /// The start of rows in brackets.
    List,
    Row,
}

#[derive(Debug)]
pub(crate) struct Text<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) budget: Budget,
    /// The letters that stand for cells, if this is a board or a tour. A grid has only values.
    pub(crate) marks: Option<String>,
    /// It stands for a worksheet: a line for each row, with tabs between the columns.
    pub(crate) is_sheet: bool,
    /// An offset and its line number. Lines are counted only for a message, from the last one's place.
    counted: Mutex<(usize, usize)>,
}

impl<'a> Text<'a> {
    pub(crate) fn decode(bytes: &'a [u8], marks: Option<String>, budget: &Budget) -> Result<Self, Error> {
        let bytes = match decoded(bytes) {
            Cow::Borrowed(text) => Cow::from(text.as_bytes()),
            Cow::Owned(text) => Cow::from(text.into_bytes()),
        };
        Self { bytes, ..Self::new(b"", marks, budget) }.unless_binary()
    }

    pub(crate) fn unless_binary(self) -> Result<Self, Error> {
        if self.bytes.iter().take(JUDGED_BYTES).any(|&byte| byte == 0) {
            return Err(Error::input("this is not a text file in UTF-8; save it as UTF-8 text or CSV"));
        }
        Ok(self)
    }

    pub(crate) fn new(bytes: &'a [u8], marks: Option<String>, budget: &Budget) -> Self {
        Self { bytes: bytes.into(), budget: budget.clone(), marks, is_sheet: false, counted: (0, 1).into() }
    }

    /// The line that starts at `start`, and the start of the next. A line end in quotes is part of a field.
    #[inline]
    pub(crate) fn line(&self, start: usize) -> (Span<'_>, usize) {
        let (bytes, mut end) = (&*self.bytes, start);
        loop {
            end = memchr::memchr3(b'\n', b'\r', b'"', &bytes[end..]).map_or(bytes.len(), |more| end + more);
            if bytes.get(end) != Some(&b'"') {
                return (Span { text: &bytes[start..end], at: start }, end + ending_length(&bytes[end..]));
            }
            let opens = end == start || b",;\t".contains(&bytes[end - 1]);
            end = closing_quote(bytes, end).filter(|_| opens).unwrap_or(end) + 1;
        }
    }

    /// The lines from `start` on. They stop short once the budget is spent, see [`Self::within_budget`].
    pub(crate) fn lines(&self, mut start: usize) -> impl Iterator<Item = Span<'_>> + Clone {
        iter::from_fn(move || {
            (start < self.bytes.len() && self.check().is_ok()).then(|| {
                let line;
                (line, start) = self.line(start);
                line
            })
        })
    }

    /// The start of the line after the one that `at` is in.
    pub(crate) fn next_line(&self, at: usize) -> usize {
        at + line_lengths(&self.bytes[at..]).1
    }

    pub(crate) fn line_start(&self, at: usize) -> usize {
        memchr::memrchr2(b'\n', b'\r', &self.bytes[..at]).map_or(0, |end| end + 1)
    }

    pub(crate) fn kind(&self, line: Span) -> Kind {
        let text = line.head();
        if text.is_empty() {
            // Tabs alone are a spreadsheet's row of empty cells.
            if line.text.contains(&b'\t') { Kind::Row } else { Kind::Gap }
        } else if self.is_comment(text) {
            Kind::Comment
        } else if List::on(self, line).is_some() {
            Kind::List
        } else if self.is_prose(text) {
            Kind::Prose
        } else {
            Kind::Row
        }
    }

    /// `#N/A`, a column named `#` and a board's holes are cells. `# 1 2` is too doubtful to pass over.
    pub(super) fn is_comment(&self, line: &[u8]) -> bool {
        match line {
            [b'`', b'`', b'`', ..] | [b'/', b'/', ..] | b"\"\"\"" | b"'''" => true,
            [b'#', b',' | b';' | b'\t', ..] => false,
            [b'#', rest @ ..] => match (tokens(line).next(), self.words(rest)) {
                (Some(b"#N/A" | [.., b'!' | b'?']), _) => false,
                (_, 0) => self.marks.is_none() && !rest.iter().any(u8::is_ascii_digit),
                (_, words) => words > 1 || !tokens(rest).any(is_underscores),
            },
            _ => line.split_once_str(":").is_some_and(|(key, value)| {
                let key = key.trim_with(|c| matches!(c, '"' | ' '));
                FACTS.iter().any(|fact| key.eq_ignore_ascii_case(fact.as_bytes()))
                    && !value.contains_str("[[")
            }),
        }
    }

    /// A row with one bad cell is no prose: it must be reported, not skipped as a title.
    pub(super) fn is_prose(&self, line: &[u8]) -> bool {
        let words = self.words(line);
        if words == 0 {
            let is_code = line.find_byteset("=(").is_some() && line[0].is_ascii_alphabetic();
            return is_code || (self.marks.is_none() && line.starts_with(b"# "));
        }
        let is_cell = |token: &&[u8]| {
            token.iter().all(|byte| byte.is_ascii_digit() || b"#*.-\"".contains(byte)) || *token == b"null"
        };
        let fields = || line.split(|byte| b",;\t".contains(byte)).filter(|field| !field.is_empty());
        let has_cell_fields =
            2 * fields().filter(is_cell).count() >= fields().count() + usize::from(line.contains(&b' '));
        let is_mostly_cells = tokens(line).filter(is_cell).count() > 2 * words
            && !line.contains(&b':')
            && !matches!(line[0], b'-' | b'*');
        let starts_as_row = line[0].is_ascii_digit() && 2 * words < tokens(line).count();
        !(has_cell_fields || is_mostly_cells || starts_as_row || tokens(line).any(is_underscores))
    }

    /// How many runs of two letters or more are no cells.
    pub(super) fn words(&self, line: &[u8]) -> usize {
        // A fold never stops early, so it can look at many bytes at once.
        if !line.iter().fold(false, |any, byte| any | byte.is_ascii_alphabetic() | !byte.is_ascii()) {
            return 0;
        }
        line.fields_with(|c| !c.is_alphabetic()).filter(|run| run.len() > 1 && self.is_word(run)).count()
    }

    /// Whether a field can be no cell, but only a name or a mistake.
    pub(crate) fn is_word(&self, field: &[u8]) -> bool {
        let is_foreign = |c: char| (c.is_alphabetic() || c == '[') && !self.is_mark(c);
        (self.marks.is_none() || field.chars().any(is_foreign)) && !value::is_value(field)
    }

    pub(super) fn is_mark(&self, c: char) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.chars().any(|mark| mark.eq_ignore_ascii_case(&c)))
    }

    /// The number, from 1, of the line that `at` is in.
    pub(crate) fn line_number(&self, at: usize) -> usize {
        let mut counted = locked(&self.counted);
        let (known, number) = *counted;
        let start = known.min(at);
        let between = memchr::memchr2_iter(b'\n', b'\r', &self.bytes[start..known.max(at)]);
        let ends = between.filter(|end| ending_length(&self.bytes[start + end..]) == 1).count();
        *counted = (at, if at < known { number - ends } else { number + ends });
        counted.1
    }

    /// "line 3", or "row 3" of a sheet.
    pub(crate) fn line_name(&self, at: usize) -> String {
        format!("{} {}", if self.is_sheet { "row" } else { "line" }, self.line_number(at))
    }

    /// `line 1 ("Heights")`
    pub(crate) fn cite(&self, line: Span) -> String {
        let words = line.text.fields_with(|c| c.is_whitespace() || ",;|\"".contains(c)).take(32);
        format!("{} ({})", self.line_name(line.at), shown(&bstr::join(" ", words)))
    }

    /// The note on a line that is not read.
    pub(crate) fn skipped(&self, line: Span) -> String {
        format!("skipped {} as a title or remark", self.cite(line))
    }

    /// The place of the byte at `at`. A board's messages name the cell, so they need no column.
    pub(crate) fn place(&self, at: usize) -> Place {
        let line = self.line_number(at);
        if self.marks.is_some() {
            return Place::Line(line);
        }
        Place::Field { line, column: self.bytes[self.line_start(at)..at].chars().count() + 1 }
    }

    /// What was read, unless the lines stopped short for want of budget.
    pub(crate) fn within_budget<T>(&self, read: Result<T, Error>) -> Result<T, Error> {
        self.check().map_err(Error::from).and(read)
    }

    /// Whether reading may go on. A short text is always read, so that it is the work on it that meets a very
    /// low time limit, and can say more.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), GaveUp> {
        if self.bytes.len() <= JUDGED_BYTES { Ok(()) } else { self.budget.check() }
    }

    /// Says that `error` is about the byte at `at`.
    pub(crate) fn blame(&self, at: usize, error: Error) -> Error {
        match error {
            Error::Input(why) if self.is_sheet => {
                let column = memchr::memchr_iter(b'\t', &self.bytes[self.line_start(at)..at]).count();
                Error::input(format!("{}, column {}: {why}", self.line_name(at), column_name(column)))
            }
            error => error.at(self.place(at)),
        }
    }

    pub(crate) fn error(&self, at: usize, why: impl Into<String>) -> Error {
        self.blame(at, Error::input(why))
    }

    pub(crate) fn ambiguous(&self, at: usize, why: impl Display) -> Error {
        self.blame(at, Error::ambiguous(why))
    }
}

/// Text is UTF-8 unless a byte order mark says otherwise.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t,;|".contains(byte)).filter(|token| !token.is_empty())
}

fn is_underscores(token: &[u8]) -> bool {
    token.iter().all(|&byte| byte == b'_')
}

/// The length of the LF, CRLF or CR that `bytes` starts with. A file converted twice has CR CR LF.
#[inline]
fn ending_length(bytes: &[u8]) -> usize {
    match bytes {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    }
}

/// The length of the first line of `bytes`, without and with its ending.
#[inline]
pub(crate) fn line_lengths(bytes: &[u8]) -> (usize, usize) {
    let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    (length, length + ending_length(&bytes[length..]))
}

/// The quote that closes the one at `open`, if a field can end there. Two in a row stand for one.
pub(super) fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let near = &bytes[..bytes.len().min(open + JUDGED_BYTES)];
    let mut at = open + 1;
    loop {
        at += memchr::memchr(b'"', near.get(at..)?)?;
        match bytes.get(at + 1) {
            Some(b'"') => at += 2,
            None | Some(b',' | b';' | b'|' | b' ' | b'\t' | b'\r' | b'\n') => return Some(at),
            Some(_) => return None,
        }
    }
}

/// Web pages paste no-break spaces, DOS ends a file with Ctrl-Z, and joined files keep their byte order marks.
/// A narrow no-break space divides thousands, not cells.
pub(super) fn is_space(c: char) -> bool {
    (c.is_whitespace() && c != '\u{202F}') || matches!(c, '\u{1A}' | '\u{FEFF}')
}

pub(super) fn trimmed(text: &[u8]) -> &[u8] {
    text.trim_with(is_space)
}

/// Whether a line is empty, also as a spreadsheet saves one.
pub(crate) fn is_void(line: &[u8]) -> bool {
    line.chars().all(|c| is_space(c) || matches!(c, ',' | ';' | '"'))
}

/// The user's text, for a message.
pub(crate) fn shown(text: &[u8]) -> String {
    let text = trimmed(&text[..text.len().min(256)]).to_str_lossy();
    quoted(&text) + if text.contains(char::REPLACEMENT_CHARACTER) { " (not saved as UTF-8)" } else { "" }
}

/// A spreadsheet's name for the column with this index from 0.
pub(crate) fn column_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", column_name(index / 26 - 1)) }
}
