//! Deductions from the shape of the whole board, for a tour whose start is known.
//!
//! The other rules look at one cell at a time, and never see that a wall has cut the board in two.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::deduce::Progress;
use super::{Candidates, Conflict, Deducer, Deductions};
use crate::tour::graph::Id;
use crate::tour::graph::cut_vertices::{self, Room};

/// A pass over the board takes as long as revising one cell in this many.
const CELLS_PER_REVISION: u64 = 2;

/// Counting takes a pass over the board for each cell.
const MOST_CELLS_TO_COUNT: usize = 256;
/// The other rules know enough about a smaller one.
const SMALLEST_PASSAGE: usize = 3;

impl Deducer<'_> {
    /// Narrows the candidates by the cheapest rule that has any effect.
    pub(super) fn separate(&mut self, state: &mut Candidates) -> Result<Progress, Conflict> {
        let Some(start) = state.chain.cell_in(0) else { return Ok(Progress::Settled) };
        self.work += state.chain.len() as u64 / CELLS_PER_REVISION;
        let is_planar = state.chain.terms.topology.is_planar();
        let counts = self.rules == Deductions::Counts && state.chain.len() <= MOST_CELLS_TO_COUNT;
        let changed = self.order_rooms(state, start)?
            || (is_planar && self.order_faces(state)?)
            || (counts && (self.match_slots(state)? || self.order_passages(state, start)));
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

    /// A passage is a room with two doors. Each is found as a room once one of its doors is shut.
    fn order_passages(&mut self, state: &mut Candidates, start: Id) -> bool {
        let (mut order, mut passages) = (vec![0; state.chain.len()], Vec::new());
        // A cell that lies between two known ones is no better a door than they are.
        let is_door = |id: Id| id != start && state.neighbours(id).any(|next| state.chain.is_free(next));
        for shut in state.chain.graph.ids().filter(|&id| is_door(id)) {
            self.work += state.chain.len() as u64 / CELLS_PER_REVISION;
            order.fill(0);
            let (mut met, mut rooms) = (Vec::new(), Vec::new());
            let onward = |id, _| {
                met.push(id);
                Ok::<_, Infallible>(state.neighbours(id).filter(move |&next| next != shut))
            };
            let Ok(_) = cut_vertices::rooms(&mut order, start, onward, |room| {
                rooms.extend((room.door > shut && room.members.len() >= SMALLEST_PASSAGE).then_some(room));
                Ok(())
            });
            for Room { door, members, inside: _ } in rooms.into_iter().filter(|room| is_door(room.door)) {
                let members = &met[members.start as usize - 1..members.end as usize - 1];
                passages.push(([shut, door], members.to_vec()));
            }
        }
        passages
            .iter()
            .fold(false, |changed, (doors, members)| self.order_passage(state, *doors, members) | changed)
    }

    /// The tour goes through a passage in one run of slots from door to door, unless it ends inside.
    fn order_passage(&mut self, state: &mut Candidates, doors: [Id; 2], members: &[Id]) -> bool {
        let (cells, size) = (state.chain.len(), members.len());
        self.work += cells as u64 / CELLS_PER_REVISION;
        let mut offered = vec![0; state.words];
        // A run must reach the first of these slots, and begin by the second.
        let (mut reaches, mut begins) = (0, cells);
        for &id in members {
            offered.iter_mut().zip(state.row(id)).for_each(|(offered, word)| *offered |= word);
            reaches = reaches.max(state.slots(id).next().unwrap_or(0));
            begins = begins.min(state.latest(id));
        }
        let is_offered = |slot: usize| offered[slot / 64] >> (slot % 64) & 1 == 1;
        // The slots that the first door, the second and the members can keep.
        let mut kept = [(); 3].map(|()| vec![0u64; state.words]);
        let mut keep = |whose: usize, slot: usize| kept[whose][slot / 64] |= 1 << (slot % 64);
        let (mut run, mut marked) = (0, 0);
        for exit in 1..cells {
            if run >= size && exit > size.max(reaches) && exit - size <= begins {
                let entry = exit - size - 1;
                for (a, b) in [(0, 1), (1, 0)] {
                    if state.allows(doors[a], entry) && state.allows(doors[b], exit) {
                        keep(a, entry);
                        keep(b, exit);
                        (marked.max(entry + 1)..exit).for_each(|slot| keep(2, slot));
                        marked = exit;
                    }
                }
            }
            run = if is_offered(exit) { run + 1 } else { 0 };
        }
        // On its way to an end inside, the tour may pass the other door too, and so enter a slot sooner.
        let entry = cells - 1 - size;
        let may_enter = doors.iter().any(|&door| state.allows(door, entry) || state.allows(door, entry - 1));
        if may_enter && begins >= entry && is_offered(cells - 1) {
            (entry..cells).for_each(|slot| keep(2, slot));
            kept[..2].iter_mut().for_each(|slots| slots.fill(u64::MAX));
        }
        let mut changed = false;
        for (id, whose) in doors.into_iter().zip(0..).chain(members.iter().map(|&id| (id, 2))) {
            if state.retain(id, &kept[whose]) {
                self.wake_around(state, id);
                changed = true;
            }
        }
        changed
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

    /// Rules out all but `slots` for `id`, and says whether that is news.
    fn retain(&mut self, id: Id, slots: &[u64]) -> bool {
        let start = self.start(id);
        let narrow = |changed, (word, kept): (&mut u64, &u64)| {
            changed | (std::mem::replace(word, *word & kept) & !kept != 0)
        };
        self.bits[start..][..self.words].iter_mut().zip(slots).fold(false, narrow)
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
