use std::time::Duration;

use super::candidates::{Candidates, Deducer, Deductions};
use super::formula::Formula;
use super::links::Links;
use super::local_search::Router;
use super::territories::TerritorySearch;
use super::*;
use crate::tour::{ObstacleKind, Setup, mixes, obstacle};
use crate::{Board, Cell, Moves};

/// Every tour that `problem` admits, up to `most`, by plain recursion.
fn brute_force(problem: &Problem, most: usize) -> Vec<Vec<Cell>> {
    fn extend(problem: &Problem, path: &mut Vec<Cell>, most: usize, tours: &mut Vec<Vec<Cell>>) {
        let (board, moves) = (problem.board(), problem.moves());
        if path.len() == board.cell_count() {
            if is_solution(problem, path) {
                tours.push(path.clone());
            }
            return;
        }
        let options: Vec<Cell> = match path.last() {
            Some(&last) => board.neighbours(last, moves).collect(),
            None => board.cells().collect(),
        };
        for cell in options {
            let fits = |&(step, pin): &(usize, Cell)| (step == path.len() + 1) == (pin == cell);
            if tours.len() < most && !path.contains(&cell) && problem.terms().pins.iter().all(fits) {
                path.push(cell);
                extend(problem, path, most, tours);
                path.pop();
            }
        }
    }
    let mut tours = Vec::new();
    extend(problem, &mut Vec::new(), most, &mut tours);
    tours
}

pub(super) fn is_solution(problem: &Problem, path: &[Cell]) -> bool {
    let (board, moves) = (problem.board(), problem.moves());
    let (first, last) = (path[0], path[path.len() - 1]);
    let mut sorted = path.to_vec();
    sorted.sort_unstable();
    let way_to = |cell| board.neighbours(first, moves).position(|other| other == cell);
    let is_kept = || if problem.is_closed() { way_to(path[1]) < way_to(last) } else { first < last };
    sorted.into_iter().eq(board.cells())
        && path.array_windows().all(|&[a, b]| moves.joins(a, b))
        && problem.terms().pins.iter().all(|&(step, cell)| path[step - 1] == cell)
        && (!problem.is_closed() || (path.len() > 2 && moves.joins(last, first)))
        && (!problem.terms().one_way || is_kept())
}

/// A small puzzle. Most take their shape and pins from a random walk, so that many have solutions.
fn small_puzzle(seed: u64) -> Option<Problem> {
    let random = &mut Rand32::new(seed);
    let pieces =
        [("king", 10), ("wazir", 20), ("knight", 20), ("0,1+1,2", 9), ("0,3+2,2", 16), ("1,1+0,2", 10)];
    let (name, longest) = pieces[below(random, pieces.len())];
    let moves: Moves = name.parse().unwrap();
    let board = Board::new(1 + below(random, 5), 2 + below(random, 4)).unwrap();
    let mut walk = vec![board.cell_at(below(random, board.area()))];
    while walk.len() < longest {
        let onward: Vec<_> =
            board.neighbours(walk[walk.len() - 1], &moves).filter(|c| !walk.contains(c)).collect();
        let Some(&next) = onward.get(below(random, onward.len().max(1))) else { break };
        walk.push(next);
    }
    let holes: Vec<Cell> = board.cells().filter(|cell| !walk.contains(cell)).collect();
    let closed = below(random, if moves.joins(walk[0], walk[walk.len() - 1]) { 2 } else { 8 }) == 0;
    let mut setup = Setup::new(board.with_holes(holes).unwrap()).moves(moves).closed(closed);
    for _ in 0..below(random, 5) {
        let step = below(random, walk.len());
        let index = if below(random, 5) == 0 { below(random, walk.len()) } else { step };
        setup = setup.pin(step + 1, walk[index]);
    }
    setup.undirected(below(random, 2) == 0).build().ok()
}

fn cells_of(tour: &Tour) -> Vec<Cell> {
    tour.cells().collect()
}

