//! The write/tour module.
