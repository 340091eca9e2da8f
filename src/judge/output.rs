//! A program's output: kept within bounds, tidied for comparing, and made safe to show.

use super::run::{Ending, Run};

use crate::model::counted;

/// Up to here everything is kept. It is 80 times the longest right answer, and holds what any model of a
/// mistake prints.
const WHOLE_UP_TO: usize = 2 << 20;
/// The most that is kept of lines that look like an answer.
const MOST_KEPT: usize = 8 << 20;
/// Enough for a debugging line from every call of the knight's search.
const MOST_PRINTED: u64 = 1 << 30;
/// No line of an answer is longer.
const LONGEST_LINE: usize = 256;

/// Collects what a program prints, in bounded memory.
///
/// Once that is far more than any answer, it keeps only lines of several numbers and the blank
/// lines after them. So tours can still be found among millions of debugging lines.
#[derive(Debug, Default)]
pub struct Capture {
    kept: Vec<u8>,
    /// The unfinished line, once lines are being chosen.
    line: Vec<u8>,
    printed: u64,
}

impl Capture {
    /// Takes more output.
    pub fn push(&mut self, bytes: &[u8]) {
        let was_whole = !self.is_abridged();
        self.printed += bytes.len() as u64;
        if !self.is_abridged() {
            return self.kept.extend_from_slice(bytes);
        }
        if was_whole {
            let finished = memchr::memrchr(b'\n', &self.kept).map_or(0, |end| end + 1);
            self.line = self.kept.split_off(finished);
        }
        let mut rest = bytes;
        while let Some(end) = memchr::memchr(b'\n', rest) {
            self.extend_line(&rest[..=end]);
            self.end_line();
            rest = &rest[end + 1..];
        }
        self.extend_line(rest);
    }

    /// Whether the program has printed nothing.
    pub fn is_empty(&self) -> bool {
        self.printed == 0
    }

    /// Whether the program has printed so much that it should be stopped.
    pub fn is_flooded(&self) -> bool {
        self.printed > MOST_PRINTED || self.kept.len() > MOST_KEPT
    }

    /// The run that printed this.
    pub fn into_run(mut self, ending: Ending, seconds: f64) -> Run {
        self.end_line();
        // More time would not have made so much output right.
        let is_endless = self.is_flooded() || (self.is_abridged() && ending == Ending::Slow);
        let ending = if is_endless { Ending::Flooded } else { ending };
        let output = tidy(&String::from_utf8_lossy(&self.kept));
        Run { ending, output, is_abridged: self.is_abridged(), seconds }
    }

    fn is_abridged(&self) -> bool {
        self.printed > WHOLE_UP_TO as u64
    }

    fn extend_line(&mut self, bytes: &[u8]) {
        let room = (LONGEST_LINE + 1).saturating_sub(self.line.len());
        self.line.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }

    fn end_line(&mut self) {
        let is_numbers = self.line.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
        let words = || self.line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
        if is_numbers && self.line.len() <= LONGEST_LINE && !self.is_flooded() {
            // A debugging line has a row, a column and a step at most; a board's row has more.
            match words() {
                0 if !self.kept.ends_with(b"\n\n") => self.kept.push(b'\n'),
                0..=3 => {}
                _ => self.kept.extend_from_slice(&self.line),
            }
        }
        self.line.clear();
    }
}

/// The text without the white space that never matters: at the end of a line, or of the whole.
pub(super) fn tidy(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Someone else's text as one line of at most `longest` characters, which cannot steer a terminal.
pub fn printable(text: &str, longest: usize) -> String {
    // These reverse the direction of what follows, or break the line.
    let misleads = |letter| matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::new();
    for letter in text.chars().take(longest) {
        if letter.is_control() || misleads(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(longest).is_some() {
        shown.push('…');
    }
    shown
}

/// The first few lines of an output, each made printable.
pub(super) fn opening(output: &str) -> Vec<String> {
    const SHOWN: usize = 6;
    let mut lines: Vec<String> = output.lines().take(SHOWN).map(|line| printable(line, 60)).collect();
    let more = output.lines().count() - lines.len();
    lines.extend((more > 0).then(|| format!("… and {} more", counted(more, "line"))));
    lines
}

/// Two columns of lines, each under its heading.
pub(super) fn side_by_side(left: (&str, &[String]), right: (&str, &[String])) -> String {
    let width = left.1.iter().map(|line| line.chars().count()).fold(left.0.len(), usize::max) + 5;
    let line = |column: &[String], row: usize| column.get(row).cloned().unwrap_or_default();
    let rows = (0..left.1.len().max(right.1.len())).map(|row| (line(left.1, row), line(right.1, row)));
    let rows = [(left.0.into(), right.0.into())].into_iter().chain(rows);
    tidy(&rows.map(|(left, right): (String, String)| format!("{left:width$}{right}\n")).collect::<String>())
}
