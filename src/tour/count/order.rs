//! The order in which to sweep the cells, which decides how wide the frontier gets.
//!
//! Parts must agree on the order, so the estimates use only arithmetic that rounds alike everywhere.

use rustc_hash::FxHashSet;

use super::layer::mix;
use crate::tour::graph::{Graph, Id, Symmetry, Terms};
use crate::{Board, Budget, Cell, GaveUp};

/// The beam search takes time in the square of the cells.
const MOST_CELLS_FOR_BEAM: usize = 20_000;
/// Up to this many cells, the beam tries every cell next, and not just those of the frontier.
const MOST_CELLS_FOR_JUMPS: usize = 256;
const MOST_ROWS_REORDERED: usize = 64;
const BEAMS: [usize; 5] = [1, 8, 32, 128, 512];
/// The most cells that one beam search looks at: about a second's worth, or a single pass.
const MOST_LOOKS: f64 = 2e7;
/// A search takes about a hundredth of the sweep's time if each look is set against this many estimated states.
const STATES_PER_LOOK: f64 = 10_000.0;

/// The cells of the board, numbered in the cheapest order found.
pub(super) fn cheapest(terms: &Terms, budget: &Budget) -> Result<Graph, GaveUp> {
    // Lines run across the short side, so a board and its transpose are swept alike.
    let board = terms.topology.board();
    let (rows, columns) = (board.cells().collect(), by_columns(board));
    let [across, along] = if board.rows() < board.cols() { [columns, rows] } else { [rows, columns] };
    let across = Graph::in_order(terms, across, budget)?;
    let along = Graph::in_order(terms, along, budget)?;
    let costs = [cost(&across, budget)?, cost(&along, budget)?];
    let (graph, least) = if costs[1] < costs[0] { (along, costs[1]) } else { (across, costs[0]) };
    let Some(order) = improved(&graph, least, 1.0, budget)? else { return Ok(graph) };
    let cells = order.into_iter().map(|id| graph.cell(id)).collect();
    Graph::in_order(terms, cells, budget)
}

/// An order of `graph` that costs less than its own, which costs `least`. The search is as long as
/// suits work that takes `share` of a sweep's time.
pub(super) fn improved(
    graph: &Graph,
    mut least: f64,
    share: f64,
    budget: &Budget,
) -> Result<Option<Vec<Id>>, GaveUp> {
    let mut best = None;
    for beam in BEAMS.into_iter().filter(|_| graph.len() <= MOST_CELLS_FOR_BEAM) {
        let looks = (beam * graph.len()) as f64 * graph.len() as f64;
        if looks * STATES_PER_LOOK > least * share || (beam > 1 && looks > MOST_LOOKS) {
            break;
        }
        let (order, cost) = beam_search(graph, beam, budget)?;
        if cost < least {
            (best, least) = (Some(order), cost);
        }
    }
    Ok(best)
}

/// The cells of `graph` in an order that a symmetry reverses, if sweeping the first half of that order costs less
/// than sweeping both halves of its own.
pub(super) fn twinned(terms: &Terms, graph: &Graph, budget: &Budget) -> Result<Option<Graph>, GaveUp> {
    let mut least = 2.0 * forecast(graph, budget)?[..middle(graph) as usize].iter().sum::<f64>();
    let mut best = None;
    for twins in twin_cells(terms, graph) {
        let mut prefix = Prefix::new(graph);
        for (cell, &twin) in graph.ids().zip(&twins).filter(|&(cell, &twin)| cell < twin) {
            budget.check_every(cell as usize)?;
            prefix.sweep(graph, cell);
            // The twin's other moves are the other half's.
            prefix.met[twin as usize] = None;
        }
        if prefix.cost < least {
            (least, best) = (prefix.cost, Some(twins));
        }
    }
    best.map(|twins| Graph::in_order(terms, twins_last(graph, &twins), budget)).transpose()
}

