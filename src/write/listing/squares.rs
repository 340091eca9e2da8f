//! The formats that show a list of squares.

use std::sync::Arc;

use super::{Format, Word};
use crate::Cell;
use crate::tour::{Problem, Recorder};
use crate::writers::json;

struct Layout {
    cells: Vec<Cell>,
    problem: Problem,
    /// Each cell's name, with the separator that follows it.
    words: Vec<Word>,
    /// What comes first, for an open tour and for a closed one. Only JSON has any.
    heads: Option<[String; 2]>,
    /// What replaces the last separator.
    tail: String,
}

#[derive(Clone)]
pub(crate) struct Squares {
    layout: Arc<Layout>,
    text: Vec<u8>,
    /// Where each step begins in `text`, and where the last ends.
    offsets: Vec<usize>,
}

impl Squares {
    pub(crate) fn new(problem: &Problem, format: Format) -> Self {
        let board = problem.board();
        let cells: Vec<Cell> = board.cells().collect();
        let name = |cell: &Cell| match format {
            Format::Json => format!("[{cell}],"),
            Format::Chess => format!("{}{} ", char::from(b'a' + cell.col as u8), board.rows() - cell.row),
            _ => format!("{cell}\n"),
        };
        let words: Vec<Word> = cells.iter().map(|cell| Word::new(&name(cell))).collect();
        let tail = match format {
            Format::Json => json::after_path(problem) + "\n",
            Format::Chess => "\n".into(),
            _ => "\n\n".into(),
        };
        let heads =
            (format == Format::Json).then(|| [false, true].map(|closed| json::before_path(problem, closed)));
        Self {
            text: vec![0; words.iter().map(|word| word.len).sum::<usize>() + Word::SIZE],
            offsets: vec![0; cells.len() + 1],
            layout: Arc::new(Layout { cells, problem: problem.clone(), words, heads, tail }),
        }
    }
}

impl Recorder for Squares {
    #[inline]
    fn record(&mut self, path: &[impl Copy + Into<u32>], unchanged: usize, out: &mut Vec<u8>) {
        let layout = &*self.layout;
        let mut at = self.offsets[unchanged];
        for (&cell, end) in path[unchanged..].iter().zip(&mut self.offsets[unchanged + 1..]) {
            at = layout.words[cell.into() as usize].put(&mut self.text, at);
            *end = at;
        }
        if let Some(heads) = &layout.heads {
            let joins = |a: u32, b: u32| {
                layout.problem.topology().joins(layout.cells[a as usize], layout.cells[b as usize])
            };
            let is_closed = matches!(*path, [first, _, .., last] if joins(last.into(), first.into()));
            out.extend_from_slice(heads[usize::from(is_closed)].as_bytes());
        }
        out.extend_from_slice(&self.text[..at - 1]);
        out.extend_from_slice(layout.tail.as_bytes());
    }
}
