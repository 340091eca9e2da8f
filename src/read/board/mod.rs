//! The read/board module.
