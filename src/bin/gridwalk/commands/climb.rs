use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwalk::climb::{self, Path, Rules, Start};
use gridwalk::read::{self, GridOptions, Header};
use gridwalk::write::{self, ClimbReport, Format, Picture};
use gridwalk::{Budget, Grid, Moves};

use crate::shared::{Failure, OutputArgs, Style, WorkArgs, input, note};

const EXAMPLES: &str = "\
Examples:
  echo \"[[1,2,3],[6,5,4],[7,8,9]]\" | gridwalk climb       2, moving right from the first column
  gridwalk climb grid.txt --path --explain                the path, and each move that was tried
  gridwalk climb grid.csv --moves wazir --cells           the longest increasing path in a matrix
  gridwalk climb grid.npy --moves wazir --count --mod 1000000007
  gridwalk climb heights.tif --moves king --down --steepest -o run.png

The grid may be text, CSV, JSON, .xlsx, .npy, an ESRI ASCII grid, GeoTIFF, PNG or PGM.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The grid of values [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    paths: PathArgs,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which paths")]
struct PathArgs {
    /// forward (up-right, right, down-right), wazir (along a row or column), king, knight, camel, zebra, giraffe, a leaper A,B, or a union such as 0,3+2,2
    #[arg(long, value_name = "MOVES", default_value = "forward")]
    moves: Moves,
    /// Start in the first column, anywhere, or at ROW,COL or a chess name [default: left for forward, else any]
    #[arg(long, value_name = "left|any|SQUARE", allow_hyphen_values = true)]
    from: Option<String>,
    /// Follow strictly decreasing values
    #[arg(long)]
    down: bool,
    /// Of the longest paths, take the one with the greatest total change
    #[arg(long)]
    steepest: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to print")]
struct AnswerArgs {
    /// Give lengths in cells, one more than the moves
    #[arg(long)]
    cells: bool,
    /// Count the paths instead; a single cell is one
    #[arg(long, conflicts_with_all = ["path", "steepest", "cells"])]
    count: bool,
    /// Give counts modulo M
    #[arg(long = "mod", value_name = "M", value_parser = modulus, allow_negative_numbers = true)]
    #[arg(requires = "count", conflicts_with_all = ["path", "steepest", "cells"])]
    modulus: Option<NonZeroU64>,
    /// Also print the path, one ROW,COL a line
    #[arg(long)]
    path: bool,
    /// Also print the answer from every cell, with # for no data
    #[arg(long)]
    table: bool,
    /// Also print the working: each move tried, and what became of it
    #[arg(long)]
    explain: bool,
    /// How to work it out
    #[arg(long, value_enum, default_value = "tuned")]
    engine: Engine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    /// The fastest method that suits the question
    #[value(alias = "default")]
    Tuned,
    /// Memoised depth-first search
    Textbook,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grid files")]
struct ReadArgs {
    /// What the first line of a table is [default: decided from the file]
    #[arg(long, value_parser = PossibleValuesParser::new(Header::NAMES).try_map(|word| word.parse::<Header>()))]
    header: Option<Header>,
    /// Whether the first column holds row labels [default: decided from the file]
    #[arg(long, value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    index: Option<bool>,
    /// The sheet of a workbook, or the key of a JSON object, that holds the grid
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

fn modulus(text: &str) -> Result<NonZeroU64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 1 to {}, such as 1000000007", u64::MAX))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let style = args.output.style();
    args.answer.check(style)?;
    let mut output = args.output.open()?;
    let input = input::read(args.file.as_deref(), "a grid", input::LARGEST_STREAM)?;
    let work = args.work.start();
    let budget = work.budget();
    work.show_progress();
    let file = read::grid_releasing(&input, &args.reading.options(), budget, &|part| input.release(part))
        .map_err(|error| Failure::from(error).at(&input.name))?;
    for sentence in file.notes() {
        note(format_args!("{}: {sentence}", input.name));
    }
    let (grid, rules) = (file.grid(), &args.rules(file.grid())?);
    match style {
        Style::Text(format) => {
            let report = args.report(grid, rules, format, budget)?;
            work.hide_progress();
            write::climb(&report, format, budget, &mut output)?;
        }
        Style::Picture(format) => {
            Picture::check(grid.rows(), grid.cols())?;
            let path = args.longest(grid, rules, budget)?;
            let picture = Picture::climb(grid, path.cells())?;
            work.hide_progress();
            picture.write(format, budget, &mut output)?;
        }
    }
    output.finish()
}

impl Args {
    fn rules(&self, grid: &Grid) -> Result<Rules, Failure> {
        let PathArgs { moves, from, down, steepest } = &self.paths;
        let engine = match self.answer.engine {
            Engine::Tuned => climb::Engine::Tuned,
            Engine::Textbook => climb::Engine::Textbook,
        };
        let rules = Rules::new(moves.clone())
            .down(*down)
            .steepest(*steepest)
            .modulo(self.answer.modulus)
            .engine(engine);
        let Some(from) = from else { return Ok(rules) };
        Ok(rules.from(Start::parse(from, grid).map_err(|error| Failure::from(error).at("--from"))?))
    }

    /// The path, for output that has no place for its change.
    fn longest(&self, grid: &Grid, rules: &Rules, budget: &Budget) -> Result<Path, Failure> {
        let path = climb::longest(grid, rules, budget)?;
        if self.paths.steepest {
            note(format_args!("total {}: {}", if self.paths.down { "drop" } else { "rise" }, path.change()));
        }
        Ok(path)
    }

    fn report<'a>(
        &self,
        grid: &'a Grid,
        rules: &'a Rules,
        format: Format,
        budget: &Budget,
    ) -> Result<ClimbReport<'a>, Failure> {
        let AnswerArgs { cells, count, path, table, explain, .. } = self.answer;
        let report = if count {
            ClimbReport::count(grid, rules, climb::count(grid, rules, budget)?)
        } else if format == Format::Json {
            ClimbReport::path(grid, rules, climb::longest(grid, rules, budget)?)
        } else if path || self.paths.steepest {
            let longest = self.longest(grid, rules, budget)?;
            if path {
                ClimbReport::path(grid, rules, longest)
            } else {
                ClimbReport::moves(grid, rules, longest.moves())
            }
        } else {
            ClimbReport::moves(grid, rules, climb::most_moves(grid, rules, budget)?)
        };
        let report = match (table, count) {
            (true, true) => report.with_count_table(climb::count_table(grid, rules, budget)?),
            (true, false) => report.with_table(climb::table(grid, rules, budget)?),
            (false, _) => report,
        };
        Ok(report.in_cells(cells).with_working(explain))
    }
}

impl AnswerArgs {
    fn check(&self, style: Style) -> Result<(), Failure> {
        match style {
            Style::Text(format) => Ok(ClimbReport::check(format, self.explain)?),
            Style::Picture(_) if self.count || self.table || self.explain => Err(Failure::input(
                "a picture shows the path, so it does not go with --count, --table or --explain",
            )),
            Style::Picture(_) => Ok(()),
        }
    }
}

impl ReadArgs {
    fn options(&self) -> GridOptions {
        let mut options = GridOptions::default();
        if let Some(header) = self.header {
            options = options.header(header);
        }
        if let Some(index) = self.index {
            options = options.index(index);
        }
        if let Some(sheet) = &self.sheet {
            options = options.sheet(sheet);
        }
        options
    }
}
