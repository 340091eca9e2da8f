//! Quick proofs that there is no tour, each with a sentence for a learner.

mod colours;
mod dead_ends;
mod pins;
mod reach;
mod rectangles;

pub(crate) use rectangles::{forced_short_path, traps_three_rows, walls_off_two_rows};

use super::{Obstacle, ObstacleKind, Problem};
use crate::Moves;

/// The pieces whose tours of rectangles are fully understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Classic {
    Knight,
    King,
    Wazir,
}

impl Classic {
    /// The piece, if it is one of these and the board has no holes.
    pub(crate) fn of(problem: &Problem) -> Option<Self> {
        // A move comes with all its turns and reflections, so the first ones and the count settle it.
        let piece = match problem.moves().steps() {
            [(-2, 1), _, _, _, _, _, _, _] => Self::Knight,
            [(-1, 0), (-1, 1), _, _, _, _, _, _] => Self::King,
            [(-1, 0), _, _, _] => Self::Wazir,
            _ => return None,
        };
        problem.board().holes().is_empty().then_some(piece)
    }
}

/// A proof that `problem` has no tour, if a quick one is known. `None` promises nothing.
pub(crate) fn obstacle(problem: &Problem) -> Option<Obstacle> {
    // The plainest argument that applies is the one to give.
    let proofs = [
        too_few_cells,
        reach::unreachable,
        colours::miscount,
        rectangles::four_rows,
        rectangles::schwenk,
        pins::too_far_apart,
        dead_ends::too_many,
        rectangles::short_circuit,
        rectangles::blocked_corridor,
    ];
    proofs.iter().find_map(|proof| proof(problem))
}

fn too_few_cells(problem: &Problem) -> Option<Obstacle> {
    let cells = problem.board().cell_count();
    (problem.is_closed() && cells < 3).then(|| {
        let sentence = format!("a closed tour needs at least 3 cells, and this board has {cells}");
        Obstacle::new(ObstacleKind::TooFewCells, sentence)
    })
}

/// "the knight", or "the piece" for one that has no name.
fn the_piece(moves: &Moves) -> String {
    let name = moves.to_string();
    if name.contains(',') { "the piece".into() } else { format!("the {name}") }
}
