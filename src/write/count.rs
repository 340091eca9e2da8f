//! The write/count module.
