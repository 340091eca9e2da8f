//! From the fields of a table or list to a rectangle of marks. Boards and tours share this.

mod alignment;
mod cells;
mod census;
mod columns;
mod extent;
mod frame;
mod hexagons;
mod marks;

pub(super) use census::check_size;
pub(super) use extent::table_end;
pub(super) use marks::Mark;

use std::ops::Range;

use bstr::ByteSlice;

use super::split::{BAR, Layout, List, Part, SPACES, Size, Table, Text};
use super::{BoardOptions, Header};
use crate::{Cell, Error, Link};
use cells::Cells;

/// At least one cell.
pub(super) struct Sheet {
    pub(super) cols: usize,
    /// Row by row.
    pub(super) marks: Vec<Mark>,
    /// Where each row starts in the text.
    pub(super) starts: Vec<usize>,
    /// The indices of neighbours that the frame divides.
    divided: Vec<[usize; 2]>,
    pub(super) notes: Vec<String>,
}

/// What the lines above a table say about it.
#[derive(Clone, Copy)]
pub(super) struct Above {
    pub(super) is_hex: bool,
    /// Below a rule line, a first row that only looks like the size is a row.
    pub(super) has_rules: bool,
    /// Where the line just above starts, if it was skipped as words. Any column names are then gone already.
    pub(super) words: Option<usize>,
}

impl Sheet {
    pub(super) fn of_table(
        text: &Text,
        range: Range<usize>,
        options: &BoardOptions,
        above: Above,
    ) -> Result<Self, Error> {
        let header = options.header.map(|header| {
            if header == Header::Names && above.words.is_some() { Header::None } else { header }
        });
        let table = Table::new(text, range);
        let is_indexed = above.words.is_some_and(|at| table.is_indexed_by(text.line(at).0));
        let index = options.index.or(is_indexed.then_some(true));
        let whole = || Self::laid_out(Layout::of(table, header, index, false)?, options, above);
        let layout = Layout::of(table, header, index, true)?;
        let Some(size) = layout.size else { return Self::laid_out(layout, options, above) };
        let mut sheet = match Self::laid_out(layout, options, above) {
            Err(error @ Error::Input(_)) if !size.is_certain => return whole().map_err(|_| error),
            sheet => sheet?,
        };
        let (shape, Size { rows, cols, is_certain, .. }) = ((sheet.starts.len(), sheet.cols), size);
        let could_be_row = !is_certain && sheet.cols == 1 + usize::from(cols.is_some());
        let repeats = cols == Some(rows) || sheet.marks.contains(&Mark::step(rows as u64));
        let is_meant = !could_be_row
            && (cols == Some(rows) || rows == sheet.cols || cols == Some(sheet.cols))
            && !text.bytes[table.start..].starts_with(b" ")
            && !sheet.marks.contains(&Mark::Blank);
        if size.is_of(shape) && (repeats || !could_be_row) {
            sheet.notes.push(size.note(text, shape));
            Ok(sheet)
        } else if size.is_of(shape) && !above.has_rules {
            Err(size.ambiguous(text))
        } else if is_certain || (is_meant && !above.has_rules) {
            Err(size.mismatch(text, shape))
        } else {
            whole()
        }
    }

    fn laid_out(mut layout: Layout, options: &BoardOptions, above: Above) -> Result<Self, Error> {
        let table = layout.body;
        let is_packed = table.separator == SPACES && columns::is_packed(&layout, options);
        let mut cells = Cells::of(&layout, options, is_packed)?;
        cells.notes.append(&mut layout.notes);
        if table.separator == BAR && options.header.is_none() {
            drop_empty_header(&mut cells, table);
        }
        if table.is_framed
            && !is_packed
            && let Some(sheet) = frame::boxed(&mut cells, &layout)?
        {
            return Ok(sheet);
        }
        match table.separator {
            SPACES => columns::placed(cells, table, is_packed, above.is_hex),
            BAR => cells.in_order(),
            _ => squared_up(cells),
        }
    }

