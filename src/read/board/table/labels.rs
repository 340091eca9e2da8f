//! Rank and file labels, and a spreadsheet's header and index column.

use rustc_hash::FxHashSet;

use super::{BoardOptions, Header, Line, number};

/// A row before its labels are removed: its line and its words, where an empty cell is "".
pub(super) struct Labelled<'a> {
    pub(super) line: Line<'a>,
    pub(super) words: Vec<&'a str>,
    /// The other rows are framed, and this one is not.
    pub(super) is_outside: bool,
}

/// Which edges of a table are labels.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    pub(super) top: bool,
    pub(super) bottom: bool,
    pub(super) left: bool,
    pub(super) right: bool,
}

impl Labels {
    pub(super) fn find(rows: &[Labelled], options: &BoardOptions, notes: &mut Vec<String>) -> Self {
        let mut labels = Self { left: options.index == Some(true), ..Self::default() };
        let [first, .., last] = rows else { return labels };
        if options.header.is_none() {
            labels.top = names_columns(first, &rows[1..], options);
        }
        let above_last = &rows[usize::from(labels.top)..rows.len() - 1];
        labels.bottom = !above_last.is_empty()
            && options.header != Some(Header::None)
            && (last.is_outside || (labels.top && last.words == first.words) || is_alphabet(&filled(last)))
            && names_columns(last, above_last, options);
        let body = &rows[usize::from(labels.top)..rows.len() - usize::from(labels.bottom)];
        let heading = [(labels.top, first), (labels.bottom, last)].into_iter().find(|edge| edge.0);
        let widest = body.iter().map(|row| row.words.len()).max().unwrap_or(0);
        let spare = heading.map_or(0, |(_, row)| widest.saturating_sub(filled(row).len()));
        let column = |pick: for<'a> fn(&[&'a str]) -> Option<&'a str>| -> Vec<&str> {
            body.iter().map(|row| pick(&row.words).unwrap_or("").trim_end_matches([':', '.', ')'])).collect()
        };
        let (left, right) = (column(|words| words.first().copied()), column(|words| words.last().copied()));
        if options.index.is_none() && widest > 1 && (is_count(&left) || is_alphabet(&left)) {
            labels.left = spare > 0 || body.iter().all(is_fenced_off) || is_alphabet(&left) || is_index(body);
        }
        labels.right = labels.left && widest > 2 && left == right && (body.len() > 1 || spare > 1);
        for (row, is_label) in [(first, labels.top), (last, labels.bottom)] {
            if is_label {
                notes.push(format!("read line {} as column labels", row.line.number));
            }
        }
        if labels.left && options.index.is_none() {
            notes.push("read the first column as row labels".into());
        }
        labels
    }
}

/// Whether a first column that counts cannot be steps: all its numbers recur in the other columns,
/// or those are `ROW,COL` pairs.
fn is_index(rows: &[Labelled]) -> bool {
    let step = |word: &&str| number(word).filter(|&step| step > 0);
    let others = || rows.iter().flat_map(|row| row.words.iter().skip(1)).filter_map(step);
    let distinct: FxHashSet<u64> = others().collect();
    let are_pairs =
        rows.iter().all(|row| row.words.len() == 3) && others().count() >= 2 * distinct.len().max(2);
    let mut index = rows.iter().filter_map(|row| row.words.first().and_then(step));
    rows.len() > 2 && rows[0].words.len() > 2 && (are_pairs || index.all(|label| distinct.contains(&label)))
}

/// Whether the first word stands outside a frame, as in `6| 1 30 |`, or ends with a colon.
fn is_fenced_off(row: &Labelled) -> bool {
    let text = row.line.text.trim();
    let mut parts = text.split(super::frame::is_bar);
    let (outside, inside) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    row.words.first().is_some_and(|word| word.ends_with(':'))
        || (outside.split_whitespace().count() == 1
            && (text.ends_with(super::frame::is_bar)
                || inside.split_whitespace().count() > 1
                || (row.words.len() > 2 && row.words.first() == row.words.last())))
}

fn filled<'a>(row: &Labelled<'a>) -> Vec<&'a str> {
    row.words.iter().copied().filter(|word| !word.is_empty()).collect()
}

fn names_columns(row: &Labelled, others: &[Labelled], options: &BoardOptions) -> bool {
    let words = filled(row);
    let is_name =
        |word: &&str| word.starts_with(char::is_alphabetic) && !word.chars().all(|c| options.names_mark(c));
    let widest = others.iter().map(|other| other.words.len()).max().unwrap_or(0);
    if words.len() < 2 || words.len() > widest || words.len() + 2 < widest {
        return false;
    }
    if is_alphabet(&words) {
        return words.iter().all(is_name);
    }
    if words.iter().all(|word| is_name(word) && word.ends_with(|c: char| c.is_ascii_digit())) {
        return true;
    }
    if !is_count(&words) || number(words[0]) > Some(1) {
        return false;
    }
    // A row of a king's tour may count up too, but then its numbers appear nowhere else.
    let mut unseen: FxHashSet<u64> =
        words.iter().filter_map(|word| number(word)).filter(|&n| n > 0).collect();
    let index: Vec<&str> = others.iter().filter_map(|other| other.words.first().copied()).collect();
    let has_index = words.len() < widest && is_count(&index) && others.len() > 1;
    if row.is_outside || (has_index && number(index[0]) <= number(words[0])) {
        return true;
    }
    let cells = || others.iter().flat_map(|other| &other.words);
    // As pandas writes it. Where open cells are left empty, a lone 0 is not one of them.
    if words.len() > 2
        && row.words[0] == "0"
        && cells().any(|word| word.is_empty())
        && cells().all(|word| number(word) != Some(0))
    {
        return true;
    }
    for step in cells().filter_map(|word| number(word)) {
        unseen.remove(&step);
    }
    words.len() > 2 && others.len() > 1 && unseen.is_empty()
}

/// Counts up from 0 or 1, or down to either.
fn is_count(words: &[&str]) -> bool {
    is_sequence(words.iter().map(|word| number(word)), 1)
}

/// `a b c`, in either case and direction.
fn is_alphabet(words: &[&str]) -> bool {
    let place = |word: &&str| match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u64::from(letter.to_ascii_lowercase() - b'a')),
        _ => None,
    };
    words.len() > 1 && is_sequence(words.iter().map(place), 0)
}

fn is_sequence(values: impl Iterator<Item = Option<u64>>, latest_start: u64) -> bool {
    let Some(mut values) = values.collect::<Option<Vec<u64>>>() else { return false };
    if values.first() > values.last() {
        values.reverse();
    }
    values
        .first()
        .is_some_and(|&start| start <= latest_start && values.iter().zip(start..).all(|(a, b)| *a == b))
}
