//! `check` of a large tour, against counting the words of its file.

use crate::measure::{GRIDWALK, Sink, Target, output, process, report};

const SIDE: usize = 3000;

pub fn run(_long: bool) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("tour.txt");
    let file = file.to_str().expect("the folder has a plain name");
    for (format, target) in [("plain", Target::AtMost(2.0)), ("cells", Target::None), ("json", Target::None)]
    {
        output(GRIDWALK, &["tour", &SIDE.to_string(), "--closed", "--format", format, "-o", file]);
        assert_eq!(output(GRIDWALK, &["check", file]), b"valid closed\n");
        let words = process(3, "wc", &["-w", file], Sink::Null);
        let check = process(3, GRIDWALK, &["check", file], Sink::Null);
        let label = format!("check of {SIDE}x{SIDE}, {format}");
        report(&format!("{label}: seconds"), check.seconds, Target::None);
        report(&format!("{label}: its time ÷ that of wc -w"), check.seconds / words.seconds, target);
    }
}
