//! The length alone, for moves to adjacent cells, with a bit for each cell.
//!
//! Let R(k) be the cells from which k moves can be made. R(k + 1) is the cells with a move into R(k):
//! shifts and masks, 256 cells at a time. Only the tiles near the cells that dropped out last can change.
//! A tile is read with a halo of its neighbours' cells, so it can go several levels on by itself.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::Terrain;
use super::resources::{Pace, Workers, dense_zeros, prefetch};
use super::terrain::Step;
use crate::{Budget, GaveUp};

/// The side of a tile with its halo. A word holds one place along each of this many lines.
const WINDOW: usize = 32;
/// The width of the halo, and so the levels in a round.
const HALO: usize = 4;
const CORE: usize = WINDOW - 2 * HALO;
const CORE_BITS: u32 = ((1 << CORE) - 1) << HALO;
/// As (lines, along). Moves along a row or column come first, since they may be all that there are.
const DIRECTIONS: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
const BANDS_IN_A_JOB: usize = 6;
const TILES_IN_A_JOB: usize = 128;
/// The tiles of a band that are compared at a time, to stay in the first-level cache.
const STRETCH: usize = 42;

pub(super) fn suits(terrain: &Terrain) -> bool {
    terrain.steps.iter().all(|&step| direction(step).is_some()) && terrain.lines.min(terrain.width) >= CORE
}

fn direction(step: Step) -> Option<usize> {
    DIRECTIONS.iter().position(|&direction| direction == (step.lines, step.along))
}

/// The most moves, or `None` if the paths wind so much that peeling cell by cell is quicker.
pub(super) fn most_moves(terrain: &Terrain, budget: &Budget) -> Result<Option<usize>, GaveUp> {
    let workers = Workers::new(budget);
    workers.within(terrain.area() >= 1 << 20, || Tiles::new(terrain, &workers, budget)?.run(&workers, budget))
}

/// Tile `index % across` of band `index / across`. An empty tile lies on every side of the grid.
type Tile = u32;

/// What a round does to a tile.
#[derive(Clone, Copy, Default)]
struct Update {
    core: [u32; CORE],
    /// Of the three by three tiles around, those near a cell that dropped out at the last level.
    wakes: u16,
}

struct Tiles {
    across: usize,
    directions: usize,
    /// For each tile and direction, the cells of its window that have that move.
    moves: Vec<u32>,
    /// For each band, a word for each place: the cells of the core that are still in R.
    remaining: Vec<u32>,
    level: Level,
}

impl Tiles {
    fn new(terrain: &Terrain, workers: &Workers, budget: &Budget) -> Result<Self, GaveUp> {
        let (bands, across) = (terrain.lines.div_ceil(CORE) + 2, terrain.width.div_ceil(CORE) + 2);
        let directions = if terrain.steps.iter().all(|&step| direction(step) < Some(4)) { 4 } else { 8 };
        let (per_tile, tiles) = (directions * WINDOW, bands * across);
        Pace::begin(budget, terrain.area(), tiles * (per_tile + 3 * CORE) * size_of::<u32>())?;
        let (mut moves, mut remaining) = (dense_zeros(tiles * per_tile), dense_zeros(tiles * CORE));
        let of_moves =
            moves.as_chunks_mut().0[across * directions..].chunks_mut(BANDS_IN_A_JOB * across * directions);
        let cores = remaining.as_chunks_mut::<CORE>().0[across..].chunks_mut(BANDS_IN_A_JOB * across);
        let mut jobs: Vec<_> = of_moves.zip(cores).collect();
        workers.each(terrain.area() >= 1 << 20, &mut jobs, |job, (moves, cores)| {
            for first in (1..across - 1).step_by(STRETCH) {
                let stretch = first..(across - 1).min(first + STRETCH);
                compare(terrain, job * BANDS_IN_A_JOB, stretch, directions, across, moves);
                budget.check()?;
            }
            for (core, moves) in cores.iter_mut().zip(moves.chunks(directions)) {
                for moves in moves {
                    core.iter_mut()
                        .zip(&moves[HALO..])
                        .for_each(|(cells, moves)| *cells |= moves & CORE_BITS);
                }
            }
            Ok(())
        })?;
        Ok(Self { across, directions, moves, remaining, level: Level::new() })
    }

