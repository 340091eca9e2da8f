//! What rasters of all formats share: a size in a header, samples of some type, and a value for "no data".

use std::fmt::Display;

use bstr::ByteSlice;
use bytemuck::Pod;

use crate::read::split::value::{self, Notation};
use crate::{Element, Error, Grid, Number};

/// Deflate cannot shrink anything by more than this factor.
pub(super) const DEFLATE_RATIO: u64 = 1032;

/// Samples whose type is known only once the header is read.
pub(super) trait Samples<'a> {
    fn grid<T: Element + Pod>(&self) -> Result<Grid<'a>, Error>;

    /// The grid for a type as NumPy names it, such as `i4`, if a grid can hold that type.
    fn typed(&self, code: &str) -> Option<Result<Grid<'a>, Error>> {
        Some(match code {
            "b1" | "u1" => self.grid::<u8>(),
            "u2" => self.grid::<u16>(),
            "u4" => self.grid::<u32>(),
            "u8" => self.grid::<u64>(),
            "i1" => self.grid::<i8>(),
            "i2" => self.grid::<i16>(),
            "i4" => self.grid::<i32>(),
            "i8" => self.grid::<i64>(),
            "f4" => self.grid::<f32>(),
            "f8" => self.grid::<f64>(),
            _ => return None,
        })
    }
}

/// The rows and columns that a header gives, if a grid can have them.
pub(super) fn claimed(rows: u64, cols: u64) -> Result<(usize, usize), Error> {
    const MOST: u64 = Grid::MAX_CELLS as u64;
    match rows.saturating_mul(cols) {
        0 => Err(Error::input(format!("the header gives the size {rows}x{cols}, which has no cells"))),
        1..=MOST => Ok((rows as usize, cols as usize)),
        _ => Err(Error::too_large(format!("the size {rows}x{cols} is past the limit of {MOST} cells"))),
    }
}

pub(super) fn corrupt(format: &str, why: impl Display) -> Error {
    Error::input(format!("this {format} file is cut off or corrupt: {why}"))
}

/// The no-data value that a header names, which is `None` if that is NaN.
pub(super) fn marker(text: &[u8]) -> Option<Option<Number>> {
    let beyond_integers = || Some(Some(fast_float2::parse::<f64, _>(text).ok()?.into()));
    value::parse(&text.replace(",", "."), Notation::Plain).ok().or_else(beyond_integers)
}

/// Which values are `marker`. Rasters of 32-bit floats round it in the cells, or print it with fewer digits.
pub(super) fn matcher(marker: Number) -> impl Fn(Number) -> bool {
    let stated = marker.as_f64();
    let (single, has_fraction) = (stated as f32, stated.fract() != 0.0);
    // No measurement is this large, so whatever agrees to six digits is meant.
    let is_extreme = stated.abs() > 1e20;
    move |number| {
        let value = number.as_f64();
        number == marker
            || (value as f32 == single && (has_fraction || (value == f64::from(single) && value != stated)))
            || (is_extreme && (value / stated - 1.0).abs() < 1e-5)
    }
}
