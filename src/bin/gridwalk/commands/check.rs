use std::io::Write;
use std::path::PathBuf;

use gridwalk::read;
use gridwalk::tour::{self, Check, Claim, Problem, Setup};
use gridwalk::write::Format;

use crate::shared::board::{self, MarkArgs};
use crate::shared::{Failure, OutputArgs, RuleArgs, Style, WorkArgs, input};

const EXAMPLES: &str = "\
Examples:
  gridwalk tour 8 --closed | gridwalk check             valid closed
  echo \"a1 b3 c1 a2\" | gridwalk check                   the first fault, and exit code 1
  gridwalk check mine.txt --board 8 --from a1 --closed  hold it to a board, a start and closing
  gridwalk check answer.txt --board puzzle.txt          is this the puzzle's solution?

It prints a line for each tour: \"valid open\" or \"valid closed\", then \"semi-magic\" or \"magic\" if so;
or \"invalid: \" and the first fault.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("undirected", |arg| arg.hide(true)))]
pub struct Args {
    /// Numbered boards, lists of squares or JSON [default: standard input]
    file: Option<PathBuf>,
    /// The size or board file that each tour must cover [default: its bounding rectangle, less marked holes]
    #[arg(long)]
    board: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    marks: MarkArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    work: WorkArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let as_json = match args.output.named_style() {
        None | Some(Style::Text(Format::Plain)) => false,
        Some(Style::Text(Format::Json)) => true,
        Some(_) => {
            return Err(Failure::input("check writes plain or json; for a picture, use gridwalk draw"));
        }
    };
    let board = given_board(args.board.as_deref(), args.file.as_ref(), &args.rules, &args.marks)?;
    let input = input::read(args.file.as_deref(), "a tour", input::LARGEST_STREAM)?;
    let mut output = args.output.open()?;
    let work = args.work.start();
    let in_input = |failure: Failure| failure.at(&input.name);
    let mut reader =
        read::tours(&input, &args.marks.options(), work.budget()).map_err(|error| in_input(error.into()))?;
    let (mut noted, mut all_valid) = (0, true);
    let mut written = Ok(());
    while let Some(claim) = reader.next() {
        board::report(&input, &reader.notes()[noted..]);
        noted = reader.notes().len();
        let claim = claim.map_err(|error| in_input(error.into()))?;
        let (claim, problem) = hold_to(claim, board.as_ref(), &args.rules)?;
        let check = tour::verify(&claim, &problem, work.budget())?;
        all_valid &= matches!(check, Check::Valid(_));
        written = if as_json { writeln!(output, "{}", check.to_json()) } else { writeln!(output, "{check}") };
        if written.is_err() {
            break;
        }
    }
    match written.map_err(Failure::from).and_then(|()| output.finish()) {
        // A fault that was found stays the verdict, even if nobody reads on.
        Ok(()) | Err(Failure::PipeClosed) if !all_valid => Err(Failure::No(None)),
        finished => finished,
    }
}

/// The setup that `--board` names.
pub fn given_board(
    board: Option<&str>,
    file: Option<&PathBuf>,
    rules: &RuleArgs,
    marks: &MarkArgs,
) -> Result<Option<Setup>, Failure> {
    if rules.undirected {
        return Err(Failure::input("--undirected chooses among tours, so it means nothing for a given one"));
    }
    if board == Some("-") && file.is_none_or(|file| file == "-") {
        return Err(Failure::input("the board and the tour cannot both come from standard input"));
    }
    board.map(|board| board::load(board, marks).map_err(|failure| failure.at("--board"))).transpose()
}

/// The claim on its board, and the problem that it must solve.
pub fn hold_to(
    mut claim: Claim,
    board: Option<&Setup>,
    rules: &RuleArgs,
) -> Result<(Claim, Problem), Failure> {
    if let Some(board) = board {
        claim = claim.on(board.clone());
    }
    let problem = rules.apply(claim.setup()?)?;
    Ok((claim, problem))
}
