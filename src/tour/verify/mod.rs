//! The tour/verify module.
