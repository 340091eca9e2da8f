//! The tour/generate module.
