//! A growing list of numbers, kept in the narrowest type that holds them all exactly.

use std::any::Any;
use std::mem::discriminant;

use crate::read::split::value::EXACT_IN_F64;
use crate::runtime::prefer_huge_pages;
use crate::{Budget, Element, Error, GaveUp, Grid, Number};

/// A type for cells, with one value set aside for "no data".
pub(super) trait Slot: Copy {
    const GAP: Self;

    /// `number` in this type, if that is exact.
    fn holding(number: Number) -> Option<Self>;

    fn number(self) -> Option<Number>;

    #[inline]
    fn for_cell(cell: Option<Number>) -> Option<Self> {
        cell.map_or(Some(Self::GAP), Self::holding)
    }
}

macro_rules! integer_slots {
    ($($integer:ident::$gap:ident),*) => {$(
        impl Slot for $integer {
            const GAP: Self = Self::$gap;

            #[inline]
            fn holding(number: Number) -> Option<Self> {
                let whole = number.as_integer().or_else(|| small_whole(number.as_f64()))?;
                Self::try_from(whole).ok().filter(|&value| value != Self::GAP)
            }

            #[inline]
            fn number(self) -> Option<Number> {
                (self != Self::GAP).then(|| self.into())
            }
        }
    )*};
}

integer_slots!(i8::MIN, i16::MIN, i32::MIN, i64::MIN, u64::MAX);

#[inline]
fn small_whole(decimal: f64) -> Option<i128> {
    let whole = decimal as i64;
    (whole as f64 == decimal && whole.unsigned_abs() <= EXACT_IN_F64).then_some(whole.into())
}

impl Slot for f64 {
    const GAP: Self = Self::NAN;

    #[inline]
    fn holding(number: Number) -> Option<Self> {
        match number.as_integer() {
            Some(integer) => (integer.unsigned_abs() <= EXACT_IN_F64.into()).then_some(integer as i64 as f64),
            None => Some(number.as_f64()),
        }
    }

    #[inline]
    fn number(self) -> Option<Number> {
        (!self.is_nan()).then(|| self.into())
    }
}

impl Slot for Option<Number> {
    const GAP: Self = None;

    fn holding(number: Number) -> Option<Self> {
        Some(Some(number))
    }

    fn number(self) -> Option<Number> {
        self
    }
}

/// The last type holds any mixture.
pub(crate) enum Slots {
    I8(Vec<i8>),
    I16(Vec<i16>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    U64(Vec<u64>),
    F64(Vec<f64>),
    Mixed(Vec<Option<Number>>),
}

macro_rules! with_slots {
    ($numbers:expr, $slots:ident => $body:expr) => {
        match $numbers {
            Slots::I8($slots) => $body,
            Slots::I16($slots) => $body,
            Slots::I32($slots) => $body,
            Slots::I64($slots) => $body,
            Slots::U64($slots) => $body,
            Slots::F64($slots) => $body,
            Slots::Mixed($slots) => $body,
        }
    };
}

impl Default for Slots {
    fn default() -> Self {
        Self::I8(Vec::new())
    }
}

#[derive(Default)]
pub(crate) struct Numbers {
    /// Whoever adds to these directly adds no gaps.
    pub(crate) slots: Slots,
    /// The engines are quicker without a no-data value, and looking for one would take a pass.
    has_gaps: bool,
}

impl Numbers {
    pub(crate) fn len(&self) -> usize {
        with_slots!(&self.slots, slots => slots.len())
    }

    /// Keeps the type and the allocation.
    pub(crate) fn clear(&mut self) {
        with_slots!(&mut self.slots, slots => slots.clear());
        self.has_gaps = false;
    }

    pub(crate) fn cells(&self) -> Box<dyn Iterator<Item = Option<Number>> + '_> {
        with_slots!(&self.slots, slots => Box::new(slots.iter().map(|slot| slot.number())))
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: Option<Number>, budget: &Budget) -> Result<(), GaveUp> {
        self.has_gaps |= cell.is_none();
        loop {
            with_slots!(&mut self.slots, slots => if let Some(slot) = Slot::for_cell(cell) {
                budget.make_room(slots, 1)?;
                slots.push(slot);
                return Ok(());
            });
            self.slots.widen(self.slots.rank() + 1, budget)?;
        }
    }

