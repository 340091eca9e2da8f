//! Boards and problems.

use gridwalk::read::{self, BoardOptions};
use gridwalk::write::{self, Format, Picture};
use gridwalk::{BigUint, Board, Cell, tour};
use pyo3::prelude::*;

use crate::limits::raise;
use crate::tour::{Tour, draw};

pub type Pair = (usize, usize);

pub fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

/// `open`, `hole`, `header` and `index`.
#[derive(FromPyObject)]
pub struct Marks(String, String, Option<String>, Option<bool>);

impl Marks {
    pub fn options(&self) -> PyResult<BoardOptions> {
        let Self(open, hole, header, index) = self;
        let options =
            index.iter().copied().fold(BoardOptions::new().open(open).hole(hole), BoardOptions::index);
        Ok(match header.as_deref() {
            None => options,
            Some(header) => options.header(header.parse().map_err(raise)?),
        })
    }
}

/// `moves`, `start`, `end`, `closed`, `undirected` and `pins`, with squares as the command line writes them.
#[derive(FromPyObject)]
pub struct Rules(Option<String>, Option<String>, Option<String>, bool, bool, Vec<(usize, String)>);

impl Rules {
    pub fn apply(&self, mut setup: tour::Setup) -> Result<tour::Problem, gridwalk::Error> {
        let Self(moves, start, end, closed, undirected, pins) = self;
        let board = setup.board().clone();
        if let Some(moves) = moves {
            setup = setup.moves(moves.parse()?);
        }
        let ends = [(1, start), (board.cell_count(), end)];
        let ends = ends.into_iter().filter_map(|(step, square)| Some((step, square.as_ref()?)));
        for (step, square) in pins.iter().map(|(step, square)| (*step, square)).chain(ends) {
            setup = setup.pin(step, board.square(square)?);
        }
        if *closed {
            setup = setup.closed(true);
        }
        setup.undirected(*undirected).build()
    }
}

#[pyclass(frozen, module = "gridwalk._native")]
pub struct Setup(pub tour::Setup);

#[pymethods]
impl Setup {
    #[new]
    fn new(size: &str, holes: Vec<String>) -> PyResult<Self> {
        let board: Board = size.parse().map_err(raise)?;
        let holes: Result<Vec<Cell>, _> = holes.iter().map(|hole| board.square(hole)).collect();
        Ok(Self(tour::Setup::new(holes.and_then(|holes| board.with_holes(holes)).map_err(raise)?)))
    }

    /// A board file's setup, and notes on how it was read.
    #[staticmethod]
    fn read(text: &[u8], marks: Marks) -> PyResult<(Self, Vec<String>)> {
        let file = read::board(text, &marks.options()?).map_err(raise)?;
        Ok((Self(file.setup().clone()), file.notes().to_vec()))
    }

    /// With rules stated as a board file states them, so that a conflicting keyword is refused.
    fn ruled(&self, moves: &str, closed: bool) -> PyResult<Self> {
        let setup = self.0.clone().moves(moves.parse().map_err(raise)?);
        Ok(Self(if closed { setup.closed(true) } else { setup }))
    }

    fn build(&self, rules: Rules) -> PyResult<Problem> {
        rules.apply(self.0.clone()).map(Problem).map_err(raise)
    }
}

#[pyclass(frozen, eq, module = "gridwalk._native")]
#[derive(PartialEq)]
pub struct Problem(pub tour::Problem);

type Description = (Pair, Vec<Pair>, String, Vec<(usize, Pair)>, bool, bool);

#[pymethods]
impl Problem {
    /// The shape, holes, moves, pins, closed and undirected.
    fn describe(&self) -> Description {
        let (problem, board) = (&self.0, self.0.board());
        let holes = board.holes().iter().copied().map(pair).collect();
        let pins = problem.pins().iter().map(|&(step, cell)| (step, pair(cell))).collect();
        (
            (board.rows(), board.cols()),
            holes,
            problem.moves().to_string(),
            pins,
            problem.is_closed(),
            problem.is_undirected(),
        )
    }

    fn text(&self) -> PyResult<String> {
        let mut text = Vec::new();
        write::puzzle(&self.0, Format::Plain, &mut text).map_err(raise)?;
        Ok(String::from_utf8(text)?)
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        draw(py, format, || Picture::puzzle(&self.0))
    }

    fn draw_solutions(&self, py: Python<'_>, tours: Vec<PyRef<'_, Tour>>, format: &str) -> PyResult<Vec<u8>> {
        let tours: Vec<tour::Tour> = tours.iter().map(|tour| tour.0.clone()).collect();
        draw(py, format, || Picture::solutions(&self.0, &tours))
    }

    fn draw_counts(&self, py: Python<'_>, counts: Vec<BigUint>, format: &str) -> PyResult<Vec<u8>> {
        draw(py, format, || Picture::heat_map(self.0.board(), &counts))
    }
}
