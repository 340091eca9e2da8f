//! ESRI ASCII grids: `key value` lines, then the values, wrapped over lines in any way.

use super::value::{self, Notation};
use super::{Fault, Source, line_end, read_values};
use crate::read::grid::{GridFile, claimed_cells, quoted_bytes};
use crate::{Error, Number};

/// The keys that place the grid on the map, which a climb has no use for.
const OTHER_KEYS: [&str; 8] =
    ["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "byteorder"];
const KEYS: [&str; 4] = ["ncols", "nrows", "nodata_value", "nodata"];
/// The format's no-data value where the header gives none.
const DEFAULT_NO_DATA: i32 = -9999;

struct Entry<'a> {
    key: String,
    value: &'a [u8],
    at: usize,
    end: usize,
}

/// The `key value` line at or after `at`, if that is what comes next.
fn entry(text: &[u8], at: usize) -> Option<Entry<'_>> {
    let at = text.len() - text[at..].trim_ascii_start().len();
    text.get(at).filter(|byte| byte.is_ascii_alphabetic())?;
    let end = line_end(text, at);
    let key = text[at..end].split(u8::is_ascii_whitespace).next()?;
    // A row may start with "nan".
    value::parse(key, Notation::Plain).err()?;
    let value = text[at + key.len()..end].trim_ascii();
    Some(Entry { key: String::from_utf8_lossy(key).to_ascii_lowercase(), value, at, end })
}

pub(super) fn recognises(text: &[u8]) -> bool {
    entry(text, 0).is_some_and(|Entry { key, value, .. }| {
        let is_size = key == "ncols" || key == "nrows";
        (KEYS.contains(&&*key) || OTHER_KEYS.contains(&&*key)) && (is_size || value::is_number(value))
    })
}

pub(super) fn read(source: &Source) -> Result<GridFile<'static>, Error> {
    let (mut rows, mut cols, mut no_data, mut start) = (None, None, None, 0);
    while let Some(Entry { key, value, at, end }) = entry(source.text, start) {
        let bad = |why: &str| {
            source.error(Fault::bad(at, format!("{} {why}", quoted_bytes(&source.text[at..end]))))
        };
        let side = || {
            value::integer(value).and_then(|side| u64::try_from(side).ok()).ok_or_else(|| bad("is no size"))
        };
        let is_repeated = match &*key {
            "nrows" => rows.replace(side()?).is_some(),
            "ncols" => cols.replace(side()?).is_some(),
            "nodata_value" | "nodata" => {
                let number = value::parse(value, Notation::Plain)
                    .or_else(|_| value::parse(value, Notation::DecimalComma));
                no_data.replace(number.map_err(|_| bad("gives no number"))?).is_some()
            }
            key if OTHER_KEYS.contains(&key) => false,
            _ => return Err(bad("is not a header line of an ESRI ASCII grid")),
        };
        if is_repeated {
            return Err(bad("repeats a key"));
        }
        start = end;
    }
    let lacks = |key| Error::input(format!("the header of this ESRI ASCII grid has no {key} line"));
    let (rows, cols) = (rows.ok_or_else(|| lacks("nrows"))?, cols.ok_or_else(|| lacks("ncols"))?);
    claimed_cells(rows, cols)?;
    let (rows, cols) = (rows as usize, cols as usize);
    let mut numbers = read_values(source, start, rows, cols)?;
    let mut notes = Vec::new();
    if let Some(marker) = no_data.unwrap_or(Some(DEFAULT_NO_DATA.into()))
        && numbers.remove(matcher(marker))
        && no_data.is_none()
    {
        notes.push(format!("read {marker} as no data, the default where there is no NODATA_value line"));
    }
    Ok(GridFile { grid: numbers.into_grid(rows, cols, source.budget)?, notes })
}

/// Rasters of 32-bit floats print their marker with one number of digits in the header, and with
/// another in the cells.
fn matcher(marker: Number) -> impl Fn(Number) -> bool {
    let rounded = marker.as_f64();
    let is_extreme = rounded.abs() > 1e30;
    let has_fraction = rounded.fract() != 0.0;
    move |number| {
        number == marker
            || (is_extreme && (number.as_f64() / rounded - 1.0).abs() < 1e-5)
            || (has_fraction && number.as_f64() as f32 == rounded as f32)
    }
}
