use std::ops::ControlFlow;

use super::constraints::Constraints;
use super::solver_fallback::SolverFallback;
use super::*;
use crate::textbook;
use crate::tour::{Setup, mixes};

const MOST_COMPARED: usize = 3000;

fn collector(paths: &mut Vec<Vec<Cell>>, most: usize) -> impl FnMut(&Tour) -> ControlFlow<()> + Send {
    move |tour| {
        paths.push(tour.cells().collect());
        if paths.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn tuned(problem: &Problem, part: Part, budget: &Budget, most: usize) -> Vec<Vec<Cell>> {
    let mut paths = Vec::new();
    let outcome = list(problem, part, budget, collector(&mut paths, most)).unwrap();
    assert!(!matches!(outcome, Outcome::GaveUp(_)));
    paths
}

fn plain(problem: &Problem, most: usize) -> Vec<Vec<Cell>> {
    let mut paths = Vec::new();
    let _ = textbook::list_tours(problem, &Budget::new(), collector(&mut paths, most)).unwrap();
    paths
}

fn setup(size: &str, moves: &str) -> Setup {
    Setup::new(size.parse().unwrap()).moves(moves.parse().unwrap())
}

fn first(problem: &Problem, budget: &Budget) -> Vec<Cell> {
    let path = tuned(problem, Part::WHOLE, budget, 1).pop().expect("a tour");
    let mut sorted = path.clone();
    sorted.sort();
    assert!(sorted.into_iter().eq(problem.board().cells()));
    assert!(path.array_windows().all(|&[a, b]| problem.moves().joins(a, b)));
    path
}

fn in_parts(problem: &Problem, parts: u64) -> Vec<Vec<Cell>> {
    let part = |number| tuned(problem, Part::new(number, parts).unwrap(), &Budget::new(), usize::MAX);
    (1..=parts).flat_map(part).collect()
}

#[test]
fn every_mix_of_rules_agrees_with_plain_search() {
    let mut with_tours = 0;
    for (case, problem) in mixes::problems(1, 1500).enumerate() {
        let expected = mixes::plain_tours(&problem);
        with_tours += usize::from(!expected.is_empty());
        let budget = Budget::new().with_threads(1 + case % 3);
        assert!(tuned(&problem, Part::WHOLE, &budget, usize::MAX) == expected, "{problem:?}");
        assert!(plain(&problem, usize::MAX) == expected, "textbook: {problem:?}");
        assert!(case % 3 > 0 || in_parts(&problem, 2 + case as u64 % 4) == expected, "parts: {problem:?}");
        assert_eq!(problem.to_setup().build().unwrap(), problem);
    }
    assert!(with_tours > 750, "only {with_tours} of the problems have tours");
}

/// These have more openings than the sample that places the borders, so it has to be thinned.
#[test]
fn parts_of_mid_size_boards_share_no_tour() {
    let named = [
        (setup("4x9", "knight").start((0, 4)), 8),
        (setup("5x7", "knight").start((0, 6)).end((2, 0)), 8),
        (setup("3x14", "knight").start((1, 3)), 16),
    ];
    let mut random = oorandom::Rand32::new(2);
    let drawn = (0..24).map(|case| {
        let (size, moves) =
            [("4x9", "knight"), ("5x6", "knight"), ("6x6", "wazir"), ("4x4", "king")][case % 4];
        let setup = setup(size, moves);
        let start = setup.board().cell_at(random.rand_range(0..setup.board().area() as u32) as usize);
        (setup.start(start), random.rand_range(2..9).into())
    });
    for (setup, parts) in named.into_iter().chain(drawn) {
        let problem = setup.build().unwrap();
        let whole = tuned(&problem, Part::WHOLE, &Budget::new(), usize::MAX);
        assert!(in_parts(&problem, parts) == whole, "{parts} parts of {problem:?}");
    }
}

/// The fallback is called in only once a search stalls, so here it is asked about every short opening.
#[test]
fn the_solver_fallback_allows_just_the_openings_of_tours() {
    let (budget, mut refused) = (Budget::new(), 0);
    for problem in mixes::problems(3, 150) {
        let problem = problem.to_setup().undirected(false).build().unwrap();
        let (tours, constraints) =
            (plain(&problem, usize::MAX), Constraints::new(&problem, &budget).unwrap());
        let (graph, mut solver) = (&constraints.graph, SolverFallback::default());
        let mut openings: Vec<Vec<u32>> = vec![Vec::new()];
        while let Some(opening) = openings.pop() {
            let cells: Vec<Cell> = opening.iter().map(|&id| graph.cell(id)).collect();
            let is_allowed = solver.allows(&constraints, &opening, &budget).unwrap();
            assert_eq!(
                is_allowed,
                tours.iter().any(|tour| tour.starts_with(&cells)),
                "{cells:?} of {problem:?}"
            );
            refused += usize::from(!is_allowed);
            let onward =
                opening.last().map_or(graph.ids().take(3).collect(), |&id| graph.neighbours(id).to_vec());
            let is_open = |id: &u32| !opening.contains(id) && constraints.allows(opening.len(), *id);
            if is_allowed && opening.len() < 3.min(graph.len()) {
                openings.extend(onward.into_iter().filter(is_open).map(|id| [&opening[..], &[id]].concat()));
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn totals_match_the_oeis() {
    // A001230, A175855, A070030, A169696, A079137, A083386, A140519, A003763 and A120443.
    for (size, moves, closed, tours) in [
        ("6", "knight", true, 9862),
        ("5x8", "knight", true, 44202),
        ("3x12", "knight", true, 176),
        ("3x12", "knight", false, 57248),
        ("4x8", "knight", false, 31088),
        ("5x6", "knight", false, 18784),
        ("4", "king", true, 2830),
        ("6", "wazir", true, 1072),
        ("6", "wazir", false, 229_348),
    ] {
        let problem = setup(size, moves).closed(closed).undirected(true).build().unwrap();
        let outcome =
            list(&problem, Part::WHOLE, &Budget::new().with_threads(3), |_| ControlFlow::Continue(()));
        assert_eq!(outcome.unwrap(), Outcome::Found(tours), "{size} {moves}");
    }
}

#[test]
fn boards_past_64_cells_agree_with_the_plain_recursion() {
    // Pins keep the plain search short. The free stretches lie before, across and inside the last 64 steps.
    for (size, moves, stretch) in [("9", "knight", 22), ("9x10", "king", 9), ("10", "wazir", 30)] {
        let model = first(&setup(size, moves).build().unwrap(), &Budget::new());
        let is_free = |place: usize| {
            (1..5).contains(&place) || place.abs_diff(model.len() - 64) < 4 || place >= model.len() - stretch
        };
        let pins = (0..model.len()).filter(|&place| !is_free(place));
        let problem =
            pins.fold(setup(size, moves), |setup, place| setup.pin(place + 1, model[place])).build().unwrap();
        let expected = plain(&problem, MOST_COMPARED);
        assert!(expected.len() > 1, "{size}");
        assert!(tuned(&problem, Part::WHOLE, &Budget::new(), MOST_COMPARED) == expected, "{size}");
    }
}

#[test]
fn sparse_pins_do_not_stall_the_search() {
    for (size, moves, every) in [("9", "king", 12), ("9", "knight", 6), ("12", "wazir", 25)] {
        let free = setup(size, moves).build().unwrap();
        let model = crate::tour::search_one(&free, Some(1), &Budget::new()).unwrap().found().unwrap();
        let pins = (1..).zip(model.cells()).step_by(every);
        let problem =
            pins.fold(setup(size, moves), |setup, (step, cell)| setup.pin(step, cell)).build().unwrap();
        let path = first(&problem, &Budget::new());
        assert!(problem.pins().iter().all(|&(step, cell)| path[step - 1] == cell));
    }
}

#[test]
fn pins_on_the_rim_of_a_flat_board_do_not_stall_the_search() {
    let boards: [&[(usize, (usize, usize))]; 3] =
        [&[(72, (0, 2))], &[(75, (0, 5)), (15, (6, 1))], &[(86, (1, 9)), (71, (3, 0))]];
    for pins in boards {
        let pinned = pins.iter().fold(setup("10", "wazir"), |setup, &(step, cell)| setup.pin(step, cell));
        let problem = pinned.build().unwrap();
        let path = first(&problem, &Budget::new());
        assert!(problem.pins().iter().all(|&(step, cell)| path[step - 1] == cell));
    }
}

#[test]
fn searches_that_run_out_of_room_and_many_threads_change_nothing() {
    let problem = setup("6", "knight").start((2, 2)).build().unwrap();
    let roomy = tuned(&problem, Part::WHOLE, &Budget::new().with_threads(1), usize::MAX);
    assert_eq!(roomy.len(), 52662);
    for budget in [Budget::new().with_threads(7), Budget::new().with_max_memory(3 << 19)] {
        assert!(tuned(&problem, Part::WHOLE, &budget, usize::MAX) == roomy);
    }
}

#[test]
fn the_first_tour_takes_few_placements() {
    for start in Board::new(8, 8).unwrap().cells() {
        let budget = Budget::new();
        first(&setup("8", "knight").start(start).build().unwrap(), &budget);
        assert!(budget.progress().placements < 10_000, "{start}");
    }
    for side in 5..=24 {
        let budget = Budget::new();
        first(&setup(&side.to_string(), "knight").start((0, 0)).build().unwrap(), &budget);
        assert!(budget.progress().placements < 10_000, "{side}");
    }
}

#[test]
fn parts_hold_similar_numbers_of_tours() {
    let problem = setup("6", "knight").closed(true).build().unwrap();
    for number in 1..=16 {
        let tours = tuned(&problem, Part::new(number, 16).unwrap(), &Budget::new(), usize::MAX).len();
        assert!(tours < 2 * 19724 / 16, "part {number} has {tours}");
    }
}

#[test]
fn giving_up_is_not_the_end_of_the_list() {
    let budget = Budget::new();
    let mut tours = Tours::new(&setup("8", "knight").build().unwrap(), Part::WHOLE, &budget).unwrap();
    assert!(tours.next().unwrap().is_ok());
    budget.cancel();
    assert_eq!(tours.last().unwrap(), Err(crate::GaveUp::Cancelled));
}

#[test]
fn a_deadline_inside_a_proof_is_giving_up() {
    let problem = setup("3x30000", "knight").start((0, 0)).build().unwrap();
    for milliseconds in [0, 20, 60, 200] {
        let budget = Budget::new().with_timeout(std::time::Duration::from_millis(milliseconds));
        let outcome = list(&problem, Part::WHOLE, &budget, |_| ControlFlow::Continue(()));
        assert_eq!(outcome.unwrap(), Outcome::GaveUp(crate::GaveUp::Time));
    }
}

#[test]
fn dropping_the_iterator_leaves_the_budget_usable() {
    let budget = Budget::new();
    drop(Tours::new(&setup("8", "knight").build().unwrap(), Part::WHOLE, &budget).unwrap());
    assert_eq!(budget.check(), Ok(()));
}

#[test]
fn a_corridor_is_tried_only_from_its_ends() {
    let budget = Budget::new();
    let tours = tuned(&setup("1x500", "wazir").build().unwrap(), Part::WHOLE, &budget, usize::MAX);
    assert_eq!(tours.len(), 2);
    assert!(budget.progress().placements < 1100, "trying every start takes 1500");
}

#[test]
fn the_meter_counts_only_the_tours_given() {
    let (problem, budget) = (setup("5", "knight").build().unwrap(), Budget::new());
    assert!(
        SolverFallback::default()
            .allows(&Constraints::new(&problem, &budget).unwrap(), &[0], &budget)
            .unwrap()
    );
    tuned(&problem, Part::WHOLE, &budget, 1);
    assert_eq!(budget.progress().found, 1);
}
