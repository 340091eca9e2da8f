//! The tour/list module.
