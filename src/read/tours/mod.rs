//! The read/tours module.
