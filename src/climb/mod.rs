//! The climb module.
