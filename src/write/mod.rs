//! From results to bytes: text formats and pictures.

mod climb;
mod count;
mod format;
mod listing;
mod picture;
mod puzzle;
mod tour;

pub use climb::{ClimbReport, climb};
pub use count::{check_count_format, count, count_grid, count_line};
pub use format::{Format, PictureFormat};
pub use listing::{tour_event, tours};
pub use picture::Picture;
pub use puzzle::{puzzle, verdict};
pub use tour::{dead_end, tour};
