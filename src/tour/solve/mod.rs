//! The tour/solve module.
