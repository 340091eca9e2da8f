//! One tour: huge boards against `seq`, and small ones against the program's own start.

use gridwalk::tour::{Setup, find};
use gridwalk::{Budget, Cell};

use crate::measure::{Cost, GRIDWALK, Sink, Target, process, report};

const CELLS: f64 = 1e8;

/// The largest boards, the narrowest, and the requests that take the builder longest.
const SMALL_REQUESTS: [&str; 10] = [
    "100",
    "100 --closed --seed 1",
    "99x97 --from 50,50 --to 51,51 --seed 2",
    "97x93 --from 94,2 --to 92,56 --seed 3 --json",
    "3x100 --from 1,2 --to 2,0",
    "100x4 --from 50,0 --to 50,3",
    "5x99 --from 2,50 --to 1,51",
    "91x94 --moves king --seed 4",
    "97x71 --moves wazir --from 17,67 --to 94,0 --seed 5",
    "15 --seed 6",
];

pub fn run(_long: bool) {
    check("10000", None);
    check("9999x10001", Some([Cell::new(3000, 4000), Cell::new(7001, 5001)]));

    let seq = process(3, "seq", &["100000000"], Sink::Null);
    let plain = timed(3, "10000");
    report("tour 10000: seconds", plain.seconds, Target::None);
    report("tour 10000: time ÷ seq 100000000", plain.seconds / seq.seconds, Target::AtMost(2.0));
    report("tour 10000: bytes a cell", plain.peak_bytes as f64 / CELLS, Target::AtMost(5.0));
    let cells = timed(3, "10000 --format cells");
    report("tour 10000 --format cells: seconds", cells.seconds, Target::None);
    report("tour 10000 --format cells: bytes a cell", cells.peak_bytes as f64 / CELLS, Target::AtMost(2.0));
    let ends = timed(3, "9999x10001 --from 3000,4000 --to 7001,5001");
    report(
        "tour 9999x10001 between inner cells: time ÷ tour 10000",
        ends.seconds / plain.seconds,
        Target::AtMost(1.5),
    );
    report(
        "tour 10000: time ÷ tour 3162, a tenth of the cells",
        plain.seconds / timed(3, "3162").seconds,
        Target::None,
    );
    report(
        "tour 5x1000000 between inner cells: seconds",
        timed(3, "5x1000000 --from 2,300000 --to 1,700000").seconds,
        Target::None,
    );

    let start = process(20, GRIDWALK, &["--version"], Sink::Null);
    let slowest = SMALL_REQUESTS.iter().map(|request| timed(20, request).seconds).fold(0.0, f64::max);
    report(
        "tour up to 100x100, slowest of 10 requests: time ÷ --version",
        slowest / start.seconds,
        Target::AtMost(10.0),
    );
}

fn timed(runs: usize, request: &str) -> Cost {
    let args: Vec<&str> = ["tour"].into_iter().chain(request.split(' ')).collect();
    process(runs, GRIDWALK, &args, Sink::Null)
}

/// Checks every step of a timed tour.
fn check(size: &str, ends: Option<[Cell; 2]>) {
    let setup = Setup::new(size.parse().unwrap());
    let setup = ends.into_iter().fold(setup, |setup, [start, end]| setup.start(start).end(end));
    let tour = find(&setup.build().unwrap(), None, &Budget::new()).unwrap().found().expect("there is a tour");
    let (numbers, cols) = (tour.numbers(), tour.board().cols());
    assert_eq!(tour.cells().count(), numbers.len());
    assert!(
        (1..)
            .zip(tour.cells())
            .all(|(step, cell)| cell.col < cols && numbers[cell.row * cols + cell.col] == step)
    );
    let is_leap = |(from, to): (Cell, Cell)| from.row.abs_diff(to.row) * from.col.abs_diff(to.col) == 2;
    assert!(tour.cells().zip(tour.cells().skip(1)).all(is_leap));
    assert!(ends.is_none_or(|ends| [tour.cells().next(), tour.cells().last()] == ends.map(Some)));
}
