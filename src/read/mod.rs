//! From bytes, as people type and save them, to boards, tours and grids.

mod board;
mod exercise;
mod grid;
mod text;
mod tours;

pub use board::{BoardFile, BoardOptions, FirstLine, board, boards};
pub use exercise::exercise;
pub use grid::{GridFile, GridHeader, GridOptions, grid, grid_releasing};
pub use tours::{TourReader, tours};
