use std::io::Write;
use std::path::PathBuf;

use gridwalk::tour::{self, Check, Claim, FaultKind, Problem, Setup, Tour};
use gridwalk::write::{Format, Picture};
use gridwalk::{Budget, Moves, read};

use super::check::{given_board, hold_to};
use crate::shared::board::MarkArgs;
use crate::shared::input::{self, Input};
use crate::shared::{Failure, OutputArgs, RuleArgs, Style, WorkArgs, note};

const EXAMPLES: &str = "\
Examples:
  gridwalk tour 8 | gridwalk draw             in the terminal, in colour unless NO_COLOR is set
  gridwalk draw tour.txt -o tour.gif          the tour being walked
  gridwalk draw puzzle.txt -o page.svg        a page to print
  gridwalk draw answer.txt --board puzzle.txt -o answer.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("undirected", |arg| arg.hide(true)))]
pub struct Args {
    /// Tours, as check reads them, or puzzles [default: standard input]
    file: Option<PathBuf>,
    /// The size or board file that each tour covers [default: its bounding rectangle, less marked holes]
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
    let format = match args.output.style() {
        Style::Picture(format) => Some(format),
        Style::Text(Format::Plain | Format::Grid) => None,
        Style::Text(_) => return Err(Failure::input("draw writes svg, png, gif or plain text")),
    };
    let board = given_board(args.board.as_deref(), args.file.as_ref(), &args.rules, &args.marks)?;
    let input = input::read(args.file.as_deref(), "a tour or a puzzle", input::LARGEST_STREAM)?;
    let mut output = args.output.open()?;
    let work = args.work.start();
    let picture =
        picture(&input, board.as_ref(), &args, work.budget()).map_err(|failure| failure.at(&input.name))?;
    match format {
        Some(format) => picture.write(format, work.budget(), &mut output)?,
        None => {
            let is_terminal = args.output.is_terminal();
            let in_colour = is_terminal
                && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
            let width = if is_terminal { terminal_width() } else { 100 };
            output.write_all(picture.to_text(width, in_colour).as_bytes())?;
        }
    }
    output.finish()
}

/// The input as puzzles if it has cells to fill in, and else as tours.
fn picture(
    input: &Input,
    board: Option<&Setup>,
    args: &Args,
    budget: &Budget,
) -> Result<Picture<'static>, Failure> {
    let report =
        |notes: &[String]| notes.iter().for_each(|sentence| note(format_args!("{}: {sentence}", input.name)));
    let options = args.marks.options();
    let mut reader = read::tours(input, &options, budget)?;
    let tours = verified(&mut reader, board, &args.rules, budget);
    // A puzzle with one pin and dots for its open cells would pass for a tour of one cell among holes.
    let is_doubtful = !reader.notes().is_empty();
    if board.is_none() && (matches!(tours, Err(Failure::Input(_))) || is_doubtful) {
        let unsolved = |files: Vec<read::BoardFile>| -> Result<Option<Picture>, Failure> {
            let puzzles = files
                .iter()
                .map(|file| args.rules.apply(file.setup().clone()))
                .collect::<Result<Vec<_>, _>>()?;
            let is_open = |puzzle: &Problem| puzzle.pins().len() + 1 < puzzle.board().cell_count();
            if !puzzles.iter().any(is_open) {
                return Ok(None);
            }
            report(files[0].notes());
            Ok(Some(Picture::puzzles(&puzzles)?))
        };
        match (read::boards(input, &options), &tours) {
            (Ok(files), _) => {
                if let Some(picture) = unsolved(files)? {
                    return Ok(picture);
                }
            }
            (Err(error), Err(Failure::Input(as_tour))) if *as_tour != error.to_string() => {
                return Err(Failure::input(format!("neither a tour ({as_tour}) nor a puzzle ({error})")));
            }
            (Err(_), _) => {}
        }
    }
    report(reader.notes());
    let tours = tours?;
    match board.map(|board| board.clone().build()).transpose()? {
        Some(puzzle) if !puzzle.pins().is_empty() && tours.len() <= 2 => {
            Ok(Picture::solutions(&puzzle, &tours)?)
        }
        _ => Ok(Picture::sheet(&tours)?),
    }
}

fn verified(
    reader: &mut read::TourReader,
    board: Option<&Setup>,
    rules: &RuleArgs,
    budget: &Budget,
) -> Result<Vec<Tour>, Failure> {
    let mut tours = Vec::new();
    let mut capacity = None;
    for claim in reader {
        let (claim, problem) = hold_to(claim?, board, rules)?;
        Picture::check(problem.board().rows(), problem.board().cols())?;
        let most = *capacity.get_or_insert_with(|| Picture::sheet_capacity(problem.board()));
        if tours.len() == most {
            return Err(Failure::input(format!(
                "too many to draw: a picture holds at most {most} tours of this size"
            )));
        }
        tours.push(tour_of(&claim, &problem, rules, budget)?);
    }
    Ok(tours)
}

/// Where nothing names the piece, the knight is tried first and then those of Numbrix and Hidato.
fn tour_of(claim: &Claim, problem: &Problem, rules: &RuleArgs, budget: &Budget) -> Result<Tour, Failure> {
    let fault = match tour::verify(claim, problem, budget)? {
        Check::Valid(verified) => return Ok(verified.tour()),
        Check::Invalid(fault) => fault,
    };
    for moves in [Moves::wazir(), Moves::king()] {
        // A piece that the file or an option names conflicts with any other.
        if fault.kind() == FaultKind::IllegalMove
            && let Ok(problem) = rules.apply(claim.setup()?.moves(moves))
            && let Check::Valid(verified) = tour::verify(claim, &problem, budget)?
        {
            return Ok(verified.tour());
        }
    }
    Err(Failure::input(fault.to_string()))
}

#[cfg(unix)]
fn terminal_width() -> usize {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes only to the `winsize` that it is given.
    let status = unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    if status == 0 && size.ws_col > 0 { size.ws_col.into() } else { 80 }
}

#[cfg(not(unix))]
fn terminal_width() -> usize {
    80
}
