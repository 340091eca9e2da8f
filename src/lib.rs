//! Walks on a grid.

mod board;
pub mod climb;
pub mod read;
pub mod textbook;
pub mod tour;
pub mod write;

pub use board::grid::*;
pub use board::{Board, Budget, Cell, Error, GaveUp, Moves, Progress};
/// The type of exact counts, which have no upper limit.
pub use num_bigint::BigUint;
