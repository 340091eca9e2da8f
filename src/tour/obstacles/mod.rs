//! The tour/obstacles module.
