//! The BOARD argument: a size or a board file.

use gridwalk::tour::Setup;

use super::Failure;

#[derive(clap::Args)]
pub struct MarkArgs {}

/// The setup that a BOARD argument names.
pub fn load(board: &str, _marks: &MarkArgs) -> Result<Setup, Failure> {
    Ok(Setup::new(board.parse()?))
}
