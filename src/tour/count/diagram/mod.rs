//! All the tours at once, as a decision diagram that is kept and can be walked again.
//!
//! The sweep forgets each layer as it makes the next, and so gives only a total. Here a problem is
//! folded by its symmetry and cut down to a skeleton, which a [`course`] takes one vertex at a time.
//! The [`covers`] are its diagram with any number of loops allowed, and the [`states`] add what is
//! needed to allow just one.

mod classes;
mod course;
mod covers;
mod draft;
mod drawer;
mod forward_backward;
mod orbits;
mod particles;
mod residues;
mod states;
mod weighed;
mod weights;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub(crate) use drawer::{Drawer, Effort, stream};
pub(super) use particles::Particles;
pub(super) use weights::Magnitude;

use super::store::Store;
use super::sweep;
use crate::tour::graph::{Quotient, Skeleton, Symmetry, Terms};
use crate::{Budget, GaveUp, Link};
use classes::Classes;
use course::Course;
use covers::Covers;

/// What a guess costs, as a share of an exact count. It says how long to seek a good order.
const SHARE_OF_A_GUESS: f64 = 1.0 / 256.0;
/// A course with no more spread than this is counted exactly in about the time of an estimate.
const SPREAD_OF_A_QUICK_COUNT: f64 = (1 << 21) as f64;

/// The quotients of `terms` by `group`, unless the board is far too wide for any diagram.
pub(super) fn quotients(
    terms: &Terms,
    group: &[Symmetry],
    budget: &Budget,
) -> Result<Option<Vec<Quotient>>, GaveUp> {
    let (topology, board) = (&terms.topology, terms.topology.board());
    // Each hole, wall or link can narrow the frontier by one cell at most, and folding halves it.
    let widest = 2 * group.len().min(2) * course::SLOTS
        + board.holes().len()
        + topology.walls().len()
        + terms.links.len();
    if board.rows().min(board.cols()) > widest {
        return Err(sweep::too_wide(&Store::new(budget)));
    }
    Quotient::all(terms, group, budget)
}

/// Their cycles are the sets of links that obey `terms` and that `group` leaves unchanged, if
/// `terms` are [about links](Terms::is_about_links). `None` if the folded board is too small to have cycles.
pub(super) fn skeletons(
    terms: &Terms,
    group: &[Symmetry],
    budget: &Budget,
) -> Result<Option<Vec<Skeleton>>, GaveUp> {
    let shrunk = |quotient: Quotient| Skeleton::of(&quotient, |_| false, budget).transpose();
    quotients(terms, group, budget)?.map(|all| all.into_iter().filter_map(shrunk).collect()).transpose()
}

pub(super) fn cycles(skeleton: Skeleton, budget: &Budget) -> Result<BigUint, GaveUp> {
    let store = &Store::new(budget);
    Covers::new(Course::new(skeleton, 1.0, store)?, store)?.cycles(store)
}

/// About how many cycles a skeleton has, from a single small run. It is 0 if that found none.
pub(super) fn guess(skeleton: Skeleton, population: usize, budget: &Budget) -> Result<BigUint, GaveUp> {
    let particles = Particles::new(Course::new(skeleton, SHARE_OF_A_GUESS, &Store::new(budget))?, budget)?;
    Ok(particles.estimate(population, &mut stream(0, 0), budget)?.floor())
}

/// The cycles of a skeleton if they are quick to count, or else what estimates them.
pub(super) fn cycles_or_particles(
    skeleton: Skeleton,
    budget: &Budget,
) -> Result<Result<BigUint, Particles>, GaveUp> {
    let store = &Store::new(budget);
    let course = Course::new(skeleton, 1.0, store)?;
    if course.spread() > SPREAD_OF_A_QUICK_COUNT {
        return Particles::new(course, budget).map(Err);
    }
    Covers::new(course, store)?.cycles(store).map(Ok)
}

/// The cycles of a skeleton, and how many of them make the links of each class. A link's `class`
/// must be the same for all links that equally many make. A class that none makes may be missing.
pub(super) fn cycles_by_class(
    skeleton: Skeleton,
    class: impl Fn(Link) -> Link,
    budget: &Budget,
) -> Result<(BigUint, FxHashMap<Link, BigUint>), GaveUp> {
    let store = &Store::new(budget);
    let covers = Covers::new(Course::new(skeleton, 1.0, store)?, store)?;
    let skeleton = &covers.course.skeleton;
    let classes = Classes::of(skeleton, &class);
    let (total, uses) = covers.cycles_by_edge(classes.first_step, store)?;
    let settled = skeleton.settled.iter().map(|&link| (class(link), total.clone()));
    let by_class = classes.uses(&total, &uses).chain(settled).collect();
    Ok((total, by_class))
}

/// The particles of the first skeleton of `problem`, however small it is.
#[cfg(test)]
pub(super) fn particles(problem: &crate::tour::Problem) -> Particles {
    let (budget, group) = (&Budget::new(), problem.symmetry().unwrap_or(Symmetry::IDENTITY).powers());
    let skeleton = skeletons(problem.terms(), &group, budget).unwrap().unwrap().remove(0);
    Particles::new(Course::new(skeleton, 1.0, &Store::new(budget)).unwrap(), budget).unwrap()
}

/// The cycles, and those that make each link that is left to decide.
#[cfg(test)]
pub(super) fn by_link_in_row_order(terms: &Terms) -> (BigUint, Vec<(Link, BigUint)>) {
    let budget = &Budget::new();
    let (skeleton, store) =
        (skeletons(terms, &[Symmetry::IDENTITY], budget).unwrap().unwrap().remove(0), &Store::new(budget));
    let covers = Covers::new(Course::in_order(skeleton, store).unwrap(), store).unwrap();
    let (total, uses) = covers.cycles_by_edge(0, store).unwrap();
    let edges = covers.course.skeleton.edges.iter().zip(uses);
    (total, edges.filter_map(|(edge, uses)| Some((edge.link?, uses))).collect())
}
