//! `gridwalk list`.

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;

use gridwalk::tour::{self, Part, Setup};
use gridwalk::{Board, Budget, Cell};
use sha2::{Digest, Sha256};

use crate::measure::{GRIDWALK, Sink, Target, best_of, output, process, report};

/// Of the 524,486 tours of 6×6 from a corner, as the plain recursion prints them.
const SIX_SHA256: &str = "5bab697a00e48ed1afb86170f0585bbb28943858054dcab6fc9fc2e2ab46fe72";
const THREADS: [(&str, &[&str]); 2] = [("default threads", &[]), ("one thread", &["--threads", "1"])];

pub fn run(long: bool) {
    six_by_six(long);
    eight_by_eight();
    first_tours();
    parts();
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The target holds for the default threads alone.
fn aim(threads: &[&str], target: Target) -> Target {
    if threads.is_empty() { target } else { Target::None }
}

fn six_by_six(long: bool) {
    let job = ["list", "6", "--from", "0,0"];
    let textbook = long.then(|| {
        let (seconds, text) =
            best_of(1, || output(GRIDWALK, &[&job[..], &["--engine", "textbook"]].concat()));
        assert_eq!(sha256(&text), SIX_SHA256);
        report("list 6 --from 0,0, textbook: seconds", seconds, Target::None);
        seconds
    });
    for (name, threads) in THREADS {
        let args = [&job, threads].concat();
        assert_eq!(sha256(&output(GRIDWALK, &args)), SIX_SHA256);
        let cost = process(7, GRIDWALK, &args, Sink::Pipe);
        report(&format!("list 6 --from 0,0, {name}: seconds"), cost.seconds, Target::None);
        report(&format!("list 6 --from 0,0, {name}: MB"), cost.peak_bytes as f64 / 1e6, Target::AtMost(64.0));
        if let Some(textbook) = textbook {
            let label = format!("list 6 --from 0,0, {name}: textbook ÷ tuned");
            report(&label, textbook / cost.seconds, aim(threads, Target::AtLeast(3000.0)));
        }
    }
}

fn eight_by_eight() {
    let job = ["list", "8", "--from", "0,0", "--limit", "5000000"];
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("tours.txt");
    let name = file.to_str().expect("a plain path");
    output(GRIDWALK, &[&job[..], &["-o", name]].concat());
    assert_eq!(
        count_tours_in_order(BufReader::new(std::fs::File::open(name).expect("the listing"))),
        5_000_000
    );
    let cat = process(3, "cat", &[name], Sink::Pipe).seconds;
    report("cat of 5,000,000 8x8 tours into a pipe: seconds", cat, Target::None);
    for (label, threads) in THREADS {
        let ratio = process(3, GRIDWALK, &[&job, threads].concat(), Sink::Pipe).seconds / cat;
        report(
            &format!("list 8 --from 0,0 --limit 5000000, {label}: time ÷ cat's"),
            ratio,
            aim(threads, Target::AtMost(4.0)),
        );
    }
}

/// Asserts that each board is a tour, and comes after the one before in move order.
fn count_tours_in_order(mut text: impl BufRead) -> usize {
    let knight = gridwalk::Moves::knight();
    let (mut board, mut previous, mut tours) = ([0; 192], [0; 63], 0);
    while text.read_exact(&mut board).is_ok() {
        let mut path = [None; 64];
        let words = board.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        for (index, word) in (0..).zip(words) {
            let step = word.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'));
            path[step - 1] = Some((index / 8, index % 8));
        }
        let path: [(i32, i32); 64] = path.map(|cell| cell.expect("every step"));
        let ranks: [usize; 63] = std::array::from_fn(|step| {
            let leap = (path[step + 1].0 - path[step].0, path[step + 1].1 - path[step].1);
            knight.steps().iter().position(|&known| known == leap).expect("a knight's move")
        });
        assert!(ranks > previous);
        (previous, tours) = (ranks, tours + 1);
    }
    tours
}

/// The seconds and placements that the first tour takes.
fn first_tour(side: usize, start: Cell) -> (f64, u64) {
    let problem =
        Setup::new(Board::new(side, side).expect("a board")).start(start).build().expect("a problem");
    let (budget, mut first) = (Budget::new(), None);
    let (seconds, _) = best_of(1, || {
        tour::list(&problem, Part::WHOLE, &budget, |tour| {
            first = Some(tour.clone());
            ControlFlow::Break(())
        })
    });
    let claim = tour::Claim::from_cells(first.expect("a tour").cells()).expect("a claim");
    assert!(matches!(tour::verify(&claim, &problem, &Budget::new()), Ok(tour::Check::Valid(_))));
    (seconds, budget.progress().placements)
}

fn first_tours() {
    let most = Board::new(8, 8).expect("a board").cells().map(|start| first_tour(8, start).1).max();
    report(
        "first 8x8 tour, worst of 64 starts: placements",
        most.unwrap_or(0) as f64,
        Target::AtMost(9999.0),
    );
    let from_corner = |side| first_tour(side, Cell::new(0, 0)).0;
    for largest in [14, 50] {
        let slowest = (5..=largest).map(from_corner).fold(0.0, f64::max);
        report(
            &format!("first tour from a corner, slowest of 5x5 to {largest}x{largest}: seconds"),
            slowest,
            Target::None,
        );
    }
    report("first tour from a corner, 100x100: seconds", from_corner(100), Target::None);
}

fn parts() {
    let one_part = |number: usize| {
        let args = ["list", "6", "--threads", "1", "--format", "chess", "--part", &format!("{number}/16")]
            .map(String::from);
        let tours = output(GRIDWALK, &args).iter().filter(|&&byte| byte == b'\n').count();
        [tours as f64, process(1, GRIDWALK, &args, Sink::Null).seconds]
    };
    let parts: Vec<[f64; 2]> = (1..=16).map(one_part).collect();
    assert_eq!(parts.iter().map(|part| part[0]).sum::<f64>(), 6_637_920.0);
    for (index, name) in ["tours", "time"].into_iter().enumerate() {
        let figures = || parts.iter().map(|part| part[index]);
        let ratio = figures().fold(0.0, f64::max) * 16.0 / figures().sum::<f64>();
        report(&format!("list 6 in 16 parts, {name}: largest ÷ mean"), ratio, Target::AtMost(2.0));
    }
}
