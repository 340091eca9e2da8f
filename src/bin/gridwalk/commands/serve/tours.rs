//! The questions about tours. Each answers with JSON for the page, or with the file that its command writes.

use std::ops::ControlFlow::{Break, Continue};

use gridwalk::read::{self, BoardOptions};
use gridwalk::tour::{self, Check, Difficulty, Outcome, Part, Problem, Tour};
use gridwalk::write::{self, Picture};
use gridwalk::{BigUint, Cell};
use serde::Deserialize;
use serde_json::{Value, json};

use super::jobs::Job;
use super::problem::{LONGEST_SIDE, Stated};
use super::reply::{Refusal, Reply, about, answer, file, outcome, pair, picture, required};
use crate::shared::Style;

const LONGEST_PAGE: u64 = 100;
const MOST_CHECKED: usize = 100_000;

/// The body of any of these routes. Each reads the fields that concern it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    problem: Stated,
    seed: Option<u64>,
    difficulty: Option<String>,
    #[serde(default)]
    skip: u64,
    limit: Option<u64>,
    #[serde(default)]
    by_start: bool,
    #[serde(default)]
    text: String,
    #[serde(default)]
    hold: bool,
}

/// Validates a problem, and gives the piece's moves.
pub fn board(job: &Job) -> Reply {
    let problem = job.json::<Question>()?.problem.problem()?;
    match job.download {
        Some(style) => puzzle_file(&problem, style, job),
        None => answer(json!({"leaps": problem.moves().steps()})),
    }
}

pub fn tour(job: &Job) -> Reply {
    let Question { problem, seed, .. } = job.json()?;
    let found = tour::find(&problem.problem()?, seed, &job.budget)?;
    match job.download {
        Some(style) => tour_file(&required(found)?, style, job),
        None => outcome(found, |tour| fields_of(&tour)),
    }
}

pub fn list(job: &Job) -> Reply {
    let Question { problem, skip, limit, .. } = job.json()?;
    let problem = problem.problem()?;
    if let (Some(style @ Style::Text(format)), 0) = (job.download, skip) {
        return file(style, |out| {
            match write::tours(&problem, Part::WHOLE, limit, format, &job.budget, out)? {
                Outcome::GaveUp(limit) => Err(limit.into()),
                Outcome::Found(_) | Outcome::Impossible(_) => Ok(()),
            }
        });
    }
    let Some(limit @ 1..=LONGEST_PAGE) = limit else {
        return Err(Refusal::bad(format!("a page has from 1 to {LONGEST_PAGE} tours")).about("limit"));
    };
    let (mut tours, mut passed, mut more) = (Vec::new(), 0, false);
    let listed = tour::list(&problem, Part::WHOLE, &job.budget, |tour| {
        if passed < skip {
            passed += 1;
        } else if (tours.len() as u64) < limit {
            tours.push(tour.clone());
        } else {
            more = true;
            return Break(());
        }
        Continue(())
    })?;
    let is_full = tours.len() as u64 == limit;
    if let Some(style) = job.download {
        if !is_full {
            required(listed)?;
        }
        return match (style, &tours[..]) {
            (_, [tour]) if limit == 1 => tour_file(tour, style, job),
            (Style::Text(format), _) => file(style, |out| {
                tours.iter().try_for_each(|tour| write::tour(tour, format, &job.budget, out))
            }),
            (Style::Picture(format), _) => picture(&Picture::sheet(&tours)?, format, &job.budget),
        };
    }
    let page: Vec<Value> = tours.iter().map(fields_of).collect();
    match listed {
        // The tours that came in time are still the right ones, and others may follow them.
        Outcome::GaveUp(limit) if !page.is_empty() => {
            answer(json!({"status": "found", "tours": page, "more": true, "stopped": limit.to_string()}))
        }
        listed => outcome(listed, |_| json!({"tours": page, "more": more})),
    }
}

pub fn count(job: &Job) -> Reply {
    let Question { problem, by_start, .. } = job.json()?;
    let problem = problem.problem()?;
    if by_start {
        return count_by_start(&problem, job);
    }
    let counted = tour::count(&problem, Part::WHOLE, &job.budget)?;
    match job.download {
        Some(style @ Style::Text(format)) => {
            let count = required(or_none(counted, BigUint::ZERO))?;
            file(style, |out| write::count(&count, format, out))
        }
        Some(Style::Picture(_)) => {
            Err(Refusal::bad("only the counts by start make a picture").about("format"))
        }
        None => outcome(counted, |count| json!({"count": count.to_string()})),
    }
}

