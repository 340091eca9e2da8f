//! Open tours drawn from one cell of each orbit, as the [sweep counts them](crate::tour::count::sweep).
//!
//! Where the colours are equally many, each tour has one light end. The diagram holds only the tours
//! whose light end is the first cell of its orbit, and a random symmetry then moves that end anywhere.

use oorandom::Rand64;

use crate::tour::graph::{Edge, Quotient, Symmetry, Terms};
use crate::{Board, Cell};

pub(super) struct Orbits {
    board: Board,
    /// Those that keep the colours. The first changes nothing.
    symmetries: Vec<Symmetry>,
    /// By place in the rectangle.
    is_light: Vec<bool>,
}

impl Orbits {
    /// `None` unless `quotient` is a whole board whose tours have one light end.
    pub(super) fn of(terms: &Terms, quotient: &Quotient) -> Option<Self> {
        let (board, sides) = (terms.topology.board(), quotient.sides(|_| true)?);
        let lights = sides.iter().filter(|&&side| side == sides[0]).count();
        if terms.closed || quotient.group.len() > 1 || 2 * lights != sides.len() {
            return None;
        }
        let mut is_light = vec![false; board.area()];
        board.cells().zip(&sides).for_each(|(cell, &side)| is_light[board.index(cell)] = side == sides[0]);
        let colour = |cell: Cell| is_light[board.index(cell)];
        let mut symmetries = Symmetry::all_of(terms);
        symmetries.retain(|it| board.cells().all(|cell| colour(it.apply(board, cell)) == colour(cell)));
        Some(Self { board: board.clone(), symmetries, is_light })
    }

    /// By how much [`Self::turn`] divides the chance of a tour.
    pub(super) fn odds(&self) -> usize {
        self.symmetries.len()
    }

    /// Whether `edge` would end a tour on a light cell that is not the first of its orbit.
    pub(super) fn bars(&self, quotient: &Quotient, edge: &Edge) -> bool {
        let cell = quotient.cells[edge.ends[0] as usize];
        Some(edge.ends[1]) == quotient.hub()
            && self.is_light[self.board.index(cell)]
            && self.symmetries.iter().any(|it| it.apply(&self.board, cell) < cell)
    }

    /// A random symmetry for `path`. Where several take its light end to one cell, all but the first
    /// give `None`, or tours that end there would come up too often.
    pub(super) fn turn(&self, path: &[Cell], random: &mut Rand64) -> Option<Symmetry> {
        let end = if self.is_light[self.board.index(path[0])] { path[0] } else { path[path.len() - 1] };
        let drawn = random.rand_range(0..self.odds() as u64) as usize;
        let (earlier, turn) = (&self.symmetries[..drawn], self.symmetries[drawn]);
        earlier.iter().all(|it| it.apply(&self.board, end) != turn.apply(&self.board, end)).then_some(turn)
    }
}
