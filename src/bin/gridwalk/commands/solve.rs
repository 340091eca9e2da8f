//! `gridwalk solve`: a puzzle's solution, and whether it is the only one.

use std::io::Write;
use std::path::PathBuf;

use gridwalk::tour::{self, Problem, Tour, Verdict};
use gridwalk::write::{self, Format, Picture};
use gridwalk::{Budget, Cell, Error, GaveUp, read};

use crate::shared::board::MarkArgs;
use crate::shared::{Failure, Output, OutputArgs, RuleArgs, Style, WorkArgs, input, note};

const EXAMPLES: &str = "\
Examples:
  gridwalk solve hidato.txt --moves king              the solution, and whether it is the only one
  gridwalk solve numbrix.txt --moves wazir --unique   exit code 1 unless it has exactly one
  gridwalk solve many.jsonl --moves king --json       a line for each object with a \"puzzle\" key
  gridwalk generate 10 --moves king | gridwalk solve";

const LONGEST_STREAM: u64 = 64 << 20;
/// Results are written after this many puzzles.
const BATCH: usize = 256;
const MOST_DIFFERENCES_SHOWN: usize = 12;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board file with one puzzle or more, or JSON lines with a "puzzle" key [default: standard input]
    file: Option<PathBuf>,
    /// Treat several solutions as a fault, with exit code 1
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    marks: MarkArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    work: WorkArgs,
}

/// How many puzzles had each verdict.
#[derive(Default)]
struct Tally {
    unique: usize,
    multiple: usize,
    none: usize,
    unknown: usize,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let problems = read_puzzles(&args)?;
    let style = args.output.style();
    match (style, &problems[..]) {
        (Style::Text(format), _) => problems.iter().try_for_each(|problem| format.check(problem.board()))?,
        (Style::Picture(_), [only]) => Picture::check(only.board().rows(), only.board().cols())?,
        (Style::Picture(_), _) => {
            let count = problems.len();
            return Err(Failure::input(format!(
                "a picture shows one puzzle's solutions, and there are {count} puzzles"
            )));
        }
    }
    let is_json = style == Style::Text(Format::Json);
    let mut out = args.output.open()?;
    let work = args.work.start();
    work.show_progress();
    let mut tally = Tally::default();
    let (mut number, mut has_answer) = (0, is_json);
    for batch in problems.chunks(BATCH) {
        let verdicts = tour::solve_all(batch, work.budget())?;
        if args.output.is_terminal() {
            work.hide_progress();
        }
        for (problem, verdict) in batch.iter().zip(verdicts) {
            match verdict {
                Verdict::Unique(_) => tally.unique += 1,
                Verdict::Multiple(..) => tally.multiple += 1,
                Verdict::Impossible(_) => tally.none += 1,
                Verdict::Unknown(_, GaveUp::Cancelled) => return Err(Failure::Interrupted),
                Verdict::Unknown(..) => tally.unknown += 1,
            }
            write_answer(problem, &verdict, style, &mut out)?;
            has_answer |= verdict.solutions().next().is_some();
            number += 1;
            if problems.len() == 1 || !is_json {
                // Each verdict follows its boards where both streams go to one place.
                out.flush()?;
                let place = if problems.len() > 1 { format!("puzzle {number}: ") } else { String::new() };
                note(format_args!("{place}{}", describe(&verdict)));
            }
        }
        out.flush()?;
    }
    let Tally { unique, multiple, none, unknown } = tally;
    // With nothing to write, a file of that name is better left alone.
    if has_answer {
        out.finish()?;
    }
    if problems.len() > 1 {
        note(format_args!(
            "{number} puzzles: {unique} unique, {multiple} multiple, {none} none, {unknown} unknown"
        ));
    }
    if unknown > 0 {
        Err(Failure::GaveUp("not proved either way: raise --timeout or --max-memory".into()))
    } else if none > 0 || (args.unique && multiple > 0) {
        Err(Failure::No(None))
    } else {
        Ok(())
    }
}

fn read_puzzles(args: &Args) -> Result<Vec<Problem>, Failure> {
    let input = input::read(args.file.as_deref(), "a puzzle", LONGEST_STREAM)?;
    let files =
        read::boards(&input, &args.marks.options()).map_err(|error| Failure::from(error).at(&input.name))?;
    let is_alone = files.len() == 1;
    // The puzzles of one file are mostly read in the same way, which needs saying only once.
    let mut said = std::collections::HashSet::new();
    let problems = (1..).zip(files).map(|(number, file)| {
        let place = if is_alone { input.name.clone() } else { format!("{}: puzzle {number}", input.name) };
        for sentence in file.notes().iter().filter(|&sentence| said.insert(sentence.clone())) {
            note(format_args!("{place}: {sentence}"));
        }
        args.rules.apply(file.into_setup()).map_err(|failure| failure.at(&place))
    });
    problems.collect()
}

fn write_answer(problem: &Problem, verdict: &Verdict, style: Style, out: &mut Output) -> Result<(), Error> {
    // What was found is written even when the time is up.
    let unlimited = Budget::new().with_threads(1);
    match style {
        Style::Text(Format::Json) => write::verdict(verdict, out),
        Style::Text(format) => {
            verdict.solutions().try_for_each(|tour| write::tour(tour, format, &unlimited, out))
        }
        Style::Picture(format) => match &verdict.solutions().cloned().collect::<Vec<Tour>>()[..] {
            [] => Ok(()),
            tours => Picture::solutions(problem, tours)?.write(format, &unlimited, out),
        },
    }
}

fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Unique(_) => "unique: this is the only solution".into(),
        Verdict::Multiple(..) => {
            let cells = verdict.differences();
            let shown: Vec<String> = cells.iter().take(MOST_DIFFERENCES_SHOWN).map(Cell::to_string).collect();
            let (count, shown) = (cells.len(), shown.join(" "));
            let more = if count > MOST_DIFFERENCES_SHOWN { " …" } else { "" };
            format!(
                "multiple: there is more than one solution; these two differ in {count} cells: {shown}{more}"
            )
        }
        Verdict::Impossible(obstacle) => format!("no solution: {obstacle}"),
        Verdict::Unknown(Some(_), limit) => {
            format!("unknown: this is a solution, and there may be others; {limit}")
        }
        Verdict::Unknown(None, limit) => format!("unknown: {limit}"),
    }
}
