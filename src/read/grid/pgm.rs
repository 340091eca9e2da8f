//! Netpbm's grey maps, plain (`P2`) and raw (`P5`). Values are not rescaled.

use super::raster::{claimed, corrupt};
use super::{GridFile, npy, table};
use crate::read::split::{Text, line_lengths};
use crate::{Budget, Error, Grid, Number};

/// Whether `bytes` is some Netpbm image, and not a table with a column named `P2`.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'7', rest @ ..] = bytes else { return false };
    let next = rest.trim_ascii_start();
    let is_header = next.first().is_none_or(u8::is_ascii_digit) || next.starts_with(b"WIDTH");
    next.starts_with(b"#") || (next.len() < rest.len() && is_header)
}

pub(super) fn read<'a>(bytes: &'a [u8], budget: &Budget) -> Result<GridFile<'a>, Error> {
    if !matches!(bytes[1], b'2' | b'5') {
        return Err(Error::input("this is a colour image or a bitmap; convert it to a grey PGM or PNG"));
    }
    let mut rest = &bytes[2..];
    let mut number = |name| {
        while let [b'#', ..] = rest.trim_ascii_start() {
            rest = after_comment(rest.trim_ascii_start());
        }
        let start = rest.trim_ascii_start();
        let length = start.iter().take_while(|&&byte| !byte.is_ascii_whitespace() && byte != b'#').count();
        rest = &start[length..];
        let number = str::from_utf8(&start[..length]).ok().and_then(|word| word.parse().ok());
        number.ok_or_else(|| corrupt("PGM", format!("its header has no {name}")))
    };
    let (cols, rows, most) = (number("width")?, number("height")?, number("maximum value")?);
    let (rows, cols) = claimed(rows, cols)?;
    let Ok(most @ 1..) = u16::try_from(most) else {
        return Err(corrupt("PGM", "its maximum value is not from 1 to 65535"));
    };
    let (outside, grid) = if bytes[1] == b'2' {
        let (text, greys) = (Text::new(bytes, None, budget), 0..=most.into());
        let numbers = table::values(&text, bytes.len() - rest.len(), (rows, cols), &|_| ())?;
        let is_grey = |value: Number| value.as_integer().is_some_and(|value| greys.contains(&value));
        let outside = numbers.cells().position(|cell| !cell.is_some_and(is_grey));
        (outside, numbers.into_grid(rows, cols, budget)?)
    } else if most > 255 {
        let values = npy::values::<u16>(raw(bytes, rest, 2 * (rows * cols) as u64)?, true, budget)?;
        (values.iter().position(|&value| value > most), Grid::new(rows, cols, values)?)
    } else {
        let values = raw(bytes, rest, (rows * cols) as u64)?;
        (values.iter().position(|&value| u16::from(value) > most), Grid::new(rows, cols, values)?)
    };
    let Some(cell) = outside else { return Ok(grid.into()) };
    Err(corrupt("PGM", format!("the value at {} is not from 0 to {most}", grid.cell_at(cell))))
}

/// The `needed` bytes of values. `rest` follows the header, but for one whitespace character.
fn raw<'a>(bytes: &[u8], rest: &'a [u8], needed: u64) -> Result<&'a [u8], Error> {
    let data = after_comment(rest).get(1..).unwrap_or_default();
    let is_crlf = rest.starts_with(b"\r\n") && bytes[2..].starts_with(b"\r\n");
    let data = if is_crlf && data.len() as u64 > needed { &data[1..] } else { data };
    match data.split_at_checked(needed as usize) {
        Some((data, b"" | b"\n" | b"\r\n")) => Ok(data),
        Some((_, [b'P', b'5', ..])) => Err(Error::input("this PGM file holds several images; give one")),
        _ => Err(corrupt(
            "PGM",
            format!("its header gives {needed} bytes of values, but {} follow", data.len()),
        )),
    }
}

fn after_comment(bytes: &[u8]) -> &[u8] {
    &bytes[if bytes.starts_with(b"#") { line_lengths(bytes).0 } else { 0 }..]
}
