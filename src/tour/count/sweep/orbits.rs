//! Counts open tours from one cell of each orbit, which is a set of cells that symmetries make alike.
//!
//! As many tours end at one cell of an orbit as at any other, so one cell can stand for them all. If
//! the first half of a sweep reaches all those cells, the second half has only one end to place, and
//! far fewer states.

use super::course::Course;
use super::ends::Ends;
use crate::tour::graph::{Id, Symmetry, Terms};

/// Ends that give the same count as the free ends of `course`. Where every move changes colour and the colours are
/// equally many, each tour has one light end. The starts that stand for those are all light, or all dark.
pub(super) fn starts_of_one_colour(terms: &Terms, course: &Course) -> Vec<Ends> {
    if course.ends != Ends::Free || course.leads != Some([0, 0]) {
        return Vec::new();
    }
    let (graph, images) = (course.graph, images(terms, course));
    let of_sign = |sign: i64| {
        let mut weights = vec![0; graph.len()];
        for light in graph.ids().filter(|&cell| course.sign(cell) > 0) {
            let orbit = images.iter().map(|image| image[light as usize]);
            weights[orbit.filter(|&cell| course.sign(cell) == sign).min()? as usize] += 1;
        }
        Some(among(weights, None))
    };
    [1, -1].into_iter().filter_map(of_sign).collect()
}

/// The same for any colours. A tour is then found from both its ends, so a start has half its orbit's weight. The
/// centre of a board is an orbit by itself, so its tours are found from there alone.
pub(super) fn starts_of_any_colour(terms: &Terms, course: &Course) -> Option<Ends> {
    if course.ends != Ends::Free {
        return None;
    }
    let (images, mut sizes) = (images(terms, course), vec![0u32; course.graph.len()]);
    for end in course.graph.ids().filter(|&cell| course.may_end(cell)) {
        sizes[images.iter().map(|image| image[end as usize]).min()? as usize] += 1;
    }
    let mut centres = course.graph.ids().filter(|&cell| sizes[cell as usize] == 1);
    let centre = centres.next();
    centres.next().is_none().then(|| among(sizes.iter().map(|size| size.div_ceil(2)).collect(), centre))
}

fn images(terms: &Terms, course: &Course) -> Vec<Vec<Id>> {
    Symmetry::all_of(terms).iter().map(|turn| turn.on(terms.topology.board(), course.graph)).collect()
}

fn among(weights: Vec<u32>, barred: Option<Id>) -> Ends {
    let starts = (0..weights.len() as Id).zip(weights).filter(|start| start.1 > 0);
    Ends::Among(starts.rev().collect(), barred)
}

/// Each start has states of its own until the sweep passes it, so they must be few and early.
pub(super) fn save_work(starts: &Ends, course: &Course) -> bool {
    let starts = starts.pinned();
    let is_early = |&cell: &Id| course.stars_at(cell).any(|centre| centre < course.middle);
    (1..=3 * course.cut().len() / 2).contains(&starts.len()) && starts.iter().all(is_early)
}
