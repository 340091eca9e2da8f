//! The ways to finish from positions already searched, kept so that they can be replayed.

/// A table that outgrows a core's own cache loses more to misses than it saves in search.
const TABLE_BITS: u32 = 15;
pub(super) const TABLE_BYTES: usize = size_of::<[u64; 2]>() << TABLE_BITS;

/// The ways to finish from a position: an index among the memo's steps, or one of the constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Endings(u32);

impl Endings {
    /// There are none.
    pub(super) const NONE: Self = Self(0);
    /// The board is already full.
    pub(super) const FINISHED: Self = Self(1);
    /// There are some, but the memo had no room for them.
    pub(super) const UNRECORDED: Self = Self(2);
    const RESERVED: usize = 3;
}

/// One first step of some endings.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) cell: u32,
    /// The endings after this step.
    pub(super) then: Endings,
    /// The endings that begin with a later move instead.
    pub(super) otherwise: Endings,
}

pub(super) struct Memo {
    /// The free cells; then the era, the piece's cell and the endings. A newer position evicts an older.
    table: Vec<[u64; 2]>,
    /// Entries of earlier eras count as absent, which spares wiping the table.
    era: u32,
    steps: Vec<Step>,
    most_steps: usize,
}

impl Memo {
    /// `bytes` is the room for steps.
    pub(super) fn new(bytes: usize) -> Self {
        let most_steps = (bytes / size_of::<Step>()).max(Endings::RESERVED);
        let mut steps = Vec::with_capacity(most_steps);
        steps.resize(Endings::RESERVED, Step { cell: 0, then: Endings::NONE, otherwise: Endings::NONE });
        Self { table: vec![[0; 2]; 1 << TABLE_BITS], era: 1, steps, most_steps }
    }

    pub(super) fn clear(&mut self) {
        self.steps.truncate(Endings::RESERVED);
        self.era += 1;
        if self.era == 1 << 26 {
            self.table.fill([0; 2]);
            self.era = 1;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len() - Endings::RESERVED
    }

    pub(super) fn is_nearly_full(&self) -> bool {
        self.steps.len() > self.most_steps / 16 * 15
    }

    #[inline]
    fn locate(&self, free: u64, head: usize) -> (usize, u64) {
        let mixed = (free ^ (free >> 29) ^ ((head as u64) << 56)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed >> (64 - TABLE_BITS)) as usize, u64::from(self.era) << 6 | head as u64)
    }

    #[inline]
    pub(super) fn get(&self, free: u64, head: usize) -> Option<Endings> {
        let (slot, tag) = self.locate(free, head);
        let [known_free, rest] = self.table[slot];
        (known_free == free && rest >> 32 == tag).then_some(Endings(rest as u32))
    }

    #[inline]
    pub(super) fn set(&mut self, free: u64, head: usize, endings: Endings) {
        if endings != Endings::UNRECORDED {
            let (slot, tag) = self.locate(free, head);
            self.table[slot] = [free, tag << 32 | u64::from(endings.0)];
        }
    }

    #[inline]
    pub(super) fn step(&self, endings: Endings) -> Step {
        self.steps[endings.0 as usize]
    }

    /// The endings that step to `cell` and go on as `then`.
    #[inline]
    pub(super) fn prepend(&mut self, cell: usize, then: Endings) -> Endings {
        if then == Endings::NONE {
            return then;
        }
        if then == Endings::UNRECORDED || self.steps.len() == self.most_steps {
            return Endings::UNRECORDED;
        }
        self.steps.push(Step { cell: cell as u32, then, otherwise: Endings::NONE });
        Endings(self.steps.len() as u32 - 1)
    }

    /// Adds the endings of a later move to the chain that runs from `first` to `last`.
    #[inline]
    pub(super) fn append(&mut self, (first, last): (Endings, Endings), later: Endings) -> (Endings, Endings) {
        if later == Endings::NONE || first == Endings::UNRECORDED {
            (first, last)
        } else if first == Endings::NONE || later == Endings::UNRECORDED {
            (later, later)
        } else {
            self.steps[last.0 as usize].otherwise = later;
            (first, later)
        }
    }
}