/// Each cell's twin, for each symmetry under which no cell is its own twin or a move from it. Pins are left aside.
pub(super) fn twin_cells(terms: &Terms, graph: &Graph) -> impl Iterator<Item = Vec<Id>> {
    let board = terms.topology.board();
    [Symmetry::HALF_TURN, Symmetry::MIRROR, Symmetry::FLIP]
        .into_iter()
        .filter(|symmetry| symmetry.keeps(&terms.topology) && symmetry.keeps_links(board, &terms.links))
        .map(|symmetry| symmetry.on(board, graph))
        .filter(|twins| graph.ids().zip(twins).all(|(cell, &twin)| cell != twin && !graph.joins(cell, twin)))
}

/// The earlier cell of each pair, and then their twins backwards.
pub(super) fn twins_last(graph: &Graph, twins: &[Id]) -> Vec<Cell> {
    let early = graph.ids().filter(|&id| id < twins[id as usize]);
    early.clone().chain(early.rev().map(|id| twins[id as usize])).map(|id| graph.cell(id)).collect()
}

/// Where the sweeps from the two sides meet: the first cell whose moves are left to the second.
/// Each half has half of the moves, since states grow with the moves that are decided.
pub(super) fn middle(graph: &Graph) -> Id {
    let later = |cell: Id| graph.neighbours(cell).iter().filter(|&&next| next > cell).count();
    let (all, mut so_far) = (graph.ids().map(later).sum::<usize>(), 0);
    let is_half_way = |&cell: &Id| {
        so_far += later(cell);
        2 * so_far >= all
    };
    graph.ids().find(is_half_way).map_or(0, |cell| cell + 1)
}

/// The cells of `board`, column by column.
pub(super) fn by_columns(board: &Board) -> Vec<Cell> {
    let column = |col| (0..board.rows()).map(move |row| Cell::new(row, col));
    (0..board.cols()).flat_map(column).filter(|&cell| board.contains(cell)).collect()
}

/// The cheapest order found that keeps to whole columns, as a range must, for a board with no holes.
pub(super) fn cheapest_by_columns(terms: &Terms, budget: &Budget) -> Result<Graph, GaveUp> {
    let board = terms.topology.board();
    let downwards = Graph::in_order(terms, by_columns(board), budget)?;
    // No order makes so wide a frontier fit, and the search takes time in the square of the rows.
    if board.rows() > MOST_ROWS_REORDERED {
        return Ok(downwards);
    }
    let (mut prefix, mut order) = (Prefix::new(&downwards), downwards.ids().collect::<Vec<_>>());
    for column in order.chunks_mut(board.rows()) {
        budget.check_every(column[0] as usize / board.rows())?;
        for turn in 0..column.len() {
            let states = |&place: &usize| prefix.states_after(&downwards, column[place]);
            let best = (turn..column.len()).min_by(|a, b| states(a).total_cmp(&states(b))).unwrap_or(turn);
            column[turn..=best].rotate_right(1);
            prefix.sweep(&downwards, column[turn]);
        }
    }
    if prefix.cost >= cost(&downwards, budget)? {
        return Ok(downwards);
    }
    let cells = order.into_iter().map(|id| downwards.cell(id)).collect();
    Graph::in_order(terms, cells, budget)
}

/// An estimate of the states of a whole sweep.
pub(super) fn cost(graph: &Graph, budget: &Budget) -> Result<f64, GaveUp> {
    Ok(forecast(graph, budget)?.iter().sum())
}

/// The most cells that the frontier holds at once, with the one being swept.
pub(super) fn widest(graph: &Graph) -> usize {
    let mut reached = vec![false; graph.len()];
    let (mut arrived, mut widest) = (0, 0);
    for cell in graph.ids() {
        for &next in graph.neighbours(cell).iter().chain([&cell]) {
            arrived += usize::from(!std::mem::replace(&mut reached[next as usize], true));
        }
        widest = widest.max(arrived - cell as usize);
    }
    widest
}

/// An estimate of the states after each cell. It runs high, since it allows for no look-ahead.
pub(super) fn forecast(graph: &Graph, budget: &Budget) -> Result<Vec<f64>, GaveUp> {
    let mut prefix = Prefix::new(graph);
    let states = |cell: Id| {
        budget.check_every(cell as usize)?;
        prefix.sweep(graph, cell);
        Ok(prefix.states)
    };
    graph.ids().map(states).collect()
}

