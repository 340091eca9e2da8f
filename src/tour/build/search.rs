//! An exact search for a path through a few cells. It decides moves, not steps: a cell with no
//! move to spare takes those that it has, and a move that would close a loop is dropped.

use oorandom::Rand32;

use super::job::{Job, Miss};
use crate::Cell;

/// Cells are numbered in a byte, and the last value is left over to mean "nowhere".
pub(super) const MOST_CELLS: usize = 255;
const NOWHERE: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The undecided moves, a bit for each direction.
    open: u8,
    taken: u8,
    /// How many more moves it must take.
    wanted: u8,
    /// The other end of the strand that ends here.
    mate: u8,
}

/// A rule of the path was broken.
struct Clash;

pub(super) struct Search {
    cells: Vec<Cell>,
    neighbours: Vec<[u8; 8]>,
    directions: usize,
    start: u8,
    end: u8,
    nodes: Vec<Node>,
    /// Moves to take before the path is whole.
    missing: usize,
    /// Cells whose moves have changed.
    dirty: Vec<u8>,
    /// The moves chosen so far, over all restarts.
    pub(super) choices: u64,
}

impl Search {
    /// `job` has at most [`MOST_CELLS`] cells.
    pub(super) fn new(job: Job) -> Self {
        let cells: Vec<Cell> = job.area().cells().filter(|&cell| job.holds(cell)).collect();
        assert!(cells.len() <= MOST_CELLS);
        let mut ids = vec![NOWHERE; job.rows * job.cols];
        for (id, cell) in cells.iter().enumerate() {
            ids[cell.row * job.cols + cell.col] = id as u8;
        }
        let id_of = |cell: Cell| ids[cell.row * job.cols + cell.col];
        let steps = job.walker.steps();
        let neighbours = cells.iter().map(|cell| {
            let mut targets = [NOWHERE; 8];
            for (target, &step) in targets.iter_mut().zip(steps) {
                *target = cell.moved(step, job.rows, job.cols).map_or(NOWHERE, id_of);
            }
            targets
        });
        Self {
            neighbours: neighbours.collect(),
            cells,
            directions: steps.len(),
            start: id_of(job.start),
            end: id_of(job.end),
            nodes: Vec::new(),
            missing: 0,
            dirty: Vec::new(),
            choices: 0,
        }
    }

    /// Searches until `effort` choices are made. An unlucky early choice can waste any amount of
    /// work, so it starts afresh at growing intervals.
    pub(super) fn run(&mut self, effort: u64, random: &mut Rand32) -> Result<Vec<Cell>, Miss> {
        let mut allowance = self.cells.len() as u64 + 16;
        while self.choices < effort {
            match self.attempt(self.choices + allowance, random) {
                Err(Miss::Unsolved) => allowance += allowance / 2,
                finding => return finding,
            }
        }
        Err(Miss::Unsolved)
    }

    fn attempt(&mut self, most_choices: u64, random: &mut Rand32) -> Result<Vec<Cell>, Miss> {
        let (mut saved_nodes, mut choices) = (Vec::new(), Vec::new());
        let mut state = self.reset();
        loop {
            if state.is_err() {
                let Some((cell, direction, missing)) = choices.pop() else { return Err(Miss::Impossible) };
                let kept = saved_nodes.len() - self.nodes.len();
                self.nodes.copy_from_slice(&saved_nodes[kept..]);
                saved_nodes.truncate(kept);
                self.missing = missing;
                self.dirty.clear();
                self.drop_move(cell, direction);
                state = self.propagate();
                continue;
            }
            let Some((cell, direction)) = self.choose(random) else { return Ok(self.path()) };
            if self.choices >= most_choices {
                return Err(Miss::Unsolved);
            }
            self.choices += 1;
            saved_nodes.extend_from_slice(&self.nodes);
            choices.push((cell, direction, self.missing));
            self.take_move(cell, direction);
            state = self.propagate();
        }
    }

