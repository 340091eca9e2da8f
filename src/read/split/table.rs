//! The rows and fields of a table: what divides them, and what is only its frame.

use std::iter;
use std::ops::Range;

use bstr::ByteSlice;

use super::text::{JUDGED_BYTES, closing_quote, is_space, trimmed};
use super::{Size, Span, Text, is_void};

/// The separator that stands for any run of spaces, tabs and bars.
pub(crate) const SPACES: u8 = b' ';
/// The separator that stands for any upright stroke, where each cell has a box.
pub(crate) const BAR: u8 = b'|';
/// How many lines at each end of a table show how it is written.
const SAMPLE_LINES: usize = 16;

/// Some lines of a text, read as one table.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(crate) text: &'a Text<'a>,
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) separator: u8,
    pub(crate) is_framed: bool,
    /// Whether bars run down the left and the right side, with nothing beyond them.
    sides: (bool, bool),
    /// Its cells stand apart, so a run of dashes is a ruled line, and not a row typed without spaces.
    is_spaced: bool,
}

/// What a line is to its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Gap,
    Comment,
    /// A horizontal part of the frame.
    Edge,
    /// Separators with nothing between them.
    Blank,
    Row,
}

impl<'a> Table<'a> {
    pub(crate) fn divided_by(separator: u8, text: &'a Text<'a>, range: Range<usize>) -> Self {
        let Range { start, end } = range;
        Self { text, start, end, separator, is_framed: false, sides: (false, false), is_spaced: true }
    }

    /// Works out how the table is written from the unworded lines near either end, and the last with a digit.
    pub(crate) fn new(text: &'a Text<'a>, range: Range<usize>) -> Self {
        let mut table = Self::divided_by(SPACES, text, range);
        if let [b's', b'e', b'p', b'=', named @ (b',' | b';' | b'\t' | BAR), b'\r' | b'\n', ..] =
            text.bytes[table.start..]
        {
            return Self { separator: named, ..table };
        }
        let judged = |line: Span<'a>| Some(&line.text[..line.text.len().min(JUDGED_BYTES)]);
        let holds = |line: &&[u8]| !line.is_empty() && !text.is_comment(trimmed(line));
        let forwards = table.lines().filter_map(judged).filter(holds);
        let backwards = table.lines_backwards().filter_map(judged).filter(holds);
        let last = backwards.clone().take(SAMPLE_LINES).find(|line| line.iter().any(u8::is_ascii_digit));
        let is_cells = |line: &&[u8]| text.words(line) == 0 && !text.is_prose(line);
        let near_ends = forwards.take(SAMPLE_LINES).chain(backwards.take(SAMPLE_LINES));
        let mut sample: Vec<_> = near_ends.filter(is_cells).chain(last).collect();

        // The comma of a size such as `2,3` says nothing of rows that are typed without spaces.
        if let ([first, .., last], Some(_)) = (&sample[..], &text.marks)
            && let Some(size) = Size::on(Span { text: first, at: 0 })
            && last.len() > 1
            && separator_of(text, last).is_none()
            && size.is_of((table.lines().count() - 1, last.len()))
        {
            sample.retain(|line| Size::on(Span { text: line, at: 0 }).is_none());
        }
        table.is_spaced = text.marks.is_none() || cells_stand_apart(&sample);
        // The two ends of a short table are the same lines.
        sample.sort_unstable();
        sample.dedup();
        table.is_framed = sample.iter().any(|line| has_bar(line));
        let rows = || sample.iter().filter(|line| !table.is_edge(line));
        let found: Vec<_> = rows().map(|line| separator_of(text, line)).collect();
        let barred = || rows().filter(|line| has_bar(line)).map(|line| trimmed(line));
        let sides = (
            barred().all(|line| line.chars().next().is_some_and(is_bar)),
            barred()
                .all(|line| line.len() > JUDGED_BYTES / 2 || line.chars().next_back().is_some_and(is_bar)),
        );
        let separator =
            [b';', SPACES, BAR, b'\t', b','].into_iter().find(|&byte| found.contains(&Some(byte)));
        Self { separator: separator.unwrap_or(SPACES), sides, ..table }
    }

    /// The same table without `line` and all above it.
    pub(crate) fn below(self, line: Span) -> Self {
        Self { start: self.text.next_line(line.end()).min(self.end), ..self }
    }

