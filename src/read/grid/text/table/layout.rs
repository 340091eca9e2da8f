//! Which lines and columns of a table are not values. Whatever is dropped, or in doubt, gets a note.

use std::ops::Range;

use super::body::Labels;
use super::fields::{SPACES, Table};
use super::outline::{Counting, Outline};
use super::size::Size;
use crate::Error;
use crate::read::grid::text::value::{self, Notation};
use crate::read::grid::text::{Fault, Source};
use crate::read::grid::{GridOptions, Header, counted, quoted_bytes};

/// The most lines of titles and names.
const MOST_HEADINGS: usize = 1000;
/// Names that programs and people give to a column of row numbers.
const INDEX_NAMES: [&str; 7] = ["#", "id", "idx", "index", "row", "row.names", "unnamed: 0"];

pub(super) struct Layout {
    /// Where the rows of values start.
    pub(super) start: usize,
    /// The number of empty columns on the left.
    pub(super) margin: usize,
    pub(super) labels: Labels,
    /// How many columns of values have a name.
    pub(super) named_columns: usize,
    pub(super) size: Option<Size>,
    pub(super) notes: Vec<String>,
}

impl Layout {
    pub(super) fn of(source: &Source, table: Table, options: &GridOptions) -> Result<Self, Error> {
        let mut survey = Survey::new(source, table, options)?;
        let mut notes = Vec::new();
        let mut size = None;
        if survey.top_is_names() {
            survey.drop_top()?;
        } else if options.header.map_or(!survey.has_delimited_names(), |header| header == Header::Size) {
            size = Size::of(source, table, &survey.top, options.header.is_some())?;
        }
        let start = size.as_ref().map_or(survey.top.line.start, |size| size.end);
        let names = survey.names().filter(|_| size.is_none());
        let below = survey.margin(start);
        let margin = names.map_or(below, |names| names.lead.min(below));
        let labels = survey.labels(names, start, margin);

        let titles = &survey.headings[..survey.headings.len() - usize::from(names.is_some())];
        if let [first, others @ ..] = titles {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            notes.push(format!("skipped {}{more} as a title", survey.cite(first)));
        }
        if let Some(names) = names {
            notes.push(format!("dropped {} as a header row of column labels", survey.cite(names)));
        }
        if margin > 0 && table.separator != b'|' && !source.is_sheet {
            notes.push(format!("skipped {} on the left", counted(margin, "empty column")));
        }
        if labels != Labels::None {
            notes.push("dropped the first column as an index of row labels".into());
        }
        if size.is_none() {
            notes.extend(survey.doubts(names.is_some(), labels, margin));
        }
        let skipped = margin + usize::from(labels != Labels::None);
        let named_columns = names.map_or(0, |names| names.filled.saturating_sub(skipped));
        Ok(Self { start, margin, labels, named_columns, size, notes })
    }
}

/// The two ends of a table.
struct Survey<'a> {
    source: &'a Source<'a>,
    table: Table<'a>,
    options: &'a GridOptions,
    /// The lines that have been dropped.
    headings: Vec<Outline<'a>>,
    /// The line after them.
    top: Outline<'a>,
    last: Outline<'a>,
    /// The rows start with a word, or the user said that they start with a label.
    is_labelled: bool,
    /// The last heading is names, whatever its shape.
    has_names: bool,
}

impl<'a> Survey<'a> {
    /// Drops the lines of words at the top.
    fn new(source: &'a Source<'a>, table: Table<'a>, options: &'a GridOptions) -> Result<Self, Error> {
        let outline = |line| Outline::of(table, line);
        let mut ending = table.rows_backwards().map(outline);
        let (Some(top), Some(last)) = (table.rows(0).next().map(outline), ending.next()) else {
            return Err(Error::input("the input has no values, only comments or separators"));
        };
        let is_labelled = options.index.unwrap_or_else(|| {
            let is_above = |above: Outline| above.starts_with_word() || above.lead > last.lead;
            last.starts_with_word()
                && last.words == 1
                && last.cells > 1
                && ending.next().is_some_and(is_above)
        });
        let mut survey =
            Self { source, table, options, headings: Vec::new(), top, last, is_labelled, has_names: false };
        while survey.top_is_heading() {
            survey.drop_top()?;
        }
        survey.has_names = false;
        Ok(survey)
    }

    fn drop_top(&mut self) -> Result<(), Error> {
        let next = self.table.rows(self.top.line.end).next().filter(|_| self.headings.len() < MOST_HEADINGS);
        let Some(next) = next else { return Err(self.no_values()) };
        self.headings.push(std::mem::replace(&mut self.top, Outline::of(self.table, next)));
        self.has_names = true;
        Ok(())
    }

