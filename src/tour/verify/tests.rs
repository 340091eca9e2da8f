use proptest::prelude::*;

use super::*;
use crate::tour::Setup;
use crate::{Cell, Moves};

fn check(claim: &Claim, moves: Moves) -> Check {
    verify(claim, &claim.setup().unwrap().moves(moves).build().unwrap(), &Budget::new()).unwrap()
}

fn numbered(cols: usize, numbers: &[u64]) -> Claim {
    Claim::from_numbers(numbers.len() / cols, cols, numbers.iter().copied().map(Some)).unwrap()
}

/// Every order of `0..count`.
fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |orders, item| {
        let with_item = |order: &Vec<usize>, at| [&order[..at], &[item], &order[at..]].concat();
        orders.iter().flat_map(|order| (0..=item).map(move |at| with_item(order, at))).collect()
    })
}

#[test]
fn exactly_the_tours_of_a_small_board_pass() {
    // A ladder of n rungs has 2(n² − n + 2) directed paths, and one loop.
    let (mut valid, mut closed) = (0, 0);
    for order in orders(8) {
        let as_cells =
            check(&Claim::from_cells(order.iter().map(|at| (at / 4, at % 4))).unwrap(), Moves::wazir());
        let mut numbers = [0; 8];
        (1..).zip(&order).for_each(|(step, &at)| numbers[at] = step);
        assert_eq!(check(&numbered(4, &numbers), Moves::wazir()), as_cells);
        if let Check::Valid(tour) = as_cells {
            valid += 1;
            closed += usize::from(tour.is_closed());
            assert!(tour.tour().numbers().into_iter().map(u64::from).eq(numbers));
        }
    }
    assert_eq!((valid, closed), (28, 16));
}

#[test]
fn magic_needs_rows_and_columns_and_then_diagonals() {
    let any_move: Moves = "king+0,2+1,2+2,2+0,3+1,3".parse().unwrap();
    let verdict = |cols, numbers: &[u64]| check(&numbered(cols, numbers), any_move.clone()).to_string();
    assert_eq!(verdict(3, &[4, 9, 2, 3, 5, 7, 8, 1, 6]), "valid closed magic");
    assert_eq!(verdict(3, &[3, 8, 1, 2, 4, 6, 7, 0, 5]), "valid closed magic");
    assert_eq!(verdict(3, &[3, 5, 7, 4, 9, 2, 8, 1, 6]), "valid closed semi-magic");
    assert_eq!(verdict(3, &[9, 4, 2, 3, 5, 7, 8, 1, 6]), "valid closed");
    assert_eq!(verdict(4, &[1, 7, 6, 4, 8, 2, 3, 5]), "valid closed semi-magic");
}

#[test]
fn a_short_list_on_a_vast_board_takes_no_memory() {
    let claim = Claim::from_cells([(0, 0), (1, 2)]).unwrap().on(Setup::new("1000000000".parse().unwrap()));
    let Check::Invalid(fault) = check(&claim, Moves::knight()) else { panic!("valid") };
    assert_eq!((fault.kind(), fault.cells()), (FaultKind::LeftOut, &[Cell::new(0, 1)][..]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_are_judged_by_the_definition(numbers in prop::collection::vec(prop::option::weighted(0.8, 0..6u64), 4)) {
        let mut steps: Vec<u64> = numbers.iter().flatten().copied().collect();
        prop_assume!(!steps.is_empty());
        steps.sort_unstable();
        // On 2x2 a king joins every two cells.
        let is_tour = steps[0] <= 1 && steps.array_windows().all(|[a, b]| a + 1 == *b);
        let check = check(&Claim::from_numbers(2, 2, numbers).unwrap(), Moves::king());
        prop_assert_eq!(matches!(check, Check::Valid(_)), is_tour, "{}", check);
    }
}
