//! The climbing engines on grids in memory, against the memoised search.

use std::hint::black_box;
use std::thread;

use gridwalk::climb::{self, Rules};
use gridwalk::{Budget, Grid, Moves};
use oorandom::Rand32;

use crate::measure::{self, GRIDWALK, Sink, Target, best_of, report};

const FORWARD: [(isize, isize); 3] = [(-1, 1), (0, 1), (1, 1)];
const WAZIR: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const KING: [(isize, isize); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

pub fn run(_long: bool) {
    forward();
    any_direction();
}

fn forward() {
    const SIDE: usize = 8192;
    let mut random = Rand32::new(1);
    let alive = alive(SIDE);
    let (sum, _) = best_of(5, || black_box(&alive).iter().fold(0_i32, |sum, &value| sum.wrapping_add(value)));
    report("forward 8192x8192: a plain sum, ms", sum * 1e3, Target::None);
    let baseline = memoised(&alive, SIDE, 1, 1, |search, row, col| search.visit(&FORWARD, row, col));
    assert_eq!(baseline.1, SIDE - 2);
    let tuned = compare("forward, paths alive", &alive, SIDE, Moves::forward(), baseline, 20.0);
    report("forward, paths alive: tuned ÷ a plain sum", tuned[0] / sum, Target::AtMost(2.0));
    report("forward, paths alive: one thread ÷ a plain sum", tuned[1] / sum, Target::None);
    drop(alive);

    let mut short = |name, value: &mut dyn FnMut(&mut Rand32, usize) -> i32| {
        let values = square(SIDE, |_, col| value(&mut random, col));
        let baseline = memoised(&values, SIDE, 1, 5, |search, row, col| search.visit_or_finish(row, col));
        compare(name, &values, SIDE, Moves::forward(), baseline, 1.0);
    };
    short("forward, random", &mut |random, _| random.rand_i32());
    short("forward, wide open", &mut |_, col| col as i32);
}

fn any_direction() {
    const SIDE: usize = 4096;
    let mut random = Rand32::new(2);
    let grids = [
        ("random", square(SIDE, |_, _| random.rand_i32()), 3.0),
        ("smooth", square(SIDE, hills), 3.0),
        ("inward spiral", square(SIDE, |row, col| spiral(SIDE, row, col)), 1.0),
        ("outward spiral", square(SIDE, |row, col| -spiral(SIDE, row, col)), 1.0),
    ];
    for (name, values, speedup) in &grids {
        let wazir = memoised(values, SIDE, SIDE, 2, |search, row, col| search.visit(&WAZIR, row, col));
        compare(&format!("wazir 4096x4096, {name}"), values, SIDE, Moves::wazir(), wazir, *speedup);
        let king = memoised(values, SIDE, SIDE, 2, |search, row, col| search.visit(&KING, row, col));
        compare(&format!("king 4096x4096, {name}"), values, SIDE, Moves::king(), king, *speedup);
    }
    for (name, values, _) in &grids {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&file, npy(values, SIDE)).expect("the grid is written");
        let path = file.path().to_str().expect("a plain path");
        let peak =
            |moves| measure::process(1, GRIDWALK, &["climb", path, "--moves", moves], Sink::Null).peak_bytes;
        let beyond = peak("wazir").max(peak("king")) as f64 / values.len() as f64 - 4.0;
        report(
            &format!("wazir and king, {name}: peak bytes a cell beyond the grid"),
            beyond,
            Target::AtMost(6.0),
        );
    }
}

/// Checks and reports the tuned engine, and gives its seconds on all threads and on one.
fn compare(
    name: &str,
    values: &[i32],
    side: usize,
    moves: Moves,
    baseline: (f64, usize),
    speedup: f64,
) -> [f64; 2] {
    let (grid, rules) = (Grid::new(side, side, values).expect("a square"), Rules::new(moves));
    let times = [0, 1].map(|threads| {
        let (seconds, moves) =
            best_of(5, || climb::most_moves(&grid, &rules, &Budget::new().with_threads(threads)));
        assert_eq!(moves.expect("an answer"), baseline.1, "{name}");
        seconds
    });
    report(&format!("{name} ({} moves): memoised, ms", baseline.1), baseline.0 * 1e3, Target::None);
    report(&format!("{name}: memoised ÷ tuned"), baseline.0 / times[0], Target::AtLeast(speedup));
    report(&format!("{name}: memoised ÷ one thread"), baseline.0 / times[1], Target::None);
    times
}