    /// Blames the first word, on the first line that has a digit if there is one.
    fn no_values(&self) -> Error {
        let lines = || self.headings.iter().chain([&self.top]).map(|outline| outline.line.clone());
        let starts_with_digit = |line: &Range<usize>| {
            self.table.fields(line.clone()).any(|field| field.text.first().is_some_and(u8::is_ascii_digit))
        };
        let fields =
            lines().filter(starts_with_digit).chain(lines()).flat_map(|line| self.table.fields(line));
        match fields.filter_map(|field| value::read(field.text, field.at, Notation::Plain).err()).next() {
            Some(Fault::Bad { at, why }) => {
                self.source.error(Fault::bad(at, format!("{why}, and no row of numbers follows")))
            }
            _ => Error::input(format!("no row of numbers follows {}", self.cite(&self.top))),
        }
    }

    /// A line that is mostly numbers is never dropped for a word in it, since that may be a typing error.
    fn top_is_heading(&self) -> bool {
        let top = &self.top;
        let lines_up = top.lines_up_with(&self.last);
        if self.is_comment(top) {
            return true;
        }
        if self.is_labelled && top.words <= 1 && top.span() == 1 && lines_up && top.starts_with_word() {
            return self.headings.is_empty();
        }
        let is_prose = top.words > top.numbers || (top.words == 1 && top.numbers == 1 && !lines_up);
        let is_heading = if top.numbers == 0 { top.words > 0 } else { top.starts_with_word() && is_prose };
        let is_gap_row = top.numbers == 0 && top.words == 1 && top.span() > 1 && self.is_labelled;
        let is_kept = self.options.header == Some(Header::None) && lines_up && top.span() == self.last.span();
        is_heading && !is_kept && !(is_gap_row && top.starts_with_word())
    }

    /// NumPy's savetxt puts a header, even one of numbers, in a comment.
    fn is_comment(&self, outline: &Outline) -> bool {
        self.table.separator == SPACES && outline.first.text == b"#"
    }

    /// Whether the top line labels the columns, although it has numbers.
    fn top_is_names(&self) -> bool {
        let top = &self.top;
        match self.options.header {
            Some(Header::Names) => {
                let is_title = |above: &Outline| {
                    let between = &self.table.text[above.line.end..top.line.start];
                    (above.span() == 1 && top.span() > 1)
                        || between.iter().filter(|&&byte| byte == b'\n').count() > 1
                };
                return self.headings.last().is_none_or(is_title);
            }
            Some(_) => return false,
            None => {}
        }
        let Some(second) = self.table.rows(top.line.end).next().map(|line| Outline::of(self.table, line))
        else {
            return false;
        };
        let column = || self.counting_down(top.line.end, second.lead);
        let row =
            |skipped| Counting::of(self.table.fields(top.line.clone()).skip(skipped).map(|field| field.text));
        if top.lead == second.lead + 1 {
            let both =
                |test: fn(Counting) -> bool| row(top.lead).is_some_and(test) && column().is_some_and(test);
            self.is_labelled || both(Counting::could_be_labels)
        } else if self.is_indented_over(top, &second) {
            // Right-aligned ragged rows look much the same, so ask for more.
            let both = |test: fn(Counting) -> bool| row(0).is_some_and(test) && column().is_some_and(test);
            self.is_labelled || both(Counting::starts_at_0_or_1)
        } else if top.starts_with_word() && top.words == 1 {
            let is_long = |run: Counting| run.length > 1;
            let is_corner = is_index_name(top.first.text) || top.first.text.contains(&b'\\');
            (self.is_labelled && is_corner)
                || (row(top.lead + 1).is_some_and(is_long) && column().is_some_and(is_long))
        } else {
            false
        }
    }

    /// Whether `names` has spaces in place of a corner, as when pandas or R prints a table.
    fn is_indented_over(&self, names: &Outline, row: &Outline) -> bool {
        let indent = |outline: &Outline| outline.first.at - outline.line.start;
        self.table.separator == SPACES && names.cells + 1 == row.cells && indent(names) > indent(row)
    }

