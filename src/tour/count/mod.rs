//! The tour/count module.
