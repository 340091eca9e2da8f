//! The native half of the `gridwalk` Python package. Keywords and result classes are in Python.

mod climb;
mod limits;
mod listing;
mod problem;
mod questions;
mod tour;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        climb::Grid,
        limits::Limits,
        listing::{Batch, Tours},
        problem::{Problem, Setup},
        questions::{
            check_cells, check_numbers, check_text, count, count_by_start, count_range, find, generate,
            solve, warnsdorff,
        },
        tour::Tour,
    };

    #[pymodule_export]
    const VERSION: &str = gridwalk::VERSION;
}
