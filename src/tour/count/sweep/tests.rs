use std::fs;
use std::path::Path;

use super::*;
use crate::tour::{Outcome, Problem, Setup, count, count_range, mixes};
use crate::{Budget, Cell, Error, Link};

const OPEN_6X7: u64 = 779_938_932;

fn problem(board: &str) -> Problem {
    Setup::new(board.parse().unwrap()).build().unwrap()
}

/// The count with the cells in the order given, and the halves meeting at `middle`.
fn met_at(problem: &Problem, cells: &[Cell], middle: usize, part: Part) -> BigUint {
    let graph = Graph::in_order(problem.terms(), cells.to_vec(), &Budget::new()).unwrap();
    let ((ends, numberings), sizes) = (Ends::of(problem.terms(), &graph), [graph.len()]);
    swept(Course::new(&graph, ends, &sizes, middle as Id), part) * numberings
}

fn swept(course: Course, part: Part) -> BigUint {
    let (budget, mut total) = (Budget::new(), None);
    let mut keep = |count| {
        total = Some(count);
        ControlFlow::Continue(())
    };
    assert!(follow(&course_for(course, part), part, &Store::new(&budget), &mut keep).unwrap().is_continue());
    total.unwrap()
}

#[test]
fn starts_that_stand_for_their_orbits_count_what_free_ends_do() {
    let mut random = oorandom::Rand32::new(5);
    let knight = |board: &str| Setup::new(board.parse().unwrap());
    let wazir = |board: &str| knight(board).moves(crate::Moves::wazir());
    let even = [knight("6x6"), knight("5x6"), knight("3x8"), knight("4x7"), wazir("6x6"), wazir("5x8")];
    let odd = [knight("5x5"), knight("5x7"), wazir("7x7"), knight("5x5").moves(crate::Moves::king())];
    let chosen = even.into_iter().chain(odd);
    let has_free_ends = |problem: &Problem| {
        let terms = problem.terms();
        terms.is_about_links() && terms.pins.is_empty() && terms.selection.keeps_all() && terms.steps() > 2
    };
    let problems = chosen.map(|setup| setup.build().unwrap()).chain(mixes::problems(5, 4000));
    let (mut compared, mut weighted) = (0, 0);
    for problem in problems.filter(has_free_ends) {
        let graph = order::cheapest(problem.terms(), &Budget::new()).unwrap();
        let sizes = [graph.len()];
        let whole = Course::new(&graph, Ends::Free, &sizes, graph.len() as Id);
        for starts in orbits::starts_of_one_colour(problem.terms(), &whole)
            .into_iter()
            .chain(orbits::starts_of_any_colour(problem.terms(), &whole))
        {
            let expected = swept(whole.clone(), Part::WHOLE);
            let (middle, parts) =
                (random.rand_range(1..graph.len() as Id + 1), random.rand_range(1..4).into());
            let course = Course::new(&graph, starts, &sizes, middle);
            let shares = (1..=parts).map(|number| swept(course.clone(), Part::new(number, parts).unwrap()));
            assert_eq!(shares.sum::<BigUint>(), expected, "{problem:?} {:?} {middle} {parts}", course.ends);
            if expected > BigUint::ZERO {
                compared += 1;
                weighted += usize::from(2 * course.ends.pinned().len() < graph.len());
            }
        }
    }
    assert!(compared > 40 && weighted > 20, "{compared} {weighted}");
}

#[test]
fn large_boards_gain_from_their_symmetry() {
    for (board, closed, starts, has_twins) in
        [("8x8", false, 10, false), ("9x9", false, 9, false), ("7x8", false, 0, true), ("8x8", true, 0, true)]
    {
        let (problem, budget) =
            (Setup::new(board.parse().unwrap()).closed(closed).build().unwrap(), Budget::new());
        let (graph, reordered) = (order::cheapest(problem.terms(), &budget).unwrap(), OnceCell::new());
        let (sizes, store) = ([graph.len()], Store::new(&budget));
        let (course, _) =
            planned(problem.terms(), (&graph, &reordered), &sizes, Part::WHOLE, &store).unwrap();
        assert_eq!((course.ends.pinned().len(), course.has_twin_halves), (starts, has_twins), "{board}");
    }
}

