//! What one step of the sweep does to a pattern. Nothing here knows how states are stored.

use super::pairing::Change;
use super::pattern::{HUB, Pattern};
use super::sieve::Sieve;
use crate::model::bits::{lowest, ones, without_lowest};
use crate::tour::graph::Id;

/// A cell with so few neighbours beyond the frontier that it can be starved of links.
pub(super) struct Watch {
    /// Its bit, if it is on the frontier.
    pub(super) cell: u64,
    pub(super) neighbours: u64,
    /// The links that it must get from frontier cells, or have already.
    pub(super) wants: u8,
    pub(super) may_end: bool,
}

/// Where every move changes colour, the links so far tell the colours of a tour's two ends.
pub(super) struct Colours {
    pub(super) light: u64,
    pub(super) dark: u64,
    /// Links at light cells that have left the frontier, less those at dark ones.
    pub(super) retired: i64,
    /// Light ends less dark ends, as the boards allow.
    pub(super) allowed: [i64; 2],
}

/// The choice of links between one cell, the centre, and its later neighbours.
#[derive(Default)]
pub(super) struct Step {
    /// The frontier, from the lowest bit but the hub's.
    pub(super) cells: Vec<Id>,
    /// The bits that the step before has freed, from the highest, and those that now join, from the lowest.
    pub(super) departures: Vec<u64>,
    pub(super) arrivals: Vec<u64>,
    pub(super) centre: u64,
    pub(super) neighbours: u64,
    /// The neighbours to which the centre must be linked.
    pub(super) required: u64,
    /// The cells that have no moves left after this step, so must then have both their links.
    pub(super) retiring: u64,
    /// The frontier cells that have at least one required link still to come, and those that have two.
    pub(super) owing: [u64; 2],
    pub(super) watches: Vec<Watch>,
    pub(super) colours: Option<Colours>,
    /// The boards that a loop could finish now, each with the cells that would then be full.
    pub(super) finishes: Vec<(usize, u64)>,
    pub(super) sieve: Sieve,
}

impl Step {
    /// A pattern that the step before has left, in this step's bits.
    #[inline]
    pub(super) fn admit(&self, pattern: Pattern) -> Pattern {
        let Pattern { mut ends, mut full } = pattern;
        for &bit in &self.departures {
            // Taking away half of the bits above `bit` moves them down one place, into it.
            let upwards = !(bit - 1);
            (ends, full) = (ends - (ends & upwards) / 2, full - (full & upwards) / 2);
        }
        for &bit in &self.arrivals {
            // Adding the bits from `bit` upwards to themselves moves them up one place, and frees `bit`.
            let upwards = !(bit - 1);
            (ends, full) = (ends + (ends & upwards), full + (full & upwards));
        }
        Pattern { ends, full }
    }

    /// The cells whose links it may add to, but the hub.
    pub(super) fn star(&self) -> impl Iterator<Item = Id> {
        ones((self.centre | self.neighbours) / 2).map(|place| self.cells[place])
    }

    /// Equal for any two patterns that this step could turn into the same one.
    #[inline]
    pub(super) fn shard_hash(&self, pattern: Pattern) -> u64 {
        pattern.hash_within(!(self.centre | self.neighbours))
    }

    /// Visits each way to link the centre to none, one or two of its neighbours.
    #[inline(always)]
    pub(super) fn successors(&self, pattern: Pattern, mut visit: impl FnMut(Pattern, Change)) {
        let Pattern { ends, full } = pattern;
        let due = self.required | (self.retiring & !full);
        if due == 0 {
            visit(Pattern { ends, full: full ^ self.retiring }, Change::Keep);
        }
        if full & self.centre != 0 {
            return;
        }
        // An end's number is how many ends have lower bits.
        let place = |ends: u64, bit: u64| (ends & (bit - 1)).count_ones() as u8;
        let is_untouched = ends & self.centre == 0;
        let may_take_one = !is_untouched || self.retiring & self.centre == 0;
        let mut open = self.neighbours & !full;
        while open != 0 {
            let low = lowest(open);
            open ^= low;
            // Two links through an untouched cell act as one link between its neighbours.
            let mut partners =
                if is_untouched { open } else { 0 } | if may_take_one { self.centre } else { 0 };
            while partners != 0 {
                let high = lowest(partners);
                partners ^= high;
                let (both, met) = (low | high, ends & (low | high));
                let filled = full | met | (self.centre & !high);
                if self.required & !both != 0 || self.retiring & !filled != 0 {
                    continue;
                }
                let next = Pattern { ends: ends ^ both, full: filled ^ self.retiring };
                let change = if met == both {
                    Change::Join(place(ends, low), place(ends, high))
                } else if met == 0 {
                    Change::Begin(place(next.ends, low), place(next.ends, high))
                } else {
                    Change::Extend(place(ends, met), place(next.ends, both ^ met))
                };
                visit(next, change);
            }
        }
    }

    /// The board that is toured when the last strand closes and leaves `pattern`.
    pub(super) fn finished_board(&self, pattern: Pattern) -> Option<usize> {
        self.finishes.iter().find(|&&(_, full)| full == pattern.full).map(|&(board, _)| board)
    }

    /// False only if none of this part's tours continues from `pattern`, which this step has left.
    #[inline(always)]
    pub(super) fn is_viable(&self, pattern: Pattern) -> bool {
        let mut tour_ends = pattern.links_at(HUB) + u8::from(self.owing[0] & HUB != 0);
        let mut starved = pattern.full & self.owing[0] != 0 || pattern.ends & self.owing[1] != 0;
        for watch in &self.watches {
            let open = watch.neighbours & !pattern.full;
            let offered = u8::from(open != 0) + u8::from(without_lowest(open) != 0);
            let lacking = watch.wants.saturating_sub(pattern.links_at(watch.cell) + offered);
            starved |= lacking > u8::from(watch.may_end);
            tour_ends += lacking;
        }
        let colours_fit = |colours: &Colours| {
            let ends =
                colours.retired + pattern.links_within(colours.light) - pattern.links_within(colours.dark);
            pattern.full & HUB == 0 || (colours.allowed[0]..=colours.allowed[1]).contains(&ends)
        };
        !starved
            && tour_ends <= 2
            && self.colours.as_ref().is_none_or(colours_fit)
            && self.sieve.keeps(pattern)
    }
}
