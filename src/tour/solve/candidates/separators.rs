//! Deductions from the shape of the whole board, for a tour whose start is known.
//!
//! The other rules look at one cell at a time, and never see that a wall has cut the board in two.

use rustc_hash::FxHashSet;

use super::deduce::Progress;
use super::{Candidates, Conflict, Deducer};
use crate::tour::graph::Id;
use crate::tour::graph::cut_vertices::{self, Room};

/// A pass over the board takes as long as revising one cell in this many.
const CELLS_PER_REVISION: u64 = 2;

impl Deducer<'_> {
    /// Narrows the candidates by the cheapest rule that has any effect.
    pub(super) fn separate(&mut self, state: &mut Candidates) -> Result<Progress, Conflict> {
        let Some(start) = state.chain.cell_in(0) else { return Ok(Progress::Settled) };
        self.work += state.chain.len() as u64 / CELLS_PER_REVISION;
        let is_planar = state.chain.terms.topology.is_planar();
        let changed = self.order_rooms(state, start)? || (is_planar && self.order_faces(state)?);
        Ok(if changed { Progress::More } else { Progress::Settled })
    }

    fn keep_within(&mut self, state: &mut Candidates, id: Id, first: usize, last: usize) -> bool {
        let changed = state.remove(id, 0..first) | state.remove(id, last + 1..state.chain.len());
        if changed {
            self.wake_around(state, id);
        }
        changed
    }

    /// The tour never comes back out of a room with one door, so the room's size gives the door's slot.
    fn order_rooms(&mut self, state: &mut Candidates, start: Id) -> Result<bool, Conflict> {
        let cells = state.chain.len();
        let (mut order, mut rooms) = (vec![0; cells], Vec::<Room>::new());
        let met = cut_vertices::rooms(
            &mut order,
            start,
            |id, _| Ok(state.neighbours(id)),
            |room| {
                if rooms
                    .last()
                    .is_some_and(|inner| inner.members.start < room.members.start || inner.door == room.door)
                {
                    return Err(Conflict::Cell(room.door));
                }
                rooms.push(room);
                Ok(())
            },
        )?;
        if let Some(lost) = order.iter().position(|&number| number == 0).filter(|_| (met as usize) < cells) {
            return Err(Conflict::Cell(lost as Id));
        }
        let door_slot = |room: &Room| cells - 1 - room.members.len();
        let mut changed = false;
        for (id, number) in (0..).zip(order) {
            // The rooms lie one inside another, the innermost first.
            let (inner, around) =
                rooms.split_at(rooms.partition_point(|room| !room.members.contains(&number)));
            let (first, last) = match inner.last() {
                Some(room) if room.door == id => (door_slot(room), door_slot(room)),
                room => {
                    let first = around.first().map_or(0, |room| door_slot(room) + 1);
                    (first, room.map_or(cells, door_slot).saturating_sub(1))
                }
            };
            changed |= self.keep_within(state, id, first, last);
        }
        Ok(changed)
    }

    /// If two pins are on the rim of one face of a plane graph, the tour between them parts the rim in two
    /// (the Jordan curve theorem). What comes before them reaches only one part, and so does what comes after.
    fn order_faces(&mut self, state: &mut Candidates) -> Result<bool, Conflict> {
        let pins: Vec<Id> = state.chain.graph.ids().filter(|&id| state.ends_run(id)).collect();
        let mut walked = FxHashSet::default();
        for pin in pins {
            for second in state.neighbours(pin).collect::<Vec<Id>>() {
                if walked.contains(&(pin, second)) {
                    continue;
                }
                let rim = state.rim(pin, second);
                let places: Vec<usize> = (0..rim.len()).filter(|&at| state.ends_run(rim[at])).collect();
                walked.extend(places.iter().map(|&at| (rim[at], rim[(at + 1) % rim.len()])));
                if places.len() > 1 && self.order_rim(state, &rim, &places)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Parts a rim at each two of the `places` where it has a pin.
    fn order_rim(&mut self, state: &mut Candidates, rim: &[Id], places: &[usize]) -> Result<bool, Conflict> {
        let spans: Vec<(usize, usize)> =
            rim.iter().map(|&id| (state.slots(id).next().unwrap_or(0), state.latest(id))).collect();
        let (last_slot, mut changed) = (state.chain.len() - 1, false);
        for (index, &from) in places.iter().enumerate() {
            for &to in &places[index + 1..] {
                let (first, last) = (spans[from].0.min(spans[to].0), spans[from].0.max(spans[to].0));
                let parts = [(from..to).chain(0..0), (to..rim.len()).chain(0..from)];
                let reached = parts.clone().map(|part| {
                    part.fold((false, false), |(before, after), at| {
                        (before || spans[at].1 < first, after || spans[at].0 > last)
                    })
                });
                if (reached[0].0 && reached[1].0) || (reached[0].1 && reached[1].1) {
                    return Err(Conflict::Cell(rim[to]));
                }
                for (part, (before, after)) in parts.into_iter().rev().zip(reached) {
                    let (first, last) =
                        (if before { first } else { 0 }, if after { last } else { last_slot });
                    for at in part.filter(|&at| spans[at].0 < first || spans[at].1 > last) {
                        changed |= self.keep_within(state, rim[at], first, last);
                    }
                }
            }
        }
        Ok(changed)
    }
}

impl Candidates<'_> {
    /// Whether `id` is pinned next to a gap. A pin further inside its run parts nothing more.
    fn ends_run(&self, id: Id) -> bool {
        let is_gap = |slot: usize| slot < self.chain.len() && self.chain.cell_in(slot).is_none();
        self.chain.slot_of(id).is_some_and(|slot| is_gap(slot + 1) || is_gap(slot.wrapping_sub(1)))
    }

    /// The last slot that `id` can take, or 0.
    fn latest(&self, id: Id) -> usize {
        let row = self.row(id);
        row.iter().rposition(|&word| word != 0).map_or(0, |at| 64 * at + row[at].ilog2() as usize)
    }

    /// The cells round one face, from `first` by way of `second`. A cell's ways run clockwise.
    fn rim(&self, first: Id, second: Id) -> Vec<Id> {
        let (mut rim, mut link) = (Vec::new(), (first, second));
        loop {
            let (from, at) = link;
            rim.push(from);
            let onward = self.neighbours(at).skip_while(|&next| next != from).nth(1);
            link = (at, onward.or_else(|| self.neighbours(at).next()).expect("it can go back"));
            if link == (first, second) {
                return rim;
            }
        }
    }
}
