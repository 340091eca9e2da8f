//! The puzzle solver as a judge of openings, for what the guide cannot see: inner pins, above all.

use super::graph::Graph;
use crate::tour::solve::any_tour;
use crate::tour::{Outcome, Setup};
use crate::{Budget, Cell, GaveUp};

#[derive(Default)]
pub(super) struct Referee {
    /// The last tour that the solver gave. Its openings need no asking.
    witness: Vec<Cell>,
}

impl Referee {
    /// Whether some tour begins with `opening`.
    pub(super) fn allows(&mut self, graph: &Graph, opening: &[u32], budget: &Budget) -> Result<bool, GaveUp> {
        let cells = || opening.iter().map(|&cell| graph.cells[cell as usize]);
        if !self.witness.is_empty() && cells().zip(&self.witness).all(|(cell, &known)| cell == known) {
            return Ok(true);
        }
        let problem = &graph.problem;
        let setup =
            Setup::new(problem.board().clone()).moves(problem.moves().clone()).closed(problem.is_closed());
        let pins = problem.fixed_steps().iter().copied().chain((1..).zip(cells()));
        let begun = pins.fold(setup, |setup, (step, cell)| setup.pin(step, cell)).build();
        match begun.and_then(|begun| any_tour(&begun, None, budget)) {
            Ok(Outcome::Found(tour)) => self.witness = tour.cells().collect(),
            Ok(Outcome::Impossible(_)) => return Ok(false),
            Ok(Outcome::GaveUp(limit @ (GaveUp::Time | GaveUp::Cancelled))) => return Err(limit),
            // A question too large for the solver is left to the search.
            Ok(Outcome::GaveUp(_)) | Err(_) => {}
        }
        Ok(true)
    }
}
