//! The rooms of a territory that have one door, by depth-first search (Hopcroft and Tarjan, "Efficient algorithms
//! for graph manipulation", 1973). Sets of cells stand in for their low points.

use super::cell_sets::{CellSet, SmallGraph};
use super::claims::Remnant;

/// The cells on some route across a gap that could take in all it `owns`, and those on every such route.
pub fn on_routes(graph: &SmallGraph, gap: Remnant, territory: CellSet, owns: CellSet) -> (CellSet, CellSet) {
    let entries = graph.neighbours(gap.from);
    let exits = gap.to.map(|to| graph.neighbours(to) & territory);
    let (mut unseen, mut usable, mut certain) = (territory, 0, CellSet::MAX);
    // The route stays within one connected piece of the territory.
    while entries & unseen != 0 {
        let goal = gap.to.map(|to| 1 << to);
        let mut rooms = Rooms {
            graph,
            unseen,
            exits,
            owns,
            blind: 0,
            certain: 0,
            last: None,
            passed: 0,
            goal,
            is_sound: true,
        };
        rooms.explore((entries & unseen).trailing_zeros() as u8, 1 << gap.from);
        let piece = std::mem::replace(&mut unseen, rooms.unseen) & !rooms.unseen;
        rooms.pass(piece, 1 << gap.from);
        let kept = piece & !rooms.unusable();
        let is_roomy = kept & owns == owns && kept.count_ones() >= gap.len.into();
        if rooms.is_sound && is_roomy && exits.is_none_or(|exits| exits & kept != 0) {
            let ways = [entries & kept, exits.unwrap_or(0) & kept];
            usable |= kept;
            certain &=
                ways.into_iter().filter(|ways| ways.is_power_of_two()).fold(rooms.certain, |a, b| a | b);
        }
    }
    (usable, certain)
}

struct Rooms<'a> {
    graph: &'a SmallGraph,
    unseen: CellSet,
    /// The cells on which the route may end, unless it may end on any.
    exits: Option<CellSet>,
    owns: CellSet,
    /// The rooms that the route has no call to enter, and the cells that it cannot avoid.
    blind: CellSet,
    certain: CellSet,
    /// The innermost room that holds an owned cell, if the route may end anywhere. It must end in there.
    last: Option<CellSet>,
    /// The rooms that it must enter lie one inside another. These are the outermost so far, and its door.
    passed: CellSet,
    goal: Option<CellSet>,
    is_sound: bool,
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
            Some(exits) if exits & !room == 0 => self.pass(room, door),
            Some(exits) if exits & room != 0 => {}
            // No route ends in two rooms that lie apart. The second then counts as blind, with its owned cells.
            None if self.owns & room != 0 && *self.last.get_or_insert(room) & room != 0 => {
                self.pass(room, door)
            }
            _ => self.blind |= room,
        }
    }

    fn unusable(&self) -> CellSet {
        if self.exits.is_some() { self.blind } else { self.last.map_or(0, |last| self.blind & !last) }
    }

    /// The route must enter `room`. Where colours alternate, it has as many of each from this door to the next,
    /// or one more of those unlike the door.
    fn pass(&mut self, room: CellSet, door: CellSet) {
        let (dark, cells) = (self.graph.dark, room & !self.passed & !self.unusable());
        if dark != 0 && cells != 0 {
            let alike = if door & dark == 0 { !dark } else { dark };
            let [least, most] = self.goal.map_or([0, 1], |goal| [i32::from(goal & alike != 0); 2]);
            let size = |set: CellSet| (cells & set).count_ones() as i32;
            for (colour, surplus) in [(!alike, least), (alike, -most)] {
                let spare = size(colour) - size(!colour & self.owns) - surplus;
                self.is_sound &= spare >= 0;
                self.certain |= if spare == 0 { cells & colour } else { 0 };
            }
        }
        (self.certain, self.passed, self.goal) = (self.certain | door, room | door, Some(door));
    }
}
