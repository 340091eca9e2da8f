//! Rows in brackets: JSON, and arrays as Python, NumPy, MATLAB, Rust, Java and C write them.

use std::borrow::Cow;
use std::iter;
use std::ops::{ControlFlow, Range};

use bstr::ByteSlice;

use super::text::{JUDGED_BYTES, is_space};
use super::{Size, Span, Text, is_void, line_lengths, shown, value};
use crate::Error;

/// Where parsing stopped: `Break` at the end of the rows, else `Continue` after one.
pub(crate) type Reached = ControlFlow<usize, usize>;

/// What the fields of a list are handed to.
pub(crate) trait Sink {
    /// Takes as many plain numbers from `at` on as it can do quickly, and returns where the last ends.
    fn take_plain(&mut self, _bytes: &[u8], _at: usize, _separator: u8, _closer: u8) -> Option<usize> {
        None
    }

    fn field(&mut self, text: &Text, field: Span) -> Result<(), Error>;

    /// Ends the row that started at `at`.
    fn end_row(&mut self, text: &Text, at: usize) -> Result<(), Error>;
}

/// A list of rows, or a series of rows with no brackets round them all.
#[derive(Clone, Copy)]
pub(crate) struct List<'a> {
    pub(crate) text: &'a Text<'a>,
    /// How far the list may go.
    pub(crate) end: usize,
    /// Where the bracket round the rows is, if there is one.
    pub(crate) outer: Option<usize>,
    /// Where the first row is.
    pub(crate) start: usize,
}

/// The start of a row.
#[derive(Clone, Copy)]
struct Opening {
    /// Where its bracket is.
    at: usize,
    closer: u8,
    /// It is inside `array(`.
    is_wrapped: bool,
}

impl<'a> List<'a> {
    /// The list that starts on this line, after any declaration or name.
    pub(crate) fn on(text: &'a Text<'a>, line: Span) -> Option<Self> {
        let (bytes, judged) = (&*text.bytes, &line.text[..line.text.len().min(JUDGED_BYTES)]);
        let mut brackets = memchr::memchr3_iter(b'[', b'{', b'(', judged).map(|offset| line.at + offset);
        let is_call = |at: usize| bytes[at] == b'(' && at > 0 && bytes[at - 1].is_ascii_alphanumeric();
        if let Some(list) = brackets.clone().filter(|&at| !is_call(at)).find_map(|at| Self::nested(text, at))
        {
            return Some(list);
        }
        let is_row = |&at: &usize| {
            let (before, row) = judged.split_at(at - line.at);
            let before = before.trim_with(|c| is_space(c) || c == '`');
            let is_value =
                before.is_empty() || ["=", "array(", "vec!"].iter().any(|end| before.ends_with_str(end));
            // R labels its rows and columns as `[1,]` and `[,1]`.
            let is_label = row.starts_with(b"[,")
                || row.trim_start_with(|c| c == '[' || c.is_ascii_digit()).starts_with(b",] ");
            let inside = row[1..].split(|byte| b"])}".contains(byte)).next().unwrap_or_default();
            (is_value || label_length(before) == before.len()) && !is_label && !text.is_prose(inside)
        };
        let is_labelled = label_length(judged.trim_ascii_start()) > 0;
        brackets.find(is_row).map(|at| Self {
            text,
            end: bytes.len(),
            outer: None,
            start: if is_labelled { line.at } else { at },
        })
    }

    /// The list that starts on this line, or else below it if this is a size, which may take two lines.
    pub(crate) fn sized(text: &'a Text<'a>, line: Span) -> Option<(Option<Size>, Self)> {
        let mut size = Size::on(line);
        let mut below = text.lines(line.at).skip(size.iter().len()).filter(|line| !is_void(line.text));
        let mut first = below.next()?;
        if let Some(Size { cols: cols @ None, .. }) = &mut size
            && let Some(Size { rows: second, cols: None, .. }) = Size::on(first)
        {
            (*cols, first) = (Some(second), below.next()?);
        }
        Some((size, Self::on(text, first)?))
    }