    /// The list, which must have the `size` above it, and the place after its statement.
    pub(super) fn of_list(
        (size, list): (Option<Size>, List),
        options: &BoardOptions,
        above: Above,
    ) -> Result<(Self, usize), Error> {
        let (mut sheet, end) = Self::in_brackets(list, options, above)?;
        if let Some(mut size) = size {
            // No row stands outside the brackets.
            size.is_certain = true;
            let shape = (sheet.starts.len(), sheet.cols);
            size.is_of(shape).then_some(()).ok_or_else(|| size.mismatch(list.text, shape))?;
            sheet.notes.push(size.note(list.text, shape));
        }
        Ok((sheet, list.text.after_statement(end)))
    }

    fn in_brackets(list: List, options: &BoardOptions, above: Above) -> Result<(Self, usize), Error> {
        let (text, mut cells) = (list.text, Cells::new(list.text, options));
        let Some((rows, end)) = list.strings()? else {
            let end = list.read_all(&mut cells)?;
            return Ok((cells.in_order()?, end));
        };
        let typed = Text::new(&rows, text.marks.clone(), &text.budget);
        let sheet =
            Self::of_table(&typed, 0..rows.len(), options, Above { has_rules: true, words: None, ..above });
        let mut sheet = sheet.map_err(|error| text.blame(list.start, error))?;
        sheet.starts.fill(list.start);
        Ok((sheet, end))
    }

    /// The walls that are drawn between cells of the board.
    pub(super) fn walls(&self) -> impl Iterator<Item = Link> {
        let between_cells =
            self.divided.iter().filter(|pair| !pair.iter().any(|&index| self.marks[index].is_hole()));
        between_cells.map(|&[one, other]| Link::new(self.cell_at(one), self.cell_at(other)))
    }

    pub(super) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }
}

/// Markdown has no table without a header.
fn drop_empty_header(cells: &mut Cells, table: Table) {
    let is_rule = |line| table.part(line) == Part::Edge && line.text.contains_str("|");
    if let [header, _, _, ..] = &cells.rows[..]
        && cells
            .marks
            .iter()
            .enumerate()
            .all(|(index, &mark)| (mark == Mark::Empty) == header.cells.contains(&index))
        && table.lines().nth(1).is_some_and(is_rule)
    {
        cells.notes.push(format!("dropped {} as an empty header", table.text.line_name(header.at)));
        cells.rows.remove(0);
    }
}

/// Settles the empty cells at the edges, which spreadsheets and programs add and omit freely.
fn squared_up(mut cells: Cells) -> Result<Sheet, Error> {
    let is_filled = |mark: &Mark| *mark != Mark::Empty;
    let rows = || cells.rows.iter().map(|row| &cells.marks[row.cells.clone()]);
    let filled_rows = || rows().filter(|row| row.iter().any(is_filled));
    let left = filled_rows().filter_map(|row| row.iter().position(is_filled)).min().unwrap_or(0);
    let right = filled_rows().filter_map(|row| row.iter().rposition(is_filled)).max().unwrap_or(0);
    let has_gaps = filled_rows().any(|row| row[left..row.len().min(right + 1)].contains(&Mark::Empty));
    let steps = || cells.marks.iter().filter_map(|mark| mark.number());
    let is_finished = filled_rows().nth(1).is_some()
        && right > left
        && steps().count() > 8
        && steps().max() <= Some(steps().count() as u32);
    let widest = rows().map(<[Mark]>::len).max().unwrap_or(0);
    let has_border = left > 0 || right + 1 < widest || filled_rows().count() < cells.rows.len();
    if !has_gaps
        && (is_finished
            || cells.marks.iter().any(|mark| matches!(mark, Mark::Open | Mark::Dash | Mark::Zero)))
    {
        cells.rows.retain(|row| cells.marks[row.cells.clone()].iter().any(is_filled));
        for row in &mut cells.rows {
            row.cells = row.cells.start + left..row.cells.end.min(row.cells.start + right + 1);
        }
        cells
            .notes
            .extend(has_border.then(|| "dropped the wholly empty rows or columns round the table".into()));
        return cells.in_order();
    }
    if has_border {
        cells.notes.push(format!(
            "kept the wholly empty rows or columns as cells, {}x{widest} in all",
            cells.rows.len()
        ));
    }
    if let Some(short) = cells.rows.iter().find(|row| row.cells.len() < widest) {
        cells
            .notes
            .push(format!("{} is short, and was filled up with empty cells", cells.text.line_name(short.at)));
    }
    cells.place(widest, Mark::Empty, |_, index, _| Some(index))
}
