//! Where Warnsdorff's rule got stuck.

use std::io::{self, Write};

use crate::Cell;
use crate::tour::{Area, DeadEnd};

/// A longer side is shown only in part, so that the picture fits a terminal.
const LONGEST_SHOWN: usize = 20;

/// Writes the unfinished board in aligned columns, with `_` for a cell that was not visited and
/// brackets round the last step. Of a large board it writes the part around that step, and says so.
pub fn dead_end(dead_end: &DeadEnd, out: &mut dyn Write) -> io::Result<()> {
    let (board, cells) = (dead_end.board(), dead_end.cells());
    let last = cells[cells.len() - 1];
    let around = |place: usize, side: usize| {
        let from = place.saturating_sub(LONGEST_SHOWN / 2).min(side.saturating_sub(LONGEST_SHOWN));
        from..side.min(from + LONGEST_SHOWN)
    };
    let shown = Area { rows: around(last.row, board.rows()), cols: around(last.col, board.cols()) };
    if shown.size() < board.area() {
        let corner = Cell::new(shown.rows.end - 1, shown.cols.end - 1);
        writeln!(out, "the board from {} to {corner}:", shown.origin())?;
    }
    let mut words: Vec<String> =
        shown.cells().map(|cell| if board.contains(cell) { "_ " } else { "# " }.into()).collect();
    for (step, &cell) in (1..).zip(cells).filter(|&(_, &cell)| shown.contains(cell)) {
        words[shown.index(cell)] = if cell == last { format!("[{step}]") } else { format!("{step} ") };
    }
    let width = words.iter().map(String::len).max().unwrap_or(0);
    for row in words.chunks(shown.cols.len()) {
        let line: String = row.iter().map(|word| format!("{word:>width$}")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
