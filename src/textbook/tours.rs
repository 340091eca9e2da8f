//! Every tour by plain backtracking.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use crate::runtime::Stack;
use crate::tour::graph::{Barrier, Demands, Firsts, Objection, Terms, Topology};
use crate::tour::{Obstacle, Outcome, Problem, Tour, check_listable, obstacle};
use crate::{Budget, Cell, Error, GaveUp};

/// Ample for one level of the recursion, optimised or not.
const STACK_PER_STEP: usize = 1 << 10;

/// What a call of the recursion does. A call that is not refused is placed, and later undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TourAction {
    /// The call returns at once: its square is off the board.
    OffBoard,
    /// The call returns at once: its square is a hole.
    Hole,
    /// The call returns at once: its square holds this earlier step.
    Visited(usize),
    /// The call returns at once: a pin forbids this step on this square.
    Pinned,
    /// The step is written on the square.
    Placed,
    /// The board is full, and is a tour.
    Tour,
    /// The board is full, but the last cell is not one move from the first, as was asked.
    NotClosed,
    /// The board is full, but the tour is the reverse of an earlier one, and that was not asked.
    Reversed,
    /// The step is rubbed out, and the call returns.
    Undone,
    /// The call returns at once: a wall is in the way.
    Wall,
    /// The call returns at once: going to its square would leave a required link unmade.
    SkipsLink,
    /// The call returns at once: its square has a number whose turn has not come.
    OutOfOrder,
    /// The board is full, but a required link of the first cell was not made.
    LinkUnmade,
}

/// One moment of the recursion, for [`trace_tours`].
#[derive(Clone, Copy, Debug)]
pub struct TourEvent<'a> {
    action: TourAction,
    square: (isize, isize),
    step: usize,
    state: &'a State,
}

#[derive(Debug, Default)]
struct State {
    path: Vec<Cell>,
    calls: u64,
    placements: u64,
    tours: u64,
}

impl TourEvent<'_> {
    /// What happens.
    pub fn action(&self) -> TourAction {
        self.action
    }

    /// The row and column that the call was given, which may be off the board.
    pub fn square(&self) -> (isize, isize) {
        self.square
    }

    /// The step that the call was given, from 1. It is also the depth of the call.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The cells that are numbered once this has happened, in order: the call stack.
    pub fn path(&self) -> &[Cell] {
        &self.state.path
    }

    /// The calls made so far, this one included.
    pub fn calls(&self) -> u64 {
        self.state.calls
    }

    /// The steps written so far.
    pub fn placements(&self) -> u64 {
        self.state.placements
    }

    /// The tours found so far.
    pub fn tours(&self) -> u64 {
        self.state.tours
    }
}

struct Search<'a, F> {
    terms: &'a Terms,
    demands: Option<Demands>,
    budget: &'a Budget,
    cols: usize,
    last_step: usize,
    /// The step on each cell, or 0.
    numbers: Vec<u32>,
    /// The step pinned to each cell, or 0.
    pins: Vec<usize>,
    step_is_pinned: Vec<bool>,
    /// After this step, any free cell will do.
    last_ruled_step: usize,
    /// How many moves each call on the first way down passes over, innermost first.
    finished: Vec<usize>,
    state: State,
    gave_up: Option<GaveUp>,
    observer: F,
}

type Flow = ControlFlow<()>;
/// An offset, and where it leads.
type Move = ((i32, i32), Result<Cell, Barrier>);

fn square_of(cell: Cell) -> (isize, isize) {
    (cell.row as isize, cell.col as isize)
}

