//! Puzzles with exactly one solution: a random tour, less the clues that can be spared.

mod backbite;
mod draft;
mod puzzle;
mod recipe;
mod released;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering::Relaxed;

use std::time::Duration;

use oorandom::Rand32;
pub use puzzle::Puzzle;
pub use recipe::Recipe;
use rustc_hash::FxHashSet;

use self::draft::{Draft, half_turn};
use super::explain::opening;
use super::{Difficulty, Kind, Numbering, Outcome, Problem, obstacle};
use crate::runtime::Instant;
use crate::{Budget, Cell, Error, GaveUp, Place};

/// How many clues to weigh, over all attempts, in looking for a puzzle that is not too easy.
const PATIENCE: usize = 20_000;
const FEWEST_ATTEMPTS: usize = 8;
const MOST_ATTEMPTS: usize = 1000;
/// How many draws in a row may give nothing new before a board counts as used up.
const MOST_REPEATS: usize = 1000;
/// Threads wait for each other after a batch, but its puzzles wait to be handed over. So it is this fraction of
/// the puzzles so far, or as many as are made in a moment if that is more.
const BATCHES_SO_FAR: usize = 8;
const MOMENT: Duration = Duration::from_millis(250);
const LARGEST_BATCH: usize = 256;
/// What a puzzle that is kept holds, for each cell and for itself.
const BYTES_PER_CELL: u64 = 64;
const BYTES_PER_PUZZLE: u64 = 512;
/// What is held to know a puzzle again, with the slack of a hash table.
const BYTES_PER_FINGERPRINT: u64 = 32;

/// Makes `count` puzzles on the board of `problem`, which [`Kind::problem`] can supply.
///
/// Each has one solution, which no other shares, and [`explain`](super::explain()) gives it the
/// difficulty that was asked for. None needs more than one level of trial. The first and last steps
/// and the problem's own numbers, walls and links are always clues. The puzzles depend on the recipe
/// alone, and not on the machine or the threads.
///
/// A board has at most 10,000 cells. One too plain for the difficulty, such as a single row, is an error.
///
/// ```
/// use gridwalk::tour::{Difficulty, Kind, Recipe, Setup, compose, explain};
/// use gridwalk::{Board, Budget};
///
/// let board = Kind::Hidato.problem(Setup::new(Board::new(6, 6)?))?;
/// let recipe = Recipe::new(Kind::Hidato).difficulty(Difficulty::Easy..=Difficulty::Hard).seed(7);
/// let puzzles = compose(&board, &recipe, 3, &Budget::new())?.found().unwrap();
/// let explanation = explain(puzzles[2].problem(), &Budget::new())?;
/// assert_eq!(explanation.grade().unwrap().difficulty(), Difficulty::Hard);
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn compose(
    problem: &Problem,
    recipe: &Recipe,
    count: usize,
    budget: &Budget,
) -> Result<Outcome<Vec<Puzzle>>, Error> {
    collect(problem, &Method::Graded(recipe.clone()), count, budget)
}

/// Makes a puzzle from `problem`, the same for the same `seed` on every machine and in every release.
///
/// [`compose`] makes fairer puzzles. Here an easy one may need counting across any number of blanks, a
/// medium one needs no guessing, and a hard one has no clue to spare, however much guessing that takes.
///
/// The first and last steps and the problem's own pins are always clues. A board too plain for a
/// [`Difficulty::Medium`] puzzle, such as a single row, is an error.
///
/// ```
/// use gridwalk::tour::{Difficulty, Setup, Verdict, generate, solve};
/// use gridwalk::{Board, Budget, Moves};
///
/// let board = Setup::new(Board::new(6, 6)?).moves(Moves::king()).build()?;
/// let puzzle = generate(&board, Difficulty::Hard, 7, &Budget::new())?.found().unwrap();
/// assert_eq!(solve(puzzle.problem(), &Budget::new())?, Verdict::Unique(puzzle.solution().clone()));
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn generate(
    problem: &Problem,
    difficulty: Difficulty,
    seed: u64,
    budget: &Budget,
) -> Result<Outcome<Puzzle>, Error> {
    Ok(generate_many(problem, difficulty, seed, 1, budget)?.map(|mut puzzles| puzzles.remove(0)))
}