/// The start of an order.
#[derive(Clone)]
struct Prefix {
    /// For each cell still to sweep, how many of its neighbours are swept.
    met: Vec<Option<u8>>,
    /// The same for any two orders of the same cells.
    hash: u64,
    /// An estimate of the states now, and its sum over the steps so far.
    states: f64,
    cost: f64,
}

impl Prefix {
    fn new(graph: &Graph) -> Self {
        Self { met: vec![Some(0); graph.len()], hash: 0, states: 1.0, cost: 0.0 }
    }

    fn states_after(&self, graph: &Graph, cell: Id) -> f64 {
        let weight = |cell: Id, met: u8| weight(met.into(), graph.neighbours(cell).len() - usize::from(met));
        let (mut gained, mut lost) = (1.0, self.met[cell as usize].map_or(1.0, |met| weight(cell, met)));
        let mut behind = self.met[cell as usize].unwrap_or(0);
        for &next in graph.neighbours(cell) {
            if let Some(met) = self.met[next as usize] {
                behind += 1;
                gained *= weight(next, met + 1);
                lost *= weight(next, met);
            }
        }
        // The cell itself stays on the frontier if a twin half has some of its moves.
        self.states * (gained * weight(cell, behind)) / lost
    }

    fn sweep(&mut self, graph: &Graph, cell: Id) {
        self.states = self.states_after(graph, cell);
        self.cost += self.states;
        self.hash ^= mix(0, cell.into());
        self.met[cell as usize] = None;
        for &next in graph.neighbours(cell) {
            self.met[next as usize] = self.met[next as usize].map(|met| met + 1);
        }
    }
}

/// By how much a cell multiplies the states, given how many neighbours are behind and ahead.
pub(super) fn weight(behind: usize, ahead: usize) -> f64 {
    // The end of a strand also has a mate to choose.
    const END: f64 = 2.0;
    match (behind, ahead) {
        (0, _) | (_, 0) => 1.0,
        (1, 1) => END,
        (1, _) | (_, 1) => END + 1.0,
        _ => END + 2.0,
    }
}

/// Extends the `beam` cheapest prefixes one cell at a time. Returns the best order and its cost.
fn beam_search(graph: &Graph, beam: usize, budget: &Budget) -> Result<(Vec<Id>, f64), GaveUp> {
    // A prefix is judged as if its states were to last this many steps more.
    const PATIENCE: f64 = 8.0;
    let mut prefixes = vec![Prefix::new(graph)];
    // For each step and each prefix kept, the prefix that it extends and the cell that it adds.
    let mut history: Vec<Vec<(usize, Id)>> = Vec::new();
    for _ in 0..graph.len() {
        budget.check()?;
        let mut options = Vec::new();
        for (parent, prefix) in prefixes.iter().enumerate() {
            let jumps = graph.len() <= MOST_CELLS_FOR_JUMPS || prefix.met.iter().all(|&met| met <= Some(0));
            let least = Some(u8::from(!jumps));
            for cell in graph.ids().filter(|&cell| prefix.met[cell as usize] >= least) {
                options.push((prefix.cost + PATIENCE * prefix.states_after(graph, cell), parent, cell));
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut seen = FxHashSet::default();
        let choices = options.into_iter().map(|(_, parent, cell)| (parent, cell));
        let distinct =
            choices.filter(|&(parent, cell)| seen.insert(prefixes[parent].hash ^ mix(0, cell.into())));
        let kept: Vec<_> = distinct.take(beam).collect();
        let extend = |&(parent, cell): &(usize, Id)| {
            let mut prefix = prefixes[parent].clone();
            prefix.sweep(graph, cell);
            prefix
        };
        prefixes = kept.iter().map(extend).collect();
        history.push(kept);
    }
    let mut order = vec![0; graph.len()];
    let mut index = 0;
    for (kept, cell) in history.iter().zip(&mut order).rev() {
        (index, *cell) = kept[index];
    }
    Ok((order, prefixes[0].cost))
}
