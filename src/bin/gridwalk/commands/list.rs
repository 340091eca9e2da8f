use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use gridwalk::textbook::{self, TourAction};
use gridwalk::tour::{self, Outcome, Part, Problem, Setup, Tour};
use gridwalk::write::{self, Format, Picture, PictureFormat};
use gridwalk::{Budget, Error, read};

use crate::shared::board::{self, MarkArgs};
use crate::shared::{Failure, Output, OutputArgs, RuleArgs, Style, Work, WorkArgs, input, note};

const EXAMPLES: &str = "\
Examples:
  echo \"5 2 0\" | gridwalk list                      the exercise: n, row and col
  gridwalk list 8 --from a1 --closed --limit 3      the first three closed tours from a1
  gridwalk list 3x4 --from 0,0 --explain            each call of the plain recursion
  gridwalk list 6 --part 2/16 -o part-2.jsonl       one sixteenth of the tours";
const WANTED: &str = "n, row and col (such as 5 2 0)";
const LONGEST_INPUT: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A size such as 8 or 6x8, or a board file [default: read n, row and col from standard input]
    board: Option<String>,
    /// Stop after N tours
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<u64>,
    /// List only the Kth of N parts; in order, the parts make up the whole list
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,
    /// Both engines print the same tours in the same order [default: tuned]
    #[arg(long, value_enum)]
    engine: Option<Engine>,
    /// Trace the calls of the plain recursion as they are made and undone
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    marks: MarkArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// Skips what cannot lead to a tour, on all cores
    Tuned,
    /// Plain backtracking
    Textbook,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let default = if args.board.is_some() { args.output.style() } else { Style::Text(Format::Plain) };
    let style = args.output.named_style().unwrap_or(default);
    args.check(style)?;
    let setup = args.board.as_ref().map_or_else(read_exercise, |name| board::load(name, &args.marks))?;
    let problem = args.rules.apply(setup)?;

    let work = args.work.start();
    let mut output = args.output.open()?;
    work.show_progress();
    if !args.explain {
        note_a_slow_start(work.budget().clone());
    }
    let mut screen = Screen { output: &mut output, work: args.output.is_terminal().then_some(&work) };
    let outcome = match style {
        Style::Text(format) if args.is_textbook() => {
            write_textbook(&args, &problem, format, work.budget(), &mut screen)
        }
        Style::Text(format) => write::tours(
            &problem,
            args.part.unwrap_or_default(),
            args.limit,
            format,
            work.budget(),
            &mut screen,
        ),
        Style::Picture(format) => return draw_sheet(&args, &problem, format, work.budget(), output),
    };
    match outcome? {
        Outcome::Found(_) => output.finish(),
        Outcome::Impossible(obstacle) => {
            note(format_args!("no tour: {obstacle}"));
            output.finish()
        }
        Outcome::GaveUp(limit) => output.keep_partial().and(Err(limit.into())),
    }
}

impl Args {
    fn is_textbook(&self) -> bool {
        self.explain || self.engine == Some(Engine::Textbook)
    }

    fn check(&self, style: Style) -> Result<(), Failure> {
        let is_for_programs = matches!(style, Style::Picture(_) | Style::Text(Format::Json | Format::Csv));
        Err(Failure::input(if self.explain && self.engine == Some(Engine::Tuned) {
            "--explain traces the textbook engine, so it cannot be used with --engine tuned"
        } else if self.explain && is_for_programs {
            "--explain writes plain text, so it cannot be JSON, CSV or a picture"
        } else if self.is_textbook() && self.part.is_some() {
            "--part needs the tuned engine, so it cannot be used with --engine textbook or --explain"
        } else {
            return Ok(());
        }))
    }
}

fn read_exercise() -> Result<Setup, Failure> {
    let setup = if io::stdin().is_terminal() {
        // Someone typing should not need to know how to end the input.
        note(format_args!("waiting for {WANTED} on standard input"));
        let mut typed = String::new();
        while typed.split_whitespace().count() < 3 && io::stdin().read_line(&mut typed)? > 0 {}
        read::exercise(typed.as_bytes())
    } else {
        read::exercise(&input::read(None, WANTED, LONGEST_INPUT)?)
    };
    setup.map_err(|error| Failure::from(error).at("standard input"))
}

fn note_a_slow_start(budget: Budget) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(Duration::from_secs(2));
        if budget.progress().found == 0 {
            note(
                "still searching after two seconds: finding the first tour in move order can take exponential \
                 time. If any tour will do, `gridwalk tour` takes the same board and options",
            );
        }
    });
}

fn write_textbook(
    args: &Args,
    problem: &Problem,
    format: Format,
    budget: &Budget,
    out: &mut Screen,
) -> Result<Outcome<u64>, Error> {
    format.check(problem.board())?;
    let mut left = args.limit.unwrap_or(u64::MAX);
    if left == 0 {
        return Ok(Outcome::Found(0));
    }
    let mut written = Ok(());
    let mut after = |result: Result<(), Error>, was_tour: bool, out: &mut Screen| {
        left -= u64::from(was_tour);
        written = if was_tour { result.and_then(|()| Ok(out.flush()?)) } else { result };
        if written.is_ok() && left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = if args.explain {
        textbook::trace_tours(problem, budget, |event| {
            after(write::tour_event(problem, event, format, out), event.action() == TourAction::Tour, out)
        })
    } else {
        // A budget of its own, so that Ctrl-C cannot cut a board short.
        textbook::list_tours(problem, budget, |tour| {
            after(write::tour(tour, format, &Budget::new(), out), true, out)
        })
    };
    written.and(outcome)
}

/// A contact sheet is one picture, so it is drawn whole or not at all.
fn draw_sheet(
    args: &Args,
    problem: &Problem,
    format: PictureFormat,
    budget: &Budget,
    mut output: Output,
) -> Result<(), Failure> {
    let board = problem.board();
    Picture::check(board.rows(), board.cols())?;
    let room = Picture::sheet_capacity(board);
    let wanted = args.limit.map_or(room + 1, |limit| limit.min(room as u64 + 1) as usize);
    if wanted == 0 {
        return Err(Failure::input("--limit 0 leaves nothing to draw"));
    }
    let mut tours = Vec::new();
    let collect = |tour: &Tour| {
        tours.push(tour.clone());
        if tours.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = if args.is_textbook() {
        textbook::list_tours(problem, budget, collect)?
    } else {
        tour::list(problem, args.part.unwrap_or_default(), budget, collect)?
    };
    match outcome {
        Outcome::GaveUp(limit) => return Err(limit.into()),
        Outcome::Impossible(obstacle) => note(format_args!("no tour, so no picture: {obstacle}")),
        Outcome::Found(0) => note("this part has no tours, so there is no picture"),
        Outcome::Found(_) if tours.len() > room => {
            return Err(Failure::input(format!(
                "a sheet holds {room} tours of this board, and there are more: add --limit {room} or less"
            )));
        }
        Outcome::Found(_) => {
            Picture::sheet(&tours)?.write(format, budget, &mut output)?;
            output.finish()?;
        }
    }
    Ok(())
}

/// Takes the progress line away once tours start to appear on the same terminal.
struct Screen<'a> {
    output: &'a mut Output,
    work: Option<&'a Work>,
}

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(work) = self.work.take() {
            work.hide_progress();
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
