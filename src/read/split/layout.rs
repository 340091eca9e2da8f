//! Which lines and columns of a table are titles, labels or its size. Whatever is dropped gets a note.

use rustc_hash::FxHashSet;

use super::text::trimmed;
use super::{Axis, Outline, Part, SPACES, Size, Span, Table, value};
use crate::Error;
use crate::read::Header;

/// The most lines of titles and names, and the most rows that are looked at for a doubt.
pub(super) const MOST_LINES: usize = 1000;
/// Names that programs and people give to a column of row numbers.
const INDEX_NAMES: [&str; 8] = ["#", "id", "idx", "index", "row", "row.names", "step", "unnamed: 0"];

/// What the first column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Index {
    Cells,
    /// Labels, as far as the last rows show. A number among them puts that in doubt.
    Words,
    Labels,
}

pub(crate) struct Layout<'a> {
    /// The rows of cells.
    pub(crate) body: Table<'a>,
    /// The number of empty columns on the left.
    pub(crate) margin: usize,
    pub(crate) index: Index,
    /// The last column holds labels, as on a chess diagram.
    pub(crate) has_right_labels: bool,
    pub(crate) size: Option<Size>,
    pub(crate) notes: Vec<String>,
    /// The line that labels the columns.
    pub(crate) names: Option<Outline<'a>>,
}

impl<'a> Layout<'a> {
    /// `header` and `index` are what the user said. With `may_have_size` false, the first line is no size.
    pub(crate) fn of(
        table: Table<'a>,
        header: Option<Header>,
        index: Option<bool>,
        may_have_size: bool,
    ) -> Result<Self, Error> {
        let mut layout = Self {
            body: table,
            margin: 0,
            index: Index::Cells,
            has_right_labels: false,
            size: None,
            notes: Vec::new(),
            names: None,
        };
        let foot = if layout.has_steps() { layout.drop_foot(header) } else { None };
        let ending: Vec<_> =
            layout.body.rows_backwards().take(2).map(|line| Outline::of(table, line)).collect();
        let Some(last) = ending.first() else { return Ok(layout) };
        let is_labelled = index.unwrap_or_else(|| {
            let differs = |above: &Outline| table.text.marks.is_none() || above.first.text != last.first.text;
            let is_above =
                |above: &Outline| (above.starts_with_word && differs(above)) || above.lead > last.lead;
            last.starts_with_word && last.words == 1 && last.fields > 1 && ending.get(1).is_some_and(is_above)
        });

        let mut headings = Vec::new();
        while let Some(top) = layout.top().filter(|top| layout.is_heading(top, last, header, is_labelled)) {
            let is_empty_row =
                is_labelled && top.span == 1 && top.lines_up_with(last) && !headings.is_empty();
            if is_empty_row || top.line.at == last.line.at || headings.len() == MOST_LINES {
                break;
            }
            layout.body = layout.body.below(top.line);
            headings.push(top);
        }
        layout.take_names(header, is_labelled, headings.last());
        if layout.names.is_none() {
            let top = layout.top();
            layout.names = headings.pop_if(|above| top.is_some_and(|top| layout.is_above(above, &top)));
            // No size follows delimited names, but words between spaces may be a title.
            let has_names = table.separator != SPACES && layout.names.is_some_and(|names| names.span > 1);
            if header.map_or(may_have_size && !has_names, |header| header == Header::Size) {
                layout.take_size(header.is_some())?;
            }
            if layout.size.is_some() {
                headings.extend(layout.names.take());
                layout.take_names(None, is_labelled, None);
            }
        }
        // A row of units may have an empty corner below a row of names that has none.
        let has_corner = layout.names.is_some_and(|names| {
            headings
                .iter()
                .any(|above| above.lead < names.lead && above.span > 1 && above.lines_up_with(&names))
        });
        if let [first, others @ ..] = &headings[..] {
            let more = if others.is_empty() { String::new() } else { format!(", and {} more", others.len()) };
            layout.notes.push(table.text.skipped(first.line) + &more);
        }
        for names in layout.names.iter().chain(&foot) {
            layout
                .notes
                .push(format!("dropped {} as a header row of column labels", table.text.cite(names.line)));
        }
        layout.names = layout.names.or(foot);
        layout.take_columns(index, is_labelled, has_corner, last);
        Ok(layout)
    }

    /// The number of fields before the cells of each row.
    pub(crate) fn skipped(&self) -> usize {
        self.margin + usize::from(self.index != Index::Cells)
    }

