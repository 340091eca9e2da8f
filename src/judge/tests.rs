//! The judge's logic, on programs that are closures. tests/judge has real ones.

use std::ops::ControlFlow;

use super::boards::{Start, as_listed};
use super::climbs::Matrix;
use super::mistake::Prediction;
use super::tour_lists::tours;
use super::*;
use crate::{Cell, Error};

struct Closure<F>(F);

impl<F: Fn(&Input) -> Run> Runner for Closure<F> {
    fn run(
        &mut self,
        inputs: &[&Input],
        _: f64,
        each: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let _ = inputs.iter().try_for_each(|input| each(self.0(input)));
        Ok(())
    }
}

fn printing(output: impl ToString) -> Run {
    let mut capture = Capture::default();
    capture.push(output.to_string().as_bytes());
    capture.into_run(Ending::Finished, 0.001)
}

fn exercise(name: &str) -> &'static Exercise {
    Exercise::named(name).unwrap()
}

fn judged(name: &str, program: impl Fn(&Input) -> Run) -> Report {
    judge(exercise(name), &mut Closure(program), 1.0).unwrap()
}

fn pasted(name: &str, input: &str, output: &str) -> Report {
    saved(exercise(name), input.as_bytes(), output.as_bytes()).unwrap()
}

/// `max-moves`, column by column, where `allows` may forbid a move to a row.
fn max_moves(input: &Input, starts: usize, allows: fn(usize) -> bool) -> usize {
    let matrix = Matrix::of(input);
    let mut reached: Vec<bool> = (0..matrix.rows).map(|row| row < starts).collect();
    for col in 1..matrix.cols {
        let is_reached = |row: usize| {
            let rises = |from| matrix.at(Cell::new(from, col - 1)) < matrix.at(Cell::new(row, col));
            allows(row)
                && (row.saturating_sub(1)..matrix.rows.min(row + 2)).any(|from| reached[from] && rises(from))
        };
        reached = (0..matrix.rows).map(is_reached).collect();
        if !reached.contains(&true) {
            return col - 1;
        }
    }
    matrix.cols - 1
}

#[test]
fn every_test_is_within_its_limits_and_its_own_answer_is_accepted() {
    for exercise in EXERCISES {
        for case in exercise.cases() {
            assert_eq!(exercise.rules.read(case.input.text()).unwrap(), case.input);
        }
        let report = judged(exercise.name, |input| printing(exercise.rules.answer(input)));
        assert_eq!((report.verdict, report.passed), (Verdict::Accepted, exercise.cases().len()));
    }
    assert_eq!(
        judged("max-moves", |input| printing(max_moves(input, 1000, |_| true))).verdict,
        Verdict::Accepted
    );
}

#[test]
fn the_statements_give_the_answers_to_their_samples() {
    for exercise in EXERCISES.iter().filter(|exercise| exercise.function.is_some()) {
        let answer = &exercise.cases().next().unwrap().expected;
        assert!(exercise.statement.contains(&format!("Here it is {answer}:")), "{}", exercise.name);
    }
}

#[test]
fn each_model_of_a_climb_fails_several_tests_and_is_told_from_the_others() {
    for name in ["max-moves", "longest-path"] {
        let (case, run) = (exercise(name).cases().next().unwrap(), printing(""));
        for (number, model) in exercise(name).rules.models((case, &run), &[]).iter().enumerate() {
            // The many orders of a greedy search are alike, and a sample of them will do.
            if number > 24 && number % 7 != 0 {
                continue;
            }
            // The tests are large, and their answers are known already.
            let predict = |input: &Input| match exercise(name).cases().find(|case| case.input == *input) {
                Some(case) => model.predict(case),
                None => model.predict(&exercise(name).case(input.clone())),
            };
            let report = judged(name, |input| match predict(input).unwrap() {
                Prediction::Prints(output) | Prediction::PrintsOrCrashes(output) => printing(output),
                Prediction::NeverEnds => Run { ending: Ending::Crashed(Crash::default()), ..printing("") },
            });
            assert_eq!(report.mistake(), Some(model.name), "{name}, model {number}");
            assert!(report.passed + 2 <= report.tests, "{name}, model {number}");
            let input = report.failure.unwrap().input;
            assert!(input.split_whitespace().count() <= 2 + 9, "{name}, model {number}: {input}");
        }
    }
}

#[test]
fn a_mistake_without_a_model_is_shrunk_and_not_named() {
    let failure =
        judged("max-moves", |input| printing(max_moves(input, 1000, |row| row > 0))).failure.unwrap();
    assert_eq!((failure.input.as_str(), failure.mistake), ("2 2\n1 2\n1 1\n", None));
    assert_eq!(failure.picture, "[1][2]\n 1  1 ");

    let failure = judged("max-moves", |input| printing(max_moves(input, 200, |_| true))).failure.unwrap();
    assert!(failure.input.starts_with("201 2\n"), "{}", &failure.input[..20]);
    assert_eq!(failure.mistake, None);
}

#[test]
fn one_stray_answer_undoes_a_diagnosis() {
    let counts_cells = |input: &Input| max_moves(input, 1000, |_| true) + 1;
    assert_eq!(judged("max-moves", |input| printing(counts_cells(input))).mistake(), Some("counts-cells"));
    let nearly = |input: &Input| printing(counts_cells(input).min(999));
    assert_eq!(judged("max-moves", nearly).mistake(), None);
}