#[test]
fn a_range_takes_the_rows_in_an_order_that_keeps_the_frontier_narrow() {
    for rows in 5..=8 {
        let (problem, budget) = (problem(&format!("{rows}x20")), Budget::new());
        let graph = order::cheapest_by_columns(problem.terms(), &budget).unwrap();
        assert!(graph.ids().all(|id| graph.cell(id).col == id as usize / rows));
        let downwards =
            Graph::in_order(problem.terms(), order::by_columns(problem.board()), &budget).unwrap();
        let [cost, plain] = [graph, downwards].map(|graph| order::cost(&graph, &budget).unwrap());
        assert!(cost < 0.8 * plain, "{rows}: {cost} {plain}");
    }
}

#[test]
fn twin_halves_count_what_one_whole_sweep_does() {
    let setup = |board: &str, moves: &str| Setup::new(board.parse().unwrap()).moves(moves.parse().unwrap());
    let holed = "6x6".parse::<crate::Board>().unwrap().with_holes([(0, 0), (5, 5)].map(Cell::from)).unwrap();
    let chosen = [
        setup("6x6", "knight"),
        setup("5x8", "knight"),
        setup("3x40", "knight"),
        setup("8x8", "wazir"),
        setup("4x6", "wazir").wrap(crate::Wrap::Columns),
        setup("4x6", "wazir").link(Link::new((0, 1), (1, 1))).link(Link::new((3, 4), (2, 4))),
        setup("5x6", "knight").link(Link::new((0, 1), (2, 2))).link(Link::new((0, 4), (2, 3))),
        Setup::new(holed).moves(crate::Moves::wazir()),
        setup("3x6", "knight").wrap(crate::Wrap::Columns),
    ];
    let chosen = chosen.into_iter().flat_map(|setup| [setup.clone().closed(true), setup]);
    let (budget, mut compared) = (Budget::new(), [0; 2]);
    for problem in chosen.map(|setup| setup.build().unwrap()).chain(mixes::problems(6, 2000)) {
        let terms = problem.terms();
        let (graph, sizes) = (order::cheapest(terms, &budget).unwrap(), [terms.steps()]);
        let (ends, _) = Ends::of(terms, &graph);
        if !terms.is_about_links() || !ends.pinned().is_empty() || graph.len() < 4 {
            continue;
        }
        for twins in order::twin_cells(terms, &graph) {
            let twinned = Graph::in_order(terms, order::twins_last(&graph, &twins), &budget).unwrap();
            let course = Course::twinned(&twinned, ends.clone(), &sizes);
            if course.widest(FORWARD) > 14 {
                continue;
            }
            let expected = swept(Course::new(&graph, ends.clone(), &sizes, graph.len() as Id), Part::WHOLE);
            assert_eq!(swept(course, Part::WHOLE), expected, "{problem:?}");
            compared[usize::from(terms.closed)] += usize::from(expected > BigUint::ZERO);
        }
    }
    assert!(compared.iter().all(|&count| count > 10), "{compared:?}");
}

#[test]
fn any_order_any_middle_and_any_parts_count_what_a_plain_search_finds() {
    let (mut random, mut with_tours) = (oorandom::Rand32::new(18), 0);
    let is_swept = |problem: &Problem| {
        problem.terms().is_about_links()
            && problem.terms().selection.keeps_all()
            && problem.board().cell_count() > 2
    };
    for problem in mixes::problems(18, 1200).filter(is_swept) {
        let expected = BigUint::from(mixes::plain_tours(&problem).len());
        let mut cells: Vec<Cell> = problem.board().cells().collect();
        for _ in 0..random.rand_range(0..6) {
            let [a, b] = [(); 2].map(|()| random.rand_range(0..cells.len() as u32) as usize);
            cells.swap(a, b);
        }
        let (middle, parts) =
            (random.rand_range(1..cells.len() as u32 + 1) as usize, random.rand_range(1..6).into());
        let shares =
            (1..=parts).map(|number| met_at(&problem, &cells, middle, Part::new(number, parts).unwrap()));
        assert_eq!(shares.sum::<BigUint>(), expected, "{problem:?} {cells:?} {middle} {parts}");
        with_tours += usize::from(expected > BigUint::ZERO);
    }
    assert!(with_tours > 100, "{with_tours}");
}