    /// The fields of a board's row, without its labels. An empty margin is cells, unless labels show otherwise.
    pub(crate) fn cells(&self, line: Span<'a>) -> impl Iterator<Item = Span<'a>> + use<'a> {
        let (fields, has_labels) =
            (self.body.fields(line), self.index != Index::Cells || self.names.is_some());
        let last_filled = || fields.clone().enumerate().filter(|(_, field)| !field.text.is_empty()).last();
        let kept = if self.has_right_labels { last_filled().map_or(0, |label| label.0) } else { usize::MAX };
        // Where the names end with a separator, so may the rows.
        let ended = self.names.filter(|names| names.fields > names.lead + names.span && names.span > 1);
        let named = ended.map_or(usize::MAX, |names| names.lead + names.span);
        let cells = fields.take(kept).enumerate().skip(if has_labels { self.skipped() } else { 0 });
        cells.filter(move |(index, field)| *index < named || !field.text.is_empty()).map(|cell| cell.1)
    }

    /// How many columns of cells have a name.
    pub(crate) fn named_columns(&self) -> usize {
        self.names.map_or(0, |names| (names.lead + names.span).saturating_sub(self.skipped()))
    }

    pub(crate) fn top(&self) -> Option<Outline<'a>> {
        self.body.rows().next().map(|line| Outline::of(self.body, line))
    }

    /// No step stands twice on a board, which helps to tell steps from labels.
    pub(super) fn has_steps(&self) -> bool {
        self.body.text.marks.is_some()
    }

    /// Drops the labels below a chess diagram.
    fn drop_foot(&mut self, header: Option<Header>) -> Option<Outline<'a>> {
        let last = Outline::of(self.body, self.body.rows_backwards().next()?);
        let top =
            self.body.rows().next().filter(|top| top.at < last.line.at && header != Some(Header::None))?;
        (Size::on(top).is_none() || self.body.rows().nth(2).is_some()).then_some(())?;
        let axis =
            Axis::across(self.body, &last, last.lead).filter(|axis| axis.counts() && axis.length > 1)?;
        let repeats_top = trimmed(top.text) == trimmed(last.line.text);
        (axis.is_alphabet() || self.body.is_outside(last.line) || repeats_top).then(|| {
            self.body.end = last.line.at;
            last
        })
    }

    /// A line that is mostly numbers is never dropped for a word in it, since that may be a typing error.
    fn is_heading(&self, top: &Outline, last: &Outline, header: Option<Header>, is_labelled: bool) -> bool {
        let (text, lines_up) = (self.body.text, top.lines_up_with(last));
        let is_prose = text.is_prose(top.line.head());
        if self.has_steps() || top.line.text.starts_with(b"# ") {
            return is_prose;
        }
        let is_worded = top.words > top.numbers && (top.numbers == 0 || top.starts_with_word);
        let is_gap_row = is_labelled && top.starts_with_word && top.words == 1 && top.span > 1;
        let is_kept = header == Some(Header::None) && lines_up && top.span == last.span;
        ((is_worded && !is_gap_row) || (is_prose && !lines_up)) && !is_kept
    }

    /// Whether a heading has a name for each column of `row`.
    fn is_above(&self, names: &Outline, row: &Outline) -> bool {
        let is_title = names.span == 1 && row.lead + row.span > names.lead + 1;
        !names.line.text.starts_with(b"# ")
            && ((names.lines_up_with(row) && !is_title) || self.lacks_corner(names, row))
    }

    /// Whether `names` is one short, as pandas and R write them over a column of row labels.
    pub(super) fn lacks_corner(&self, names: &Outline, row: &Outline) -> bool {
        let is_delimited = self.body.separator != SPACES || self.body.text.bytes[names.first.at] == b'"';
        let is_set_off = if is_delimited {
            names.span > 1 && names.span == names.fields
        } else {
            names.indent() > row.indent()
        };
        names.fields + 1 == row.fields && is_set_off
    }

    /// Drops the top line if it labels the columns, although it is no heading.
    fn take_names(&mut self, header: Option<Header>, is_labelled: bool, heading: Option<&Outline>) {
        let Some(top) = self.top() else { return };
        let below = self.body.below(top.line);
        let is_names = match (header, below.rows().next()) {
            (Some(Header::Names), _) => heading.is_none_or(|above| {
                (above.span == 1 && top.span > 1) || self.body.text.next_line(above.line.end()) < top.line.at
            }),
            (None, Some(second)) => self.labels_columns(&top, &Outline::of(below, second), is_labelled),
            (None, None) => {
                self.has_steps() && Axis::across(self.body, &top, top.lead).is_some_and(Axis::is_alphabet)
            }
            _ => false,
        };
        if is_names {
            (self.names, self.body) = (Some(top), below);
        }
    }

    fn labels_columns(&self, top: &Outline<'a>, second: &Outline, is_labelled: bool) -> bool {
        let below = self.body.below(top.line);
        let both = |skipped, test: &dyn Fn(Axis) -> bool| {
            Axis::across(self.body, top, skipped).is_some_and(test)
                && Axis::down(below, second.lead, usize::MAX).is_some_and(test)
        };
        let row = Axis::across(self.body, top, top.lead).filter(|axis| axis.counts() && axis.length > 1);
        if row.is_some_and(|row| row.is_alphabet() || self.body.is_outside(top.line)) {
            true
        } else if top.starts_with_word && top.words == 1 && top.numbers > 0 {
            let is_named = top.first.text.first().is_some_and(u8::is_ascii_alphabetic);
            let is_axis =
                |axis: Axis| axis.length > 1 && (axis.is_consecutive() || (is_named && axis.length > 2));
            (is_labelled && (is_index_name(top.first.text) || top.first.text.contains(&b'\\')))
                || both(top.lead + 1, &|axis| is_axis(axis) && !axis.is_lettered)
        } else if self.has_steps() {
            let fields =
                || self.body.fields(top.line).map(|field| field.text).filter(|text| !text.is_empty());
            let are_names = top.numbers == 0
                && top.words > 0
                && fields().all(|name| name.iter().any(u8::is_ascii_alphanumeric))
                && fields().collect::<FxHashSet<_>>().len() == top.span;
            let has_index =
                top.span < second.fields && both(top.lead, &|axis| axis.counts() && axis.length > 1);
            // As pandas writes it. Where open cells are left empty, a lone 0 is not one of them.
            let cells = || below.rows().flat_map(|line| below.fields(line));
            let is_export = || {
                (top.lead, top.first.text) == (0, b"0")
                    && cells().any(|cell| cell.text.is_empty())
                    && cells().all(|cell| value::step(cell.text) != Some(0))
            };
            let recurs = |row: Axis| below.rows().nth(1).is_some() && row.recurs_in(below, 0);
            (are_names && top.span > 1)
                || row.is_some_and(|row| {
                    row.first < row.last && (has_index || (row.length > 2 && (is_export() || recurs(row))))
                })
        } else if top.lead == second.lead + 1 {
            is_labelled || both(top.lead, &Axis::counts_from_anywhere)
        } else {
            // Right-aligned ragged rows look much the same, so ask for more.
            self.body.separator == SPACES
                && self.lacks_corner(top, second)
                && (is_labelled || both(0, &Axis::counts))
        }
    }

    /// Takes the top line for the size, unless it can only be a row.
    fn take_size(&mut self, is_given: bool) -> Result<(), Error> {
        let Some(top) = self.top() else { return Ok(()) };
        let mut below = self.body.below(top.line);
        // On a board, a row of bare separators is open cells.
        let is_row = |part| part == Part::Row || (part == Part::Blank && self.has_steps());
        let rows = below.lines().filter(|&line| is_row(self.body.part(line)));
        let mut rows = rows.map(|line| Outline::of(self.body, line));
        let (Some(mut size), Some(second)) = (Size::on(top.line), rows.next()) else {
            let why = "this is not a size, such as 6 8, above rows";
            return if is_given { Err(self.body.text.error(top.line.at, why)) } else { Ok(()) };
        };
        size.is_certain |= is_given;
        if let (None, Some(Size { rows: cols, cols: None, .. })) = (size.cols, Size::on(second.line))
            && !self.has_steps()
            && rows.next().is_some_and(|third| !third.lines_up_with(&top))
        {
            (size.cols, below) = (Some(cols), below.below(second.line));
        } else if !size.is_certain
            && self.has_steps()
            && (top.lead > 0 || top.indent() > second.indent() || top.line.at > self.body.start)
        {
            return Ok(());
        } else if !size.is_certain && !self.has_steps() && top.lines_up_with(&second) {
            let cols = size.cols.unwrap_or(size.rows);
            let width = |line| {
                Some(Outline::of(below, line)).map_or(0, |row| (row.lead + row.span).saturating_sub(top.lead))
            };
            // No judge writes `1,2` above a lone row: that is the start of a CSV file.
            size.could_be_row = (self.body.separator == SPACES || size.rows > 1)
                && second.span <= cols
                && below.rows().take(size.rows.saturating_add(1)).count() == size.rows
                && below.rows().map(width).max() == Some(cols);
            if !size.could_be_row {
                return Ok(());
            }
        }
        // On a board of three columns, the `x` of `8 x 11` may be a cell.
        size.is_certain &= is_given || !(self.has_steps() && top.span == 3 && second.span == 3);
        (self.size, self.body) = (Some(size), below);
        Ok(())
    }
}

pub(super) fn is_index_name(name: &[u8]) -> bool {
    INDEX_NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}