/// The memoised search as one would write it for speed: one number type, fixed moves and a flat memo.
/// It is quicker than `--engine textbook`, which can report each step.
struct Memoised<'a> {
    values: &'a [i32],
    side: usize,
    /// Cells on the longest path, or 0.
    memo: Vec<u32>,
}

impl Memoised<'_> {
    fn visit<const N: usize>(&mut self, steps: &[(isize, isize); N], row: usize, col: usize) -> u32 {
        let here = row * self.side + col;
        if self.memo[here] == 0 {
            let mut best = 0;
            for &(down, right) in steps {
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if row < self.side
                    && col < self.side
                    && self.values[row * self.side + col] > self.values[here]
                {
                    best = best.max(self.visit(steps, row, col));
                }
            }
            self.memo[here] = best + 1;
        }
        self.memo[here]
    }

    /// The forward search that stops once a path reaches the last column.
    fn visit_or_finish(&mut self, row: usize, col: usize) -> u32 {
        let here = row * self.side + col;
        if self.memo[here] == 0 {
            let mut best = 0;
            for next in row.saturating_sub(1)..(row + 2).min(self.side) {
                if col + 1 + (best as usize) < self.side
                    && self.values[next * self.side + col + 1] > self.values[here]
                {
                    best = best.max(self.visit_or_finish(next, col + 1));
                }
            }
            self.memo[here] = best + 1;
        }
        self.memo[here]
    }
}

/// The best time of the search from the first `start_cols` columns, on a large stack, and the most moves.
fn memoised(
    values: &[i32],
    side: usize,
    start_cols: usize,
    runs: usize,
    visit: impl Fn(&mut Memoised, usize, usize) -> u32 + Sync,
) -> (f64, usize) {
    let longest_possible = if start_cols == 1 { side } else { side * side };
    let search = || {
        let mut search = Memoised { values, side, memo: vec![0; values.len()] };
        let mut best = 0;
        for row in 0..side {
            best = (0..start_cols).map(|col| visit(&mut search, row, col) as usize).fold(best, usize::max);
            if best == longest_possible {
                break;
            }
        }
        best - 1
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(3 << 30).spawn_scoped(scope, || best_of(runs, search));
        thread.expect("a large stack").join().expect("the search ends")
    })
}

fn square(side: usize, mut value: impl FnMut(usize, usize) -> i32) -> Vec<i32> {
    (0..side * side).map(|index| value(index / side, index % side)).collect()
}

/// A rough slope on which most paths reach the last column but one, so that no search can stop early.
pub fn alive(side: usize) -> Vec<i32> {
    let mut random = Rand32::new(3);
    square(side, |_, col| if col == side - 1 { 0 } else { 2 * col as i32 + random.rand_range(0..4) as i32 })
}

fn hills(row: usize, col: usize) -> i32 {
    let (y, x) = (row as f64, col as f64);
    let height = (x / 310.0).sin() * (y / 270.0).cos() + 0.4 * ((x + 2.0 * y) / 190.0).sin();
    (height * 1e8) as i32
}

/// Counts up clockwise from the top left corner to the centre.
fn spiral(side: usize, row: usize, col: usize) -> i32 {
    let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
    let along = row + col - 2 * ring;
    (4 * ring * (side - ring) + if row <= col { along } else { 4 * (side - 2 * ring - 1) - along }) as i32
}

/// A square of values as a `.npy` file.
pub fn npy(values: &[i32], side: usize) -> Vec<u8> {
    let header = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({side}, {side}), }}");
    let mut bytes = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:<117}\n").as_bytes()].concat();
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}