#[test]
fn verdicts_match_brute_force() {
    let mut verdicts = [0; 3];
    for problem in (0..4000).filter_map(small_puzzle) {
        let count = brute_force(&problem, 2).len();
        let verdict = solve(&problem, &Budget::new()).unwrap();
        assert_eq!(verdict.status(), ["none", "unique", "multiple"][count], "{problem:?}");
        assert!(verdict.solutions().all(|tour| is_solution(&problem, &cells_of(tour))), "{problem:?}");
        assert_eq!(verdict.differences().len() >= 2, count == 2);
        let one = search_one(&problem, Some(5), &Budget::new()).unwrap().found();
        assert_eq!(one.map(|tour| is_solution(&problem, &cells_of(&tour))), (count > 0).then_some(true));
        verdicts[count] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn verdicts_match_plain_search_on_every_mix_of_rules() {
    let mut verdicts = [0; 3];
    for problem in mixes::problems(7, 4000) {
        let tours = mixes::plain_tours(&problem);
        let (count, verdict) = (tours.len().min(2), solve(&problem, &Budget::new()).unwrap());
        assert_eq!(verdict.status(), ["none", "unique", "multiple"][count], "{problem:?}");
        assert!(verdict.solutions().all(|tour| tours.contains(&cells_of(tour))), "{problem:?}");
        verdicts[count] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

/// Small puzzles never stall the first engine, so the later ones are run here by themselves.
#[test]
fn each_engine_finds_just_the_solutions() {
    const MOST: usize = 40;
    let (budget, mut routed_count, mut ordered_count, mut patched_count) = (Budget::new(), 0, 0, 0);
    let mut claimed_count = 0;
    let problems = (0..1500).filter_map(small_puzzle).chain(mixes::problems(8, 6000));
    for problem in problems.filter(|problem| !problem.terms().pins.is_empty()) {
        let mut expected = mixes::plain_tours(&problem);
        expected.sort();
        let graph = Graph::new(problem.terms(), &budget).unwrap();
        let chain = Chain::new(&graph, problem.terms());
        if obstacle(&problem).or_else(|| reasons::plain_fault(&chain, &budget).unwrap()).is_some() {
            assert!(expected.is_empty(), "{problem:?}");
            continue;
        } else if expected.len() >= MOST {
            continue;
        }
        let paths_from = |engine: &dyn Fn(&mut Found)| {
            let mut found = Found::new(&chain, MOST);
            engine(&mut found);
            let cells = |path: &Vec<_>| path.iter().map(|&id| graph.cell(id)).collect::<Vec<_>>();
            let mut paths: Vec<_> = found.paths().iter().map(cells).collect();
            paths.sort();
            assert!(paths.iter().all(|path| expected.contains(path)), "{problem:?}");
            paths
        };
        let all_ways = chain.all_ways();
        let by_formula = |chain: &Chain, state: Option<&Candidates>| {
            let open = state.map_or(&all_ways[..], Candidates::open);
            let mut links =
                Links::new(chain, open, |id, slot| state.is_none_or(|state| state.allows(id, slot)));
            if bottlenecks::tighten(chain, &mut links, &budget).unwrap().is_some() {
                return Vec::new();
            }
            paths_from(&|found| {
                let mut formula = Formula::new(chain, &links, state, &budget).unwrap();
                assert!(formula.search(chain, found, 1 << 20, &budget).unwrap());
            })
        };
        if chain.gaps().len() == 1 {
            assert_eq!(by_formula(&chain, None), expected, "{problem:?}");
            let links = Links::new(&chain, &all_ways, |_, _| true);
            let patched = paths_from(&|found| {
                let mut cover = cover::Cover::new(&links, 0);
                if matches!(cover.complete(&budget), Ok(cover::Completion::Complete)) {
                    cover.search(&chain, found, 300, &budget).unwrap();
                }
            });
            patched_count += usize::from(graph.has_required() && !patched.is_empty());
        }
        if chain.gaps().len() == 1 && chain.is_ordered() {
            let ordered = paths_from(&|found| {
                let mut search = ordered::OrderedSearch::new(&chain, 0);
                while !search.search(found, 100, &budget).unwrap() {}
            });
            assert_eq!(ordered, expected, "{problem:?}");
            ordered_count += 1;
        }
        if chain.gaps().len() > 1 && TerritorySearch::new(&chain, 0, &budget).is_some() {
            let claimed = paths_from(&|found| {
                let mut search = TerritorySearch::new(&chain, 0, &budget).unwrap();
                assert!(search.search(found, u64::MAX, &budget).unwrap());
            });
            assert_eq!(claimed.is_empty(), expected.is_empty(), "{problem:?}");
            claimed_count += 1;
        }
        let mut state = Candidates::new(&chain, &budget).unwrap();
        let mut deducer = Deducer::new(&graph, Deductions::Links, &budget);
        deducer.wake_all();
        if deducer.settle(&mut state).unwrap().is_some() {
            assert!(expected.is_empty(), "{problem:?}");
            continue;
        }
        for rules in [Deductions::Links, Deductions::Separators] {
            let guessed = paths_from(&|found| {
                assert!(
                    backtracking::Guesser::new(&state, rules, 0, &budget).search(found, u64::MAX).unwrap()
                );
            });
            assert_eq!(guessed, expected, "{problem:?}");
        }
        if state.is_solved() {
            continue;
        }
        assert_eq!(by_formula(&state.chain, Some(&state)), expected, "{problem:?}");
        let routed = paths_from(&|found| {
            Router::new(&state.chain, state.open(), 0, &budget).unwrap().search(found, 500, &budget).unwrap();
        });
        routed_count += usize::from(!routed.is_empty());
    }
    let counts = [routed_count, ordered_count, patched_count, claimed_count];
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

fn setup(size: &str, moves: &str) -> Setup {
    Setup::new(size.parse().unwrap()).moves(moves.parse().unwrap())
}

fn some_tour(setup: Setup, seed: u64) -> Vec<Cell> {
    let problem = setup.build().unwrap();
    let path = cells_of(&search_one(&problem, Some(seed), &Budget::new()).unwrap().found().unwrap());
    assert!(is_solution(&problem, &path));
    path
}

#[test]
fn long_leapers_and_holed_boards_have_tours() {
    some_tour(setup("10", "zebra").closed(true), 0);
    some_tour(setup("9x10", "giraffe").closed(true), 0);
    let holes = [(3, 4), (3, 5), (17, 20), (28, 2)].map(Cell::from);
    let holed = Setup::new(Board::new(30, 30).unwrap().with_holes(holes).unwrap());
    assert_ne!(some_tour(holed.clone(), 0), some_tour(holed, 1));
}

#[test]
fn sparse_clues_on_large_boards_are_ordinary() {
    for (size, moves, every) in [("20", "king", 25), ("30", "knight", 200), ("12", "wazir", 30)] {
        let path = some_tour(setup(size, moves), 3);
        let clues = (1..).zip(path).step_by(every);
        let problem =
            clues.fold(setup(size, moves), |setup, (step, cell)| setup.pin(step, cell)).build().unwrap();
        let verdict = solve(&problem, &Budget::new()).unwrap();
        assert_eq!(verdict.status(), "multiple");
        assert!(verdict.solutions().all(|tour| is_solution(&problem, &cells_of(tour))));
    }
}

/// The rules that see the whole board need more room than plain search can check, so known tours check them.
#[test]
fn rooms_and_faces_never_rule_out_a_tour() {
    let (budget, random, mut narrowed) = (Budget::new(), &mut Rand32::new(5), 0);
    for seed in 0..900 {
        let (size, moves) =
            [("7", "king"), ("8x9", "wazir"), ("6", "knight"), ("7", "hex"), ("3x14", "king")][seed % 5];
        let blank = setup(size, moves).closed(seed % 7 == 0);
        let path = cells_of(
            &search_one(&blank.clone().build().unwrap(), Some(seed as u64), &budget)
                .unwrap()
                .found()
                .unwrap(),
        );
        let opening = 1 + below(random, path.len() * 2 / 3);
        let slots = (0..opening).chain((0..seed % 6).map(|_| below(random, path.len())));
        let problem = slots.fold(blank, |setup, slot| setup.pin(slot + 1, path[slot])).build().unwrap();
        let graph = Graph::new(problem.terms(), &budget).unwrap();
        let left = |rules| {
            let mut state = Candidates::new(&Chain::new(&graph, problem.terms()), &budget).unwrap();
            let mut deducer = Deducer::new(&graph, rules, &budget);
            deducer.wake_all();
            assert!(deducer.settle(&mut state).unwrap().is_none(), "{problem:?}");
            assert!(
                path.iter().enumerate().all(|(slot, &cell)| state.allows(graph.id(cell), slot)),
                "{problem:?}"
            );
            graph.ids().map(|id| state.count(id)).sum::<u32>()
        };
        narrowed += usize::from(left(Deductions::Separators) < left(Deductions::Links));
    }
    assert!(narrowed > 100, "{narrowed}");
}

#[test]
fn pins_on_a_large_board_are_shifted_into_place() {
    let budget = Budget::new();
    for (moves, closed) in
        [("knight", false), ("knight", true), ("king", false), ("wazir", false), ("hex", true)]
    {
        let blank = setup("52", moves).closed(closed);
        let path = cells_of(
            &search_one(&blank.clone().build().unwrap(), Some(1), &budget).unwrap().found().unwrap(),
        );
        let pinned = [700, 1500, 2600].into_iter().fold(blank, |setup, slot| setup.pin(slot + 1, path[slot]));
        let problem = pinned.link(crate::Link::new(path[90], path[91])).build().unwrap();
        let graph = Graph::new(problem.terms(), &budget).unwrap();
        let chain = Chain::new(&graph, problem.terms());
        let mut found = Found::new(&chain, 1);
        strategy::shift_pins(&chain, &mut found, 0, &budget).unwrap();
        let tour: Vec<Cell> = found.paths()[0].iter().map(|&id| graph.cell(id)).collect();
        assert!(mixes::is_tour(&problem, &tour), "{moves}");
    }
}

#[test]
fn reasons_speak_of_the_puzzle() {
    let walled = setup("3x5", "king").pin(1, (0, 0)).pin(4, (0, 3)).pin(8, (0, 1)).pin(9, (1, 1));
    let cornered = setup("4", "king").pin(1, (3, 3)).pin(4, (0, 2)).pin(5, (0, 1)).pin(6, (1, 1));
    let cornered = cornered.pin(7, (1, 0)).pin(8, (2, 0));
    for (setup, kind, words) in [
        (walled, ObstacleKind::Pins, "step 1 at 0,0 and step 4 at 0,3 are too far apart"),
        (setup("8", "knight").pin(1, (4, 4)).pin(3, (6, 6)), ObstacleKind::Pins, "takes 4 moves"),
        (cornered, ObstacleKind::Unreachable, "0,0"),
    ] {
        let verdict = solve(&setup.build().unwrap(), &Budget::new()).unwrap();
        let Verdict::Impossible(obstacle) = verdict else { panic!("{verdict:?}") };
        assert!(obstacle.kind() == kind && obstacle.to_string().contains(words), "{obstacle:?}");
    }
}

/// Two rooms of 12x12, and a wall between them with a gap in each of the rows `doors`.
fn two_rooms(moves: &str, doors: &[usize]) -> Setup {
    let wall = (0..12).filter(|row| !doors.contains(row)).map(|row| Cell::new(row, 12));
    Setup::new(Board::new(12, 25).unwrap().with_holes(wall).unwrap()).moves(moves.parse().unwrap())
}

#[test]
fn rooms_are_counted_rather_than_searched() {
    some_tour(two_rooms("king", &[5]), 0);
    some_tour(two_rooms("king", &[5]).start((0, 0)), 0);
    some_tour(two_rooms("wazir", &[4, 7]).closed(true), 0);
    for setup in [
        two_rooms("king", &[5]).closed(true),
        two_rooms("king", &[5]).start((0, 0)).end((11, 0)),
        two_rooms("king", &[5]).start((0, 0)).pin(200, (5, 5)).end((11, 0)),
    ] {
        let verdict = solve(&setup.build().unwrap(), &Budget::new()).unwrap();
        let Verdict::Impossible(obstacle) = verdict else { panic!("{verdict:?}") };
        assert!(obstacle.to_string().contains("only way there and back"), "{obstacle}");
    }
}

#[test]
fn a_spent_budget_is_never_no_solution() {
    let problem = setup("12", "king").pin(1, (0, 0)).pin(70, (5, 5)).build().unwrap();
    let late = Budget::new().with_timeout(Duration::ZERO);
    assert_eq!(solve(&problem, &late).unwrap(), Verdict::Unknown(None, GaveUp::Time));
    let small = Budget::new().with_max_memory(1000);
    assert!(matches!(solve(&problem, &small).unwrap(), Verdict::Unknown(None, GaveUp::Memory { .. })));
}

/// A king's triangles let a route double back through a loose end, which must not stall the matching.
#[test]
fn every_cell_of_a_large_king_board_gets_its_links() {
    let (problem, budget) = (setup("60", "king").build().unwrap(), Budget::new());
    let graph = Graph::new(problem.terms(), &budget).unwrap();
    let chain = Chain::new(&graph, problem.terms());
    let links = Links::new(&chain, &chain.all_ways(), |_, _| true);
    for seed in 0..20 {
        assert!(matches!(cover::Cover::new(&links, seed).complete(&budget), Ok(cover::Completion::Complete)));
    }
}

#[test]
fn a_small_room_draws_an_end_of_the_tour_to_it() {
    let walls = [(0, 2), (1, 2), (2, 0), (2, 1)].map(Cell::from);
    let board = Board::new(40, 40).unwrap().with_holes(walls).unwrap();
    for seed in 0..4 {
        let path = some_tour(Setup::new(board.clone()).moves(Moves::king()), seed);
        assert!([path[0], path[path.len() - 1]].iter().any(|end| end.row < 2 && end.col < 2));
    }
}
