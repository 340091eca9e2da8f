//! From results to bytes: text formats and pictures.

mod climb;
mod count;
mod format;
mod listing;
mod picture;
mod puzzle;
mod tour;

pub use climb::*;
pub use count::*;
pub use format::{Format, PictureFormat};
pub use listing::*;
pub use picture::*;
pub use puzzle::*;
pub use tour::*;
