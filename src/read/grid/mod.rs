//! Grids of values, in whatever format the bytes turn out to be.

mod archive;
mod doubts;
mod esri;
mod lists;
mod npy;
mod pgm;
mod png;
mod raster;
mod table;
#[cfg(test)]
mod tests;
mod tiff;
mod xlsx;

use std::borrow::Cow;

use super::Header;
use super::plain::pieces::Release;
use super::split::{Table, Text};
use crate::{Budget, Error, Grid};

/// Settles what a file leaves open. By default everything is worked out from the content.
#[derive(Clone, Debug, Default)]
pub struct GridOptions {
    header: Option<Header>,
    index: Option<bool>,
    sheet: Option<String>,
}

impl GridOptions {
    /// Says what the first line of a table is.
    #[must_use]
    pub fn header(mut self, header: Header) -> Self {
        self.header = Some(header);
        self
    }

    /// Says whether the first column of a table holds labels.
    #[must_use]
    pub fn index(mut self, index: bool) -> Self {
        self.index = Some(index);
        self
    }

    /// Names the sheet of a workbook, or the key of a JSON object, that holds the grid.
    #[must_use]
    pub fn sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }

    /// Refuses the options that mean nothing to `format`.
    fn suit(&self, format: &str, has_labels: bool, has_sheets: bool) -> Result<(), Error> {
        let wants_labels =
            matches!(self.header, Some(Header::Size | Header::Names)) || self.index == Some(true);
        if wants_labels && !has_labels {
            Err(Error::input(format!("`header` and `index` are for tables, but this is {format}")))
        } else if self.sheet.is_some() && !has_sheets {
            Err(Error::input(format!("`sheet` is for workbooks, but this is {format}")))
        } else {
            Ok(())
        }
    }
}

/// A grid, and how its file was understood.
#[derive(Clone, Debug)]
pub struct GridFile<'a> {
    grid: Grid<'a>,
    notes: Vec<String>,
}

impl<'a> GridFile<'a> {
    /// The values.
    pub fn grid(&self) -> &Grid<'a> {
        &self.grid
    }

    /// The values, without the notes.
    pub fn into_grid(self) -> Grid<'a> {
        self.grid
    }

    /// Sentences for the user, such as which row was dropped as labels.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl<'a> From<Grid<'a>> for GridFile<'a> {
    fn from(grid: Grid<'a>) -> Self {
        Self { grid, notes: Vec::new() }
    }
}

/// Reads a grid from text, CSV, JSON, `.xlsx`, `.npy`, `.npz`, an ESRI ASCII grid, GeoTIFF, PNG or PGM.
///
/// The format is recognised from the content. Where it can, the grid borrows `bytes`.
///
/// ```
/// use gridwalk::read::{self, GridOptions};
/// use gridwalk::{Budget, Cell};
///
/// let file = read::grid(b"west;east\n1,5;2\n;4\n", &GridOptions::default(), &Budget::new())?;
/// assert_eq!(file.grid().get(Cell::new(0, 0)), Some(1.5.into()));
/// assert_eq!(file.grid().get(Cell::new(1, 0)), None);
/// assert!(file.notes()[0].contains("line 1"));
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn grid<'a>(bytes: &'a [u8], options: &GridOptions, budget: &Budget) -> Result<GridFile<'a>, Error> {
    grid_releasing(bytes, options, budget, &|_| ())
}

/// Like [`grid`], and hands `release` each large part of `bytes` that has been converted.
///
/// The owner of a mapped file can then drop those pages, so that the text and its values are never
/// both in memory. The bytes must stay readable.
pub fn grid_releasing<'a>(
    bytes: &'a [u8],
    options: &GridOptions,
    budget: &Budget,
    release: &(dyn Fn(&[u8]) + Sync),
) -> Result<GridFile<'a>, Error> {
    Ok(read(bytes, options, budget, release, false)?.remove(0))
}