#[test]
fn a_time_is_held_against_a_program_only_beside_its_twin() {
    let cases: Vec<&Case> = exercise("max-moves").cases().collect();
    let taking = |from_end: usize, seconds: f64, ending: Ending| {
        judged("max-moves", |input| match printing(max_moves(input, 1000, |_| true)) {
            run if *input == cases[cases.len() - from_end].input => {
                Run { seconds, ending: ending.clone(), ..run }
            }
            run => run,
        })
    };
    let outcome = |report: Report| (report.verdict, report.mistake());
    assert_eq!(outcome(taking(1, 0.1, Ending::Finished)), (Verdict::Slow, Some("no-memo")));
    assert_eq!(outcome(taking(1, 0.01, Ending::Finished)), (Verdict::Accepted, None));
    assert_eq!(outcome(taking(2, 0.9, Ending::Finished)), (Verdict::Accepted, None));
    assert_eq!(outcome(taking(2, 1.0, Ending::Slow)), (Verdict::Slow, None));
    assert_eq!(outcome(taking(3, 1.0, Ending::Slow)), (Verdict::Slow, Some("no-memo")));
}

#[test]
fn a_pasted_list_of_tours_is_diagnosed() {
    let start = Start { n: 5, cell: Cell::new(2, 0) };
    let all = as_listed(tours(start));
    let mistake = |output: &str| pasted("knights-tour", "5 2 0", output).mistake();
    assert_eq!(pasted("knights-tour", "5\r\n2\r\n0", &all.replace(" \n", "\r\n")).verdict, Verdict::Accepted);
    assert_eq!(mistake(""), Some("no-tours"));
    assert_eq!(mistake(&as_listed(tours(start.swapped()))), Some("row-col-swapped"));
    assert_eq!(mistake(&as_listed(tours(Start { n: 5, cell: Cell::new(4, 4) }))), Some("ignores-input"));
    assert_eq!(mistake(&as_listed(tours(start).into_iter().rev())), Some("move-order"));
    assert_eq!(mistake(&all.replace("25", "0")), Some("last-step-unwritten"));
    assert_eq!(mistake(&format!("Size? {all}56 tours")), Some("extra-output"));
    assert_eq!(mistake(&all.replace("\n\n", "\n")), Some("layout"));
    assert_eq!(mistake(&all.replace(' ', ",\t")), Some("layout"));
    assert_eq!(mistake(&all.repeat(2)), None);
    assert_eq!(mistake(&as_listed(tours(start).into_iter().skip(1))), None);

    let failure =
        pasted("knights-tour", "5 2 0", &as_listed(tours(start).into_iter().take(1))).failure.unwrap();
    assert!(failure.advice.starts_with("You print 1 of the 56 tours."));
    let Parting { path, tour, theirs } = failure.parting.unwrap();
    let [first, second] = [0, 1].map(|tour| tours(start).swap_remove(tour));
    let step_on = |board: &[u32], cell: &Cell| board[cell.row * 5 + cell.col] as usize;
    assert_eq!((tour, theirs), (2, None));
    assert!(path.iter().zip(1..).all(|(cell, step)| step_on(&second, cell) == step));
    assert!(path.iter().zip(1..).all(|(cell, step)| (step_on(&first, cell) == step) == (step < path.len())));
}

#[test]
fn any_tour_from_the_start_answers_one_tour() {
    let verdict = |input, output: &str| pasted("one-tour", input, output).verdict;
    for tour in tours(Start { n: 5, cell: Cell::new(0, 2) }) {
        assert_eq!(verdict("5 0 2", &as_listed([tour.clone()]).replace(' ', "  ")), Verdict::Accepted);
        assert_eq!(verdict("5 0 0", &as_listed([tour.clone()])), Verdict::Wrong);
        assert_eq!(
            verdict("5 0 2", &as_listed([tour.iter().map(|step| step - 1).collect()])),
            Verdict::Wrong
        );
        assert_eq!(
            verdict("5 0 2", &as_listed([tour.iter().map(|step| 26 - step).collect()])),
            Verdict::Wrong
        );
    }
    assert_eq!([verdict("5 0 1", "none"), verdict("5 0 2", "none")], [Verdict::Accepted, Verdict::Wrong]);
}

#[test]
fn output_is_kept_within_bounds_and_shown_harmlessly() {
    let mut capture = Capture::default();
    for _ in 0..300_000 {
        capture.push(b"at 1 2\n1 2 3\nat");
    }
    capture.push(b"\n1 2 3 4 5");
    let run = capture.into_run(Ending::Finished, 0.0);
    assert!(run.is_abridged && run.output.len() < 2_200_000 && run.output.ends_with("\n1 2 3 4 5"));

    let report = pasted("max-moves", "[[1,2],[3,4]]", "\u{1b}[2J\u{202e}1");
    assert!(report.to_text().contains(r"\u{1b}[2J\u{202e}1"), "{}", report.to_text());
}

#[test]
fn a_saved_input_outside_the_exercise_is_refused() {
    for (name, input, words) in [
        ("knights-tour", "8 0 0", "up to 5x5"),
        ("max-moves", "2 2\n1 2 3", "that many values"),
        ("max-moves", "[[1,2],[3]]", "row 1"),
        ("max-moves", "[[1,2],[3,0]]", "from 1 to 1000000"),
        ("longest-path", "[]", "0x0"),
    ] {
        let error = saved(exercise(name), input.as_bytes(), b"").unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
