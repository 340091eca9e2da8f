//! Numbers of tours as text.

use std::io::Write;

use num_bigint::BigUint;

use super::Format;
use crate::{Board, Cell, Error};

/// Writes a count on one line: the number, or `{"count":"9862"}` in JSON.
///
/// ```
/// use gridwalk::write::{self, Format};
///
/// let mut text = Vec::new();
/// write::count(&9862u32.into(), Format::Json, &mut text)?;
/// assert_eq!(text, b"{\"count\":\"9862\"}\n");
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn count(count: &BigUint, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    check_count_format(format)?;
    match format {
        Format::Json => writeln!(out, r#"{{"count":"{count}"}}"#)?,
        _ => writeln!(out, "{count}")?,
    }
    Ok(())
}

/// Writes one line of a range: `COLS COUNT` as in an OEIS b-file, or the same in CSV or JSON.
pub fn count_line(cols: usize, count: &BigUint, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    check_count_format(format)?;
    match format {
        Format::Json => writeln!(out, r#"{{"cols":{cols},"count":"{count}"}}"#)?,
        Format::Csv => writeln!(out, "{cols},{count}")?,
        _ => writeln!(out, "{cols} {count}")?,
    }
    Ok(())
}

/// Writes a count for each cell of `board`, given row by row. A hole is `#`, or `null` in JSON.
pub fn count_grid(
    board: &Board,
    counts: &[BigUint],
    format: Format,
    out: &mut dyn Write,
) -> Result<(), Error> {
    check_count_format(format)?;
    if counts.len() != board.area() {
        return Err(Error::input(format!("{} counts do not fill a {board} board", counts.len())));
    }
    let width = match format {
        Format::Grid => counts.iter().max().map_or(0, |largest| largest.to_string().len()),
        _ => 0,
    };
    let json = format == Format::Json;
    let (opening, between_cells, between_rows, closing) = match format {
        Format::Json => (r#"{"by_start":[["#, ",", "],[", "]]}\n"),
        Format::Csv => ("", ",", "\n", "\n"),
        _ => ("", " ", "\n", "\n"),
    };
    for (index, count) in counts.iter().enumerate() {
        let cell = board.cell_at(index);
        let lead = match cell {
            Cell { row: 0, col: 0 } => opening,
            Cell { col: 0, .. } => between_rows,
            _ => between_cells,
        };
        let text = match (board.contains(cell), json) {
            (true, true) => format!("\"{count}\""),
            (true, false) => count.to_string(),
            (false, true) => "null".into(),
            (false, false) => "#".into(),
        };
        write!(out, "{lead}{}{text}", " ".repeat(width.saturating_sub(text.len())))?;
    }
    Ok(out.write_all(closing.as_bytes())?)
}

/// Whether counts can be written in `format`. Ask before starting long work.
pub fn check_count_format(format: Format) -> Result<(), Error> {
    match format {
        Format::Plain | Format::Grid | Format::Csv | Format::Json => Ok(()),
        Format::Cells | Format::Chess => Err(Error::input(
            "the cells and chess formats are for tours: write a count as plain, grid, csv or json",
        )),
    }
}