/// Makes `count` different puzzles, on the budget's threads: those that [`generate`] makes from
/// `seed`, `seed + 1` and so on, less any repeats. A board that has too few is an error.
pub fn generate_many(
    problem: &Problem,
    difficulty: Difficulty,
    seed: u64,
    count: usize,
    budget: &Budget,
) -> Result<Outcome<Vec<Puzzle>>, Error> {
    collect(problem, &Method::without_kind(problem, difficulty, seed), count, budget)
}

pub(crate) enum Method {
    Graded(Recipe),
    Released(Difficulty, u64),
}

impl Method {
    /// As release 0.1.0 did, which had no ordered numbers.
    pub(crate) fn without_kind(problem: &Problem, difficulty: Difficulty, seed: u64) -> Self {
        match problem.numbers() {
            Numbering::Steps => Self::Released(difficulty, seed),
            Numbering::Order => {
                Self::Graded(Recipe::new(Kind::Tour).difficulty(difficulty..=difficulty).seed(seed))
            }
        }
    }

    /// The `draw`th puzzle of this difficulty, which may repeat an earlier one.
    fn make(
        &self,
        problem: &Problem,
        level: Difficulty,
        draw: u64,
        budget: &Budget,
    ) -> Result<Outcome<Puzzle>, Error> {
        let board = problem.board();
        let attempts = (PATIENCE / board.cell_count()).clamp(FEWEST_ATTEMPTS, MOST_ATTEMPTS);
        let made = match self {
            Self::Graded(recipe) => graded(problem, recipe, level, draw, attempts, budget),
            Self::Released(_, seed) => {
                released::puzzle(problem, level, seed.wrapping_add(draw), attempts, budget)
            }
        };
        match made {
            Err(Error::GaveUp(limit)) => Ok(Outcome::GaveUp(limit)),
            Ok(Outcome::Found(None)) => Err(Error::input(format!(
                "this {board} board is too plain for a {level} puzzle: easier rules solved every one tried; \
                 ask for an easier one, or a larger board"
            ))),
            made => Ok(made?.map(|puzzle| puzzle.expect("none is an error"))),
        }
    }

    /// Equal for puzzles that count as repeats.
    fn fingerprint(&self, puzzle: &Puzzle) -> u64 {
        let place = |cell: Cell| puzzle.problem().board().index(cell) as u64;
        if let Self::Released(..) = self {
            return mixed(
                puzzle.problem().pins().iter().flat_map(|&(step, cell)| [step as u64, place(cell)]),
            );
        }
        // The same moves in another order would give an answer away too.
        let mut path: Vec<u64> = puzzle.solution().cells().map(place).collect();
        path.extend(puzzle.problem().is_closed().then_some(path[0]));
        path.array_windows().map(|&[a, b]| mixed([a.min(b), a.max(b)])).fold(0, u64::wrapping_add)
    }
}

fn collect(
    problem: &Problem,
    method: &Method,
    count: usize,
    budget: &Budget,
) -> Result<Outcome<Vec<Puzzle>>, Error> {
    let each =
        BYTES_PER_CELL.saturating_mul(problem.board().cell_count() as u64).saturating_add(BYTES_PER_PUZZLE);
    if let Err(limit) = budget.fits(each.saturating_mul(count as u64)) {
        return Ok(obstacle(problem).map_or(Outcome::GaveUp(limit), Outcome::Impossible));
    }
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        Ok(())
    };
    Ok(make_each(problem, method, count, budget, keep)?.map(|()| puzzles))
}

