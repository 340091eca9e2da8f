//! From bytes, as people type and save them, to boards, tours and grids.

mod board;
mod exercise;
mod grid;
mod text;
mod tours;

pub use board::*;
pub use exercise::*;
pub use grid::*;
pub use tours::*;
