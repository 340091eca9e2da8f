//! Cells divided by spaces or by nothing, where a blank may stand for a hole.

use super::frame::is_bar;
use super::{BoardOptions, Entry, Line, Row, check_area, number, ragged};
use crate::Error;

/// A run of visible characters, and the screen columns that it covers.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    start: usize,
    end: usize,
}

pub(super) struct Words<'a> {
    pub(super) line: Line<'a>,
    pub(super) words: Vec<Word<'a>>,
}

impl<'a> Words<'a> {
    pub(super) fn of(line: Line<'a>) -> Self {
        let mut start = 0;
        let mut words = Vec::new();
        for text in line.text.split(|c: char| c.is_whitespace() || is_bar(c)) {
            let end = start + text.chars().count();
            words.extend((end > start).then_some(Word { text, start, end }));
            start = end + 1;
        }
        Self { line, words }
    }

    fn in_order(&self) -> Row<'a> {
        Row { line: self.line, entries: self.words.iter().map(|word| Entry::Text(word.text)).collect() }
    }
}

fn all<'a, 'b>(lines: &'b [Words<'a>]) -> impl Iterator<Item = &'b Word<'a>> + Clone {
    lines.iter().flat_map(|line| &line.words)
}

fn is_rectangle(lines: &[Words]) -> bool {
    lines.iter().all(|line| line.words.len() == lines[0].words.len())
}

pub(super) fn rows<'a>(lines: &[Words<'a>], options: &BoardOptions) -> Result<Vec<Row<'a>>, Error> {
    if is_packed(lines, options) {
        return packed_rows(lines);
    }
    let in_order = || Ok(lines.iter().map(Words::in_order).collect());
    let marks_holes = all(lines).any(|word| word.text.starts_with(['#', '*']) || word.text == "-1");
    let has_blocks = lines.iter().any(|line| line.line.text.trim().trim_matches(is_bar).contains(is_bar));
    if is_rectangle(lines) && (marks_holes || has_blocks) {
        return in_order();
    }
    let widest = all(lines).map(|word| word.end - word.start).max().unwrap_or(0);
    let edges: [fn(&Word) -> usize; 2] = [|word| word.end, |word| word.start];
    for edge in edges {
        let origin = all(lines).map(edge).min().unwrap_or(0);
        let pitch = all(lines).fold(0, |pitch, word| gcd(pitch, edge(word) - origin));
        if pitch > widest {
            return placed(lines, |word| (edge(word) - origin) / pitch);
        }
    }
    if is_rectangle(lines) {
        return in_order();
    }
    // Columns of uneven width: each is a stretch of the screen that no row has two words in.
    let mut spans: Vec<(usize, usize)> = all(lines).map(|word| (word.start, word.end)).collect();
    spans.sort_unstable();
    spans.dedup_by(|next, column| {
        let touches = next.0 <= column.1;
        column.1 = if touches { column.1.max(next.1) } else { column.1 };
        touches
    });
    let column = |word: &Word| spans.partition_point(|span| span.1 < word.end);
    if lines.iter().any(|line| line.words.array_windows().any(|[a, b]| column(a) == column(b))) {
        return Err(ragged(lines.iter().map(|line| (line.line, line.words.len()))));
    }
    placed(lines, column)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn placed<'a>(lines: &[Words<'a>], column: impl Fn(&Word) -> usize) -> Result<Vec<Row<'a>>, Error> {
    let cols = all(lines).map(|word| column(word) + 1).max().unwrap_or(0);
    check_area(lines.len(), cols)?;
    let row = |line: &Words<'a>| {
        let mut entries = vec![Entry::Blank; cols];
        for word in &line.words {
            entries[column(word)] = Entry::Text(word.text);
        }
        Row { line: line.line, entries }
    };
    Ok(lines.iter().map(row).collect())
}

/// Whether each character is a cell, as in `..x.s`.
fn is_packed(lines: &[Words], options: &BoardOptions) -> bool {
    let width = |word: &Word| word.end - word.start;
    let is_run = |word: &Word| {
        let first = word.text.chars().next();
        word.text.chars().all(|c| Some(c) == first) && !word.text.starts_with(|c| matches!(c, '1'..='9'))
    };
    let is_one_cell = |word: &Word| is_run(word) || word.text == "-1" || number(word.text).is_some();
    let is_marks = |word: &Word| {
        word.text.chars().all(|c| !c.is_alphabetic() || "xXsS".contains(c) || options.names_mark(c))
    };
    if lines.iter().all(|line| line.words.len() == 1) {
        // One word a line is a single column only if it counts past 9 and no row is plainly packed.
        let is_step = |word: &Word| {
            width(word) > 1
                && !word.text.starts_with('0')
                && number(word.text).is_some_and(|step| step <= lines.len() as u64)
        };
        let is_column = all(lines).all(is_one_cell)
            && (all(lines).any(is_step) || all(lines).any(|word| word.text == "-1"))
            && all(lines).any(|word| width(word) == 1);
        return !is_column && all(lines).all(|word| is_marks(word) || width(word) == 1);
    }
    let runs = all(lines).filter(|word| is_run(word));
    let runs_vary = runs.clone().map(width).min() != runs.clone().map(width).max()
        && !is_rectangle(lines)
        && runs.clone().any(|run| width(run) > 2 || run.text == "xx");
    let is_glued = |word: &&Word| {
        is_marks(word) && (!is_one_cell(word) || (runs_vary && is_run(word) && width(word) > 1))
    };
    let glued: usize = all(lines).filter(is_glued).map(width).sum();
    2 * glued > all(lines).map(width).sum()
        && all(lines).any(|word| word.text.parse::<f64>().is_err() || is_run(word))
}

fn packed_rows<'a>(lines: &[Words<'a>]) -> Result<Vec<Row<'a>>, Error> {
    let split = |joins_digits: bool| -> Vec<Words<'a>> {
        let cells =
            |line: &Words<'a>| line.words.iter().flat_map(|word| cells_of(*word, joins_digits)).collect();
        lines.iter().map(|line| Words { line: line.line, words: cells(line) }).collect()
    };
    check_area(1, all(lines).map(|word| word.end - word.start).sum())?;
    let singles = split(false);
    // `_12_` is three cells if that is what makes the rows equal.
    let is_solid = lines.iter().all(|line| line.words.len() == 1);
    if is_solid && !is_rectangle(&singles) {
        let joined = split(true);
        if is_rectangle(&joined) && joined[0].words.len() > 1 {
            return Ok(joined.iter().map(Words::in_order).collect());
        }
    }
    let origin = all(lines).map(|word| word.start).min().unwrap_or(0);
    placed(&singles, |cell| cell.start - origin)
}

fn cells_of(word: Word, joins_digits: bool) -> impl Iterator<Item = Word> {
    let (mut rest, mut start) = (word.text, word.start);
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match first {
            '1'..='9' if joins_digits => rest.bytes().take_while(u8::is_ascii_digit).count(),
            _ => first.len_utf8(),
        };
        let text;
        (text, rest) = rest.split_at(length);
        start += 1;
        Some(Word { text, start: start - 1, end: start })
    })
}