    fn run(mut self, workers: &Workers, budget: &Budget) -> Result<Option<usize>, GaveUp> {
        const EMPTY: u32 = u32::MAX;
        let cores = self.remaining.as_chunks::<CORE>().0;
        // The last round for which each tile was woken.
        let mut woken: Vec<u32> = cores.iter().map(|core| if is_empty(core) { EMPTY } else { 0 }).collect();
        let mut active: Vec<Tile> =
            (0..woken.len() as Tile).filter(|&tile| woken[tile as usize] == 0).collect();
        let (mut next, mut updates) = (Vec::new(), Vec::new());
        let mut pace = Pace::new(budget);
        // A slope crosses a tile in under 30 rounds, and the whole grid in a quarter of these.
        let rounds = 64 * (self.across + woken.len() / self.across) as u64;
        let mut visits_left = 100 * woken.len();
        for round in 0..rounds.min(u64::from(EMPTY) - 1) as u32 {
            updates.resize(active.len(), Update::default());
            let mut jobs: Vec<_> =
                active.chunks(TILES_IN_A_JOB).zip(updates.chunks_mut(TILES_IN_A_JOB)).collect();
            workers.each(jobs.len() > 2 && woken.len() > 2000, &mut jobs, |_, (tiles, updates)| {
                self.advance(tiles, HALO, updates);
                Ok(())
            })?;
            if updates.iter().all(|update| update.wakes == 0) {
                // The last level removed nothing, so nothing was left. The round began with R(4 × round + 1).
                let levels = (0..HALO - 1).take_while(|&levels| {
                    self.advance(&active, levels, &mut updates);
                    !updates.iter().all(|update| is_empty(&update.core))
                });
                return Ok(Some(HALO * round as usize + levels.count()));
            }
            for (&tile, update) in active.iter().zip(&updates) {
                self.remaining.as_chunks_mut().0[tile as usize] = update.core;
                if is_empty(&update.core) {
                    woken[tile as usize] = EMPTY;
                    pace.advance(CORE * CORE)?;
                }
                let mut wakes = update.wakes;
                while wakes != 0 {
                    let nth = wakes.trailing_zeros() as usize;
                    let near = tile as usize + nth / 3 * self.across + nth % 3 - self.across - 1;
                    if woken[near] <= round {
                        woken[near] = round + 1;
                        next.push(near as Tile);
                    }
                    wakes &= wakes - 1;
                }
            }
            let Some(left) = visits_left.checked_sub(active.len()) else { break };
            visits_left = left;
            active.clear();
            active.extend(next.drain(..).filter(|&tile| woken[tile as usize] != EMPTY));
        }
        Ok(None)
    }

    fn advance(&self, tiles: &[Tile], levels: usize, updates: &mut [Update]) {
        dispatch!(self.level, simd => {
            for (nth, (&tile, update)) in tiles.iter().zip(updates).enumerate() {
                if let Some(&soon) = tiles.get(nth + 2) {
                    self.prefetch(soon as usize);
                }
                if self.directions == 4 {
                    self.advance_tile::<_, 4>(simd, tile as usize, levels, update);
                } else {
                    self.advance_tile::<_, 8>(simd, tile as usize, levels, update);
                }
            }
        });
    }

    /// One tile's work is too long for the processor to look past it by itself.
    #[inline(always)]
    fn prefetch(&self, tile: usize) {
        for above in [tile - self.across, tile, tile + self.across] {
            prefetch(&self.remaining[above * CORE - HALO..][..=WINDOW]);
        }
        prefetch(&self.moves[tile * self.directions * WINDOW..][..self.directions * WINDOW]);
    }

