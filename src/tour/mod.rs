//! Tours: walks that visit every cell of a board once.
//!
//! A [`Setup`] is validated into a [`Problem`], and each function here asks one question of it.

mod build;
mod count;
mod generate;
mod list;
mod obstacles;
mod outcome;
mod part;
mod path;
mod problem;
mod solve;
mod verify;

pub use build::*;
pub use count::*;
pub use generate::*;
pub use list::*;
pub use obstacles::*;
pub use outcome::{Obstacle, ObstacleKind, Outcome};
pub use part::Part;
pub use path::*;
pub use problem::{Problem, Setup};
pub use solve::*;
pub use verify::*;