/// Hands `sink` each of `count` different puzzles soon after it is made, until `sink` fails.
pub(crate) fn make_each(
    problem: &Problem,
    method: &Method,
    count: usize,
    budget: &Budget,
    mut sink: impl FnMut(Puzzle) -> Result<(), Error>,
) -> Result<Outcome<()>, Error> {
    problem.terms().selection.refuse("a puzzle")?;
    let (problem, shares) = match method {
        Method::Graded(recipe) => (blank_for(problem, recipe)?, recipe.shares(count)?),
        Method::Released(level, _) => (problem.clone(), vec![(*level, count)]),
    };
    if let Some(obstacle) = obstacle(&problem) {
        return Ok(Outcome::Impossible(obstacle));
    }
    let (mut seen, started) = (FxHashSet::default(), Instant::now());
    let lacked_memory = |outcome: &_| matches!(outcome, Ok(Outcome::GaveUp(GaveUp::Memory { .. })));
    for (level, share) in shares {
        let (goal, mut draws, mut repeats) = (seen.len() + share, 0.., 0);
        let make = |&draw: &u64, budget: &Budget| method.make(&problem, level, draw, budget);
        while seen.len() < goal {
            budget.fits(BYTES_PER_FINGERPRINT * seen.len() as u64)?;
            let moments = Instant::now().saturating_duration_since(started).div_duration_f64(MOMENT);
            let most = (seen.len() as f64 / moments.min(BATCHES_SO_FAR as f64)) as usize;
            let most = most.max(2 * budget.threads()).min(LARGEST_BATCH);
            // The first goes alone, so that a board with no puzzle is found out only once.
            let size = if seen.is_empty() { 1 } else { (goal - seen.len()).max(repeats).min(most) };
            let batch: Vec<u64> = draws.by_ref().take(size).collect();
            for outcome in budget.share_among(&batch, make, lacked_memory) {
                if seen.len() == goal {
                    break;
                }
                match outcome? {
                    Outcome::Found(puzzle) if seen.insert(method.fingerprint(&puzzle)) => {
                        repeats = 0;
                        budget.meter().found.fetch_add(1, Relaxed);
                        sink(puzzle)?;
                    }
                    Outcome::Found(_) => repeats += 1,
                    ended => return Ok(ended.map(drop)),
                }
                if repeats > MOST_REPEATS {
                    let made = share - (goal - seen.len());
                    return Err(Error::input(format!(
                        "{share} different {level} puzzles are too many for this board: only {made} turned up"
                    )));
                }
            }
        }
    }
    Ok(Outcome::Found(()))
}

/// `problem` under the recipe's rules, if it can take them.
fn blank_for(problem: &Problem, recipe: &Recipe) -> Result<Problem, Error> {
    let blank = recipe.kind.problem(problem.to_setup().undirected(false))?;
    opening::admit(&blank)?;
    if blank.numbers() == Numbering::Order && blank.terms().has_inner_pins() {
        return Err(Error::input("a puzzle cannot show both ordered numbers and steps between its ends"));
    }
    let board = blank.board();
    let is_lopsided = |&&hole: &&Cell| recipe.is_symmetric && board.contains(half_turn(board, hole));
    if let Some(&hole) = board.holes().iter().find(is_lopsided) {
        let opposite = half_turn(board, hole);
        let cause = format!(
            "`symmetric` needs a board that a half turn keeps, but this is a hole and {opposite} is not"
        );
        return Err(Error::input(cause).at(Place::Cell(hole)));
    }
    Ok(blank)
}

/// A puzzle of just this difficulty, or none if all the `attempts` missed it.
fn graded(
    blank: &Problem,
    recipe: &Recipe,
    level: Difficulty,
    draw: u64,
    attempts: usize,
    budget: &Budget,
) -> Result<Outcome<Option<Puzzle>>, Error> {
    // Nothing is shared between seeds, kinds or difficulties, so that no puzzle gives another away.
    let stream = [recipe.seed, recipe.kind as u64, level as u64, recipe.is_symmetric.into(), draw];
    let random = &mut Rand32::new(mixed(stream));
    for _ in 0..attempts {
        let path = match backbite::random_tour(blank, random, budget)? {
            Ok(path) => path,
            Err(obstacle) => return Ok(Outcome::Impossible(obstacle)),
        };
        if let Some(puzzle) = Draft::new(blank, recipe, level, path, budget).finish(random)? {
            return Ok(Outcome::Found(Some(puzzle)));
        }
    }
    Ok(Outcome::Found(None))
}

/// A number that depends on all of `words` and their order, and is the same on every machine.
fn mixed(words: impl IntoIterator<Item = u64>) -> u64 {
    let next = |state: u64, word: u64| {
        oorandom::Rand64::new(u128::from(state) << u64::BITS | u128::from(word)).rand_u64()
    };
    words.into_iter().fold(0, next)
}
