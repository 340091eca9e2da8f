use crate::{Board, Cell, Error, Moves};

/// A tour problem as it is stated, before validation. The piece is a knight unless one is named.
///
/// ```
/// use gridwalk::{Board, Moves, tour::Setup};
///
/// let problem = Setup::new(Board::new(4, 4)?).moves(Moves::king()).start((0, 0)).pin(7, (3, 3)).build()?;
/// assert_eq!(problem.pins().len(), 2);
/// assert!(Setup::new(Board::new(4, 4)?).start((4, 0)).build().is_err());
/// # Ok::<(), gridwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    board: Board,
    moves: Option<Moves>,
    closed: Option<bool>,
    undirected: bool,
    pins: Vec<(usize, Cell)>,
    conflict: Option<String>,
}

impl Setup {
    /// Every tour of `board`, from any start.
    pub fn new(board: Board) -> Self {
        Self { board, moves: None, closed: None, undirected: false, pins: Vec::new(), conflict: None }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Names the piece. Naming two different pieces (a board file may name one) is an error.
    pub fn moves(mut self, moves: Moves) -> Self {
        if let Some(earlier) = self.moves.as_ref().filter(|&earlier| *earlier != moves) {
            self.conflict =
                Some(format!("the board says \"moves: {earlier}\", which conflicts with {moves} moves"));
        }
        self.moves = Some(moves);
        self
    }

    /// Whether the last cell must be one move from the first. Saying both is an error.
    pub fn closed(mut self, closed: bool) -> Self {
        if self.closed == Some(!closed) {
            let (said, asked) = if closed { ("no", "a closed") } else { ("yes", "an open") };
            self.conflict =
                Some(format!("the board says \"closed: {said}\", which conflicts with {asked} tour"));
        }
        self.closed = Some(closed);
        self
    }

    /// Where a tour and its reverse both qualify, keeps only the first in move order.
    pub fn undirected(mut self, undirected: bool) -> Self {
        self.undirected = undirected;
        self
    }

    /// Pins a step, counted from 1, to a cell.
    pub fn pin(mut self, step: usize, cell: impl Into<Cell>) -> Self {
        self.pins.push((step, cell.into()));
        self
    }

    /// Pins the first step.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        self.pin(1, cell)
    }

    /// Pins the last step.
    pub fn end(self, cell: impl Into<Cell>) -> Self {
        let last = self.board.cell_count();
        self.pin(last, cell)
    }

    /// Validates the problem. One that merely has no tour is valid.
    pub fn build(self) -> Result<Problem, Error> {
        let Self { board, moves, closed, undirected, mut pins, conflict } = self;
        if let Some(conflict) = conflict {
            return Err(Error::Input(conflict));
        }
        let moves = moves.unwrap_or_else(Moves::knight);
        if moves.is_forward() {
            return Err(Error::input(
                "forward moves are for climb only: a tour needs moves that can be undone",
            ));
        }
        pins.sort_unstable();
        pins.dedup();
        check_pins(&board, &pins)?;
        let closed = closed.unwrap_or(false);
        let anchor =
            if closed && pins.is_empty() { board.cells().next().map(|cell| (1, cell)) } else { None };
        Ok(Problem { board, moves, closed, undirected, pins, anchor })
    }
}

fn check_pins(board: &Board, pins: &[(usize, Cell)]) -> Result<(), Error> {
    let last = board.cell_count();
    for &(step, cell) in pins {
        let fault = if step == 0 || step > last {
            format!("step {step} at {cell} does not exist: this board's steps run from 1 to {last}")
        } else if board.holes().binary_search(&cell).is_ok() {
            format!("step {step} is pinned to {cell}, which is a hole")
        } else if !board.contains(cell) {
            format!("step {step} is pinned to {cell}, which is off the {board} board")
        } else {
            continue;
        };
        return Err(Error::Input(fault));
    }
    if let Some(&[(step, a), (_, b)]) = pins.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(Error::input(format!("step {step} is pinned to both {a} and {b}")));
    }
    let mut by_cell = pins.to_vec();
    by_cell.sort_by_key(|&(_, cell)| cell);
    match by_cell.array_windows().find(|[a, b]| a.1 == b.1) {
        Some(&[(1, cell), (step, _)]) if step == last => Err(Error::input(format!(
            "a tour visits {cell} once, so it cannot both start and end there; for a tour that could return to its start, use --closed"
        ))),
        Some(&[(a, cell), (b, _)]) => {
            Err(Error::input(format!("steps {a} and {b} are both pinned to {cell}")))
        }
        _ => Ok(()),
    }
}

/// A validated tour problem: a board, a piece, pinned steps, and which tours count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    moves: Moves,
    closed: bool,
    undirected: bool,
    pins: Vec<(usize, Cell)>,
    /// A loop has no start, so a closed problem with no pin is given one.
    anchor: Option<(usize, Cell)>,
}

impl Problem {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece's moves.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether the last cell must be one move from the first.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether a tour and its reverse count as one.
    pub fn is_undirected(&self) -> bool {
        self.undirected
    }

    /// The pinned steps that were given, as (step from 1, cell), in step order.
    pub fn pins(&self) -> &[(usize, Cell)] {
        &self.pins
    }

    /// The pins that engines obey: those given, or the start that an unpinned loop is given.
    pub(crate) fn fixed_steps(&self) -> &[(usize, Cell)] {
        if self.anchor.is_some() { self.anchor.as_slice() } else { &self.pins }
    }

    /// The cell of step 1, if it is fixed.
    pub(crate) fn start(&self) -> Option<Cell> {
        self.fixed_steps().first().filter(|pin| pin.0 == 1).map(|pin| pin.1)
    }

    /// The cell of the last step, if it is fixed.
    pub(crate) fn end(&self) -> Option<Cell> {
        self.fixed_steps().last().filter(|pin| pin.0 == self.board.cell_count()).map(|pin| pin.1)
    }

    /// Whether a step other than the first and last is pinned.
    pub(crate) fn has_inner_pins(&self) -> bool {
        self.pins.iter().any(|&(step, _)| step != 1 && step != self.board.cell_count())
    }

    /// Whether being undirected drops exactly one tour of each reversed pair; otherwise it drops none.
    ///
    /// A tour's reverse qualifies just when reversal leaves the number of every pin unchanged.
    /// The tour kept has its first cell before its last in row order or, if closed, its second
    /// cell before its last in the move order of its first.
    pub(crate) fn drops_reversals(&self) -> bool {
        let last = self.board.cell_count();
        let keeps_number =
            |step: usize| if self.closed { step == 1 || 2 * step == last + 2 } else { 2 * step == last + 1 };
        self.undirected && last > 1 && self.pins.iter().all(|&(step, _)| keeps_number(step))
    }
}