    /// The list whose outer bracket is at `at`, if that is one with rows in it.
    pub(crate) fn nested(text: &'a Text<'a>, at: usize) -> Option<Self> {
        let bytes = &*text.bytes;
        closer_of(*bytes.get(at)?)?;
        let start = text.after_gap(at + 1);
        opening(bytes, start).map(|_| Self { text, end: bytes.len(), outer: Some(at), start })
    }

    /// A guess at the first point between rows from `at` on.
    pub(crate) fn between_rows(&self, at: usize) -> usize {
        let closer = opening(&self.text.bytes, self.start)
            .map_or(b']', |row| if row.is_wrapped { b')' } else { row.closer });
        memchr::memchr(closer, &self.text.bytes[at..]).map_or(self.text.bytes.len(), |length| at + length + 1)
    }

    /// Reads the whole list, and returns the place after it.
    pub(crate) fn read_all(&self, sink: &mut impl Sink) -> Result<usize, Error> {
        let (Reached::Break(end) | Reached::Continue(end)) = self.read(self.start..self.end, sink)?;
        Ok(end)
    }

    /// If this is a list of strings that are each a row, as in `["1..", "..#"]`: those as lines, and its end.
    pub(crate) fn strings(&self) -> Result<Option<(Vec<u8>, usize)>, Error> {
        let (text, bytes) = (self.text, &*self.text.bytes);
        let Some(row) = opening(bytes, self.start).filter(|_| self.outer.is_none()) else { return Ok(None) };
        let (mut rows, mut at) = (Vec::new(), text.after_gap(row.at + 1));
        while matches!(bytes.get(at), Some(b'"' | b'\'')) {
            let end = text.string_end(at)?;
            rows.push(&bytes[at + 1..end - 1]);
            at = text.after_gap(end);
            at = text.after_gap(at + usize::from(bytes.get(at) == Some(&b',')));
        }
        let are_rows = bytes.get(at) == Some(&row.closer)
            && rows.len() > 1
            && rows.iter().all(|row| row.len() > 1)
            && opening(bytes, text.after_statement(at + 1)).is_none();
        Ok(are_rows.then(|| (bstr::join("\n", rows), at + 1)))
    }

    /// Reads rows from the start of `range` until its end, or the list's, is reached or passed.
    pub(crate) fn read(&self, range: Range<usize>, sink: &mut impl Sink) -> Result<Reached, Error> {
        let (text, bytes) = (self.text, &*self.text.bytes);
        let mut end = range.start;
        while end < range.end || range.end == self.end {
            let mut at = text.after_gap(end);
            if bytes.get(at) == Some(&b',') {
                at = text.after_gap(at + 1);
            } else if self.outer.is_none() {
                at = text.after_gap(at + label_length(&bytes[at..]));
            }
            end = match (opening(bytes, at).filter(|_| at < self.end), self.outer) {
                (Some(row), _) => self.row(row, sink)?,
                (None, None) => return Ok(Reached::Break(end)),
                (None, Some(outer)) if at == bytes.len() => return Err(self.unclosed(outer)),
                (None, Some(outer)) if Some(bytes[at]) == closer_of(bytes[outer]) => {
                    return Ok(Reached::Break(at + 1));
                }
                (None, Some(_)) => {
                    return Err(self.unexpected(at, "a row in brackets, or the end of the list"));
                }
            };
        }
        Ok(Reached::Continue(end))
    }