#[test]
fn a_mid_size_board_has_one_count_wherever_its_halves_meet() {
    let setups = [
        Setup::new("5x7".parse().unwrap()),
        Setup::new("5x6".parse().unwrap()).start((2, 3)),
        Setup::new("6x6".parse().unwrap()).start((5, 5)).end((2, 1)),
        Setup::new("4x22".parse().unwrap()).moves(crate::Moves::king()).closed(true),
    ];
    for problem in setups.map(|setup| setup.build().unwrap()) {
        let cells = order::by_columns(problem.board());
        let one_way = met_at(&problem, &cells, cells.len(), Part::WHOLE);
        assert!(one_way > BigUint::ZERO);
        for middle in (3..cells.len()).step_by(7) {
            assert_eq!(met_at(&problem, &cells, middle, Part::WHOLE), one_way, "{problem:?} {middle}");
        }
    }
}

#[test]
fn halves_with_too_many_ends_to_rank_are_joined() {
    // Swept along its length, a board that is easy by its width has up to 20 strand ends.
    let problem =
        Setup::new("3x20".parse().unwrap()).moves(crate::Moves::wazir()).closed(true).build().unwrap();
    let (along, across): (Vec<Cell>, _) =
        (problem.board().cells().collect(), order::by_columns(problem.board()));
    assert_eq!(met_at(&problem, &along, 20, Part::WHOLE), met_at(&problem, &across, 60, Part::WHOLE));
}

