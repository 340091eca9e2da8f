//! NumPy's `.npy` files, versions 1 to 3: a Python dictionary, then the raw values.

use std::borrow::Cow;

use bytemuck::Pod;
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Status};
use rustc_hash::FxHashMap;

use super::GridFile;
use super::raster::{Samples, claimed, corrupt};
use crate::model::quoted;
use crate::read::plain::numbers::Numbers;
use crate::{Budget, Element, Error, GaveUp, Grid, Number};

struct Array<'a, 'b> {
    size: (usize, usize),
    is_fortran: bool,
    is_big_endian: bool,
    data: &'a [u8],
    budget: &'b Budget,
}

pub(super) fn read<'a>(bytes: &'a [u8], budget: &Budget) -> Result<GridFile<'a>, Error> {
    let (header, data) = split(bytes)?;
    let size @ (rows, cols) = shape(header)?;
    let order = entry(header, "fortran_order")?;
    let is_fortran = order.starts_with("True");
    if !is_fortran && !order.starts_with("False") {
        return Err(corrupt(".npy", "fortran_order is neither True nor False"));
    }
    let descr = entry(header, "descr")?.strip_prefix(['\'', '"']);
    let descr = descr.and_then(|rest| rest.split(['\'', '"']).next());
    let descr = descr.ok_or_else(|| Error::input("this NumPy array holds records, not plain numbers"))?;
    let code = descr.trim_start_matches(['<', '>', '|', '=']);
    let width = code.strip_prefix(['b', 'i', 'u', 'f']).and_then(|width| width.parse::<u8>().ok());
    let needed = (rows * cols) as u64 * u64::from(width.ok_or_else(|| not_numbers(descr, code))?);
    if data.len() as u64 != needed {
        let found = data.len();
        return Err(corrupt(".npy", format!("{rows}x{cols} values take {needed} bytes, but {found} follow")));
    }
    let is_big_endian = descr.starts_with('>') || (!descr.starts_with('<') && cfg!(target_endian = "big"));
    let array = Array { size, is_fortran, is_big_endian, data, budget };
    let grid = match code {
        "f2" => array.halves(),
        "f12" | "f16" => array.long_doubles(),
        _ => array.typed(code).ok_or_else(|| not_numbers(descr, code))?,
    };
    Ok(grid?.into())
}

/// Raw values, borrowed if they are aligned and in this machine's byte order.
pub(super) fn values<'a, T: Pod>(
    data: &'a [u8],
    is_big_endian: bool,
    budget: &Budget,
) -> Result<Cow<'a, [T]>, GaveUp> {
    let is_native = size_of::<T>() == 1 || is_big_endian == cfg!(target_endian = "big");
    if is_native && let Ok(values) = bytemuck::try_cast_slice(data) {
        return Ok(Cow::Borrowed(values));
    }
    budget.fits(data.len() as u64)?;
    let mut values: Vec<T> = data.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect();
    if !is_native {
        values.iter_mut().for_each(|value| bytemuck::bytes_of_mut(value).reverse());
    }
    Ok(values.into())
}

impl<'a> Samples<'a> for Array<'a, '_> {
    fn grid<T: Element + Pod>(&self) -> Result<Grid<'a>, Error> {
        self.shaped(values::<T>(self.data, self.is_big_endian, self.budget)?)
    }
}

