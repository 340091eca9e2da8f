//! Pictures of tours, puzzles, counts and climbs.

mod animation;
mod boards;
mod canvas;
mod colour;
mod glyphs;
mod layout;
mod raster;
mod render;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod values;
mod walk;

use std::fmt::Debug;
use std::io::Write;

use super::PictureFormat;
use crate::tour::{Problem, Tour};
use crate::{BigUint, Board, Budget, Cell, Error, Grid};
use boards::{Chessboard, PuzzleGrid};
use canvas::{Canvas, Spot};
use layout::{Key, Layout, Plan};
use values::{Counts, Terrain};
use walk::Walk;

/// More boards than this on one sheet could not be told apart.
const MOST_BOARDS: usize = 5000;

/// What lies under a walk.
trait Ground: Debug + Send + Sync {
    fn draw(&self, canvas: &mut dyn Canvas, spot: &Spot);

    /// What is written in a cell, which may be nothing. `None` is a hole.
    fn text(&self, cell: Cell) -> Option<String>;
}

/// One board of a picture.
#[derive(Debug)]
struct Panel<'a> {
    rows: usize,
    cols: usize,
    ground: Box<dyn Ground + 'a>,
    /// Empty if nothing is walked.
    walk: Walk,
    caption: Vec<String>,
}

impl<'a> Panel<'a> {
    fn new(board: &Board, ground: impl Ground + 'a, caption: Vec<String>) -> Self {
        Self {
            rows: board.rows(),
            cols: board.cols(),
            ground: Box::new(ground),
            walk: Walk::default(),
            caption,
        }
    }

    fn of_tour(tour: &Tour, highlighted: Vec<Cell>, caption: String) -> Self {
        let walk = Walk { cells: tour.cells().collect(), is_closed: tour.is_closed(), ..Walk::default() };
        let ground = Chessboard { board: tour.board().clone(), highlighted };
        Self { walk, ..Self::new(tour.board(), ground, vec![caption]) }
    }
}

/// A drawing, ready to be written as SVG, PNG, GIF or text. It needs no installed fonts.
///
/// ```
/// use gridwalk::write::{Picture, PictureFormat};
/// use gridwalk::{Board, Budget, tour::Setup};
///
/// let puzzle = Setup::new(Board::new(5, 5)?).start((0, 0)).pin(25, (2, 2)).build()?;
/// let mut svg = Vec::new();
/// Picture::puzzle(&puzzle)?.write(PictureFormat::Svg, &Budget::new(), &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// assert!(Picture::check(3000, 3000).is_err());
/// # Ok::<(), gridwalk::Error>(())
/// ```
#[derive(Debug)]
pub struct Picture<'a> {
    title: String,
    panels: Vec<Panel<'a>>,
    key: Option<Key>,
    plan: Plan,
    layout: Layout,
}

impl<'a> Picture<'a> {
    /// Whether a board or grid of this size can be drawn. Ask before starting long work.
    pub fn check(rows: usize, cols: usize) -> Result<(), Error> {
        layout::check_board(rows, cols)
    }

    /// The most tours of `board` that one [`Picture::sheet`] holds, which is 0 if it is too large to draw.
    pub fn sheet_capacity(board: &Board) -> usize {
        capacity(board, sheet_plan)
    }

    /// The most puzzles on `board` that [`Picture::puzzles`] holds, which is 0 if it is too large to draw.
    pub fn puzzle_capacity(board: &Board) -> usize {
        capacity(board, puzzle_plan)
    }

    /// The board, the line shaded from first step to last, its ends, and step numbers where they fit.
    pub fn tour(tour: &Tour) -> Result<Self, Error> {
        Self::sheet(std::slice::from_ref(tour))
    }

    /// A contact sheet: the tours side by side, numbered from 1.
    pub fn sheet(tours: &[Tour]) -> Result<Self, Error> {
        let frame = fit(tours.iter().map(Tour::board), "tours", sheet_plan)?;
        let title = match tours {
            [tour] => {
                let ends = if tour.is_closed() { "closed" } else { "open" };
                format!("{ends} {} tour of {}×{}", tour.moves(), frame.0.rows, frame.0.cols)
            }
            _ => format!("{} tours", tours.len()),
        };
        let caption = |number: usize| if tours.len() == 1 { title.clone() } else { number.to_string() };
        let panels = (1..)
            .zip(tours)
            .map(|(number, tour)| Panel::of_tour(tour, Vec::new(), caption(number)))
            .collect();
        Ok(Self::new(title, panels, Some(Key::Steps), frame))
    }

