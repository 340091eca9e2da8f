//! Small puzzles are too easy to need most of the rules, so these tests use mid-size boards.

use super::*;
use crate::tour::graph::Graph;
use crate::tour::solve::{Verdict, below, reasons, search_one, solve};
use crate::tour::{Problem, Setup, obstacle};
use crate::{Board, Cell};

/// A random tour, and a problem that pins its opening and a few later steps.
fn pinned_tour(
    shapes: &[(&str, &str)],
    seed: usize,
    random: &mut Rand32,
) -> Option<(Vec<Cell>, Setup, Vec<usize>)> {
    let (size, moves) = shapes[seed % shapes.len()];
    let board: Board = size.parse().unwrap();
    let holes = if seed.is_multiple_of(3) { &[(2, 2), (2, 3)][..] } else { &[] };
    let board = board.with_holes(holes.iter().copied().map(Cell::from)).unwrap();
    let blank = Setup::new(board).moves(moves.parse().unwrap()).closed(seed.is_multiple_of(7));
    let tour =
        search_one(&blank.clone().build().ok()?, Some(seed as u64), &Budget::new()).unwrap().found()?;
    let path: Vec<Cell> = tour.cells().collect();
    let opening = below(random, path.len() / 2);
    let slots = (0..opening).chain((0..2 + seed % 5).map(|_| below(random, path.len()))).collect();
    Some((path, blank, slots))
}

/// Whether the search finds a tour: by walking alone, or deciding owners first.
fn has_tour(problem: &Problem, by_owners: bool) -> Option<bool> {
    let budget = Budget::new();
    let graph = Graph::new(problem.terms(), &budget).unwrap();
    let chain = Chain::new(&graph, problem.terms());
    let is_faulty = obstacle(problem).is_some() || reasons::plain_fault(&chain, &budget).unwrap().is_some();
    let mut search =
        TerritorySearch::new(&chain, 1, &budget).filter(|_| !is_faulty && chain.gaps().len() > 1)?;
    search.owners_due = if by_owners { 0 } else { u64::MAX };
    let mut found = Found::new(&chain, 1);
    assert!(search.search(&mut found, u64::MAX, &budget).unwrap());
    for path in found.paths() {
        let cells: Vec<Cell> = path.iter().map(|&id| graph.cell(id)).collect();
        assert!(crate::tour::solve::tests::is_solution(problem, &cells), "{problem:?}");
    }
    Some(found.is_full())
}

#[test]
fn a_known_tour_is_never_ruled_out() {
    let shapes = [("8", "king"), ("8x9", "wazir"), ("8", "knight"), ("7", "hex"), ("4x32", "wazir")];
    let (random, mut tried) = (&mut Rand32::new(3), 0);
    for seed in 0..500 {
        let Some((path, blank, slots)) = pinned_tour(&shapes, seed, random) else { continue };
        let problem =
            slots.iter().fold(blank, |setup, &slot| setup.pin(slot + 1, path[slot])).build().unwrap();
        let answer = has_tour(&problem, seed % 2 == 0);
        assert_ne!(answer, Some(false), "{problem:?}");
        tried += usize::from(answer.is_some());
    }
    assert!(tried > 300, "{tried}");
}

#[test]
fn answers_match_the_other_engines_when_a_pin_is_moved() {
    let shapes = [("5x6", "king"), ("6x7", "wazir"), ("6", "knight"), ("6", "hex"), ("4x10", "wazir")];
    let (random, mut answers) = (&mut Rand32::new(4), [0; 2]);
    for seed in 0..1500 {
        let Some((path, blank, mut slots)) = pinned_tour(&shapes, seed, random) else { continue };
        let moved = slots.pop().unwrap();
        let setup = slots.iter().fold(blank, |setup, &slot| setup.pin(slot + 1, path[slot]));
        let Ok(problem) = setup.pin(moved + 1, path[(moved + 2 + 2 * below(random, 4)) % path.len()]).build()
        else {
            continue;
        };
        let Some(answer) = has_tour(&problem, false) else { continue };
        assert_eq!(
            answer,
            !matches!(solve(&problem, &Budget::new()).unwrap(), Verdict::Impossible(_)),
            "{problem:?}"
        );
        assert_eq!(has_tour(&problem, true), Some(answer), "{problem:?}");
        answers[usize::from(answer)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}