impl<F: FnMut(&TourEvent) -> Flow> Search<'_, F> {
    /// The call that tries one move from `from`, which leads to `target`.
    #[inline(always)]
    fn try_move(
        &mut self,
        topology: &Topology,
        from: Cell,
        ((down, right), target): Move,
        step: usize,
    ) -> Flow {
        let (refusal, square) = match target {
            Ok(cell) => return self.visit(topology, cell, step),
            Err(Barrier::Hole(cell)) => (TourAction::Hole, square_of(cell)),
            Err(Barrier::Wall(cell)) => (TourAction::Wall, square_of(cell)),
            Err(Barrier::Edge) => (
                TourAction::OffBoard,
                (from.row as isize + down as isize, from.col as isize + right as isize),
            ),
        };
        self.state.calls += 1;
        self.report(refusal, square, step)
    }

    #[inline(always)]
    fn visit(&mut self, topology: &Topology, cell: Cell, step: usize) -> Flow {
        self.state.calls += 1;
        let index = cell.row * self.cols + cell.col;
        let refusal = match self.numbers[index] {
            0 if step > self.last_ruled_step => return self.place(topology, cell, index, step),
            0 => match self.broken_rule(cell, index, step) {
                None => return self.place(topology, cell, index, step),
                Some(refusal) => refusal,
            },
            earlier => TourAction::Visited(earlier as usize),
        };
        self.report(refusal, square_of(cell), step)
    }

    /// Most calls are past every pin, and the loop over the moves is quicker without this in it.
    #[inline(never)]
    fn broken_rule(&self, next: Cell, index: usize, step: usize) -> Option<TourAction> {
        if self.pins[index] != step && (self.pins[index] != 0 || self.step_is_pinned[step]) {
            return Some(TourAction::Pinned);
        }
        let (demands, path) = (self.demands.as_ref()?, &self.state.path);
        let is_visited = |cell: Cell| self.numbers[cell.row * self.cols + cell.col] != 0;
        Some(match demands.objection(*path.first()?, *path.last()?, next, is_visited)? {
            Objection::Link(_) => TourAction::SkipsLink,
            Objection::Order(_) => TourAction::OutOfOrder,
        })
    }

    /// As an argument, `topology` is known not to change, so the compiler reads it once for all the moves.
    fn place(&mut self, topology: &Topology, cell: Cell, index: usize, step: usize) -> Flow {
        let square = square_of(cell);
        self.numbers[index] = step as u32;
        self.state.path.push(cell);
        self.count_placement()?;
        self.report(TourAction::Placed, square, step)?;

        if step == self.last_step {
            let verdict = self.judge_full_board();
            self.report(verdict, square, step)?;
        } else {
            topology.try_steps(
                cell,
                self.finished.pop().unwrap_or(0),
                #[inline(always)]
                |offset, target| self.try_move(topology, cell, (offset, target), step + 1),
            )?;
        }

        self.numbers[index] = 0;
        self.state.path.pop();
        self.report(TourAction::Undone, square, step)
    }

    #[inline(never)]
    fn judge_full_board(&mut self) -> TourAction {
        let (terms, path) = (self.terms, &self.state.path);
        let (first, second, last) = (path[0], path[1 % path.len()], path[path.len() - 1]);
        if terms.closed && (path.len() < 3 || !terms.topology.joins(last, first)) {
            return TourAction::NotClosed;
        }
        if self.demands.as_ref().is_some_and(|demands| demands.unmade_link(first, second, last).is_some()) {
            return TourAction::LinkUnmade;
        }
        if !terms.keeps_direction(first, second, last) {
            return TourAction::Reversed;
        }
        self.state.tours += 1;
        self.budget.meter().found.fetch_add(1, Relaxed);
        TourAction::Tour
    }

    #[inline]
    fn count_placement(&mut self) -> Flow {
        const BATCH: u64 = 1 << 12;
        self.state.placements += 1;
        if self.state.placements.is_multiple_of(BATCH) {
            self.budget.meter().placements.store(self.state.placements, Relaxed);
            self.gave_up = self.budget.check().err();
            if self.gave_up.is_some() {
                return Flow::Break(());
            }
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn report(&mut self, action: TourAction, square: (isize, isize), step: usize) -> Flow {
        (self.observer)(&TourEvent { action, square, step, state: &self.state })
    }
}

/// Runs the plain recursion, showing `observer` every call as it is made and undone.
/// The answer is the number of tours found before the search ended or the observer stopped it.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridwalk::{Board, Budget, textbook, tour::Setup};
///
/// let problem = Setup::new(Board::new(3, 4)?).start((0, 0)).build()?;
/// let mut depth_at_call_100 = 0;
/// let _ = textbook::trace_tours(&problem, &Budget::new(), |event| {
///     depth_at_call_100 = event.step();
///     if event.calls() == 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
/// })?;
/// assert!(depth_at_call_100 > 1);
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn trace_tours(
    problem: &Problem,
    budget: &Budget,
    observer: impl FnMut(&TourEvent) -> ControlFlow<()> + Send,
) -> Result<Outcome<u64>, Error> {
    resume_tours(problem, &[], budget, observer)
}

/// [`trace_tours`] from part of the way through, given how many moves each call on the stack had
/// `finished`, outermost first. The first events place those calls again, and the counters start at 0.
pub(crate) fn resume_tours(
    problem: &Problem,
    finished: &[usize],
    budget: &Budget,
    observer: impl FnMut(&TourEvent) -> ControlFlow<()> + Send,
) -> Result<Outcome<u64>, Error> {
    // `Demands` has the links and checkpoints, and a full board is judged by the rest.
    let terms @ Terms { topology, pins, closed: _, links: _, checkpoints: _, one_way: _, selection: _ } =
        problem.terms();
    terms.selection.refuse("tracing the recursion")?;
    let board = topology.board();
    check_listable(board)?;
    let stack = board.cell_count() * STACK_PER_STEP;
    if let Err(limit) = budget.fits(stack as u64) {
        return Ok(Outcome::GaveUp(limit));
    }
    let demands = Demands::of(terms);
    let last_pinned_step = pins.iter().map(|pin| pin.0).max().unwrap_or(0);
    let mut search = Search {
        terms,
        last_ruled_step: if demands.is_some() { usize::MAX } else { last_pinned_step },
        demands,
        budget,
        cols: board.cols(),
        last_step: board.cell_count(),
        gave_up: None,
        numbers: vec![0; board.area()],
        pins: vec![0; board.area()],
        step_is_pinned: vec![false; board.cell_count() + 1],
        finished: finished.iter().rev().copied().collect(),
        state: State::default(),
        observer,
    };
    for &(step, cell) in pins {
        search.pins[board.index(cell)] = step;
        search.step_is_pinned[step] = true;
    }
    let mut starts = board.cells().filter(|&cell| problem.terms().start().is_none_or(|start| start == cell));
    let run = |_| starts.try_for_each(|cell| search.visit(topology, cell, 1));
    let flow = Stack::run(board.cell_count(), budget, run)?;
    budget.meter().placements.store(search.state.placements, Relaxed);
    Ok(match search.gave_up {
        Some(limit) => Outcome::GaveUp(limit),
        None if flow.is_continue() && search.state.tours == 0 => {
            Outcome::Impossible(obstacle(problem).unwrap_or_else(Obstacle::searched))
        }
        None => Outcome::Found(search.state.tours),
    })
}

/// What [`tour::list`](crate::tour::list) gives, found by plain backtracking.
pub fn list_tours(
    problem: &Problem,
    budget: &Budget,
    mut sink: impl FnMut(&Tour) -> ControlFlow<()> + Send,
) -> Result<Outcome<u64>, Error> {
    let (terms, board) = (problem.terms(), problem.board());
    check_listable(board)?;
    let firsts = match Firsts::of(terms, problem.pins(), budget) {
        Ok(firsts) => firsts,
        Err(limit) => return Ok(Outcome::GaveUp(limit)),
    };
    let is_selected = |path: &[Cell]| {
        problem.symmetry().is_none_or(|symmetry| symmetry.keeps_tour(board, path, terms.closed))
            && firsts.as_ref().is_none_or(|firsts| firsts.includes_cells(terms, path))
    };
    let mut tours = 0;
    let mut take = |path: &[Cell]| {
        if !is_selected(path) {
            budget.meter().found.fetch_sub(1, Relaxed);
            return ControlFlow::Continue(());
        }
        tours += 1;
        sink(&Tour::from_cells(problem, path.iter().copied()))
    };
    // Behind a pointer, so that the observer stays small enough to vanish from every other call.
    let take: &mut (dyn FnMut(&[Cell]) -> ControlFlow<()> + Send) = std::hint::black_box(&mut take);
    let outcome = trace_tours(&problem.unselected(), budget, |event| match event.action() {
        TourAction::Tour => take(event.path()),
        _ => ControlFlow::Continue(()),
    })?;
    Ok(match outcome {
        Outcome::Found(_) if tours == 0 => Outcome::Impossible(Obstacle::searched()),
        other => other.map(|_| tours),
    })
}
