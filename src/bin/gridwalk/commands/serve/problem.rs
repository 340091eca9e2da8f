//! A tour problem as a request states it.

use gridwalk::tour::{Problem, Setup};
use gridwalk::{Board, Cell, Moves};
use serde::Deserialize;

use super::reply::{Refusal, about};

/// The page draws every cell, and this keeps each answer small too.
pub const LONGEST_SIDE: usize = 100;

/// `[row, column]`.
pub type Pair = (usize, usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stated {
    rows: usize,
    cols: usize,
    moves: Option<String>,
    from: Option<Pair>,
    to: Option<Pair>,
    #[serde(default)]
    closed: bool,
    #[serde(default)]
    undirected: bool,
    #[serde(default)]
    holes: Vec<Pair>,
    #[serde(default)]
    pins: Vec<(usize, Pair)>,
}

impl Stated {
    /// A setup that is known to build.
    pub fn setup(&self) -> Result<Setup, Refusal> {
        for (field, side) in [("rows", self.rows), ("cols", self.cols)] {
            if !(1..=LONGEST_SIDE).contains(&side) {
                let message = format!("the page's boards have from 1 to {LONGEST_SIDE} cells on a side");
                return Err(Refusal::bad(message).about(field));
            }
        }
        let holes = self.holes.iter().copied().map(Cell::from);
        let board = Board::new(self.rows, self.cols)?.with_holes(holes).map_err(about("holes"))?;
        let mut setup = self.with_rules(Setup::new(board))?.undirected(self.undirected);
        setup.clone().build().map_err(about("moves"))?;
        if let Some(cell) = self.from {
            setup = setup.start(cell);
        }
        if let Some(cell) = self.to {
            setup = setup.end(cell);
        }
        setup = self.pins.iter().fold(setup, |setup, &(step, cell)| setup.pin(step, cell));
        setup.clone().build().map_err(about("pins"))?;
        Ok(setup)
    }

    pub fn problem(&self) -> Result<Problem, Refusal> {
        Ok(self.setup()?.build()?)
    }

    /// Adds the piece and the closing, which suit any board. A pasted tour may name its own piece.
    pub fn with_rules(&self, mut setup: Setup) -> Result<Setup, Refusal> {
        let moves = self.moves.as_deref().map(str::parse::<Moves>).transpose().map_err(about("moves"))?;
        if let Some(moves) = moves.filter(|moves| *moves != Moves::knight()) {
            setup = setup.moves(moves);
        }
        Ok(if self.closed { setup.closed(true) } else { setup })
    }
}
