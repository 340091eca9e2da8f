//! The marks of each row as they were typed, before each is given its column.

use std::mem;
use std::ops::Range;

use bstr::ByteSlice;

use super::census::{MOST_CELLS, MOST_FIELDS, too_large};
use super::{Mark, Sheet};
use crate::model::counted;
use crate::read::BoardOptions;
use crate::read::split::{Layout, Part, SPACES, Sink, Span, Text, shown};
use crate::{Cell, Error};

/// The columns of the screen that a cell's text covers.
pub(super) type Extent = Range<u32>;

pub(super) struct Row {
    pub(super) at: usize,
    /// Which of the marks it has.
    pub(super) cells: Range<usize>,
}

pub(super) struct Cells<'a> {
    pub(super) text: &'a Text<'a>,
    options: &'a BoardOptions,
    pub(super) marks: Vec<Mark>,
    /// One for each mark, if their places on the screen can matter.
    pub(super) extents: Vec<Extent>,
    pub(super) rows: Vec<Row>,
    pub(super) notes: Vec<String>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(text: &'a Text<'a>, options: &'a BoardOptions) -> Self {
        Self { text, options, marks: Vec::new(), extents: Vec::new(), rows: Vec::new(), notes: Vec::new() }
    }

    /// In a packed table each character is a cell, or each number if only that makes the rows equal.
    pub(super) fn of(layout: &Layout<'a>, options: &'a BoardOptions, is_packed: bool) -> Result<Self, Error> {
        let (table, mut cells) = (layout.body, Self::new(layout.body.text, options));
        let lines = || table.lines().filter(|&line| matches!(table.part(line), Part::Row | Part::Blank));
        let split = |line, joins_digits| {
            layout.cells(line).flat_map(move |word| pieces(word, is_packed, joins_digits))
        };
        let width = |joins_digits| {
            let mut lengths = table.rows().map(|line| split(line, joins_digits).count());
            lengths.next().filter(|&first| lengths.all(|length| length == first))
        };
        // The first row is enough to refuse most tables that are too large, before any is read.
        let first = || lines().take(1).flat_map(|line| split(line, true));
        let ends_with_separator = first().last().is_some_and(|cell| cell.text.is_empty());
        let rows = if ends_with_separator { lines().count() } else { table.rows().count() };
        let least = cells.check_area(rows, first().count() - usize::from(ends_with_separator))?;
        let joins_digits = is_packed
            && table.rows().all(|line| layout.cells(line).nth(1).is_none())
            && width(false).is_none()
            && width(true) > Some(1);
        let has_extents = table.separator == SPACES || table.is_framed;
        cells.marks.reserve_exact(least);
        cells.extents.reserve_exact(if has_extents { least } else { 0 });
        for line in lines() {
            let is_ascii = line.text.is_ascii();
            let width = |text: &[u8]| (if is_ascii { text.len() } else { text.chars().count() }) as u32;
            let (mut at, mut column) = (line.at, 0);
            let mut add = |cell: Span| {
                cells.field(table.text, cell)?;
                column += width(&table.text.bytes[mem::replace(&mut at, cell.at)..cell.at]);
                if has_extents {
                    table.text.budget.make_room(&mut cells.extents, 1)?;
                    cells.extents.push(column..column + width(cell.text));
                }
                Ok::<_, Error>(())
            };
            if is_packed {
                split(line, joins_digits).try_for_each(add)?;
            } else {
                layout.cells(line).try_for_each(&mut add)?;
            }
            cells.add_row(line.at)?;
        }
        if joins_digits {
            cells.extents.clear();
        }
        Ok(cells)
    }

    fn finished(&self) -> usize {
        self.rows.last().map_or(0, |row| row.cells.end)
    }

    fn add_row(&mut self, at: usize) -> Result<(), Error> {
        self.text.budget.make_room(&mut self.rows, 1)?;
        self.rows.push(Row { at, cells: self.finished()..self.marks.len() });
        Ok(())
    }

    /// The number of cells, if that many may be read.
    fn check_area(&self, rows: usize, cols: usize) -> Result<usize, Error> {
        if rows.saturating_mul(cols) > MOST_CELLS {
            return Err(Error::too_large(format!(
                "a table of {rows} rows this long is past the limit of {MOST_CELLS} cells"
            )));
        }
        let bytes = (rows * cols).max(self.marks.len()) * size_of::<(Mark, Extent)>()
            + rows * size_of::<(Row, usize)>();
        self.text.budget.fits(bytes as u64)?;
        Ok(rows * cols)
    }

    pub(super) fn is_rectangle(&self) -> bool {
        self.rows.iter().all(|row| row.cells.len() == self.rows[0].cells.len())
    }

    pub(super) fn extents_by_row(&self) -> impl Iterator<Item = &[Extent]> + Clone {
        self.rows.iter().map(|row| &self.extents[row.cells.clone()])
    }

    /// The sheet of rows that must be equally long.
    pub(super) fn in_order(&mut self) -> Result<Sheet, Error> {
        if !self.is_rectangle() {
            return Err(self.ragged());
        }
        self.place(self.rows.first().map_or(0, |row| row.cells.len()), Mark::Blank, |_, index, _| Some(index))
    }

    /// Blames the first row whose length is not the median.
    pub(super) fn ragged(&self) -> Error {
        let mut lengths: Vec<_> = self.rows.iter().map(|row| row.cells.len()).collect();
        let usual = *lengths.select_nth_unstable(self.rows.len() / 2).1;
        let first = |is_usual| {
            self.rows.iter().find(|row| (row.cells.len() == usual) == is_usual).unwrap_or(&self.rows[0])
        };
        let (length, other) =
            (counted(first(false).cells.len(), "cell"), self.text.line_name(first(true).at));
        let remedy = "mark each hole with #, or say \"moves: hex\" above staggered rows of hexagons";
        self.text.error(first(false).at, format!("this row has {length}, but {other} has {usual}; {remedy}"))
    }

    /// Puts each mark in the `column` for its row, its index in that row and its extent, if there is one.
    /// The extents are put in the same order, and `filler` where nothing was typed.
    pub(super) fn place(
        &mut self,
        cols: usize,
        filler: Mark,
        column: impl Fn(usize, usize, Extent) -> Option<usize>,
    ) -> Result<Sheet, Error> {
        let area = self.check_area(self.rows.len(), cols)?;
        if area == 0 {
            return Err(Error::input("found no cells in the table"));
        }
        let extent = |index: usize| self.extents.get(index).cloned().unwrap_or_default();
        let places = self.rows.iter().enumerate().flat_map(|(row, Row { cells, .. })| {
            let column = &column;
            cells.clone().map(move |index| {
                (index, column(row, index - cells.start, extent(index)).map(|col| row * cols + col))
            })
        });
        if area != self.marks.len()
            || places.clone().filter(|&(index, place)| place == Some(index)).count() != area
        {
            self.text.budget.fits(((area + self.marks.len()) * size_of::<(Mark, Extent)>()) as u64)?;
            let (mut marks, mut extents) =
                (vec![filler; area], vec![0..0; if self.extents.is_empty() { 0 } else { area }]);
            for (index, place) in places.filter_map(|(index, place)| Some((index, place?))) {
                marks[place] = self.marks[index];
                extents.get_mut(place).into_iter().for_each(|slot| *slot = extent(index));
            }
            (self.marks, self.extents) = (marks, extents);
        }
        let starts = self.rows.iter().map(|row| row.at).collect();
        Ok(Sheet {
            cols,
            marks: mem::take(&mut self.marks),
            starts,
            divided: Vec::new(),
            notes: mem::take(&mut self.notes),
        })
    }
}

