//! The tours that a problem selects: by the search for symmetric ones, or by the ordinary search,
//! and with `distinct` only the first of those that are alike.

use std::ops::ControlFlow;

use super::batch::{Batch, Halt, Recorder};
use super::parts::Portion;
use super::{pipeline, symmetric};
use crate::Budget;
use crate::tour::Problem;
use crate::tour::graph::{Firsts, Id, Terms};

pub(super) fn run(
    problem: &Problem,
    portion: Portion,
    budget: &Budget,
    recorder: impl Recorder,
    deliver: &mut dyn FnMut(&mut Batch) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let (terms, every) = (problem.terms(), &problem.unselected());
    let firsts = Firsts::of(terms, problem.pins(), budget)?;
    let firsts = firsts.as_ref().map(|firsts| (firsts, terms));
    let recorder = Sifter { recorder, firsts, unchanged: 0, ids: Vec::new() };
    match problem.symmetry() {
        Some(symmetry) => symmetric::run(every, &symmetry.powers(), portion, budget, recorder, deliver),
        None => pipeline::run(every, portion, budget, recorder, deliver),
    }
}

/// Records nothing for a tour that is like an earlier one.
#[derive(Clone)]
struct Sifter<'a, R> {
    recorder: R,
    firsts: Option<(&'a Firsts, &'a Terms)>,
    /// How many steps have stayed the same since the last tour that was recorded.
    unchanged: usize,
    ids: Vec<Id>,
}

impl<R: Recorder> Recorder for Sifter<'_, R> {
    #[inline(always)]
    fn record(&mut self, path: &[impl Copy + Into<Id>], unchanged: usize, out: &mut Vec<u8>) {
        self.unchanged = self.unchanged.min(unchanged);
        let is_first = |(firsts, terms): (&Firsts, _)| {
            self.ids.clear();
            self.ids.extend(path.iter().map(|&cell| cell.into()));
            firsts.includes(terms, &self.ids)
        };
        if self.firsts.is_none_or(is_first) {
            self.recorder.record(path, std::mem::replace(&mut self.unchanged, path.len()), out);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::tour::{Part, Problem, Setup, Symmetry, Tour, Tours, mixes};
    use crate::{Budget, Cell, textbook};

    fn paths(tours: Tours) -> Vec<Vec<Cell>> {
        tours.map(|tour| tour.unwrap().cells().collect()).collect()
    }

    #[test]
    fn every_selection_lists_what_sifting_a_plain_search_leaves() {
        let budget = Budget::new().with_threads(1);
        for problem in mixes::selections(1, 200) {
            let expected = mixes::selected_tours(&problem);
            assert_eq!(paths(problem.tours().unwrap()), expected, "{problem:?}");
            let part = |number| paths(Tours::new(&problem, Part::new(number, 2).unwrap(), &budget).unwrap());
            assert_eq!([part(1), part(2)].concat(), expected, "{problem:?}");
            let plainly = textbook::list_tours(&problem, &budget, |_| std::ops::ControlFlow::Continue(()));
            assert_eq!(plainly.unwrap().found().unwrap_or(0), expected.len() as u64, "{problem:?}");
            if let rest @ [middle, ..] = &expected[expected.len() / 2..] {
                let middle = Tour::from_cells(&problem, middle.clone());
                assert_eq!(paths(Tours::starting_at(&middle, &budget).unwrap()), rest, "{problem:?}");
            }
        }
    }

    #[test]
    fn the_loops_of_six_by_six_fall_into_their_published_classes() {
        let loops = Setup::new("6".parse().unwrap()).closed(true).distinct(true);
        let problem: Problem = loops.build().unwrap();
        let symmetries: Vec<_> = problem.tours().unwrap().map(|tour| tour.unwrap().symmetries()).collect();
        let with = |wanted: &[Symmetry]| symmetries.iter().filter(|&found| found == wanted).count();
        let (half, quarter) = (Symmetry::HALF_TURN, Symmetry::QUARTER_TURN);
        // Each stands for 8, 4 or 2 of the 9,862 loops.
        assert_eq!([with(&[]), with(&[half]), with(&[half, quarter])], [1223, 17, 5]);
    }
}
