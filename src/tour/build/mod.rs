//! The tour/build module.
