//! Large counts against an earlier release: in memory, in a work folder, in parts, and as forecast.

use std::fs;

use crate::measure::{Cost, GRIDWALK, Sink, Target, output, process, released, report};

const PARTS: u64 = 16;
/// For a whole count that takes only seconds.
const RUNS: usize = 5;

/// Each board with its published count, and whether it takes minutes.
const BOARDS: [(&str, u128, bool); 3] = [
    ("7x8 --undirected", 20_666_425_060_328, false),
    ("8 --closed --undirected", 13_267_364_410_532, false),
    ("8", 19_591_828_170_979_904, true),
];

/// A range, with the published count of its longest board.
const RANGE: (&str, u128) = ("7x4..16 --closed --undirected", 40_157_773_188_600_794_694_366_079_616);

pub fn run(long: bool) {
    let (tours, cost) = counted(RUNS, GRIDWALK, RANGE.0, &[]);
    assert_eq!(tours, RANGE.1);
    report_alone(RANGE.0, cost);
    let earlier = released();
    for (board, tours, is_slow) in BOARDS.into_iter().filter(|board| long || !board.2) {
        let checked = |program: &str, options: &[&str]| {
            // A second run in the same work folder would only read the answer.
            let runs = if is_slow || !options.is_empty() { 1 } else { RUNS };
            let (count, cost) = counted(runs, program, board, options);
            assert_eq!(count, tours, "{board} {options:?}");
            cost
        };
        let now = checked(GRIDWALK, &[]);
        report_alone(board, now);
        let Some(earlier) = &earlier else { continue };
        let then = checked(earlier, &[]);
        let compare = |label: &str, cost: Cost, time: Target, memory: Target| {
            report(
                &format!("{label}: ÷ the release's {:.1} s", then.seconds),
                cost.seconds / then.seconds,
                time,
            );
            let (bytes, before) = (cost.peak_bytes as f64, then.peak_bytes as f64);
            report(&format!("{label}: ÷ the release's {:.0} MB", before / 1e6), bytes / before, memory);
        };
        compare(&format!("count {board}"), now, Target::AtMost(0.5), Target::AtMost(1.0 / 3.0));
        if board.contains("closed") {
            let folder = tempfile::tempdir().expect("a scratch folder");
            let cost =
                checked(GRIDWALK, &["--max-memory", "150MB", "--work-dir", &folder.path().to_string_lossy()]);
            let memory = Target::AtMost(150e6 / then.peak_bytes as f64);
            compare("the same in 150 MB, with a work folder", cost, Target::AtMost(2.5), memory);
            let label = format!("the same in {PARTS} parts: all their time, and the most memory");
            compare(&label, in_parts(board, tours), Target::AtMost(2.0), Target::AtMost(1.0 / 6.0));
        }
    }
}

/// The last count that is printed, and the cost of them all.
fn counted(runs: usize, program: &str, board: &str, options: &[&str]) -> (u128, Cost) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("count.txt").to_string_lossy().into_owned();
    let words = ["count", "-o", &file].into_iter().chain(board.split(' ')).chain(options.iter().copied());
    let cost = process(runs, program, &words.collect::<Vec<_>>(), Sink::Null);
    let text = fs::read_to_string(&file).expect("the count was written");
    (text.split_whitespace().last().and_then(|count| count.parse().ok()).expect("a count"), cost)
}

fn in_parts(board: &str, tours: u128) -> Cost {
    let part = |number| counted(1, GRIDWALK, board, &["--part", &format!("{number}/{PARTS}")]);
    let (counts, costs): (Vec<u128>, Vec<Cost>) = (1..=PARTS).map(part).unzip();
    assert_eq!(counts.iter().sum::<u128>(), tours);
    let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0);
    Cost { seconds: costs.iter().map(|cost| cost.seconds).sum(), peak_bytes }
}

/// What a count cost, and how near its forecast was.
fn report_alone(board: &str, cost: Cost) {
    report(&format!("count {board}: seconds"), cost.seconds, Target::None);
    report(&format!("count {board}: peak MB"), cost.peak_bytes as f64 / 1e6, Target::None);
    let words: Vec<&str> = ["count", "--forecast"].into_iter().chain(board.split(' ')).collect();
    let forecast: serde_json::Value = serde_json::from_slice(&output(GRIDWALK, &words)).expect("JSON");
    for (figure, real) in [("seconds", cost.seconds), ("memory", cost.peak_bytes as f64)] {
        let ratio = forecast[figure].as_f64().expect("a figure") / real;
        let target = if ratio < 1.0 { Target::AtLeast(0.5) } else { Target::AtMost(2.0) };
        report(&format!("count {board}: forecast {figure} ÷ real"), ratio, target);
    }
}
