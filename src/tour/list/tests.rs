use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::textbook;
use crate::tour::Setup;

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

/// Small enough for the plain recursion. Pins mostly come from a real tour, so that tours remain.
fn small_problems() -> impl Strategy<Value = Problem> {
    let pieces = [
        ("knight", 22),
        ("king", 10),
        ("wazir", 24),
        ("0,1+1,2", 11),
        ("0,2+1,2", 14),
        ("0,3+2,2", 20),
        ("1,1", 9),
    ];
    let sizes = (1..6usize, 1..8usize, proptest::sample::select(pieces.to_vec()));
    let picks = || proptest::collection::vec(0..1000usize, 0..3);
    (sizes, picks(), picks(), any::<[bool; 3]>()).prop_filter_map(
        "too large or not valid",
        |((rows, cols, (moves, most)), holes, pins, [closed, undirected, true_pins])| {
            let board = Board::new(rows, cols).ok()?;
            let board =
                board.clone().with_holes(holes.iter().map(|pick| board.cell_at(pick % board.area()))).ok()?;
            let steps = Some(board.cell_count()).filter(|&steps| steps <= most)?;
            let mut setup = Setup::new(board.clone()).moves(moves.parse().unwrap()).closed(closed);
            let model = plain(&setup.clone().build().ok()?, 5).pop().filter(|_| true_pins);
            let model = model.unwrap_or_else(|| board.cells().collect());
            for pick in pins {
                let place = [0, steps - 1, steps / 2, pick % steps][pick / 250];
                setup = setup.pin(place + 1, model[place]);
            }
            setup.undirected(undirected).build().ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_the_plain_recursion(problem in small_problems(), threads in 1..4usize, parts in 2..6u64) {
        let budget = Budget::new().with_threads(threads);
        let expected = plain(&problem, MOST_COMPARED);
        prop_assert_eq!(&tuned(&problem, Part::WHOLE, &budget, MOST_COMPARED), &expected);
        let joined = (1..=parts).flat_map(|k| tuned(&problem, Part::new(k, parts).unwrap(), &budget, MOST_COMPARED));
        prop_assert_eq!(joined.take(MOST_COMPARED).collect::<Vec<_>>(), expected);
    }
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
fn a_tiny_memo_and_many_threads_change_nothing() {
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
    assert!(referee::Referee::default().allows(&graph::Graph::new(&problem), &[0], &budget).unwrap());
    tuned(&problem, Part::WHOLE, &budget, 1);
    assert_eq!(budget.progress().found, 1);
}
