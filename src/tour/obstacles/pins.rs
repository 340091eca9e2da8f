//! Pinned steps that lie too far apart.

use super::the_piece;
use crate::tour::{Obstacle, ObstacleKind, Problem};
use crate::{Cell, Moves};

pub(super) fn too_far_apart(problem: &Problem) -> Option<Obstacle> {
    let (pins, moves) = (problem.pins(), problem.moves());
    let in_order = pins.array_windows().map(|&[from, to]| (from, to, to.0 - from.0, ""));
    let round_the_loop = match *pins {
        [first, .., last] if problem.is_closed() => {
            Some((last, first, problem.board().cell_count() - last.0 + first.0, " in a closed tour"))
        }
        _ => None,
    };
    let (from, to, allowed, context) = in_order
        .chain(round_the_loop)
        .find(|&(from, to, allowed, _)| !may_join(moves, from.1, to.1, allowed))?;
    let within = if allowed == 1 { "one move".into() } else { format!("{allowed} moves") };
    let fault = if allowed == 1 { "cannot follow each other" } else { "are too far apart" };
    let sentence = format!(
        "step {} at {} and step {} at {} {fault}{context}: {} cannot go from one to the other in {within}",
        from.0,
        from.1,
        to.0,
        to.1,
        the_piece(moves)
    );
    Some(Obstacle::new(ObstacleKind::Pins, sentence))
}

fn may_join(moves: &Moves, from: Cell, to: Cell, allowed: usize) -> bool {
    if allowed == 1 {
        return moves.joins(from, to);
    }
    let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let reach = |measure: fn(&(i32, i32)) -> i32| {
        (moves.steps().iter().map(measure).max().unwrap_or(0) as usize).saturating_mul(allowed)
    };
    down.max(right) <= reach(|step| step.0) && down + right <= reach(|step| step.0 + step.1)
}
