//! `gridwalk generate`: puzzles with exactly one solution.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwalk::Budget;
use gridwalk::tour::{self, Difficulty};
use gridwalk::write::{self, Format};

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
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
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
    let Style::Text(format) = args.output.style() else { return Err(Failure::input("pictures")) };
    let mut out = args.output.open()?;
    let work = args.work.start();
    work.show_progress();
    let outcome =
        tour::generate_many(&problem, args.difficulty, args.seed, args.number as usize, work.budget())?;
    work.hide_progress();
    let puzzles = Failure::unless_found(outcome)?;
    puzzles.iter().try_for_each(|puzzle| write::puzzle(puzzle.problem(), format, &mut out))?;
    out.finish()
}
