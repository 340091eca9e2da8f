//! One tour, as cells, numbers, text or a picture.

use gridwalk::write::{self, Format, Picture, PictureFormat};
use gridwalk::{Error, tour};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::limits::Limits;
use crate::problem::{Pair, pair};

/// A smaller tour is converted sooner than a thread could be started to do it.
const WORTH_A_THREAD: usize = 1 << 16;

pub fn text_format(name: &str) -> PyResult<Format> {
    Ok(match name {
        "plain" => Format::Plain,
        "grid" => Format::Grid,
        "cells" => Format::Cells,
        "chess" => Format::Chess,
        "csv" => Format::Csv,
        "json" => Format::Json,
        _ => {
            return Err(PyValueError::new_err(format!(
                "format is plain, grid, cells, chess, csv or json, not {name:?}"
            )));
        }
    })
}

pub fn draw<'a>(
    py: Python<'_>,
    format: &str,
    picture: impl FnOnce() -> Result<Picture<'a>, Error> + Send,
) -> PyResult<Vec<u8>> {
    let format = match format {
        "svg" => PictureFormat::Svg,
        "png" => PictureFormat::Png,
        "gif" => PictureFormat::Gif,
        _ => return Err(PyValueError::new_err(format!("a picture is svg, png or gif, not {format:?}"))),
    };
    Limits::default().run(py, |budget| {
        let mut bytes = Vec::new();
        picture()?.write(format, budget, &mut bytes).map(|()| bytes)
    })
}

/// Room for `len` values, or `MemoryError` where Rust would abort.
pub fn room_for<T>(len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(values)
}

/// Appends the step of each cell, row by row, with -1 for a hole.
pub fn push_numbers(tour: &tour::Tour, numbers: &mut Vec<i32>) {
    let (first, board) = (numbers.len(), tour.board());
    numbers.resize(first + board.rows() * board.cols(), -1);
    let (numbers, cols) = (&mut numbers[first..], board.cols());
    tour.cells().enumerate().for_each(|(place, cell)| numbers[cell.row * cols + cell.col] = place as i32 + 1);
}

#[pyclass(frozen, eq, module = "gridwalk._native")]
#[derive(PartialEq)]
pub struct Tour(pub tour::Tour);

#[pymethods]
impl Tour {
    /// The shape, holes and moves.
    fn describe(&self) -> (Pair, Vec<Pair>, String) {
        let board = self.0.board();
        (
            (board.rows(), board.cols()),
            board.holes().iter().copied().map(pair).collect(),
            self.0.moves().to_string(),
        )
    }

    fn shape(&self) -> Pair {
        (self.0.board().rows(), self.0.board().cols())
    }

    fn __len__(&self) -> usize {
        self.0.board().cell_count()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    fn path(&self) -> PyResult<Vec<Pair>> {
        let mut path = room_for(self.__len__())?;
        path.extend(self.0.cells().map(pair));
        Ok(path)
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let mut cells = room_for(2 * self.__len__())?;
        self.convert(py, || self.0.cells().for_each(|cell| cells.extend([cell.row as i32, cell.col as i32])));
        Ok(cells.into_pyarray(py))
    }

    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        if i32::try_from(self.__len__()).is_err() {
            return Err(PyValueError::new_err("the steps of this tour do not fit in an array of int32"));
        }
        let mut numbers = room_for(self.shape().0 * self.shape().1)?;
        self.convert(py, || push_numbers(&self.0, &mut numbers));
        Ok(numbers.into_pyarray(py))
    }

    fn text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let (format, mut text) = (text_format(format)?, Vec::new());
        let mut render = |budget: &gridwalk::Budget| write::tour(&self.0, format, budget, &mut text);
        if self.__len__() < WORTH_A_THREAD {
            render(&gridwalk::Budget::new()).map_err(crate::limits::raise)?;
        } else {
            Limits::default().run(py, render)?;
        }
        Ok(String::from_utf8(text)?)
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        draw(py, format, || Picture::tour(&self.0))
    }
}

impl Tour {
    fn convert(&self, py: Python<'_>, work: impl FnOnce() + Send) {
        if self.__len__() < WORTH_A_THREAD { work() } else { py.detach(work) }
    }
}
