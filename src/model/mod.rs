//! The vocabulary that every other module shares.

pub(crate) mod bits;
mod board;
mod cell;
mod error;
pub(crate) mod grid;
mod link;
mod moves;
pub(crate) mod wording;
mod wrap;

pub use board::Board;
pub use cell::Cell;
pub use error::{Error, ErrorKind, GaveUp, Place};
pub use link::Link;
pub use moves::Moves;
pub(crate) use wording::{counted, quoted};
pub use wrap::Wrap;
