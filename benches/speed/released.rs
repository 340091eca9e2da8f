//! This program against an earlier release, named in `GRIDWALK_RELEASED`, on the same jobs.

use std::fmt::Write;

use oorandom::Rand32;

use crate::climb::{alive, npy};
use crate::measure::{GRIDWALK, Sink, Target, output, process, released, report};

const NO_SLOWER: f64 = 1.1;
/// 1.7 times as fast.
const LISTING: f64 = 0.588;

/// Each job, and the most that its time may be over the release's. A word in capitals is a file.
const JOBS: [(&str, f64); 23] = [
    ("list 6 --from 0,0", LISTING),
    ("list 6 --from 0,0 -o /dev/null", LISTING),
    ("list 8 --from 0,0 --limit 1000000", NO_SLOWER),
    ("list 6 --from 2,2 --json", NO_SLOWER),
    ("list 50 --from 0,0 --limit 1", NO_SLOWER),
    ("list 5 --from 0,0 --engine textbook", NO_SLOWER),
    ("tour 3000", NO_SLOWER),
    ("tour 1500 --engine warnsdorff --moves king", NO_SLOWER),
    ("tour 100 --moves 0,3+2,2 --seed 1", NO_SLOWER),
    ("count 7x8 --closed", NO_SLOWER),
    ("count 6x7", NO_SLOWER),
    ("count 3x1000", NO_SLOWER),
    ("count 6 --by-start", NO_SLOWER),
    ("generate 10 --moves king --difficulty hard --seed 1 --number 10", NO_SLOWER),
    ("generate 8 --difficulty hard --seed 1 --number 5", NO_SLOWER),
    ("solve PUZZLES", NO_SLOWER),
    ("check TOUR", NO_SLOWER),
    ("check TOURS", NO_SLOWER),
    ("climb INTEGERS", NO_SLOWER),
    ("climb DECIMALS", NO_SLOWER),
    ("climb NPY", NO_SLOWER),
    ("climb NPY --moves wazir", NO_SLOWER),
    ("climb NPY --moves knight --count --mod 97", NO_SLOWER),
];

pub fn run(_long: bool) {
    let Some(earlier) = released() else { return };
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (name, bytes) in files() {
        std::fs::write(folder.path().join(name), bytes).expect("the file is written");
    }
    let word = |word: &str| match folder.path().join(word) {
        file if file.is_file() => file.into_os_string(),
        _ => word.into(),
    };
    for (job, most) in JOBS {
        let args: Vec<_> = job.split(' ').map(word).collect();
        assert!(output(GRIDWALK, &args) == output(&earlier, &args), "{job} prints something else");
        // Taking turns spreads any drift of the machine over both.
        let turn = |_| [GRIDWALK, &earlier].map(|program| process(1, program, &args, Sink::Pipe).seconds);
        let [now, then] =
            (0..15).map(turn).fold([f64::MAX; 2], |best, next| [0, 1].map(|at| best[at].min(next[at])));
        report(&format!("{job}: ÷ {then:.3} s"), now / then, Target::AtMost(most));
    }
}

fn files() -> [(&'static str, Vec<u8>); 6] {
    let printed = |job: &str| output(GRIDWALK, &job.split(' ').collect::<Vec<_>>());
    let text = |number: &mut dyn FnMut(i32) -> f64| {
        let mut text = String::new();
        for (index, value) in (1..).zip(alive(2048)) {
            write!(text, "{}{}", number(value), if index % 2048 == 0 { '\n' } else { ' ' })
                .expect("it is a string");
        }
        text.into_bytes()
    };
    let mut random = Rand32::new(1);
    [
        ("PUZZLES", printed("generate 10 --moves king --seed 1 --number 200")),
        ("TOUR", printed("tour 2000")),
        ("TOURS", printed("list 6 --from 2,2")),
        ("INTEGERS", text(&mut f64::from)),
        ("DECIMALS", text(&mut |value| f64::from(value) + f64::from(random.rand_range(0..64)) / 64.0)),
        ("NPY", npy(&alive(2048), 2048)),
    ]
}
