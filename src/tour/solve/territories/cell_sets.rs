//! A small board's graph, for sets of cells that are held as the bits of one number.

use std::iter::successors;

use crate::model::bits::ones;
use crate::tour::graph::Id;
use crate::tour::solve::chain::Chain;

pub type CellSet = u128;

pub const MOST_CELLS: usize = CellSet::BITS as usize;
const BYTES: usize = size_of::<CellSet>();

pub fn members(set: CellSet) -> impl Iterator<Item = u8> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|cell| 64 + cell)).map(|cell| cell as u8)
}

pub struct SmallGraph {
    /// The neighbours of each set of eight cells in a row of numbers, so a step of a flood is a look-up a byte.
    around_byte: Box<[[CellSet; 256]; BYTES]>,
    neighbours: [CellSet; MOST_CELLS],
    /// The cells of one colour if every move changes colour, and otherwise none.
    pub dark: CellSet,
    /// Each cell's neighbours in turn round it, if no two moves cross.
    clockwise: Vec<Vec<u8>>,
}

impl SmallGraph {
    pub fn new(chain: &Chain) -> Self {
        let (graph, mut neighbours) = (chain.graph, [0; MOST_CELLS]);
        let with = |set: CellSet, id: Id| set | 1 << id;
        graph
            .ids()
            .for_each(|id| neighbours[id as usize] = graph.neighbours(id).iter().copied().fold(0, with));
        let mut around_byte = Box::new([[0; 256]; BYTES]);
        for (table, eight) in around_byte.iter_mut().zip(neighbours.chunks(8)) {
            for byte in 1..256usize {
                let lowest = byte.trailing_zeros() as usize;
                table[byte] = table[byte - (1 << lowest)] | eight[lowest];
            }
        }
        let dark = graph.ids().filter(|&id| chain.colour(id) == Some(1)).fold(0, with);
        let clockwise = graph
            .ids()
            .filter(|_| chain.terms.topology.is_planar())
            .map(|id| graph.neighbours(id).iter().map(|&id| id as u8).collect())
            .collect();
        Self { around_byte, neighbours, dark, clockwise }
    }

    #[inline]
    pub fn neighbours(&self, cell: u8) -> CellSet {
        self.neighbours[usize::from(cell) % MOST_CELLS]
    }

    pub fn is_planar(&self) -> bool {
        !self.clockwise.is_empty()
    }

    /// The cells in turn round the outside of the connected piece of `cells` that holds the first of them, and
    /// that piece. The graph is planar, and the piece has at least two cells.
    pub fn rim(&self, cells: CellSet) -> (Vec<u8>, CellSet) {
        let onward = |from: u8, at: u8| {
            let ways = &self.clockwise[usize::from(at)];
            let (early, late) =
                ways.split_at(ways.iter().position(|&way| way == from).map_or(0, |at| at + 1));
            (at, *late.iter().chain(early).find(|&way| cells >> way & 1 == 1).expect("it has a neighbour"))
        };
        let first = cells.trailing_zeros() as u8;
        let start = onward(first, first);
        let links =
            successors(Some(start), |&(from, at)| Some(onward(from, at)).filter(|&link| link != start));
        let floods =
            successors(Some(1 << first), |&set| Some(self.grown(set, cells)).filter(|&wider| wider != set));
        (links.map(|link| link.0).collect(), floods.last().unwrap_or(0))
    }

    /// The cells of `within` that are in `set` or one move from it.
    #[inline]
    fn grown(&self, set: CellSet, within: CellSet) -> CellSet {
        let tables = self.around_byte.iter().zip(set.to_le_bytes());
        tables.fold(set, |all, (table, byte)| all | table[usize::from(byte)]) & within
    }
}

/// The cells within each number of moves of one cell.
#[derive(Default)]
pub struct Rings(Vec<CellSet>);

impl Rings {
    /// Floods `within` from `centre` for at most so many `moves`, and returns all that it reaches.
    pub fn spread(&mut self, graph: &SmallGraph, centre: u8, within: CellSet, moves: usize) -> CellSet {
        let mut reached = graph.neighbours(centre) & within;
        self.0.clear();
        self.0.extend([0, reached]);
        for _ in 1..moves {
            let wider = graph.grown(reached, within);
            if wider == reached {
                break;
            }
            self.0.push(wider);
            reached = wider;
        }
        reached
    }

    fn within(&self, moves: usize) -> CellSet {
        self.0[moves.min(self.0.len() - 1)]
    }

    /// The cells on a walk of at most so many `moves` between the two centres.
    pub fn between(&self, other: &Self, moves: usize) -> CellSet {
        self.0.iter().zip((0..=moves).rev()).fold(0, |all, (ring, rest)| all | ring & other.within(rest))
    }
}
