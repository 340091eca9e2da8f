//! The textbook/climb module.