    /// Reads a row, and returns the place after it.
    fn row(&self, row: Opening, sink: &mut impl Sink) -> Result<usize, Error> {
        let (bytes, skip) = (&*self.text.bytes, |at| self.text.after_gap(at));
        let (mut start, mut at) = (row.at, skip(row.at + 1));
        // NumPy prints spaces between values. The first gap shows which this row has.
        let first_gap = bytes[at..].iter().find(|byte| !matches!(byte, b'0'..=b'9' | b'-' | b'.'));
        let mut separator = first_gap.copied().filter(|&byte| byte == b',');
        if self.outer.is_none()
            && let Some(end) = self.boxes(row.at, sink)?
        {
            return Ok(end);
        }
        while bytes.get(at) != Some(&row.closer) {
            let end = match separator.and_then(|separator| sink.take_plain(bytes, at, separator, row.closer))
            {
                Some(end) => end,
                None => self.field(at, row, sink)?,
            };
            at = skip(end);
            let found = match bytes.get(at) {
                // MATLAB ends a row with a semicolon.
                Some(b';') if self.outer.is_none() => {
                    at = skip(at + 1);
                    if bytes.get(at) != Some(&row.closer) {
                        sink.end_row(self.text, std::mem::replace(&mut start, at))?;
                    }
                    continue;
                }
                Some(b',') => b',',
                Some(b']' | b'}' | b')' | b'[' | b'{' | b'(' | b';') | None => continue,
                Some(_) => b' ',
            };
            if *separator.get_or_insert(found) != found {
                return Err(self
                    .text
                    .error(end, "some values of this row have a comma between them, and some have none"));
            }
            at = skip(at + usize::from(found == b','));
        }
        sink.end_row(self.text, start)?;
        if row.is_wrapped {
            let closer =
                memchr::memchr2(b')', b'[', &bytes[at..]).filter(|length| bytes[at + length] == b')');
            at += closer.ok_or_else(|| self.unclosed(row.at - 1))?;
        }
        Ok(at + 1)
    }

    /// Reads `[ 1][  ][ 3]`, which is one row with brackets round each cell, and returns the place after it.
    fn boxes(&self, start: usize, sink: &mut impl Sink) -> Result<Option<usize>, Error> {
        let bytes = &*self.text.bytes;
        let box_from = |at: usize| {
            let open = at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
            let rest = bytes[open..].strip_prefix(b"[")?;
            let length = rest.find_byteset("],[\r\n").filter(|&length| rest[length] == b']')?;
            let text = rest[..length].trim_ascii();
            (!text.contains(&b' ')).then_some((Span { text, at: open + 1 }, open + length + 2))
        };
        let boxes = iter::successors(box_from(start), |last| box_from(last.1));
        let Some((_, end)) = boxes.clone().skip(1).last() else { return Ok(None) };
        boxes.into_iter().try_for_each(|(cell, _)| sink.field(self.text, cell))?;
        sink.end_row(self.text, start).map(|()| Some(end))
    }

    /// Hands over the field at `at`, and returns the place after it.
    fn field(&self, at: usize, row: Opening, sink: &mut impl Sink) -> Result<usize, Error> {
        let (bytes, end) = (&*self.text.bytes, self.word_end(at));
        let (word, end) = match bytes.get(at) {
            None => return Err(self.unclosed(row.at)),
            Some(b',') => {
                return Err(self
                    .text
                    .error(at, "a number is missing before this comma; write null for none"));
            }
            Some(b'[' | b'{' | b'(') if self.outer.is_some() => {
                return Err(self.text.error(at, "the brackets are nested too deeply: give a list of rows"));
            }
            Some(b'"' | b'\'') => {
                let end = self.text.string_end(at)?;
                (bytes[at + 1..end - 1].into(), end)
            }
            Some(_) if end == at => {
                return Err(self.unexpected(at, &format!("a number or \"{}\"", char::from(row.closer))));
            }
            // NumPy 2 shows its scalars as np.int64(5).
            Some(_) if bytes[at..].starts_with(b"np.") && bytes.get(end) == Some(&b'(') => {
                let close = self.word_end(end + 1);
                let is_closed = bytes.get(close) == Some(&b')') && close > end + 1;
                is_closed
                    .then(|| (bytes[end + 1..close].into(), close + 1))
                    .ok_or_else(|| self.unclosed(end))?
            }
            Some(_) => (unadorned(&bytes[at..end]), end),
        };
        sink.field(self.text, Span { text: &word, at })?;
        Ok(end)
    }

    fn word_end(&self, start: usize) -> usize {
        let ends = |&at: &usize| match &self.text.bytes[at..] {
            [b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')', ..] | [b'/', b'/' | b'*', ..] => true,
            rest => space_length(rest) > 0,
        };
        (start..self.text.bytes.len()).find(ends).unwrap_or(self.text.bytes.len())
    }

    fn unclosed(&self, at: usize) -> Error {
        let bracket = shown(&self.text.bytes[at..=at]);
        self.text
            .error(at, format!("unclosed bracket: this {bracket} is never closed; is the input cut off?"))
    }