    pub(crate) fn lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.text.lines(self.start).take_while(move |line| line.at < self.end)
    }

    fn lines_backwards(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let line_to = move |end| {
            let at = self.text.line_start(end).max(self.start);
            Span { text: &self.text.bytes[at..end], at }
        };
        let above = move |line: &Span| (line.at > self.start).then(|| line_to(line.at - 1));
        iter::successors(Some(line_to(self.end)), above).take_while(move |_| self.text.check().is_ok())
    }

    /// The lines that hold something.
    pub(crate) fn rows(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.lines().filter(move |&line| self.part(line) == Part::Row)
    }

    pub(crate) fn rows_backwards(self) -> impl Iterator<Item = Span<'a>> {
        self.lines_backwards().filter(move |&line| self.part(line) == Part::Row)
    }

    #[inline]
    pub(crate) fn part(&self, line: Span<'a>) -> Part {
        match line.text.trim_ascii_start() {
            [b'0'..=b'9', ..] | b"\"\"" => Part::Row,
            text if self.text.is_comment(&text[..text.len().min(JUDGED_BYTES)]) => Part::Comment,
            text if self.is_edge(text) => Part::Edge,
            _ if self.fields(line).any(|field| !field.text.is_empty()) => Part::Row,
            _ if self.fields(line).nth(1).is_some() || has_bar(line.text) => Part::Blank,
            _ => Part::Gap,
        }
    }

    fn is_edge(&self, line: &[u8]) -> bool {
        let is_stroke = |c: char| is_joint(c) || is_bar(c) || is_space(c) || matches!(c, '-' | ':' | '_');
        // A long row of open cells is all strokes, and is better known at once.
        let is_open_row = line.starts_with(b"_ _") && line.is_ascii() && line.find_byteset("+=:").is_none();
        !is_open_row && line.chars().all(is_stroke) && {
            let line = trimmed(line);
            let is_solid = line.len() >= 3 && !line.chars().any(is_space);
            let is_ruled = line.contains_str("---") && !line.contains(&b'_');
            let is_run = is_solid && (!has_bar(line) || (self.text.marks.is_none() && line.contains(&b'-')));
            let is_between_rows = self.is_spaced || (self.is_framed && !has_bar(line));
            line.chars().any(is_joint) || line.contains(&b':') || (is_between_rows && (is_run || is_ruled))
        }
    }

    /// Whether the line stands outside the frame of the others, as labels do.
    pub(super) fn is_outside(&self, line: Span) -> bool {
        self.is_framed && !has_bar(line.text)
    }

    #[inline]
    pub(crate) fn fields(&self, line: Span<'a>) -> Fields<'a> {
        let mut fields =
            Fields { bytes: &self.text.bytes, at: line.at, end: line.end(), separator: self.separator };
        // A judge's size line, or a row typed in later, may have spaces where the others have commas.
        let is_plain =
            |byte: u8| byte.is_ascii_digit() || b"-+._# \t".contains(&byte) || self.text.is_mark(byte.into());
        let is_spaced = |&byte: &u8| byte != self.separator && is_plain(byte);
        if self.separator == BAR {
            let mut bars = line.text.char_indices().filter(|&(.., c)| is_bar(c));
            let Some((_, after_first, _)) = bars.next() else {
                return Fields { separator: SPACES, ..fields };
            };
            fields.at += if self.sides.0 { after_first } else { 0 };
            if let Some((last, after, _)) = bars.next_back().filter(|_| self.sides.1) {
                fields.end = if is_void(&line.text[after..]) { line.at + last } else { fields.end };
            }
        } else if self.separator != SPACES && line.text.iter().all(is_spaced) {
            fields.separator = SPACES;
        }
        fields
    }
}

/// Whether these lines of a board have spaces or bars between their cells, or a Markdown table's ruled line.
fn cells_stand_apart(sample: &[&[u8]]) -> bool {
    let words = |line: &&[u8]| line.fields_with(|c| is_space(c) || is_bar(c)).take(3).count();
    let has_step = sample.iter().any(|line| line.iter().any(u8::is_ascii_digit));
    let are_divided = 3 * sample.iter().filter(|line| words(line) > 2).count() >= sample.len()
        || (has_step && sample.iter().all(|line| words(line) == 2));
    let is_packed =
        |word: &[u8]| word.len() > 2 && word.find_byteset("-_").and(word.find_byteset("#*")).is_some();
    let is_padded = sample.iter().any(|line| line.starts_with(b"| "));
    (are_divided && !sample.iter().any(|line| line.fields_with(|c| c == ' ' || is_bar(c)).any(is_packed)))
        || sample.iter().any(|line| line.contains_str("|-") && (is_padded || line.contains_str("-|-")))
}

pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' | '╎')
}

/// Whether `c` belongs to the horizontal lines of a frame, and can be no cell as a dash can.
pub(crate) fn is_joint(c: char) -> bool {
    matches!(c, '+' | '=' | '─'..='╿') && !is_bar(c)
}

