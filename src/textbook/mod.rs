//! The two plain recursions, as courses teach them, able to report each call.

mod climb;
mod tours;

pub use climb::*;
pub use tours::*;
