//! The read/exercise module.
