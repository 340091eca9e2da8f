//! Gives each part a run of keys that is about as much work as any other's.

use super::course::{BACKWARD, Course, FORWARD};
use super::share::{MOST_DIGITS, Share, key};
use super::survey::Survey;
use crate::tour::Part;
use crate::tour::count::order;
use crate::tour::graph::Id;
use crate::{Budget, GaveUp};

/// Patterns surveyed, to find runs of keys that are equally much work.
const SURVEYED: usize = 4096;
/// A range has no middle. Its parts take states by their hash, once about so many are forecast for each.
const EARLY_STATES_PER_PART: f64 = 4096.0;

pub(super) fn share_of(course: &Course, part: Part, budget: &Budget) -> Result<Share, GaveUp> {
    if part == Part::WHOLE {
        return Ok(Share::Whole);
    }
    if !course.has_two_halves() {
        let enough = EARLY_STATES_PER_PART * part.out_of() as f64;
        let step = order::forecast(course.graph, budget)?.iter().position(|&states| states >= enough);
        return Ok(Share::Early(step.unwrap_or(usize::MAX), part));
    }
    let cells = key_cells(course);
    let mut weights: Vec<(u64, f64)> = Vec::new();
    for half in [FORWARD, BACKWARD] {
        let mut survey = Survey::of(course, half, &Share::Whole, SURVEYED, budget, |_| true)?;
        survey.favour_many_pairings();
        let keyed = |&(pattern, weight)| (key(&cells, &survey.cells, pattern, half), weight / 2.0);
        weights.extend(survey.patterns.iter().map(keyed));
    }
    weights.sort_by_key(|&(key, _)| key);
    let [first, next] = [part.index(), part.number()].map(|parts| quantile(&weights, parts, part.out_of()));
    // A part that gets no key owns one that no pattern spells.
    let keys = if first < next { [first, next - 1] } else { [u64::MAX; 2] };
    Ok(Share::Keys { cells, keys, parts: part.out_of() })
}

/// The cut, from the cell that both halves leave alone for longest.
fn key_cells(course: &Course) -> Vec<Id> {
    let mut cells = course.cut();
    cells.sort_by_cached_key(|&cell| {
        let idle = |half: usize| course.halves[half].len() - course.turns_at(half, cell).max().unwrap_or(0);
        let (forward, backward) = (idle(FORWARD), idle(BACKWARD));
        std::cmp::Reverse((forward.min(backward), forward + backward))
    });
    cells.truncate(MOST_DIGITS);
    cells
}

/// The first key of the part that comes after so many `parts`. The weights add up to at most 1.
fn quantile(weights: &[(u64, f64)], parts: u64, out_of: u64) -> u64 {
    const PAST_EVERY_KEY: u64 = 1 << (2 * MOST_DIGITS);
    if parts == 0 || parts == out_of {
        return if parts == 0 { 0 } else { PAST_EVERY_KEY };
    }
    let mut left = parts as f64 / out_of as f64;
    for pair in weights.windows(2) {
        let [(key, weight), (next, _)] = [pair[0], pair[1]];
        if left < weight {
            // A surveyed pattern stands for the keys up to the next one.
            return key + (((next - key) as f64 * (left / weight)) as u64).min(next - key);
        }
        left -= weight;
    }
    PAST_EVERY_KEY
}
