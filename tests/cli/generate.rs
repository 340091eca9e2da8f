use std::fs::read_to_string;

use crate::run::{run, run_args};

#[test]
fn a_puzzle_names_its_rules_in_every_text_format() {
    for board in [
        "10 --moves king",
        "6 --closed",
        "1x2 --moves wazir --difficulty easy",
        "2x1 --moves king --difficulty hard",
    ] {
        let puzzle = run(&format!("generate {board}"), "").answer();
        let solution = run("solve --unique", &puzzle).answer();
        for format in ["grid", "csv", "json"] {
            let written = run(&format!("generate {board} --format {format}"), "").answer();
            assert_eq!(run("solve --unique", written).answer(), solution, "{board} as {format}");
        }
    }
}

#[test]
fn list_finds_just_the_answer() {
    let puzzle = run("generate 6 --difficulty hard --seed 3", "").answer();
    assert_eq!(run("list -", &puzzle).answer(), run("solve", &puzzle).answer());
}

/// People keep seeds, so these must not change from one machine to another.
#[test]
fn a_seed_gives_the_same_puzzle_everywhere() {
    assert_eq!(
        run("generate 5 --moves king --difficulty hard --seed 1", "").answer(),
        "moves: king\n10  _  _ 25  _\n _ 12  _  _  _\n 7  _  _ 14  _\n 6  _  1  _  _\n 4  3  _ 18  _\n\n"
    );
    assert_eq!(
        run("generate 5 --seed 2", "").answer(),
        "moves: knight\n _  _ 15  _  7\n _  _  _ 25  _\n _  _  _  _  _\n _  _  _  _  _\n _  _  _  _  1\n\n"
    );
}

#[test]
fn several_puzzles_come_with_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let shape = "moves: king\n# _ _ _ #\n_ _ _ _ _\n_ _ 7 _ _\n# _ _ _ #\n";
    let generate = |puzzles: &str, answers: &str| {
        run_args(
            &["generate", "-", "--number", "3", "-o", &path(puzzles), "--solution", &path(answers)],
            shape,
        )
    };
    generate("puzzles.txt", "answers.txt").answer();
    let puzzles = read_to_string(path("puzzles.txt")).unwrap();
    assert_eq!((puzzles.matches("moves: king").count(), puzzles.matches('#').count()), (3, 12));
    assert_eq!(run("solve --unique", puzzles).answer(), read_to_string(path("answers.txt")).unwrap());
    generate("puzzles.svg", "answers.png").answer();
    assert!(read_to_string(path("puzzles.svg")).unwrap().contains("<svg"));
    assert!(std::fs::read(path("answers.png")).unwrap().starts_with(b"\x89PNG"));
    generate("same.txt", "./same.txt").fails(2, "same file");
}

#[test]
fn what_cannot_be_made_is_explained() {
    run("generate 4", "").fails(1, "no tour");
    run("generate 1x5 --moves wazir", "").fails(2, "too plain for a medium puzzle");
    run("generate 8 --format cells", "").fails(2, "use plain, grid, csv or json");
    run("generate 8 --number 0", "").fails(2, "--number");
    run("generate 8 --number -1", "").fails(2, "invalid value '-1' for '--number");
    run("generate 8 --seed -1", "").fails(2, "invalid value '-1' for '--seed");
    run("generate 8 --timeout 0", "").fails(3, "time limit");
    run("generate 100000 --moves king", "").fails(3, "memory");
}
