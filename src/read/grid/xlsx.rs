//! Excel workbooks. A sheet is written out as text, so that it is understood exactly as its CSV would be.

use std::io::{Cursor, Write};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx};

use super::{GridFile, GridOptions, table};
use crate::model::quoted;
use crate::model::wording::listed;
use crate::read::split::value::{EXACT_IN_F64, is_number};
use crate::read::split::{Table, Text, column_name};
use crate::{Budget, Error};

const UNCALCULATED: &str = "holds a formula that was never calculated; open and save the workbook first";

/// `is_stale` says that the workbook asks for its formulas to be calculated when it is opened.
pub(super) fn read(
    bytes: &[u8],
    is_stale: bool,
    options: &GridOptions,
    budget: &Budget,
) -> Result<GridFile<'static>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(corrupt)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = listed(sheets.iter().map(|sheet| &*sheet.name));
    let is_candidate = |sheet: &&Sheet| match &options.sheet {
        Some(wanted) => sheet.name.to_lowercase() == wanted.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    };
    for sheet in sheets.iter().filter(is_candidate) {
        let in_sheet = |error| match error {
            Error::Input(why) => Error::input(format!("sheet {}: {why}", quoted(&sheet.name))),
            error => error,
        };
        let written = Written::of(&mut workbook, &sheet.name, budget).map_err(in_sheet)?;
        if !written.has_numbers {
            continue;
        }
        // Programs that cannot calculate save 0 as the result of every formula.
        if let Some(cell) = written.first_formula.as_ref().filter(|_| is_stale && !written.has_results) {
            return Err(in_sheet(Error::input(format!("cell {cell} {UNCALCULATED}"))));
        }
        let (has_rounded, padded) = (written.has_rounded, written.padded(budget)?);
        let mut text = Text::new(&padded, None, budget);
        text.is_sheet = true;
        let file = table::read(Table::divided_by(b'\t', &text, 0..padded.len()), options, &|_| ());
        let mut file = text.within_budget(file).map_err(in_sheet)?;
        if options.sheet.is_none() && sheets.len() > 1 {
            let name = quoted(&sheet.name);
            file.notes.insert(0, format!("read sheet {name} of {names}; `sheet` chooses another"));
        }
        if has_rounded {
            file.notes.push("a workbook rounds integers past 2^53 unless they are stored as text".into());
        }
        return Ok(file);
    }
    Err(Error::input(match &options.sheet {
        Some(wanted) => format!("there is no sheet {} with numbers; the sheets are {names}", quoted(wanted)),
        None => format!("no visible sheet has numbers; the sheets are {names}"),
    }))
}

/// A sheet with a line for each row, and a tab between columns up to the row's last value.
#[derive(Default)]
struct Written {
    text: Vec<u8>,
    /// The row and column of the last cell.
    last: Option<(u32, u32)>,
    last_column: usize,
    has_numbers: bool,
    has_rounded: bool,
    first_formula: Option<String>,
    /// Some formula has a result other than 0.
    has_results: bool,
}

impl Written {
    /// Cells are streamed, since calamine's ranges allocate the whole rectangle of a sparse sheet.
    fn of(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, budget: &Budget) -> Result<Self, Error> {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(corrupt)?;
        let mut written = Self::default();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(corrupt)? {
            let (row, col) = cell.pos;
            let place = || format!("{}{}", column_name(col as usize), u64::from(row) + 1);
            if cell.formula.is_some() {
                written.first_formula.get_or_insert_with(place);
                written.has_results |= !matches!(cell.value, DataRef::Int(0) | DataRef::Float(0.0));
            }
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    return Err(Error::input(format!("cell {} {UNCALCULATED}", place())));
                }
                DataRef::Empty => {}
                _ if written.last >= Some(cell.pos) => {
                    return Err(corrupt(format!("cell {} is out of order", place())));
                }
                value => written.add(cell.pos, &value, budget)?,
            }
        }
        Ok(written)
    }

    fn add(&mut self, (row, col): (u32, u32), value: &DataRef, budget: &Budget) -> Result<(), Error> {
        const LONGEST_TEXT: usize = 100;
        let (last_row, last_col) = self.last.replace((row, col)).unwrap_or((0, 0));
        let (lines, tabs) =
            ((row - last_row) as usize, if row == last_row { col - last_col } else { col } as usize);
        budget.make_room(&mut self.text, lines + tabs + 4 * LONGEST_TEXT + 2)?;
        self.text.extend(std::iter::repeat_n(b'\n', lines).chain(std::iter::repeat_n(b'\t', tabs)));
        self.last_column = self.last_column.max(col as usize);
        let words = match value {
            &DataRef::Int(integer) => return self.add_number(format_args!("{integer}")),
            &DataRef::Float(number) if number.fract() == 0.0 && number.abs() < EXACT_IN_F64 as f64 => {
                return self.add_number(format_args!("{}", number as i64));
            }
            &DataRef::Float(number) => {
                self.has_rounded |= (EXACT_IN_F64 as f64..=u64::MAX as f64).contains(&number.abs());
                // With an exponent, the point cannot be taken for a thousands mark.
                return self.add_number(format_args!("{number:e}"));
            }
            DataRef::String(text) => text.as_str(),
            DataRef::SharedString(text) => text,
            DataRef::Bool(true) => "TRUE",
            DataRef::Bool(false) => "FALSE",
            DataRef::Error(error) => &error.to_string(),
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => "a date or time",
            DataRef::Empty => "",
        };
        let mut characters = words.trim().chars().map(|c| if c.is_control() || c == '"' { '_' } else { c });
        let mut words: String = characters.by_ref().take(LONGEST_TEXT - 1).collect();
        words.extend(characters.next().map(|_| '…'));
        self.has_numbers |= is_number(words.as_bytes());
        Ok(write!(self.text, "\"{words}\"")?)
    }

    fn add_number(&mut self, number: std::fmt::Arguments) -> Result<(), Error> {
        self.has_numbers = true;
        Ok(self.text.write_fmt(number)?)
    }

    /// The text with every row that has values as long as the longest, and one tab in each other.
    fn padded(self, budget: &Budget) -> Result<Vec<u8>, Error> {
        let mut padded = Vec::new();
        for line in self.text.split(|&byte| byte == b'\n') {
            let tabs =
                if line.is_empty() { 1 } else { self.last_column - memchr::memchr_iter(b'\t', line).count() };
            budget.make_room(&mut padded, line.len() + tabs + 1)?;
            padded.extend(line);
            padded.extend(std::iter::repeat_n(b'\t', tabs).chain([b'\n']));
        }
        Ok(padded)
    }
}

pub(super) fn corrupt(why: impl std::fmt::Display) -> Error {
    super::raster::corrupt("workbook or zip", why)
}