    /// Copies `later` to the end. `expected` is a guess at the final length.
    pub(crate) fn append(
        &mut self,
        later: &mut Self,
        expected: usize,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        self.has_gaps |= later.has_gaps;
        loop {
            let from: &dyn Any = with_slots!(&later.slots, slots => slots);
            with_slots!(&mut self.slots, to => if let Some(from) = from.downcast_ref::<Vec<_>>() {
                return extend(to, from, expected, budget);
            });
            let rank = self.slots.rank().max(later.slots.rank());
            let narrower = if self.slots.rank() < rank { &mut self.slots } else { &mut later.slots };
            narrower.widen(rank, budget)?;
        }
    }

    /// Fills out `rows` rows, whose `lengths` come last row first, with gaps up to `width`.
    pub(crate) fn pad_rows(
        &mut self,
        rows: usize,
        width: usize,
        lengths: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        with_slots!(&mut self.slots, slots => {
            let mut end = slots.len();
            budget.make_room(slots, rows * width - end)?;
            slots.resize(rows * width, Slot::GAP);
            for (row, length) in (0..rows).rev().zip(lengths) {
                slots.copy_within(end - length..end, row * width);
                slots[row * width..][length..width].fill(Slot::GAP);
                end -= length;
            }
        });
        self.has_gaps = true;
        Ok(())
    }

    /// Turns the numbers that `is_gap` picks into gaps, and says whether there were any.
    pub(crate) fn remove(&mut self, is_gap: impl Fn(Number) -> bool) -> bool {
        let mut any = false;
        with_slots!(&mut self.slots, slots => for slot in slots {
            if slot.number().is_some_and(&is_gap) {
                (*slot, any) = (Slot::GAP, true);
            }
        });
        self.has_gaps |= any;
        any
    }

    pub(crate) fn into_grid(self, rows: usize, cols: usize, budget: &Budget) -> Result<Grid<'static>, Error> {
        fn integers<T: Slot + Element>(
            slots: Vec<T>,
            size: (usize, usize),
            has_gaps: bool,
        ) -> Result<Grid<'static>, Error> {
            let grid = Grid::new(size.0, size.1, slots)?;
            Ok(if has_gaps { grid.with_no_data(T::GAP) } else { grid })
        }
        match self.slots {
            Slots::I8(slots) => integers(slots, (rows, cols), self.has_gaps),
            Slots::I16(slots) => integers(slots, (rows, cols), self.has_gaps),
            Slots::I32(slots) => integers(slots, (rows, cols), self.has_gaps),
            Slots::I64(slots) => integers(slots, (rows, cols), self.has_gaps),
            Slots::U64(slots) => integers(slots, (rows, cols), self.has_gaps),
            Slots::F64(slots) => Grid::new(rows, cols, slots),
            Slots::Mixed(slots) => {
                // The numbers, a sorted copy, and the sort's scratch space.
                budget.fits(bytes_of::<[Number; 3]>(slots.len()))?;
                Grid::from_numbers(rows, cols, &slots)
            }
        }
    }
}

impl Slots {
    const NARROWEST_FIRST: [Self; 7] = [
        Self::I8(Vec::new()),
        Self::I16(Vec::new()),
        Self::I32(Vec::new()),
        Self::I64(Vec::new()),
        Self::U64(Vec::new()),
        Self::F64(Vec::new()),
        Self::Mixed(Vec::new()),
    ];

    fn rank(&self) -> usize {
        Self::NARROWEST_FIRST.iter().take_while(|other| discriminant(*other) != discriminant(self)).count()
    }

    /// Moves to the first type, of at least this rank, that holds every number so far.
    #[cold]
    fn widen(&mut self, rank: usize, budget: &Budget) -> Result<(), GaveUp> {
        for mut wider in Self::NARROWEST_FIRST.into_iter().skip(rank) {
            if with_slots!(&mut wider, to => self.converted(budget)?.map(|slots| *to = slots).is_some()) {
                *self = wider;
                break;
            }
        }
        Ok(())
    }

    fn converted<T: Slot>(&self, budget: &Budget) -> Result<Option<Vec<T>>, GaveUp> {
        with_slots!(self, slots => {
            budget.fits(bytes_of::<T>(slots.len()) + size_of_val(&slots[..]) as u64)?;
            Ok(slots.iter().map(|slot| T::for_cell(slot.number())).collect())
        })
    }
}

fn extend<T: Copy>(to: &mut Vec<T>, from: &[T], expected: usize, budget: &Budget) -> Result<(), GaveUp> {
    if to.capacity() - to.len() < from.len() && budget.fits(bytes_of::<T>(expected)).is_ok() {
        to.reserve_exact(expected.saturating_sub(to.len()));
        prefer_huge_pages(to);
    }
    budget.make_room(to, from.len()).map(|()| to.extend_from_slice(from))
}

fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}
