//! Nested lists: JSON, and arrays as Python, NumPy, Rust, Java and C write them.
//!
//! This file finds the list among what surrounds it; `nested` reads it.

mod nested;
mod syntax;

use nested::Nested;
use syntax::{after_gap, closer_of, opening, string_end};

use super::rows::Rows;
use super::{Fault, Source, line_end, line_start};
use crate::Error;
use crate::read::grid::{GridFile, GridOptions, counted, quoted_bytes};

/// How far into a text, comments aside, a list may start.
const LONGEST_PREFIX: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Start {
    /// The bracket around the rows.
    Nested(usize),
    /// The bracket of the first row, with none around the rows.
    Row(usize),
    /// The brace of a JSON object.
    Object(usize),
}

/// Where the list starts, if `text` holds one and is not a table with a bracket in its title.
pub(super) fn find(text: &[u8]) -> Option<Start> {
    let first = after_gap(text, 0);
    if text.get(first) == Some(&b'{') && matches!(text.get(after_gap(text, first + 1)), Some(b'"' | b'\'')) {
        return Some(Start::Object(first));
    }
    let (mut at, mut row) = (first, None);
    while at < text.len().min(first + LONGEST_PREFIX) {
        if closer_of(text[at]).is_some() {
            let is_call = text[at] == b'(' && at > 0 && text[at - 1].is_ascii_alphanumeric();
            if !is_call && holds_lists(text, at) {
                return Some(Start::Nested(at));
            }
            let before = text[first..at].trim_ascii_end();
            let is_value =
                before.is_empty() || [&b"="[..], b"array(", b"vec!"].iter().any(|end| before.ends_with(end));
            let starts_row = matches!(
                text.get(after_gap(text, at + 1)),
                None | Some(b'0'..=b'9' | b'-' | b'+' | b'.' | b']' | b'}' | b'n' | b'N')
            );
            row = row.or((is_value && starts_row).then_some(Start::Row(at)));
        }
        at = after_gap(text, at + 1);
    }
    row
}

fn holds_lists(text: &[u8], at: usize) -> bool {
    text.get(at).copied().and_then(closer_of).is_some() && opening(text, after_gap(text, at + 1)).is_some()
}

pub(super) fn read(source: &Source, start: Start, options: &GridOptions) -> Result<GridFile<'static>, Error> {
    let mut notes = Vec::new();
    let found = match start {
        Start::Object(at) => in_object(source, at, options.sheet.as_deref(), &mut notes),
        Start::Nested(at) | Start::Row(at) => {
            options.refuse_sheet("a nested list")?;
            in_code(source, at, matches!(start, Start::Nested(_)))
        }
    };
    let found = found.map_err(|fault| source.error(fault))?;
    if let [first, other, ..] = found.runs[..] {
        let (row, values) = (first.rows + 1, counted(other.cells, "value"));
        let why =
            format!("ragged rows: row {row} of the list has {values}, but the first has {}", first.cells);
        return Err(source.error(Fault::bad(other.at, why)));
    }
    let (rows, cols) = (found.count(), found.runs.first().map_or(0, |run| run.cells));
    Ok(GridFile { grid: found.numbers.into_grid(rows, cols, source.budget)?, notes })
}

/// Reads the list at `at`, in a statement or a problem's example.
fn in_code(source: &Source, at: usize, is_nested: bool) -> Result<Rows, Fault> {
    let text = source.text;
    let mut line = after_gap(text, 0);
    while line < at {
        if matches!(text[line], b'0'..=b'9' | b'-' | b']' | b'}') {
            return Err(Fault::bad(
                line,
                format!("{} comes before the list", rest_of_line(&text[..at], line)),
            ));
        }
        line = after_gap(text, line_end(text, line));
    }
    let (rows, end) = Nested::read(source, at, is_nested)?;
    if !is_nested && rows.count() == 1 {
        let is_declared_2d = text[line_start(text, at)..at].windows(2).any(|pair| pair == b"][");
        let list = text[at..end].trim_ascii_end();
        if is_declared_2d || (line_end(list, 0) < list.len() && !list.contains(&b',')) {
            return Err(Fault::bad(
                at,
                "this list may be one row or several; put each row in its own brackets",
            ));
        }
    }
    check_ending(text, end)?;
    Ok(rows)
}

/// Allows what closes a statement, such as `, dtype=int32);`, and the rest of a LeetCode example.
fn check_ending(text: &[u8], mut at: usize) -> Result<(), Fault> {
    loop {
        at = after_gap(text, at);
        let rest = &text[at..];
        let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word.as_bytes()));
        if rest.is_empty() {
            return Ok(());
        } else if starts(&[";", ",", ")"]) {
            at += 1;
        } else if starts(&["dtype", "shape=", "device=", "requires_grad="]) {
            at += memchr::memchr3(b')', b'\n', b'[', rest).unwrap_or(rest.len());
        } else if starts(&["Output"]) {
            let another = memchr::memmem::find(rest, b"Input:");
            return another
                .map_or(Ok(()), |next| Err(Fault::bad(at + next, "a second example starts; give one grid")));
        } else {
            return Err(Fault::bad(
                at,
                format!("{} comes after the end of the grid", rest_of_line(text, at)),
            ));
        }
    }
}

/// Reads the one list of lists in a JSON object, or the one under the key `wanted`.
fn in_object(
    source: &Source,
    start: usize,
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Rows, Fault> {
    let text = source.text;
    let (mut at, mut depth, mut key, mut keys) = (start, 0_usize, &b""[..], 0);
    let mut found: Option<(&[u8], Rows)> = None;
    loop {
        let Some(&byte) = text.get(at) else {
            return Err(Fault::bad(start, "this \"{\" is never closed; is the input cut off?"));
        };
        let mut next = at + 1;
        match byte {
            b'"' | b'\'' => {
                next = string_end(text, at)?;
                key = &text[at + 1..next - 1];
            }
            b':' => {
                keys += 1;
                let value = after_gap(text, next);
                let is_grid =
                    text.get(value) == Some(&b'[') && text.get(after_gap(text, value + 1)) == Some(&b'[');
                if is_grid && wanted.is_none_or(|wanted| wanted.as_bytes() == key) {
                    if let Some((first, _)) = found {
                        let (first, second) = (quoted_bytes(first), quoted_bytes(key));
                        let why =
                            format!("both {first} and {second} hold a grid; choose one with --sheet KEY");
                        return Err(Fault::bad(value, why));
                    }
                    let rows;
                    (rows, next) = Nested::read(source, value, true)?;
                    found = Some((key, rows));
                    if !matches!(text.get(after_gap(text, next)), None | Some(b',' | b'}')) {
                        return Err(Fault::bad(
                            next,
                            format!("{} comes after the end of the grid", rest_of_line(text, next)),
                        ));
                    }
                }
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at = after_gap(text, next);
        if depth == 0 {
            break;
        }
    }
    check_ending(text, at)?;
    let under = wanted.map_or(String::new(), |key| format!(" under {}", quoted_bytes(key.as_bytes())));
    let (key, rows) =
        found.ok_or_else(|| Fault::bad(start, format!("this object holds no list of lists{under}")))?;
    if keys > 1 {
        notes.push(format!("read the grid under {}, and ignored the other keys", quoted_bytes(key)));
    }
    Ok(rows)
}

fn rest_of_line(text: &[u8], at: usize) -> String {
    quoted_bytes(&text[at..line_end(text, at)])
}
