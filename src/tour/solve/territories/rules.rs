//! The rules that shrink the territories. None looks at single slots, which is what makes them cheap.

use super::cell_sets::{CellSet, Rings, SmallGraph};
use super::claims::{GapSet, MOST_GAPS, Remnant, Remnants, Squeezed, Territories, award, disputed};
use super::{rim, rooms};
use crate::model::bits::{ones, without_lowest};

/// Some gaps taken together: the cells that they may use, and how many dark and light ones they need.
#[derive(Clone, Copy, Default)]
struct Union {
    gaps: GapSet,
    cells: CellSet,
    needs: [u32; 2],
}

pub struct Rules {
    pub graph: SmallGraph,
    /// Passes over a territory: the measure of effort.
    pub work: u64,
    /// Scratch: the floods from a gap's ends, and each subset of the gaps.
    rings: [Rings; 2],
    unions: [Union; 1 << MOST_GAPS],
}

impl Rules {
    pub fn new(graph: SmallGraph) -> Self {
        Self { graph, work: 0, rings: Default::default(), unions: [Union::default(); 1 << MOST_GAPS] }
    }

    /// Applies the rules, the cheapest first, until none has any effect. Only the `changed` gaps are news.
    pub fn settle(
        &mut self,
        gaps: &Remnants,
        territories: &mut Territories,
        mut changed: GapSet,
    ) -> Result<(), Squeezed> {
        let open: GapSet =
            gaps.iter().enumerate().map(|(index, gap)| GapSet::from(gap.len > 0) << index).sum();
        let (mut unexplored, mut shared) = (0, disputed(territories));
        loop {
            while changed != 0 {
                self.work += 1;
                for gap in ones(changed & open) {
                    territories[gap] = self.in_reach(gaps[gap], territories[gap]);
                    if territories[gap].count_ones() < gaps[gap].len.into() {
                        return Err(Squeezed(Some(gap)));
                    }
                }
                unexplored |= changed & open;
                changed = self.keep_crowds_out(gaps, open, territories)?;
            }
            let before = std::mem::replace(&mut shared, disputed(territories));
            unexplored |= ones(open)
                .filter(|&gap| territories[gap] & before & !shared != 0)
                .fold(0, |set, gap| set | 1 << gap);
            let Some(gap) = ones(unexplored).next() else {
                if self.graph.is_planar() && without_lowest(open) != 0 {
                    self.work += 1;
                    changed = rim::part(&self.graph, gaps, open, territories)?;
                }
                if changed == 0 {
                    return Ok(());
                }
                continue;
            };
            unexplored = without_lowest(unexplored);
            self.work += 1;
            let (usable, certain) =
                rooms::on_routes(&self.graph, gaps[gap], territories[gap], territories[gap] & !shared);
            if usable == 0 {
                return Err(Squeezed(Some(gap)));
            }
            changed = GapSet::from(std::mem::replace(&mut territories[gap], usable) != usable) << gap;
            changed |= award(territories, certain, 1 << gap);
        }
    }

    /// The cells that are near enough to both ends of a gap.
    fn in_reach(&mut self, gap: Remnant, territory: CellSet) -> CellSet {
        let ([start, end], len) = (&mut self.rings, usize::from(gap.len));
        let near = start.spread(&self.graph, gap.from, territory, len);
        let Some(to) = gap.to else { return near };
        end.spread(&self.graph, to, near, len);
        start.between(end, len + 1)
    }

    /// Any gaps together need as many cells of each colour as they have slots (Hall, "On representatives of
    /// subsets", 1935). If they have no more than that, the other gaps get none of them.
    fn keep_crowds_out(
        &mut self,
        gaps: &Remnants,
        open: GapSet,
        territories: &mut Territories,
    ) -> Result<GapSet, Squeezed> {
        let (dark, mut count, mut changed) = (self.graph.dark, 1, 0);
        for gap in ones(open) {
            let (len, starts_dark) = (u32::from(gaps[gap].len), dark >> gaps[gap].from & 1 == 0);
            let dark_slots = if dark == 0 { 0 } else { (len + u32::from(starts_dark)) / 2 };
            for index in 0..count {
                let others = self.unions[index];
                let union = Union {
                    gaps: others.gaps | 1 << gap,
                    cells: others.cells | territories[gap],
                    needs: [others.needs[0] + dark_slots, others.needs[1] + len - dark_slots],
                };
                self.unions[count + index] = union;
                for (colour, needed) in [dark, !dark].into_iter().zip(union.needs).filter(|pair| pair.0 != 0)
                {
                    let spare =
                        (union.cells & colour).count_ones().checked_sub(needed).ok_or(Squeezed(None))?;
                    if spare == 0 {
                        changed |= award(territories, union.cells & colour, union.gaps);
                    }
                }
            }
            count *= 2;
        }
        Ok(changed)
    }
}
