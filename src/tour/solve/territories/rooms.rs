//! The rooms of a territory that have one door, by depth-first search (Hopcroft and Tarjan, "Efficient algorithms
//! for graph manipulation", 1973). Sets of cells stand in for their low points.

use super::cell_sets::{CellSet, SmallGraph};
use super::claims::Remnant;

/// The cells on some route across a gap that could take in all it `owns`, and the doors on every such route.
pub fn on_routes(graph: &SmallGraph, gap: Remnant, territory: CellSet, owns: CellSet) -> (CellSet, CellSet) {
    let entries = graph.neighbours(gap.from);
    let exits = gap.to.map(|to| graph.neighbours(to) & territory);
    let (mut unseen, mut usable, mut doors) = (territory, 0, CellSet::MAX);
    // The route stays within one connected piece of the territory.
    while entries & unseen != 0 {
        let mut rooms = Rooms { graph, unseen, exits, owns, blind: 0, doors: 0, last: None };
        rooms.explore((entries & unseen).trailing_zeros() as u8, 1 << gap.from);
        let piece = std::mem::replace(&mut unseen, rooms.unseen) & !rooms.unseen;
        let blind =
            if exits.is_some() { rooms.blind } else { rooms.last.map_or(0, |last| rooms.blind & !last) };
        let kept = piece & !blind;
        if kept & owns == owns
            && kept.count_ones() >= gap.len.into()
            && exits.is_none_or(|exits| exits & kept != 0)
        {
            let lone =
                [entries & kept, exits.unwrap_or(0) & kept].into_iter().filter(|ways| ways.is_power_of_two());
            usable |= kept;
            doors &= lone.fold(rooms.doors, |doors, way| doors | way);
        }
    }
    (usable, doors)
}

struct Rooms<'a> {
    graph: &'a SmallGraph,
    unseen: CellSet,
    /// The cells on which the route may end, unless it may end on any.
    exits: Option<CellSet>,
    owns: CellSet,
    /// The rooms that the route has no call to enter, and the doors of those that it must.
    blind: CellSet,
    doors: CellSet,
    /// The innermost room that holds an owned cell, if the route may end anywhere. It must end in there.
    last: Option<CellSet>,
}

impl Rooms<'_> {
    /// Returns the neighbours of all the cells that it meets.
    fn explore(&mut self, cell: u8, behind: CellSet) -> CellSet {
        let (door, ways) = (1 << cell, self.graph.neighbours(cell));
        let mut around = ways;
        self.unseen &= !door;
        while ways & self.unseen != 0 {
            let before = self.unseen;
            let beyond = self.explore((ways & before).trailing_zeros() as u8, behind | door);
            around |= beyond;
            if beyond & behind == 0 {
                self.note_room(before & !self.unseen, door);
            }
        }
        around
    }

    fn note_room(&mut self, room: CellSet, door: CellSet) {
        match self.exits {
            Some(exits) if exits & !room == 0 => self.doors |= door,
            Some(exits) if exits & room != 0 => {}
            // No route ends in two rooms that lie apart. The second then counts as blind, with its owned cells.
            None if self.owns & room != 0 && *self.last.get_or_insert(room) & room != 0 => self.doors |= door,
            _ => self.blind |= room,
        }
    }
}
