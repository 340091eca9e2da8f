//! A tour as text, in every format.

use std::io::Write;

use super::Format;
use crate::tour::Tour;
use crate::{Budget, Error};

/// Writes `tour` in `format`, a part at a time.
pub fn tour(tour: &Tour, format: Format, budget: &Budget, out: &mut dyn Write) -> Result<(), Error> {
    let board = tour.board();
    format.check(board)?;
    budget.check()?;
    let mut text = Vec::new();
    match format {
        Format::Plain | Format::Grid | Format::Csv => {
            let width = if format == Format::Grid { board.cell_count().ilog10() as usize + 1 } else { 0 };
            for row in tour.numbers().chunks(board.cols()) {
                for &number in row {
                    let word = if number == 0 { "#".into() } else { number.to_string() };
                    write!(text, "{word:>width$}{}", if format == Format::Csv { ',' } else { ' ' })?;
                }
                if format != Format::Plain {
                    text.pop();
                }
                text.push(b'\n');
            }
        }
        Format::Cells => tour.cells().try_for_each(|cell| writeln!(text, "{cell}"))?,
        Format::Chess => {
            for cell in tour.cells() {
                write!(text, "{}{} ", char::from(b'a' + cell.col as u8), board.rows() - cell.row)?;
            }
            text.pop();
        }
        Format::Json => {
            let (rows, cols, moves, closed) = (board.rows(), board.cols(), tour.moves(), tour.is_closed());
            let path: Vec<String> = tour.cells().map(|cell| format!("[{cell}]")).collect();
            write!(
                text,
                r#"{{"rows":{rows},"cols":{cols},"moves":"{moves}","closed":{closed},"path":[{}]"#,
                path.join(",")
            )?;
            if !board.holes().is_empty() {
                let holes: Vec<String> = board.holes().iter().map(|cell| format!("[{cell}]")).collect();
                write!(text, r#","holes":[{}]"#, holes.join(","))?;
            }
            text.push(b'}');
        }
    }
    text.push(b'\n');
    Ok(out.write_all(&text)?)
}
