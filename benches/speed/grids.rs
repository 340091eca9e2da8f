//! The whole program on large files: text against `numpy.loadtxt`, and `.npy` against `cat`.

use std::fmt::Write as _;
use std::process::Command;

use oorandom::Rand32;
use tempfile::NamedTempFile;

use crate::measure::{self, Cost, GRIDWALK, Sink, Target, report};

const TEXT_BYTES: usize = 100_000_000;
const TEXT_COLS: usize = 4096;
/// Prints the best time of `loadtxt` alone, without Python's start or NumPy's import.
const LOADTXT: &str = "import sys, timeit, numpy
path, dtype, delimiter = sys.argv[1:]
read = lambda: numpy.loadtxt(path, dtype=dtype, delimiter=delimiter.strip() or None)
print(min(timeit.repeat(read, number=1, repeat=2)))";

/// The default, then one.
const THREADS: [&[&str]; 2] = [&[], &["--threads", "1"]];

pub fn run(_long: bool) {
    // Each rises from one column to the next about three times in four, so paths stay alive.
    let small = |random: &mut Rand32, col: usize| 200 * col as i64 + i64::from(random.rand_range(0..600));
    let wide = |random: &mut Rand32, col| (small(random, col) - 400_000) * 9_999_999_999_999;
    text("integers to a million, spaces", "int32", " ", &small);
    text("signed 64-bit integers, commas", "int64", ",", &wide);
    text("decimals, commas", "float64", ",", &|random, col| small(random, col) as f64 / 100.0);
    npy();
}

fn text<T>(name: &str, dtype: &str, separator: &str, value: &dyn Fn(&mut Rand32, usize) -> T)
where
    T: PartialOrd + Copy + std::fmt::Display,
{
    let (mut random, mut values, mut text) = (Rand32::new(1), Vec::new(), String::new());
    while text.len() < TEXT_BYTES {
        for col in 0..TEXT_COLS {
            // The last column is a wall, so that no search can stop early.
            let is_last = col == TEXT_COLS - 1;
            values.push(value(&mut random, if is_last { 0 } else { col }));
            write!(text, "{}{}", values[values.len() - 1], if is_last { "\n" } else { separator })
                .expect("a string");
        }
    }
    let moves = most_moves(&values, TEXT_COLS);
    let file = saved(text.as_bytes());
    let [all, one] = THREADS.map(|threads| climb(&file, threads, moves));
    let name = format!("100 MB of {name}");
    report(&format!("{name}: whole process, ms"), all.seconds * 1e3, Target::None);
    let allowance = (text.len() + 8 * values.len()) as f64;
    report(
        &format!("{name}: peak memory ÷ (file + 8 a cell)"),
        all.peak_bytes as f64 / allowance,
        Target::AtMost(1.0),
    );
    if let Some(numpy) = loadtxt(&file, dtype, separator) {
        report(&format!("{name}: numpy.loadtxt ÷ whole process"), numpy / all.seconds, Target::AtLeast(4.0));
        report(&format!("{name}: numpy.loadtxt ÷ one thread"), numpy / one.seconds, Target::None);
    }
    if separator == " " {
        let list = format!("[[{}]]", text.trim_end().replace(' ', ",").replace('\n', "],["));
        let nested = climb(&saved(list.as_bytes()), &[], moves);
        report("the same as a nested list: whole process, ms", nested.seconds * 1e3, Target::None);
    }
}

fn npy() {
    const SIDE: usize = 8192;
    let values = crate::climb::alive(SIDE);
    let file = saved(&crate::climb::npy(&values, SIDE));
    let moves = most_moves(&values, SIDE);
    let [all, one] = THREADS.map(|threads| climb(&file, threads, moves).seconds);
    let cat = measure::process(5, "cat", &[file.path()], Sink::Null).seconds;
    report("8192x8192 i32 .npy: whole process, ms", all * 1e3, Target::None);
    report("8192x8192 i32 .npy: whole process ÷ cat", all / cat, Target::AtMost(3.0));
    report("8192x8192 i32 .npy: one thread ÷ cat", one / cat, Target::None);
}

fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("the grid is written");
    file
}

/// Checks the program's answer, and times it.
fn climb(file: &NamedTempFile, threads: &[&str], moves: usize) -> Cost {
    let args = [&["climb", file.path().to_str().expect("a plain path")], threads].concat();
    assert_eq!(String::from_utf8_lossy(&measure::output(GRIDWALK, &args)), format!("{moves}\n"));
    measure::process(5, GRIDWALK, &args, Sink::Null)
}

/// The forward climb by a plain sweep. Paths must reach the wall.
fn most_moves<T: PartialOrd>(values: &[T], cols: usize) -> usize {
    let rows = values.len() / cols;
    let mut alive = vec![true; rows];
    let moves = (1..cols).take_while(|&col| {
        let enters =
            |row: usize, from: usize| alive[from] && values[from * cols + col - 1] < values[row * cols + col];
        alive = (0..rows)
            .map(|row| (row.saturating_sub(1)..rows.min(row + 2)).any(|from| enters(row, from)))
            .collect();
        alive.contains(&true)
    });
    let moves = moves.count();
    assert_eq!(moves, cols - 2);
    moves
}

fn loadtxt(file: &NamedTempFile, dtype: &str, separator: &str) -> Option<f64> {
    let python = std::env::var("GRIDWALK_PYTHON").unwrap_or("python3".into());
    let imports = Command::new(&python).args(["-c", "import numpy"]).output();
    if !imports.is_ok_and(|output| output.status.success()) {
        println!("no baseline: {python} cannot import numpy; set GRIDWALK_PYTHON to a Python that can");
        return None;
    }
    let printed = measure::output(&python, &["-c", LOADTXT, file.path().to_str()?, dtype, separator]);
    Some(String::from_utf8_lossy(&printed).trim().parse().expect("seconds"))
}
