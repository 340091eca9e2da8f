//! The moves of every tile as bits, and the vector loop that takes one tile several levels on.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::climb::resources::{Workers, dense_zeros, prefetch};
use crate::climb::terrain::{Step, Terrain};
use crate::{Budget, GaveUp};

/// The side of a tile with its halo. A word holds one place along each of this many lines.
const WINDOW: usize = 32;
/// The width of the halo, and so the levels in a round.
pub(super) const HALO: usize = 4;
pub(super) const CORE: usize = WINDOW - 2 * HALO;
pub(super) const CORE_BITS: u32 = ((1 << CORE) - 1) << HALO;
/// As (lines, along). Moves along a row or column come first, since they may be all that there are.
const DIRECTIONS: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
const BANDS_IN_A_JOB: usize = 6;
/// The tiles of a band that are compared at a time, to stay in the first-level cache.
const STRETCH: usize = 42;

pub(super) fn direction(step: Step) -> Option<usize> {
    DIRECTIONS.iter().position(|&direction| direction == (step.lines, step.along))
}

/// For each place along its lines, the cells of a tile that are still in R.
pub(super) type Core = [u32; CORE];

/// What a round does to a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Update {
    pub(super) core: Core,
    /// Of the three by three tiles around, those near a cell that dropped out at the last level.
    pub(super) wakes: u16,
}

/// The tiles are numbered band by band. Empty ones lie on every side of the grid.
pub(super) struct Tiles {
    pub(super) bands: usize,
    pub(super) across: usize,
    directions: usize,
    /// For each tile and direction, the cells of its window that have that move.
    moves: Vec<u32>,
    level: Level,
}

impl Tiles {
    /// Tiles without their moves.
    pub(super) fn new(terrain: &Terrain) -> Self {
        let (bands, across) = (terrain.lines.div_ceil(CORE) + 2, terrain.width.div_ceil(CORE) + 2);
        let directions = if terrain.steps.iter().all(|&step| direction(step) < Some(4)) { 4 } else { 8 };
        Self { bands, across, directions, moves: Vec::new(), level: Level::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bands * self.across * self.directions * size_of::<[u32; WINDOW]>()
    }

    pub(super) fn find_moves(
        &mut self,
        terrain: &Terrain,
        workers: &Workers,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let Self { bands, across, directions, .. } = *self;
        self.moves = dense_zeros(self.bytes() / size_of::<u32>());
        let in_a_band = across * directions;
        let on_the_grid = &mut self.moves.as_chunks_mut().0[in_a_band..(bands - 1) * in_a_band];
        let mut jobs: Vec<_> = on_the_grid.chunks_mut(BANDS_IN_A_JOB * in_a_band).collect();
        workers.each(terrain.area() >= super::WORTH_SHARING, &mut jobs, |job, moves| {
            for first in (1..across - 1).step_by(STRETCH) {
                let stretch = first..(across - 1).min(first + STRETCH);
                compare(terrain, job * BANDS_IN_A_JOB, stretch, directions, across, moves);
                budget.check()?;
            }
            Ok(())
        })
    }

    /// Works out each of `tiles` some `levels` on. They count from tile `first`, as `cores` do.
    pub(super) fn advance(
        &self,
        first: usize,
        cores: &[Core],
        tiles: &[u32],
        levels: usize,
        updates: &mut [Update],
    ) {
        let moves = |tile: u32| {
            &self.moves.as_chunks().0[(first + tile as usize) * self.directions..][..self.directions]
        };
        dispatch!(self.level, simd => {
            for (nth, (&tile, update)) in tiles.iter().zip(updates).enumerate() {
                // One tile's work is too long for the processor to look past it by itself.
                if let Some(&soon) = tiles.get(nth + 1) {
                    prefetch(moves(soon).as_flattened());
                }
                let (cores, corner, pitch) = (cores.as_flattened(), tile as usize * CORE - HALO, self.across * CORE);
                let bands = [window(cores, corner - pitch), window(cores, corner), window(cores, corner + pitch)];
                if self.directions == 4 {
                    advance_tile::<_, 4>(simd, bands, moves(tile), levels, update);
                } else {
                    advance_tile::<_, 8>(simd, bands, moves(tile), levels, update);
                }
            }
        });
    }
}

#[inline(always)]
fn advance_tile<S: Simd, const MOVES: usize>(
    simd: S,
    [above, here, below]: [&[u32; WINDOW]; 3],
    moves: &[[u32; WINDOW]],
    levels: usize,
    update: &mut Update,
) {
    let zero = u32x8::splat(simd, 0);
    let mut cells = [zero; 4];
    for (nth, cells) in cells.iter_mut().enumerate() {
        let halo = eight(simd, above, nth) >> CORE as u32 | eight(simd, below, nth) << CORE as u32;
        *cells = eight(simd, here, nth) | halo;
    }
    let moves = &moves[..MOVES];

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

#[inline(always)]
fn window(words: &[u32], first: usize) -> &[u32; WINDOW] {
    words[first..].first_chunk().expect("empty tiles surround the grid")
}

#[inline(always)]
fn eight<S: Simd>(simd: S, words: &[u32; WINDOW], nth: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &words[8 * nth..][..8])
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
