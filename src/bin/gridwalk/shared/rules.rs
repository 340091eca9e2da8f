use gridwalk::Moves;
use gridwalk::tour::{Problem, Setup};

use super::Failure;

/// The options that say which tours are meant.
#[derive(clap::Args)]
#[command(next_help_heading = "Which tours")]
pub struct RuleArgs {
    /// The piece: knight (the default), king, wazir, camel, zebra, giraffe, a leaper A,B, or a union such as 0,3+2,2
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<Moves>,
    /// Pin the first step: ROW,COL from 0,0 at the top left, or a chess name (a1 is the bottom left)
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// Pin the last step
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// The last cell must be one move from the first
    #[arg(long)]
    pub closed: bool,
    /// Treat a tour and its reverse as one
    #[arg(long)]
    pub undirected: bool,
}

impl RuleArgs {
    /// Adds these options to what the board states. A conflict is bad input.
    pub fn apply(&self, mut setup: Setup) -> Result<Problem, Failure> {
        let board = setup.board().clone();
        let square =
            |option: &str, text: &str| board.square(text).map_err(|error| Failure::from(error).at(option));
        if let Some(moves) = &self.moves {
            setup = setup.moves(moves.clone());
        }
        if let Some(from) = &self.from {
            setup = setup.start(square("--from", from)?);
        }
        if let Some(to) = &self.to {
            setup = setup.end(square("--to", to)?);
        }
        if self.closed {
            setup = setup.closed(true);
        }
        Ok(setup.undirected(self.undirected).build()?)
    }
}
