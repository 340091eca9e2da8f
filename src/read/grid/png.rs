//! Grey PNG images. Values are not rescaled, and a transparent pixel has no data.

use std::io::Cursor;

use png::{ColorType, DecodeOptions, Decoder, DecodingError, Limits};

use super::{GridFile, claimed_cells};
use crate::{Budget, Element, Error, Grid};

/// Deflate cannot shrink anything by more than this factor.
pub(super) const DEFLATE_RATIO: u64 = 1032;

pub(super) fn read(bytes: &[u8], budget: &Budget) -> Result<GridFile<'static>, Error> {
    let mut options = DecodeOptions::default();
    options.set_ignore_text_chunk(true);
    options.set_ignore_iccp_chunk(true);
    options.set_ignore_adler32(false);
    // Otherwise a damaged tRNS chunk is passed over, and no-data turns into values.
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = Decoder::new_with_options(Cursor::new(bytes), options);
    let header = decoder.read_header_info().map_err(corrupt)?;
    let (rows, cols, bits) = (header.height as usize, header.width as usize, header.bit_depth as usize);
    let channels = match header.color_type {
        ColorType::Grayscale => 1,
        ColorType::GrayscaleAlpha => 2,
        ColorType::Indexed => return Err(colour("with a palette")),
        ColorType::Rgb | ColorType::Rgba => return Err(colour("RGB")),
    };
    let cells = claimed_cells(rows as u64, cols as u64)? as u64;
    let row_bytes = (cols * channels * bits).div_ceil(8);
    let packed = rows as u64 * row_bytes as u64;
    if packed > bytes.len() as u64 * DEFLATE_RATIO {
        return Err(corrupt(format!("its header gives {rows}x{cols} pixels, more than the file can hold")));
    }
    // The packed rows, the values, a mask, and the decoder's own rows.
    budget.fits(packed + cells * (bits.div_ceil(8) + channels - 1) as u64 + 4 * row_bytes as u64)?;
    decoder.set_limits(Limits { bytes: bytes.len() * 2 + row_bytes * 4 + (1 << 20) });
    let mut reader = decoder.read_info().map_err(decoding)?;
    if reader.info().animation_control.is_some() {
        return Err(Error::input("this PNG is an animation; give one frame"));
    }
    let mut data = vec![0; packed as usize];
    reader.next_frame(&mut data).and_then(|_| reader.finish()).map_err(decoding)?;
    budget.check()?;
    let pixels = Pixels { rows, cols, channels, row_bytes, data };
    let grid = if bits == 16 {
        pixels.grid(|row, sample| u16::from_be_bytes([row[2 * sample], row[2 * sample + 1]]))
    } else {
        pixels.grid(|row, sample| row[sample * bits / 8] << (sample * bits % 8) >> (8 - bits))
    }?;
    Ok(match reader.info().trns.as_deref() {
        Some(&[grey]) => grid.with_no_data(grey),
        Some(&[high, low, ..]) => grid.with_no_data(u16::from_be_bytes([high, low])),
        _ => grid,
    }
    .into())
}

struct Pixels {
    rows: usize,
    cols: usize,
    channels: usize,
    row_bytes: usize,
    data: Vec<u8>,
}

impl Pixels {
    fn grid<T: Element>(&self, sample: impl Fn(&[u8], usize) -> T) -> Result<Grid<'static>, Error> {
        let grid = Grid::new(self.rows, self.cols, self.each(|row, col| sample(row, col * self.channels)))?;
        if self.channels == 1 {
            return Ok(grid);
        }
        grid.with_mask(self.each(|row, col| sample(row, col * 2 + 1) == T::default()))
    }

    fn each<T>(&self, pixel: impl Fn(&[u8], usize) -> T) -> Vec<T> {
        let mut all = Vec::with_capacity(self.rows * self.cols);
        for row in self.data.chunks_exact(self.row_bytes) {
            all.extend((0..self.cols).map(|col| pixel(row, col)));
        }
        all
    }
}

fn colour(kind: &str) -> Error {
    Error::input(format!(
        "this PNG is a colour image ({kind}), and colours have no order; convert it to grey"
    ))
}

fn decoding(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => corrupt("it ends too soon"),
        error => corrupt(error),
    }
}

fn corrupt(why: impl std::fmt::Display) -> Error {
    Error::input(format!("this PNG file is cut off or corrupt: {why}"))
}
