//! Numbered boards with frames, labels, brackets or marks.

use rustc_hash::FxHashSet;

use super::plain;
use crate::board::quoted;
use crate::read::BoardOptions;
use crate::read::board::lines::Line;
use crate::read::board::marks::Mark;
use crate::read::board::table::{self, Entry, Table};
use crate::tour::{Claim, Numbers};
use crate::{Cell, Error};

/// The tours that `lines` show: one, unless they are nested lists.
pub(super) fn claims(
    lines: &[Line],
    options: &BoardOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Claim>, Error> {
    let tables = if table::has_brackets(lines) && table::size_line(lines[0].text).is_none() {
        let lists = table::nested_lists(lines)?.into_iter();
        lists.map(|rows| Table::of_rows(rows, Vec::new(), lines[0])).collect::<Result<_, _>>()?
    } else {
        vec![Table::read(lines, options, true)?]
    };
    tables.into_iter().map(|table| claim(table, options, notes)).collect()
}

fn claim(mut table: Table, options: &BoardOptions, notes: &mut Vec<String>) -> Result<Claim, Error> {
    notes.append(&mut table.notes);
    let cols = table.cols();
    let mut doubtful_holes = Vec::new();
    let mut values = Vec::with_capacity(table.rows.len() * cols);
    for (index, entry) in table.entries().enumerate() {
        let cell = Cell::new(index / cols, index % cols);
        let value = match Mark::of(entry, options) {
            Some(Mark::Step(step)) => Numbers::value(step),
            Some(Mark::Open) if entry.number() == Some(0) => 0,
            Some(Mark::Open) => Numbers::UNVISITED,
            Some(Mark::Hole | Mark::Dot | Mark::Cross) => Numbers::HOLE,
            None => {
                let text = quoted(entry.text().unwrap_or(""));
                return Err(table.rows[cell.row]
                    .line
                    .error(format_args!("{text} at {cell} is not a step number or a hole")));
            }
        };
        let is_plain_hole =
            |text: &str| text.starts_with(['#', '*']) || text == "null" || options.names_hole(text);
        if value == Numbers::HOLE
            && !entry.text().is_some_and(is_plain_hole)
            && !doubtful_holes.contains(&entry)
            && doubtful_holes.len() < 4
        {
            doubtful_holes.push(entry);
        }
        values.push(value);
    }
    if values.iter().all(|&value| value > Numbers::TOO_LARGE) {
        return Err(table.rows[0].line.error("expected a tour, but found no step numbers"));
    }
    notes.extend(doubtful_holes.into_iter().map(|entry| match entry {
        Entry::Text(text) => {
            format!("read {} as a hole (--board says which cells must be visited)", quoted(text))
        }
        Entry::Empty | Entry::Blank => "read the blanks as holes".into(),
    }));
    plain::claim(Numbers { cols, values })
}

/// What has been seen of a table, to tell an empty line inside it from one that ends it.
#[derive(Default)]
pub(super) struct Tally {
    seen: FxHashSet<u64>,
    count: u64,
    largest: u64,
    open_brackets: isize,
    lines: usize,
    starts_with_size: bool,
}

impl Tally {
    fn numbers(text: &str) -> impl Iterator<Item = u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(table::number)
    }

    pub(super) fn add(&mut self, text: &str) {
        self.lines += 1;
        if self.lines == 1 && table::size_line(text).is_some_and(|size| size != (1, 1)) {
            self.starts_with_size = true;
            return;
        }
        for number in Self::numbers(text) {
            self.seen.insert(number);
            self.count += 1;
            self.largest = self.largest.max(number);
        }
        self.open_brackets += text.matches('[').count() as isize - text.matches(']').count() as isize;
    }

    /// Whether `next` goes on with a table that is still unfinished.
    pub(super) fn is_continued_by(&self, next: &Self) -> bool {
        let is_unfinished = self.largest > self.count || self.count == 0;
        let repeated = next.seen.intersection(&self.seen).count();
        self.open_brackets > 0
            || (next.count == 0 && !next.starts_with_size)
            || (is_unfinished && 2 * repeated < next.seen.len().max(1))
    }
}
