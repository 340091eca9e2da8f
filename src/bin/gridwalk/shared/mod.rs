//! What the commands share: common options, input, output, progress and exit codes.

pub mod board;
mod failure;
pub mod input;
mod output;
mod rules;
mod style;
pub mod work;

pub use failure::Failure;
pub use output::{Destination, Output};
pub use rules::RuleArgs;
pub use style::{OutputArgs, Style};
pub use work::{Work, WorkArgs, note};
