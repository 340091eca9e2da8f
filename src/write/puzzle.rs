//! A puzzle as a board file, and the verdict on one as JSON.

use std::io::Write;

use serde_json::json;

use super::Format;
use crate::Error;
use crate::tour::{Problem, Tour, Verdict};

/// Writes `problem` as a board file that names its own rules, then an empty line.
///
/// [`Format::Json`] is one line, whose `puzzle` key holds the board file. The formats that list a
/// path, `cells` and `chess`, are an error.
///
/// ```
/// use gridwalk::{Board, Moves, tour::Setup, write};
///
/// let problem = Setup::new(Board::new(2, 3)?).moves(Moves::king()).start((0, 0)).end((1, 2)).build()?;
/// let mut text = Vec::new();
/// write::puzzle(&problem, write::Format::Plain, &mut text)?;
/// assert_eq!(text, b"moves: king\n1 _ _\n_ _ 6\n\n");
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn puzzle(problem: &Problem, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    let board = problem.board();
    match format {
        Format::Plain | Format::Grid => {
            board_file(problem, " ", board.cell_count().ilog10() as usize + 1, out)?
        }
        Format::Csv => board_file(problem, ",", 0, out)?,
        Format::Json => {
            let mut text = Vec::new();
            puzzle(problem, Format::Plain, &mut text)?;
            let object = json!({
                "rows": board.rows(),
                "cols": board.cols(),
                "moves": problem.moves().to_string(),
                "closed": problem.is_closed(),
                "puzzle": String::from_utf8_lossy(&text).trim_end(),
            });
            write!(out, "{object}")?;
        }
        Format::Cells | Format::Chess => {
            return Err(Error::input(
                "the cells and chess formats list a path, which a puzzle hides: use plain, grid, csv or json",
            ));
        }
    }
    Ok(writeln!(out)?)
}

fn board_file(problem: &Problem, separator: &str, width: usize, out: &mut dyn Write) -> Result<(), Error> {
    writeln!(out, "moves: {}", problem.moves())?;
    if problem.is_closed() {
        writeln!(out, "closed: yes")?;
    }
    let board = problem.board();
    let mut pins = problem.pins().to_vec();
    pins.sort_unstable_by_key(|&(_, cell)| cell);
    let mut pins = pins.into_iter().peekable();
    for cell in (0..board.area()).map(|index| board.cell_at(index)) {
        let end = if cell.col + 1 == board.cols() { "\n" } else { separator };
        match pins.next_if(|pin| pin.1 == cell) {
            Some((step, _)) => write!(out, "{step:>width$}{end}")?,
            None => write!(out, "{:>width$}{end}", if board.contains(cell) { '_' } else { '#' })?,
        }
    }
    Ok(())
}

/// Writes `verdict` as one line of JSON: its `status`, its `solutions` as rows of numbers with
/// `null` for a hole, and the `differences` between two solutions or the `reason` for fewer.
pub fn verdict(verdict: &Verdict, out: &mut dyn Write) -> Result<(), Error> {
    write!(out, r#"{{"status":"{}","solutions":["#, verdict.status())?;
    for (index, tour) in verdict.solutions().enumerate() {
        write!(out, "{}", if index == 0 { "" } else { "," })?;
        rows_of_numbers(tour, out)?;
    }
    write!(out, "]")?;
    match verdict {
        Verdict::Unique(_) => {}
        Verdict::Multiple(..) => {
            let cells: Vec<_> = verdict.differences().iter().map(|cell| [cell.row, cell.col]).collect();
            write!(out, r#","differences":{}"#, json!(cells))?;
        }
        Verdict::Impossible(obstacle) => write!(out, r#","reason":{}"#, json!(obstacle.to_string()))?,
        Verdict::Unknown(_, limit) => write!(out, r#","reason":{}"#, json!(limit.to_string()))?,
    }
    Ok(writeln!(out, "}}")?)
}

fn rows_of_numbers(tour: &Tour, out: &mut dyn Write) -> std::io::Result<()> {
    let steps: Vec<_> = tour.numbers().into_iter().map(std::num::NonZeroU32::new).collect();
    Ok(serde_json::to_writer(out, &steps.chunks(tour.board().cols()).collect::<Vec<_>>())?)
}
