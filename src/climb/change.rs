//! The total change along a path, without the rounding that would make 0.3 − 0.1 less than 0.4 − 0.2.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::{Cell, Grid, Number};

/// The distance between two values.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Change(Number, Number);

impl Change {
    /// Both cells must have data.
    pub(super) fn between(grid: &Grid, start: Cell, end: Cell) -> Self {
        let value = |cell| grid.get(cell).expect("a path enters only cells with data");
        if start == end { Self(0.into(), 0.into()) } else { Self(value(start), value(end)) }
    }

    pub(super) fn size(self) -> Number {
        if let Some(size) = self.of_integers() {
            return size.into();
        }
        let Some(Decimal { digits, exponent }) = self.exact() else { return f64::INFINITY.into() };
        match i128::try_from(&digits) {
            Ok(whole) if exponent == 0 => whole.into(),
            _ => format!("{digits}e{exponent}").parse().unwrap_or(f64::INFINITY).into(),
        }
    }

    pub(super) fn exceeds(self, other: Self) -> bool {
        if let Some((own, others)) = self.of_integers().zip(other.of_integers()) {
            return own > others;
        }
        let [a, b, c, d] = [self.0, self.1, other.0, other.1].map(Number::as_f64);
        let lead = (a - b).abs() - (c - d).abs();
        // Well above the rounding of any `f32`, so the slow way is needed only for near ties.
        let doubt = (a.abs() + b.abs() + c.abs() + d.abs()) * 1e-6 + 1e-37;
        if self == other || lead.abs() > doubt {
            return lead > doubt;
        }
        match (self.exact(), other.exact()) {
            (Some(own), Some(others)) => own.minus(&others).digits.is_positive(),
            (own, others) => own.is_none() && others.is_some(),
        }
    }

    fn of_integers(self) -> Option<i128> {
        self.0.as_integer()?.checked_sub(self.1.as_integer()?)?.checked_abs()
    }

    /// `None` is an infinite change.
    fn exact(self) -> Option<Decimal> {
        let Decimal { digits, exponent } = Decimal::new(self.0)?.minus(&Decimal::new(self.1)?);
        Some(Decimal { digits: digits.abs(), exponent })
    }
}

/// `digits` × 10 ^ `exponent`.
struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    /// The number as it prints, unless it is infinite.
    fn new(number: Number) -> Option<Self> {
        let text = number.to_string();
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = exponent.parse::<i32>().ok()? - fraction.len() as i32;
        Some(Self { digits: format!("{whole}{fraction}").parse().ok()?, exponent })
    }

    fn minus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let scaled = |term: &Self| &term.digits * BigInt::from(10).pow(term.exponent.abs_diff(exponent));
        Self { digits: scaled(self) - scaled(other), exponent }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(from: impl Into<Number>, to: impl Into<Number>) -> Change {
        Change(from.into(), to.into())
    }

    #[test]
    fn decimals_subtract_as_they_print() {
        assert_eq!(change(0.1, 0.3).size().to_string(), "0.2");
        assert_eq!(change(0.3_f32, -0.1_f32).size().to_string(), "0.4");
        assert!(!change(0.2, 0.4).exceeds(change(0.1, 0.3)));
        assert!(!change(0.1, 0.3).exceeds(change(0.2, 0.4)));
        assert!(change(-1e-300, 1e300).exceeds(change(0.0, 1e300)));
    }

    #[test]
    fn extremes_do_not_overflow() {
        assert_eq!(change(i64::MIN, u64::MAX).size().to_string(), "27670116110564327423");
        assert!(change(0.5, u64::MAX).exceeds(change(0.5, u64::MAX - 1)));
        assert!(change(0.0, f64::INFINITY).exceeds(change(f64::MIN, f64::MAX)));
        assert!(!change(0.0, f64::INFINITY).exceeds(change(1.0, f64::INFINITY)));
    }
}