    fn reset(&mut self) -> Result<(), Clash> {
        let fresh = |(id, targets): (usize, &[u8; 8])| {
            let open = targets.iter().rev().fold(0, |open, &target| open << 1 | u8::from(target != NOWHERE));
            Node { open, taken: 0, wanted: 2, mate: id as u8 }
        };
        self.nodes = self.neighbours.iter().enumerate().map(fresh).collect();
        self.missing = self.cells.len() - 1;
        self.dirty = (0..self.cells.len()).map(|id| id as u8).collect();
        // With its ends tied together the path is a loop, which only its last move may close.
        self.node(self.start).wanted -= 1;
        self.node(self.end).wanted -= 1;
        self.pair(self.start, self.end);
        self.propagate()
    }

    /// The cell with the fewest moves to spare, and its move to the neighbour with the fewest.
    fn choose(&self, random: &mut Rand32) -> Option<(u8, u8)> {
        let spare = |node: &Node| (node.open.count_ones() as u8).wrapping_sub(node.wanted).wrapping_sub(1);
        // A finished cell has no moves and wants none, so it wraps round to the largest value.
        let fewest = self.nodes.iter().map(spare).min().filter(|&fewest| fewest != u8::MAX)?;
        let cell = self.nodes.iter().position(|node| spare(node) == fewest)?;
        let ties = random.rand_u32();
        let direction = bits(self.nodes[cell].open).min_by_key(|&direction| {
            let target = self.neighbours[cell][usize::from(direction)];
            u32::from(spare(&self.nodes[usize::from(target)])) * 6 + (ties >> (4 * direction) & 15)
        })?;
        Some((cell as u8, direction))
    }

    fn propagate(&mut self) -> Result<(), Clash> {
        while let Some(cell) = self.dirty.pop() {
            let Node { open, wanted, .. } = *self.node(cell);
            if wanted == 0 {
                continue;
            }
            match (open.count_ones() as u8).checked_sub(wanted) {
                None => return Err(Clash),
                Some(0) => self.take_move(cell, open.trailing_zeros() as u8),
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn take_move(&mut self, cell: u8, direction: u8) {
        let (target, back) = self.drop_move(cell, direction);
        let (mate, target_mate) = (self.node(cell).mate, self.node(target).mate);
        self.missing -= 1;
        for (end, direction) in [(cell, direction), (target, back)] {
            let node = self.node(end);
            node.taken |= 1 << direction;
            node.wanted -= 1;
            if node.wanted == 0 {
                for unused in bits(node.open) {
                    self.drop_move(end, unused);
                }
            }
        }
        self.pair(mate, target_mate);
    }

    /// Records the two ends of a strand, and forbids the move between them unless it is the last.
    fn pair(&mut self, one: u8, other: u8) {
        self.node(one).mate = other;
        self.node(other).mate = one;
        let closing = self.neighbours[usize::from(one)].iter().position(|&target| target == other);
        if let Some(direction) = closing.filter(|_| self.missing > 1) {
            self.drop_move(one, direction as u8);
        }
    }

    /// Closes a move at both its cells, and returns the far cell and the way back from it.
    fn drop_move(&mut self, cell: u8, direction: u8) -> (u8, u8) {
        let target = self.neighbours[usize::from(cell)][usize::from(direction)];
        let back = self.opposite(direction);
        self.node(cell).open &= !(1 << direction);
        self.node(target).open &= !(1 << back);
        self.dirty.extend([cell, target]);
        (target, back)
    }

    fn opposite(&self, direction: u8) -> u8 {
        // There are four or eight directions, and they run clockwise.
        direction ^ (self.directions / 2) as u8
    }

    fn node(&mut self, cell: u8) -> &mut Node {
        &mut self.nodes[usize::from(cell)]
    }

    fn path(&self) -> Vec<Cell> {
        let walk = std::iter::successors(Some((usize::from(self.start), 0)), |&(cell, came_by)| {
            let direction = bits(self.nodes[cell].taken & !came_by).next()?;
            Some((self.neighbours[cell][usize::from(direction)].into(), 1 << self.opposite(direction)))
        });
        walk.map(|(cell, _)| self.cells[cell]).collect()
    }
}

fn bits(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