fn little_memory() -> Budget {
    Budget::new().with_threads(1).with_max_memory(2 << 20)
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_work_folder_lets_a_count_finish_in_too_little_memory_and_is_then_cleared() {
    let (problem, folder) = (problem("6x7"), tempfile::tempdir().unwrap());
    let ending = count(&problem, Part::WHOLE, &little_memory()).unwrap();
    assert!(matches!(ending, Outcome::GaveUp(GaveUp::Memory { .. })), "{ending:?}");
    for is_first_run in [true, false] {
        let budget = little_memory().with_work_dir(&folder);
        assert_eq!(count(&problem, Part::WHOLE, &budget).unwrap().found(), Some(OPEN_6X7.into()));
        assert_eq!(budget.progress().states > 0, is_first_run);
        assert_eq!(files(folder.path()), ["counts.records", "lock", "manifest.json"]);
    }
}

/// A folder in which the count has stopped for want of disk, with some layers stored.
fn stopped(problem: &Problem) -> tempfile::TempDir {
    let (folder, limit) = (tempfile::tempdir().unwrap(), 600_000);
    let ending =
        count(problem, Part::WHOLE, &little_memory().with_work_dir(&folder).with_max_disk(limit)).unwrap();
    assert!(matches!(ending, Outcome::GaveUp(GaveUp::Disk { .. })), "{ending:?}");
    let sizes = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
    assert!((limit / 4..limit).contains(&sizes.sum::<u64>()));
    folder
}

#[test]
fn a_count_resumes_with_more_disk_and_other_limits() {
    let problem = problem("6x7");
    let folder = stopped(&problem);
    let counted = count(&problem, Part::WHOLE, &Budget::new().with_work_dir(&folder)).unwrap();
    assert_eq!(counted.found(), Some(OPEN_6X7.into()));
}

#[test]
fn damage_to_any_stored_file_is_found() {
    let (longest, original) = (problem("5x12"), tempfile::tempdir().unwrap());
    let run = |folder: &Path, flow: ControlFlow<()>| {
        count_range(&longest, 10, Part::WHOLE, &little_memory().with_work_dir(folder), |_, _| flow)
    };
    // A range that is stopped after a line commits its layers, however little time has passed.
    run(original.path(), ControlFlow::Break(())).unwrap();
    let mut random = oorandom::Rand32::new(7);
    let manifest = fs::read_to_string(original.path().join("manifest.json")).unwrap();
    let mut names = files(original.path());
    names.retain(|name| {
        name.strip_suffix(".records").is_some_and(|list| manifest.contains(&format!("\"{list}\"")))
    });
    assert!(names.len() > 1, "{names:?}");
    let lists: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    for round in 0..12 {
        let folder = tempfile::tempdir().unwrap();
        for name in files(original.path()) {
            fs::copy(original.path().join(&name), folder.path().join(&name)).unwrap();
        }
        let name = if round % 4 == 0 {
            "manifest.json"
        } else {
            &names[random.rand_range(0..names.len() as u32) as usize]
        };
        let mut bytes = fs::read(folder.path().join(name)).unwrap();
        let committed = lists["manifest"]["lists"][name.trim_end_matches(".records")]["bytes"].as_u64();
        let place = random.rand_range(0..committed.unwrap_or(bytes.len() as u64) as u32) as usize;
        if round % 3 == 0 {
            bytes.truncate(place)
        } else {
            bytes[place] ^= 1
        }
        fs::write(folder.path().join(name), bytes).unwrap();
        let result = run(folder.path(), ControlFlow::Continue(()));
        assert!(
            matches!(&result, Err(Error::Input(cause)) if cause.contains(name)),
            "{name} {place}: {result:?}"
        );
    }
}

#[test]
fn a_range_that_is_stopped_after_every_line_gives_the_same_lines() {
    let (longest, folder) = (problem("5x11"), tempfile::tempdir().unwrap());
    let lines = |budget: Budget, most: usize| {
        let mut lines = Vec::new();
        let keep = |cols, tours| {
            lines.push((cols, tours));
            if lines.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        count_range(&longest, 4, Part::WHOLE, &budget, keep).unwrap();
        lines
    };
    let all = lines(Budget::new(), usize::MAX);
    for most in 1..=all.len() {
        assert_eq!(lines(little_memory().with_work_dir(&folder), most), all[..most]);
    }
}

#[test]
fn an_outlook_from_small_layers_is_within_the_margin_for_giving_up() {
    let setup = |board: &str| Setup::new(board.parse().unwrap());
    let cases = [
        (setup("7x8").closed(true), Part::WHOLE),
        (setup("7x8").closed(true), Part::new(2, 5).unwrap()),
        (setup("6x8"), Part::WHOLE),
        (setup("7x7").start((1, 1)), Part::WHOLE),
        (setup("8x8").moves(crate::Moves::king()), Part::WHOLE),
    ];
    for (setup, part) in cases {
        let (problem, budget) = (setup.build().unwrap(), Budget::new());
        let (graph, store) = (order::cheapest(problem.terms(), &budget).unwrap(), Store::new(&budget));
        let sizes = [graph.len()];
        let reordered = OnceCell::new();
        let (course, _) = planned(problem.terms(), (&graph, &reordered), &sizes, part, &store).unwrap();
        let share = division::share_of(&course, part, &budget).unwrap();
        let surveyed = Surveyed::new(&course, &share, QUICK_SURVEY, &budget).unwrap();
        let largest = |most| {
            let outlook = surveyed.outlook(most, &store).unwrap();
            outlook.layers.iter().flatten().map(|size| size.states).fold(0.0, f64::max)
        };
        let real = largest(f64::INFINITY);
        let ratio = largest(real / 16.0) / real;
        assert!((1.0 / 3.0..OUTLOOK_MARGIN).contains(&ratio) && ratio != 1.0, "{problem:?} {part}: {ratio}");
    }
}

#[test]
fn the_forecast_of_the_chessboards_loops_is_within_a_factor_of_two() {
    // What `count 8 --closed --stats` reports.
    const STATES: f64 = 60e6;
    let loops = Setup::new("8".parse().unwrap()).closed(true).build().unwrap();
    let (graph, budget) = (order::cheapest(loops.terms(), &Budget::new()).unwrap(), Budget::new());
    let needs = forecast(loops.terms(), &graph, &[graph.len()], Part::WHOLE, &Store::new(&budget)).unwrap();
    assert!((STATES / 2.0..2.0 * STATES).contains(&needs.states), "{}", needs.states);
}
