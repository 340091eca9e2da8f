//! The write/climb module.
