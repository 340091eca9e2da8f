use rustc_hash::FxHashMap;

use super::*;
use crate::tour::{Setup, Symmetry, count_by_link, mixes};
use crate::{Link, Moves};

fn setup(board: &str) -> Setup {
    Setup::new(board.parse().unwrap())
}

fn drawn(sampler: &mut Sampler, number: usize, budget: &Budget) -> Vec<Vec<Cell>> {
    let mut paths = Vec::new();
    let keep = |tour: &Tour| {
        paths.push(tour.cells().collect());
        ControlFlow::Continue(())
    };
    sampler.draw(number as u64, budget, keep).unwrap();
    paths
}

fn exact(problem: &Problem, seed: u64) -> Option<Sampler> {
    Sampler::exact(problem, seed, &Budget::new()).unwrap().settled().unwrap().ok()
}

fn stirring(problem: &Problem) -> Option<Sampler> {
    let stirrer = Stirrer::new(problem, &Budget::new()).unwrap()?.settle(&Budget::new()).unwrap().ok()?;
    Some(Sampler::by(Method::Stirring(stirrer), problem, 1))
}

fn listed(problem: &Problem) -> Vec<Vec<Cell>> {
    problem.tours().unwrap().map(|tour| tour.unwrap().cells().collect()).collect()
}

/// Pearson's chi-squared for `each` draws a tour, in standard deviations from what even draws would give.
fn unevenness(sampler: &mut Sampler, tours: &[Vec<Cell>], each: usize) -> f64 {
    let mut times: FxHashMap<&[Cell], f64> = tours.iter().map(|tour| (&tour[..], 0.0)).collect();
    for path in drawn(sampler, each * tours.len(), &Budget::new().with_threads(1)) {
        *times.get_mut(&path[..]).unwrap_or_else(|| panic!("{path:?} is not in {:?}", sampler.problem)) +=
            1.0;
    }
    let chi_squared: f64 = times.values().map(|times| (times - each as f64).powi(2) / each as f64).sum();
    let freedom = (tours.len() - 1).max(1) as f64;
    // Wilson and Hilferty's cube root, which is nearly normal even with few tours.
    let variance = 2.0 / (9.0 * freedom);
    ((chi_squared / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

#[test]
fn every_mix_is_drawn_evenly_from_what_a_plain_search_finds() {
    for problem in mixes::problems(30, 60).chain(mixes::selections(31, 60)) {
        let tours = mixes::selected_tours(&problem);
        let ranks = Method::ranks(&problem, &Budget::new()).unwrap().ok();
        for sampler in [exact(&problem, 1), ranks.map(|method| Sampler::by(method, &problem, 2))] {
            assert_eq!(sampler.is_some(), !tours.is_empty(), "{problem:?}");
            if let Some(mut sampler) = sampler.filter(|_| tours.len() < 300) {
                assert!(unevenness(&mut sampler, &tours, 10) < 4.0, "{problem:?}");
            }
        }
    }
}

#[test]
fn larger_boards_are_drawn_evenly_from_what_is_listed() {
    let loops = |board| setup(board).closed(true).undirected(true);
    for problem in [
        loops("6"),
        setup("5"),
        // These are drawn from one end of each orbit: with ends on a diagonal, a middle row, or a pinned start.
        setup("4").moves(Moves::wazir()),
        setup("4x5").undirected(true),
        setup("5x6").start((2, 1)),
        loops("6x7").symmetry(Symmetry::HALF_TURN),
        setup("5x6").pin(9, (2, 2)),
        // Few covers of these are tours.
        loops("3x20").moves(Moves::wazir()),
        loops("6").moves(Moves::wazir()),
    ] {
        let problem = problem.build().unwrap();
        let deviations = unevenness(&mut exact(&problem, 3).unwrap(), &listed(&problem), 6);
        assert!(deviations.abs() < 3.5, "{deviations} for {problem:?}");
    }
}

/// The most standard deviations by which the draws of any link miss its count.
fn worst_link(problem: &Problem, paths: &[Vec<Cell>]) -> f64 {
    let counts = count_by_link(problem, &Budget::new()).unwrap().found().unwrap();
    let mut times: FxHashMap<Link, f64> = FxHashMap::default();
    paths
        .iter()
        .flat_map(|path| mixes::links_of(problem, path))
        .for_each(|link| *times.entry(link).or_default() += 1.0);
    let miss = |(link, uses): &(Link, BigUint)| {
        let share = f64::from(u32::try_from((uses << 30u8) / counts.tours()).unwrap()) / f64::from(1 << 30);
        let (expected, seen) = (share * paths.len() as f64, times.get(link).copied().unwrap_or(0.0));
        (seen - expected).abs() / (expected * (1.0 - share) + 1.0).sqrt()
    };
    counts.links().iter().map(miss).fold(0.0, f64::max)
}

#[test]
fn links_are_drawn_as_often_as_they_are_counted() {
    // The second has more tours than a float can hold.
    for (problem, number) in
        [(setup("6x8").closed(true), 20_000), (setup("4x800").moves(Moves::wazir()).closed(true), 100)]
    {
        let problem = problem.build().unwrap();
        let paths = drawn(&mut exact(&problem, 4).unwrap(), number, &Budget::new());
        assert!(worst_link(&problem, &paths) < 4.5, "{problem:?}");
    }
}

#[test]
fn a_seed_gives_the_same_tours_whatever_the_threads_and_the_portions() {
    let pinned = setup("5").start((0, 0)).pin(5, (0, 4)).pin(9, (4, 4)).pin(25, (2, 2)).pin(3, (0, 2));
    let problems =
        [setup("6"), setup("7").moves(Moves::wazir()), pinned.moves(Moves::king()), setup("12").closed(true)];
    for (problem, number) in problems.into_iter().zip([3000, 100, 100, 4]) {
        let problem = problem.build().unwrap();
        let draws = |seed: u64, threads: usize, portions: usize| -> Vec<Vec<Cell>> {
            let budget = Budget::new().with_threads(threads);
            let mut sampler = Sampler::approximate(&problem, seed, &budget).unwrap().found().unwrap();
            (0..portions).flat_map(|_| drawn(&mut sampler, number / portions, &budget)).collect()
        };
        let tours = draws(5, 1, 1);
        assert_eq!(tours, draws(5, 3, 4));
        assert_ne!(tours, draws(6, 1, 1));
    }
}

#[test]
fn stirring_keeps_every_rule() {
    for problem in mixes::problems(32, 100).chain(mixes::selections(33, 100)) {
        if let Some(mut sampler) = Some(&problem).filter(|it| it.terms().is_about_links()).and_then(stirring)
        {
            let tours = mixes::selected_tours(&problem);
            assert!(
                drawn(&mut sampler, 2, &Budget::new()).iter().all(|path| tours.contains(path)),
                "{problem:?}"
            );
        }
    }
}

#[test]
fn stirring_makes_each_link_about_as_often_as_it_is_counted() {
    for problem in [setup("6x7").closed(true), setup("5x6"), setup("8").moves(Moves::wazir()).closed(true)] {
        let problem = problem.build().unwrap();
        let paths = drawn(&mut stirring(&problem).unwrap(), 300, &Budget::new());
        assert!(worst_link(&problem, &paths) < 4.5, "{problem:?}");
    }
}
