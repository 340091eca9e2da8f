//! Comparing a printed list of tours with the right one, and working out the order of its moves.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::boards::{self, Numbering, Start};
use super::output::{opening, printable, side_by_side};
use super::report::{Difference, Parting};
use super::run::Case;
use crate::model::counted;
use crate::tour::{self, Part};
use crate::{Budget, Cell, Moves};

/// The knight's moves in the order that some program tries them, as places in the right order.
pub(super) type Order = Vec<usize>;

/// Every tour from `start` in the right order, by the exact engine.
pub(super) fn tours(start: Start) -> Vec<Numbering> {
    let mut tours = Vec::new();
    let outcome = tour::list(&start.problem(), Part::WHOLE, &Budget::new().with_threads(1), |tour| {
        tours.push(tour.numbers());
        ControlFlow::Continue(())
    });
    assert!(
        matches!(outcome, Ok(tour::Outcome::Found(_) | tour::Outcome::Impossible(_))),
        "the listing has no limit"
    );
    tours
}

/// What a search prints that writes 0 on the start, so that the start still looks empty, and that
/// stops at step `last`.
pub(super) fn with_unmarked_start(start: Start, last: u32) -> Vec<Numbering> {
    fn place(
        links: &[Vec<usize>],
        board: &mut [u32],
        from: usize,
        steps: (u32, u32),
        found: &mut Vec<Numbering>,
    ) {
        let (step, last) = steps;
        for &cell in &links[from] {
            if board[cell] == 0 {
                board[cell] = step;
                if step == last {
                    found.push(board.to_vec())
                } else {
                    place(links, board, cell, (step + 1, last), found)
                }
                board[cell] = 0;
            }
        }
    }
    let (problem, knight) = (start.problem(), Moves::knight());
    let board = problem.board();
    let links = |cell| board.neighbours(cell, &knight).map(|next| board.index(next)).collect();
    let links: Vec<Vec<usize>> = board.cells().map(links).collect();
    let mut found = Vec::new();
    place(&links, &mut vec![0; links.len()], board.index(start.cell), (1, last), &mut found);
    found
}

/// The right boards for a case.
pub(super) fn expected(case: &Case) -> Vec<Numbering> {
    boards::found(&case.expected, Start::of(&case.input).n)
}

/// Each move of a tour, as its place in the right order. `None` if one is no knight's move.
fn moves(board: &[u32]) -> Option<Vec<usize>> {
    let cells: Vec<Cell> =
        (1..=board.len() as u32).map(|step| boards::cell_of(board, step)).collect::<Option<_>>()?;
    let knight = Moves::knight();
    let place = |pair: &[Cell]| {
        let step = (pair[1].row as i32 - pair[0].row as i32, pair[1].col as i32 - pair[0].col as i32);
        knight.steps().iter().position(|&known| known == step)
    };
    cells.windows(2).map(place).collect()
}

/// The tours as a search finds them that tries its moves in `order`.
pub(super) fn sorted(mut tours: Vec<Numbering>, order: &Order) -> Vec<Numbering> {
    let rank = |step: usize| order.iter().position(|&tried| tried == step);
    tours
        .sort_by_cached_key(|tour| moves(tour).unwrap_or_default().into_iter().map(rank).collect::<Vec<_>>());
    tours
}

/// An order of the moves that would print each of `lists` as it is, and whether no other would.
///
/// Where one tour parts from the next, its move was tried first. The order is a topological sort of those facts.
pub(super) fn order_of(lists: impl Iterator<Item = Vec<Numbering>>) -> Option<(Order, bool)> {
    let mut earlier = HashSet::new();
    for list in lists {
        let list: Vec<Vec<usize>> = list.iter().map(|tour| moves(tour)).collect::<Option<_>>()?;
        for pair in list.windows(2) {
            earlier.extend(
                pair[0].iter().zip(&pair[1]).map(|(&first, &then)| (first, then)).find(|(a, b)| a != b),
            );
        }
    }
    let (mut order, mut is_unique) = (Order::new(), true);
    let mut left: Vec<usize> = (0..8).collect();
    while !left.is_empty() {
        let mut free =
            left.iter().filter(|&&then| left.iter().all(|&first| !earlier.contains(&(first, then))));
        let next = *free.next()?;
        is_unique &= free.next().is_none();
        order.push(next);
        left.retain(|&step| step != next);
    }
    Some((order, is_unique))
}

/// `order` beside the right one, each as numbers around the knight.
pub(super) fn draw_order(order: &Order) -> String {
    let diagram = |order: &Order| {
        let mut cells = [['.'; 5]; 5];
        cells[2][2] = 'N';
        for (digit, &step) in ('1'..).zip(order) {
            let (down, right) = Moves::knight().steps()[step];
            cells[(2 + down) as usize][(2 + right) as usize] = digit;
        }
        cells.map(|row| row.map(String::from).join(" "))
    };
    side_by_side(("asked for", &diagram(&(0..8).collect())), ("yours", &diagram(order)))
}

/// `order` as (rows down, columns right).
pub(super) fn spell_order(order: &Order) -> String {
    let steps = order.iter().map(|&step| Moves::knight().steps()[step]);
    steps.map(|(down, right)| format!("({down},{right})")).collect::<Vec<_>>().join(" ")
}