fn has_bar(line: &[u8]) -> bool {
    line.contains(&b'|') || (!line.is_ascii() && line.chars().any(is_bar))
}

/// The separator that a line shows. Cells with only spaces between them show none, unless there are bars,
/// tabs or commas too, which then cannot be the separator.
fn separator_of(text: &Text, line: &[u8]) -> Option<u8> {
    let unquoted = bstr::join("q", trimmed(line).split_str("\"").step_by(2));
    let words = || unquoted.split_str(" ").filter(|word| !word.is_empty());
    let is_mark = |c| "_-.#*?".contains(c) || text.is_mark(c);
    let is_cell = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit() || is_mark(c));
    let is_spaced = text.words(&unquoted) == 0
        && words()
            .zip(words().skip(1))
            .any(|(a, b)| is_cell(a.chars().next_back()) && is_cell(b.chars().next()));
    let boxes = || unquoted.fields_with(is_bar);
    let shown = if unquoted.contains(&b';') {
        return Some(b';');
    } else if has_bar(&unquoted) {
        // The sides of `|__#|` divide nothing.
        (is_spaced || boxes().nth(1).is_some() || boxes().any(|part| part.starts_with(b" ")))
            .then_some(BAR)?
    } else if unquoted.contains(&b'\t') && !unquoted.contains_str(",\t") {
        b'\t'
    } else if unquoted.contains(&b',') {
        b','
    } else {
        // A board's row may be empty but for one cell, or none.
        return (text.marks.is_some() && line.contains(&b'\t') && words().nth(1).is_none()).then_some(b'\t');
    };
    Some(if is_spaced { SPACES } else { shown })
}

/// The fields of a line, without their quotes and the spaces round them.
#[derive(Clone)]
pub(crate) struct Fields<'a> {
    bytes: &'a [u8],
    /// Past `end` once the last field is taken.
    at: usize,
    end: usize,
    separator: u8,
}

impl<'a> Fields<'a> {
    /// Lets `take` read on from the next field, given the text, the place and the separator.
    /// It returns where the last field that it took ends.
    #[inline]
    pub(crate) fn hand_over(&mut self, take: impl FnOnce(&[u8], usize, u8) -> Option<usize>) {
        if self.at < self.end
            && let Some(end) = take(self.bytes, self.at, self.separator)
        {
            self.at = end + 1;
        }
    }

    /// The next field if it is bare ASCII between plain spaces, as nearly all are.
    #[inline(always)]
    fn plain_word(&mut self) -> Option<Span<'a>> {
        let is_bare = |byte: &&u8| matches!(byte, b'('..BAR | b'#');
        let rest = self.bytes.get(self.at..self.end).filter(|_| self.separator == SPACES)?;
        let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
        let (text, after) = rest[spaces..].split_at(rest[spaces..].iter().take_while(is_bare).count());
        let at = self.at + spaces;
        (!text.is_empty() && matches!(after, [] | [b' ', ..])).then(|| {
            self.at = at + text.len() + 1;
            Span { text, at }
        })
    }

    /// The first character from `at` on that passes `test`, or else the end of the line, as a range.
    #[inline]
    fn seek(&self, mut at: usize, test: impl Fn(char) -> bool) -> (usize, usize) {
        while at < self.end {
            let (character, length) = match self.bytes[at] {
                byte @ ..128 => (Some(byte.into()), 1),
                _ => bstr::decode_utf8(&self.bytes[at..self.end]),
            };
            if test(character.unwrap_or(char::REPLACEMENT_CHARACTER)) {
                return (at, at + length);
            }
            at += length;
        }
        (at, at + 1)
    }

    fn any_field(&mut self) -> Option<Span<'a>> {
        let separator = self.separator;
        let divides = |c: char| match separator {
            SPACES => is_space(c) || is_bar(c),
            BAR => is_bar(c),
            _ => c == char::from(separator),
        };
        let (at, _) = self
            .seek(self.at, |c| if separator == SPACES { !divides(c) } else { divides(c) || !is_space(c) });
        if at > self.end || (at == self.end && separator == SPACES) {
            return None;
        }
        let line = &self.bytes[..self.end];
        let quoted_to = if line.get(at) == Some(&b'"') { closing_quote(line, at) } else { None };
        let end;
        (end, self.at) = self.seek(quoted_to.unwrap_or(at), divides);
        let text = match line[at..end].trim_ascii_end() {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
            text @ [.., 0..0x20 | 0x80..=0xFF] => trimmed(text),
            text => text,
        };
        Some(Span { text, at })
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Span<'a>;

    #[inline]
    fn next(&mut self) -> Option<Span<'a>> {
        self.plain_word().or_else(|| self.any_field())
    }
}