impl<'a> Array<'a, '_> {
    fn shaped<T: Element>(&self, values: Cow<'a, [T]>) -> Result<Grid<'a>, Error> {
        let (rows, cols) = self.size;
        if self.is_fortran { Grid::from_columns(rows, cols, values) } else { Grid::new(rows, cols, values) }
    }

    fn halves(&self) -> Result<Grid<'a>, Error> {
        self.budget.fits(3 * self.data.len() as u64)?;
        let bits = values::<u16>(self.data, self.is_big_endian, self.budget)?;
        self.shaped(bits.iter().map(|&bits| half::f16::from_bits(bits).to_f32()).collect())
    }

    /// `longdouble` is x87's 80 bits, padded, on x86, and 128-bit IEEE elsewhere, under the same name.
    fn long_doubles(&self) -> Result<Grid<'a>, Error> {
        let (rows, cols) = self.size;
        let width = self.data.len() / (rows * cols);
        let bits = (0..rows * cols).map(|cell| {
            let index = if self.is_fortran { cell % cols * rows + cell / cols } else { cell };
            let bytes = self.data[index * width..][..width].iter();
            let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
            if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) }
        });
        // x87 stores the leading 1 of every normal number. Short IEEE fractions leave that bit 0.
        let has_one = |bits: u128| bits >> 63 & 1 == 1;
        let could_be_x87 = |bits: u128| has_one(bits) == (bits >> 64 & 0x7FFF != 0);
        let is_x87 = width == 12 || (bits.clone().all(could_be_x87) && bits.clone().any(has_one));
        self.budget.fits((rows * cols) as u64 * 64)?;
        let (mut numbers, mut rounded_from) = (Numbers::default(), FxHashMap::default());
        for (cell, bits) in bits.enumerate() {
            let extended = || X87DoubleExtended::from_bits(bits & ((1 << 80) - 1)).convert(&mut false).value;
            let wide = if is_x87 { extended() } else { Quad::from_bits(bits) };
            let number = (!wide.is_nan()).then(|| nearest(wide));
            let key = number.map(|number| number.as_integer().ok_or(number.as_f64().to_bits()));
            if key.is_some() && *rounded_from.entry(key).or_insert(wide) != wide {
                let why = "differs from another only beyond the precision of a 64-bit float";
                return Err(Error::input(format!("the value at {},{} {why}", cell / cols, cell % cols)));
            }
            numbers.push(number, self.budget)?;
        }
        numbers.into_grid(rows, cols, self.budget)
    }
}

/// An integer of up to 64 bits stays exact.
fn nearest(wide: Quad) -> Number {
    let (whole, rounded) = (wide.to_i128(128), FloatConvert::<Double>::convert(wide, &mut false).value);
    let is_exact = wide.is_zero() || (whole.status == Status::OK && whole.value.unsigned_abs() >> 64 == 0);
    if is_exact { whole.value.into() } else { f64::from_bits(rounded.to_bits() as u64).into() }
}

/// The header's text and the data after it.
fn split(bytes: &[u8]) -> Result<(&str, &[u8]), Error> {
    let cut = || corrupt(".npy", "it ends within its header");
    let (length, rest) =
        match *bytes.strip_prefix(b"\x93NUMPY").ok_or_else(|| corrupt(".npy", "it is no array"))? {
            [1, 0, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
            [2 | 3, 0, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
            [major, minor, _, _, _, _, ..] => {
                return Err(corrupt(".npy", format!("version {major}.{minor} is unknown")));
            }
            _ => return Err(cut()),
        };
    let (header, data) = rest.split_at_checked(length as usize).ok_or_else(cut)?;
    Ok((str::from_utf8(header).map_err(|_| corrupt(".npy", "its header is not text"))?, data))
}

/// The header's text from the value of `key` on.
fn entry<'h>(header: &'h str, key: &str) -> Result<&'h str, Error> {
    let value = || header.split_once(key)?.1.strip_prefix(['\'', '"'])?.trim_start().strip_prefix(':');
    value().map(str::trim_start).ok_or_else(|| corrupt(".npy", format!("its header has no {key}")))
}

/// The rows and columns. A vector is one row, and further axes of length 1 are passed over.
fn shape(header: &str) -> Result<(usize, usize), Error> {
    let malformed = || corrupt(".npy", "its shape is not a tuple of sizes");
    let tuple = entry(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let (tuple, _) = tuple.ok_or_else(malformed)?;
    // Python 2 wrote 3L.
    let sides = tuple.trim_end().split_terminator(',').map(|side| side.trim().trim_end_matches('L').parse());
    let mut sides = &sides.collect::<Result<Vec<u64>, _>>().map_err(|_| malformed())?[..];
    while let [1, rest @ ..] | [rest @ .., 1] = sides
        && rest.len() >= 2
    {
        sides = rest;
    }
    let hint = match *sides {
        [cols] => return claimed(1, cols),
        [rows, cols] => return claimed(rows, cols),
        [_, _, 3 | 4] => "; if it is a colour image, convert it to grey",
        _ => "",
    };
    Err(Error::input(format!(
        "this array has the shape {}, but a grid has 2 dimensions{hint}",
        quoted(tuple)
    )))
}

fn not_numbers(descr: &str, code: &str) -> Error {
    let what = match code.bytes().next() {
        Some(b'c') => "complex numbers, which have no order",
        Some(b'O') => "Python objects",
        Some(b'U' | b'S') => "strings",
        Some(b'M' | b'm') => "dates or times",
        _ => "an unknown type",
    };
    Error::input(format!("this NumPy array holds {what} ({}), not integers or floats", quoted(descr)))
}
