//! The write/listing module.
