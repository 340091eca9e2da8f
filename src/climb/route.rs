//! From the length of every cell's longest path to one path.

use super::Terrain;
use super::change::Change;
use super::resources::Pace;
use crate::{Budget, Cell, GaveUp};

/// The cells on the longest path from any start.
pub(super) fn greatest(terrain: &Terrain, lengths: &[u32]) -> u32 {
    // Whatever a start leads to has a shorter path, so with many starts the plain maximum is quickest.
    match terrain.rules.start {
        super::Start::Any => lengths.iter().copied().max(),
        _ => terrain.starts().map(|start| lengths[start]).max(),
    }
    .expect("there is a start")
}

/// The starts of the longest paths, in row order.
fn best_starts(terrain: &Terrain, lengths: &[u32], length: u32) -> impl Iterator<Item = usize> {
    let starts = terrain.rules.start_cells(terrain.grid).map(|cell| terrain.grid.index(cell));
    starts.filter(move |&start| lengths[start] == length)
}

/// The cells that come next on a longest path from `cell`, in move order.
fn best_moves(terrain: &Terrain, lengths: &[u32], cell: usize) -> impl Iterator<Item = usize> {
    terrain.onward(cell).filter(move |&next| lengths[next] + 1 == lengths[cell])
}

/// The first of the longest paths.
pub(super) fn first(terrain: &Terrain, lengths: &[u32], budget: &Budget) -> Result<Vec<Cell>, GaveUp> {
    let length = greatest(terrain, lengths);
    let bytes = size_of_val(lengths) + length as usize * size_of::<Cell>();
    let pace = Pace::begin(budget, length as usize, bytes)?;
    let start = best_starts(terrain, lengths, length).next();
    follow(terrain, start, length, pace, |cell| best_moves(terrain, lengths, cell).next())
}

/// The first of the longest paths that change the most.
pub(super) fn steepest(terrain: &Terrain, lengths: &[u32], budget: &Budget) -> Result<Vec<Cell>, GaveUp> {
    let length = greatest(terrain, lengths);
    let bytes = 3 * size_of_val(lengths) + lengths.len() + length as usize * size_of::<Cell>();
    let mut pace = Pace::begin(budget, terrain.area(), bytes)?;

    // Breadth first, so that each cell on a longest path comes before those that it leads to.
    let mut on_longest: Vec<u32> = best_starts(terrain, lengths, length).map(|start| start as u32).collect();
    let starts = on_longest.len();
    // One more than the index of the highest cell at which a longest path from here ends; 0 if not met.
    let mut summits = vec![0_u32; lengths.len()];
    let mut visited = 0;
    while let Some(&cell) = on_longest.get(visited) {
        for next in best_moves(terrain, lengths, cell as usize) {
            if std::mem::replace(&mut summits[next], next as u32 + 1) == 0 {
                on_longest.push(next as u32);
            }
        }
        visited += 1;
        if visited == terrain.area() / 64 {
            terrain.remember_exits(budget)?;
        }
        pace.advance(1)?;
    }
    let is_higher = |summit: u32, than: u32| terrain.slopes.rises(than as usize - 1, summit as usize - 1);
    for &cell in on_longest.iter().rev() {
        let onward = best_moves(terrain, lengths, cell as usize).map(|next| summits[next]);
        let highest = onward.reduce(|best, summit| if is_higher(summit, best) { summit } else { best });
        summits[cell as usize] = highest.unwrap_or(cell + 1);
        pace.advance(1)?;
    }

    let mut best: Option<(usize, Change)> = None;
    for &start in &on_longest[..starts] {
        let (start, grid) = (start as usize, terrain.grid);
        let change = Change::between(grid, grid.cell_at(start), grid.cell_at(summits[start] as usize - 1));
        if best.is_none_or(|(_, most)| change.exceeds(most)) {
            best = Some((start, change));
        }
        pace.advance(1)?;
    }
    follow(terrain, best.map(|(start, _)| start), length, pace, |cell| {
        best_moves(terrain, lengths, cell).find(|&next| !is_higher(summits[cell], summits[next]))
    })
}

fn follow(
    terrain: &Terrain,
    start: Option<usize>,
    length: u32,
    mut pace: Pace,
    next: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<Cell>, GaveUp> {
    let mut cells = Vec::with_capacity(length as usize);
    for index in std::iter::successors(start, |&index| next(index)) {
        cells.push(terrain.grid.cell_at(index));
        pace.advance(1)?;
    }
    Ok(cells)
}
