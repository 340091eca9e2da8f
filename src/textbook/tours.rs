//! The textbook/tours module.
