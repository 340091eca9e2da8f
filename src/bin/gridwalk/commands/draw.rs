use std::io::Write;
use std::path::PathBuf;

use gridwalk::read::{self, BoardFile};
use gridwalk::tour::{self, Check, Claim, FaultKind, Problem, Setup, Tour};
use gridwalk::write::{Format, Picture};
use gridwalk::{Budget, Moves};

use super::check::{given_board, hold_to};
use crate::shared::board::{self, MarkArgs};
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
    let mut reader = read::tours(input, &args.marks.options(), budget)?;
    let tours = verified(&mut reader, board, &args.rules, budget)?;
    // A JSON puzzle may come with its solution, which must not give it away.
    let is_json_puzzle = memchr::memmem::find(input, b"\"puzzle\"").is_some();
    if board.is_none() && (tours.is_err() || is_json_puzzle) {
        match (read::boards(input, &args.marks.options()), &tours) {
            (Ok(files), _) => {
                if let Some(puzzles) = unsolved(&files, input, &args.rules)? {
                    return Ok(Picture::puzzles(&puzzles)?);
                }
            }
            (Err(as_puzzle), Err(as_tour)) if *as_tour != as_puzzle.to_string() => {
                return Err(Failure::input(format!("neither a tour ({as_tour}) nor a puzzle ({as_puzzle})")));
            }
            (Err(_), _) => {}
        }
    }
    board::report(input, reader.notes());
    let tours = tours.map_err(Failure::Input)?;
    match board.map(|board| board.clone().build()).transpose()? {
        Some(puzzle) if !puzzle.pins().is_empty() && tours.len() <= 2 => {
            Ok(Picture::solutions(&puzzle, &tours)?)
        }
        _ => Ok(Picture::sheet(&tours)?),
    }
}

/// The puzzles, unless every cell is filled in.
fn unsolved(files: &[BoardFile], input: &Input, rules: &RuleArgs) -> Result<Option<Vec<Problem>>, Failure> {
    let puzzles: Vec<Problem> =
        files.iter().map(|file| rules.apply(file.setup().clone())).collect::<Result<_, _>>()?;
    // The first step of a tour numbered from 0 reads as an open cell.
    let is_zero = |digits: &[u8]| !digits.is_empty() && digits.iter().all(|&digit| digit == b'0');
    let has_zero = input.split(|byte| !byte.is_ascii_digit()).any(is_zero);
    if puzzles.iter().all(|puzzle| puzzle.pins().len() + usize::from(has_zero) >= puzzle.board().cell_count())
    {
        return Ok(None);
    }
    board::report(input, files[0].notes());
    let takes = |moves| rules.apply(files[0].setup().clone().moves(moves)).is_ok();
    if takes(Moves::knight()) && takes(Moves::king()) {
        note("the puzzle names no piece, so its rules are given for a knight (--moves names another)");
    }
    Ok(Some(puzzles))
}

/// The tours, or why the input is not tours.
fn verified(
    reader: &mut read::TourReader,
    board: Option<&Setup>,
    rules: &RuleArgs,
    budget: &Budget,
) -> Result<Result<Vec<Tour>, String>, Failure> {
    let mut tours = Vec::new();
    let mut capacity = None;
    for claim in reader {
        let (claim, problem) =
            match claim.map_err(Failure::from).and_then(|claim| hold_to(claim, board, rules)) {
                Err(Failure::Input(sentence)) => return Ok(Err(sentence)),
                held => held?,
            };
        let tour = match tour_of(&claim, &problem, rules, budget)? {
            Check::Valid(verified) => verified,
            Check::Invalid(fault) if tours.is_empty() => return Ok(Err(fault.to_string())),
            Check::Invalid(fault) => return Ok(Err(format!("tour {}: {fault}", tours.len() + 1))),
        };
        Picture::check(problem.board().rows(), problem.board().cols())?;
        let most = *capacity.get_or_insert_with(|| Picture::sheet_capacity(problem.board()));
        if tours.len() == most {
            return Err(Failure::input(format!(
                "too many to draw: a picture holds at most {most} tours of this size"
            )));
        }
        tours.push(tour.tour());
    }
    Ok(Ok(tours))
}

/// Where nothing names the piece, the knight is tried first and then those of Numbrix and Hidato.
fn tour_of(claim: &Claim, problem: &Problem, rules: &RuleArgs, budget: &Budget) -> Result<Check, Failure> {
    let check = tour::verify(claim, problem, budget)?;
    for moves in [Moves::wazir(), Moves::king()] {
        // A piece that the file or an option names conflicts with any other.
        if matches!(&check, Check::Invalid(fault) if fault.kind() == FaultKind::IllegalMove)
            && let Ok(problem) = rules.apply(claim.setup()?.moves(moves))
            && let valid @ Check::Valid(_) = tour::verify(claim, &problem, budget)?
        {
            return Ok(valid);
        }
    }
    Ok(check)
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
