//! On a flat board, a path that touches the rim twice parts it in two (the Jordan curve theorem), and any other
//! path reaches only one of the parts.

use super::cell_sets::{CellSet, SmallGraph};
use super::claims::{GapSet, Remnants, Squeezed, Territories, award, disputed};
use crate::model::bits::ones;

/// What is known of one gap's place on the rim.
struct Contact {
    gap: usize,
    touches: CellSet,
    /// Whether the tour gets here from the gap before without meeting the outside.
    follows_on: bool,
}

/// Takes from each gap the parts of the rim that it cannot reach, and says which lost any cells.
pub fn part(
    graph: &SmallGraph,
    gaps: &Remnants,
    open: GapSet,
    territories: &mut Territories,
) -> Result<GapSet, Squeezed> {
    let cells = ones(open).fold(0, |cells, gap| cells | territories[gap] | gaps[gap].ends());
    let (rim, piece) = graph.rim(cells);
    let on_rim = rim.iter().fold(0, |set: CellSet, cell| set | 1 << cell);
    let (shared, mut contacts, mut last_end) = (disputed(territories), Vec::new(), None);
    for gap in ones(open).filter(|&gap| gaps[gap].ends() & piece != 0) {
        let (from, to) = (gaps[gap].from, gaps[gap].to.unwrap_or(gaps[gap].from));
        // The filled cells between two gaps lie in one face, and both their ends on its rim.
        let is_inside = |end: u8| end == from || (on_rim >> end) & (on_rim >> from) & 1 == 0;
        let touches = (territories[gap] & !shared | gaps[gap].ends()) & on_rim;
        contacts.push(Contact { gap, touches, follows_on: last_end.replace(to).is_some_and(is_inside) });
    }
    let mut changed = 0;
    for first in 0..contacts.len() {
        let mut wall = 0;
        for last in (first..contacts.len()).take_while(|&last| last == first || contacts[last].follows_on) {
            wall |= contacts[last].touches;
            let arcs = arcs(&rim, wall);
            let sides = [&contacts[..first], &contacts[last + 1..]];
            for path in sides.iter().flat_map(|side| side.chunk_by(|_, next| next.follows_on)) {
                let touches = path.iter().fold(0, |all, contact| all | contact.touches) & !wall;
                if touches != 0 && arcs.len() > 1 {
                    let reached = arcs.iter().copied().filter(|arc| touches & !arc == 0).reduce(|a, b| a | b);
                    let others = path.iter().fold(GapSet::MAX, |set, contact| set & !(1 << contact.gap));
                    changed |= award(territories, on_rim & !reached.ok_or(Squeezed(None))?, others);
                }
            }
        }
    }
    Ok(changed)
}

/// The parts into which `wall` cuts a rim.
fn arcs(rim: &[u8], wall: CellSet) -> Vec<CellSet> {
    let runs = rim.split(|cell| wall >> cell & 1 == 1);
    let mut arcs: Vec<CellSet> = runs.map(|run| run.iter().fold(0, |set, cell| set | 1 << cell)).collect();
    // The rim is a loop, so its last run goes on into its first.
    let last = arcs.split_off(arcs.len().max(2) - 1);
    last.into_iter().for_each(|run| arcs[0] |= run);
    arcs.retain(|&arc| arc != 0);
    arcs
}
