//! Tours drawn evenly, by rejection: covers are drawn evenly, and those that are a tour are kept.

use oorandom::Rand64;

use super::course::Course;
use super::covers::Covers;
use super::orbits::Orbits;
use super::quotients;
use super::weighed::Weighed;
use super::weights::{Magnitude, above, pick};
use crate::tour::Problem;
use crate::tour::count::layer::mix;
use crate::tour::count::store::Store;
use crate::tour::graph::{Edge, Firsts, Skeleton, Symmetry, unfold};
use crate::{Budget, Cell, GaveUp};

/// The covers that are drawn to see what share of them are tours.
const TRIAL_WALKS: usize = 4096;
/// With a smaller share than this, it may be quicker to weigh every state.
const FAIR_SHARE: f64 = 1.0 / 16.0;
/// The states that are worth weighing, for each cover that would have to be drawn for one tour.
const STATES_PER_COVER: f64 = (1 << 19) as f64;
/// What [`Effort::Modest`] allows: a few seconds' work.
const MODEST_SPREAD: f64 = (1u64 << 30) as f64;
const MODEST_STATES: f64 = (1 << 25) as f64;
/// The walks of one batch take about this many steps in all.
const STEPS_PER_BATCH: usize = 1 << 18;
const MOST_WALKS: usize = 4096;

/// The `number`th of the random streams that belong to `seed`.
pub(crate) fn stream(seed: u64, number: u64) -> Rand64 {
    let high = mix(mix(0, seed), number);
    Rand64::new(u128::from(high) << u64::BITS | u128::from(mix(high, seed)))
}

/// How large a diagram to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Modest,
    Any,
}

/// The cycles of one skeleton.
struct Source {
    covers: Covers,
    weighed: Option<Weighed>,
}

impl Source {
    fn new(course: Course, effort: Effort, store: &Store) -> Result<Option<Self>, GaveUp> {
        let mut source = Self { covers: Covers::new(course, store)?, weighed: None };
        if source.bound().figure == 0.0 {
            return Ok(Some(source));
        }
        let (walks, mut kept) = (walks(source.covers.course.steps.len()), 0);
        let batches = TRIAL_WALKS.div_ceil(walks);
        for batch in 0..batches {
            store.budget.check()?;
            kept += source.walk(walks, &mut stream(0, batch as u64)).into_iter().flatten().count();
        }
        let share = kept as f64 / (batches * walks) as f64;
        if share < FAIR_SHARE {
            let most = if effort == Effort::Modest { MODEST_STATES } else { f64::INFINITY };
            source.weighed = Weighed::new(&source.covers, most.min(STATES_PER_COVER / share), store)?;
        }
        Ok((kept > 0 || source.weighed.is_some()).then_some(source))
    }

    fn bound(&self) -> Magnitude {
        self.weighed.as_ref().map_or_else(|| self.covers.bound(), Weighed::bound)
    }

    fn walk(&self, walks: usize, random: &mut Rand64) -> Vec<Option<Vec<u16>>> {
        match &self.weighed {
            Some(weighed) => (0..walks).map(|_| weighed.walk(&self.covers, random)).collect(),
            None => self.covers.walk(walks, random),
        }
    }
}

fn walks(steps: usize) -> usize {
    (STEPS_PER_BATCH / steps).clamp(1, MOST_WALKS)
}

/// Nothing that it does depends on the machine, the threads or the memory limit.
pub(crate) struct Drawer {
    problem: Problem,
    firsts: Option<Firsts>,
    orbits: Option<Orbits>,
    /// Each has a tour, if the pins and checkpoints are left aside.
    sources: Vec<Source>,
    /// A little more than the sum of their bounds.
    bound: Magnitude,
}

impl Drawer {
    /// `None` if the board is too small to have a diagram, or too large for the `effort`.
    pub(crate) fn new(problem: &Problem, effort: Effort, budget: &Budget) -> Result<Option<Self>, GaveUp> {
        let (terms, store) = (problem.terms(), &Store::new(budget));
        let group = problem.symmetry().unwrap_or(Symmetry::IDENTITY).powers();
        let Some(quotients) = quotients(terms, &group, budget)? else { return Ok(None) };
        let (orbits, mut sources) =
            (quotients.first().and_then(|whole| Orbits::of(terms, whole)), Vec::new());
        for quotient in quotients {
            let is_barred = |edge: &Edge| orbits.as_ref().is_some_and(|it| it.bars(&quotient, edge));
            let Some(skeleton) = Skeleton::of(&quotient, is_barred, budget)? else { continue };
            let course = Course::new(skeleton, 1.0, store)?;
            if effort == Effort::Modest && course.spread() > MODEST_SPREAD {
                return Ok(None);
            }
            let Some(source) = Source::new(course, effort, store)? else { return Ok(None) };
            sources.extend(Some(source).filter(|source| source.bound().figure > 0.0));
        }
        let sum = Magnitude::sum(sources.iter().map(Source::bound));
        let (firsts, bound) =
            (Firsts::of(terms, problem.pins(), budget)?, Magnitude { figure: above(sum.figure), ..sum });
        Ok(Some(Self { problem: problem.clone(), firsts, orbits, sources, bound }))
    }

    /// Whether any tour obeys all but the inner pins and the checkpoints.
    pub(crate) fn has_tours(&self) -> bool {
        !self.sources.is_empty()
    }

    /// How many tries a batch makes.
    pub(crate) fn tries(&self) -> usize {
        walks(self.problem.terms().steps())
    }

    /// Each try gives each tour with a chance of one in this.
    pub(in crate::tour::count) fn odds(&self) -> Magnitude {
        let turns = self.orbits.as_ref().map_or(1, Orbits::odds) as f64;
        self.bound.times(turns * f64::from(self.problem.terms().directions()))
    }

    /// The tours that one batch of tries gives.
    pub(crate) fn batch(&self, random: &mut Rand64) -> Vec<Vec<Cell>> {
        let terms = self.problem.terms();
        let weights = || self.sources.iter().map(|source| source.bound().over(self.bound.bits)).enumerate();
        let tries = if self.has_tours() { self.tries() } else { 0 };
        let picks: Vec<usize> =
            (0..tries).filter_map(|_| pick(self.bound.figure, 1.0, weights(), random)).collect();
        let walks = |(place, source): (usize, &Source)| {
            source.walk(picks.iter().filter(|&&picked| picked == place).count(), random).into_iter()
        };
        let mut cycles: Vec<_> = self.sources.iter().enumerate().map(walks).collect();
        let tour = |&picked: &usize| {
            let (choices, course) = (cycles[picked].next()??, &self.sources[picked].covers.course);
            let backwards = random.rand_u64() & 1 == 1;
            let unfolded = |group: &[Symmetry]| {
                unfold(terms, group, course.links(&choices), backwards).expect("a cycle unfolds")
            };
            let mut path = unfolded(&course.skeleton.group);
            if let Some(orbits) = &self.orbits {
                path = unfolded(&[orbits.turn(&path, random)?]);
            }
            let is_first = |firsts: &Firsts| firsts.includes_cells(terms, &path);
            (terms.has_its_numbers(&path) && self.firsts.as_ref().is_none_or(is_first)).then_some(path)
        };
        picks.iter().filter_map(tour).collect()
    }
}