/// Where `output` first differs from the right list.
pub(super) fn difference(case: &Case, output: &str) -> Difference {
    let start = Start::of(&case.input);
    let (right, theirs) = (expected(case), boards::found(output, start.n));
    let same = right.iter().zip(&theirs).take_while(|(right, theirs)| right == theirs).count();
    let line =
        case.expected.lines().zip(output.lines()).take_while(|(right, theirs)| right == theirs).count();
    // Before boards are compared, the lines must be boards at all.
    let is_stray = |text: &str| !text.is_empty() && boards::row(text, start.n).is_none();
    if right == theirs || output.lines().nth(line).is_some_and(is_stray) {
        return line_difference(case, output, line);
    }
    let tally = tally(&right, &theirs);
    let number = same + 1;
    let (right_name, their_name) = (format!("tour {number}"), format!("your board {number}"));
    let Some(missed) = right.get(same) else {
        let extra = &theirs[same];
        let (verdict, marked) = match start.fault(extra) {
            Some(flaw) => (format!("is not a tour from {}: {}", start.cell, flaw.sentence), flaw.cells),
            None => ("repeats an earlier one".into(), Vec::new()),
        };
        let picture = format!("{their_name}\n{}", boards::draw(extra, &marked).join("\n"));
        return Difference::new(format!("{tally} Your board {number} {verdict}."), picture);
    };
    // With no board of theirs to compare, the tour that they missed parts from the one before it.
    let rival = theirs.get(same).or(theirs.last());
    let is_alike =
        |step: u32| rival.is_some_and(|rival| boards::cell_of(rival, step) == boards::cell_of(missed, step));
    let step = (1..missed.len() as u32).find(|&step| !is_alike(step)).unwrap_or(missed.len() as u32);
    let path: Vec<Cell> = (1..=step).filter_map(|step| boards::cell_of(missed, step)).collect();
    let cell = path[path.len() - 1];
    let their_cell = theirs.get(same).and_then(|board| boards::cell_of(board, step));
    let missed = boards::draw(missed, &[cell]);
    let (sentence, picture) = match (theirs.get(same), rival) {
        (Some(board), _) => {
            let instead = their_cell.map_or("has no such step".into(), |cell| format!("has it on {cell}"));
            let flaw = start.fault(board).filter(|_| their_cell.is_some() && step > 1);
            let flaw =
                flaw.map(|flaw| format!(" Yours is not a tour: {}.", flaw.sentence)).unwrap_or_default();
            (
                format!("Tour {number} has step {step} on {cell}, and your board {number} {instead}.{flaw}"),
                side_by_side(
                    (&right_name, &missed),
                    (&their_name, &boards::draw(board, their_cell.as_slice())),
                ),
            )
        }
        (None, Some(last)) => (
            format!(
                "After your last, the search should back up and put step {step} on {cell}, which leads to tour {number}."
            ),
            side_by_side(
                (&format!("your board {same}"), &boards::draw(last, boards::cell_of(last, step).as_slice())),
                (&format!("{right_name}, which you miss"), &missed),
            ),
        ),
        (None, None) => ("The first is this one.".into(), missed.join("\n")),
    };
    let parting = Some(Parting { path, tour: number, theirs: their_cell });
    Difference { parting, ..Difference::new(format!("{tally} {sentence}"), picture) }
}

/// How many of the right tours were printed, and how much else.
fn tally(right: &[Numbering], theirs: &[Numbering]) -> String {
    let printed = right.iter().filter(|tour| theirs.contains(tour)).count();
    let (tours, boards) = (counted(right.len(), "tour"), counted(theirs.len(), "board"));
    match printed {
        _ if right.is_empty() => format!("No tour starts here, but you print {boards}."),
        0 if theirs.is_empty() => format!("You print none of the {tours}."),
        0 => format!("You print {boards}, but none of the {tours}."),
        _ if printed == right.len()
            && theirs.len() > printed
            && theirs.iter().all(|board| right.contains(board)) =>
        {
            format!("You print all {tours}, but some more than once: {boards} in all.")
        }
        _ if printed < theirs.len() => {
            format!("You print {boards}, with {printed} of the {tours} among them.")
        }
        _ if printed < right.len() => format!("You print {printed} of the {tours}."),
        _ => format!("You print all {tours}, but in another order."),
    }
}

/// The two outputs from `line`, counted from 0, which is the first in which they differ.
fn line_difference(case: &Case, output: &str, line: usize) -> Difference {
    let describe = |text: &str| match text.lines().nth(line) {
        None => "nothing".into(),
        Some("") => "an empty line".into(),
        Some(line) => format!("\"{}\"", printable(line, 60)),
    };
    let from_here = |text: &str| {
        let lines: Vec<&str> = text.lines().skip(line.saturating_sub(2)).take(6).collect();
        opening(&lines.join("\n"))
    };
    let from = line.saturating_sub(2) + 1;
    Difference::new(
        format!(
            "At line {} you print {}, where {} is wanted.",
            line + 1,
            describe(output),
            describe(&case.expected)
        ),
        side_by_side(
            (&format!("wanted, from line {from}"), &from_here(&case.expected)),
            ("yours", &from_here(output)),
        ),
    )
}
