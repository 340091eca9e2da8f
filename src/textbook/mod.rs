//! The two plain recursions, as courses teach them, able to report each call.

mod climb;
mod tours;

pub use climb::{ClimbAction, ClimbEvent, trace_climb, trace_climb_count};
pub(crate) use climb::{climb_counts, climb_lengths};
pub use tours::{TourAction, TourEvent, list_tours, trace_tours};