/// Like [`grid_releasing`], for a file that may hold several nested lists or JSON objects, one after
/// another. There is at least one grid.
///
/// ```
/// use gridwalk::Budget;
/// use gridwalk::read::{self, GridOptions};
///
/// let files = read::grids(b"[[1,2],[3,4]]\n[[5]]\n", &GridOptions::default(), &Budget::new(), &|_| ())?;
/// assert_eq!(files.len(), 2);
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn grids<'a>(
    bytes: &'a [u8],
    options: &GridOptions,
    budget: &Budget,
    release: &(dyn Fn(&[u8]) + Sync),
) -> Result<Vec<GridFile<'a>>, Error> {
    read(bytes, options, budget, release, true)
}

fn read<'a>(
    bytes: &'a [u8],
    options: &GridOptions,
    budget: &Budget,
    release: Release,
    takes_several: bool,
) -> Result<Vec<GridFile<'a>>, Error> {
    let raster = |format, read: fn(&'a [u8], &Budget) -> _| {
        options.suit(format, false, false).and_then(|()| read(bytes, budget))
    };
    let file = match bytes {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => raster("a NumPy array", npy::read),
        [0x89, b'P', b'N', b'G', ..] => raster("a PNG image", png::read),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => raster("a TIFF image", tiff::read),
        _ if pgm::recognises(bytes) => raster("a PGM image", pgm::read),
        [b'P', b'K', 3, 4, ..] => archive::read(bytes, options, budget),
        _ if let Some((_, what)) = UNREAD.iter().find(|(signature, _)| bytes.starts_with(signature)) => {
            Err(Error::input(format!("this is {what}")))
        }
        // Decoding would change no number, and would go through all of a large file before any can be released.
        [0..128, ..] => {
            let text = Text::new(bytes, None, budget).unless_binary()?;
            return text.within_budget(in_text(&text, options, release, takes_several));
        }
        _ => {
            let text = Text::decode(bytes, None, budget)?;
            // A decoded copy is not the caller's to release.
            let release = if matches!(text.bytes, Cow::Borrowed(_)) { release } else { &|_: &[u8]| () };
            return text.within_budget(in_text(&text, options, release, takes_several));
        }
    };
    Ok(vec![file?])
}

fn in_text(
    text: &Text,
    options: &GridOptions,
    release: Release,
    takes_several: bool,
) -> Result<Vec<GridFile<'static>>, Error> {
    if text.bytes.trim_ascii_start().is_empty() {
        Err(Error::input("the input is empty; a grid is rows of numbers, or a list such as [[1,2],[3,4]]"))
    } else if esri::recognises(&text.bytes) {
        options.suit("an ESRI ASCII grid", false, false)?;
        Ok(vec![esri::read(text, release)?])
    } else if let Some(start) = lists::find(text, 0) {
        lists::read(text, start, options, release, takes_several)
    } else {
        options.suit("text", true, false)?;
        Ok(vec![table::read(Table::new(text, 0..text.bytes.len()), options, release)?])
    }
}

/// Formats that people may try. The last three would otherwise pass for a table under a title.
const UNREAD: [(&[u8], &str); 12] = [
    (b"\xFF\xD8\xFF", "a JPEG image; save it as a grey PNG"),
    (b"GIF8", "a colour image (GIF); save it as a grey PNG"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first, as with gunzip -c"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"),
    (b"\xFD7zXZ", "compressed with xz; unpack it first"),
    (b"\xD0\xCF\x11\xE0", "an old (.xls) or password-protected workbook; save it as a plain .xlsx"),
    (b"\x89HDF", "an HDF5 or NetCDF file; save the array as .npy or GeoTIFF"),
    (b"PAR1\x15", "a Parquet file; save it as CSV or .npy"),
    (b"%PDF-", "a PDF document, not a grid"),
    (b"%%MatrixMarket", "a Matrix Market file; save it as CSV or .npy"),
    (b"DSAA", "a Surfer grid; save it as GeoTIFF or an ESRI ASCII grid"),
    (b"north: ", "a GRASS ASCII raster; save it as GeoTIFF or an ESRI ASCII grid"),
];
