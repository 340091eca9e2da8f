//! The write/puzzle module.
