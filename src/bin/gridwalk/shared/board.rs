//! The BOARD argument: a size or a board file.

use std::path::Path;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwalk::Board;
use gridwalk::read::{self, BoardOptions, Header};
use gridwalk::tour::Setup;

use super::{Failure, input, note};

/// The most that is read from a pipe, which is also the library's limit for a board file.
const LONGEST_STREAM: u64 = 64 << 20;

/// The options that settle how a board file is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Board files")]
pub struct MarkArgs {
    /// Each of these characters is a cell to visit
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    open: Option<String>,
    /// Each of these characters is a hole
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    hole: Option<String>,
    /// What the first line is [default: decided from the file]
    #[arg(long, value_parser = PossibleValuesParser::new(Header::NAMES).try_map(|word| word.parse::<Header>()))]
    header: Option<Header>,
    /// Whether the first column holds row labels [default: decided from the file]
    #[arg(long, value_enum)]
    index: Option<Answer>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answer {
    Yes,
    No,
}

impl MarkArgs {
    pub fn options(&self) -> BoardOptions {
        let (open, hole) = (self.open.as_deref(), self.hole.as_deref());
        let mut options = BoardOptions::new().open(open.unwrap_or("")).hole(hole.unwrap_or(""));
        if let Some(header) = self.header {
            options = options.header(header);
        }
        match self.index {
            Some(answer) => options.index(answer == Answer::Yes),
            None => options,
        }
    }
}

/// The setup that a BOARD argument names: a size, a file, or `-` for standard input.
pub fn load(board: &str, marks: &MarkArgs) -> Result<Setup, Failure> {
    let path = Path::new(board);
    match board.parse::<Board>() {
        Ok(board) => return Ok(Setup::new(board)),
        Err(error) if board != "-" && !path.exists() => {
            let is_size = board.chars().all(|c| c.is_ascii_digit() || "xX×".contains(c));
            let ending = if is_size { "" } else { ", and there is no such file" };
            return Err(Failure::input(format!("{error}{ending}")));
        }
        Err(_) => {}
    }
    let input = input::read(Some(path), "a board", LONGEST_STREAM)?;
    let file = read::board(&input, &marks.options()).map_err(|error| Failure::from(error).at(&input.name))?;
    report(&input, file.notes());
    Ok(file.into_setup())
}

/// Says on standard error how an input was read.
pub fn report(input: &input::Input, notes: &[String]) {
    for sentence in notes {
        note(format_args!("{}: {sentence}", input.name));
    }
}
