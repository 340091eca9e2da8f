//! Counts for boards of one height and many lengths.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::store::Store;
use super::{job, order, sweep, tours};
use crate::tour::graph::{Graph, Terms};
use crate::tour::{Part, Problem, obstacle};
use crate::{Board, Budget, Error, GaveUp};

/// Past this, sweeping by columns cannot fit, and each board's own best order is the only hope.
const WIDEST_SHARED_SWEEP: usize = 26;
/// A range may be meant to run until it is stopped, so a sweep is laid out only this far at first.
const FIRST_SWEEP_COLS: usize = 1 << 15;
/// Each later sweep starts afresh, so it goes this many times as far, and little is done twice.
const SWEEP_GROWTH: usize = 16;

/// Counts the tours of the first `shortest` columns of a board, then of one column more, and so on
/// up to the whole board, in one sweep. `each` gets the columns and the count as soon as it is known.
///
/// The board may have no holes, and no pins but a start and an end. Those, and any walls and links,
/// must lie within the shortest board.
/// If the budget runs out, the error is [`Error::GaveUp`], and the counts already given stand.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridwalk::tour::{self, Part, Setup};
/// use gridwalk::{Board, Budget};
///
/// let longest = Setup::new(Board::new(3, 12)?).closed(true).undirected(true).build()?;
/// let mut lines = Vec::new();
/// tour::count_range(&longest, 10, Part::WHOLE, &Budget::new(), |cols, count| {
///     lines.push(format!("{cols} {count}"));
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(lines, ["10 16", "11 0", "12 176"]);
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn count_range(
    longest: &Problem,
    shortest: usize,
    part: Part,
    budget: &Budget,
    each: impl FnMut(usize, BigUint) -> ControlFlow<()>,
) -> Result<(), Error> {
    check(longest, shortest)?;
    super::check_selection(longest, part)?;
    let name = || job::name(&format!("the counts from length {shortest}"), longest, part);
    budget.for_job(name, |budget| each_length(longest, shortest, part, budget, each))
}

fn each_length(
    longest: &Problem,
    shortest: usize,
    part: Part,
    budget: &Budget,
    mut each: impl FnMut(usize, BigUint) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut cols, last, mut may_share) = (shortest, longest.board().cols(), true);
    while cols <= last {
        let problem = shortened(longest, cols)?;
        if may_share && may_begin_a_sweep(&problem, longest) {
            let shared =
                shortened(longest, last.min(cols.saturating_mul(SWEEP_GROWTH).max(FIRST_SWEEP_COLS)))?;
            let store = Store::new(budget);
            if let Some((graph, sizes)) = shared_sweep(&shared, cols, &store)? {
                let report = |count| {
                    cols += 1;
                    each(cols - 1, count)
                };
                match sweep::run(shared.terms(), &graph, &sizes, part, &store, report)? {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => break,
                }
            }
            may_share = false;
        }
        if each(cols, tours(&problem, part, budget)?).is_break() {
            break;
        }
        cols += 1;
    }
    Ok(())
}

/// Whether one sweep should serve `problem` and the longer boards.
pub(super) fn may_begin_a_sweep(problem: &Problem, longest: &Problem) -> bool {
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    // Where columns wrap, or tours are chosen by their shape, a short board is not the start of a longer one.
    let is_a_start = !longest.wrap().joins_columns() && longest.terms().selection.keeps_all();
    // A board that is about square has a much better order of its own than column by column.
    is_a_start && (rows + 2..longest.board().cols()).contains(&cols) && obstacle(problem).is_none()
}

/// The graph by columns, and the cells of each board from `shortest` on, unless it is too wide.
pub(super) fn shared_sweep(
    longest: &Problem,
    shortest: usize,
    store: &Store,
) -> Result<Option<(Graph, Vec<usize>)>, GaveUp> {
    let board = longest.board();
    store.charge_for_graphs(longest.topology())?;
    let graph = order::cheapest_by_columns(longest.terms(), store.budget)?;
    let sizes = (shortest..=board.cols()).map(|cols| cols * board.rows()).collect();
    Ok((order::widest(&graph) <= WIDEST_SHARED_SWEEP).then_some((graph, sizes)))
}

pub(super) fn check(longest: &Problem, shortest: usize) -> Result<(), Error> {
    let terms @ Terms { topology, pins: _, links, checkpoints, closed: _, one_way: _, selection: _ } =
        longest.terms();
    let board = topology.board();
    let first = Board::new(board.rows(), shortest)?;
    if shortest > board.cols() {
        let longest = board.cols();
        return Err(Error::input(format!(
            "the range {shortest}..{longest} runs backwards: put the shorter first"
        )));
    }
    if !board.holes().is_empty() || terms.has_inner_pins() || !checkpoints.is_empty() {
        return Err(Error::input(
            "a range of boards can have no holes, and no numbers but the start and the end",
        ));
    }
    let linked = topology.walls().iter().chain(links).flat_map(|link| link.cells());
    let mut named =
        longest.pins().iter().map(|pin| pin.1).chain(longest.order().iter().copied()).chain(linked);
    match named.find(|&cell| !first.contains(cell)) {
        Some(cell) => {
            Err(Error::input(format!("the square {cell} is off {first}, the first board of the range")))
        }
        None => Ok(()),
    }
}

pub(super) fn shortened(longest: &Problem, cols: usize) -> Result<Problem, Error> {
    longest.to_setup().on_board(Board::new(longest.board().rows(), cols)?).build()
}
