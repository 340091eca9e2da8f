//! The problem with its cells numbered in row order.

use crate::Cell;
use crate::tour::Problem;

pub(super) struct Graph {
    pub(super) problem: Problem,
    pub(super) cells: Vec<Cell>,
    first_neighbour: Vec<u32>,
    neighbours: Vec<u32>,
    /// A two-colouring that every move alternates, if there is one.
    pub(super) sides: Option<Vec<bool>>,
    /// By place in the path, from 0.
    pinned_cell: Vec<Option<u32>>,
    is_pinned: Vec<bool>,
    /// How many cells have just one neighbour.
    dead_ends: usize,
}

impl Graph {
    pub(super) fn new(problem: &Problem) -> Self {
        let board = problem.board();
        let cells: Vec<Cell> = board.cells().collect();
        let mut ids = vec![0; board.area()];
        for (id, &cell) in (0..).zip(&cells) {
            ids[board.index(cell)] = id;
        }
        let (mut first_neighbour, mut neighbours) = (vec![0], Vec::new());
        for &cell in &cells {
            neighbours.extend(board.neighbours(cell, problem.moves()).map(|next| ids[board.index(next)]));
            first_neighbour.push(neighbours.len() as u32);
        }
        let (mut pinned_cell, mut is_pinned) = (vec![None; cells.len()], vec![false; cells.len()]);
        for &(step, cell) in problem.fixed_steps() {
            let id = ids[board.index(cell)];
            pinned_cell[step - 1] = Some(id);
            is_pinned[id as usize] = true;
        }
        let problem = problem.clone();
        let dead_ends = first_neighbour.array_windows().filter(|&&[first, next]| next - first == 1).count();
        let graph = Self {
            problem,
            cells,
            first_neighbour,
            neighbours,
            sides: None,
            pinned_cell,
            is_pinned,
            dead_ends,
        };
        Self { sides: graph.two_colouring(), ..graph }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// In move order.
    #[inline]
    pub(super) fn neighbours(&self, cell: u32) -> &[u32] {
        let cell = cell as usize;
        &self.neighbours[self.first_neighbour[cell] as usize..self.first_neighbour[cell + 1] as usize]
    }

    /// Whether the pins allow `cell` at `place` in the path, counted from 0.
    #[inline]
    pub(super) fn allows(&self, place: usize, cell: u32) -> bool {
        self.pinned_cell[place].map_or(!self.is_pinned[cell as usize], |pinned| pinned == cell)
    }

    /// A dead end must be first or last, so with two of them no other cell is worth a look at the board.
    pub(super) fn may_start(&self, cell: u32) -> bool {
        self.dead_ends < 2 || self.neighbours(cell).len() == 1
    }

    pub(super) fn pinned_end(&self) -> Option<u32> {
        self.pinned_cell[self.len() - 1]
    }

    /// Whether a tour that begins with `opening` may end on `cell`. Two cells of it decide.
    pub(super) fn may_end(&self, opening: &[u32], cell: u32) -> bool {
        let (start, last) = (opening[0], self.len() - 1);
        let right_side =
            |sides: &Vec<bool>| (sides[start as usize] != sides[cell as usize]) == (last % 2 == 1);
        if !self.allows(last, cell) || !self.sides.as_ref().is_none_or(right_side) {
            return false;
        }
        let one_way = self.problem.drops_reversals();
        if !self.problem.is_closed() {
            return last == 0 || cell > start || (cell < start && !one_way);
        }
        let rank = |cell: u32| self.neighbours(start).iter().position(|&next| next == cell);
        let after_second = || opening.get(1).is_none_or(|&second| rank(second) < rank(cell));
        last >= 2 && rank(cell).is_some() && (!one_way || after_second())
    }

    fn two_colouring(&self) -> Option<Vec<bool>> {
        let mut sides: Vec<Option<bool>> = vec![None; self.len()];
        for root in 0..self.len() as u32 {
            let mut waiting = vec![(root, sides[root as usize].unwrap_or(false))];
            while let Some((cell, side)) = waiting.pop() {
                match sides[cell as usize].replace(side) {
                    None => waiting.extend(self.neighbours(cell).iter().map(|&next| (next, !side))),
                    Some(earlier) if earlier != side => return None,
                    Some(_) => {}
                }
            }
        }
        sides.into_iter().collect()
    }
}