    fn unexpected(&self, at: usize, wanted: &str) -> Error {
        match &self.text.bytes[at..self.word_end(at).max(at + 1)] {
            word @ b"..." => self.text.blame(at, value::not_a_number(word)),
            word => self.text.error(at, format!("expected {wanted}, but found {}", shown(word))),
        }
    }
}

fn closer_of(opener: u8) -> Option<u8> {
    b"[{(".iter().position(|&known| known == opener).map(|which| b"]})"[which])
}

/// The row that starts at `at`, with a bracket, `vec![`, `array([` or `new int[] {`.
#[inline]
fn opening(bytes: &[u8], at: usize) -> Option<Opening> {
    const LONGEST_TYPE: usize = 24;
    let rest = &bytes[at..];
    let call = [&b"array("[..], b"np.array("].into_iter().find(|call| rest.starts_with(call));
    let skipped = match call {
        Some(call) => call.len(),
        None if rest.starts_with(b"vec!") => 4,
        None if rest.starts_with(b"new") => rest.iter().take(LONGEST_TYPE).position(|&byte| byte == b'{')?,
        None => 0,
    };
    Some(Opening { at: at + skipped, closer: closer_of(*rest.get(skipped)?)?, is_wrapped: call.is_some() })
}

/// The length of the `3:` that a program may print before each row, or 0.
fn label_length(bytes: &[u8]) -> usize {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && bytes.get(digits) == Some(&b':') { digits + 1 } else { 0 }
}

#[inline]
fn space_length(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t'..=b'\r' | 0x1A, ..] => 1,
        [0x80..=0xFF, ..] => Some(bstr::decode_utf8(bytes))
            .filter(|(c, _)| c.is_some_and(is_space))
            .map_or(0, |(_, length)| length),
        _ => 0,
    }
}

impl Text<'_> {
    /// The first place from `at` on that is not space, a comment or the backticks round pasted code.
    #[inline]
    pub(crate) fn after_gap(&self, mut at: usize) -> usize {
        loop {
            at += match &self.bytes[at..] {
                rest @ [b'#', ..] if self.starts_comment(rest) => line_lengths(rest).0,
                rest @ ([b'/', b'/', ..] | [b'`', b'`', b'`', ..]) => line_lengths(rest).0,
                [b'/', b'*', rest @ ..] => rest.find("*/").map_or(rest.len() + 2, |length| length + 4),
                [b'`', ..] => 1,
                rest => match space_length(rest) {
                    0 => return at,
                    length => length,
                },
            };
        }
    }

    /// On a board, `#` is a hole unless a word follows.
    fn starts_comment(&self, code: &[u8]) -> bool {
        let has_word =
            || code[1..].trim_ascii_start().iter().take_while(|byte| byte.is_ascii_alphabetic()).count() > 1;
        !code.starts_with(b"#N/A") && (self.marks.is_none() || has_word())
    }

    /// The place after what closes a statement, such as `, dtype=int32);`.
    pub(crate) fn after_statement(&self, mut at: usize) -> usize {
        loop {
            at = self.after_gap(at);
            let rest = &self.bytes[at..];
            if matches!(rest, [b';' | b',' | b')', ..]) {
                at += 1;
            } else if ["dtype", "shape=", "device=", "requires_grad="]
                .iter()
                .any(|word| rest.starts_with_str(word))
            {
                at += memchr::memchr3(b')', b'\n', b'[', rest).unwrap_or(rest.len());
            } else {
                return at;
            }
        }
    }

    /// The place after the string whose quote is at `start`.
    pub(crate) fn string_end(&self, start: usize) -> Result<usize, Error> {
        let mut at = start + 1;
        loop {
            match self.bytes.get(at) {
                None => return Err(self.error(start, "this quote is never closed; is the input cut off?")),
                Some(b'\\') => at += 2,
                Some(&byte) if byte == self.bytes[start] => return Ok(at + 1),
                Some(_) => at += 1,
            }
        }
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
    if is_grouped { word.replace("_", "").into() } else { word.into() }
}
