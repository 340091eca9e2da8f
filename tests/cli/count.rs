//! `gridwalk count`.

use std::fs;

use crate::run::{run, run_args};

fn answer(line: &str) -> String {
    run(line, "").answer()
}

#[test]
fn each_option_counts_what_list_prints() {
    for options in [
        "5",
        "5 --undirected",
        "5 --from a1 --to 2,2",
        "5x6 --closed",
        "5x6 --closed --undirected --from 2,2",
        "5x6 --closed --from 0,0 --to 1,2",
        "3 --moves king --to b2",
        "1 --undirected",
        "4",
    ] {
        let listed = answer(&format!("list {options} --json")).lines().count();
        assert_eq!(answer(&format!("count {options}")), format!("{listed}\n"), "{options}");
    }
}

#[test]
fn a_count_is_a_string_in_json() {
    assert_eq!(answer("count 6 --closed --undirected --json"), "{\"count\":\"9862\"}\n");
}

#[test]
fn zero_is_an_answer_and_comes_with_its_reason() {
    let run = run("count 1001 --closed", "");
    assert!(run.stderr.starts_with("no tour: "), "{}", run.stderr);
    assert_eq!(run.answer(), "0\n");
}

#[test]
fn a_long_board_ends_its_range_with_every_digit() {
    let count = answer("count 3x300");
    assert!(count.len() > 100);
    assert!(answer("count 3x290..300").ends_with(&format!("\n300 {count}")));
}

#[test]
fn by_start_prints_a_grid() {
    let grid = "304 0 56 0 304\n0 56 0 56 0\n56 0 64 0 56\n0 56 0 56 0\n304 0 56 0 304\n";
    assert_eq!(answer("count 5 --by-start"), grid);
    assert_eq!(answer("count 5 --by-start --format csv"), grid.replace(' ', ","));
    assert!(answer("count 5 --by-start --format grid").starts_with("304   0  56   0 304\n  0  56 "));
    let counts: Vec<u64> =
        answer("count 6 --by-start").split_whitespace().map(|count| count.parse().unwrap()).collect();
    assert_eq!((counts[0], counts.iter().sum()), (524_486, 6_637_920));
    assert_eq!(answer("count 2 --by-start"), "0 0\n0 0\n");
}

#[test]
fn by_start_can_be_a_heat_map() {
    let picture = answer("count 5 --by-start --format svg");
    assert!(picture.contains("<svg") && picture != answer("count 5 --by-start --moves wazir --format svg"));
}

#[test]
fn a_board_file_brings_its_holes_pins_and_moves() {
    let ring = "_ _ _\n_ # _\n_ _ _\n";
    assert_eq!(run("count -", ring).answer(), "16\n");
    assert_eq!(run("count - --by-start", ring).answer(), "2 2 2\n2 # 2\n2 2 2\n");
    let json = r#"{"by_start":[["2","2","2"],["2",null,"2"],["2","2","2"]]}"#;
    assert_eq!(run("count - --by-start --json", ring).answer().trim_end(), json);
    assert_eq!(run("count -", "moves: wazir\n1 _ _\n_ _ 4\n_ _ 9\n").answer(), "1\n");
}

#[test]
fn a_range_is_a_b_file() {
    assert_eq!(answer("count 5x5..8 --closed --undirected"), "5 0\n6 8\n7 0\n8 44202\n");
    assert_eq!(answer("count 3x4..3x5 --format csv"), "4,16\n5,0\n");
    assert_eq!(answer("count 5x6..6 --closed --undirected --json"), "{\"cols\":6,\"count\":\"8\"}\n");
}

#[test]
fn a_range_that_stops_early_keeps_its_lines_in_a_partial_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("b.txt");
    let args = ["count", "8x3..12", "--undirected", "--max-memory", "2M", "-o", file.to_str().unwrap()];
    run_args(&args, "").fails(3, "b.txt.partial");
    assert!(!file.exists());
    assert!(fs::read_to_string(folder.path().join("b.txt.partial")).unwrap().starts_with("3 396\n4 31088\n"));
}

#[test]
fn the_parts_add_up() {
    let share = |part| answer(&format!("count 6 --part {part}/5")).trim().parse::<u64>().unwrap();
    assert_eq!((1..=5).map(share).sum::<u64>(), 6_637_920);
}

#[test]
fn a_count_that_cannot_finish_gives_up() {
    run("count 20", "").fails(3, "of memory");
    run("count 1000000", "").fails(3, "of memory");
    run("count 8 --closed --max-memory 10M", "").fails(3, "the limit is 10.0 MiB");
    run("count 8 --timeout 0.1", "").fails(3, "time limit");
}

#[test]
fn bad_input_is_refused() {
    for (line, words) in [
        ("count 5x9..6", "runs backwards"),
        ("count 5..9", "such as 5x6..40"),
        ("count 5x6..", "such as 5x6..40"),
        ("count 5x6..6x9", "such as 5x6..40"),
        ("count 5x0..6", "no cells"),
        ("count 5x6..9 --from 0,7", "off 5x6"),
        ("count 5x6..9 --by-start", "one board"),
        ("count 5 --format chess", "for tours"),
        ("count 5 --format svg", "--by-start"),
        ("count 2000 --by-start", "at most"),
        ("count 5 --part 3/2", "no part 3"),
    ] {
        run(line, "").fails(2, words);
    }
}
