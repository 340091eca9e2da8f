//! `gridwalk count`: one number, a grid of them, or a line for each length of board.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use gridwalk::tour::{self, Outcome, Part, Problem, Setup};
use gridwalk::write::{self, Format, Picture};
use gridwalk::{BigUint, Board};

use crate::shared::board::{self, MarkArgs};
use crate::shared::work::clear_of_progress;
use crate::shared::{Failure, OutputArgs, RuleArgs, Style, WorkArgs, note};

const EXAMPLES: &str = "\
Examples:
  gridwalk count 5                             1728
  gridwalk count 6 --closed --undirected       9862
  gridwalk count 6 --by-start                  how many tours start on each cell
  gridwalk count 6 --by-start -o starts.svg    the same as a heat map
  gridwalk count 5x6..40 --closed -o b.txt     a line for each length: an OEIS b-file
  gridwalk count 6 --moves king --from a1      any piece, any ends
  gridwalk count puzzle.txt                    a board with holes and pinned steps";

/// The most cells in a grid of counts. Each is a count of its own.
const LARGEST_GRID: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A size such as 8 or 6x8, a range of lengths such as 5x6..40, or a board file
    board: String,
    /// Print a grid in which each cell holds the count of tours that start there
    #[arg(long)]
    by_start: bool,
    /// Do only the Kth of N parts; their counts add up to the whole
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,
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
    let part = args.part.unwrap_or_default();
    if let Some((shortest, longest)) = range(&args.board)? {
        return count_range(&args, shortest, &args.rules.apply(Setup::new(longest))?, part);
    }
    let problem = args.rules.apply(board::load(&args.board, &args.marks)?)?;
    if args.by_start { count_by_start(&args, &problem, part) } else { count(&args, &problem, part) }
}

/// The first length and the last board of `5x6..40` or `5x6..5x40`. None for a size or a file.
fn range(text: &str) -> Result<Option<(usize, Board)>, Failure> {
    let Some((first, last)) = text.split_once("..") else { return Ok(None) };
    if !first.starts_with(|c: char| c.is_ascii_digit()) || Path::new(text).exists() {
        return Ok(None);
    }
    let malformed = || Failure::input(format!("{text:?} is not a range of lengths such as 5x6..40"));
    let has_rows = |size: &str| size.contains(['x', 'X', '×']);
    let (shortest, end): (Board, Board) = (first.parse()?, last.parse().map_err(|_| malformed())?);
    if !has_rows(first) || (has_rows(last) && end.rows() != shortest.rows()) {
        return Err(malformed());
    }
    Ok(Some((shortest.cols(), Board::new(shortest.rows(), end.cols())?)))
}

fn text_format(args: &Args) -> Result<Format, Failure> {
    let Style::Text(format) = args.output.style() else {
        return Err(Failure::input(
            "only --by-start can be drawn: write a count as plain, grid, csv or json",
        ));
    };
    write::check_count_format(format)?;
    Ok(format)
}

/// The answer, or None if there is no tour, which is an answer too.
fn unless_zero<T>(outcome: Outcome<T>) -> Result<Option<T>, Failure> {
    if let Outcome::Impossible(obstacle) = &outcome {
        note(format_args!("no tour: {obstacle}"));
        return Ok(None);
    }
    Failure::unless_found(outcome).map(Some)
}

fn count(args: &Args, problem: &Problem, part: Part) -> Result<(), Failure> {
    let format = text_format(args)?;
    let mut output = args.output.open()?;
    let work = args.work.start();
    work.show_progress();
    let outcome = tour::count(problem, part, work.budget())?;
    work.hide_progress();
    write::count(&unless_zero(outcome)?.unwrap_or_default(), format, &mut output)?;
    output.finish()
}

fn count_by_start(args: &Args, problem: &Problem, part: Part) -> Result<(), Failure> {
    let board = problem.board();
    let area = board.rows() * board.cols();
    if area > LARGEST_GRID {
        return Err(Failure::input(format!("--by-start takes at most {LARGEST_GRID} cells, not {area}")));
    }
    let style = args.output.style();
    match style {
        Style::Text(format) => write::check_count_format(format)?,
        Style::Picture(_) => Picture::check(board.rows(), board.cols())?,
    }
    let mut output = args.output.open()?;
    let work = args.work.start();
    work.show_progress();
    let outcome = tour::count_by_start(problem, part, work.budget())?;
    work.hide_progress();
    let counts = unless_zero(outcome)?.unwrap_or_else(|| vec![BigUint::ZERO; area]);
    match style {
        Style::Text(format) => write::count_grid(board, &counts, format, &mut output)?,
        Style::Picture(format) => {
            Picture::heat_map(board, &counts)?.write(format, work.budget(), &mut output)?
        }
    }
    output.finish()
}

fn count_range(args: &Args, shortest: usize, longest: &Problem, part: Part) -> Result<(), Failure> {
    if args.by_start {
        return Err(Failure::input("--by-start needs one board, not a range"));
    }
    let format = text_format(args)?;
    let mut output = args.output.open()?;
    let work = args.work.start();
    work.show_progress();
    let mut written = Ok(());
    let counted = tour::count_range(longest, shortest, part, work.budget(), |cols, count| {
        written = clear_of_progress(|| {
            write::count_line(cols, &count, format, &mut output).and_then(|()| Ok(output.flush()?))
        });
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    work.hide_progress();
    written?;
    match counted {
        Ok(()) => output.finish(),
        Err(error) => output.keep_partial().and(Err(error.into())),
    }
}