fn count_by_start(problem: &Problem, job: &Job) -> Reply {
    let board = problem.board();
    let counted = tour::count_by_start(problem, Part::WHOLE, &job.budget)?;
    let counted = or_none(counted, vec![BigUint::ZERO; board.rows() * board.cols()]);
    match job.download {
        Some(style @ Style::Text(format)) => {
            let counts = required(counted)?;
            file(style, |out| write::count_grid(board, &counts, format, out))
        }
        Some(Style::Picture(format)) => {
            picture(&Picture::heat_map(board, &required(counted)?)?, format, &job.budget)
        }
        None => outcome(counted, |counts| {
            let entry = |row, col| {
                board.contains(Cell::new(row, col)).then(|| counts[row * board.cols() + col].to_string())
            };
            let rows = (0..board.rows()).map(|row| (0..board.cols()).map(|col| entry(row, col)).collect());
            json!({"by_start": rows.collect::<Vec<Vec<_>>>()})
        }),
    }
}

/// To a count, "no tour" is an answer.
fn or_none<T>(counted: Outcome<T>, zero: T) -> Outcome<T> {
    if matches!(counted, Outcome::Impossible(_)) { Outcome::Found(zero) } else { counted }
}

pub fn generate(job: &Job) -> Reply {
    let Question { problem, seed, difficulty, .. } = job.json()?;
    let difficulty =
        difficulty.map_or(Ok(Difficulty::Medium), |name| name.parse()).map_err(about("difficulty"))?;
    let made = tour::generate(&problem.problem()?, difficulty, seed.unwrap_or(0), &job.budget)?;
    match job.download {
        Some(style) => puzzle_file(required(made)?.problem(), style, job),
        None => outcome(made, |puzzle| {
            let pins = puzzle.problem().pins().iter().map(|&(step, cell)| (step, pair(cell)));
            json!({"pins": pins.collect::<Vec<_>>()})
        }),
    }
}

pub fn check(job: &Job) -> Reply {
    let Question { problem: stated, text, hold, .. } = job.json()?;
    let board = stated.setup()?;
    let claims = read::tours(text.as_bytes(), &BoardOptions::new(), &job.budget).map_err(about("text"))?;
    let (mut verdicts, mut first) = (Vec::new(), None);
    for claim in claims {
        if verdicts.len() == MOST_CHECKED {
            let message = format!("the page checks at most {MOST_CHECKED} tours: use gridwalk check");
            return Err(Refusal::bad(message).about("text"));
        }
        let claim = claim.map_err(about("text"))?;
        let claim = if hold { claim.on(board.clone().undirected(false)) } else { claim };
        let problem =
            stated.with_rules(claim.setup().map_err(about("text"))?)?.build().map_err(about("text"))?;
        let check = tour::verify(&claim, &problem, &job.budget)?;
        let can_be_shown = problem.board().rows().max(problem.board().cols()) <= LONGEST_SIDE;
        if let (Check::Valid(verified), true) = (&check, verdicts.is_empty() && can_be_shown) {
            first = Some(verified.tour());
        }
        verdicts.push(json!({"valid": matches!(check, Check::Valid(_)), "line": check.to_string()}));
    }
    match (job.download, first) {
        (Some(style), Some(tour)) => tour_file(&tour, style, job),
        (Some(_), None) => {
            Err(Refusal::bad("the text does not begin with a tour that the page can show").about("text"))
        }
        (None, first) => {
            let first = first.map(|tour| {
                let (board, mut fields) = (tour.board(), fields_of(&tour));
                (fields["rows"], fields["cols"]) = (board.rows().into(), board.cols().into());
                fields["holes"] = board.holes().iter().map(|&hole| json!(pair(hole))).collect();
                fields
            });
            answer(json!({"verdicts": verdicts, "first": first}))
        }
    }
}

fn fields_of(tour: &Tour) -> Value {
    json!({"path": tour.cells().map(pair).collect::<Vec<_>>(), "closed": tour.is_closed()})
}

fn tour_file(tour: &Tour, style: Style, job: &Job) -> Reply {
    match style {
        Style::Text(format) => file(style, |out| write::tour(tour, format, &job.budget, out)),
        Style::Picture(format) => picture(&Picture::tour(tour)?, format, &job.budget),
    }
}

fn puzzle_file(problem: &Problem, style: Style, job: &Job) -> Reply {
    match style {
        Style::Text(format) => file(style, |out| write::puzzle(problem, format, out)),
        Style::Picture(format) => picture(&Picture::puzzle(problem)?, format, &job.budget),
    }
}
