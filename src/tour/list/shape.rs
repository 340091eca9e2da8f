//! Whether what is left of the board hangs together well enough to be toured.

use super::links::{Conflict, Links};

/// A depth-first search for cut vertices, in which a chain of taken links counts as one link.
pub(super) struct Shape {
    order: Vec<u32>,
}

impl Shape {
    pub(super) fn new(links: &Links) -> Self {
        Self { order: vec![0; links.vertex_count()] }
    }

    /// A walk never comes back through a cut vertex. So the parts that such vertices cut off must
    /// lie one inside another, and the innermost must hold a cell where the walk may end.
    pub(super) fn check(&mut self, links: &Links) -> Result<(), Conflict> {
        let (finish, Some(&any)) = (links.finish(), links.loose().first()) else { return Ok(()) };
        let end_is_open = links.is_loose(finish);
        let root = if end_is_open { links.mate(finish) } else { any };
        let order = &mut self.order;
        links.loose().iter().for_each(|&vertex| order[vertex as usize] = 0);
        let onward = |vertex: u32| links.open_arcs(vertex).map(|arc| arc.to).chain([links.mate(vertex)]);

        order[root as usize] = 1;
        let mut calls = vec![(1, 1, onward(root))];
        let (mut seen, mut latest_ending, mut latest_cut_off) = (1, 0, 0);
        while let Some((own, low, neighbours)) = calls.last_mut() {
            match neighbours.next() {
                Some(next) if next == finish => latest_ending = latest_ending.max(*own),
                Some(next) if order[next as usize] == 0 => {
                    seen += 1;
                    order[next as usize] = seen;
                    calls.push((seen, seen, onward(next)));
                }
                Some(next) => *low = order[next as usize].min(*low),
                None => {
                    let (own, low) = (*own, *low);
                    calls.pop();
                    let Some((parent, parent_low, _)) = calls.last_mut() else { break };
                    *parent_low = low.min(*parent_low);
                    if low < *parent {
                        continue;
                    }
                    let is_beside_another = latest_cut_off != 0 && latest_cut_off < own;
                    let can_end_here = if end_is_open { latest_ending >= own } else { *parent == 1 };
                    if is_beside_another || !can_end_here {
                        return Err(Conflict);
                    }
                    latest_cut_off = own;
                }
            }
        }
        if seen as usize + usize::from(end_is_open) == links.loose().len() { Ok(()) } else { Err(Conflict) }
    }
}
