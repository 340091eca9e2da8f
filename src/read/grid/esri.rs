//! ESRI ASCII grids: `key value` lines, then the values, wrapped over lines in any way.

use super::{GridFile, raster, table};
use crate::Error;
use crate::read::plain::pieces::Release;
use crate::read::split::value::{self, Notation};
use crate::read::split::{Text, line_lengths, shown};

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
    let end = at + line_lengths(&text[at..]).0;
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

pub(super) fn read(text: &Text, release: Release) -> Result<GridFile<'static>, Error> {
    let (mut rows, mut cols, mut marker, mut start) = (None, None, None, 0);
    while let Some(Entry { key, value, at, end }) = entry(&text.bytes, start) {
        let bad = |why: &str| text.error(at, format!("{} {why}", shown(&text.bytes[at..end])));
        let side = || value::step(value).ok_or_else(|| bad("is no size"));
        let is_repeated = match &*key {
            "nrows" => rows.replace(side()?).is_some(),
            "ncols" => cols.replace(side()?).is_some(),
            "nodata_value" | "nodata" => {
                marker.replace(raster::marker(value).ok_or_else(|| bad("gives no number"))?).is_some()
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
    let (rows, cols) = raster::claimed(rows, cols)?;
    let mut numbers = table::values(text, start, (rows, cols), release)?;
    let mut notes = Vec::new();
    if let Some(value) = marker.unwrap_or(Some(DEFAULT_NO_DATA.into()))
        && numbers.remove(raster::matcher(value))
        && marker.is_none()
    {
        notes.push(format!("read {value} as no data, the default where there is no NODATA_value line"));
    }
    Ok(GridFile { grid: numbers.into_grid(rows, cols, &text.budget)?, notes })
}