    #[inline(always)]
    fn advance_tile<S: Simd, const MOVES: usize>(
        &self,
        simd: S,
        tile: usize,
        levels: usize,
        update: &mut Update,
    ) {
        let pitch = self.across * CORE;
        let corner = tile * CORE - HALO;
        let zero = u32x8::splat(simd, 0);
        let mut cells = [zero; 4];
        let [above, here, below] =
            [corner - pitch, corner, corner + pitch].map(|at| window(&self.remaining, at));
        for (nth, cells) in cells.iter_mut().enumerate() {
            let halo = eight(simd, above, nth) >> CORE as u32 | eight(simd, below, nth) << CORE as u32;
            *cells = eight(simd, here, nth) | halo;
        }
        let moves = &self.moves.as_chunks::<WINDOW>().0[tile * MOVES..][..MOVES];

        let mut before = cells;
        for _ in 0..levels {
            before = cells;
            for (nth, cells) in cells.iter_mut().enumerate() {
                let here = before[nth];
                let back = if nth == 0 { zero } else { before[nth - 1] }.slide::<7>(here);
                let on = here.slide::<1>(if nth == 3 { zero } else { before[nth + 1] });
                let targets = [here << 1, here >> 1, back, on, back << 1, back >> 1, on << 1, on >> 1];
                *cells = zero;
                for (moves, targets) in moves.iter().zip(targets) {
                    *cells |= eight(simd, moves, nth) & targets;
                }
            }
        }

        let mut dropped = [0; CORE];
        for nth in 0..3 {
            let core = cells[nth].slide::<HALO>(cells[nth + 1]) & CORE_BITS;
            core.store_slice(&mut update.core[8 * nth..][..8]);
            (before[nth].slide::<HALO>(before[nth + 1]) ^ core).store_slice(&mut dropped[8 * nth..][..8]);
        }
        const EDGE: u32 = (1 << HALO) - 1;
        update.wakes = 0;
        for (along, words) in [&dropped[..HALO], &dropped, &dropped[CORE - HALO..]].into_iter().enumerate() {
            let cells = words.iter().fold(0, |all, word| all | word);
            for (lines, near) in [EDGE << HALO, CORE_BITS, EDGE << CORE].into_iter().enumerate() {
                update.wakes |= u16::from(cells & near != 0) << (3 * lines + along);
            }
        }
    }
}

#[inline(always)]
fn window(words: &[u32], first: usize) -> &[u32; WINDOW] {
    words[first..].first_chunk().expect("empty tiles surround the grid")
}

#[inline(always)]
fn eight<S: Simd>(simd: S, words: &[u32; WINDOW], nth: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &words[8 * nth..][..8])
}

fn is_empty(core: &[u32; CORE]) -> bool {
    core.iter().fold(0, |all, word| all | word) == 0
}

/// Sets the bits of a `stretch` of tiles in each band of `moves`, which starts at `first_band`.
fn compare(
    terrain: &Terrain,
    first_band: usize,
    stretch: Range<usize>,
    directions: usize,
    across: usize,
    moves: &mut [[u32; WINDOW]],
) {
    let places = ((stretch.start - 1) * CORE).saturating_sub(HALO)..(stretch.end - 1) * CORE + HALO;
    let off_the_grid = if stretch.start == 1 { HALO } else { 0 };
    let bands = moves.len() / (directions * across);
    // Eight lines make a byte. A word has four, and shares its last with the next band's first.
    for byte in 0..=3 * bands {
        let mut marks = [[0; STRETCH * CORE + 2 * HALO]; 8];
        for bit in 0..8 {
            let line = (first_band * CORE + 8 * byte + bit).wrapping_sub(HALO);
            for (step, marks) in marks.iter_mut().enumerate().take(terrain.steps.len()) {
                terrain.mark_exits(line, places.clone(), step, 1 << bit, &mut marks[off_the_grid..]);
            }
        }
        for band in byte.saturating_sub(1) / 3..(byte / 3 + 1).min(bands) {
            let shift = 8 * (byte - 3 * band);
            for (marks, direction) in
                marks.iter().zip(terrain.steps.iter().filter_map(|&step| direction(step)))
            {
                for (tile, marks) in stretch.clone().zip(marks.array_windows::<WINDOW>().step_by(CORE)) {
                    let words = &mut moves[(band * across + tile) * directions + direction];
                    words.iter_mut().zip(marks).for_each(|(word, &marks)| *word |= u32::from(marks) << shift);
                }
            }
        }
    }
}