    /// A page to print: the grid, the pinned steps and the rules.
    pub fn puzzle(puzzle: &Problem) -> Result<Self, Error> {
        Self::puzzles(std::slice::from_ref(puzzle))
    }

    /// Several puzzles on one page.
    pub fn puzzles(puzzles: &[Problem]) -> Result<Self, Error> {
        let frame = fit(puzzles.iter().map(Problem::board), "puzzles", puzzle_plan)?;
        let panel = |(number, puzzle): (usize, &Problem)| {
            let name = if puzzles.len() == 1 { String::new() } else { format!("puzzle {number}. ") };
            let piece = match puzzle.moves().to_string() {
                piece if piece == "wazir" => "one step across or down".into(),
                piece => format!("one {piece} move"),
            };
            let last = puzzle.board().cell_count();
            let mut caption =
                vec![format!("{name}fill in 1 to {last}. each number is"), format!("{piece} from the next.")];
            caption.extend(puzzle.is_closed().then(|| format!("so is {last} from 1.")));
            Panel::new(puzzle.board(), PuzzleGrid::new(puzzle), caption)
        };
        let title = if puzzles.len() == 1 { "tour puzzle" } else { "tour puzzles" };
        Ok(Self::new(title.into(), (1..).zip(puzzles).map(panel).collect(), None, frame))
    }

    /// Solutions of `puzzle`, side by side. Its pins are ringed, and cells where they differ are tinted.
    pub fn solutions(puzzle: &Problem, solutions: &[Tour]) -> Result<Self, Error> {
        if solutions.iter().any(|solution| solution.board() != puzzle.board()) {
            return Err(Error::input("a solution is not on the puzzle's board"));
        }
        let roomy = |rows, cols, boards| Plan { boards, ..sheet_plan(rows, cols, 1) };
        let frame = fit(solutions.iter().map(Tour::board), "solutions", roomy)?;
        let differences = |other: &Tour| -> Vec<Cell> {
            solutions[0].cells().zip(other.cells()).filter(|(a, b)| a != b).map(|(cell, _)| cell).collect()
        };
        let mut differing: Vec<Cell> = solutions[1..].iter().flat_map(differences).collect();
        differing.sort_unstable();
        let panel = |(number, solution): (usize, &Tour)| {
            let caption = if solutions.len() == 1 { "solution".into() } else { format!("solution {number}") };
            let mut panel = Panel::of_tour(solution, differing.clone(), caption);
            panel.walk.given = puzzle.pins().iter().map(|pin| pin.0).collect();
            panel.walk.is_closed = puzzle.is_closed();
            panel
        };
        Ok(Self::new(
            "solved tour puzzle".into(),
            (1..).zip(solutions).map(panel).collect(),
            Some(Key::Steps),
            frame,
        ))
    }

    /// Shades each cell by the number of tours that start there. `counts` is row by row, holes included.
    pub fn heat_map(board: &Board, counts: &'a [BigUint]) -> Result<Self, Error> {
        if counts.len() != board.area() {
            return Err(Error::input(format!("{} counts do not fill a {board} board", counts.len())));
        }
        let widest = counts.iter().map(|count| values::count_text(count).len()).max().unwrap_or(1);
        let frame = fit([board], "boards", |rows, cols, _| value_plan(rows, cols, widest))?;
        let largest = counts.iter().max().cloned().unwrap_or_default();
        let key = Key::Values(colour::HEAT, "0".into(), values::count_text(&largest));
        let title = format!("tours from each start on {}×{}", board.rows(), board.cols());
        let panel = Panel::new(board, Counts { board: board.clone(), counts, largest }, vec![title.clone()]);
        Ok(Self::new(title, vec![panel], Some(key), frame))
    }

    /// A path over the values of `grid`, which are shaded by rank. The path may be empty.
    pub fn climb(grid: &'a Grid<'a>, path: &[Cell]) -> Result<Self, Error> {
        let board = Board::new(grid.rows(), grid.cols())?;
        Self::check(grid.rows(), grid.cols())?;
        let value = |&cell: &Cell| {
            let value = board.contains(cell).then(|| grid.get(cell)).flatten();
            value
                .map(values::value_text)
                .ok_or_else(|| Error::input(format!("the path's cell {cell} has no value")))
        };
        let walk = Walk {
            cells: path.to_vec(),
            values: Some(path.iter().map(value).collect::<Result<_, _>>()?),
            ..Walk::default()
        };
        let terrain = Terrain::new(grid);
        let (low, high) = terrain
            .range
            .map(|(low, high)| (values::value_text(low), values::value_text(high)))
            .unwrap_or_default();
        let widest = walk.widest_label().max(low.len()).max(high.len());
        let frame = fit([&board], "grids", |rows, cols, _| value_plan(rows, cols, widest))?;
        let title = match path.len() {
            0 => "no path".into(),
            2 => "1 move".into(),
            cells => format!("{} moves", cells - 1),
        };
        let ends = (!path.is_empty())
            .then(|| format!("{title}, from {} to {}", walk.label(0), walk.label(path.len() - 1)));
        let panel = Panel { walk, ..Panel::new(&board, terrain, vec![ends.unwrap_or(title.clone())]) };
        Ok(Self::new(title, vec![panel], Some(Key::Values(colour::TERRAIN, low, high)), frame))
    }

