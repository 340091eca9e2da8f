//! The board/grid module.