/// The cells of a word.
fn pieces(mut word: Span, is_packed: bool, joins_digits: bool) -> impl Iterator<Item = Span> {
    let mut is_done = false;
    std::iter::from_fn(move || {
        let length = match word.text {
            _ if is_done => return None,
            _ if !is_packed => word.text.len(),
            [b'1'..=b'9', ..] if joins_digits => {
                word.text.iter().take_while(|byte| byte.is_ascii_digit()).count()
            }
            text => bstr::decode_utf8(text).1,
        };
        let piece = Span { text: &word.text[..length], at: word.at };
        word = Span { text: &word.text[length..], at: piece.end() };
        is_done = word.text.is_empty();
        Some(piece)
    })
}

impl Sink for Cells<'_> {
    #[inline]
    fn field(&mut self, text: &Text, field: Span) -> Result<(), Error> {
        let Some(mark) = Mark::of(field.text.trim_ascii(), self.options) else {
            let cell = Cell::new(self.rows.len(), self.marks.len() - self.finished());
            let remedy =
                "write _ for a cell and # for a hole, or say what a character means with `open` or `hole`";
            return Err(text.error(
                field.at,
                format!("{} at {cell} is no step number or known mark: {remedy}", shown(field.text)),
            ));
        };
        if self.marks.len() == self.marks.capacity() {
            if self.marks.len() > MOST_FIELDS {
                return Err(too_large());
            }
            text.budget.fits(
                (size_of_val(&self.marks[..]) + size_of_val(&self.extents[..]) + size_of_val(&self.rows[..]))
                    as u64,
            )?;
            text.budget.make_room(&mut self.marks, 1)?;
        }
        self.marks.push(mark);
        Ok(())
    }

    fn end_row(&mut self, text: &Text, at: usize) -> Result<(), Error> {
        if self.marks.len() == self.finished() {
            self.field(text, Span { text: b"", at })?;
        }
        self.add_row(at)
    }
}
