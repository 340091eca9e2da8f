//! The longest increasing path through a grid whose file is the request's body.

use gridwalk::climb::{self, Rules, Start};
use gridwalk::read::{self, GridOptions};
use gridwalk::write::{self, ClimbReport, Picture};
use gridwalk::{Cell, Grid, Moves};
use serde::Serialize;

use super::jobs::Job;
use super::reply::{Refusal, Reply, about, answer, file, pair, picture};
use crate::shared::Style;

/// The page gets every value, so that it can edit them.
const MOST_CELLS: usize = 1_000_000;

#[derive(Serialize)]
struct Climbed {
    values: Vec<Vec<Option<String>>>,
    table: Vec<Vec<Option<usize>>>,
    path: Vec<[usize; 2]>,
    change: String,
    notes: Vec<String>,
}

pub fn climb(job: &Job) -> Reply {
    let (grid, notes) = read_grid(job)?;
    let moves = job.parameter("moves").map_or(Ok(Moves::forward()), str::parse).map_err(about("moves"))?;
    let mut rules = Rules::new(moves)
        .down(yes_or_no(job, "down")? == Some(true))
        .steepest(yes_or_no(job, "steepest")? == Some(true));
    if let Some(start) = job.parameter("from") {
        rules = rules.from(Start::parse(start, &grid).map_err(about("from"))?);
    }
    let path = climb::longest(&grid, &rules, &job.budget).map_err(about("from"))?;
    let table = climb::table(&grid, &rules, &job.budget)?;
    match job.download {
        Some(style @ Style::Text(format)) => {
            let report = ClimbReport::path(&grid, &rules, path).with_table(table);
            file(style, |out| write::climb(&report, format, &job.budget, out))
        }
        Some(Style::Picture(format)) => picture(&Picture::climb(&grid, path.cells())?, format, &job.budget),
        None => answer(Climbed {
            values: values(&grid),
            table: rows_of(&grid, |cell| table.get(cell)),
            path: path.cells().iter().copied().map(pair).collect(),
            change: path.change().to_string(),
            notes,
        }),
    }
}

/// The grid in the body, and the notes on how it was read.
pub fn read_grid(job: &Job) -> Result<(Grid<'_>, Vec<String>), Refusal> {
    let mut options = GridOptions::default();
    if let Some(header) = job.parameter("header") {
        options = options.header(header.parse().map_err(about("header"))?);
    }
    if let Some(index) = yes_or_no(job, "index")? {
        options = options.index(index);
    }
    if let Some(sheet) = job.parameter("sheet") {
        options = options.sheet(sheet);
    }
    let file = read::grid(&job.body, &options, &job.budget).map_err(about("grid"))?;
    let (rows, cols) = (file.grid().rows(), file.grid().cols());
    if rows * cols > MOST_CELLS {
        let message = format!(
            "a {rows}x{cols} grid is past the page's limit of {MOST_CELLS} cells: use gridwalk climb"
        );
        return Err(Refusal::bad(message).about("grid"));
    }
    let notes = file.notes().to_vec();
    Ok((file.into_grid(), notes))
}

/// As strings, since JSON numbers cannot hold every integer.
pub fn values(grid: &Grid) -> Vec<Vec<Option<String>>> {
    rows_of(grid, |cell| grid.get(cell).map(|value| value.to_string()))
}

fn rows_of<T>(grid: &Grid, entry: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
    (0..grid.rows()).map(|row| (0..grid.cols()).map(|col| entry(Cell::new(row, col))).collect()).collect()
}

fn yes_or_no(job: &Job, name: &'static str) -> Result<Option<bool>, Refusal> {
    match job.parameter(name) {
        None => Ok(None),
        Some("yes") => Ok(Some(true)),
        Some("no") => Ok(Some(false)),
        Some(_) => Err(Refusal::bad(format!("{name} is yes or no")).about(name)),
    }
}