    /// The last heading, if it has a name for each column.
    fn names(&self) -> Option<&Outline<'a>> {
        self.headings.last().filter(|names| {
            let fits =
                names.lines_up_with(&self.top) && (names.span() > 1 || self.top.filled <= names.filled);
            self.has_names || (!self.is_comment(names) && (fits || self.lacks_corner(names)))
        })
    }

    /// No size line follows such names. Words between spaces may be a title.
    fn has_delimited_names(&self) -> bool {
        self.table.separator != SPACES && self.names().is_some_and(|names| names.span() > 1)
    }

    /// Whether `names` is one short, as R writes it over a column of row names.
    fn lacks_corner(&self, names: &Outline) -> bool {
        let is_delimited = self.table.separator != SPACES || self.table.text[names.first.at] == b'"';
        self.is_indented_over(names, &self.top)
            || (is_delimited
                && names.filled > 1
                && names.filled == names.cells
                && names.cells + 1 == self.top.cells)
    }

    fn labels(&self, names: Option<&Outline>, start: usize, margin: usize) -> Labels {
        let is_marked = |names: &Outline| {
            let counts = || self.counting_down(start, margin).is_some_and(Counting::could_be_labels);
            if names.lead > margin {
                // A row of units may have an empty corner below a row of names that has none.
                !self
                    .headings
                    .iter()
                    .any(|above| above.lead <= margin && above.span() > 1 && above.lines_up_with(names))
            } else if self.lacks_corner(names) {
                self.counting_down(start, margin).is_some_and(Counting::starts_at_0_or_1)
            } else {
                let is_numbered = names.numbers > 0 && names.starts_with_word() && names.words == 1;
                (is_index_name(names.first.text) || is_numbered) && counts()
            }
        };
        match self.options.index {
            Some(false) => Labels::None,
            Some(true) => Labels::Any,
            None if names.is_some_and(is_marked) => Labels::Any,
            None if self.is_labelled => Labels::Words,
            None => Labels::None,
        }
    }

    /// Notes on what was kept as values, although it may well be labels.
    fn doubts(&self, has_names: bool, labels: Labels, margin: usize) -> impl Iterator<Item = String> {
        let top = &self.top;
        let has_corner = !has_names && (top.lead == margin + 1 || labels != Labels::None);
        let is_telling = |run: Counting, is_hinted: bool| {
            let is_export = self.table.separator != SPACES && run.from == 0;
            (is_hinted && run.length > 1) || (is_export && run.length > 2)
        };
        let across = self.table.fields(top.line.clone()).skip(margin + usize::from(has_corner));
        let row = (self.options.header.is_none() && !has_names && top.line != self.last.line)
            .then(|| Counting::of(across.map(|field| field.text)).filter(|&run| is_telling(run, has_corner)))
            .flatten();
        let column = (self.options.index.is_none() && labels == Labels::None && top.filled > margin + 1)
            .then(|| self.counting_down(if has_corner { top.line.end } else { top.line.start }, margin))
            .flatten()
            .filter(|&run| {
                is_telling(run, has_corner || (has_names && run.length > 2 && run.starts_at_0_or_1()))
            });
        let kept = |what: String, run: Counting, option: &str| {
            format!(
                "{what} counts up from {} and was kept as values; if it holds labels, give {option}",
                run.from
            )
        };
        let row = row.map(|run| kept(self.source.line(top.line.start), run, "--header names"));
        let is_undecided = self.options.header.is_none() && self.options.index.is_none();
        let row = row.or_else(|| {
            (is_undecided && has_corner && labels == Labels::None && self.has_axes(margin)).then(|| {
                "the empty corner was read as no data, and the first row and column as values; \
                 if they are coordinates, give --header names"
                    .into()
            })
        });
        row.into_iter().chain(column.map(|run| kept("the first column".into(), run, "--index yes")))
    }

    /// Whether the top row and the first column each run one way, away from the corner.
    fn has_axes(&self, margin: usize) -> bool {
        let across = self.table.fields(self.top.line.clone()).skip(margin + 1).map(|field| field.text);
        let first = |line| self.table.fields(line).nth(margin).map_or(&b""[..], |field| field.text);
        let down = || monotone_length(self.table.rows(self.top.line.end).map(first));
        // Any two numbers run one way.
        monotone_length(across).is_some_and(|cols| down().is_some_and(|rows| rows.max(cols) > 2))
    }

    /// The number of empty columns on the left of the rows from `start` on.
    fn margin(&self, start: usize) -> usize {
        let mut least = None;
        for line in self.table.rows(start) {
            let lead = self.table.fields(line).position(|field| !field.text.is_empty()).unwrap_or(0);
            if lead == 0 {
                return 0;
            }
            least = Some(least.map_or(lead, |least: usize| least.min(lead)));
        }
        least.unwrap_or(0)
    }

    fn counting_down(&self, start: usize, column: usize) -> Option<Counting> {
        let cell = |line| {
            self.table.fields(line).nth(column).map(|field| field.text).filter(|text| !text.is_empty())
        };
        Counting::of(self.table.rows(start).map(|line| cell(line).unwrap_or(b"no label")))
    }

    /// `line 1 ("Heights")`
    fn cite(&self, outline: &Outline) -> String {
        let fields = self.table.fields(outline.line.clone()).skip(outline.lead).take(outline.span().min(32));
        let text = fields.map(|field| field.text).collect::<Vec<_>>().join(&b' ');
        format!("{} ({})", self.source.line(outline.line.start), quoted_bytes(&text))
    }
}

/// How many numbers there are, if they only rise or only fall.
fn monotone_length<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Option<usize> {
    let (mut before, mut direction, mut length) = (None::<f64>, None, 0);
    for text in texts.filter(|text| !text.is_empty()) {
        let value: f64 = str::from_utf8(text).ok()?.replace(',', ".").parse().ok()?;
        if let Some(before) = before.replace(value) {
            let order = before.partial_cmp(&value).filter(|order| order.is_ne())?;
            if *direction.get_or_insert(order) != order {
                return None;
            }
        }
        length += 1;
    }
    (length > 1).then_some(length)
}

fn is_index_name(name: &[u8]) -> bool {
    INDEX_NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}
