//! Frames drawn with `+-|` or box-drawing characters.

use super::{Entry, Line, Row, check_area};
use crate::Error;

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊' | '╎')
}

/// Whether the line is a horizontal part of a frame. A run of dashes alone is one only among rows
/// whose cells stand apart: among cells typed without spaces, it is a row.
pub(super) fn is_edge(text: &str, cells_stand_apart: bool) -> bool {
    let is_joint = |c: char| matches!(c, '+' | '=' | '─'..='╿') && !is_bar(c);
    let is_stroke = |c: char| is_joint(c) || is_bar(c) || c.is_whitespace() || matches!(c, '-' | ':' | '_');
    if !text.chars().all(is_stroke) {
        return false;
    }
    let text = text.trim();
    let is_long_run = |run: &str| run.len() >= 3 && !run.contains(char::is_whitespace);
    text.contains(is_joint)
        || text.contains(':')
        || (cells_stand_apart && is_long_run(text) && !text.contains(is_bar))
        || (cells_stand_apart && text.contains("---") && !text.contains('_'))
}

/// Whether bars divide single cells, rather than blocks of cells or the table from its margin.
pub(super) fn boxes_each_cell(lines: &[Line]) -> bool {
    let holds_one = |part: &str| part.split_whitespace().nth(1).is_none();
    let has_inner_bar = |line: &Line| line.text.trim().trim_matches(is_bar).contains(is_bar);
    let is_narrow = |line: &Line| line.text.split(is_bar).nth(1).is_some_and(|part| part.starts_with(' '));
    lines.iter().all(|line| line.text.split(is_bar).all(holds_one))
        && lines
            .iter()
            .any(|line| has_inner_bar(line) || is_narrow(line) || line.text.matches(is_bar).count() > 2)
}

/// The rows of a table with a box for each cell. Text outside the bars, such as a label, is an entry too.
pub(super) fn boxed_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Row<'a>>, Error> {
    let bars = |line: &Line<'a>| line.text.chars().enumerate().filter(|&(_, c)| is_bar(c)).map(|bar| bar.0);
    let mut places: Vec<usize> = lines.iter().flat_map(bars).collect();
    places.sort_unstable();
    places.dedup();
    let is_outline = lines.iter().any(|line| !bars(line).eq(places.iter().copied()))
        && places.array_windows().all(|[a, b]| b - a == places[1] - places[0] && b - a > 1)
        && lines
            .iter()
            .all(|line| line.text.trim().starts_with(is_bar) && line.text.trim().ends_with(is_bar));
    let has_text = |part: Option<&str>| part.is_some_and(|part| !part.trim().is_empty());
    let keeps_left = lines.iter().any(|line| has_text(line.text.split(is_bar).next()));
    let keeps_right = lines.iter().any(|line| has_text(line.text.rsplit(is_bar).next()));
    if is_outline {
        check_area(lines.len(), places.len())?;
    }
    let row = |&line: &Line<'a>| {
        let mut entries: Vec<Entry> = line.text.split(is_bar).map(Entry::of_field).collect();
        entries.truncate(entries.len() - usize::from(!keeps_right));
        entries.drain(..usize::from(!keeps_left).min(entries.len()));
        if is_outline {
            // The frame follows the shape, so a place without its own box is outside the board.
            let mut placed = vec![Entry::Blank; places.len() - 1];
            let columns: Vec<usize> = bars(&line).map(|bar| places.partition_point(|&at| at < bar)).collect();
            for (&[left, right], entry) in columns.array_windows().zip(entries) {
                if right == left + 1 || entry != Entry::Empty {
                    placed[left] = entry;
                }
            }
            entries = placed;
        }
        Row { line, entries }
    };
    Ok(lines.iter().map(row).collect())
}
