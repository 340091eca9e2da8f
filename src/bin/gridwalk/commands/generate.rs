//! `gridwalk generate`: puzzles with exactly one solution.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwalk::tour::{self, Difficulty, Problem, Puzzle, Tour};
use gridwalk::write::{self, Format, Picture};
use gridwalk::{Budget, Error};

use crate::shared::board::{self, MarkArgs};
use crate::shared::{Failure, Output, OutputArgs, RuleArgs, Style, WorkArgs};

const EXAMPLES: &str = "\
Difficulty:
  easy     counting moves from the clues always leaves some step with only one place
  medium   also needs cells that only one step fits, and each cell's way in and out; no guessing
  hard     no clue can be spared at all, so guessing may be needed

Examples:
  gridwalk generate 10 --moves king | gridwalk solve      a Hidato, solved
  gridwalk generate 9 --moves wazir --difficulty easy     a Numbrix
  gridwalk generate 8 --difficulty hard --seed 7 -o puzzle.svg --solution answer.svg
  gridwalk generate shape.txt --number 20 -o puzzles.txt --solution answers.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A size such as 8 or 6x8, or a board file, whose pins stay as clues
    board: String,
    /// The reasoning that the puzzle needs
    #[arg(long, value_name = "LEVEL", default_value = "medium", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["easy", "medium", "hard"]).try_map(|level| level.parse::<Difficulty>()))]
    difficulty: Difficulty,
    /// Another puzzle; the same on every machine
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    #[arg(allow_negative_numbers = true)]
    number: u32,
    /// Write the answers to FILE, in the format that its extension names (- is standard output)
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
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
    let problem = args.rules.apply(board::load(&args.board, &args.marks)?)?;
    let (style, count) = (args.output.style(), args.number as usize);
    if let Style::Text(format @ (Format::Cells | Format::Chess)) = style {
        // The writer refuses these, and it is better to hear so before the work.
        write::puzzle(&problem, format, &mut io::sink())?;
    }
    let answer_style = args.solution.as_deref().map(|file| answer_style(file, &args)).transpose()?;
    if [Some(style), answer_style].iter().any(|style| matches!(style, Some(Style::Picture(_)))) {
        check_picture(&problem, count)?;
    }
    let mut out = args.output.open()?;
    let answer_file = args.solution.as_deref().filter(|&file| file != "-");
    let mut answer_out = answer_file.map(Output::create).transpose()?;

    let work = args.work.start();
    work.show_progress();
    let outcome = tour::generate_many(&problem, args.difficulty, args.seed, count, work.budget())?;
    work.hide_progress();
    let puzzles = Failure::unless_found(outcome)?;

    // Puzzles that were made in time are written, however long that takes.
    let unlimited = Budget::new().with_threads(1);
    write_puzzles(&puzzles, style, &unlimited, &mut out)?;
    out.flush()?;
    match (answer_style, &mut answer_out) {
        (Some(style), Some(file)) => write_answers(&puzzles, style, &unlimited, file)?,
        (Some(style), None) => write_answers(&puzzles, style, &unlimited, &mut io::stdout().lock())?,
        (None, _) => {}
    }
    answer_out.map(Output::finish).transpose()?;
    out.finish()
}

/// The format of the answers: that of their file's extension or, on standard output, of the puzzles.
fn answer_style(file: &Path, args: &Args) -> Result<Style, Failure> {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    match (args.output.destination.file(), args.output.style()) {
        (Some(puzzles), _) if resolved(puzzles).is_some_and(|path| Some(path) == resolved(file)) => {
            Err(Failure::input("--solution and -o name the same file, so one would replace the other"))
        }
        (None, Style::Picture(_)) if file == "-" => {
            Err(Failure::input("a picture and its answers cannot share standard output: name a file"))
        }
        (_, style @ Style::Text(_)) if file == "-" => Ok(style),
        _ => Ok(Style::of_file(file).unwrap_or(Style::Text(Format::Plain))),
    }
}

fn check_picture(problem: &Problem, count: usize) -> Result<(), Failure> {
    let board = problem.board();
    Picture::check(board.rows(), board.cols())?;
    match Picture::puzzle_capacity(board) {
        most if count > most.max(1) => Err(Failure::input(format!(
            "a picture holds at most {most} puzzles of this size, and --number asks for {count}"
        ))),
        _ => Ok(()),
    }
}

fn write_puzzles(
    puzzles: &[Puzzle],
    style: Style,
    budget: &Budget,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let mut problems = puzzles.iter().map(Puzzle::problem);
    match (style, puzzles) {
        (Style::Text(format), _) => problems.try_for_each(|problem| write::puzzle(problem, format, out)),
        (Style::Picture(format), [only]) => Picture::puzzle(only.problem())?.write(format, budget, out),
        (Style::Picture(format), _) => {
            Picture::puzzles(&problems.cloned().collect::<Vec<_>>())?.write(format, budget, out)
        }
    }
}

fn write_answers(
    puzzles: &[Puzzle],
    style: Style,
    budget: &Budget,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let tours: Vec<Tour> = puzzles.iter().map(|puzzle| puzzle.solution().clone()).collect();
    match (style, puzzles) {
        (Style::Text(format), _) => tours.iter().try_for_each(|tour| write::tour(tour, format, budget, out)),
        (Style::Picture(format), [only]) => {
            Picture::solutions(only.problem(), &tours)?.write(format, budget, out)
        }
        (Style::Picture(format), _) => Picture::sheet(&tours)?.write(format, budget, out),
    }
}
