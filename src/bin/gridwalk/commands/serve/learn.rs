//! The textbook recursions, a step at a time.
//!
//! Nothing is kept between requests. The search is quick enough to run again up to the step wanted.

use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use gridwalk::Board;
use gridwalk::climb::{self, Rules};
use gridwalk::textbook::{self, ClimbAction, TourAction, TourEvent};
use gridwalk::tour::{Outcome, Part, Problem, Setup};
use gridwalk::write::{self, Format};
use serde::Deserialize;
use serde_json::{Value, json};

use super::climb::{read_grid, values};
use super::jobs::Job;
use super::reply::{Refusal, Reply, about, answer, pair};

const LARGEST_BOARD: usize = 8;
/// On larger boards the whole search takes minutes at the least.
const LARGEST_SEARCHED_WHOLE: usize = 5;
const TIME_FOR_A_FIRST_TOUR: Duration = Duration::from_secs(3);
const LONGEST_GRID_SIDE: usize = 12;
const FRAMES_AT_A_TIME: usize = 128;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Search {
    size: usize,
    from: String,
    #[serde(default)]
    seek: Seek,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Seek {
    #[default]
    Start,
    Step(u64),
    Call(u64),
    Tour(u64),
}

impl Search {
    fn problem(&self) -> Result<Problem, Refusal> {
        if !(1..=LARGEST_BOARD).contains(&self.size) {
            return Err(Refusal::bad(format!("the size is from 1 to {LARGEST_BOARD}")).about("size"));
        }
        let board = Board::new(self.size, self.size)?;
        let start = board.square(&self.from).map_err(about("from"))?;
        Ok(Setup::new(board).start(start).build()?)
    }
}

/// The frames from the moment sought onwards, or the last one if the search ends before it.
pub fn tours(job: &Job) -> Reply {
    let search: Search = job.json()?;
    let (mut frames, mut step) = (Vec::new(), 0);
    let outcome = textbook::trace_tours(&search.problem()?, &job.budget, |event| {
        let has_arrived = match search.seek {
            Seek::Start => true,
            Seek::Step(wanted) => step >= wanted,
            Seek::Call(wanted) => event.calls() >= wanted,
            Seek::Tour(wanted) => event.tours() >= wanted,
        };
        if has_arrived || ends_the_search(event) {
            frames.push(frame(step, event));
        }
        step += 1;
        if frames.len() < FRAMES_AT_A_TIME { Continue(()) } else { Break(()) }
    })?;
    match outcome {
        Outcome::GaveUp(limit) if frames.is_empty() => Err(limit.into()),
        _ => answer(json!({"frames": frames})),
    }
}

fn ends_the_search(event: &TourEvent) -> bool {
    event.step() == 1 && event.action() == TourAction::Undone
}

#[cold]
fn frame(step: u64, event: &TourEvent) -> Value {
    let action = match event.action() {
        TourAction::OffBoard => "off_board",
        TourAction::Placed => "placed",
        TourAction::Tour => "tour",
        TourAction::Undone => "undone",
        // The exercise has no holes or pins, and takes every full board.
        _ => "visited",
    };
    json!({
        "step": step,
        "last": ends_the_search(event),
        "action": action,
        "square": event.square(),
        "path": event.path().iter().copied().map(pair).collect::<Vec<_>>(),
        "calls": event.calls(),
        "placements": event.placements(),
        "tours": event.tours(),
    })
}

/// The work of both engines: for the whole search where that is short, and else up to the first tour.
pub fn totals(job: &Job) -> Reply {
    let search: Search = job.json()?;
    let problem = search.problem()?;
    let whole = search.size <= LARGEST_SEARCHED_WHOLE;

    // More threads would look ahead, and so place more than the question needs.
    let alone = job.budget.clone().with_threads(1);
    let limit = (!whole).then_some(1);
    let reason = match write::tours(&problem, Part::WHOLE, limit, Format::Plain, &alone, &mut io::sink())? {
        Outcome::Found(_) => None,
        Outcome::Impossible(obstacle) => Some(obstacle.to_string()),
        Outcome::GaveUp(limit) => return Err(limit.into()),
    };
    let tuned = alone.progress().placements;

    let budget = if whole { alone } else { alone.with_timeout(job.timeout.min(TIME_FOR_A_FIRST_TOUR)) };
    let (mut steps, mut calls, mut placements) = (0_u64, 0, 0);
    let outcome = textbook::trace_tours(&problem, &budget, |event| {
        (steps, calls, placements) = (steps + 1, event.calls(), event.placements());
        if whole || event.tours() == 0 { Continue(()) } else { Break(()) }
    })?;
    answer(json!({
        "whole": whole,
        "finished": !matches!(outcome, Outcome::GaveUp(_)),
        "steps": steps,
        "calls": calls,
        "placements": placements,
        "tuned_placements": tuned,
        "no_tour": reason,
    }))
}

/// Every event of the memoised search of a small grid.
pub fn climb(job: &Job) -> Reply {
    let (grid, _) = read_grid(job)?;
    if grid.rows().max(grid.cols()) > LONGEST_GRID_SIDE {
        let message = format!("a grid to step through has at most {LONGEST_GRID_SIDE} rows and columns");
        return Err(Refusal::bad(message).about("grid"));
    }
    let rules = Rules::default();
    let mut events = Vec::new();
    textbook::trace_climb(&grid, &rules, &job.budget, |event| {
        let mut fields = match event.action {
            ClimbAction::Call => json!({"action": "call"}),
            ClimbAction::Take { to } => json!({"action": "take", "to": pair(to)}),
            ClimbAction::Known { to, .. } => json!({"action": "known", "to": pair(to)}),
            ClimbAction::NoData { to } | ClimbAction::WrongWay { to } => {
                json!({"action": "refused", "to": pair(to)})
            }
            ClimbAction::OffGrid { step: (down, right) } => {
                let to = [event.cell.row as i32 + down, event.cell.col as i32 + right];
                json!({"action": "off_grid", "to": to})
            }
            ClimbAction::Return { answer } => json!({"action": "return", "answer": answer}),
            // No forward move leads back to the first column, so no start is ever known already.
            _ => return Continue(()),
        };
        fields["cell"] = json!(pair(event.cell));
        fields["text"] = event.describe(&grid, &rules).into();
        events.push(fields);
        Continue(())
    })
    .map_err(about("grid"))?;
    answer(json!({
        "values": values(&grid),
        "events": events,
        "path": climb::longest(&grid, &rules, &job.budget)?.cells().iter().copied().map(pair).collect::<Vec<_>>(),
        // With no memo, the search would make one call for each path.
        "calls_without_memo": climb::count(&grid, &rules, &job.budget)?.to_string(),
    }))
}
