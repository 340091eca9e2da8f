//! Decides what divides the cells of a table, and removes its frame and labels.

use super::columns::{self, Words};
use super::frame::{self, is_bar};
use super::labels::{Labelled, Labels};
use super::{BoardOptions, Entry, Line, Row, check_area};
use crate::Error;

pub(super) fn rows<'a>(
    lines: &[Line<'a>],
    options: &BoardOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Row<'a>>, Error> {
    let stand_apart = |line: &Line| line.text.trim().trim_matches(is_bar).split([' ', '\t', '|']).count() > 2;
    let is_spaced = 3 * lines.iter().filter(|line| stand_apart(line)).count() >= lines.len()
        && !lines.iter().any(|line| line.text.split(' ').any(is_mixed_marks));
    let is_framed = lines.iter().any(|line| line.text.contains(is_bar));
    let is_edge =
        |line: &Line| frame::is_edge(line.text, is_spaced || (is_framed && !line.text.contains(is_bar)));
    let is_markdown = lines.get(1).is_some_and(|line| is_edge(line) && line.text.contains('|'));
    let lines: Vec<Line> = lines.iter().copied().filter(|line| !is_edge(line)).collect();
    let is_outside = |line: &Line| is_framed && !line.text.contains(is_bar);
    let (outside, inside): (Vec<Line>, Vec<Line>) = lines.iter().copied().partition(is_outside);

    if is_framed && frame::boxes_each_cell(&inside) {
        let mut rows = frame::boxed_rows(&inside)?;
        // Markdown has no table without a header.
        if is_markdown
            && let [header, body @ ..] = &rows[..]
            && header.entries.iter().all(|&entry| entry == Entry::Empty)
            && body.len() > 1
            && !body.iter().any(|row| row.entries.contains(&Entry::Empty))
            && options.header.is_none()
        {
            notes.push(format!("read line {} as an empty header", header.line.number));
            rows.remove(0);
        }
        rows.extend(
            outside.into_iter().map(|line| Row { line, entries: fields(line.text.split_whitespace()) }),
        );
        rows.sort_by_key(|row| row.line.number);
        return Ok(without_labels(rows, is_outside, options, notes));
    }
    if let Some(delimiter) = delimiter(&lines).filter(|_| !is_framed) {
        let split = |&line: &Line<'a>| Row { line, entries: fields(line.text.split(delimiter)) };
        let mut rows: Vec<Row> = lines.iter().map(split).collect();
        square_up(&mut rows, notes)?;
        return Ok(without_labels(rows, is_outside, options, notes));
    }
    let mut lines: Vec<Words> = lines.into_iter().map(Words::of).collect();
    // In a frame, a line of nothing but its sides is padding.
    lines.retain(|line| !line.words.is_empty());
    let labelled = |line: &Words<'a>| Labelled {
        line: line.line,
        words: line.words.iter().map(|word| word.text).collect(),
        is_outside: is_outside(&line.line),
    };
    let labels = Labels::find(&lines.iter().map(labelled).collect::<Vec<_>>(), options, notes);
    trim(&mut lines, labels.top, labels.bottom);
    for line in &mut lines {
        trim(&mut line.words, labels.left, labels.right);
    }
    if lines.is_empty() { Ok(Vec::new()) } else { columns::rows(&lines, options) }
}

/// Such as `--#-`, which can only be cells typed without spaces.
fn is_mixed_marks(word: &str) -> bool {
    word.len() > 2 && word.contains(['-', '_']) && word.contains(['#', '*']) && !word.contains(is_bar)
}

fn fields<'a>(fields: impl Iterator<Item = &'a str>) -> Vec<Entry<'a>> {
    fields.map(Entry::of_field).collect()
}

fn trim<T>(items: &mut Vec<T>, first: bool, last: bool) {
    if last {
        items.pop();
    }
    if first && !items.is_empty() {
        items.remove(0);
    }
}

fn delimiter(lines: &[Line]) -> Option<char> {
    let occurs = |delimiter: &char| lines.iter().any(|line| line.text.contains(*delimiter));
    // Tabs that merely indent or pad rows of spaced cells divide nothing.
    let divides = |delimiter: &char| {
        let mut fields = lines.iter().flat_map(|line| line.text.split('\t'));
        *delimiter != '\t' || fields.all(|field| field.split_whitespace().nth(1).is_none())
    };
    [';', ',', '\t'].into_iter().filter(occurs).find(divides)
}

/// Settles the empty cells at the edges, which spreadsheets and programs add and omit freely.
fn square_up(rows: &mut Vec<Row>, notes: &mut Vec<String>) -> Result<(), Error> {
    let is_filled = |entry: &Entry| *entry != Entry::Empty;
    let has_text = |row: &Row| row.entries.iter().any(is_filled);
    let filled_rows = || rows.iter().filter(|row| has_text(row));
    let left = filled_rows().filter_map(|row| row.entries.iter().position(is_filled)).min().unwrap_or(0);
    let right = filled_rows().filter_map(|row| row.entries.iter().rposition(is_filled)).max().unwrap_or(0);
    let inner = |row: &'_ Row<'_>| left..row.entries.len().min(right + 1);
    // An empty corner above an index column says nothing about what empty cells mean.
    let has_gaps = filled_rows().enumerate().any(|(at, row)| {
        row.entries[inner(row)].iter().skip(usize::from(at == 0)).any(|entry| !is_filled(entry))
    });
    let texts = || rows.iter().flat_map(|row| &row.entries).filter_map(|entry| entry.text());
    let steps = || texts().filter_map(super::number);
    let is_complete = filled_rows().nth(1).is_some()
        && right > left
        && steps().max() <= Some(steps().count() as u64)
        && steps().count() > 8;
    let marks_open_cells = texts().any(|text| text.bytes().all(|byte| b"_-0".contains(&byte)));
    let size = |rows: &[Row]| (rows.len(), rows.iter().map(|row| row.entries.len()).max().unwrap_or(0));
    let before = size(rows);
    if !has_gaps && (marks_open_cells || is_complete) {
        rows.retain(has_text);
        for row in rows.iter_mut() {
            row.entries.truncate(right + 1);
            row.entries.drain(..left);
        }
        if size(rows) != before {
            notes.push("ignored the wholly empty rows or columns round the table".into());
        }
        return Ok(());
    }
    check_area(before.0, before.1)?;
    if left > 0 || right + 1 < before.1 || !rows.iter().all(has_text) {
        notes.push(format!(
            "read wholly empty rows or columns as open cells, {}x{} in all",
            before.0, before.1
        ));
    }
    if let Some(short) = rows.iter().find(|row| row.entries.len() < before.1) {
        notes.push(format!("line {} is short, and was filled up with empty cells", short.line.number));
    }
    for row in rows {
        row.entries.resize(before.1, Entry::Empty);
    }
    Ok(())
}

fn without_labels<'a>(
    mut rows: Vec<Row<'a>>,
    is_outside: impl Fn(&Line) -> bool,
    options: &BoardOptions,
    notes: &mut Vec<String>,
) -> Vec<Row<'a>> {
    let labelled = |row: &Row<'a>| Labelled {
        line: row.line,
        words: row.entries.iter().map(|entry| entry.text().unwrap_or("")).collect(),
        is_outside: is_outside(&row.line),
    };
    let labels = Labels::find(&rows.iter().map(labelled).collect::<Vec<_>>(), options, notes);
    trim(&mut rows, labels.top, labels.bottom);
    for row in &mut rows {
        trim(&mut row.entries, labels.left, labels.right);
    }
    rows
}
