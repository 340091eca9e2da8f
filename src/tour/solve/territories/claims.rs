//! The gaps that are still to be filled, and the cells that each may use.

use super::cell_sets::CellSet;

/// Hall's rule looks at every subset of the gaps.
pub const MOST_GAPS: usize = 8;

/// What is left of a gap: `len` cells to be found from one filled cell to another, or to an end of the tour.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Remnant {
    pub from: u8,
    pub to: Option<u8>,
    pub len: u8,
}

impl Remnant {
    pub fn ends(self) -> CellSet {
        1 << self.from | 1 << self.to.unwrap_or(self.from)
    }
}

pub type Remnants = [Remnant; MOST_GAPS];
pub type Territories = [CellSet; MOST_GAPS];

/// A bit for each gap.
pub type GapSet = u64;

/// A conflict, and the gap that was left too little room if it was just one.
pub struct Squeezed(pub Option<usize>);

/// The cells that lie in more than one territory.
pub fn disputed(territories: &Territories) -> CellSet {
    territories.iter().fold((0, 0), |(once, twice), own| (once | own, twice | once & own)).1
}

/// Takes `cells` from all gaps but the `owners`, and says which lost any.
pub fn award(territories: &mut Territories, cells: CellSet, owners: GapSet) -> GapSet {
    let mut losers = 0;
    for (gap, own) in territories.iter_mut().enumerate() {
        if owners >> gap & 1 == 0 && *own & cells != 0 {
            *own &= !cells;
            losers |= 1 << gap;
        }
    }
    losers
}
