//! The vocabulary that every other module shares.

mod budget;
mod cell;
mod error;
pub(crate) mod grid;
mod memory;
mod moves;
mod shape;

pub use budget::{Budget, Progress};
pub use cell::Cell;
pub(crate) use error::quoted;
pub use error::{Error, GaveUp};
pub(crate) use memory::prefer_huge_pages;
pub use moves::Moves;
pub use shape::Board;
