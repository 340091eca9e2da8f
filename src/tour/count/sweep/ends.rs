//! Where the tours of a sweep end. A tour and its reverse are one set of links.

use super::pattern::{HUB, Pattern};
use crate::tour::graph::{Graph, Id, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    Loop,
    Free,
    /// One end is at one of these cells, which are listed from the latest. Each has its tours' weight.
    /// The other end is anywhere but at the cell that follows.
    Among(Vec<(Id, u32)>, Option<Id>),
    Both(Id, Id),
    /// A loop whose closing move is the one between these cells.
    Closing(Id, Id),
}

impl Ends {
    /// The ends that `terms` ask for, and how many tours each set of links stands for.
    pub(super) fn of(terms: &Terms, graph: &Graph) -> (Self, u32) {
        let either_way = if terms.one_way { 1 } else { 2 };
        match [terms.start(), terms.end()].map(|end| end.map(|cell| graph.id(cell))) {
            [Some(start), Some(end)] if terms.closed => {
                (Self::Closing(start, end), graph.joins(end, start).into())
            }
            [Some(start), Some(end)] => (Self::Both(start, end), 1),
            _ if terms.closed => (Self::Loop, either_way),
            [Some(cell), None] | [None, Some(cell)] => (Self::Among(vec![(cell, 1)], None), 1),
            [None, None] => (Self::Free, either_way),
        }
    }

    /// The cells that may have a link before any step, to each other or to the hub, from the latest.
    pub(super) fn pinned(&self) -> Vec<Id> {
        match *self {
            Self::Loop | Self::Free => vec![],
            Self::Among(ref starts, _) => starts.iter().map(|start| start.0).collect(),
            Self::Both(a, b) | Self::Closing(a, b) => vec![a.max(b), a.min(b)],
        }
    }

    /// Whether each pinned cell is an end of every tour.
    pub(super) fn are_certain(&self) -> bool {
        !matches!(self, Self::Among(starts, _) if starts.len() > 1)
    }

    pub(super) fn use_the_hub(&self) -> bool {
        matches!(self, Self::Free | Self::Among(..))
    }

    /// The pattern of no links.
    pub(super) fn blank(&self) -> Pattern {
        Pattern { ends: 0, full: if self.use_the_hub() { 0 } else { HUB } }
    }

    /// The patterns that the first half begins with, on a frontier of the pinned cells, and their counts.
    pub(super) fn first_states(&self) -> Vec<(Pattern, u32)> {
        let strand = |ends| Pattern { ends, ..self.blank() };
        match self {
            Self::Loop | Self::Free => vec![(self.blank(), 1)],
            Self::Among(starts, _) => {
                (1..).zip(starts).map(|(place, start)| (strand(1 << place | HUB), start.1)).collect()
            }
            Self::Both(..) | Self::Closing(..) => vec![(strand(0b110), 1)],
        }
    }
}