    /// Writes the picture. A GIF shows each walk being walked, and is still if there is none.
    pub fn write(&self, format: PictureFormat, budget: &Budget, out: &mut dyn Write) -> Result<(), Error> {
        render::write(self, format, budget, out)
    }

    /// Draws it in Unicode characters, for a terminal that is `width` columns wide.
    pub fn to_text(&self, width: usize, in_colour: bool) -> String {
        let draw = |panel: &Panel| {
            terminal::draw(panel, width.clamp(16, 1000), in_colour) + &panel.caption.join("\n") + "\n"
        };
        self.panels.iter().map(draw).collect::<Vec<_>>().join("\n")
    }

    fn new(title: String, panels: Vec<Panel<'a>>, key: Option<Key>, (plan, layout): (Plan, Layout)) -> Self {
        Self { title, panels, key, plan, layout }
    }
}

/// Lays out `boards` by a plan for their largest size and their number.
fn fit<'b>(
    boards: impl IntoIterator<Item = &'b Board>,
    what: &str,
    plan: impl Fn(usize, usize, usize) -> Plan,
) -> Result<(Plan, Layout), Error> {
    let (rows, cols, count) = boards.into_iter().fold((0, 0, 0), |(rows, cols, count), board| {
        (board.rows().max(rows), board.cols().max(cols), count + 1)
    });
    if count == 0 {
        return Err(Error::input(format!("there are no {what} to draw")));
    }
    layout::check_board(rows, cols)?;
    match plan(rows, cols, count).layout() {
        Some(layout) if count <= MOST_BOARDS => Ok((plan(rows, cols, count), layout)),
        _ => {
            let most = capacity(&Board::new(rows, cols)?, plan);
            Err(Error::input(format!(
                "too many to draw: a picture holds at most {most} {what} of {rows}x{cols}"
            )))
        }
    }
}

/// The largest number of boards up to which every number fits.
fn capacity(board: &Board, plan: impl Fn(usize, usize, usize) -> Plan) -> usize {
    let (rows, cols) = (board.rows(), board.cols());
    let fits = |&count: &usize| {
        layout::check_board(rows, cols).is_ok() && plan(rows, cols, count).layout().is_some()
    };
    (1..=MOST_BOARDS).take_while(fits).count()
}

fn sheet_plan(rows: usize, cols: usize, boards: usize) -> Plan {
    let cell = match boards * rows * cols {
        _ if boards == 1 => layout::cell_for(rows * cols),
        ..=1600 => 40,
        all => (2400 / all.isqrt()).clamp(if rows * cols > 2500 { 4 } else { 10 }, 20),
    };
    Plan {
        rows,
        cols,
        boards,
        cell,
        least_cell: cell.min(if rows * cols > 2500 { 4 } else { 8 }),
        caption_lines: 1,
        is_contact_sheet: boards > 1,
        has_key: true,
    }
}

fn puzzle_plan(rows: usize, cols: usize, boards: usize) -> Plan {
    let cell = if rows * cols <= 400 { 80 } else { 48 };
    let least_cell = if boards == 1 { 4 } else { 36 };
    Plan { rows, cols, boards, cell, least_cell, caption_lines: 3, is_contact_sheet: false, has_key: false }
}

/// Cells wide enough for values of `widest` characters, while the grid is small enough to read them.
fn value_plan(rows: usize, cols: usize, widest: usize) -> Plan {
    let cell = match (rows * cols).isqrt() {
        ..=12 => (11 * widest).max(64),
        13..=32 => (10 * widest).max(44),
        side => (1200 / side).max(1),
    };
    Plan {
        rows,
        cols,
        boards: 1,
        cell,
        least_cell: 1,
        caption_lines: 1,
        is_contact_sheet: false,
        has_key: true,
    }
}
