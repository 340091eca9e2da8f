//! The read/grid module.
