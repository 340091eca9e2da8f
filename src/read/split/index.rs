//! Which columns of a table are a margin or the labels of its rows.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::layout::{MOST_LINES, is_index_name};
use super::text::trimmed;
use super::{Axis, Index, Layout, Outline, SPACES, Span, Table, is_bar, value};

impl Table<'_> {
    /// Whether `names`, a line just above the table, calls its first column an index, and that column counts.
    pub(crate) fn is_indexed_by(self, names: Span) -> bool {
        let names = Outline::of(self, names);
        is_index_name(names.first.text)
            && names.span > 2
            && Axis::down(self, 0, usize::MAX).is_some_and(|column| column.length > 1 && column.counts())
    }
}

impl<'a> Layout<'a> {
    /// `has_corner` says that a line of names higher up has a name above the first column.
    pub(super) fn take_columns(
        &mut self,
        index: Option<bool>,
        is_labelled: bool,
        has_corner: bool,
        last: &Outline,
    ) {
        let body = self.body;
        let leads =
            body.rows().map(|line| body.fields(line).position(|field| !field.text.is_empty()).unwrap_or(0));
        let mut margin = self.names.map_or(usize::MAX, |names| names.lead);
        for lead in leads {
            margin = margin.min(lead);
            if margin == 0 {
                break;
            }
        }
        let Some(top) = self.top() else { return };
        self.margin = margin.min(top.lead);
        let column = || Axis::down(body, margin, usize::MAX).filter(|_| top.fields > 1);
        let counts = || column().is_some_and(Axis::counts);
        // The columns that have no name are those of labels.
        let spare = self.names.map_or(0, |names| top.span.max(last.span).saturating_sub(names.span));
        let is_marked = |names: Outline| {
            let is_numbered = names.numbers > 0 && names.starts_with_word && names.words == 1;
            (names.lead > margin && !has_corner)
                || ((self.lacks_corner(&names, &top) || (spare > 0 && self.has_steps())) && counts())
                || (is_index_name(names.first.text) && column().is_some_and(Axis::counts_from_anywhere))
                || (is_numbered && column().is_some())
        };
        let is_fenced =
            self.is_fenced_off(top.line) && counts() && body.rows().all(|line| self.is_fenced_off(line));
        self.index = match index {
            Some(false) => Index::Cells,
            _ if is_fenced => Index::Labels,
            Some(true) => Index::Labels,
            None if self.names.is_some_and(is_marked) => Index::Labels,
            None if self.has_steps() && column().is_some_and(|column| self.labels_rows(column, &top)) => {
                Index::Labels
            }
            None if is_labelled => Index::Words,
            None => Index::Cells,
        };
        if self.index != Index::Cells {
            self.notes.push("dropped the first column as an index of row labels".into());
        }
        if self.has_steps() && top.fields > 2 {
            let filled = |line| body.fields(line).skip(margin + 1).filter(|field| !field.text.is_empty());
            let right = Axis::of(body.rows().map(|line| filled(line).last().map_or(&b""[..], |it| it.text)));
            self.has_right_labels = right.is_some_and(|right| {
                let has_left = self.index != Index::Cells;
                let is_same =
                    |left: Axis| (left.first, left.last) == (right.first, right.last) && left.length > 1;
                let repeats_left = || self.names.is_none() && has_left && column().is_some_and(is_same);
                right.counts() && (spare > usize::from(has_left) || repeats_left())
            });
            self.notes.extend(self.has_right_labels.then(|| "dropped the last column as row labels".into()));
        }
    }

    /// Whether a first column that counts cannot be steps: its numbers recur, or `ROW,COL` pairs follow.
    fn labels_rows(&self, column: Axis, top: &Outline) -> bool {
        let others = || {
            self.body.rows().take(MOST_LINES).flat_map(|line| self.body.fields(line).skip(self.margin + 1))
        };
        let steps = || others().filter_map(|cell| value::step(cell.text)).filter(|&step| step > 0);
        let are_pairs =
            || top.span == 3 && steps().count() >= 2 * steps().collect::<FxHashSet<_>>().len().max(2);
        let is_long = column.counts() && column.length > 2 && top.fields > 2;
        column.is_alphabet() || (is_long && (are_pairs() || column.recurs_in(self.body, self.margin + 1)))
    }

    /// Whether the first field stands outside a frame, as in `6| 1 30 |`, or ends with a colon.
    fn is_fenced_off(&self, line: Span<'a>) -> bool {
        let (row, mut fields) = (trimmed(line.text), self.body.fields(line).map(|field| field.text));
        let first = fields.next().filter(|first| !first.is_empty());
        let Some(first) = first else { return false };
        let after = trimmed(row.strip_prefix(first).unwrap_or_default());
        // In a grid, a bar at the end of `1|5|` is only a trailing separator.
        let is_framed =
            || row.chars().next_back().is_some_and(is_bar) && (self.has_steps() || row.contains(&b' '));
        let is_repeated = || fields.last() == Some(first) && self.body.rows().nth(1).is_some();
        let is_barred = after.chars().next().is_some_and(is_bar);
        first.ends_with(b":")
            || (is_barred && (self.body.separator == SPACES || is_framed() || is_repeated()))
    }
}
