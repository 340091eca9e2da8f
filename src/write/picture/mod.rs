//! The write/picture module.
